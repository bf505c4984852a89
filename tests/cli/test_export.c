// What exports look like. These share one renderer, rather than start the program each time.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/headless.h"
#include "common/path.h"
#include "common/picture.h"
#include "export/export.h"
#include "program.h"

#define SIDE 96

// Opaque white all over its width, which is 20 units.
#define SQUARE_ART "square.png"
#define SQUARE "[emitter]\nlife = 9000\nsize = 20\nalpha = 1\nadditive = 0\ntexture = " SQUARE_ART "\n"

static headless *context;
static brs_assets *assets;
static brs_renderer *renderer;
static test_log complaints;

static int open_renderer(void **state) {
  (void)state;
  brs_assets_def assets_def = brs_default_assets_def();
  assets_def.logger = test_logger(&complaints);
  brs_renderer_def renderer_def = brs_default_renderer_def(headless_load);
  context = headless_open(HEADLESS_GL, assets_def.logger);
  assets = brs_assets_create(&assets_def);
  renderer = context ? brs_renderer_create(assets, &renderer_def) : NULL;
  return renderer ? 0 : -1;
}

static int close_renderer(void **state) {
  (void)state;
  brs_renderer_destroy(renderer);
  brs_assets_destroy(assets);
  headless_close(context);
  return 0;
}

static export_def small(export_layout layout, const char *path, const char *background) {
  export_def def = export_default_def(layout);
  stage_def *subjects = keep(calloc(2, sizeof *subjects));
  subjects[0] = subjects[1] = (stage_def){.path = path, .seed = 1};
  def.subjects = subjects;
  def.subject_count = 1;
  def.output = "out.png";
  def.width = def.height = SIDE;
  def.background = background;
  def.logger = test_logger(&complaints);
  return def;
}

static export_def frame(const char *path, int ms, const char *background) {
  export_def def = small(EXPORT_FRAME, path, background);
  def.at_us = ms * BRS_MILLISECOND;
  return def;
}

static picture export_picture(export_def def) {
  export_job *job = export_start(assets, renderer, &def);
  assert_string_equal(complaints.text, "");
  for (double last = 0; export_step(job) == EXPORT_RUNNING; last = export_progress(job))
    assert_true(export_progress(job) > last);
  assert_string_equal(complaints.text, "");
  assert_near(export_progress(job), 1, 0);
  export_destroy(job);
  picture result;
  assert_true(picture_load(&result, def.output, def.logger));
  keep(result.rgba);
  return result;
}

static void save_filled(const char *path, int width, int height, uint8_t (*value_at)(int index)) {
  picture art = {keep(malloc(4 * (size_t)width * (size_t)height)), width, height};
  for (int i = 0; i < 4 * width * height; i++)
    art.rgba[i] = i % 4 == 3 ? 255 : value_at(i);
  assert_true(picture_save_png(&art, path, test_logger(&complaints)));
}

static uint8_t white(int index) {
  (void)index;
  return 255;
}

static uint8_t speckled(int index) {
  return (uint8_t)(index * index / 7);
}

// Of the pixels in `area` that are more than half covered. With none, the width is below 0.
static brs_rect covered_part(picture image, brs_rect area) {
  int left = area.width, top = area.height, right = -1, bottom = -1;
  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      if (picture_at(&image, area.x + x, area.y + y)[3] > 128) {
        left = x < left ? x : left;
        top = y < top ? y : top;
        right = x > right ? x : right;
        bottom = y;
      }
  return (brs_rect){left, top, right - left + 1, bottom - top + 1};
}

static const brs_rect whole = {0, 0, SIDE, SIDE};

static void layers_leave_out_the_ship_the_wreck_or_the_effects(void **state) {
  (void)state;
  const struct {
    int ms;
    unsigned only_layer;
  } moments[] = {{-1, EXPORT_SHIP}, {60000, EXPORT_WRECKAGE}};
  for (int i = 0; i < 2; i++) {
    export_def def = frame(ship_path, moments[i].ms, "transparent");
    def.layers = moments[i].only_layer;
    assert_true(covered_part(export_picture(def), whole).width > 0);
    def.layers = EXPORT_ALL_LAYERS & ~moments[i].only_layer;
    assert_true(covered_part(export_picture(def), whole).width < 0);
  }
  export_def def = frame(blaze_path, 300, "transparent");
  assert_true(covered_part(export_picture(def), whole).width > 0);
  def.layers = EXPORT_SHIP | EXPORT_WRECKAGE;
  assert_true(covered_part(export_picture(def), whole).width < 0);
}

