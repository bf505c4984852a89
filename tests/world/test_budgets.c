// What a file can ask of a world, and what gives way when it asks too much.
#include "scene.h"

#include "world/broadphase.h"

#define PLUME "[emitter]\nrate = 90\nlife = 200"
#define CLUMP_AND_FRONTS                                                                                               \
  "[debris]\ncount = 20000\nspeed = 0\nradius = 10\nmass = 1000000\n"                                                  \
  "[shockwave]\nforce = 1\nreach = 100\nspeed = 10\nrepeat = 500\n"                                                    \
  "[shockwave b]\nforce = 1\nreach = 100\nspeed = 10\nrepeat = 10000\ninterval = 20"

static void limit_work(scene *s, const brs_world_def *given, int max_work) {
  brs_world_def def = given ? *given : brs_default_world_def();
  brs_world_limits limits = brs_default_world_limits();
  limits.max_work = max_work;
  new_world(s, &def);
  brs_world_destroy(s->world);
  s->world = brs_world_create_with(s->assets, &def, &limits);
  assert_non_null(s->world);
}

static void expect_one_warning(scene *s, const char *text) {
  assert_int_equal(s->log.warnings, 1);
  assert_logged(&s->log, text);
}

static brs_instance mount(scene *s, const brs_effect *effect, brs_ship ship) {
  brs_instance_def def = brs_default_instance_def(effect);
  def.ship = ship;
  return brs_instance_create(s->world, &def);
}

static brs_demand demand_of(scene *s, const char *text) {
  brs_demand demand = {.size = sizeof demand};
  assert_true(brs_effect_get_demand(effect_of(s, text), &demand));
  return demand;
}

// ---- Estimates

static void a_demand_counts_only_what_overlaps_in_time(void **state) {
  scene *s = *state;
  brs_demand apart =
      demand_of(s, "[emitter]\ncount = 100\nlife = 500\n[emitter b]\ncount = 70\nlife = 500\ndelay = 600");
  assert_true(apart.particles == 100 && apart.emissions == 1 && !apart.is_heavy);
  assert_near(demand_of(s, "[emitter]\ncount = 100\nlife = 450\nrepeat = 99\ninterval = 100").particles, 500, 0);
  assert_near(demand_of(s, "[debris]\ncount = 10\nrepeat = 7\ninterval = 60000").bodies, 70, 0);
  assert_near(demand_of(s, "[glare]\nsize = 100000\nrepeat = 30").overdraw, 30, 1e-9);
  put(s, "inner.ini", "[emitter]\ncount = 10\nsize = 144\n[shockwave]");
  brs_demand nested = demand_of(s, "[play inner]\nscale = 2\nrepeat = 17");
  assert_true(nested.particles == 170 && nested.blasts == 17 && nested.is_heavy);
  assert_near(nested.overdraw, 170 * 0.04, 1e-9);
  assert_false(brs_effect_get_demand(NULL, &nested) || brs_hull_get_demand(fleet_of(s).boat, &(brs_demand){0}));
}

// Plays the world for a while, and returns the most particles that it had.
static double require_within(brs_world *world, const brs_demand *demand, const char *name) {
  double most = 0;
  for (int step = 0; step < 150; step++) {
    brs_world_stats now = brs_world_get_stats(world);
    most = fmax(most, (double)brs_world_count_particles(world));
    if (demand->is_heavy || most > demand->particles || now.emissions > demand->emissions ||
        now.blasts > demand->blasts || now.shards + now.debris + now.hulks + now.pods > demand->bodies)
      fail_msg("%s passes its estimate at step %d", name, step);
    assert_true(brs_world_advance(world, 40 * MS));
  }
  brs_world_reset(world);
  return most;
}

static void no_stock_file_passes_its_estimate_and_no_death_is_far_below_it(void **state) {
  (void)state;
  brs_assets *assets = brs_assets_create(NULL);
  brs_world *world = brs_world_create(assets, NULL);
  brs_demand demand = {.size = sizeof demand};
  const char *name;
  for (int i = 0; (name = brs_stock_name(BRS_ASSET_EFFECT, i)); i++) {
    assert_true(brs_effect_get_demand(brs_effect_load(assets, name), &demand));
    brs_effect_play(world, brs_effect_load(assets, name), AT_REST);
    require_within(world, &demand, name);
  }
  for (int i = 0; (name = brs_stock_name(BRS_ASSET_HULL, i)); i++) {
    assert_true(brs_hull_get_demand(brs_hull_load(assets, name), &demand));
    assert_true(brs_ship_explode(world, brs_ship_add(world, brs_hull_load(assets, name), AT_REST), 1));
    assert_between(demand.particles / require_within(world, &demand, name), 1, 8);
  }
  brs_world_destroy(world);
  brs_assets_destroy(assets);
}

