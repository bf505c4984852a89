// The host's ships and effects.
#include "scene.h"

#define MARKED "[config]\nescapepods = 0\n[explosions]\n1 = 100,192,32,mark\n2 = 200,0,0,EXP_STARTBREAKUP\n"

// Where the one cue of a MARKED hull goes off. On the grid it is a quarter to the right, and 3/8 towards the nose.
static brs_vec2 mark_of(scene *s, brs_ship_def def) {
  assert_true(brs_ship_explode(s->world, brs_ship_create(s->world, &def), 1));
  run_to(s, (double)brs_world_time(s->world) / MS + 100);
  return s->picked[events(s, BRS_EVENT_CUE) - 1].position;
}

static void one_transform_places_a_stretched_turned_and_mirrored_ship_and_its_events(void **state) {
  scene *s = *state;
  put(s, "mark.ini", "[cue a]");
  brs_hull_def hull = fleet_hull_def("long.ini");
  hull.size = (brs_vec2){100, 400};
  brs_ship_def def = brs_default_ship_def(hull_with(s, MARKED, hull));
  assert_at(mark_of(s, def), 25, -150);
  def.mirrored = true;
  assert_at(mark_of(s, def), -25, -150);
  def.scale = 2;
  def.pose = (brs_pose){.position = {1000, 0}, .angle = BRS_PI / 2, .velocity = {0, 70}};
  assert_at(mark_of(s, def), 1000 + 300, 7 - 50);

  hull.path = "pivoted.ini";
  hull.pivot = (brs_vec2){0.25, 1};
  assert_at(mark_of(s, brs_default_ship_def(hull_with(s, MARKED, hull))), 50, -350);
  hull = fleet_hull_def("sideways.ini");
  hull.size = (brs_vec2){400, 100};
  hull.nose = BRS_NOSE_RIGHT;
  def = brs_default_ship_def(hull_with(s, MARKED, hull));
  assert_at(mark_of(s, def), 150, 25);

  brs_world_def y_up = brs_default_world_def();
  y_up.y_up = true;
  new_world(s, &y_up);
  assert_at(mark_of(s, def), 150, -25);
}

static void a_dying_ship_keeps_its_momentum_and_can_still_be_moved(void **state) {
  scene *s = *state;
  put(s, "mark.ini", "[cue a]");
  brs_ship ship = brs_ship_add(s->world, hull_of(s, MARKED), (brs_pose){.velocity = {100, 0}});
  assert_int_equal(brs_ship_get_state(s->world, ship), BRS_SHIP_ALIVE);
  assert_true(brs_ship_explode(s->world, ship, 1));
  assert_false(brs_ship_explode(s->world, ship, 1));
  run_to(s, 150);
  assert_at(brs_ship_get_pose(s->world, ship).position, 15, 0);
  assert_true(brs_ship_move(s->world, ship, (brs_pose){.position = {0, 500}, .velocity = {0, 20}}));
  run_to(s, 200);
  assert_int_equal(events(s, BRS_EVENT_BREAKUP), 1);
  assert_at(s->picked[0].position, 0, 501);
}

static void removing_a_dying_ship_ends_its_script_and_leaves_its_wreckage(void **state) {
  scene *s = *state;
  brs_ship ship = blow_up(s, fleet_of(s).warship, AT_REST, 1);
  run_to(s, 250);
  s->heard_count = 0;
  assert_true(brs_ship_remove(s->world, ship));
  run_to(s, 60000);
  assert_int_equal(s->heard_count, 0);
  assert_true(stats(s).hulks == 2 && stats(s).debris == 0 && stats(s).instances == 0);
}

static void damage_starts_the_emitters_of_the_nearest_whole_target_until_a_repair(void **state) {
  scene *s = *state;
  put(s, "mark.ini", "[cue a]");
  put(s, "leak.ini", "[cue a]\n[emitter]\nrate = 100\nlife = 100");
  const brs_hull *hull = hull_of(s, MARKED "[targets]\n0 = 128,28,1,0,leak\n1 = 128,228,1,0,leak\n2 = 0,255,0,0,leak");
  brs_ship ship = brs_ship_add(s->world, hull, (brs_pose){.position = {500, 0}, .angle = BRS_PI / 2});
  for (int hit = 0; hit < 4; hit++)
    assert_int_equal(brs_ship_damage(s->world, ship, (brs_vec2){390, 10}), hit < 3);
  run_to(s, 1005);
  assert_int_equal(events(s, BRS_EVENT_CUE), 2);
  assert_at(s->picked[0].position, 400, 0);
  assert_at(s->picked[1].position, 600, 0);
  assert_memory_equal(&s->picked[0].ship, &ship, sizeof ship);
  assert_int_equal(particles(s), 20);
  assert_true(brs_ship_repair(s->world, ship));
  run_to(s, 1200);
  assert_int_equal(stats(s).instances, 0);
  assert_true(brs_ship_damage(s->world, ship, (brs_vec2){390, 10}));
}