static void the_extent_is_the_width_of_world_shown_and_y_runs_down(void **state) {
  (void)state;
  save_filled(SQUARE_ART, 64, 64, white);
  write_text("placed.ini", SQUARE "position = 30, 10\n");
  export_def def = frame("placed.ini", 10, "transparent");
  def.width = 2 * SIDE;
  def.extent = SIDE;
  def.settings.bloom = 0;
  brs_rect square = covered_part(export_picture(def), (brs_rect){0, 0, 2 * SIDE, SIDE});
  assert_near(square.x, SIDE + 2 * 20, 1);
  assert_near(square.y, SIDE / 2.0, 1);
  assert_near(square.width, 2 * 20, 2);
}

static void the_default_framing_holds_the_fire_and_smoke_and_does_not_dwarf_them(void **state) {
  (void)state;
  const int times[] = {700, 1300, 2000};
  for (int t = 0; t < 3; t++) {
    export_def def = frame(ship_path, times[t], "transparent");
    def.layers = EXPORT_EFFECTS;
    def.premultiplied = true;
    picture image = export_picture(def);
    int on_edge = 0;
    for (int i = 0; i < SIDE; i++)
      on_edge += (picture_at(&image, i, 0)[3] > 32) + (picture_at(&image, i, SIDE - 1)[3] > 32) +
                 (picture_at(&image, 0, i)[3] > 32) + (picture_at(&image, SIDE - 1, i)[3] > 32);
    assert_between(on_edge, 0, 2);
  }
  assert_true(covered_part(export_picture(frame(ship_path, -1, "transparent")), whole).height > SIDE / 4);
}

static void a_colour_or_an_image_of_the_same_size_is_the_background_exactly(void **state) {
  (void)state;
  assert_memory_equal(export_picture(frame(blaze_path, -1, "#1280fE")).rgba, "\x12\x80\xfe\xff", 4);
  save_filled("speckled.png", SIDE, SIDE, speckled);
  picture image = export_picture(frame(blaze_path, -1, "speckled.png"));
  for (int i = 0; i < 4 * SIDE * SIDE; i++)
    assert_int_equal(image.rgba[i], i % 4 == 3 ? 255 : speckled(i));
}

static void one_sheet_shows_a_fleet_at_true_relative_size(void **state) {
  (void)state;
  save_filled(SQUARE_ART, 64, 64, white);
  write_text("large.ini",
             "[config]\nsprite = " SQUARE_ART "\nwidth = 90\nheight = 90\n[explosions]\n0 = 9,0,0,EXP_STARTBREAKUP\n");
  write_text("little.ini", "[config]\ninherit = large.ini\nwidth = 30\nheight = 30\n");
  export_def def = small(EXPORT_SHEET, "large.ini", "transparent");
  ((stage_def *)def.subjects)[1].path = "little.ini";
  def.subject_count = 2;
  def.columns = 3;
  def.rows = 1;
  def.extent = 2 * SIDE;
  picture sheet = export_picture(def);
  assert_int_equal(sheet.width, 3 * SIDE);
  assert_int_equal(sheet.height, 2 * SIDE);
  const int label = 20;
  assert_near(covered_part(sheet, (brs_rect){0, label, SIDE - 1, SIDE - 2 * label}).width, 45, 1.5);
  assert_near(covered_part(sheet, (brs_rect){0, SIDE + label, SIDE - 1, SIDE - 2 * label}).width, 15, 1.5);
  assert_true(covered_part(sheet, (brs_rect){0, SIDE - 10, SIDE - 1, 8}).width > 15); // the time
}

static void an_atlas_holds_the_frames_that_its_json_describes(void **state) {
  (void)state;
  copy_file(blaze_path, "blaze.ini");
  write_text("bang.ini", "[play]\neffect = blaze\n[cue]\nname = b\"o\\o%s\xe9\ndelay = 250\n[cue late]\ndelay = 600\n");
  export_def def = small(EXPORT_ATLAS, "bang.ini", NULL);
  def.output = "b\"ang.png";
  def.columns = 3;
  def.rows = 2;
  def.to_us = 600 * BRS_MILLISECOND;
  picture atlas = export_picture(def), single = export_picture(frame("bang.ini", 400, "transparent"));
  const cJSON *json = parse_json(read_text("b\"ang.json")), *meta = member(json, "meta");
  assert_int_equal(cJSON_GetArraySize(member(json, "frames")), 6);
  assert_string_equal(cJSON_GetStringValue(member(meta, "image")), def.output);
  assert_near(number_in(member(meta, "size"), "w"), atlas.width, 0);
  assert_near(number_in(member(meta, "size"), "h"), atlas.height, 0);

  const cJSON *fifth = member(member(json, "frames"), "b\"ang_0004.png"), *cell = member(fifth, "frame");
  assert_near(number_in(fifth, "time"), 400, 0);
  assert_near(number_in(fifth, "duration"), 100, 0);
  assert_near(number_in(member(fifth, "pivot"), "x"), 0.5, 0);
  assert_true(covered_part(single, whole).width > 0);
  for (int y = 0; y < SIDE; y++)
    assert_memory_equal(picture_at(&atlas, (int)number_in(cell, "x"), (int)number_in(cell, "y") + y),
                        picture_at(&single, 0, y), 4 * SIDE);

  int named = 0;
  const cJSON *cue;
  cJSON_ArrayForEach(cue, member(meta, "cues")) {
    assert_between(number_in(cue, "time"), 0, 599);
    if (strcmp(cJSON_GetStringValue(member(cue, "name")), "b\"o\\o%s\\xe9") == 0)
      named += number_in(cue, "time") == 250 && number_in(cue, "frame") == 2;
  }
  assert_int_equal(named, 1);
}

