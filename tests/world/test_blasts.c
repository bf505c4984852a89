// The law of a blast, for the engine's bodies and for the host's.
#include "scene.h"

#include "world/broadphase.h"

#define PEBBLE "[debris]\ncount = 1\nspeed = 0\nradius = 0\ndrag = 0.01\n" // which keeps a push for minutes

static brs_body put_pebble(scene *s, const brs_effect *pebble, double x, double y) {
  play(s, pebble, at(x, y), BRS_ANY_SEED);
  return s->handles[look(s, BRS_DEBRIS) - 1];
}

static void blast(scene *s, brs_vec2 position, double force, double reach, double speed) {
  assert_true(brs_world_blast(s->world, &(brs_blast_def){position, force, reach, speed, 0, 1}));
}

// The velocity of a body at the first step after which it has one.
static brs_vec2 first_velocity(scene *s, brs_body body, double until_ms) {
  while (brs_length(info_of(s, body).pose.velocity) == 0 && (double)brs_world_time(s->world) < until_ms * MS)
    assert_true(brs_world_advance(s->world, MS));
  return info_of(s, body).pose.velocity;
}

static void force_300_gives_200_at_distance_100_and_nothing_from_300_on(void **state) {
  scene *s = *state;
  const brs_effect *pebble = effect_of(s, PEBBLE "mass = 1"), *heavy = effect_of(s, PEBBLE "mass = 4");
  const brs_effect *wave = effect_of(s, "[shockwave]\nforce = 300\nspeed = 1000\nrandomness = 0");
  const double distances[] = {1, 100, 250, 299, 300, 301, 1000};
  for (int i = 0; i < 2 * BRS_COUNT(distances); i++) {
    brs_world_reset(s->world);
    double distance = distances[i / 2], expected = fmax(300 - distance, 0) / (i % 2 ? 4 : 1);
    brs_body body = put_pebble(s, i % 2 ? heavy : pebble, 7 - 0.6 * distance, 0.8 * distance);
    play(s, wave, at(7, 0), 1);
    assert_at(first_velocity(s, body, 1000), -0.6 * expected, 0.8 * expected);
    if (distance < 300) // the front has a finite speed, and is resolved on ticks
      assert_between((double)brs_world_time(s->world) / MS, distance, distance + 8);
  }
}

static void reach_and_force_can_be_set_apart_and_scale_with_the_effect(void **state) {
  scene *s = *state;
  brs_body body = put_pebble(s, effect_of(s, PEBBLE "mass = 1"), 500, 0);
  play(s, effect_of(s, "[shockwave]\nforce = 20\nreach = 1000\nspeed = 500\nrandomness = 0\nscale = 2"), AT_REST, 1);
  run_to(s, 400);
  brs_blast_info front;
  assert_int_equal(brs_world_get_blasts(s->world, &front, 1), 1);
  assert_true(front.reach == 2000 && fabs(front.radius - 400) < 1e-9);
  assert_int_equal(events(s, BRS_EVENT_BLAST), 1);
  assert_true(s->picked[0].strength == 40 && s->picked[0].radius == 2000 && s->picked[0].duration_us == 2 * BRS_SECOND);
  assert_at(first_velocity(s, body, 1000), 30, 0);
  run_to(s, 2000);
  assert_int_equal(brs_world_get_blasts(s->world, NULL, 0), 0);
}

static void randomness_varies_each_push_but_never_its_direction(void **state) {
  scene *s = *state;
  start_effect(s, "[debris]\ncount = 200\nspeed = 0\nradius = 0\ndrag = 0.01\nmass = 1\nposition = 100, 0\n"
                  "[shockwave]\nforce = 300\nspeed = 1000\nrandomness = 0.25");
  run_to(s, 104);
  assert_spans(s, BRS_DEBRIS, body->pose.velocity.x, 150, 250);
  assert_spans(s, BRS_DEBRIS, body->pose.velocity.y, 0, 0);
}

static void at_distance_0_each_body_gets_the_whole_force_in_a_direction_of_its_own(void **state) {
  scene *s = *state;
  start_effect(s, "[debris]\ncount = 200\nspeed = 0\nradius = 0\nmass = 1\n[shockwave]\nforce = 300\nrandomness = 0");
  run_to(s, 8);
  assert_spans(s, BRS_DEBRIS, speed_of(body), 300, 300);
  assert_spans(s, BRS_DEBRIS, heading_of(body->pose.velocity), -BRS_PI, BRS_PI);
}

static void a_front_pushes_the_shards_hulk_and_pods_of_another_ship(void **state) {
  scene *s = *state;
  const brs_hull *hull = hull_of(s, "[config]\nescapepods = 2\n[explosions]\n1 = 0,0,0,EXP_STARTBREAKUP");
  brs_vec2 unpushed[32] = {0};
  for (int pushed = 0; pushed < 2; pushed++) {
    new_world(s, NULL);
    blow_up(s, hull, AT_REST, 1);
    blast(s, (brs_vec2){-1000, 0}, 500 * pushed, 2000, 1e5);
    run_to(s, 20);
    int count = look(s, BRS_ALL_BODIES);
    assert_true(count <= BRS_COUNT(unpushed) && stats(s).pods == 2 && stats(s).hulks == 3);
    for (int i = 0; i < count; i++)
      if (pushed)
        assert_between((s->seen[i].pose.velocity.x - unpushed[i].x) * s->seen[i].mass, 200, 300);
      else
        unpushed[i] = s->seen[i].pose.velocity;
  }
}