// ---- Work

static void a_flood_of_bodies_thins_out_with_one_warning_that_names_it(void **state) {
  scene *s = *state;
  const brs_effect *flood = effect_of(s, "[debris]\ncount = 100000\nrepeat = 20");
  new_world(s, NULL);
  play(s, flood, AT_REST, 1);
  play(s, flood, AT_REST, 2);
  assert_in_range(s->world->last_serial, 32768, 50000);
  expect_one_warning(s, brs_effect_get_info(flood).name);
}

static void a_flood_of_steps_thins_out_and_starves_no_other_effect(void **state) {
  scene *s = *state;
  put(s, "inner.ini", "[cue a]\nrepeat = 900");
  const brs_effect *flood = effect_of(s, "[play inner]\nrepeat = 1000");
  const brs_effect *modest = effect_of(s, "[debris]\ncount = 500");
  limit_work(s, NULL, 64000);
  brs_instance instance = play(s, flood, AT_REST, 1);
  play(s, modest, AT_REST, 1);
  run_to(s, 100);
  assert_in_range(events(s, BRS_EVENT_CUE), 1, 2000);
  assert_int_equal(stats(s).debris, 500);
  assert_false(brs_instance_is_playing(s->world, instance));
  expect_one_warning(s, "thinned out");
}

static void a_thinned_ship_breaks_up_on_time(void **state) {
  scene *s = *state;
  const brs_hull *hull = fleet_of(s).warship;
  limit_work(s, NULL, 1);
  blow_up(s, hull, AT_REST, 1);
  run_to(s, 60000);
  assert_int_equal(events(s, BRS_EVENT_BREAKUP), 1);
  assert_int_equal(s->picked[0].time_us, brs_hull_get_info(hull).breakup_us);
  assert_logged(&s->log, "max_work of 1");
}

static void what_thins_out_is_the_same_for_any_step_and_across_a_save(void **state) {
  scene *s = *state;
  const brs_effect *effect = effect_of(s, CLUMP_AND_FRONTS);
  const int64_t steps_us[] = {400 * MS, 16667, 3001};
  uint64_t hashes[3];
  for (int i = 0; i < 3; i++) {
    limit_work(s, NULL, 1500000);
    play(s, effect, AT_REST, 1);
    run_by(s, 200, steps_us[i]);
    if (i == 2) { // into a world with more work to give
      size_t size = brs_world_save(s->world, NULL, 0);
      void *bytes = malloc(size);
      brs_world_save(s->world, bytes, size);
      limit_work(s, NULL, 3000000);
      assert_true(brs_world_restore(s->world, bytes, size));
      free(bytes);
    }
    run_by(s, 400, steps_us[i]);
    hashes[i] = brs_world_hash(s->world);
    assert_true(stats(s).evicted > 10000 && stats(s).blasts <= 257);
    assert_logged(&s->log, "thinned out");
  }
  assert_true(hashes[0] == hashes[1] && hashes[1] == hashes[2]);
}

static void solid_bodies_past_the_budget_stop_and_go_through_no_wall(void **state) {
  scene *s = *state;
  const brs_effect *effect = effect_of(s, "[debris]\ncount = 300\nspeed = 3000\ndrag = 0.01\nsize = 2\nradius = 0");
  limit_work(s, NULL, 16000);
  const brs_vec2 box[] = {{-9, -9}, {9, -9}, {9, -9}, {9, 9}, {9, 9}, {-9, 9}, {-9, 9}, {-9, -9}};
  assert_true(brs_world_set_walls(s->world, box, 4) && brs_world_set_solid(s->world, BRS_DEBRIS, 1));
  play(s, effect, AT_REST, 1);
  run_to(s, 2000);
  int moving = 0;
  assert_int_equal(look(s, BRS_DEBRIS), 300);
  for (const brs_body_info *body = s->seen; body < s->seen + 300; body++) {
    assert_true(fabs(body->pose.position.x) < 9 && fabs(body->pose.position.y) < 9);
    moving += speed_of(body) > 0;
  }
  assert_in_range(moving, 0, 30);
  expect_one_warning(s, "max_work");
}

