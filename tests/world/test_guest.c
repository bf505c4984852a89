// A good guest: stale handles, bad numbers, full pools and failed allocations do no harm.
#include "scene.h"

#include "world/world.h"

static int calls_that_take(brs_world *world, brs_ship ship, brs_instance instance, brs_body body) {
  brs_body_info info;
  brs_vec2 outline[BRS_MAX_OUTLINE];
  int taken = brs_ship_move(world, ship, at(1, 1)) + brs_ship_teleport(world, ship, at(1, 1)) +
              brs_ship_set_mirrored(world, ship, true) + brs_ship_set_tint(world, ship, BRS_WHITE) +
              brs_ship_damage(world, ship, (brs_vec2){0, 0}) + brs_ship_repair(world, ship) +
              brs_ship_explode(world, ship, BRS_ANY_SEED) + (brs_ship_get_state(world, ship) != BRS_SHIP_GONE) +
              (brs_ship_get_pose(world, ship).position.x != 0) + brs_ship_remove(world, ship);
  taken += brs_instance_is_playing(world, instance) + brs_instance_move(world, instance, at(1, 1)) +
           brs_instance_teleport(world, instance, at(1, 1)) + brs_instance_set_rate(world, instance, 2) +
           brs_instance_set_scale(world, instance, 2) + brs_instance_set_tint(world, instance, BRS_WHITE) +
           brs_instance_stop(world, instance) + brs_instance_kill(world, instance) +
           brs_instance_erase(world, instance);
  return taken + brs_body_get_info(world, body, &info) + brs_body_get_outline(world, body, outline) +
         brs_body_push(world, body, (brs_vec2){1, 1}) + brs_body_drive(world, body, at(1, 1)) +
         brs_body_release(world, body) + brs_body_fade(world, body, 1) +
         brs_body_explode(world, body, NULL, BRS_ANY_SEED);
}

typedef struct handles {
  brs_ship ship;
  brs_instance instance;
  brs_body body;
} handles;

static handles make_one_of_each(scene *s, fleet ships, const brs_effect *pebble) {
  handles made = {.ship = brs_ship_add(s->world, ships.warship, at(5, 5))};
  made.instance = play(s, ships.trail, AT_REST, 1);
  play(s, pebble, AT_REST, 1);
  made.body = s->handles[look(s, BRS_DEBRIS) - 1];
  return made;
}

static void stale_handles_are_harmless_even_when_their_slots_are_in_use_again(void **state) {
  scene *s = *state;
  fleet ships = fleet_of(s);
  const brs_effect *pebble = effect_of(s, "[debris]\ncount = 1");
  handles stale[5] = {{{0}, {0}, {0}}, {{UINT32_MAX, 1}, {1u << 30, 2}, {UINT32_MAX, UINT32_MAX}}};
  stale[2] = make_one_of_each(s, ships, pebble);
  brs_world_reset(s->world);
  stale[3] = make_one_of_each(s, ships, pebble);
  brs_instance_kill(s->world, stale[3].instance);
  brs_ship_remove(s->world, stale[3].ship);
  brs_body_fade(s->world, stale[3].body, 0);
  handles live = make_one_of_each(s, ships, pebble);
  assert_true(live.ship.index == stale[3].ship.index && live.body.index == stale[2].body.index);
  stale[4].ship = (brs_ship){live.instance.index, live.instance.generation}; // of the wrong kind
  stale[4].instance = (brs_instance){live.ship.index, live.ship.generation};

  uint64_t hash = brs_world_hash(s->world);
  for (int i = 0; i < BRS_COUNT(stale); i++)
    assert_int_equal(calls_that_take(s->world, stale[i].ship, stale[i].instance, stale[i].body), 0);
  assert_int_equal(brs_world_hash(s->world), hash);
  assert_true(calls_that_take(s->world, live.ship, live.instance, live.body) > 3);
}

