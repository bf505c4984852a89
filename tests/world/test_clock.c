// The reference script, and what the size of a step must not change.
#include "scene.h"

#define GLARE_LINE "16 = 400,128,128,EXP_BLASTGLARE"

static const brs_hull *reference(scene *s, bool with_glare) {
  size_t size;
  char *text = read_source_file("tests/data/reference.ini", &size);
  if (!with_glare)
    *strstr(text, GLARE_LINE) = ';';
  const brs_hull *hull = hull_of(s, text);
  free(text);
  return hull;
}

static void the_reference_events_fire_once_each_in_order_at_any_step(void **state) {
  scene *s = *state;
  static const int expected[][3] = {{0, 128, 80},    {11, 97, 149},   {20, 199, 205}, {20, 196, 238},  {101, 108, 41},
                                    {120, 143, 163}, {200, 47, 189},  {210, 0, 0},    {270, 128, 128}, {274, 53, 226},
                                    {290, 59, 229},  {310, 171, 209}, {388, 61, 204}, {400, 128, 175}, {400, 128, 175},
                                    {400, 128, 128}, {900, 128, 128}};
  const brs_hull *hull = reference(s, true);
  for (int64_t step_us = 700; step_us < 100 * BRS_SECOND; step_us *= 17) {
    new_world(s, NULL);
    brs_ship ship = blow_up(s, hull, AT_REST, 1);
    run_by(s, 60000, step_us);
    assert_int_equal(events(s, BRS_EVENT_SCRIPT), BRS_COUNT(expected));
    for (int i = 0; i < BRS_COUNT(expected); i++) {
      assert_int_equal(s->picked[i].time_us, expected[i][0] * MS);
      assert_at(s->picked[i].grid, expected[i][1], expected[i][2]);
      assert_memory_equal(&s->picked[i].ship, &ship, sizeof ship);
    }
    assert_string_equal(s->picked[13].name, "EXP_FRIGATEBREAKUP");
    assert_string_equal(s->picked[14].name, "EXP_PLUMES");
    assert_string_equal(s->picked[15].name, "EXP_BLASTGLARE");
    for (int i = 0; i < s->heard_count; i++)
      assert_true(!s->heard[i].late && s->heard[i].time_us >= s->heard[i > 0 ? i - 1 : 0].time_us);
    assert_int_equal(events(s, BRS_EVENT_POD), 16);
    assert_int_equal(events(s, BRS_EVENT_BREAKUP), 1);
    assert_int_equal(s->picked[0].time_us, 210 * MS);
    assert_int_equal(events(s, BRS_EVENT_BLAST), 1);
    assert_int_equal(s->picked[0].time_us, 400 * MS);
    assert_int_equal(events(s, BRS_EVENT_FINISHED), 1);
    assert_true(s->picked[0].time_us <= brs_hull_get_info(hull).duration_us);
  }
}

static void the_reference_death_goes_through_its_stages_on_the_microsecond(void **state) {
  scene *s = *state;
  brs_ship ship = blow_up(s, reference(s, true), AT_REST, 1);
  run_to(s, 209.999);
  assert_int_equal(look(s, BRS_SHARD | BRS_HULK), 0);
  assert_int_equal(brs_ship_get_state(s->world, ship), BRS_SHIP_DYING);
  assert_true(particles(s) > 0);
  run_to(s, 210);
  assert_true(stats(s).shards > 5 && stats(s).hulks == 3);
  assert_int_equal(brs_ship_get_state(s->world, ship), BRS_SHIP_BROKEN);
  run_to(s, 269.999);
  assert_int_equal(stats(s).debris, 0);
  run_to(s, 270);
  assert_int_equal(stats(s).debris, 30);
  run_to(s, 900);
  assert_int_equal(stats(s).debris, 38);
  run_to(s, 60000);
  assert_int_equal(brs_ship_get_state(s->world, ship), BRS_SHIP_GONE);
  assert_int_equal(particles(s), 0);
  brs_world_stats left = stats(s);
  assert_true(left.hulks == 3 && left.debris == 30);
  assert_int_equal(left.ships + left.instances + left.emissions + left.blasts + left.shards + left.pods, 0);
  assert_spans(s, BRS_ALL_BODIES, body->opacity, 1, 1);
  assert_spans(s, BRS_ALL_BODIES, speed_of(body) + fabs(body->pose.spin), 0, 0);
}

static double mean_debris_distance(scene *s) {
  double sum = 0;
  int count = look(s, BRS_DEBRIS);
  for (int i = 0; i < count; i++)
    sum += brs_length(s->seen[i].pose.position);
  return sum / count;
}

