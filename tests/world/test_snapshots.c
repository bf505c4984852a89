// Rollback within one process.
#include "scene.h"

#include "base/hash.h"

#define SLOTS 4

static void make_world(scene *s, brs_world_def def) {
  brs_world_limits limits = brs_default_world_limits();
  limits.max_snapshots = SLOTS;
  brs_world_destroy(s->world);
  s->world = brs_world_create_with(s->assets, &def, &limits);
  assert_non_null(s->world);
}

// A save has more in it than a hash: handles, free slots and the recent past.
static uint64_t digest(const brs_world *world) {
  uint64_t checksum;
  size_t size = brs_world_save(world, NULL, 0);
  char *bytes = malloc(size);
  brs_world_save(world, bytes, size);
  memcpy(&checksum, bytes + size - sizeof checksum, sizeof checksum);
  free(bytes);
  return checksum;
}

// One world takes snapshots and goes back and forth among them, and must always be as a plain one was at that turn.
static void any_order_of_snapshots_and_rollbacks_plays_as_a_world_with_none(void **state) {
  enum { TURNS = 240 };
  scene *s = *state;
  const battle first = {.fleet = fleet_of(s), .seed = 3};
  for (int is_cramped = 0; is_cramped < 2; is_cramped++) {
    brs_world_def def = is_cramped ? battle_cramped_def() : brs_default_world_def();
    uint64_t digests[TURNS + 1], heard[TURNS];
    battle host = first, kept[SLOTS];
    make_world(s, def);
    for (; digests[host.turn] = digest(s->world), host.turn < TURNS;) {
      uint32_t turn = host.turn;
      heard[turn] = battle_play(&host, s->world, 1, BATTLE_TURN_US);
    }
    host = first;
    make_world(s, def);
    int rollbacks = 0;
    for (uint32_t n = 0; host.turn < TURNS; n++) {
      int slot = n < SLOTS ? (int)n : (int)(brs_mix(n) % SLOTS);
      long allocations = s->heap.allocations;
      if (n < SLOTS || brs_mix(~n) % 5 != 0) {
        assert_true(brs_world_take_snapshot(s->world, slot));
        kept[slot] = host;
      } else {
        if (++rollbacks % 7 == 0)
          brs_world_reset(s->world);
        assert_true(brs_world_roll_back(s->world, slot));
        host = kept[slot];
      }
      assert_int_equal(s->heap.allocations, allocations);
      assert_int_equal(digest(s->world), digests[host.turn]);
      uint32_t turn = host.turn;
      assert_int_equal(battle_play(&host, s->world, 1, BATTLE_TURN_US), heard[turn]);
    }
    assert_true(rollbacks > 30);
  }
}

static void a_snapshot_outlasts_a_restore_and_keeps_what_is_unloaded(void **state) {
  scene *s = *state;
  const brs_effect *effect = effect_of(s, "[debris]\ncount = 5\n[emitter]\ncount = 3\nlife = 9000");
  make_world(s, brs_default_world_def());
  char empty[1024];
  size_t size = brs_world_save(s->world, empty, sizeof empty);
  play(s, effect, AT_REST, 1);
  uint64_t hash = brs_world_hash(s->world);
  assert_true(brs_world_take_snapshot(s->world, 0) && brs_world_restore(s->world, empty, size));
  assert_true(brs_effect_unload(s->assets, (brs_effect *)effect));
  assert_int_equal(brs_assets_collect(s->assets), 1);
  assert_true(brs_world_roll_back(s->world, 0));
  assert_true(brs_world_hash(s->world) == hash && particles(s) == 3);
  run_to(s, 10000);
  assert_int_equal(stats(s).debris, 0);
  assert_true(brs_world_take_snapshot(s->world, 0));
  assert_int_equal(brs_assets_collect(s->assets), 0);
}

static void a_slot_that_is_empty_or_missing_is_refused(void **state) {
  scene *s = *state;
  assert_false(brs_world_take_snapshot(NULL, 0) || brs_world_roll_back(NULL, 0));
  make_world(s, brs_default_world_def());
  assert_false(brs_world_roll_back(s->world, 1));
  assert_logged(&s->log, "snapshot 1 has not been taken");
  assert_false(brs_world_take_snapshot(s->world, SLOTS) || brs_world_take_snapshot(s->world, -1));
  assert_logged(&s->log, "max_snapshots is 4");
}

int test_snapshots(void) {
  const struct CMUnitTest tests[] = {
      scene_test(any_order_of_snapshots_and_rollbacks_plays_as_a_world_with_none),
      scene_test(a_snapshot_outlasts_a_restore_and_keeps_what_is_unloaded),
      scene_test(a_slot_that_is_empty_or_missing_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
