#include "fixture.h"

#include "assets/files/text.h"
#include "base/arena.h"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#define TGA_HEADER 18

static const brs_context plain_context;
static brs_arena scratch = {.context = &plain_context};

int fixture_set_up(void **state) {
  fixture *f = *state = calloc(1, sizeof *f);
  assert_non_null(f);
  snprintf(f->folder, sizeof f->folder, "%s/brisance-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
  assert_true(mkdtemp(f->folder) && chdir(f->folder) == 0 && getcwd(f->folder, sizeof f->folder));
  put_picture("ship.tga", 8, 16);
  start_over(f, (brs_assets_def){.root = "."});
  return 0;
}

static void destroy_assets(fixture *f) {
  brs_world_destroy(f->world);
  brs_assets_destroy(f->assets);
  f->world = NULL;
  f->assets = NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

int fixture_tear_down(void **state) {
  fixture *f = *state;
  destroy_assets(f);
  long leaked = f->heap.live;
  bool removed = chdir("/") == 0 && nftw(f->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
  brs_arena_free(&scratch);
  free(f);
  assert_int_equal(leaked, 0);
  return removed ? 0 : -1;
}

void start_over(fixture *f, brs_assets_def def) {
  destroy_assets(f);
  assert_int_equal(f->heap.live, 0);
  f->log = (test_log){0};
  def.allocator = test_allocator(&f->heap);
  def.logger = test_logger(&f->log);
  f->assets = brs_assets_create(&def);
}

static char *room_for(size_t size) {
  char *room = brs_arena_alloc(&scratch, size + 1, 1);
  if (!room)
    abort();
  return room;
}

const char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  size_t length = (size_t)vsnprintf(NULL, 0, pattern, arguments);
  va_end(arguments);
  char *text = room_for(length);
  va_start(arguments, pattern);
  vsnprintf(text, length + 1, pattern, arguments);
  va_end(arguments);
  return text;
}

const char *repeated(const char *head, const char *line, int count) {
  size_t longest = 0;
  for (const char *at = line; *at; at++)
    longest += *at == '@' ? 10 : 1;
  char *text = room_for(strlen(head) + longest * count), *end = stpcpy(text, head);
  for (int i = 0; i < count; i++)
    for (const char *at = line; *at; at++)
      if (*at == '@')
        end += sprintf(end, "%d", i);
      else
        *end++ = *at;
  return text;
}

// ---- Files

void put_bytes(const char *path, const void *bytes, size_t size) {
  for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
    mkdir(format("%.*s", (int)(slash - path), path), 0777);
  remove(path); // a file system may write a file out at once when it is truncated
  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(bytes, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

void put(const char *path, const char *text) {
  put_bytes(path, text, strlen(text));
}

brs_bytes picture_bytes(int width, int height) {
  size_t size = TGA_HEADER + 4 * (size_t)width * height;
  const uint8_t header[TGA_HEADER] = {
      [2] = 2, [12] = (uint8_t)width, (uint8_t)(width >> 8), (uint8_t)height, (uint8_t)(height >> 8), 32, 0x28};
  return (brs_bytes){memcpy(memset(room_for(size), 255, size), header, sizeof header), size};
}

void put_picture(const char *path, int width, int height) {
  brs_bytes bytes = picture_bytes(width, height);
  put_bytes(path, bytes.data, bytes.size);
}

const char *contents_of(const char *path) {
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  char *text = room_for((size_t)status.st_size);
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  assert_int_equal(fread(text, 1, (size_t)status.st_size, file), status.st_size);
  fclose(file);
  return text;
}

// ---- Loading

static void *load(fixture *f, brs_asset_kind kind, const char *path) {
  f->log = (test_log){0};
  return kind == BRS_ASSET_HULL ? (void *)brs_hull_load(f->assets, path) : brs_effect_load(f->assets, path);
}

static void *must_load(fixture *f, brs_asset_kind kind, const char *path) {
  void *asset = load(f, kind, path);
  if (!asset || f->log.errors > 0)
    fail_msg("%s does not load:\n%s", path, f->log.text);
  return asset;
}

brs_hull *load_hull(fixture *f, const char *path) {
  return must_load(f, BRS_ASSET_HULL, path);
}

brs_effect *load_effect(fixture *f, const char *path) {
  return must_load(f, BRS_ASSET_EFFECT, path);
}

static const char *save(fixture *f, brs_asset_kind kind, const char *text) {
  const char *path = kind == BRS_ASSET_HULL ? "hull.ini" : "effect.ini";
  put(path, text);
  start_over(f, (brs_assets_def){.root = "."});
  return path;
}

brs_hull *hull_from(fixture *f, const char *text) {
  return load_hull(f, save(f, BRS_ASSET_HULL, text));
}

brs_effect *effect_from(fixture *f, const char *text) {
  return load_effect(f, save(f, BRS_ASSET_EFFECT, text));
}

void check_refused(fixture *f, brs_asset_kind kind, const char *text, const char *message, const char *file, int line) {
  if (load(f, kind, save(f, kind, text)) || f->log.errors == 0) {
    print_error("this was not refused with an error:\n%.500s\n", text);
    _fail(file, line);
  }
  check_logged(&f->log, message, file, line);
}

// ---- Playing

void new_world(fixture *f) {
  brs_world_destroy(f->world);
  brs_world_def def = brs_default_world_def();
  def.max_ships = def.max_blasts = 8;
  def.max_instances = def.max_hulks = def.max_pods = 64;
  def.max_emissions = def.max_debris = def.max_segments = def.max_events = 512;
  f->world = brs_world_create(f->assets, &def);
}

static const char *describe(const brs_event *event) {
  char ms[BRS_NUMBER_BYTES], x[BRS_NUMBER_BYTES], y[BRS_NUMBER_BYTES];
  brs_format_number((double)event->time_us / BRS_MILLISECOND, ms);
  if (event->kind != BRS_EVENT_SCRIPT)
    return format("%s%s%s\n", ms, *event->name ? " " : "", event->name);
  return format("%s %s %s %s\n", ms, brs_format_number(event->grid.x, x), brs_format_number(event->grid.y, y),
                event->name);
}

const char *events_of(const fixture *f, brs_event_kind kind) {
  const char *text = "";
  brs_events events = brs_world_get_events(f->world);
  for (int i = 0; i < events.count; i++)
    if (events.items[i].kind == kind)
      text = format("%s%s", text, describe(&events.items[i]));
  return text;
}

int count_events(const fixture *f, brs_event_kind kind) {
  int count = 0;
  brs_events events = brs_world_get_events(f->world);
  for (int i = 0; i < events.count; i++)
    count += events.items[i].kind == kind;
  return count;
}

static void play_out(fixture *f, int64_t duration_us) {
  assert_true(brs_world_advance(f->world, duration_us + BRS_SECOND));
  assert_int_equal(count_events(f, BRS_EVENT_FINISHED), 1);
}

const char *play_hull(fixture *f, const brs_hull *hull) {
  new_world(f);
  assert_true(brs_ship_explode(f->world, brs_ship_add(f->world, hull, (brs_pose){0}), 1));
  play_out(f, brs_hull_get_info(hull).duration_us);
  assert_int_equal(count_events(f, BRS_EVENT_BREAKUP), 1);
  return events_of(f, BRS_EVENT_SCRIPT);
}

const char *play_effect(fixture *f, const brs_effect *effect) {
  new_world(f);
  brs_instance_def def = brs_default_instance_def(effect);
  def.seed = 1;
  brs_instance_create(f->world, &def);
  play_out(f, brs_effect_get_info(effect).duration_us);
  return events_of(f, BRS_EVENT_CUE);
}
