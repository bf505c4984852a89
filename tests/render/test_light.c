// Light at the ends of what a half float can hold.
#include "lab.h"

// 300,000 times white, at the middle.
#define BLAZE "count = 1500; size = 30; speed = 0..6; spread = 360; brightness = 200; color = ff8040"

static void assert_finite(shot picture) {
  assert_below(worst_gap(picture, make_shot(picture.width, picture.height)), 60000);
}

TEST(light_saturates_and_never_becomes_infinite) {
  shot blaze = emitted(100, BLAZE);
  assert_finite(blaze);
  assert_between(color_at(blaze, 0, 0).r, 10000, 40000);
  lab.settings.exposure = lab.settings.bloom = 1e30f;
  assert_finite(draw());
  lab.settings.bloom = 0;
  assert_finite(draw());
}

TEST(a_blaze_is_white_and_smoke_can_still_cover_it) {
  use_stock_settings();
  assert_color(color_at(emitted(100, BLAZE), 0, 0), 1, 1, 1, 0.005);
  lab.settings.bloom = 0;
  play(format("%s%s", emitter(BLAZE), labelled_emitter("lid", "size = 12; color = 000000; additive = 0; layer = 1")));
  assert_color(color_at(draw_at(100), 0, 0), 0, 0, 0, 0.005);
}

TEST(every_kind_of_light_saturates) {
  lab.is_striped = true;
  edit_effect(
      "[light]; brightness = 1000; curve = 1; repeat = 300; [glare]; brightness = 1000; curve = 1; repeat = 300; "
      "[shockwave]; speed = 500; brightness = 1000; refraction = 100; width = 2000; repeat = 300; "
      "[emitter]; look = puff; lit = 1; additive = 0; size = 200; layer = 1");
  add_ship("", "[breakup]");
  brs_instance_create(lab.world, &lab.instance);
  lab.settings.bloom = 1;
  assert_finite(draw_at(100));
  assert_above(light_at(draw(), 0, 0), 1000);
  assert_int_equal(lab.log.errors, 0);
  lab.log = (test_log){0}; // so much light is over the budgets
}

TEST(small_particles_saturate_and_do_not_wrap_around) {
  shot blaze = emitted(100, "count = 5000; brightness = 1000");
  assert_int_equal(brs_renderer_get_stats(lab.renderer).splats, can_compute() ? 5000 : 0);
  assert_between(color_at(blaze, 0, 0).r, 15000, 17000);
}

// As render.h says: a half float stops growing at about a thousand times what is added to it.
TEST(faint_particles_add_up_as_quads_to_a_hundred_deep_and_as_splats_to_any_depth) {
  lab.settings.compute = false;
  assert_near(light_at(emitted(100, "count = 100; brightness = 0.0005"), 0, 0), 0.05, 0.05 * 0.05);
  assert_above(light_at(emitted(100, "count = 8000; brightness = 0.0005"), 0, 0), 0.5);
  lab.settings.compute = true;
  if (can_compute())
    assert_near(light_at(draw(), 0, 0), 4, 0.05);
}

int test_light(void) {
  const struct CMUnitTest tests[] = {
      lab_test(light_saturates_and_never_becomes_infinite),
      lab_test(a_blaze_is_white_and_smoke_can_still_cover_it),
      lab_test(every_kind_of_light_saturates),
      lab_test(small_particles_saturate_and_do_not_wrap_around),
      lab_test(faint_particles_add_up_as_quads_to_a_hundred_deep_and_as_splats_to_any_depth),
  };
  return cmocka_run_group_tests_name("light", tests, NULL, NULL);
}
