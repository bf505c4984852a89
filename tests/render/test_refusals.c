// Drivers that refuse things.
#include "lab.h"

// The lab's renderer has been set aside for one that meets the refusal.
static brs_renderer *usual_renderer;

static void meet_refusal(void) {
  usual_renderer = lab.renderer;
  lab.renderer = make_renderer();
  assert_non_null(lab.renderer);
}

static void part_after_one_warning(const char *fragment) {
  brs_renderer_destroy(lab.renderer);
  lab.renderer = usual_renderer;
  assert_logged(&lab.log, fragment);
  assert_int_equal(lab.log.warnings, 1);
  assert_int_equal(lab.log.errors, 0);
  lab.log = (test_log){0};
}

static void start_busy_scene(void) {
  use_stock_settings();
  lab.is_striped = true;
  start_medley((brs_vec2){0, 0});
}

TEST(without_a_program_that_it_needs_there_is_no_renderer_and_the_driver_says_why) {
  strict.refused_shader = "BLIND_SHARE";
  assert_null(make_renderer());
  assert_logged(&lab.log, "will not have it");
  lab.log = (test_log){0};
}

TEST(refused_refraction_or_bloom_is_left_out_with_one_warning) {
  for (int bends = 0; bends < 2; bends++) {
    start_busy_scene();
    brs_render_settings all = lab.settings;
    lab.settings.refraction = !bends;
    lab.settings.bloom = (float)bends;
    shot without = draw();
    lab.settings = all;
    assert_above(worst_gap(draw(), without), 0.05);
    strict.refused_shader = bends ? "#define BENDING" : "light_at(vec2 offset)";
    meet_refusal();
    assert_near(worst_gap(draw(), without), 0, 2.1 / 255);
    part_after_one_warning(bends ? "no refraction" : "no bloom");
  }
}

TEST(refused_compute_shaders_or_their_buffer_give_way_to_quads_with_one_warning) {
  if (!can_compute())
    skip();
  play(emitter("rate = 3000; spread = 360; speed = 20..90; look = glow; size = 4"));
  draw_at(900);
  assert_true(brs_renderer_get_stats(lab.renderer).splats > 0);
  lab.settings.compute = false;
  shot quads = draw();
  lab.settings.compute = true;
  for (int buffer = 0; buffer < 2; buffer++) {
    strict.refused_shader = buffer ? NULL : "#define COMPUTE";
    strict.refuses_storage = buffer;
    meet_refusal();
    draw();
    assert_near(worst_gap(draw(), quads), 0, 0);
    part_after_one_warning("without compute");
  }
}

TEST(nothing_is_asked_of_the_driver_that_the_assets_do_not_need) {
  brs_assets *assets = brs_assets_create(&(brs_assets_def){.logger = test_logger(&lab.log)});
  brs_effect *sparse = brs_effect_create(assets, &(brs_effect_def){.text = "[emitter]\ncount = 10\nsize = 4"});
  brs_world *world = brs_world_create(assets, NULL);
  brs_renderer_def def = brs_default_renderer_def(strict_load);
  strict.refused_shader = "#define EVERY_FORCE";
  strict.refuses_storage = true;
  brs_renderer *renderer = brs_renderer_create(assets, &def);
  assert_true(brs_renderer_preload(renderer, &lab.camera));
  assert_in_range(strict.compiles, 2, 16);
  brs_effect_play(world, sparse, (brs_pose){0});
  clear_target();
  assert_true(brs_render(renderer, world, &lab.camera));
  assert_above(measure(read_easel(&lab.target)).light, 1);
  assert_string_equal(lab.log.text, "");

  brs_effect_play(world, brs_effect_create(assets, &(brs_effect_def){.text = "[emitter]\nwander = 5"}), (brs_pose){0});
  assert_false(brs_render(renderer, world, &lab.camera));
  assert_logged(&lab.log, "will not have it");
  lab.log = (test_log){0};
  brs_renderer_destroy(renderer);
  brs_world_destroy(world);
  brs_assets_destroy(assets);
}

TEST(a_target_that_cannot_be_copied_loses_refraction_and_keeps_the_flash_limit) {
  start_busy_scene();
  use_target(SIDE, SIDE, GL_RGBA8, 4);
  lab.settings.refraction = false;
  shot straight = draw();
  lab.settings.refraction = strict.refuses_blits = true;
  meet_refusal();
  assert_near(worst_gap(draw(), straight), 0, 2.1 / 255);
  test_log warned = lab.log;
  lab.log = (test_log){0};

  lab.background = (brs_color){0.85f, 0.85f, 0.85f, 1};
  lab.is_striped = false;
  play(emitter("size = 900; brightness = 50; life = 100; repeat = endless; interval = 200"));
  assert_near(light_at(draw_at(450), 0, 0), 1, 0.01);
  lab.settings.reduced_flash = true;
  assert_between(decoded(light_at(draw(), 0, 0)) - decoded(0.85), 0.01, 0.06);
  assert_string_equal(lab.log.text, "");
  lab.log = warned;
  part_after_one_warning("cannot copy");
}

int test_refusals(void) {
  const struct CMUnitTest tests[] = {
      lab_test(without_a_program_that_it_needs_there_is_no_renderer_and_the_driver_says_why),
      lab_test(refused_refraction_or_bloom_is_left_out_with_one_warning),
      lab_test(refused_compute_shaders_or_their_buffer_give_way_to_quads_with_one_warning),
      lab_test(a_target_that_cannot_be_copied_loses_refraction_and_keeps_the_flash_limit),
      lab_test(nothing_is_asked_of_the_driver_that_the_assets_do_not_need),
  };
  return cmocka_run_group_tests_name("refusals", tests, NULL, NULL);
}