static void a_trail_flies_and_other_endless_effects_stand_still(void **state) {
  (void)state;
  const char *stream = "[emitter]\nrate = 200\nlook = disc\nsize = 10\nalpha = 1\ninherit = 0\nadditive = 0\n";
  write_text("ion_trail.ini", stream);
  write_text("fountain.ini", stream);
  export_def def = frame("ion_trail.ini", 3000, "transparent");
  def.extent = 2 * SIDE;
  def.settings.bloom = 0;
  brs_rect flown = covered_part(export_picture(def), whole);
  assert_true(flown.width > SIDE / 4 && flown.height > SIDE / 2);
  ((stage_def *)def.subjects)->path = "fountain.ini";
  assert_between(covered_part(export_picture(def), whole).height, 1, 8);
}

// The mean difference between two cells of an atlas with one row.
static double step_between(picture atlas, int a, int b) {
  double sum = 0;
  for (int y = 0; y < SIDE; y++)
    for (int i = 0; i < 4 * SIDE; i++)
      sum += abs(picture_at(&atlas, a * SIDE, y)[i] - picture_at(&atlas, b * SIDE, y)[i]);
  return sum / (4 * SIDE * SIDE);
}

// The step from the last frame to the first, as a multiple of the largest of the others.
static double seam_of(const char *path, bool loop) {
  export_def def = small(EXPORT_ATLAS, path, NULL);
  def.columns = 12;
  def.rows = 1;
  def.from_us = loop ? 0 : 20 * BRS_SECOND;
  def.to_us = def.from_us + 600 * BRS_MILLISECOND;
  def.loop = loop;
  def.extent = 200;
  def.premultiplied = true;
  picture atlas = export_picture(def);
  double largest = 0;
  for (int i = 1; i < def.columns; i++)
    largest = fmax(largest, step_between(atlas, i - 1, i));
  assert_true(largest > 0);
  return step_between(atlas, def.columns - 1, 0) / largest;
}

#define SMOKE "[emitter]\nlife = 9000\nspeed = 6..10\nsize = 12\nlook = disc\nadditive = 0\nalpha = 0, 0.5, 0\n"

static void a_loop_has_no_seam(void **state) {
  (void)state;
  write_text("slow.ini", SMOKE "rate = 5\ndelay = 900\n");
  write_text("puffs.ini", SMOKE "count = 2\nrepeat = endless\ninterval = 300\n");
  write_text("glow.ini", SMOKE "rate = 5\n[emitter glow]\nlife = 3600000\nsize = 30\nalpha = 0.2\n");
  const char *paths[] = {"slow.ini", "puffs.ini", "glow.ini"};
  for (int i = 0; i < 3; i++) {
    assert_true(seam_of(paths[i], false) > 3);
    assert_between(seam_of(paths[i], true), 0.3, 1.2);
  }
}

static void a_beam_loops_with_no_flash_where_it_starts_over(void **state) {
  (void)state;
  write_text("armed.ini", "[play]\neffect = laser_beam\n");
  assert_between(seam_of("armed.ini", true), 0.3, 1.2);
}

static void a_loop_is_in_full_flow_from_its_first_frame(void **state) {
  (void)state;
  write_text("jet.ini", "[emitter]\ndelay = 3000\nrate = 20\nlife = 8000\nspeed = 5\nspread = 0\ndirection = 0\n"
                        "size = 6\nlook = disc\nalpha = 1\nadditive = 0\n");
  export_def def = small(EXPORT_ATLAS, "jet.ini", NULL);
  def.columns = def.rows = 2;
  def.loop = true;
  def.extent = SIDE;
  assert_near(covered_part(export_picture(def), whole).width, 8 * 5 + 6, 2);
  assert_true(cJSON_IsTrue(member(member(parse_json(read_text("out.json")), "meta"), "loop")));

  ((stage_def *)def.subjects)->path = ship_path;
  assert_null(export_start(assets, renderer, &def));
  assert_non_null(strstr(complaints.text, "only an endless effect can loop"));
  complaints = (test_log){0};
}