// The call must fail, say why, and change nothing.
#define assert_refused(s, succeeded)                                                                                   \
  do {                                                                                                                 \
    uint64_t hash = brs_world_hash((s)->world);                                                                        \
    (s)->log = (test_log){0};                                                                                          \
    assert_false(succeeded);                                                                                           \
    assert_int_equal((s)->log.errors, 1);                                                                              \
    assert_int_equal(brs_world_hash((s)->world), hash);                                                                \
  } while (0)

static void negative_and_endless_steps_are_refused_and_keep_the_last_events(void **state) {
  scene *s = *state;
  blow_up(s, fleet_of(s).warship, AT_REST, 1);
  run_to(s, 300);
  const int64_t steps_us[] = {-1, INT64_MIN, INT64_MAX, BRS_LATEST_US};
  const double seconds[] = {-1e-9, NAN, INFINITY, -INFINITY, 1e300};
  for (int i = 0; i < BRS_COUNT(steps_us); i++)
    assert_refused(s, brs_world_advance(s->world, steps_us[i]));
  for (int i = 0; i < BRS_COUNT(seconds); i++)
    assert_refused(s, brs_world_advance_seconds(s->world, seconds[i]));
  assert_int_equal(brs_world_get_events(s->world).count, s->heard_count);
  assert_true(brs_world_advance_seconds(s->world, 0.1));
  assert_int_equal(brs_world_time(s->world), 400 * MS);
}

static void refuse_pose(scene *s, fleet ships, handles live, brs_pose pose) {
  brs_world *world = s->world;
  assert_refused(s, brs_ship_add(world, ships.warship, pose).generation);
  assert_refused(s, brs_ship_move(world, live.ship, pose));
  assert_refused(s, brs_ship_teleport(world, live.ship, pose));
  assert_refused(s, brs_effect_play(world, ships.bomb, pose).generation);
  assert_refused(s, brs_instance_move(world, live.instance, pose));
  assert_refused(s, brs_instance_teleport(world, live.instance, pose));
  assert_refused(s, brs_body_drive(world, live.body, pose));
}

static void refuse_number(scene *s, fleet ships, handles live, double bad) {
  brs_world *world = s->world;
  brs_color tint = {1, (float)bad, 1, 1};
  assert_refused(s, brs_ship_set_tint(world, live.ship, tint));
  assert_refused(s, brs_instance_set_tint(world, live.instance, tint));
  assert_refused(s, brs_instance_set_rate(world, live.instance, bad));
  assert_refused(s, brs_instance_set_scale(world, live.instance, bad));
  assert_refused(s, brs_ship_damage(world, live.ship, (brs_vec2){0, bad}));
  assert_refused(s, brs_body_push(world, live.body, (brs_vec2){bad, 0}));
  assert_refused(s, brs_world_set_surfaces(world, (brs_circle[]){{{0, 0}, 1}, {{0, 0}, bad}}, 2));
  assert_refused(s, brs_world_set_surfaces(world, &(brs_circle){{bad, 0}, 1}, 1));
  assert_refused(s, brs_death_play(world, &(brs_death){{ships.boat, .scale = bad}, 0, BRS_ANY_SEED}).generation);
  assert_refused(s, brs_instance_create(world, &(brs_instance_def){ships.bomb, .scale = 1, .rate = bad}).generation);
  const brs_blast_def blasts[] = {{{bad, 0}, 1, 1, 1, 0, BRS_ANY_SEED},
                                  {{0, 0}, bad, 1, 1, 0, BRS_ANY_SEED},
                                  {{0, 0}, 1, bad, 1, 0, BRS_ANY_SEED},
                                  {{0, 0}, 1, 1, bad, 0, BRS_ANY_SEED},
                                  {{0, 0}, 1, 1, 1, bad, BRS_ANY_SEED}};
  for (int i = 0; i < BRS_COUNT(blasts); i++)
    assert_refused(s, brs_world_blast(world, &blasts[i]));
  brs_probe probe = brs_make_probe(world, (brs_vec2){3, 4}, 1);
  assert_refused(s, brs_length(brs_probe_impulse(world, &probe, (brs_vec2){bad, 0})) != 0);
  assert_at(probe.position, 3, 4);
}

