// Imported effects, drawn by the renderer, against a step-by-step simulation of the model that they came from.
#include "designs.h"
#include "simulation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/headless.h"
#include "common/path.h"
#include "common/picture.h"
#include "common/report.h"

#define SIDE 128
#define CROWD 6000 // particles, over as many copies of an effect as it takes
#define MAX_COPIES 100

static headless *context;
static target canvas;
static float frame[SIDE][SIDE][4];

// The assets stay, so that the shaders are compiled once.
static brs_assets *assets;
static brs_renderer *renderer;

static int open_renderer(void **state) {
  (void)state;
  context = headless_open(HEADLESS_GL, terminal_logger(NULL));
  if (!context || !target_create(&canvas, SIDE, SIDE))
    return -1;
  glBindTexture(GL_TEXTURE_2D, canvas.texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, SIDE, SIDE, 0, GL_RGBA, GL_FLOAT, NULL);
  brs_assets_def assets_def = brs_default_assets_def();
  assets_def.logger = terminal_logger(NULL);
  assets = brs_assets_create(&assets_def);
  brs_renderer_def def = brs_default_renderer_def(headless_load);
  renderer = brs_renderer_create(assets, &def);
  brs_render_settings settings = brs_default_render_settings();
  settings.linear = true;
  settings.bloom = 0;
  if (renderer)
    brs_renderer_configure(renderer, &settings);
  return renderer ? 0 : -1;
}

static int close_renderer(void **state) {
  (void)state;
  brs_renderer_destroy(renderer);
  brs_assets_destroy(assets);
  target_destroy(&canvas);
  headless_close(context);
  return 0;
}

typedef struct subject {
  design design; // only its numbers
  const brs_effect *effect;
} subject;

// Adding light makes a picture the sum of its particles, whatever their order.
static subject import_subject(const char *path, const char *texture, bool force_additive) {
  static int serial;
  const char *output = keep(format_text("%s/%d.ini", (char *)keep(realpath(".", NULL)), ++serial));
  const char *xml = read_text(path);
  test_log log;
  assert_true(import_logged((import_def){.path = path, .texture = texture}, output, &log));
  char *text = (char *)read_text(output), *covering = strstr(text, "additive = 0");
  if (covering && force_additive)
    covering[strlen("additive = ")] = '1';
  write_text(output, text);
  subject result = {.effect = brs_effect_load(assets, output)};
  assert_non_null(result.effect);
  assert_true(design_read(&result.design, (brs_bytes){xml, strlen(xml)}, path, (brs_logger){0}));
  keep(result.design.texture_name ? result.design.texture_name : malloc(1));
  keep(result.design.texture_data ? result.design.texture_data : malloc(1));
  return result;
}

// Fills `frame`, bottom row first, with linear light over a grey. Each copy is drawn apart, since a sum of thousands
// would lose its faint terms in the renderer's half floats.
static void draw(const brs_effect *effect, int copies, double seconds, brs_camera camera, float grey) {
  brs_world *world = brs_world_create(assets, NULL);
  target_bind(&canvas);
  glClearColor(grey, grey, grey, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  assert_true(brs_renderer_preload(renderer, &camera));
  brs_instance_def def = brs_default_instance_def(effect);
  for (def.seed = 1; (int)def.seed <= copies; def.seed++) {
    brs_world_reset(world);
    brs_instance_create(world, &def);
    brs_world_advance_seconds(world, seconds);
    assert_true(brs_render(renderer, world, &camera));
  }
  glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, frame);
  brs_world_destroy(world);
}

// How much light of each colour there is, and where.
typedef struct light {
  double rgb[3];
  brs_vec2 center, spread; // the mean, and the standard deviation
} light;

// Until `finish_light`, the centre and the spread are sums.
static void add_light(light *sum, const double rgb[3], brs_vec2 at, double side) {
  double weight = (rgb[0] + rgb[1] + rgb[2]) * side * side;
  for (int c = 0; c < 3; c++)
    sum->rgb[c] += rgb[c] * side * side;
  sum->center = (brs_vec2){sum->center.x + weight * at.x, sum->center.y + weight * at.y};
  sum->spread.x += weight * (at.x * at.x + side * side / 12);
  sum->spread.y += weight * (at.y * at.y + side * side / 12);
}

static double total_of(light sum) {
  return sum.rgb[0] + sum.rgb[1] + sum.rgb[2];
}

static light finish_light(light sum) {
  double total = total_of(sum);
  assert_true(total > 0);
  sum.center = (brs_vec2){sum.center.x / total, sum.center.y / total};
  sum.spread.x = sqrt(sum.spread.x / total - sum.center.x * sum.center.x);
  sum.spread.y = sqrt(sum.spread.y / total - sum.center.y * sum.center.y);
  return sum;
}

