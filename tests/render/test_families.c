// Ribbons and sub-emitters.
#include "lab.h"

static double thickness_at(shot picture, int x) {
  return measure(crop(picture, (brs_rect){x + SIDE / 2, 0, 1, SIDE})).light;
}

TEST(a_ribbon_lies_along_the_past_path_and_tapers) {
  const char *flier = "position = -50, 0; speed = 100; size = 16";
  shot band = emitted(900, format("%s; ribbon = 600", flier));
  assert_near(thickness_at(band, -22), 0, 0);
  assert_near(thickness_at(band, -19), 15, 1);
  assert_near(thickness_at(band, 38), 15, 1);
  assert_near(thickness_at(band, 41), 0, 0);
  assert_near(measure(band).peak, 1, 0.002); // its pieces do not overlap

  assert_near(particle(200, format("%s; ribbon = 600", flier)).center.x, -40, 0.2); // no further than its birth
  shot tapered = emitted(900, format("%s; ribbon = 600; taper = 1, 0", flier));
  assert_near(thickness_at(tapered, 25), 11, 1);
  assert_near(thickness_at(tapered, -5), 3, 1);
}

TEST(a_ribbon_follows_a_curve_in_its_number_of_pieces) {
  const char *arc = "orbit = 360; orbit_radius = 50; size = 4; ribbon = 500";
  assert_between(particle(600, format("%s; ribbon_segments = 32", arc)).nearest, 47, 50);
  assert_near(particle(600, format("%s; ribbon_segments = 2", arc)).nearest, 50 * cos(BRS_PI / 4) - 1.5, 1.5);
}

// The parent is unseen, and crosses from -50 to 50 in its life of a second.
static shot family_at(double ms, const char *parent, const char *child) {
  play(format("%s%s", labelled_emitter("flier", format("look = none; position = -50, 0; %s", parent)),
              emitter(format("parent = flier; %s", child))));
  return draw_at(ms);
}

TEST(children_are_born_evenly_along_the_path_as_the_parent_gets_there) {
  const char *trail = "count = 200; size = 4; inherit = 0; life = 5000; trigger = path";
  blob half = measure(family_at(500, "speed = 100", trail)), whole = measure(draw_at(1500));
  assert_at(half.center, -25, 0, 0.5);
  assert_at(whole.center, 0, 0, 0.5);
  assert_near(whole.deviation.x, 50 / sqrt(3), 0.5);
  assert_near(whole.light / half.light, 2, 0.05);

  blob slowed = measure(family_at(1500, format("speed = %g; drag = 4", 400 / (1 - exp(-4))), trail));
  assert_at(slowed.center, 0, 0, 0.5);
  assert_near(slowed.deviation.x, 50 / sqrt(3), 0.5);
}

TEST(a_child_of_a_death_sets_off_from_there_with_its_share_of_the_velocity) {
  const char *child = "trigger = death; speed = 40; direction = 90; inherit = 0.5";
  assert_blank(family_at(999, "speed = 60", child));
  assert_at(measure(draw_at(1500)).center, 10 + 15, 20, 0.06);
}

TEST(a_grandchild_starts_from_the_child) {
  play(
      format("%s%s%s", labelled_emitter("a", "look = none; speed = 30"),
             labelled_emitter("b", "look = none; parent = a; trigger = death; inherit = 0; speed = 20; direction = 90"),
             emitter("parent = b; trigger = death; inherit = 0; speed = 80; direction = 180")));
  assert_at(measure(draw_at(2500)).center, -10, 20, 0.06);
}

TEST(children_taper_in_size_motion_and_life_along_the_path) {
  const char *trail = "count = 400; inherit = 0; life = 2000";
  shot cone = family_at(1000, "speed = 100", format("%s; size = 20; taper = 1, 0", trail));
  assert_near(measure(crop(cone, (brs_rect){64 - 25, 0, 1, SIDE})).area, 15, 2);
  assert_near(measure(crop(cone, (brs_rect){64 + 25, 0, 1, SIDE})).area, 5, 2);

  // With this drag, each goes its whole way of 40 at once.
  shot slope =
      family_at(1100, "speed = 100", format("%s; speed = 4000; drag = 100; direction = 90; taper = 1, 0", trail));
  assert_near(measure(crop(slope, (brs_rect){64 - 25, 0, 1, SIDE})).center.y, 30, 0.7);

  // A child at p of the way is born at p s and lives for 2 (1 - p) s, so at 1.5 s the first half are left.
  blob left = measure(family_at(1500, "speed = 100", format("%s; taper_life = 1, 0", trail)));
  assert_at(left.center, -25, 0, 0.7);
}

int test_families(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_ribbon_lies_along_the_past_path_and_tapers),
      lab_test(a_ribbon_follows_a_curve_in_its_number_of_pieces),
      lab_test(children_are_born_evenly_along_the_path_as_the_parent_gets_there),
      lab_test(a_child_of_a_death_sets_off_from_there_with_its_share_of_the_velocity),
      lab_test(a_grandchild_starts_from_the_child),
      lab_test(children_taper_in_size_motion_and_life_along_the_path),
  };
  return cmocka_run_group_tests_name("families", tests, NULL, NULL);
}
