#include "lab.h"

struct lab lab;

static headless_api lab_api;
static int64_t start_us;

// ---- Files

typedef struct file {
  const char *path;
  size_t size;
  char bytes[1 << 16];
} file;

static file files[20];
static char texts[1 << 20];
static size_t texts_used;

const char *format(const char *pattern, ...) {
  char *text = texts + texts_used;
  va_list arguments;
  va_start(arguments, pattern);
  texts_used += vsnprintf(text, sizeof texts - texts_used, pattern, arguments) + 1;
  va_end(arguments);
  assert_true(texts_used < sizeof texts);
  return text;
}

void forget(void) {
  free_shots();
  texts_used = 0;
}

// The file with this path, or else the first free one.
static file *find_file(const char *path) {
  file *found = files;
  while (found->path && strcmp(found->path, path) != 0)
    found++;
  return found;
}

static bool open_file(void *user, const char *path, brs_bytes *contents) {
  (void)user;
  const file *found = find_file(path);
  *contents = (brs_bytes){found->bytes, found->size};
  return found->path != NULL;
}

static file *make_file(const char *path, size_t size) {
  file *made = find_file(path);
  assert_true(made < files + BRS_COUNT(files) - 1 && size < sizeof made->bytes + 1);
  made->path = path;
  made->size = size;
  return made;
}

void put_text(const char *path, const char *text) {
  char *bytes = make_file(path, strlen(text) + 1)->bytes;
  memcpy(bytes, text, strlen(text) + 1);
  for (char *end = bytes; (end = strstr(end, "; "));)
    end[0] = end[1] = '\n';
  find_file(path)->size--;
}

void put_bytes(const char *path, const void *bytes, size_t size) {
  memcpy(make_file(path, size)->bytes, bytes, size);
}

void put_picture(const char *path, int width, int height, painter *paint) {
  const uint8_t tga[18] = {[2] = 2, [12] = (uint8_t)width, [14] = (uint8_t)height, [16] = 32, [17] = 0x28};
  uint8_t *out = (uint8_t *)make_file(path, sizeof tga + (size_t)4 * width * height)->bytes;
  memcpy(out, tga, sizeof tga);
  out += sizeof tga;
  for (int i = 0; i < width * height; i++, out += 4) {
    uint32_t rgba = paint(i % width, i / width);
    memcpy(out, (uint8_t[]){(uint8_t)(rgba >> 8), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 24), (uint8_t)rgba}, 4);
  }
}

uint32_t paint_grey(int x, int y) {
  (void)x, (void)y;
  return 0x808080ff;
}

uint32_t paint_motley(int x, int y) {
  static const uint32_t quarters[2][2] = {{0xc04040ff, 0x40c040ff}, {0x4040c0ff, 0xc0c040ff}};
  bool is_clear = x < 4 || x >= 60 || y < 2 || y >= 62 || hypot(x - 20, y - 40) < 7 || (x > 44 && y < 18);
  return is_clear ? 0 : quarters[y / 32][x / 32];
}

const char *labelled_emitter(const char *label, const char *keys) {
  static const char *const defaults[][2] = {{"look", "disc"}, {"size", "6"}, {"alpha", "1"}, {"spread", "0"}};
  const char *text = format("[emitter %s]; %s; ", label, keys);
  for (int i = 0; i < BRS_COUNT(defaults); i++)
    if (!strstr(text, format("; %s =", defaults[i][0])))
      text = format("%s%s = %s; ", text, defaults[i][0], defaults[i][1]);
  return text;
}

const char *emitter(const char *keys) {
  return labelled_emitter("dot", keys);
}

static void reload(void) {
  brs_assets_reload(lab.assets);
  assert_string_equal(lab.log.text, "");
}

void edit_effect(const char *text) {
  put_text("effect.ini", text);
  reload();
}

brs_instance play(const char *text) {
  brs_world_reset(lab.world);
  edit_effect(text);
  return brs_instance_create(lab.world, &lab.instance);
}

static void put_hull(const char *config, const char *death) {
  put_text("hull.ini", format("[config]; sprite = ship.tga; width = 256; height = 256; escapepods = 0; %s; "
                              "[explosions]; 0 = %d,128,128,death",
                              config, BREAKUP_MS));
  put_text("death.ini", death);
}

brs_ship add_ship(const char *config, const char *death) {
  brs_world_reset(lab.world);
  put_hull(config, death);
  reload();
  lab.camera.zoom = 0.25;
  return brs_ship_create(lab.world, &lab.ship);
}