static void without_the_glare_debris_is_the_same_until_then_and_ends_nearer(void **state) {
  scene *s = *state;
  uint64_t before[2];
  double distance[2];
  for (int glare = 0; glare < 2; glare++) {
    new_world(s, NULL);
    blow_up(s, reference(s, glare), AT_REST, 1);
    run_to(s, 400);
    before[glare] = hash_of_bodies(s, BRS_DEBRIS);
    run_to(s, 60000);
    distance[glare] = mean_debris_distance(s);
  }
  assert_int_equal(before[0], before[1]);
  assert_true(distance[0] < 0.75 * distance[1]);
}

static void two_ships_whose_blasts_overlap_end_alike_at_any_step(void **state) {
  scene *s = *state;
  const brs_hull *hull = reference(s, true);
  const int64_t steps_us[] = {MS, 7 * MS, 16 * MS, 1000 * MS, 333};
  uint64_t first = 0;
  for (int i = 0; i < BRS_COUNT(steps_us); i++) {
    new_world(s, NULL);
    blow_up(s, hull, AT_REST, 1);
    run_by(s, 35, steps_us[i]);
    blow_up(s, hull, (brs_pose){{150, 40}, 0.7, {-20, 5}, 0.1}, 2);
    run_by(s, 2500, steps_us[i]);
    first = i == 0 ? brs_world_hash(s->world) : first;
    assert_int_equal(brs_world_hash(s->world), first);
  }
  look(s, BRS_DEBRIS);
  brs_vec2 together = s->seen[0].pose.position;
  new_world(s, NULL);
  blow_up(s, hull, AT_REST, 1);
  run_to(s, 2500);
  look(s, BRS_DEBRIS);
  assert_true(brs_distance(s->seen[0].pose.position, together) > 1); // the blasts did overlap
}

static void seeking_back_is_a_reset_and_one_advance(void **state) {
  scene *s = *state;
  const brs_hull *hull = reference(s, true);
  blow_up(s, hull, AT_REST, BRS_ANY_SEED);
  run_by(s, 650, 16 * MS);
  uint64_t played = brs_world_hash(s->world);
  run_to(s, 5000);
  assert_int_not_equal(brs_world_hash(s->world), played);
  brs_world_reset(s->world);
  blow_up(s, hull, AT_REST, BRS_ANY_SEED);
  run_to(s, 650);
  assert_int_equal(brs_world_hash(s->world), played);
}

static void two_seconds_at_any_frame_rate_end_in_the_same_state(void **state) {
  scene *s = *state;
  const brs_hull *hull = reference(s, true);
  const brs_effect *stream = effect_of(s, "[emitter]\nrate = 333\nlife = 100..900");
  const int rates[] = {10, 60, 144, 1000};
  uint64_t hash = 0;
  int64_t count = 0;
  for (int i = 0; i < BRS_COUNT(rates); i++) {
    new_world(s, NULL);
    blow_up(s, hull, AT_REST, 1);
    play(s, stream, AT_REST, 1);
    for (int frame = 0; frame < 2 * rates[i]; frame++)
      assert_true(brs_world_advance_seconds(s->world, 1.0 / rates[i]));
    if (i == 0) {
      hash = brs_world_hash(s->world);
      count = particles(s);
    }
    assert_int_equal(brs_world_time(s->world), 2 * BRS_SECOND);
    assert_int_equal(brs_world_hash(s->world), hash);
    assert_int_equal(particles(s), count);
  }
}

static void an_emitter_shorter_than_a_step_gives_its_full_count(void **state) {
  scene *s = *state;
  start_effect(s, "[emitter a]\ndelay = 40\nduration = 5\nrate = 10000\nlife = 1000\n"
                  "[emitter b]\ndelay = 40\nduration = 5\ncount = 7\nlife = 1000");
  run_to(s, 100);
  assert_int_equal(particles(s), 57);
}

static void a_step_past_a_whole_effect_fires_each_event_once_and_frees_it(void **state) {
  scene *s = *state;
  brs_instance instance =
      start_effect(s, "[cue a]\ndelay = 10\n[emitter]\ndelay = 20\nlife = 300\n[cue b]\ndelay = 30");
  run_by(s, 20000, 10 * BRS_SECOND);
  assert_int_equal(events(s, BRS_EVENT_CUE), 2);
  assert_int_equal(events(s, BRS_EVENT_FINISHED), 1);
  assert_int_equal(s->picked[0].time_us, 320 * MS);
  assert_memory_equal(&s->picked[0].instance, &instance, sizeof instance);
  assert_false(brs_instance_is_playing(s->world, instance));
  assert_int_equal(stats(s).instances + stats(s).emissions, 0);
}

