// A death as a message, and the client that gets it late.
#include "scene.h"

static brs_death sample_death(const brs_hull *hull) {
  brs_ship_def ship = {hull, {{1, -2}, 0.5, {16, 32}, -0.25}, 1.5, true, {1, 0.5f, 0.25f, 1}, 0x1122334455667788};
  return (brs_death){ship, 100 * MS, 0xa1b2c3d4};
}

static void a_message_has_the_documented_bytes_and_comes_back_whole(void **state) {
  scene *s = *state;
  brs_death sent = sample_death(fleet_of(s).warship), got;
  uint8_t message[BRS_DEATH_SIZE], again[BRS_DEATH_SIZE];
  brs_death_encode(&sent, message);
  char hex[2 * BRS_DEATH_SIZE + 1];
  for (int i = 0; i < 104; i++) // the rest follows from the contents of the hull's files
    snprintf(hex + 2 * i, 3, "%02x", message[i]);
  assert_string_equal(hex, "01010000d4c3b2a19b2c3a97df4b4a3ea086010000000000"
                           "000000000000f03f00000000000000c0000000000000e03f"
                           "00000000000030400000000000004040000000000000d0bf"
                           "000000000000f83f0000803f0000003f0000803e0000803f8877665544332211");
  assert_true(brs_death_decode(s->assets, message, &got));
  assert_ptr_equal(got.ship.hull, sent.ship.hull);
  brs_death_encode(&got, again);
  assert_memory_equal(again, message, sizeof message);
  assert_string_equal(s->log.text, "");
}

static void a_message_with_any_bit_flipped_or_with_no_seed_is_refused(void **state) {
  scene *s = *state;
  brs_death death = sample_death(fleet_of(s).warship);
  uint8_t message[BRS_DEATH_SIZE];
  for (int bit = 0; bit < 8 * BRS_DEATH_SIZE; bit++) {
    brs_death_encode(&death, message);
    message[bit / 8] ^= (uint8_t)(1 << bit % 8);
    assert_false(brs_death_decode(s->assets, message, &death));
  }
  assert_int_equal(s->log.errors, 8 * BRS_DEATH_SIZE);
  s->log = (test_log){0};
  death.seed = BRS_ANY_SEED;
  brs_death_encode(&death, message);
  assert_false(brs_death_decode(s->assets, message, &death));
  assert_logged(&s->log, "has no seed");
  death.seed = 1;
  death.ship.pose.angle = NAN;
  brs_death_encode(&death, message);
  assert_false(brs_death_decode(s->assets, message, &death));
}

static void a_client_needs_the_hull_and_is_warned_if_its_files_differ(void **state) {
  scene *s = *state;
  brs_death death = sample_death(fleet_of(s).warship);
  uint8_t message[BRS_DEATH_SIZE];
  brs_death_encode(&death, message);
  const text_file edits[] = {{NULL, NULL},
                             {"warship.ini", "[explosions]\n1 = 0,0,0,EXP_STARTBREAKUP"},
                             {"EXP_CRUISERDEBRIS.ini", "[debris]\ncount = 1"}};
  for (int i = 0; i < BRS_COUNT(edits); i++) {
    test_log log = {0};
    own_files own = {{edits[i]}};
    brs_assets *client = fleet_assets(&own, (brs_allocator){0}, test_logger(&log));
    assert_false(brs_death_decode(client, message, &death));
    assert_logged(&log, "not loaded");
    fleet theirs;
    assert_true(fleet_load(client, &theirs) && brs_death_decode(client, message, &death));
    assert_ptr_equal(death.ship.hull, theirs.warship);
    assert_int_equal(log.warnings, i > 0);
    brs_assets_destroy(client);
  }
}

static void a_client_sees_the_same_explosion_whenever_the_message_comes(void **state) {
  scene *s = *state;
  brs_death death = sample_death(fleet_of(s).warship);
  const double arrivals_ms[] = {100, 0, 101, 310, 555.5, 1900};
  uint64_t bodies = 0;
  int64_t count = 0;
  brs_event on_time[64];
  int event_count = 0;
  for (int i = 0; i < BRS_COUNT(arrivals_ms); i++) {
    new_world(s, NULL);
    assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{0, -200}, 60}, 1));
    run_to(s, arrivals_ms[i]);
    brs_death_play(s->world, &death);
    run_by(s, 1900, 16 * MS);
    if (i == 0) {
      bodies = hash_of_bodies(s, BRS_ALL_BODIES);
      count = particles(s);
      event_count = s->heard_count;
      assert_in_range(event_count, 10, BRS_COUNT(on_time));
      memcpy(on_time, s->heard, sizeof on_time);
    }
    assert_int_equal(hash_of_bodies(s, BRS_ALL_BODIES), bodies);
    assert_int_equal(particles(s), count);
    assert_int_equal(s->heard_count, event_count);
    for (int k = 0; k < event_count; k++) {
      assert_true(s->heard[k].kind == on_time[k].kind && s->heard[k].time_us == on_time[k].time_us);
      assert_int_equal(s->heard[k].late, on_time[k].time_us < brs_us_from_ms(arrivals_ms[i]));
    }
  }
}

static void a_death_that_is_long_over_leaves_its_wreck_at_once(void **state) {
  scene *s = *state;
  brs_death death = sample_death(fleet_of(s).warship);
  brs_death_play(s->world, &death);
  run_to(s, 100000);
  uint64_t bodies = hash_of_bodies(s, BRS_ALL_BODIES);
  new_world(s, NULL);
  run_to(s, 100000);
  assert_int_equal(brs_ship_get_state(s->world, brs_death_play(s->world, &death)), BRS_SHIP_GONE);
  assert_int_equal(hash_of_bodies(s, BRS_ALL_BODIES), bodies);
  run_to(s, 100000);
  assert_true(events(s, BRS_EVENT_FINISHED) == 1 && s->picked[0].late && s->picked[0].tag == death.ship.tag);
}

static void a_late_blast_throws_older_wreckage_as_it_would_have(void **state) {
  scene *s = *state;
  brs_death death = sample_death(fleet_of(s).warship);
  death.time_us = 2 * BRS_SECOND;
  uint64_t bodies[2];
  for (int late = 0; late < 2; late++) {
    new_world(s, NULL);
    blow_up(s, death.ship.hull, at(100, 0), 1);
    run_to(s, late ? 2900 : 2000);
    brs_death_play(s->world, &death);
    run_to(s, 30000);
    bodies[late] = hash_of_bodies(s, BRS_DEBRIS | BRS_HULK);
  }
  assert_int_equal(bodies[0], bodies[1]);
}

int test_messages(void) {
  const struct CMUnitTest tests[] = {
      scene_test(a_message_has_the_documented_bytes_and_comes_back_whole),
      scene_test(a_message_with_any_bit_flipped_or_with_no_seed_is_refused),
      scene_test(a_client_needs_the_hull_and_is_warned_if_its_files_differ),
      scene_test(a_client_sees_the_same_explosion_whenever_the_message_comes),
      scene_test(a_death_that_is_long_over_leaves_its_wreck_at_once),
      scene_test(a_late_blast_throws_older_wreckage_as_it_would_have),
  };
  return cmocka_run_group_tests_name("messages", tests, NULL, NULL);
}