static void a_body_that_outruns_the_front_and_is_caught_again_is_pushed_once(void **state) {
  scene *s = *state;
  const brs_effect *pebble = effect_of(s, "[debris]\ncount = 1\nspeed = 0\nradius = 0\ndrag = 3\nmass = 1");
  for (int others = 0; others <= 200; others += 200) { // however many blasts go off elsewhere meanwhile
    new_world(s, NULL);
    brs_body body = put_pebble(s, pebble, 10, 0);
    blast(s, (brs_vec2){0, 0}, 400, 400, 100);
    run_to(s, 200);
    for (int i = 0; i < others; i++)
      blast(s, (brs_vec2){0, 5000}, 10, 10, 100);
    blast(s, info_of(s, body).pose.position, 1e-6, 50, 1000); // and touches it
    run_to(s, 10000);
    assert_between(info_of(s, body).pose.position.x, 10 + 390 / 4.0, 10 + 390 / 4.0 + 10);
  }
}

static void a_body_that_is_born_behind_the_front_is_left_alone(void **state) {
  scene *s = *state;
  start_effect(s, "[shockwave]\nforce = 300\nspeed = 1000\n" PEBBLE "delay = 150\nposition = 50, 0");
  run_to(s, 1000);
  assert_spans(s, BRS_DEBRIS, speed_of(body), 0, 0);
}

static void a_hundred_blasts_at_once_each_push_once(void **state) {
  scene *s = *state;
  brs_body body = put_pebble(s, effect_of(s, PEBBLE "mass = 1000"), 0, 0);
  brs_probe probe = brs_make_probe(s->world, (brs_vec2){0, 0}, 1);
  double expected = 0, felt = 0;
  for (int i = 0; i < 100; i++) {
    double distance = 1 + i * 37 % 100;
    blast(s, (brs_vec2){-distance, 0}, 300, 300, 900);
    expected += 300 - distance;
  }
  for (int ms = 5; ms <= 340; ms += 5) {
    run_to(s, ms);
    felt += brs_probe_impulse(s->world, &probe, (brs_vec2){0, 0}).x;
  }
  assert_near(felt, expected, 1e-6);
  assert_near(1000 * info_of(s, body).pose.velocity.x, expected, 0.01 * expected);
}

static void a_front_looks_at_each_body_in_its_ring_and_at_few_others(void **state) {
  scene *s = *state;
  start_effect(s, "[debris]\ncount = 1500\nspeed = 0..4000\ndrag = 0.5..3\nsize = 4\n"
                  "[pods]\ncount = 300\nspeed = 0..200\nlife = 100000");
  const brs_vec2 center = {300, 0};
  for (int ms = 500; ms < 60000; ms += 17 + ms / 3) {
    run_to(s, ms);
    bool is_found[2 * MAX_SEEN] = {false};
    int counted = 0, found = brs_find_in_ring(s->world, center, 400, 450, &counted), near = 0, touching = 0;
    for (int i = 0; i < found; i++)
      is_found[s->world->found[i].index] = true;
    for (int i = look(s, BRS_ALL_BODIES) - 1; i >= 0; i--) {
      double gap = fabs(brs_distance(s->seen[i].pose.position, center) - 425);
      assert_true(gap > 25 || is_found[s->handles[i].index]);
      near += gap < (ms < 7000 ? 75 : 28); // by then the debris is at rest
      touching += gap < 25 + s->seen[i].radius;
    }
    assert_in_range(found, 1, near);
    assert_int_equal(counted, touching);
  }
}

// The search reads positions in single precision, which out there is coarser than the whole blast.
static void a_front_pushes_the_same_bodies_far_from_the_origin(void **state) {
  scene *s = *state;
  const brs_effect *effect =
      effect_of(s, "[debris]\ncount = 200\nspeed = 0\nradius = 300\n[shockwave]\nforce = 200\ndelay = 10");
  int pushed[2] = {0};
  for (int is_far = 0; is_far < 2; is_far++) {
    new_world(s, NULL);
    play(s, effect, at(is_far ? 1e10 + 400 : 0, 0), 1);
    run_to(s, 1000);
    for (int i = look(s, BRS_DEBRIS) - 1; i >= 0; i--)
      pushed[is_far] += speed_of(&s->seen[i]) > 0;
  }
  assert_in_range(pushed[0], 50, 150);
  assert_int_equal(pushed[1], pushed[0]);
}

// ---- The host's bodies

