// Hulls and effects that are unloaded while worlds play them.
#include "assets/script/hull.h"
#include "scene.h"

#include <pthread.h>

#define RUBBLE "[debris]\ncount = 5\n[shockwave]\n"

static brs_hull *load_raft(scene *s) {
  static uint8_t pixels[16 * 16 * 4];
  memset(pixels, 255, sizeof pixels);
  brs_hull_def def = brs_default_hull_def();
  def.name = "raft";
  def.sprite = (brs_pixels){pixels, 16, 16, {0}};
  brs_hull *hull = brs_hull_create(s->assets, &def);
  assert_non_null(hull);
  return hull;
}

static brs_effect *load_named(scene *s, const char *name, const char *text) {
  brs_effect *effect = brs_effect_create(s->assets, &(brs_effect_def){.text = text, .name = name});
  assert_non_null(effect);
  return effect;
}

static void the_name_is_free_at_once_and_the_old_instance_plays_on(void **state) {
  scene *s = *state;
  brs_effect *old = load_named(s, "puff", "[emitter]\ncount = 3\nlife = 500");
  play(s, old, AT_REST, 1);
  assert_true(brs_effect_unload(s->assets, old));
  play(s, load_named(s, "puff", "[emitter]\ncount = 40\nlife = 900"), AT_REST, 1);
  run_to(s, 100);
  assert_int_equal(particles(s), 43);
  assert_int_equal(brs_assets_collect(s->assets), 1);
  run_to(s, 600);
  assert_int_equal(brs_assets_collect(s->assets), 0);
  assert_int_equal(particles(s), 40);
}

static void wreckage_fades_and_that_of_other_assets_stays(void **state) {
  scene *s = *state;
  brs_hull *raft = load_raft(s);
  blow_up(s, raft, AT_REST, 1);
  play(s, load_named(s, "rubble", RUBBLE), at(1e5, 0), 1);
  run_to(s, 60000);
  int before = look(s, BRS_ALL_BODIES);
  assert_true(before > 5);
  assert_true(brs_hull_unload(s->assets, raft));
  run_to(s, 60200);
  assert_int_equal(look(s, BRS_ALL_BODIES), before);
  assert_true(brs_assets_collect(s->assets) > 0);
  run_to(s, 60400);
  assert_int_equal(look(s, BRS_ALL_BODIES), 5);
  assert_int_equal(brs_assets_collect(s->assets), 0);
}

static void a_living_ship_can_still_die_and_then_leaves_nothing(void **state) {
  scene *s = *state;
  brs_hull *raft = load_raft(s);
  brs_ship ship = brs_ship_add(s->world, raft, AT_REST);
  brs_hull_unload(s->assets, raft);
  run_to(s, 1000);
  assert_true(brs_ship_explode(s->world, ship, 1));
  run_to(s, 3000);
  assert_true(look(s, BRS_ALL_BODIES) > 0);
  run_by(s, 40000, 1000 * MS);
  assert_int_equal(look(s, BRS_ALL_BODIES), 0);
  assert_int_equal(brs_assets_collect(s->assets), 0);
}

static void memory_waits_for_every_world(void **state) {
  scene *s = *state;
  brs_effect *rubble = load_named(s, "rubble", RUBBLE);
  brs_world *paused = brs_world_create(s->assets, NULL);
  brs_effect_play(paused, rubble, AT_REST);
  play(s, rubble, AT_REST, 1);
  brs_effect_unload(s->assets, rubble);
  run_by(s, 30000, 1000 * MS);
  assert_int_equal(brs_assets_collect(s->assets), 1);
  brs_world_destroy(paused);
  assert_int_equal(brs_assets_collect(s->assets), 0);
}

static void an_effect_stays_while_a_loaded_script_plays_it(void **state) {
  scene *s = *state;
  put(s, "effects/inner.ini", "[emitter]\ncount = 7");
  brs_effect *outer = load_named(s, "outer", "[play inner]");
  assert_true(brs_effect_unload(s->assets, brs_effect_load(s->assets, "inner")));
  brs_instance instance = play(s, outer, AT_REST, 1);
  assert_int_equal(particles(s), 7);
  brs_effect_unload(s->assets, outer);
  assert_int_equal(brs_assets_collect(s->assets), 2);
  brs_instance_kill(s->world, instance);
  assert_int_equal(brs_assets_collect(s->assets), 0);
}

static void a_save_needs_it_loaded_again(void **state) {
  scene *s = *state;
  brs_hull *raft = load_raft(s);
  blow_up(s, raft, AT_REST, 1);
  run_to(s, 3000);
  uint64_t hash = brs_world_hash(s->world);
  size_t size = brs_world_save(s->world, NULL, 0);
  void *save = malloc(size);
  brs_world_save(s->world, save, size);
  brs_hull_unload(s->assets, raft);
  assert_false(brs_world_restore(s->world, save, size));
  assert_logged(&s->log, "raft");
  s->log = (test_log){0};
  load_raft(s);
  assert_true(brs_world_restore(s->world, save, size));
  free(save);
  assert_int_equal(brs_world_hash(s->world), hash);
  assert_int_equal(brs_assets_collect(s->assets), 0);
}