static light light_of_frame(brs_camera camera) {
  light sum = {0};
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      brs_vec2 at = {camera.center.x + (x + 0.5 - SIDE / 2.0) / camera.zoom,
                     camera.center.y - (y + 0.5 - SIDE / 2.0) / camera.zoom};
      add_light(&sum, (double[]){frame[y][x][0], frame[y][x][1], frame[y][x][2]}, at, 1 / camera.zoom);
    }
  return finish_light(sum);
}

static double decode_srgb(double value) {
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

// Only a blend function with 770 or 771 in it reads the alpha.
static void shine(const design *d, const sprite *s, double rgb[3]) {
  bool has_alpha = d->blend_source == 770 || d->blend_destination == 771;
  for (int c = 0; c < 3; c++)
    rgb[c] = decode_srgb(s->color[c]) * (has_alpha ? s->color[3] : 1);
}

static light light_of_sprites(const design *d, const sprite *sprites, int count) {
  light sum = {0};
  for (int i = 0; i < count; i++) {
    double rgb[3];
    shine(d, &sprites[i], rgb);
    add_light(&sum, rgb, sprites[i].position, sprites[i].size);
  }
  return finish_light(sum);
}

static brs_camera camera_over(const sprite *sprites, int count) {
  brs_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (const sprite *s = sprites; s < sprites + count; s++) {
    box.min = (brs_vec2){fmin(box.min.x, s->position.x - s->size), fmin(box.min.y, s->position.y - s->size)};
    box.max = (brs_vec2){fmax(box.max.x, s->position.x + s->size), fmax(box.max.y, s->position.y + s->size)};
  }
  brs_camera camera = brs_default_camera(SIDE, SIDE);
  camera.center = (brs_vec2){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
  camera.zoom = SIDE / fmax(box.max.x - box.min.x, box.max.y - box.min.y) / 1.1;
  return camera;
}

// ---- One particle

static subject import_lone(const char *elements, const char *texture) {
  write_pex("lone.pex", keep(format_text("<maxParticles value='1'/><duration value='0'/><particleLifeSpan value='2'/>"
                                         "<startParticleSize value='40'/>%s",
                                         elements)));
  return import_subject("lone.pex", texture, false);
}

static void check_lone(const char *elements) {
  subject lone = import_lone(elements, DATA("white.png"));
  for (int ms = 100; ms < 2000; ms += 600) {
    sprite expected;
    double rgb[3];
    assert_int_equal(simulate(&lone.design, ms / 1000.0, 1, &expected), 1);
    shine(&lone.design, &expected, rgb);
    brs_camera camera = camera_over(&expected, 1);
    draw(lone.effect, 1, ms / 1000.0, camera, 0);
    light seen = light_of_frame(camera);
    assert_near(seen.center.x, expected.position.x, 1.5);
    assert_near(seen.center.y, expected.position.y, 1.5);
    assert_near(seen.spread.x * sqrt(12), expected.size, 0.02 * expected.size);
    assert_near(seen.spread.y * sqrt(12), expected.size, 0.02 * expected.size);
    for (int c = 0; c < 3; c++)
      assert_near(frame[SIDE / 2][SIDE / 2][c], rgb[c], 0.01);
  }
}

static void check_lone_on_both_axes(const char *elements) {
  check_lone(elements);
  check_lone(keep(format_text("%s<yCoordFlipped value='1'/>", elements)));
}

static void a_particle_flies_as_in_gravity_mode(void **state) {
  (void)state;
  check_lone_on_both_axes("<speed value='150'/><angle value='65'/><gravity x='30' y='-120'/>");
  check_lone_on_both_axes("<speed value='60'/><angle value='200'/><tangentialAcceleration value='90'/>");
  check_lone_on_both_axes("<speed value='260'/><angle value='-20'/><gravity x='0' y='25'/>"
                          "<radialAcceleration value='-200'/><tangentialAcceleration value='-70'/>");
}

static void a_particle_circles_as_in_radial_mode(void **state) {
  (void)state;
  const char *orbit =
      "<emitterType value='1'/><angle value='25'/><rotatePerSecond value='130'/><maxRadius value='120'/>"
      "<speed value='99'/><gravity x='99' y='99'/>";
  check_lone_on_both_axes(keep(format_text("%s<minRadius value='15'/>", orbit)));
  check_lone(keep(format_text("%s<minRadius value='-1'/>", orbit)));
}

static void size_and_colour_go_steadily_from_start_to_finish(void **state) {
  (void)state;
  const char *fade = "<finishParticleSize value='9'/><startColor red='1' green='0.6' blue='0' alpha='1'/>"
                     "<finishColor red='0.2' green='0' blue='0.8' alpha='0.2'/>";
  const int blends[][2] = {{770, 1}, {1, 1}, {1, 771}, {770, 771}};
  for (int i = 0; i < 4; i++)
    check_lone(keep(format_text("%s<blendFuncSource value='%d'/><blendFuncDestination value='%d'/>", fade, blends[i][0],
                                blends[i][1])));
}

static void the_blend_function_adds_light_or_covers_what_is_behind(void **state) {
  (void)state;
  const char *red = "<startColor green='0' blue='0' alpha='0.6'/><finishColor green='0' blue='0' alpha='0.6'/>"
                    "<blendFuncSource value='770'/>";
  for (int covers = 0; covers < 2; covers++) {
    subject lone = import_lone(keep(format_text("%s<blendFuncDestination value='%d'/>", red, covers ? 771 : 1)),
                               DATA("white.png"));
    draw(lone.effect, 1, 1, brs_default_camera(SIDE, SIDE), 0.5f);
    assert_near(frame[SIDE / 2][SIDE / 2][0], covers ? 0.8 : 1.1, 0.01);
    assert_near(frame[SIDE / 2][SIDE / 2][1], covers ? 0.2 : 0.5, 0.01);
  }
}

// Only the texture's top left quarter shows, which puts the light off the particle's centre.
static void the_texture_is_upright_and_turns_clockwise(void **state) {
  (void)state;
  picture quarter;
  assert_true(picture_create(&quarter, 32, 32, terminal_logger(NULL)));
  keep(quarter.rgba);
  for (int y = 0; y < 16; y++)
    memset(picture_at(&quarter, 0, y), 255, 4 * 16);
  assert_true(picture_save_png(&quarter, "quarter.png", terminal_logger(NULL)));
  for (int y_up = 0; y_up < 2; y_up++) {
    subject lone =
        import_lone(keep(format_text("<rotationStart value='10'/><rotationEnd value='130'/><angle value='70'/>"
                                     "<yCoordFlipped value='%d'/>",
                                     y_up)),
                    "quarter.png");
    sprite expected;
    assert_int_equal(simulate(&lone.design, 0.5, 1, &expected), 1);
    brs_camera camera = camera_over(&expected, 1);
    draw(lone.effect, 1, 0.5, camera, 0);
    double angle = (225 + expected.rotation) * BRS_PI / 180, distance = expected.size / 4 * sqrt(2);
    assert_near(light_of_frame(camera).center.x, distance * cos(angle), 0.5);
    assert_near(light_of_frame(camera).center.y, distance * sin(angle), 0.5);
  }
}

// ---- Crowds, whose random numbers differ, so that only their sums can agree

static void check_crowd(const char *path, const subject *crowd, double seconds) {
  const design *d = &crowd->design;
  sprite *sprites = keep(calloc(CROWD + (size_t)d->max_particles, sizeof *sprites));
  int count = 0, copies = 0;
  while (count < CROWD && copies < MAX_COPIES)
    count += simulate(d, seconds, (unsigned)++copies, sprites + count);
  brs_camera camera = camera_over(sprites, count);
  draw(crowd->effect, copies, seconds, camera, 0);
  light seen = light_of_frame(camera), expected = light_of_sprites(d, sprites, count);
  print_message("%s at %g s: %.3f of the light\n", path_name(path), seconds, total_of(seen) / total_of(expected));
  assert_near(total_of(seen) / total_of(expected), 1, 0.1);
  for (int c = 0; c < 3; c++) // a share's standard error is up to 0.011 in a crowd of this size
    assert_near(seen.rgb[c] / total_of(seen), expected.rgb[c] / total_of(expected), 0.04);
  double radius = hypot(expected.spread.x, expected.spread.y);
  assert_near(seen.center.x, expected.center.x, 0.07 * radius);
  assert_near(seen.center.y, expected.center.y, 0.07 * radius);
  assert_near(seen.spread.x, expected.spread.x, 0.04 * radius + 1 / camera.zoom);
  assert_near(seen.spread.y, expected.spread.y, 0.04 * radius + 1 / camera.zoom);
}

static void a_crowd_varies_as_the_model_does(void **state) {
  (void)state;
  const char *const paths[] = {DATA("fountain.plist"), DATA("whirl.pex")};
  for (int i = 0; i < 2; i++) {
    subject crowd = import_subject(paths[i], DATA("white.png"), true);
    check_crowd(paths[i], &crowd, 0.5);
    check_crowd(paths[i], &crowd, 2.5);
  }
}

// An endless one is seen when it has settled, and any other halfway through.
static void each_sample_plays_as_the_model_does(void **state) {
  (void)state;
  for (const char *const *name = sound_samples; *name; name++) {
    subject crowd = import_subject(sample_path(*name), DATA("white.png"), true);
    double longest = crowd.design.life.base + crowd.design.life.variance;
    check_crowd(*name, &crowd, crowd.design.duration < 0 ? 2 * longest : (crowd.design.duration + longest) / 2);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(a_particle_flies_as_in_gravity_mode),
      scratch_test(a_particle_circles_as_in_radial_mode),
      scratch_test(size_and_colour_go_steadily_from_start_to_finish),
      scratch_test(the_blend_function_adds_light_or_covers_what_is_behind),
      scratch_test(the_texture_is_upright_and_turns_clockwise),
      scratch_test(a_crowd_varies_as_the_model_does),
      scratch_test(each_sample_plays_as_the_model_does),
  };
  return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