static void a_long_step_lands_on_the_steady_state_with_one_record(void **state) {
  scene *s = *state;
  start_effect(
      s, "[emitter a]\nrate = 1000\nlife = 500\n[emitter b]\ncount = 4\nrepeat = endless\ninterval = 10\nlife = 500");
  for (int64_t ms = 60005; ms < INT64_C(1000000000000); ms += 60 * (ms - 5)) { // at last, years
    run_to(s, (double)ms);
    assert_near((double)particles(s), 500 + 200, 1);
    assert_int_equal(stats(s).emissions, 2);
  }
}

static void time_at_rate_0_is_not_banked(void **state) {
  scene *s = *state;
  brs_instance instance = start_effect(s, "[emitter]\nrate = 100\nlife = 20000");
  assert_true(brs_instance_set_rate(s->world, instance, 0));
  run_to(s, 10000);
  assert_int_equal(particles(s), 0);
  assert_true(brs_instance_set_rate(s->world, instance, 1));
  run_to(s, 10016);
  assert_in_range(particles(s), 1, 2);
  run_to(s, 11000);
  assert_true(brs_instance_set_rate(s->world, instance, 3));
  run_to(s, 12000);
  assert_in_range(particles(s), 400, 401);
}

static void a_thousand_steps_of_0_change_nothing(void **state) {
  scene *s = *state;
  blow_up(s, reference(s, true), AT_REST, 1);
  run_to(s, 400);
  uint64_t hash = brs_world_hash(s->world);
  int64_t count = particles(s);
  int heard = s->heard_count;
  for (int i = 0; i < 1000; i++)
    run_to(s, 400);
  assert_int_equal(brs_world_hash(s->world), hash);
  assert_int_equal(particles(s), count);
  assert_int_equal(s->heard_count, heard);
}

static void a_death_is_the_same_whatever_the_clock_reads(void **state) {
  scene *s = *state;
  const brs_hull *hull = reference(s, true);
  const double day_ms = 24 * 3600e3, starts_ms[] = {0, 30 * day_ms + 0.003, -365 * day_ms};
  uint64_t bodies = 0;
  int64_t count = 0;
  for (int i = 0; i < BRS_COUNT(starts_ms); i++) {
    brs_world_def def = brs_default_world_def();
    def.time_us = brs_us_from_ms(starts_ms[i]);
    new_world(s, &def);
    assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{200, 100}, 50}, 1));
    blow_up(s, hull, AT_REST, 1);
    run_to(s, starts_ms[i] + 1000);
    if (i == 0) {
      bodies = hash_of_bodies(s, BRS_ALL_BODIES);
      count = particles(s);
    }
    assert_int_equal(hash_of_bodies(s, BRS_ALL_BODIES), bodies);
    assert_int_equal(particles(s), count);
  }
}

static void a_far_death_that_nobody_looks_at_ends_as_one_at_the_origin(void **state) {
  scene *s = *state;
  const brs_hull *hull = reference(s, true);
  const brs_vec2 far = {1e8, -1e8};
  blow_up(s, hull, AT_REST, 1);
  blow_up(s, hull, at(far.x, far.y), 1);
  run_to(s, 60000);
  assert_int_equal(events(s, BRS_EVENT_FINISHED), 2);
  assert_int_equal(look(s, BRS_DEBRIS), 60);
  for (int i = 0; i < 30; i++)
    assert_near(brs_distance(brs_sub(s->seen[30 + i].pose.position, far), s->seen[i].pose.position), 0, 1e-4);
}

int test_clock(void) {
  const struct CMUnitTest tests[] = {
      scene_test(the_reference_events_fire_once_each_in_order_at_any_step),
      scene_test(the_reference_death_goes_through_its_stages_on_the_microsecond),
      scene_test(without_the_glare_debris_is_the_same_until_then_and_ends_nearer),
      scene_test(two_ships_whose_blasts_overlap_end_alike_at_any_step),
      scene_test(seeking_back_is_a_reset_and_one_advance),
      scene_test(two_seconds_at_any_frame_rate_end_in_the_same_state),
      scene_test(an_emitter_shorter_than_a_step_gives_its_full_count),
      scene_test(a_step_past_a_whole_effect_fires_each_event_once_and_frees_it),
      scene_test(a_long_step_lands_on_the_steady_state_with_one_record),
      scene_test(time_at_rate_0_is_not_banked),
      scene_test(a_thousand_steps_of_0_change_nothing),
      scene_test(a_death_is_the_same_whatever_the_clock_reads),
      scene_test(a_far_death_that_nobody_looks_at_ends_as_one_at_the_origin),
  };
  return cmocka_run_group_tests_name("clock", tests, NULL, NULL);
}