static void loading_and_unloading_leaves_no_memory(void **state) {
  scene *s = *state;
  long live = 0;
  for (int round = 0; round < 20; round++) {
    brs_hull *raft = load_raft(s);
    blow_up(s, raft, AT_REST, 1);
    run_to(s, 60000.0 * round + 3000);
    brs_hull_unload(s->assets, raft);
    run_by(s, 60000.0 * (round + 1), 5000 * MS);
    assert_int_equal(brs_assets_collect(s->assets), 0);
    live = round == 0 ? s->heap.live : live;
    assert_int_equal(s->heap.live, live);
  }
}

static void a_tiny_hull_has_tiny_maps(void **state) {
  const brs_breakables *breakables = &load_raft(*state)->data->breakables;
  int texels = 0;
  for (const brs_breakable *item = breakables->items; item < breakables->items + breakables->count; item++)
    texels += item->is_slab ? 0 : item->map->width * item->map->height + item->image->width * item->image->height;
  assert_in_range(texels, 48 * 48, 128 * 128);
  assert_in_range(breakables->items[0].shard_count, 9, 15); // the fleet asks for 12
}

static int texels_of(scene *s, const char *text) {
  brs_hull_def def = fleet_hull_def(NULL);
  def.size = (brs_vec2){64, 64};
  const brs_breakables *breakables = &hull_with(s, text, def)->data->breakables;
  int texels = 0;
  for (const brs_breakable *item = breakables->items; item < breakables->items + breakables->count; item++)
    texels += item->map->width * item->map->height + item->image->width * item->image->height;
  return texels;
}

static void a_small_hull_with_a_stock_death_has_small_maps(void **state) {
  assert_true(5 * texels_of(*state, "[config]\ninherit = generic") <
              texels_of(*state, "[config]\ninherit = generic\n[wreckage]\ndetail = 0"));
}

static void what_is_unloaded_is_refused(void **state) {
  scene *s = *state;
  brs_effect *rubble = load_named(s, "rubble", RUBBLE);
  play(s, rubble, AT_REST, 1);
  assert_false(brs_effect_unload(NULL, rubble) || brs_effect_unload(s->assets, NULL) ||
               brs_hull_unload(s->assets, NULL));
  assert_int_equal(brs_assets_collect(NULL), 0);
  assert_true(brs_effect_unload(s->assets, rubble));
  assert_false(brs_effect_unload(s->assets, rubble));
  assert_logged(&s->log, "unloaded already");
  assert_false(brs_instance_is_playing(s->world, brs_effect_play(s->world, rubble, AT_REST)));
  assert_logged(&s->log, "null or unloaded");
  s->log = (test_log){0};
}

static void *make_worlds(void *assets) {
  brs_world_def def = {.max_ships = 1,
                       .max_instances = 1,
                       .max_emissions = 1,
                       .max_debris = 1,
                       .max_hulks = 1,
                       .max_pods = 1,
                       .max_blasts = 1,
                       .max_segments = 1,
                       .max_events = 1,
                       .max_surfaces = 1};
  for (int i = 0; i < 100; i++)
    brs_world_destroy(brs_world_create(assets, &def));
  return NULL;
}

static void worlds_may_come_and_go_on_any_thread(void **state) {
  (void)state;
  brs_assets *assets = brs_assets_create(NULL);
  brs_effect *flak = brs_effect_load(assets, "flak");
  brs_world *world = brs_world_create(assets, NULL);
  brs_effect_play(world, flak, AT_REST);
  pthread_t threads[4];
  for (int i = 0; i < BRS_COUNT(threads); i++)
    assert_int_equal(pthread_create(&threads[i], NULL, make_worlds, assets), 0);
  for (int i = 0; i < BRS_COUNT(threads); i++)
    pthread_join(threads[i], NULL);
  brs_effect_unload(assets, flak);
  assert_true(brs_assets_collect(assets) > 0);
  brs_world_destroy(world);
  assert_int_equal(brs_assets_collect(assets), 0);
  brs_assets_destroy(assets);
}

int test_unloading(void) {
  const struct CMUnitTest tests[] = {
      scene_test(the_name_is_free_at_once_and_the_old_instance_plays_on),
      scene_test(wreckage_fades_and_that_of_other_assets_stays),
      scene_test(a_living_ship_can_still_die_and_then_leaves_nothing),
      scene_test(memory_waits_for_every_world),
      scene_test(an_effect_stays_while_a_loaded_script_plays_it),
      scene_test(a_save_needs_it_loaded_again),
      scene_test(loading_and_unloading_leaves_no_memory),
      scene_test(a_tiny_hull_has_tiny_maps),
      scene_test(a_small_hull_with_a_stock_death_has_small_maps),
      scene_test(what_is_unloaded_is_refused),
      cmocka_unit_test(worlds_may_come_and_go_on_any_thread),
  };
  return cmocka_run_group_tests_name("unloading", tests, NULL, NULL);
}
