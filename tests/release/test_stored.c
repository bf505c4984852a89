// What users stored with release 0.1 opens whole: its hulls and effects, a death message and a saved battle.
#include "copies.h"
#include "viewer.h"

#include "world/save/format_1.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OLD_EFFECTS 40

static const char *const battle_hulls[] = {"cruiser",       "fighter",       "frigate",
                                           "brood_cruiser", "brood_fighter", "lumen_frigate"};
static const char *const other_hulls[] = {"dreadnought", "generic", "lumen_cruiser", "lumen_fighter", "lumen_station"};

// In the battle, as 0.1 counted them: shards, hulks, debris and pods.
static const int saved_bodies[BODY_KINDS] = {102, 22, 558, 41};

static struct {
  test_log log;
  brs_assets *assets;
  viewer view;
  brs_bytes save;
  picture bodies; // as 0.1 drew them
} the;

static int close_battle(void **state) {
  (void)state;
  viewer_close(&the.view);
  brs_assets_destroy(the.assets);
  the.view = (viewer){0};
  the.assets = NULL;
  the.log = (test_log){0};
  return 0;
}

// Every file must load without a word.
static void load(brs_assets *assets, brs_hull *(*load_hull)(brs_assets *, const char *)) {
  the.assets = assets;
  for (int i = 0; i < BRS_COUNT(battle_hulls); i++)
    assert_non_null(load_hull(assets, battle_hulls[i]));
  for (int i = 0; i < OLD_EFFECTS; i++)
    assert_non_null(brs_effect_load(assets, brs_old_effect_at(i)->name));
  assert_string_equal(the.log.text, "");
}

static void load_stock(void) {
  load(brs_assets_create(&(brs_assets_def){.logger = test_logger(&the.log)}), brs_hull_load);
}

static void load_copies(const edit *edits) {
  load(assets_with_copies(edits, &the.log), load_copied_hull);
}

static void open_battle(void) {
  assert_true(viewer_open(&the.view, the.assets));
  assert_true(brs_world_restore(the.view.world, the.save.data, the.save.size));
  assert_int_equal(the.log.errors, 0);
  assert_null(strstr(the.log.text, "not loaded"));
  brs_world_stats stats = brs_world_get_stats(the.view.world);
  assert_true(stats.ships == 8 && stats.instances == 115 && stats.emissions == 302 && stats.blasts == 6);
  assert_memory_equal(((int[]){stats.shards, stats.hulks, stats.debris, stats.pods}), saved_bodies,
                      sizeof saved_bodies);
}

// ---- Files and messages

static void each_hull_and_effect_loads_without_a_word_and_plays(void **state) {
  (void)state;
  load_copies(NULL);
  for (int i = 0; i < OLD_EFFECTS; i++) {
    const char *path = brs_effect_get_path(brs_effect_load(the.assets, brs_old_effect_at(i)->name));
    assert_memory_equal(path, "effects/", strlen("effects/")); // the copy, and not today's stock
  }
  for (int i = 0; i < BRS_COUNT(battle_hulls) + BRS_COUNT(other_hulls); i++) {
    const char *name = i < BRS_COUNT(battle_hulls) ? battle_hulls[i] : other_hulls[i - BRS_COUNT(battle_hulls)];
    brs_world *world = brs_world_create(the.assets, NULL);
    brs_ship ship = brs_ship_add(world, load_copied_hull(the.assets, name), (brs_pose){0});
    assert_true(brs_ship_explode(world, ship, 1) && brs_world_advance(world, 120 * BRS_SECOND));
    assert_int_equal(brs_ship_get_state(world, ship), BRS_SHIP_GONE);
    assert_true(brs_world_find_bodies(world, NULL, BRS_HULK | BRS_DEBRIS, NULL, 0) > 0);
    brs_world_destroy(world);
  }
  assert_string_equal(the.log.text, "");
}

static void the_death_message_gives_each_of_its_fields(void **state) {
  (void)state;
  load_stock();
  brs_bytes message = read_fixture(".", "death.message");
  brs_death death = {0};
  bool is_decoded = message.size == BRS_DEATH_SIZE && brs_death_decode(the.assets, message.data, &death);
  free((void *)message.data);
  assert_true(is_decoded);
  assert_ptr_equal(death.ship.hull, brs_hull_load(the.assets, "frigate"));
  assert_memory_equal(&death.ship.pose, (&(brs_pose){{120, -45}, 0.75, {8, -3}, 0.25}), sizeof(brs_pose));
  assert_memory_equal(&death.ship.tint, (&(brs_color){1, 0.5f, 0.25f, 1}), sizeof(brs_color));
  assert_true(death.ship.scale == 1.5 && death.ship.mirrored && death.ship.tag == 77);
  assert_true(death.time_us == 2 * BRS_SECOND && death.seed == 12345);
}