static void numbers_that_are_not_finite_are_refused_and_change_nothing(void **state) {
  scene *s = *state;
  fleet ships = fleet_of(s);
  handles live = make_one_of_each(s, ships, effect_of(s, "[debris]\ncount = 1"));
  const double numbers[] = {NAN, INFINITY, -INFINITY, 1e30};
  for (int i = 0; i < BRS_COUNT(numbers); i++) {
    double bad = numbers[i];
    const brs_pose poses[] = {at(bad, 0), at(0, bad), {.angle = bad}, {.velocity = {0, bad}}, {.spin = bad}};
    for (int k = 0; k < BRS_COUNT(poses); k++)
      refuse_pose(s, ships, live, poses[k]);
    refuse_number(s, ships, live, bad);
  }
  assert_refused(s, brs_world_fade_bodies(s->world, &(brs_box){{NAN, 0}, {9, 9}}, BRS_ALL_BODIES, 0, 0));
  assert_refused(s, brs_body_fade(s->world, live.body, -1));
  assert_refused(s, brs_instance_set_scale(s->world, live.instance, 0));
  assert_refused(s, brs_world_create(s->assets, &(brs_world_def){0}));
}

static void the_largest_numbers_that_are_taken_leave_a_world_that_saves(void **state) {
  scene *s = *state;
  brs_ship_def def = brs_default_ship_def(fleet_of(s).warship);
  def.pose = (brs_pose){{BRS_FARTHEST, -BRS_FARTHEST}, BRS_FARTHEST, {BRS_FARTHEST, BRS_FARTHEST}, BRS_FARTHEST};
  const double scales[] = {BRS_SMALLEST_SCALE, BRS_LARGEST_SCALE};
  for (int i = 0; i < BRS_COUNT(scales); i++) {
    def.scale = scales[i];
    assert_true(brs_death_play(s->world, &(brs_death){def, -BRS_LATEST_US, 1}).generation != 0);
    assert_true(brs_ship_explode(s->world, brs_ship_create(s->world, &def), 1));
  }
  static uint8_t bytes[1 << 17];
  for (int64_t us = 500 * MS; us < BRS_LATEST_US / 2; us *= 100) {
    assert_true(brs_world_advance(s->world, us));
    size_t size = brs_world_save(s->world, bytes, sizeof bytes);
    assert_true(size <= sizeof bytes && brs_world_restore(s->world, bytes, size)); // which takes only finite numbers
  }
}

// ---- What a failure returns

static void each_call_takes_the_null_of_a_failed_create(void **state) {
  scene *s = *state;
  fleet ships = fleet_of(s);
  handles live = make_one_of_each(s, ships, effect_of(s, "[debris]\ncount = 1"));
  brs_world *none = brs_world_create(NULL, NULL);
  assert_null(none);
  assert_int_equal(calls_that_take(none, live.ship, live.instance, live.body), 0);
  brs_world_reset(none);
  assert_false(brs_world_advance(none, 1) || brs_world_advance_seconds(none, 1));
  assert_true(brs_world_time(none) == 0 && brs_world_hash(none) == 0 && brs_world_count_particles(none) == 0);
  assert_true(brs_world_get_stats(none).bytes == 0 && brs_world_get_events(none).count == 0);

  brs_death death = brs_make_death(none, ships.warship, AT_REST);
  brs_instance_def instance = brs_default_instance_def(ships.bomb);
  assert_false(brs_ship_add(none, ships.warship, AT_REST).generation || brs_ship_create(none, &death.ship).generation);
  assert_false(brs_death_play(none, &death).generation || brs_instance_create(none, &instance).generation);
  assert_false(brs_effect_play(none, ships.bomb, AT_REST).generation);

  brs_blast_def blast = brs_default_blast_def((brs_vec2){0, 0}, 100);
  brs_probe probe = brs_make_probe(none, (brs_vec2){1, 1}, 1);
  assert_false(brs_world_blast(none, &blast) || brs_world_get_blasts(none, &(brs_blast_info){0}, 1));
  assert_at(brs_probe_impulse(none, &probe, (brs_vec2){1, 1}), 0, 0);
  assert_int_equal(brs_world_find_bodies(none, NULL, BRS_ALL_BODIES, s->handles, 1), 0);
  assert_int_equal(brs_world_fade_bodies(none, NULL, BRS_ALL_BODIES, 0, 0), 0);
  assert_false(brs_world_set_surfaces(none, &(brs_circle){0}, 1));

  static uint8_t bytes[1 << 12];
  assert_int_equal(brs_world_save(none, bytes, sizeof bytes), 0);
  assert_false(brs_world_restore(none, bytes, brs_world_save(s->world, bytes, sizeof bytes)));
  brs_death_encode(&death, bytes);
  assert_false(brs_death_decode(NULL, bytes, &death));
  brs_world_destroy(none);
}

