// A world as bytes: what opens, what is refused, and what a refusal leaves.
#include "scene.h"

#include "base/hash.h"
#include "fuzz.h"

typedef struct save {
  uint8_t bytes[1 << 16];
  size_t size;
} save;

static const save *save_of(const scene *s) {
  static save saved;
  saved.size = brs_world_save(s->world, saved.bytes, sizeof saved.bytes);
  assert_true(saved.size <= sizeof saved.bytes);
  return &saved;
}

static const save *save_a_battle(scene *s) {
  brs_world_def def = battle_cramped_def();
  battle host = {.fleet = fleet_of(s), .seed = 6};
  new_world(s, &def);
  battle_play(&host, s->world, 100, BATTLE_TURN_US);
  const save *saved = save_of(s);
  battle_play(&host, s->world, 10, BATTLE_TURN_US);
  return saved;
}

static void expect_refusal(scene *s, const void *bytes, size_t size, const char *message) {
  uint64_t hash = brs_world_hash(s->world);
  s->log.text[0] = '\0';
  assert_false(brs_world_restore(s->world, bytes, size));
  assert_logged(&s->log, message);
  assert_int_equal(brs_world_hash(s->world), hash);
}

static void a_restored_world_saves_the_same_bytes_and_a_short_buffer_is_left_alone(void **state) {
  scene *s = *state;
  static save first, untouched;
  first = *save_a_battle(s);
  new_world(s, NULL);
  assert_true(brs_world_restore(s->world, first.bytes, first.size));
  assert_memory_equal(save_of(s)->bytes, first.bytes, first.size);
  assert_int_equal(brs_world_save(s->world, untouched.bytes, first.size - 1), first.size);
  assert_int_equal(untouched.bytes[0], 0);
}

static void handles_and_unread_events_survive_a_save(void **state) {
  scene *s = *state;
  fleet ships = fleet_of(s);
  brs_ship ship = brs_ship_add(s->world, ships.warship, at(7, 8));
  play(s, ships.bomb, AT_REST, 1);
  run_to(s, 50);
  look(s, BRS_DEBRIS);
  brs_instance instance = play(s, ships.bomb, AT_REST, 1);
  const save *saved = save_of(s);
  new_world(s, NULL);
  assert_true(brs_world_restore(s->world, saved->bytes, saved->size));
  assert_at(brs_ship_get_pose(s->world, ship).position, 7, 8);
  assert_true(info_of(s, s->handles[3]).pose.position.x == s->seen[3].pose.position.x);
  run_to(s, 50);
  assert_int_equal(s->heard_count, 1);
  assert_memory_equal(&s->heard[0].instance, &instance, sizeof instance);
}

static void damaged_bytes_are_refused_and_the_world_stays_as_it_was(void **state) {
  scene *s = *state;
  static save damaged;
  damaged = *save_a_battle(s);
  expect_refusal(s, NULL, 0, "not a saved world");
  expect_refusal(s, "a shopping list, of no use to anyone", 36, "not a saved world");
  expect_refusal(s, damaged.bytes, damaged.size - 1, "shorter");
  expect_refusal(s, damaged.bytes, damaged.size + 1, "longer");
  for (size_t i = 0; i < damaged.size; i += 1 + i / 512) {
    damaged.bytes[i] ^= (uint8_t)(1 << i % 8);
    expect_refusal(s, damaged.bytes, damaged.size, "saved world");
    damaged.bytes[i] ^= (uint8_t)(1 << i % 8);
  }
  assert_true(brs_world_restore(s->world, damaged.bytes, damaged.size));
  damaged.bytes[4]++;
  battle_seal(damaged.bytes, damaged.size);
  expect_refusal(s, damaged.bytes, damaged.size, "this version reads formats up to");
}

// The fuzz target gives each a good checksum, and plays whatever is accepted.
static void edited_bytes_with_a_good_checksum_are_refused_or_play_soundly(void **state) {
  static save edited;
  const save *saved = save_a_battle(*state);
  for (uint32_t n = 0; n < 1500; n++) {
    edited = *saved;
    edited.bytes[brs_derive(n, 0) % saved->size] = (uint8_t)(n % 2 ? brs_derive(n, 1) : brs_derive(n, 1) % 4);
    assert_int_equal(LLVMFuzzerTestOneInput(edited.bytes, edited.size), 0);
  }
}