static bool save_mentions(uint64_t hash) {
  uint8_t bytes[8];
  for (int i = 0; i < 8; i++)
    bytes[i] = (uint8_t)(hash >> 8 * i);
  for (size_t at = 0; at + sizeof bytes <= the.save.size; at++)
    if (memcmp((const uint8_t *)the.save.data + at, bytes, sizeof bytes) == 0)
      return true;
  return false;
}

static void the_map_of_old_indices_has_the_keys_of_the_files_and_the_hashes_of_the_save(void **state) {
  (void)state;
  load_copies(NULL);
  assert_null(brs_old_effect_at(OLD_EFFECTS));
  for (int i = 0; i < OLD_EFFECTS; i++) {
    const brs_old_effect *old = brs_old_effect_at(i);
    const brs_script *script = brs_effect_load(the.assets, old->name)->script;
    for (int n = 0; n < BRS_OLD_STEPS; n++)
      assert_int_equal(old->keys[n], n < script->step_count ? script->steps[n].key : 0);
    assert_true(save_mentions(old->content_hash) || strcmp(old->name, "EXP_STARTBREAKUP") == 0); // leaves no record
  }
}

// ---- The battle's picture

static bool is_drawn_near(const picture *tile, int x, int y, int slack) {
  for (int row = y - slack; row <= y + slack; row++)
    for (int column = x - slack; column <= x + slack; column++)
      if (row >= 0 && row < VIEW_HEIGHT && column >= 0 && column < VIEW_WIDTH &&
          !is_backdrop(picture_at(tile, column, row)))
        return true;
  return false;
}

// Of what is drawn in one picture, the share that has something within `slack` pixels in the other.
static double share_matched(const picture *tile, const picture *other, int slack) {
  double drawn = 0, matched = 0;
  for (int y = 0; y < VIEW_HEIGHT; y++)
    for (int x = 0; x < VIEW_WIDTH; x++)
      if (!is_backdrop(picture_at(tile, x, y))) {
        drawn++;
        matched += is_drawn_near(other, x, y, slack);
      }
  return drawn > 0 ? matched / drawn : 0;
}

// Every body must be drawn, and where 0.1 drew it. Colours and fire may be anything. A hull that is timed anew cracks
// anew, so shards get a slack of their own.
static void expect_bodies_in_place(int slack, int shard_slack) {
  open_battle();
  for (int n = 0; n < BODY_KINDS; n++) {
    const picture old = {picture_at(&the.bodies, 0, n * VIEW_HEIGHT), VIEW_WIDTH, VIEW_HEIGHT};
    brs_body_kind kind = 1 << n;
    assert_int_equal(viewer_draw_bodies(&the.view, the.save, kind), saved_bodies[n]);
    assert_between(share_matched(&old, &the.view.seen, kind == BRS_SHARD ? shard_slack : slack), 0.97, 1);
    assert_between(share_matched(&the.view.seen, &old, kind == BRS_SHARD ? shard_slack : slack), 0.97, 1);
  }
}

static void the_battle_shows_its_bodies_in_place_with_todays_stock_and_plays_on(void **state) {
  (void)state;
  load_stock();
  expect_bodies_in_place(3, 8);
  brs_world *world = the.view.world;
  assert_true(brs_world_restore(world, the.save.data, the.save.size) && brs_world_advance(world, 120 * BRS_SECOND));
  assert_int_equal(brs_world_get_stats(world).ships, 1);
  assert_true(brs_world_get_stats(world).hulks > saved_bodies[1]); // the last ship had yet to break up
}

static void the_battle_shows_its_bodies_in_place_with_files_that_have_been_reworked(void **state) {
  (void)state;
  static const edit reworked[] = {
      {"effects", "[debris]", "[light first]\n[debris renamed]"},
      {"effects", "[pods]", "[cue first]\n[pods renamed]"},
      {"effects", "[shockwave]", "[shockwave renamed]"},
      {"hulls", "[hulks]\n", "[hulks]\n20 = 200,200,300,300\n"},
      {"hulls", "[explosions]\n", "[explosions]\n90 = 0,60,200,flak\n91 = 5,128,20,flak\n"},
      {0},
  };
  load_copies(reworked);
  expect_bodies_in_place(1, 8);
}