static void an_effect_rides_on_its_ship_until_the_breakup(void **state) {
  scene *s = *state;
  put(s, "mark.ini", "[light]");
  brs_instance_def def =
      brs_default_instance_def(effect_of(s, "[cue a]\ndelay = 100\n[emitter]\nrate = 100\nlife = 300"));
  def.ship = brs_ship_add(s->world, hull_of(s, MARKED), AT_REST);
  def.pose = at(10, 20);
  brs_instance instance = brs_instance_create(s->world, &def);
  run_to(s, 50);
  assert_true(brs_ship_move(s->world, def.ship, (brs_pose){.position = {100, 0}, .angle = BRS_PI / 2}));
  assert_true(brs_ship_set_mirrored(s->world, def.ship, true));
  run_to(s, 1000);
  assert_int_equal(events(s, BRS_EVENT_CUE), 1);
  assert_at(s->picked[0].position, 100 - 20, -10);
  assert_true(brs_ship_explode(s->world, def.ship, 1));
  run_to(s, 1499);
  assert_true(brs_instance_is_playing(s->world, instance));
  assert_int_equal(brs_instance_create(s->world, &def).generation, 0);
  run_to(s, 1500);
  assert_false(brs_instance_is_playing(s->world, instance));
}

static void a_stopped_effect_lets_its_particles_live_and_a_killed_one_does_not(void **state) {
  scene *s = *state;
  const char *text = "[emitter]\nrate = 100\nlife = 500\n[cue never]\ndelay = 1100";
  brs_instance instance = start_effect(s, text);
  run_to(s, 1005);
  assert_true(brs_instance_stop(s->world, instance));
  run_to(s, 1255);
  assert_int_equal(particles(s), 25);
  run_to(s, 2000);
  assert_true(events(s, BRS_EVENT_CUE) == 0 && events(s, BRS_EVENT_FINISHED) == 1);
  assert_int_equal(s->picked[0].time_us, 1505 * MS);

  brs_world_reset(s->world);
  s->heard_count = 0;
  instance = play(s, fleet_of(s).trail, AT_REST, 1);
  run_to(s, 1005);
  assert_true(brs_instance_kill(s->world, instance));
  assert_int_equal(particles(s), 0);
  run_to(s, 2000);
  assert_int_equal(s->heard_count, 0);
}

static void a_kill_leaves_bodies_and_blasts_and_an_erase_takes_only_its_own(void **state) {
  scene *s = *state;
  put(s, "litter.ini", "[debris]\ncount = 2\nspeed = 0");
  const brs_effect *bystander = effect_of(s, "[debris]\ncount = 1\nspeed = 0\nradius = 0\n[cue a]\ndelay = 9000");
  const brs_effect *bomb =
      effect_of(s, "[debris]\ncount = 5\n[pods]\ntrail = litter.ini\n[beam]\nend_effect = litter.ini\n"
                   "[shockwave]\nforce = 900\nspeed = 1000");
  for (int erases = 0; erases < 2; erases++) {
    new_world(s, NULL);
    brs_instance instance = play(s, bomb, AT_REST, 1);
    brs_instance_set_end(s->world, instance, (brs_vec2){0, 90});
    play(s, bystander, at(500, 0), 1);
    brs_probe probe = brs_make_probe(s->world, (brs_vec2){500, 0}, 1);
    run_to(s, 100);
    look(s, BRS_DEBRIS);
    brs_body other = s->handles[7];
    assert_true(stats(s).debris == 10 && info_of(s, other).pose.position.x == 500);
    assert_true((erases ? brs_instance_erase : brs_instance_kill)(s->world, instance));
    assert_false(brs_instance_erase(s->world, instance));
    assert_true(stats(s).debris == (erases ? 1 : 10) && stats(s).pods == !erases && stats(s).blasts == !erases);
    run_to(s, 600);
    assert_int_equal(info_of(s, other).pose.velocity.x > 0, !erases);
    assert_int_equal(brs_probe_impulse(s->world, &probe, probe.position).x > 0, !erases);
    assert_true(stats(s).instances == 1 && events(s, BRS_EVENT_FINISHED) == 0);
  }
}

static void firing_a_burst_again_plays_both_even_just_as_the_first_ends(void **state) {
  scene *s = *state;
  const brs_effect *burst = effect_of(s, "[emitter]\ncount = 10\nlife = 500");
  brs_effect_play(s->world, burst, AT_REST);
  run_to(s, 250);
  brs_effect_play(s->world, burst, AT_REST);
  assert_int_equal(particles(s), 20);
  run_to(s, 500);
  brs_effect_play(s->world, burst, AT_REST);
  assert_int_equal(particles(s), 20);
  run_to(s, 999);
  assert_int_equal(particles(s), 10);
  run_to(s, 1000);
  assert_int_equal(events(s, BRS_EVENT_FINISHED), 3);
}