static void pods_past_the_budget_fade_out(void **state) {
  scene *s = *state;
  const brs_effect *effect = effect_of(s, "[pods]\ncount = 200\nlife = 60000");
  limit_work(s, NULL, 8000);
  assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{1e6, 0}, 1}, 1));
  play(s, effect, AT_REST, 1);
  run_to(s, 3000);
  assert_in_range(stats(s).pods, 20, 40); // each steers 50 times a second, on a quarter of the work
  expect_one_warning(s, "max_work");
}

// ---- Full pools

static void full_pools_never_put_out_an_engine(void **state) {
  scene *s = *state;
  fleet ships = fleet_of(s);
  const brs_effect *plume = effect_of(s, PLUME), *burst = effect_of(s, "[emitter]\ncount = 1\nlife = 900\nrepeat = 3");
  brs_world_def def = brs_default_world_def();
  def.max_instances = def.max_emissions = 4;
  new_world(s, &def);
  brs_ship ship = brs_ship_add(s->world, ships.boat, AT_REST);
  brs_instance engines[5];
  for (int i = 0; i < 5; i++) {
    engines[i] = mount(s, plume, ship);
    for (int n = 0; n < 20; n++) {
      blow_up(s, ships.warship, at(1000, 0), (uint32_t)n);
      play(s, burst, AT_REST, 1);
      assert_true(brs_world_advance(s->world, 50 * MS));
    }
  }
  assert_true(brs_world_advance(s->world, 60 * BRS_SECOND));
  for (int i = 0; i < 5; i++)
    assert_int_equal(brs_instance_is_playing(s->world, engines[i]), i < 4);
  assert_in_range(particles(s), 4 * 17, 4 * 19);

  brs_instance_stop(s->world, engines[2]); // which makes it the one to go
  brs_instance later = mount(s, plume, ship);
  assert_true(brs_world_advance(s->world, BRS_SECOND));
  assert_true(brs_instance_is_playing(s->world, later) && brs_instance_is_playing(s->world, engines[0]));
  assert_in_range(particles(s), 4 * 17, 4 * 19);
}

static void a_heavy_effect_pushes_out_no_other_emission(void **state) {
  scene *s = *state;
  const brs_effect *flood = effect_of(s, "[glare]\nlife = 9000\nrepeat = 3000");
  brs_world_def def = brs_default_world_def();
  def.max_emissions = 100;
  new_world(s, &def);
  play(s, effect_of(s, "[emitter]\ncount = 7\nlife = 5000"), AT_REST, 1);
  play(s, flood, AT_REST, 1);
  run_to(s, 1000);
  assert_true(particles(s) == 7 && stats(s).emissions == 100);
}

static void a_full_pool_keeps_the_body_that_the_host_drives(void **state) {
  scene *s = *state;
  const brs_effect *effect = effect_of(s, "[debris]\ncount = 10");
  brs_world_def def = brs_default_world_def();
  def.max_debris = 10;
  new_world(s, &def);
  play(s, effect, AT_REST, 1);
  look(s, BRS_DEBRIS);
  brs_body held = s->handles[0];
  brs_body_info info;
  for (int round = 0; round < 2; round++) {
    assert_true(round == 0 ? brs_body_drive(s->world, held, AT_REST) : brs_body_release(s->world, held));
    play(s, effect, AT_REST, 2);
    assert_true(brs_world_advance(s->world, BRS_SECOND));
    assert_int_equal(brs_body_get_info(s->world, held, &info), round == 0);
  }
}

static void a_flood_of_cues_hides_no_ending(void **state) {
  scene *s = *state;
  const brs_effect *effect = effect_of(s, "[cue a]\nrepeat = 50");
  brs_world_def def = brs_default_world_def();
  def.max_events = 8;
  new_world(s, &def);
  play(s, effect, AT_REST, 1);
  run_to(s, 10);
  assert_true(events(s, BRS_EVENT_FINISHED) == 1 && s->heard_count == 8 && stats(s).events_dropped == 43);
}