static void sections_inserted_ahead_leave_the_whole_picture_as_it_was(void **state) {
  static const edit inserted[] = {
      {"effects", "", "[debris new]\ncolor = ff00ff\n[emitter new]\n[shockwave new]\n[light new]\n[glare new]\n"}, {0}};
  static uint8_t unedited[VIEW_HEIGHT * VIEW_WIDTH * 4];
  load_copies(NULL);
  expect_bodies_in_place(1, 1);
  assert_true(brs_world_restore(the.view.world, the.save.data, the.save.size));
  int64_t particles = brs_world_count_particles(the.view.world);
  viewer_draw_world(&the.view);
  memcpy(unedited, the.view.seen.rgba, sizeof unedited);
  close_battle(state);

  load_copies(inserted);
  open_battle();
  assert_true(particles > 1000);
  assert_int_equal(brs_world_count_particles(the.view.world), particles);
  viewer_draw_world(&the.view);
  int largest = 0;
  for (size_t i = 0; i < sizeof unedited; i++)
    largest = (int)brs_max(largest, abs(unedited[i] - the.view.seen.rgba[i]));
  assert_in_range(largest, 0, 2);
}

// ---- Children of the stock hulls, which override their lines by number

static const char *role_of(const brs_hull *hull, int key, char role[8]) {
  brs_hull_event event = {.key = -1};
  for (int i = 0; event.key != key; i++)
    assert_true(brs_hull_get_event(hull, i, &event));
  bool is_build_up = event.time_us < brs_hull_get_info(hull).breakup_us;
  snprintf(role, 8, "%d%d%d%d", event.is_breakup, is_build_up, brs_effect_has_step(event.effect, BRS_SECTION_DEBRIS),
           brs_effect_has_step(event.effect, BRS_SECTION_SHOCKWAVE));
  return role;
}

static void a_child_of_each_stock_hull_still_overrides_the_lines_that_it_meant(void **state) {
  (void)state;
  load_copies(NULL);
  brs_assets *today = brs_assets_create(&(brs_assets_def){.logger = test_logger(&the.log)});
  for (int i = 0; i < BRS_COUNT(battle_hulls) + BRS_COUNT(other_hulls); i++) {
    const char *name = i < BRS_COUNT(battle_hulls) ? battle_hulls[i] : other_hulls[i - BRS_COUNT(battle_hulls)];
    const brs_hull *old = load_copied_hull(the.assets, name), *stock = brs_hull_load(today, name);
    char text[256] = "", then[8], now[8];
    brs_hull_event event;
    for (int n = 0; brs_hull_get_event(old, n, &event); n++) {
      assert_string_equal(role_of(stock, event.key, now), role_of(old, event.key, then));
      if (event.is_breakup)
        snprintf(text, sizeof text, "[config]\ninherit = %s\n[explosions]\n%d = 5000,0,0,EXP_STARTBREAKUP", name,
                 event.key);
    }
    brs_hull_def def = brs_default_hull_def();
    def.text = text;
    const brs_hull *child = brs_hull_create(today, &def);
    assert_int_equal(brs_hull_get_info(child).breakup_us, 5 * BRS_SECOND);
    brs_world *world = brs_world_create(today, NULL);
    brs_ship ship = brs_ship_add(world, child, (brs_pose){0});
    assert_true(brs_ship_explode(world, ship, 1) && brs_world_advance(world, 60 * BRS_SECOND));
    assert_int_equal(brs_ship_get_state(world, ship), BRS_SHIP_GONE);
    assert_true(brs_world_get_stats(world).hulks > 0);
    brs_world_destroy(world);
  }
  brs_assets_destroy(today);
  assert_string_equal(the.log.text, "");
}

#define stored_test(function) cmocka_unit_test_teardown(function, close_battle)

int main(void) {
  const struct CMUnitTest tests[] = {
      stored_test(each_hull_and_effect_loads_without_a_word_and_plays),
      stored_test(a_child_of_each_stock_hull_still_overrides_the_lines_that_it_meant),
      stored_test(the_death_message_gives_each_of_its_fields),
      stored_test(the_map_of_old_indices_has_the_keys_of_the_files_and_the_hashes_of_the_save),
      stored_test(the_battle_shows_its_bodies_in_place_with_todays_stock_and_plays_on),
      stored_test(the_battle_shows_its_bodies_in_place_with_files_that_have_been_reworked),
      stored_test(sections_inserted_ahead_leave_the_whole_picture_as_it_was),
  };
  headless *context = headless_open(HEADLESS_GL, test_logger(&the.log));
  the.save = read_fixture(".", "battle.save");
  bool is_ready =
      context && picture_load(&the.bodies, SOURCE_DIR "/tests/release/0.1/bodies.png", test_logger(&the.log));
  print_error("%s", the.log.text);
  int failures = is_ready ? cmocka_run_group_tests_name("stored", tests, NULL, NULL) : 1;
  picture_free(&the.bodies);
  free((void *)the.save.data);
  headless_close(context);
  return failures != 0;
}