static void a_tight_or_cropped_atlas_says_where_the_origin_is(void **state) {
  (void)state;
  save_filled(SQUARE_ART, 64, 64, white);
  write_text("aside.ini", SQUARE "position = 130, -40\n");
  for (int tight = 0; tight < 2; tight++) {
    export_def def = small(EXPORT_ATLAS, "aside.ini", NULL);
    def.columns = def.rows = 1;
    def.from_us = BRS_SECOND;
    def.tight = tight;
    def.crop = tight ? (brs_box){0} : (brs_box){{100, -60}, {148, -12}};
    brs_rect square = covered_part(export_picture(def), whole);
    assert_between(square.width, tight ? 0.75 * SIDE : 39, tight ? 0.95 * SIDE : 41);
    const cJSON *json = parse_json(read_text("out.json"));
    const cJSON *pivot = member(member(member(json, "frames"), "out_0000.png"), "pivot");
    double scale = number_in(member(json, "meta"), "unitsPerPixel");
    assert_near((square.x + square.width / 2.0 - number_in(pivot, "x") * SIDE) * scale, 130, 0.5);
    assert_near((square.y + square.height / 2.0 - number_in(pivot, "y") * SIDE) * scale, -40, 0.5);
  }
}

static void a_fade_takes_the_edges_back_to_the_background(void **state) {
  (void)state;
  save_filled(SQUARE_ART, 64, 64, white);
  write_text("square.ini", SQUARE);
  export_def def = frame("square.ini", 10, "000040");
  def.extent = 10;
  picture plain = export_picture(def);
  def.fade = 0.25;
  picture faded = export_picture(def);
  assert_memory_equal(picture_at(&faded, 0, SIDE / 2), "\0\0\x40\xff", 4);
  assert_memory_equal(picture_at(&faded, SIDE / 2, SIDE - 1), "\0\0\x40\xff", 4);
  int halfway = *picture_at(&faded, SIDE / 8, SIDE / 2), full = *picture_at(&plain, SIDE / 8, SIDE / 2);
  assert_near(halfway, full / 2.0, 1);
  assert_memory_equal(picture_at(&faded, SIDE / 4, SIDE / 2), picture_at(&plain, SIDE / 4, SIDE / 2), 2 * SIDE);
}

static void the_default_framing_follows_particles_that_are_held_near(void **state) {
  (void)state;
  write_text("held.ini", "[emitter]\nrate = 100\nlife = 10000\nspeed = 200\nradial = -400\nsize = 12\nlook = disc\n"
                         "alpha = 1\nadditive = 0\n");
  assert_between(covered_part(export_picture(frame("held.ini", 4000, "transparent")), whole).width, 0.6 * SIDE,
                 SIDE - 2);
}

static void a_cancelled_export_leaves_nothing(void **state) {
  (void)state;
  const char *outputs[] = {"out.png", "out.gif"};
  for (int i = 0; i < 2; i++) {
    export_def def = small(i == 0 ? EXPORT_ATLAS : EXPORT_RUN, blaze_path, NULL);
    def.output = outputs[i];
    export_job *job = export_start(assets, renderer, &def);
    assert_int_equal(export_step(job), EXPORT_RUNNING);
    export_destroy(job);
    assert_string_equal(list_folder("."), "");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(layers_leave_out_the_ship_the_wreck_or_the_effects),
      scratch_test(the_extent_is_the_width_of_world_shown_and_y_runs_down),
      scratch_test(the_default_framing_holds_the_fire_and_smoke_and_does_not_dwarf_them),
      scratch_test(a_colour_or_an_image_of_the_same_size_is_the_background_exactly),
      scratch_test(one_sheet_shows_a_fleet_at_true_relative_size),
      scratch_test(an_atlas_holds_the_frames_that_its_json_describes),
      scratch_test(a_trail_flies_and_other_endless_effects_stand_still),
      scratch_test(a_loop_has_no_seam),
      scratch_test(a_beam_loops_with_no_flash_where_it_starts_over),
      scratch_test(a_loop_is_in_full_flow_from_its_first_frame),
      scratch_test(a_tight_or_cropped_atlas_says_where_the_origin_is),
      scratch_test(a_fade_takes_the_edges_back_to_the_background),
      scratch_test(the_default_framing_follows_particles_that_are_held_near),
      scratch_test(a_cancelled_export_leaves_nothing),
  };
  return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