static void a_null_hull_effect_or_def_is_refused(void **state) {
  scene *s = *state;
  brs_world *world = s->world;
  brs_instance_def instance = brs_default_instance_def(NULL);
  brs_death death = brs_make_death(world, NULL, AT_REST);
  assert_refused(s, brs_ship_add(world, NULL, AT_REST).generation);
  assert_refused(s, brs_ship_create(world, &death.ship).generation);
  assert_refused(s, brs_ship_create(world, NULL).generation);
  assert_refused(s, brs_death_play(world, &death).generation);
  assert_refused(s, brs_death_play(world, NULL).generation);
  assert_refused(s, brs_effect_play(world, NULL, AT_REST).generation);
  assert_refused(s, brs_instance_create(world, &instance).generation);
  assert_refused(s, brs_instance_create(world, NULL).generation);
  assert_refused(s, brs_world_blast(world, NULL));
  assert_refused(s, brs_world_set_surfaces(world, NULL, 1));
  assert_refused(s, brs_length(brs_probe_impulse(world, NULL, (brs_vec2){0, 0})) != 0);
  uint8_t message[BRS_DEATH_SIZE];
  brs_death_encode(&death, message);
  assert_refused(s, brs_death_decode(s->assets, message, &death));
  brs_death_encode(NULL, message);
  assert_refused(s, brs_death_decode(s->assets, message, &death));
  assert_int_equal(brs_nearest_surface((brs_vec2){0, 0}, NULL, 1, 100), -1);
  assert_near(brs_stand_on((brs_vec2){0, 0}, 2, NULL, 1, 100, 1), 2, 0);
}

static void no_effect_plays_on_a_ship_that_failed_to_be_made(void **state) {
  scene *s = *state;
  fleet ships = fleet_of(s);
  brs_world_def def = battle_cramped_def();
  def.max_ships = 1;
  new_world(s, &def);
  brs_world *world = s->world;
  brs_ship_add(world, ships.boat, AT_REST);
  brs_ship_def boat = brs_default_ship_def(ships.boat);
  const brs_ship failed[] = {
      brs_ship_add(world, ships.boat, AT_REST),
      brs_ship_add(world, NULL, AT_REST),
      brs_ship_add(world, ships.boat, at(NAN, 0)),
      brs_ship_add(NULL, ships.boat, AT_REST),
      brs_ship_create(world, NULL),
      brs_death_play(world, &(brs_death){boat, 0, 1}),
      brs_death_play(world, &(brs_death){boat, INT64_MIN, 1}),
      brs_death_play(world, NULL),
  };
  brs_instance_def trail = brs_default_instance_def(ships.trail);
  for (int i = 0; i < BRS_COUNT(failed); i++) {
    trail.ship = failed[i];
    assert_int_equal(brs_ship_get_state(world, failed[i]), BRS_SHIP_GONE);
    assert_int_equal(failed[i].generation, 0); // which is how a program for 0.1 may know a failure
    assert_false(brs_instance_is_playing(world, brs_instance_create(world, &trail)));
  }
  assert_int_equal(stats(s).instances, 0);
  trail.ship = (brs_ship){0};
  assert_true(brs_instance_is_playing(world, brs_instance_create(world, &trail)));
}

