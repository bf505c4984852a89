// Particles that meet the host's surfaces and walls.
#include "lab.h"

static void set_wall(double x0, double y0, double x1, double y1) {
  assert_true(brs_world_set_walls(lab.world, (brs_vec2[]){{x0, y0}, {x1, y1}}, 1));
}

static void set_rock(double x, double y, double radius) {
  assert_true(brs_world_set_surfaces(lab.world, &(brs_circle){{x, y}, radius}, 1));
}

static brs_vec2 place_at(double ms) {
  return measure(draw_at(ms)).center;
}

TEST(a_spark_bounces_off_a_wall_or_a_circle_only_with_the_key) {
  play(emitter("speed = 100"));
  set_rock(50, 0, 20);
  assert_at(place_at(500), 50, 0, 0.2);
  play(emitter("speed = 100; collide = bounce"));
  set_rock(50, 0, 20);
  assert_at(place_at(200), 20, 0, 0.2);
  assert_at(place_at(500), 20, 0, 0.2);
  play(emitter("speed = 100; collide = bounce; bounciness = 1"));
  set_wall(10, -20, 50, 20);
  assert_at(place_at(500), 30, 20, 0.2);
  play(emitter("speed = 100; collide = bounce"));
  set_wall(30, 1, 30, 20);
  assert_at(place_at(500), 50, 0, 0.2);
}

TEST(a_bounce_is_the_same_under_drag_and_in_any_axes) {
  use_world(true, 0);
  lab.instance.pose.angle = BRS_PI / 2;
  lab.instance.scale = 2;
  lab.camera.zoom = 0.5;
  play(emitter("speed = 200; drag = 4; collide = bounce; bounciness = 1; size = 10"));
  set_wall(-40, 20, 40, 100);
  assert_at(place_at(500), (100 * (1 - exp(-2)) - 60) / 2, -30, 0.2);
}

TEST(what_a_spark_inherits_carries_it_to_the_wall) {
  lab.instance.pose.velocity.x = 100;
  play(emitter("collide = bounce; bounciness = 1"));
  set_wall(30, -50, 30, 50);
  assert_at(place_at(500), 10, 0, 0.2);
}

TEST(a_spark_dies_on_the_nearest_surface_and_its_children_start_there) {
  play(format("%s%s", labelled_emitter("a", "speed = 100; collide = die"),
              labelled_emitter("b", "parent = a; trigger = death; inherit = 0; speed = 50; direction = 90")));
  set_rock(60, 0, 10);
  set_wall(30, -50, 30, 50);
  assert_at(place_at(290), 29, 0, 0.2);
  assert_at(place_at(700), 30, 20, 0.2);
}

TEST(sparks_struck_on_a_rock_all_fly_clear_of_it) {
  play(emitter("count = 300; spread = 360; speed = 40..100; size = 3; collide = bounce; bounciness = 1"));
  set_rock(0, 1000, 1000);
  shot picture = draw_at(400);
  assert_above(measure(picture).area, 500);
  assert_blank(crop(picture, (brs_rect){0, SIDE / 2 + 4, SIDE, SIDE / 2 - 4}));
}

TEST(each_spark_meets_the_surfaces_of_its_birth_also_after_a_restore) {
  play(emitter("rate = 5; duration = 500; life = 2000; speed = 100; collide = bounce; bounciness = 0"));
  set_wall(10, -50, 10, 50);
  advance_to(100);
  set_wall(25, -50, 25, 50);
  advance_to(300);
  assert_true(brs_world_set_walls(lab.world, NULL, 0));
  set_rock(60, 0, 20);
  advance_to(500);
  set_rock(0, 500, 20);
  advance_to(1500);
  for (int pass = 0; pass < 2; pass++, restore_into_a_new_world()) {
    dots found = find_dots(draw());
    assert_int_equal(found.count, 3);
    for (int i = 0; i < found.count; i++)
      assert_at(found.at[i].center, 10 + 15 * i, 0, 0.2);
  }
}

TEST(of_a_crowd_of_surfaces_the_nearest_count) {
  brs_circle rocks[200];
  for (int i = 0; i < BRS_COUNT(rocks); i++)
    rocks[i] = (brs_circle){{234 - i, 0}, 5};
  play(emitter("speed = 300; collide = bounce; bounciness = 0"));
  assert_true(brs_world_set_surfaces(lab.world, rocks, BRS_COUNT(rocks)));
  assert_at(place_at(900), 30, 0, 0.2);
}

int test_collisions(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_spark_bounces_off_a_wall_or_a_circle_only_with_the_key),
      lab_test(a_bounce_is_the_same_under_drag_and_in_any_axes),
      lab_test(what_a_spark_inherits_carries_it_to_the_wall),
      lab_test(a_spark_dies_on_the_nearest_surface_and_its_children_start_there),
      lab_test(sparks_struck_on_a_rock_all_fly_clear_of_it),
      lab_test(each_spark_meets_the_surfaces_of_its_birth_also_after_a_restore),
      lab_test(of_a_crowd_of_surfaces_the_nearest_count),
  };
  return cmocka_run_group_tests_name("collisions", tests, NULL, NULL);
}