void start_medley(brs_vec2 place) {
  put_picture("ship.tga", 64, 64, paint_motley);
  edit_effect("[emitter smoke]; look = puff; count = 12; life = 1500; speed = 60..160; size = 70; additive = 0; "
              "lit = 1; heat = 0.4; color = 606060; shove = 1; turbulence = 20; position = -60, 30; "
              "[emitter sparks]; look = spark; rate = 80; speed = 200..300; size = 12; stretch = 80; "
              "[emitter tiles]; texture = ship.tga; count = 4; life = 1500; speed = 250; size = 50; spin = 90; "
              "[glare]; delay = 620; size = 120; brightness = 0.3; position = 90, -70; "
              "[light]; delay = 600; radius = 200; "
              "[shockwave]; delay = 500; width = 16; force = 400");
  lab.ship.pose.position = lab.instance.pose.position = lab.camera.center = place;
  brs_ship ship = add_ship("", "[breakup]; shards = 12; [debris]; count = 10; size = 24; heat = 0.4; speed = 400..900");
  brs_ship_explode(lab.world, ship, 1);
  brs_instance_create(lab.world, &lab.instance);
  advance_to(MEDLEY_MS);
}

// ---- Life

brs_renderer *make_renderer(void) {
  brs_renderer_def def = brs_default_renderer_def(strict_load);
  def.allocator = test_allocator(&lab.heap);
  return brs_renderer_create(lab.assets, &def);
}

void open_context(void) {
  lab.target = (easel){0};
  lab.context = headless_open(lab_api, test_logger(&lab.log));
  lab.renderer = lab.context ? make_renderer() : NULL;
}

bool open_lab(headless_api api) {
  brs_assets_def def = brs_default_assets_def();
  def.logger = test_logger(&lab.log);
  def.reader.open = open_file;
  lab.assets = brs_assets_create(&def);
  put_picture("ship.tga", 64, 64, paint_grey);
  put_text("effect.ini", emitter(""));
  put_hull("", "[breakup]");
  lab.effect = brs_effect_load(lab.assets, "effect.ini");
  lab.hull = brs_hull_load(lab.assets, "hull.ini");
  lab_api = api;
  open_context();
  print_message("%s%s\n", lab.log.text, lab.context ? (const char *)glGetString(GL_VERSION) : "");
  return lab.effect && lab.hull && lab.renderer;
}

void close_lab(void) {
  brs_renderer_destroy(lab.renderer);
  brs_assets_destroy(lab.assets);
  headless_close(lab.context);
}

void use_world(bool y_up, int64_t time_us) {
  brs_world_def def = brs_default_world_def();
  def.y_up = y_up;
  def.time_us = start_us = time_us;
  brs_world_destroy(lab.world);
  lab.world = brs_world_create(lab.assets, &def);
}

void restore_into_a_new_world(void) {
  size_t size = brs_world_save(lab.world, NULL, 0);
  void *bytes = malloc(size);
  uint64_t hash = brs_world_hash(lab.world);
  brs_world_save(lab.world, bytes, size);
  use_world(false, 0);
  bool is_restored = brs_world_restore(lab.world, bytes, size);
  free(bytes);
  assert_true(is_restored && brs_world_hash(lab.world) == hash);
}

void use_target(int width, int height, GLenum format, int samples) {
  destroy_easel(&lab.target);
  lab.target = make_easel(width, height, format, samples);
  lab.camera.viewport = (brs_rect){0, 0, width, height};
}

void use_stock_settings(void) {
  lab.settings = brs_default_render_settings();
  use_target(SIDE, SIDE, GL_RGBA8, 0);
}

int set_up(void **state) {
  (void)state;
  lab.log = (test_log){0};
  lab.heap.fail_at = 0;
  strict = (struct strict){0};
  lab.instance = brs_default_instance_def(lab.effect);
  lab.instance.seed = 1;
  lab.ship = brs_default_ship_def(lab.hull);
  lab.settings = brs_default_render_settings();
  lab.settings.linear = true;
  lab.settings.bloom = 0;
  lab.camera = brs_default_camera(SIDE, SIDE);
  lab.background = (brs_color){0, 0, 0, 1};
  lab.is_striped = false;
  put_picture("ship.tga", 64, 64, paint_grey);
  use_world(false, 0);
  use_target(SIDE, SIDE, GL_RGBA16F, 0);
  return 0;
}

int tear_down(void **state) {
  (void)state;
  brs_world_destroy(lab.world);
  lab.world = NULL;
  forget();
  assert_int_equal(glGetError(), GL_NO_ERROR);
  assert_string_equal(lab.log.text, "");
  assert_string_equal(strict.complaint ? strict.complaint : "", "");
  return 0;
}

// ---- Frames

void advance_to(double ms) {
  assert_true(brs_world_advance(lab.world, start_us + brs_us_from_ms(ms) - brs_world_time(lab.world)));
}

void clear_target(void) {
  clear_easel(&lab.target, lab.background);
  if (lab.is_striped)
    stripe_easel(&lab.target, (brs_color){0.6f, 0.6f, 0.6f, 1});
}

shot draw(void) {
  clear_target();
  brs_renderer_configure(lab.renderer, &lab.settings);
  assert_true(brs_render(lab.renderer, lab.world, &lab.camera));
  assert_int_equal(glGetError(), GL_NO_ERROR);
  return read_easel(&lab.target);
}

shot draw_at(double ms) {
  advance_to(ms);
  return draw();
}

shot emitted(double ms, const char *keys) {
  play(emitter(keys));
  return draw_at(ms);
}

blob particle(double ms, const char *keys) {
  return measure(emitted(ms, keys));
}