// ---- Full pools

static void a_full_pool_of_debris_fades_its_oldest_and_never_a_hulk_or_a_ship(void **state) {
  scene *s = *state;
  fleet ships = fleet_of(s);
  brs_world_def def = brs_default_world_def();
  def.max_debris = 100;
  new_world(s, &def);
  brs_ship living = brs_ship_add(s->world, ships.boat, AT_REST);
  blow_up(s, ships.warship, AT_REST, 1);
  run_to(s, 60000);
  assert_int_equal(stats(s).evicted, 0);
  play(s, effect_of(s, "[debris]\ncount = 80"), AT_REST, 1);
  assert_int_equal(stats(s).evicted, 10);
  run_to(s, 60200);
  assert_int_equal(look(s, BRS_DEBRIS), 110);
  for (int i = 0; i < 110; i++)
    assert_near(s->seen[i].opacity, i < 10 ? 0.5 : 1, 1e-9);
  play(s, effect_of(s, "[debris]\ncount = 5000"), AT_REST, 1);
  run_to(s, 61000);
  assert_true(stats(s).debris == 100 && stats(s).hulks == 2 && stats(s).evicted == 5010);
  assert_int_equal(brs_ship_get_state(s->world, living), BRS_SHIP_ALIVE);
}

static void a_full_pool_of_ships_gives_up_a_dying_one_and_never_a_living_one(void **state) {
  scene *s = *state;
  const brs_hull *hull = fleet_of(s).warship;
  brs_world_def def = battle_cramped_def();
  def.max_emissions = def.max_instances = def.max_debris = def.max_blasts = 500;
  new_world(s, &def);
  brs_ship first = brs_ship_add(s->world, hull, AT_REST), dying = blow_up(s, hull, AT_REST, 1);
  brs_ship doomed = brs_death_play(s->world, &(brs_death){brs_default_ship_def(hull), 9 * BRS_SECOND, 1});
  run_to(s, 300);
  assert_true(brs_ship_add(s->world, hull, AT_REST).generation != 0);
  assert_int_equal(stats(s).evicted, 1);
  assert_int_equal(brs_ship_add(s->world, hull, AT_REST).generation, 0);
  assert_logged(&s->log, "max_ships is 3");
  run_to(s, 1000);
  assert_int_equal(events(s, BRS_EVENT_FINISHED), 1);
  assert_memory_equal(&s->picked[0].ship, &dying, sizeof dying);
  assert_int_equal(brs_ship_get_state(s->world, first), BRS_SHIP_ALIVE);
  assert_int_equal(brs_ship_get_state(s->world, doomed), BRS_SHIP_ALIVE);
}

static void each_other_full_pool_keeps_its_newest_and_counts_the_rest(void **state) {
  scene *s = *state;
  brs_world_def def = battle_cramped_def();
  def.max_events = 4;
  new_world(s, &def);
  const brs_effect *waiting = effect_of(s, "[cue a]\ndelay = 5000");
  brs_instance instances[8];
  for (int i = 0; i < 8; i++)
    instances[i] = play(s, waiting, AT_REST, 1);
  run_to(s, 400);
  for (int i = 0; i < 8; i++)
    assert_int_equal(brs_instance_is_playing(s->world, instances[i]), i >= 2);
  assert_true(stats(s).evicted == 2 && events(s, BRS_EVENT_FINISHED) == 2);

  new_world(s, &def);
  play(s,
       effect_of(
           s, "[emitter]\ncount = 1\nlife = 9000\nrepeat = 20\n[pods]\ncount = 9\n[shockwave]\nrepeat = 5\nspeed = 9"),
       AT_REST, 1);
  run_to(s, 400);
  assert_true(particles(s) == 6 && stats(s).pods == 3 && stats(s).blasts == 2);
  assert_int_equal(stats(s).evicted, 14 + 6 + 3);
  assert_true(s->heard_count == 4 && stats(s).events_dropped == 9 + 5 - 4);
}

// ---- Memory