static void a_long_trail_leaves_segments_for_a_short_one(void **state) {
  scene *s = *state;
  const brs_effect *smoke = effect_of(s, "[emitter]\nrate = 1\nlife = 60000"), *plume = effect_of(s, PLUME);
  brs_world_def def = brs_default_world_def();
  def.max_segments = 160;
  new_world(s, &def);
  brs_instance long_one = play(s, smoke, AT_REST, 1), short_one = {0};
  for (int frame = 1; frame < 330; frame++) {
    assert_true(brs_world_advance(s->world, 20 * MS));
    short_one = frame == 300 ? play(s, plume, AT_REST, 1) : short_one;
    brs_instance_move(s->world, long_one, at(frame * frame, 0));
    brs_instance_move(s->world, short_one, at(frame * frame, 0));
  }
  assert_in_range(brs_pool_count(&s->world->segments), 140 + 10, 160);
}

static void blasts_that_a_probe_misses_are_counted_and_warned_of(void **state) {
  scene *s = *state;
  put(s, "inner.ini", "[shockwave]\nforce = 100\nreach = 100\nspeed = 10000\nrandomness = 0");
  const brs_effect *effect = effect_of(s, "[play inner]\nrepeat = 1000\ninterval = 50");
  for (int steps = 60; steps > 0; steps -= 59) {
    new_world(s, NULL);
    brs_probe probe = brs_make_probe(s->world, (brs_vec2){50, 0}, 1);
    play(s, effect, AT_REST, 1);
    double felt = 0;
    for (int i = 0; i < steps; i++) {
      assert_true(brs_world_advance(s->world, 60 * BRS_SECOND / steps));
      felt += brs_probe_impulse(s->world, &probe, probe.position).x / 50;
    }
    assert_near(felt, steps == 1 ? 512 : 1000, 1e-6);
    assert_near(felt + (double)brs_world_count_unfelt_blasts(s->world), 1000, 1e-6);
    assert_int_equal(s->log.warnings, steps == 1);
  }
  assert_logged(&s->log, "max_blasts (512)");
}

// ---- Bounds

static void each_bound_falls_when_what_raised_it_has_gone(void **state) {
  scene *s = *state;
  start_effect(s, "[debris]\ncount = 1\nsize = 10\nspeed = 5");
  run_to(s, 5000);
  brs_instance_def def = brs_default_instance_def(
      effect_of(s, "[debris]\ncount = 1\nsize = 5000\nspeed = 5000\npermanent = no\nlife = 900\n"
                   "[emitter]\ncount = 1\nlife = 1500\ncollide = bounce"));
  def.scale = 100;
  int tops[BRS_BOUND_COUNT];
  for (brs_bound bound = 0; bound < BRS_BOUND_COUNT; bound++)
    tops[bound] = s->world->bounds[bound].top;
  brs_instance_create(s->world, &def);
  run_to(s, 5500);
  assert_true(brs_bound_on(s->world, BRS_LARGEST_DRAWN) >= 250000 && s->world->surface_memory_us > 0);
  for (brs_bound bound = 0; bound < BRS_BOUND_COUNT; bound++)
    assert_true(s->world->bounds[bound].top > tops[bound]);
  run_to(s, 7000);
  assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{0, 0}, 1}, 1));
  assert_true(brs_bound_on(s->world, BRS_LARGEST_DRAWN) == 8 && s->world->surface_memory_us == 0);
  for (brs_bound bound = 0; bound < BRS_BOUND_COUNT; bound++)
    assert_int_equal(s->world->bounds[bound].top, tops[bound]);
}

int test_budgets(void) {
  const struct CMUnitTest tests[] = {
      scene_test(a_demand_counts_only_what_overlaps_in_time),
      cmocka_unit_test(no_stock_file_passes_its_estimate_and_no_death_is_far_below_it),
      scene_test(a_flood_of_bodies_thins_out_with_one_warning_that_names_it),
      scene_test(a_flood_of_steps_thins_out_and_starves_no_other_effect),
      scene_test(a_thinned_ship_breaks_up_on_time),
      scene_test(what_thins_out_is_the_same_for_any_step_and_across_a_save),
      scene_test(solid_bodies_past_the_budget_stop_and_go_through_no_wall),
      scene_test(pods_past_the_budget_fade_out),
      scene_test(full_pools_never_put_out_an_engine),
      scene_test(a_heavy_effect_pushes_out_no_other_emission),
      scene_test(a_full_pool_keeps_the_body_that_the_host_drives),
      scene_test(a_flood_of_cues_hides_no_ending),
      scene_test(a_long_trail_leaves_segments_for_a_short_one),
      scene_test(blasts_that_a_probe_misses_are_counted_and_warned_of),
      scene_test(each_bound_falls_when_what_raised_it_has_gone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
