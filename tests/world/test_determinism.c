// Worlds that have had the same calls match, whatever their steps, their saves and their threads.
#include "scene.h"

#include <pthread.h>

static void the_scripted_battle_has_its_pinned_hash_at_any_step(void **state) {
  scene *s = *state;
  const battle fresh = {.fleet = fleet_of(s), .seed = 1};
  const brs_world_def def = brs_default_world_def();
  const int64_t steps_us[] = {BATTLE_TURN_US, 16667, MS};
  for (int i = 0; i < BRS_COUNT(steps_us); i++) {
    battle host = fresh;
    new_world(s, &def);
    battle_play(&host, s->world, BATTLE_PINNED_TURNS, steps_us[i]);
    assert_true(stats(s).hulks > 0 && stats(s).debris > 100);
    assert_int_equal(brs_world_hash(s->world), BATTLE_PINNED_HASH);
  }
}

static void the_hash_sees_the_least_change(void **state) {
  scene *s = *state;
  const brs_hull *hull = fleet_of(s).warship;
  uint64_t hashes[3];
  for (int i = 0; i < 3; i++) {
    brs_world_reset(s->world);
    blow_up(s, hull, at(i == 1 ? 1e-9 : 0, 0), i == 2 ? 2 : 1);
    run_to(s, 60000);
    hashes[i] = brs_world_hash(s->world);
  }
  assert_true(hashes[0] != hashes[1] && hashes[0] != hashes[2]);
}

// One world plays straight on. The other takes small steps, and again and again strays, and goes back to a save.
static void play_twins(scene *s, fleet ships, brs_world_def def, uint32_t seed) {
  static uint8_t bytes[1 << 20];
  def.y_up = seed % 2;
  new_world(s, &def);
  brs_world *twin = brs_world_create(s->assets, &def);
  battle host = {.fleet = ships, .seed = seed}, twins_host = host;
  for (int round = 0; round < 60; round++) {
    size_t size = brs_world_save(twin, bytes, sizeof bytes);
    assert_true(size <= sizeof bytes);
    battle stray = twins_host;
    stray.seed = ~seed;
    battle_play(&stray, twin, round % 3, BATTLE_TURN_US);
    s->log = (test_log){0};
    brs_world_restore(twin, bytes, size);
    assert_string_equal(s->log.text, "");
    int turns = 1 + round % 9;
    assert_int_equal(battle_play(&twins_host, twin, turns, 7 * MS),
                     battle_play(&host, s->world, turns, BATTLE_TURN_US));
    assert_int_equal(brs_world_hash(twin), brs_world_hash(s->world));
    assert_int_equal(brs_world_count_particles(twin), particles(s));
  }
  brs_world_destroy(twin);
}

static void a_world_that_is_rolled_back_again_and_again_goes_on_identically(void **state) {
  fleet ships = fleet_of(*state);
  for (uint32_t seed = 0; seed < 4; seed++)
    play_twins(*state, ships, brs_default_world_def(), seed);
}

static void so_does_one_whose_pools_are_always_full(void **state) {
  fleet ships = fleet_of(*state);
  for (uint32_t seed = 0; seed < 30; seed++)
    play_twins(*state, ships, battle_cramped_def(), seed);
}

typedef struct player {
  const brs_assets *assets;
  battle host;
  uint64_t hash;
} player;

static void *play_alone(void *user) {
  player *self = user;
  brs_world *world = brs_world_create(self->assets, NULL);
  battle_play(&self->host, world, BATTLE_PINNED_TURNS, MS);
  self->hash = brs_world_hash(world);
  brs_world_destroy(world);
  return NULL;
}

static void two_worlds_on_two_threads_share_their_assets_and_nothing_else(void **state) {
  (void)state;
  brs_assets *assets =
      fleet_assets(NULL, (brs_allocator){0}, (brs_logger){0}); // the scene's allocator is for one thread
  player players[2] = {{.assets = assets, .host.seed = 1}};
  assert_true(fleet_load(assets, &players[0].host.fleet));
  players[1] = players[0];
  pthread_t threads[2];
  for (int i = 0; i < 2; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, play_alone, &players[i]), 0);
  for (int i = 0; i < 2; i++)
    assert_int_equal(pthread_join(threads[i], NULL), 0);
  brs_assets_destroy(assets);
  assert_int_equal(players[0].hash, BATTLE_PINNED_HASH);
  assert_int_equal(players[1].hash, BATTLE_PINNED_HASH);
}

int test_determinism(void) {
  const struct CMUnitTest tests[] = {
      scene_test(the_scripted_battle_has_its_pinned_hash_at_any_step),
      scene_test(the_hash_sees_the_least_change),
      scene_test(a_world_that_is_rolled_back_again_and_again_goes_on_identically),
      scene_test(so_does_one_whose_pools_are_always_full),
      scene_test(two_worlds_on_two_threads_share_their_assets_and_nothing_else),
  };
  return cmocka_run_group_tests_name("determinism", tests, NULL, NULL);
}