static void a_reused_slot_equals_a_fresh_one(void **state) {
  scene *s = *state;
  const brs_effect *effect = effect_of(s, "[emitter]\nrate = 100\nlife = 500\n[debris]\ndelay = 50");
  uint64_t hashes[2];
  for (int altered = 0; altered < 2; altered++) {
    new_world(s, NULL);
    brs_instance old = play(s, effect, AT_REST, 1);
    run_to(s, 100);
    if (altered)
      assert_true(brs_instance_set_scale(s->world, old, 9) && brs_instance_set_rate(s->world, old, 7) &&
                  brs_instance_set_tint(s->world, old, (brs_color){1, 0, 0, 1}) &&
                  brs_instance_move(s->world, old, at(5, 5)));
    brs_instance_kill(s->world, old);
    brs_world_fade_bodies(s->world, NULL, BRS_ALL_BODIES, 0, 0);
    assert_int_equal(play(s, effect, AT_REST, 2).index, old.index);
    run_to(s, 205);
    assert_int_equal(particles(s), 11);
    hashes[altered] = brs_world_hash(s->world);
  }
  assert_int_equal(hashes[0], hashes[1]);
}

static void two_explosions_in_one_frame_differ_unless_their_seeds_are_equal(void **state) {
  scene *s = *state;
  const brs_hull *hull = fleet_of(s).warship;
  for (int same = 0; same < 2; same++) {
    new_world(s, NULL);
    blow_up(s, hull, AT_REST, same ? 7 : BRS_ANY_SEED);
    blow_up(s, hull, AT_REST, same ? 7 : BRS_ANY_SEED);
    run_to(s, 300);
    assert_int_equal(look(s, BRS_DEBRIS), 60);
    for (int i = 0; i < 30; i++)
      assert_int_equal(brs_distance(s->seen[i].pose.position, s->seen[30 + i].pose.position) == 0, same);
  }
}

static void a_reset_leaves_nothing_of_the_last_battle(void **state) {
  scene *s = *state;
  const battle fresh = {.fleet = fleet_of(s), .seed = 2};
  uint64_t empty = brs_world_hash(s->world);
  size_t empty_size = brs_world_save(s->world, NULL, 0);
  battle host = fresh;
  battle_play(&host, s->world, 100, BATTLE_TURN_US);
  uint64_t first = brs_world_hash(s->world);
  blow_up(s, host.fleet.warship, AT_REST, 1);
  brs_world_reset(s->world);
  assert_int_equal(brs_world_hash(s->world), empty);
  assert_int_equal(brs_world_save(s->world, NULL, 0), empty_size);
  run_to(s, 0);
  assert_true(s->heard_count == 0 && particles(s) == 0 && look(s, BRS_ALL_BODIES) == 0);
  host = fresh;
  battle_play(&host, s->world, 100, BATTLE_TURN_US);
  assert_int_equal(brs_world_hash(s->world), first);
}

static void a_reload_in_mid_death_shows_the_edit_and_repeats_nothing(void **state) {
  scene *s = *state;
  blow_up(s, fleet_of(s).warship, AT_REST, 1);
  run_to(s, 605);
  int64_t before = particles(s);
  uint64_t bodies = hash_of_bodies(s, BRS_ALL_BODIES);
  int heard = s->heard_count;
  put(s, "EXP_PLUMES.ini", "[emitter]\nrate = 200\nduration = 500\nlife = 1000\n");
  assert_int_equal(brs_assets_reload(s->assets).failed, 0);
  run_to(s, 605);
  assert_int_equal(particles(s), before + 21);
  assert_int_equal(hash_of_bodies(s, BRS_ALL_BODIES), bodies);
  assert_int_equal(s->heard_count, heard);
  run_to(s, 60000);
  assert_true(events(s, BRS_EVENT_SCRIPT) == 7 && events(s, BRS_EVENT_FINISHED) == 1);
}

int test_ships(void) {
  const struct CMUnitTest tests[] = {
      scene_test(one_transform_places_a_stretched_turned_and_mirrored_ship_and_its_events),
      scene_test(a_dying_ship_keeps_its_momentum_and_can_still_be_moved),
      scene_test(removing_a_dying_ship_ends_its_script_and_leaves_its_wreckage),
      scene_test(damage_starts_the_emitters_of_the_nearest_whole_target_until_a_repair),
      scene_test(an_effect_rides_on_its_ship_until_the_breakup),
      scene_test(a_stopped_effect_lets_its_particles_live_and_a_killed_one_does_not),
      scene_test(a_kill_leaves_bodies_and_blasts_and_an_erase_takes_only_its_own),
      scene_test(firing_a_burst_again_plays_both_even_just_as_the_first_ends),
      scene_test(a_reused_slot_equals_a_fresh_one),
      scene_test(two_explosions_in_one_frame_differ_unless_their_seeds_are_equal),
      scene_test(a_reset_leaves_nothing_of_the_last_battle),
      scene_test(a_reload_in_mid_death_shows_the_edit_and_repeats_nothing),
  };
  return cmocka_run_group_tests_name("ships", tests, NULL, NULL);
}