static void a_save_that_does_not_suit_the_world_says_why(void **state) {
  scene *s = *state;
  const save *saved = save_a_battle(s);
  brs_world_def def = battle_cramped_def();
  def.max_debris = 1;
  new_world(s, &def);
  expect_refusal(s, saved->bytes, saved->size, "needs a larger max_debris");
  def = battle_cramped_def();
  def.y_up = true;
  new_world(s, &def);
  expect_refusal(s, saved->bytes, saved->size, "has y down");
}

static void a_save_needs_its_hulls_and_warns_of_changed_files(void **state) {
  scene *s = *state;
  brs_ship ship = blow_up(s, fleet_of(s).warship, AT_REST, 1);
  run_to(s, 605);
  int64_t before = particles(s);
  const save *saved = save_of(s);

  brs_world_destroy(s->world);
  brs_assets_destroy(s->assets);
  put(s, "EXP_PLUMES.ini", "[emitter]\nrate = 200\nduration = 500\nlife = 1000\n");
  s->assets = fleet_assets(&s->own, test_allocator(&s->heap), test_logger(&s->log));
  s->world = brs_world_create(s->assets, NULL);
  expect_refusal(s, saved->bytes, saved->size, "needs \"warship.ini\"");
  s->log = (test_log){0};
  fleet_of(s);
  assert_true(brs_world_restore(s->world, saved->bytes, saved->size));
  assert_logged(&s->log, "warning: the saved world uses \"EXP_PLUMES in .\", which has changed since");
  run_to(s, 605);
  assert_int_equal(particles(s), before + 21);
  run_to(s, 60000);
  assert_int_equal(brs_ship_get_state(s->world, ship), BRS_SHIP_GONE);
}

// The file is never written again. tests/release has a save of the stock hulls from each release.
static void a_save_of_format_1_still_opens_and_plays(void **state) {
  scene *s = *state;
  fleet_of(s);
  size_t size;
  char *bytes = read_source_file("tests/fuzz/corpus/world/format-1.save", &size);
  bool opened = size > 4 && bytes[4] == 1 && brs_world_restore(s->world, bytes, size);
  free(bytes);
  assert_true(opened);
  const brs_ship living = {0, 1}, dying = {2, 3};
  const brs_body hulk = {1, 2};
  brs_world_stats saved = stats(s);
  assert_int_equal(brs_world_time(s->world), 500 * MS);
  assert_true(saved.ships == 2 && saved.instances == 4 && saved.emissions == 10 && saved.blasts == 2);
  assert_true(saved.shards == 4 && saved.hulks == 2 && saved.debris == 30 && saved.pods == 3 && saved.evicted == 42);
  assert_int_equal(particles(s), 116);
  assert_at(info_of(s, hulk).pose.position, -0.4773198, -47.0267122);
  assert_int_equal(brs_ship_get_state(s->world, dying), BRS_SHIP_BROKEN);
  run_to(s, 60500);
  assert_true(s->heard[0].kind == BRS_EVENT_BLAST && s->heard[0].position.x == 5000); // unread at the save
  assert_int_equal(events(s, BRS_EVENT_SCRIPT), 1);
  assert_string_equal(s->picked[0].name, "EXP_ANGLED_DEBRIS");
  assert_int_equal(brs_ship_get_state(s->world, dying), BRS_SHIP_GONE);
  assert_at(brs_ship_get_pose(s->world, living).position, 1000, 50 + 20 * 60.05);
}

int test_saves(void) {
  const struct CMUnitTest tests[] = {
      scene_test(a_restored_world_saves_the_same_bytes_and_a_short_buffer_is_left_alone),
      scene_test(handles_and_unread_events_survive_a_save),
      scene_test(damaged_bytes_are_refused_and_the_world_stays_as_it_was),
      scene_test(edited_bytes_with_a_good_checksum_are_refused_or_play_soundly),
      scene_test(a_save_that_does_not_suit_the_world_says_why),
      scene_test(a_save_needs_its_hulls_and_warns_of_changed_files),
      scene_test(a_save_of_format_1_still_opens_and_plays),
  };
  return cmocka_run_group_tests_name("saves", tests, NULL, NULL);
}
