// Escape pods, and the steering that lands them and the host's walkers.
#include "scene.h"

#include "base/hash.h"

#define ONE_POD "[pods]\ncount = 1\nposition = 10, 0\nspread = 0\nspeed = 100\nlife = 10000\nsize = 10\n"

// Unequal, and close enough that the nearest centre is often not the nearest surface.
static const brs_circle rocks[] = {
    {{0, 0}, 300}, {{420, 0}, 25}, {{330, 330}, 70}, {{-150, 480}, 120}, {{-380, -150}, 12}};

static double tilt_on(brs_circle rock, brs_vec2 position, double up) {
  return degrees_between(up, heading_of(brs_sub(position, rock.center)));
}

static void pods_launch_outward_and_fly_nose_first_by_their_keys(void **state) {
  scene *s = *state;
  start_effect(
      s, "[pods]\ncount = 100\nposition = 0, 50\nspread = 60\nspeed = 20..40\nlife = 3000..4000\nsize = 6\nmass = 3");
  run_to(s, 2000);
  assert_int_equal(events(s, BRS_EVENT_POD), 100);
  assert_at(s->picked[0].position, 0, 50);
  assert_int_equal(info_of(s, s->picked[99].body).kind, BRS_POD);
  assert_spans(s, BRS_POD, speed_of(body), 20, 40);
  assert_spans(s, BRS_POD, body->pose.angle / BRS_DEGREE, 60, 120);
  assert_spans(s, BRS_POD, degrees_between(body->pose.angle, heading_of(body->pose.velocity)), 0, 0);
  assert_true(s->seen[0].radius == 3 && s->seen[0].mass == 3);
  run_to(s, 3500);
  assert_in_range(stats(s).pods, 30, 70);
  run_to(s, 4000);
  assert_int_equal(stats(s).pods, 0);
}

static void a_hull_launches_as_many_pods_as_it_says(void **state) {
  scene *s = *state;
  start_death(s, "[config]\nescapepods = 7\n[explosions]\n1 = 0,99,99,EXP_FRIGATE\n2 = 50,0,0,EXP_STARTBREAKUP");
  run_to(s, 100);
  assert_int_equal(stats(s).pods, 7);
}

static void a_trail_rides_at_the_tail_and_stops_on_landing(void **state) {
  scene *s = *state;
  put(s, "puffs.ini", "[cue puff]\ndelay = 1000\nposition = -1, 0\n[emitter]\nrate = 100\nlife = 100");
  const brs_effect *effect = effect_of(s, ONE_POD "trail = puffs\nlanding_range = 100");
  brs_world_def def = brs_default_world_def();
  for (int up = 0; up < 2; up++) {
    def.y_up = up;
    new_world(s, &def);
    play(s, effect, AT_REST, 1);
    run_to(s, 1005);
    assert_int_equal(events(s, BRS_EVENT_CUE), 1);
    assert_at(s->picked[0].position, 10 + 100 - 5 - 1, 0);
    assert_int_equal(particles(s), 10);
    assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{250, 0}, 50}, 1));
    run_to(s, 8000);
    assert_true(events(s, BRS_EVENT_POD_LANDED) == 1 && events(s, BRS_EVENT_FINISHED) == 1 && particles(s) == 0);
  }
}

static brs_body land_one(scene *s, const char *text, brs_circle rock) {
  start_effect(s, text);
  assert_true(brs_world_set_surfaces(s->world, &rock, 1));
  assert_int_equal(look(s, BRS_POD), 1);
  run_to(s, 9000);
  return s->handles[0];
}

static void landing_range_decides_whether_a_passing_pod_lands(void **state) {
  scene *s = *state;
  const brs_circle rock = {{200, 100}, 40};
  assert_false(info_of(s, land_one(s, ONE_POD "landing_range = 55", rock)).landed);
  assert_true(info_of(s, land_one(s, ONE_POD "landing_range = 65", rock)).landed);
}

static void a_landed_pod_stays_goes_with_its_rock_and_takes_off_when_that_is_gone(void **state) {
  scene *s = *state;
  brs_body pod = land_one(s, ONE_POD, (brs_circle){{200, 0}, 40});
  run_to(s, 100000);
  assert_at(info_of(s, pod).pose.position, 200 - 40 - 5, 0);
  assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{300, 20}, 50}, 1));
  assert_at(info_of(s, pod).pose.position, 300 - 50 - 5, 20);
  assert_true(brs_world_set_surfaces(s->world, NULL, 0));
  assert_false(info_of(s, pod).landed);
  run_to(s, 110000);
  assert_int_equal(stats(s).pods, 0);
}

static void a_pod_that_the_host_is_fading_out_goes_even_if_it_lands(void **state) {
  scene *s = *state;
  start_effect(s, ONE_POD);
  assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{200, 0}, 40}, 1));
  assert_int_equal(brs_world_fade_bodies(s->world, NULL, BRS_POD, 0, 20 * BRS_SECOND), 1); // longer than its life
  run_to(s, 20000);
  assert_true(events(s, BRS_EVENT_POD_LANDED) == 1 && stats(s).pods == 0);
}

