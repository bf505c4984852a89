// What is far loses detail, and never all at once.
#include "lab.h"

#include "scene/records.h"

// A little to each side of a zoom at which the way of drawing changes.
static double change_across(double zoom) {
  lab.camera.zoom = zoom * 0.9999;
  shot before = draw();
  lab.camera.zoom = zoom * 1.0001;
  return share_changed(before, draw());
}

// Finds a zoom at which the number of particles changes.
static double zoom_of_a_stride(double far, double near) {
  lab.camera.zoom = far;
  draw();
  int64_t few = brs_renderer_get_stats(lab.renderer).particles;
  lab.camera.zoom = near;
  draw();
  assert_above((double)brs_renderer_get_stats(lab.renderer).particles, 1.5 * (double)few);
  while (near / far > 1.00005) {
    lab.camera.zoom = (far + near) / 2;
    draw();
    *(brs_renderer_get_stats(lab.renderer).particles == few ? &far : &near) = lab.camera.zoom;
  }
  return far;
}

TEST(a_crowd_thins_out_without_a_jump) {
  emitted(0, "count = 400; size = 1; shape = disc; extent = 150; brightness = 50");
  assert_below(change_across(zoom_of_a_stride(0.2, 0.4)), 0.02);
}

static void start_trail(const char *keys) {
  play(format("%s%s", labelled_emitter("head", "speed = 300; alpha = 0; position = -150, 0"),
              labelled_emitter("tail", format("parent = head; count = 60; life = 5000; %s", keys))));
  advance_to(999);
}

TEST(children_thin_out_without_a_jump_and_keep_their_light) {
  start_trail("size = 1; brightness = 50; speed = 0..40; spread = 360");
  assert_below(change_across(zoom_of_a_stride(0.2, 0.4)), 0.02);
  lab.camera.zoom = 0.4;
  double near = measure(draw()).light / (0.4 * 0.4);
  lab.camera.zoom = 0.15;
  assert_near(measure(draw()).light / (0.15 * 0.15) / near, 1, 0.15);
}

TEST(a_far_trail_of_wisps_has_fewer_and_stays_whole) {
  start_trail("look = wisp; size = 30; aspect = 2; additive = 0; alpha = 0.2");
  assert_below(change_across(zoom_of_a_stride(0.12, 0.4)), 0.02);
  lab.camera.zoom = 0.12;
  assert_int_equal(find_dots(draw()).count, 1);
  assert_in_range(brs_renderer_get_stats(lab.renderer).particles, 5, 20);
}

TEST(the_programs_for_what_is_far_take_over_without_a_jump) {
  put_picture("ship.tga", 64, 64, paint_motley);
  brs_ship_explode(lab.world, add_ship("", "[breakup]; shards = 12; [light]; radius = 300"), 1);
  advance_to(BREAKUP_MS + 300);
  assert_below(change_across(1 / BRS_FAR_PLATING), 0.02);
  emitted(300, "look = flame; size = 100; heat = 0.7");
  assert_below(change_across(BRS_FAR_VEIL / 100), 0.02);
}

TEST(far_shimmer_and_thin_rings_fade_out_and_then_cost_no_pass) {
  lab.is_striped = true;
  play(format("%s[shockwave]; width = 8; brightness = 0", emitter("look = shimmer; size = 100")));
  lab.camera.zoom = 0.5;
  shot bent = draw_at(100);
  lab.camera.zoom = 0.2;
  shot straight = draw();
  assert_int_equal(brs_renderer_get_stats(lab.renderer).draws, 0);
  assert_above(worst_gap(bent, straight), 0.05);
  lab.camera.zoom = 0.2001;
  assert_below(worst_gap(draw(), straight), 0.005);
}

int test_detail(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_crowd_thins_out_without_a_jump),
      lab_test(children_thin_out_without_a_jump_and_keep_their_light),
      lab_test(a_far_trail_of_wisps_has_fewer_and_stays_whole),
      lab_test(the_programs_for_what_is_far_take_over_without_a_jump),
      lab_test(far_shimmer_and_thin_rings_fade_out_and_then_cost_no_pass),
  };
  return cmocka_run_group_tests_name("detail", tests, NULL, NULL);
}