// The impulses that a body which moves steadily gets in a second, and in how many steps it gets one.
static brs_vec2 probe_for_a_second(scene *s, brs_probe *probe, brs_vec2 velocity, int64_t step_us, int *hits) {
  brs_vec2 sum = {0, 0}, start = probe->position;
  *hits = 0;
  for (int64_t us = step_us; us < BRS_SECOND + step_us; us += step_us) {
    assert_true(brs_world_advance(s->world, step_us));
    brs_vec2 impulse = brs_probe_impulse(s->world, probe, brs_mul_add(start, velocity, brs_seconds(us)));
    *hits += brs_length(impulse) > 0;
    sum = brs_add(sum, impulse);
  }
  return sum;
}

static void a_moving_host_body_gets_a_blast_once_at_any_step_in_any_units(void **state) {
  scene *s = *state;
  static const struct {
    double x, vx, impulse;
  } cases[] = {{100, 0, 200}, {100, 300, 150}, {200, -900, 200}, {600, -1800, 100}, {300, 0, 0}, {100, 800, 0}};
  const double units[] = {1, 0.01}; // pixels, and metres
  for (int i = 0; i < 2 * BRS_COUNT(cases); i++)
    for (int64_t step_us = 250; step_us < 100 * BRS_SECOND; step_us *= 8) {
      double unit = units[i % 2];
      brs_world_reset(s->world);
      brs_probe probe = brs_make_probe(s->world, (brs_vec2){cases[i / 2].x * unit, 0}, 1);
      blast(s, (brs_vec2){0, 0}, 300, 300 * unit, 900 * unit);
      int hits;
      brs_vec2 sum = probe_for_a_second(s, &probe, (brs_vec2){cases[i / 2].vx * unit, 0}, step_us, &hits);
      assert_near(sum.x, cases[i / 2].impulse, 0.01);
      assert_int_equal(hits, cases[i / 2].impulse > 0);
    }
}

static void debris_in_a_world_of_metres_moves_as_in_one_of_pixels(void **state) {
  scene *s = *state;
  brs_ship_def def = brs_default_ship_def(fleet_of(s).warship);
  brs_vec2 in_pixels[64] = {0};
  for (int metres = 0; metres < 2; metres++) {
    new_world(s, NULL);
    def.scale = metres ? 0.01 : 1;
    assert_true(brs_ship_explode(s->world, brs_ship_create(s->world, &def), 1));
    run_to(s, 1200);
    int count = look(s, BRS_ALL_BODIES);
    assert_in_range(count, 40, BRS_COUNT(in_pixels));
    for (int i = 0; i < count; i++)
      if (metres)
        assert_at(in_pixels[i], 100 * s->seen[i].pose.position.x, 100 * s->seen[i].pose.position.y);
      else
        in_pixels[i] = s->seen[i].pose.position;
  }
}

static void a_probe_feels_a_blast_at_its_own_place_and_a_late_one_but_none_from_before_its_time(void **state) {
  scene *s = *state;
  int hits;
  brs_probe probe = brs_make_probe(s->world, (brs_vec2){100, 0}, 1);
  blast(s, probe.position, 300, 300, 900);
  assert_near(brs_length(probe_for_a_second(s, &probe, (brs_vec2){0, 0}, 16 * MS, &hits)), 300, 1e-9);
  assert_int_equal(hits, 1);

  brs_probe newcomer = brs_make_probe(s->world, probe.position, 1);
  brs_instance_def late = brs_default_instance_def(effect_of(s, "[shockwave]\nforce = 300\nrandomness = 0"));
  late.age_us = 500 * MS;
  brs_instance_create(s->world, &late);
  assert_at(probe_for_a_second(s, &probe, (brs_vec2){0, 0}, 16 * MS, &hits), 200, 0);
  assert_at(brs_probe_impulse(s->world, &newcomer, newcomer.position), 0, 0);
}

int test_blasts(void) {
  const struct CMUnitTest tests[] = {
      scene_test(force_300_gives_200_at_distance_100_and_nothing_from_300_on),
      scene_test(reach_and_force_can_be_set_apart_and_scale_with_the_effect),
      scene_test(randomness_varies_each_push_but_never_its_direction),
      scene_test(at_distance_0_each_body_gets_the_whole_force_in_a_direction_of_its_own),
      scene_test(a_front_pushes_the_shards_hulk_and_pods_of_another_ship),
      scene_test(a_body_that_outruns_the_front_and_is_caught_again_is_pushed_once),
      scene_test(a_body_that_is_born_behind_the_front_is_left_alone),
      scene_test(a_hundred_blasts_at_once_each_push_once),
      scene_test(a_front_looks_at_each_body_in_its_ring_and_at_few_others),
      scene_test(a_front_pushes_the_same_bodies_far_from_the_origin),
      scene_test(a_moving_host_body_gets_a_blast_once_at_any_step_in_any_units),
      scene_test(debris_in_a_world_of_metres_moves_as_in_one_of_pixels),
      scene_test(a_probe_feels_a_blast_at_its_own_place_and_a_late_one_but_none_from_before_its_time),
  };
  return cmocka_run_group_tests_name("blasts", tests, NULL, NULL);
}