static void every_pod_among_unequal_asteroids_lands_feet_first_and_never_jumps(void **state) {
  scene *s = *state;
  const brs_effect *pods =
      effect_of(s, "[pods]\ncount = 25\nspeed = 30..300\nlife = 60000\nsize = 10\nlanding_range = 2000");
  assert_true(brs_world_set_surfaces(s->world, rocks, BRS_COUNT(rocks)));
  for (int i = 0; i < 12; i++)
    play(s, pods, (brs_pose){.position = brs_launch(i * BRS_TAU / 12 + 0.25, 350)}, i);
  int count = look(s, BRS_POD);
  for (int ms = 20; ms <= 20000; ms += 20) {
    run_to(s, ms);
    for (int i = 0; i < count; i++) {
      brs_pose pose = info_of(s, s->handles[i]).pose;
      assert_true(brs_distance(pose.position, s->seen[i].pose.position) < 2 * 300 * 0.02);
      assert_true(degrees_between(pose.angle, s->seen[i].pose.angle) < 6);
      s->seen[i].pose = pose;
    }
  }
  assert_int_equal(events(s, BRS_EVENT_POD_LANDED), 300);
  for (int i = 0; i < count; i++) {
    brs_pose pose = s->seen[i].pose;
    int rock = brs_nearest_surface(pose.position, rocks, BRS_COUNT(rocks), 5.001);
    assert_true(rock >= 0 && tilt_on(rocks[rock], pose.position, pose.angle) < 0.001);
  }
}

// ---- Steering

static void a_heading_follows_the_velocity_and_holds_at_rest(void **state) {
  (void)state;
  for (int degrees = -179; degrees < 180; degrees++) {
    double angle = degrees * BRS_DEGREE;
    assert_at(brs_launch(angle + 100 * BRS_TAU, 1000), 1000 * cos(angle), 1000 * sin(angle));
    assert_near(brs_heading_along((brs_vec2){3 * cos(angle), 3 * sin(angle)}, 9), angle, 1e-13);
  }
  assert_true(brs_heading_along((brs_vec2){0, 0}, 1.25) == 1.25);
}

static void a_turn_goes_the_short_way_and_no_further_than_its_target(void **state) {
  (void)state;
  assert_near(brs_turn_towards(3, -3, 0.1), 3.1, 1e-12);
  assert_near(brs_turn_towards(3, -3, 0.2), 3.2 - BRS_TAU, 1e-12);
  assert_near(brs_turn_towards(3, -3, 1), -3, 1e-12);
  assert_near(brs_turn_towards(1, 0, 0.25), 0.75, 1e-12);
}

static void the_nearest_surface_is_not_the_nearest_centre(void **state) {
  (void)state;
  const brs_vec2 between = {330, 0};
  assert_int_equal(brs_nearest_surface(between, rocks, BRS_COUNT(rocks), 100), 0);
  assert_int_equal(brs_nearest_surface(between, rocks, BRS_COUNT(rocks), 29), -1);
  assert_near(brs_stand_on(between, 2, rocks, BRS_COUNT(rocks), 100, 9), 0, 1e-12);
  assert_true(brs_stand_on(between, 2, rocks, BRS_COUNT(rocks), 29, 9) == 2);
}

// The host's own judgement of where it is, apart from the library's.
static int lowest_over(brs_vec2 position, double *height) {
  int lowest = 0;
  *height = INFINITY;
  for (int i = 0; i < BRS_COUNT(rocks); i++) {
    double over = brs_distance(position, rocks[i].center) - rocks[i].radius;
    lowest = over < *height ? i : lowest;
    *height = fmin(*height, over);
  }
  return lowest;
}

static void of_10000_seeded_jumps_every_landing_is_feet_first(void **state) {
  (void)state;
  const double frame = 1 / 60.0, gravity = 200, turn_rate = 16, range = 150;
  int crossings = 0;
  for (uint32_t jump = 0; jump < 10000; jump++) {
    uint32_t seed = brs_mix(jump);
    int from = (int)(jump % BRS_COUNT(rocks)), under = from;
    double up = BRS_PI * brs_random_signed(seed, 0), height = 1;
    brs_vec2 position = brs_add(rocks[from].center, brs_launch(up, rocks[from].radius));
    brs_vec2 velocity = brs_launch(up + 0.6 * brs_random_signed(seed, 1), 60 + 160 * brs_random(seed, 2));
    for (int frames = 0; height > 0; frames++) {
      assert_true(frames < 100000);
      position = brs_mul_add(position, velocity, frame);
      under = lowest_over(position, &height);
      brs_vec2 down = brs_sub(rocks[under].center, position);
      velocity = brs_mul_add(brs_mul(velocity, 0.995), down, gravity * frame / brs_length(down));
      up = brs_stand_on(position, up, rocks, BRS_COUNT(rocks), range, turn_rate * frame);
    }
    assert_between(tilt_on(rocks[under], position, up), 0, 5);
    crossings += under != from;
  }
  assert_true(crossings > 1000);
}

int test_pods(void) {
  const struct CMUnitTest tests[] = {
      scene_test(pods_launch_outward_and_fly_nose_first_by_their_keys),
      scene_test(a_hull_launches_as_many_pods_as_it_says),
      scene_test(a_trail_rides_at_the_tail_and_stops_on_landing),
      scene_test(landing_range_decides_whether_a_passing_pod_lands),
      scene_test(a_landed_pod_stays_goes_with_its_rock_and_takes_off_when_that_is_gone),
      scene_test(a_pod_that_the_host_is_fading_out_goes_even_if_it_lands),
      scene_test(every_pod_among_unequal_asteroids_lands_feet_first_and_never_jumps),
      scene_test(a_heading_follows_the_velocity_and_holds_at_rest),
      scene_test(a_turn_goes_the_short_way_and_no_further_than_its_target),
      scene_test(the_nearest_surface_is_not_the_nearest_centre),
      scene_test(of_10000_seeded_jumps_every_landing_is_feet_first),
  };
  return cmocka_run_group_tests_name("pods", tests, NULL, NULL);
}