static void an_hour_of_battle_allocates_nothing_and_leaks_no_record(void **state) {
  scene *s = *state;
  battle host = {.fleet = fleet_of(s), .seed = 4};
  brs_world_def def = battle_cramped_def();
  new_world(s, &def);
  long allocations = s->heap.allocations;
  battle_play(&host, s->world, (int)(3600 * BRS_SECOND / BATTLE_TURN_US), BATTLE_TURN_US);
  assert_int_equal(s->heap.allocations, allocations);
  assert_true(stats(s).evicted > 1000);
  for (int i = 0; i < BATTLE_HANDLES; i++) {
    brs_ship_explode(s->world, host.ships[i], 1);
    brs_instance_stop(s->world, host.instances[i]);
  }
  assert_true(brs_world_advance(s->world, 60 * BRS_SECOND));
  brs_world_fade_bodies(s->world, NULL, BRS_ALL_BODIES, 0, 0);
  assert_true(brs_world_advance(s->world, 0));
  const brs_world *w = s->world;
  const brs_pool *pools[] = {&w->sources, &w->tasks, &w->emissions, &w->segments, &w->bodies, &w->fronts};
  for (int i = 0; i < BRS_COUNT(pools); i++)
    assert_int_equal(brs_pool_count(pools[i]), 0);
  assert_int_equal(w->timers.count, 0);
}

static void each_failed_allocation_in_a_play_is_reported_and_leaks_nothing(void **state) {
  scene *s = *state;
  const battle fresh = {.fleet = fleet_of(s), .seed = 5};
  test_heap heap = {0};
  brs_world_def def = battle_cramped_def();
  def.allocator = test_allocator(&heap);
  static uint8_t bytes[1 << 16];
  for (long nth = 1; nth == 1 || heap.allocations >= heap.fail_at; nth++) {
    heap = (test_heap){.fail_at = nth};
    s->log = (test_log){0};
    brs_world *world = brs_world_create(s->assets, &def);
    bool restored = false;
    if (world) {
      battle host = fresh;
      battle_play(&host, world, 20, BATTLE_TURN_US);
      uint64_t saved = brs_world_hash(world);
      size_t size = brs_world_save(world, bytes, sizeof bytes);
      battle_play(&host, world, 5, BATTLE_TURN_US);
      uint64_t later = brs_world_hash(world);
      restored = brs_world_restore(world, bytes, size);
      assert_int_equal(brs_world_hash(world), restored ? saved : later);
      battle_play(&host, world, 5, BATTLE_TURN_US);
    }
    brs_world_destroy(world);
    assert_int_equal(restored, heap.allocations < nth);
    assert_int_equal(strstr(s->log.text, "out of memory") == NULL, restored);
    assert_int_equal(heap.live, 0);
  }
  assert_true(heap.allocations > 20);
}

int test_guest(void) {
  const struct CMUnitTest tests[] = {
      scene_test(stale_handles_are_harmless_even_when_their_slots_are_in_use_again),
      scene_test(negative_and_endless_steps_are_refused_and_keep_the_last_events),
      scene_test(numbers_that_are_not_finite_are_refused_and_change_nothing),
      scene_test(the_largest_numbers_that_are_taken_leave_a_world_that_saves),
      scene_test(each_call_takes_the_null_of_a_failed_create),
      scene_test(a_null_hull_effect_or_def_is_refused),
      scene_test(no_effect_plays_on_a_ship_that_failed_to_be_made),
      scene_test(a_full_pool_of_debris_fades_its_oldest_and_never_a_hulk_or_a_ship),
      scene_test(a_full_pool_of_ships_gives_up_a_dying_one_and_never_a_living_one),
      scene_test(each_other_full_pool_keeps_its_newest_and_counts_the_rest),
      scene_test(an_hour_of_battle_allocates_nothing_and_leaks_no_record),
      scene_test(each_failed_allocation_in_a_play_is_reported_and_leaks_nothing),
  };
  return cmocka_run_group_tests_name("guest", tests, NULL, NULL);
}
