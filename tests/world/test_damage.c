// Hits, chips, fires and kills, and their messages.
#include "winged.h"
#include "world/damage.h"

static const brs_source *source_of(const scene *s, brs_ship ship) {
  return brs_source_at(s->world, (int)ship.index);
}

static const brs_damage *map_of(const scene *s, brs_ship ship) {
  return brs_damage_at(s->world, source_of(s, ship)->damage);
}

static int depth_at(const scene *s, brs_ship ship, double x, double y) {
  return map_of(s, ship)->cells[brs_cell_at(source_of(s, ship)->hull, (brs_vec2){x, y})].depth;
}

static void limit_world(scene *s, int max_damaged) {
  brs_world_limits limits = brs_default_world_limits();
  limits.max_damaged = max_damaged;
  brs_world_destroy(s->world);
  s->world = brs_world_create_with(s->assets, NULL, &limits);
}

// ---- Hits

static void hits_add_up_to_a_hole_that_burns_until_it_is_repaired(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, winged(s, "a.ini", SHATTERS), AT_REST);
  assert_false(strike(s, ship, 70, 80, 10, 1));
  assert_true(strike(s, ship, -50, 0, 10, 1));
  assert_in_range(depth_at(s, ship, -50, 0), 1, BRS_HOLE_DEPTH - 1);
  assert_int_equal(stats(s).instances, 0);
  for (int i = 0; i < 2; i++)
    assert_true(strike(s, ship, -50, 0, 10, 1));
  assert_in_range(depth_at(s, ship, -50, 0), BRS_HOLE_DEPTH, BRS_THROUGH_DEPTH - 1);
  assert_int_equal(depth_at(s, ship, -50, 20), 0);
  assert_true(stats(s).instances == 1 && stats(s).shards == 0);
  run_to(s, 2000);
  assert_true(particles(s) > 0 && brs_ship_repair(s->world, ship));
  assert_null(map_of(s, ship));
  run_to(s, 3000);
  assert_int_equal(particles(s), 0);
}

static void few_holes_burn_at_once_and_not_for_ever(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, winged(s, "a.ini", SHATTERS "breach_time = 3000\n"), AT_REST);
  for (int i = 0; i < 6; i++)
    assert_true(strike(s, ship, -50, 40 * i - 100, 8, 3));
  run_to(s, 2900);
  assert_int_equal(stats(s).instances, BRS_MOST_FIRES);
  run_to(s, 4000);
  assert_int_equal(stats(s).instances, 0);
}

static void a_hit_on_an_edge_knocks_off_a_piece_and_whatever_it_severs(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, winged(s, "a.ini", SHATTERS), AT_REST);
  assert_true(strike(s, ship, -128, -60, 14, 0.4));
  assert_int_equal(look(s, BRS_ALL_BODIES), 0);
  assert_true(strike(s, ship, -128, 60, 14, 1));
  assert_int_equal(look(s, BRS_SHARD), 1);
  assert_near(brs_distance(s->seen[0].pose.position, (brs_vec2){-122, 60}), 0, 7);
  assert_true(s->seen[0].pose.velocity.x < -5 && !is_metal(s, -125, 60));

  assert_true(strike(s, ship, 56, 8, 26, 1));
  assert_int_equal(look(s, BRS_SHARD), 2);
  assert_true(s->seen[1].pose.position.x > 80 && !is_metal(s, 120, 0));
  run_to(s, 30000);
  assert_true(look(s, BRS_SHARD) == 0 && !is_metal(s, 120, 0));
}

static void a_ship_is_never_chipped_away_nor_loses_the_seat_of_a_part(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", SHATTERS);
  brs_ship ship = brs_ship_add(s->world, hull, AT_REST);
  brs_part_add(s->world, ship, hull, at(100, 0));
  for (uint32_t i = 0; i < 600; i++) {
    brs_ray ray = brs_make_ray(brs_launch(i, 300), (brs_vec2){0, 0});
    if (brs_ship_cast_ray(s->world, ship, &ray))
      strike(s, ship, ray.point.x, ray.point.y, 12, 0.5);
  }
  int left = 0, all = 0;
  for (int i = 0; i < BRS_DAMAGE_CELLS; i++)
    if (brs_has_cell(&hull->data->breakables.solid_cells, i)) {
      all++;
      left += !map_of(s, ship)->cells[i].chip;
    }
  assert_between(left / (double)all, 0.6, 0.7);
  assert_int_equal(map_of(s, ship)->cells[brs_cell_at(hull, (brs_vec2){100, 0})].chip, 0);
}

static void a_beam_leaves_one_line_however_many_frames_it_takes(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", SHATTERS);
  brs_ship ships[] = {brs_ship_add(s->world, hull, at(0, 0)), brs_ship_add(s->world, hull, at(0, 0))};
  for (int which = 0, frames = 1; which < 2; which++, frames = 40)
    for (int i = 0; i < frames; i++) {
      brs_hit burn =
          brs_make_burn((brs_vec2){-140 + 160.0 * i / frames, 10}, (brs_vec2){-140 + 160.0 * (i + 1) / frames, 10}, 3);
      brs_ship_hit(s->world, ships[which], &burn);
    }
  for (int x = -126; x < 20; x++) {
    assert_in_range(depth_at(s, ships[0], x, 10), 60, BRS_HOLE_DEPTH - 1);
    assert_near(depth_at(s, ships[1], x, 10), depth_at(s, ships[0], x, 10), 1);
    assert_int_equal(depth_at(s, ships[0], x, 20), 0);
  }
  assert_int_equal(stats(s).shards, 0);
}

static void the_first_hole_of_200_ships_survives_100_hits_each_in_the_same_memory(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", SHATTERS);
  long allocations = s->heap.allocations;
  for (uint32_t n = 0; n < 200; n++) {
    brs_ship ship = brs_ship_add(s->world, hull, AT_REST);
    assert_true(strike(s, ship, -50, -90, 10, 3));
    int depth = depth_at(s, ship, -50, -90);
    for (uint32_t i = 1; i < 100; i++)
      strike(s, ship, -50 + 70 * brs_random_signed(n, i), 120 * brs_random(~n, i), 5, 1);
    assert_true(map_of(s, ship)->hit_count > 90 && depth >= BRS_HOLE_DEPTH && depth_at(s, ship, -50, -90) == depth);
  }
  assert_true(s->heap.allocations == allocations && s->log.errors == 0);
}

static void a_full_pool_takes_a_wrecks_map_but_never_a_ships(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", TEARS);
  limit_world(s, 1);
  brs_ship first = brs_ship_add(s->world, hull, AT_REST), second = brs_ship_add(s->world, hull, at(1000, 0));
  assert_true(strike(s, first, -50, 0, 20, 8));
  assert_false(strike(s, second, 950, 0, 20, 8));
  assert_logged(&s->log, "max_damaged is 1");
  brs_ship_explode(s->world, first, 1);
  run_to(s, 100);
  assert_false(is_metal(s, -50, 0));
  assert_true(strike(s, second, 950, 90, 20, 8));
  assert_true(is_metal(s, -50, 0) && is_metal(s, -50, 90) && !is_metal(s, 950, 90));
  limit_world(s, 4097);
  assert_null(s->world);
  assert_logged(&s->log, "must be from 1 to 4096");
}

static void a_map_goes_with_the_last_thing_that_shows_it(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", TEARS);
  brs_ship ship = brs_ship_add(s->world, hull, AT_REST);
  for (brs_part_fate fate = BRS_PART_STAYS; fate <= BRS_PART_FLIES; fate++) {
    brs_part_def def = brs_default_part_def(hull);
    def.ship = ship;
    def.fate = fate;
    assert_true(strike(s, brs_part_create(s->world, &def), -50, 0, 10, 1));
  }
  assert_true(strike(s, ship, -128, 60, 14, 1));
  brs_ship_explode(s->world, ship, 1);
  run_to(s, 30000);
  assert_int_equal(s->world->damage.queues[BRS_WRECKS_DAMAGE].count, 3);
  while (look(s, BRS_HULK) > 0)
    brs_body_explode(s->world, s->handles[0], NULL, 1);
  assert_true(brs_pool_count(&s->world->damage) > 0);
  run_to(s, 60000);
  assert_int_equal(brs_pool_count(&s->world->damage), 0);
}

// ---- Deaths

static void the_tear_runs_through_the_worst_damage(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", TEARS);
  const brs_breakables *all = &hull->data->breakables;
  for (int tear = 0; tear < BRS_TEARS; tear++)
    for (uint32_t seed = 1; seed < 5; seed++) {
      brs_vec2 hole = all->tears[tear].breaches[BRS_BREACHES / 2].position;
      brs_ship ship = brs_ship_add(s->world, hull, AT_REST);
      strike(s, ship, -50, hole.y > 0 ? -100 : 100, 10, 1);
      strike(s, ship, hole.x, hole.y, 8, 4);
      brs_ship_explode(s->world, ship, seed);
      assert_between(brs_seam_distance(all, brs_tear_of(source_of(s, ship)), hole), 0, 8);
    }
}

static void the_first_blast_is_at_the_killing_shot(void **state) {
  scene *s = *state;
  brs_ship ship =
      brs_ship_add(s->world, winged(s, "a.ini", TEARS "[explosions]\n2 = 50,128,128,EXP_FRIGATE\n"), at(500, 0));
  assert_true(brs_ship_kill(s->world, ship, (brs_vec2){436, 96}, 1));
  assert_false(brs_ship_kill(s->world, ship, (brs_vec2){436, 96}, 1));
  run_to(s, 60);
  assert_int_equal(events(s, BRS_EVENT_SCRIPT), 2);
  assert_near(brs_distance(s->picked[0].position, (brs_vec2){436, 96}), 0, 0.05);
  assert_near(brs_distance(s->picked[0].grid, (brs_vec2){64, 224}), 0, 0.05);
  assert_at(s->picked[1].position, 500, 0);
}

// ---- Messages and saves

static void a_hit_message_marks_a_peer_alike_at_another_pose(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", SHATTERS);
  brs_ship here = brs_ship_add(s->world, hull, AT_REST);
  brs_ship there = brs_ship_add(s->world, hull, (brs_pose){.position = {70, 900}, .angle = 2});
  brs_hit hits[] = {brs_make_hit((brs_vec2){-127.3, 11.1}, (brs_vec2){3, 1}, 13.7),
                    brs_make_burn((brs_vec2){-1e6, 0}, (brs_vec2){0, 50}, 2)};
  uint8_t message[BRS_HIT_SIZE];
  for (int i = 0; i < BRS_COUNT(hits); i++)
    assert_true(brs_hit_encode(s->world, here, &hits[i], message) && brs_ship_hit(s->world, here, &hits[i]) &&
                brs_hit_play(s->world, there, message));
  assert_memory_equal(map_of(s, here)->cells, map_of(s, there)->cells, sizeof map_of(s, here)->cells);
  assert_int_equal(stats(s).shards, 2);
  for (int bit = 0; bit < 8 * BRS_HIT_SIZE; bit++) {
    message[bit / 8] ^= (uint8_t)(1 << bit % 8);
    assert_false(brs_hit_play(s->world, there, message));
    message[bit / 8] ^= (uint8_t)(1 << bit % 8);
  }
  assert_logged(&s->log, "the hit message");
}

static void a_kill_message_gives_the_same_death_to_a_late_peer_that_missed_the_hits(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", TEARS);
  uint8_t message[BRS_KILL_SIZE];
  unsigned tears = 0;
  for (int y = -90; y <= 90; y += 45) {
    new_world(s, NULL);
    brs_ship ship = brs_ship_add(s->world, hull, AT_REST);
    assert_true(strike(s, ship, -50, y, 10, 4));
    assert_true(brs_kill_encode(s->world, ship, y ? &(brs_vec2){-50, y} : NULL, 9, message));
    assert_true(brs_kill_play(s->world, ship, message));
    tears |= 1u << source_of(s, ship)->tear;
    run_to(s, 700);
    uint64_t wreck = hash_of_bodies(s, BRS_ALL_BODIES);

    new_world(s, NULL);
    ship = brs_ship_add(s->world, hull, AT_REST);
    run_to(s, 700);
    assert_true(brs_kill_play(s->world, ship, message));
    assert_true(stats(s).hulks == 2 && hash_of_bodies(s, BRS_ALL_BODIES) == wreck);
  }
  assert_true(tears & (tears - 1));
  assert_false(brs_kill_play(s->world, brs_ship_add(s->world, winged(s, "b.ini", TEARS), AT_REST), message));
  assert_logged(&s->log, "for another hull");
  message[5] ^= 1;
  assert_false(brs_kill_play(s->world, brs_ship_add(s->world, hull, AT_REST), message));
  assert_logged(&s->log, "checksum");
}

static void damage_is_hashed_and_goes_on_alike_after_a_restore_and_in_any_steps(void **state) {
  scene *s = *state;
  fleet ships = fleet_of(s);
  new_world(s, NULL);
  battle_shoot(&ships, s->world, 0, BATTLE_SHOTS / 2, BATTLE_TURN_US);
  size_t size = brs_world_save(s->world, NULL, 0);
  void *bytes = malloc(size);
  brs_world_save(s->world, bytes, size);
  assert_true(s->world->damage.queues[BRS_SHIPS_DAMAGE].count > 0 &&
              s->world->damage.queues[BRS_WRECKS_DAMAGE].count > 0);
  battle_shoot(&ships, s->world, BATTLE_SHOTS / 2, BATTLE_SHOTS, BATTLE_TURN_US);
  assert_int_equal(brs_world_hash(s->world), BATTLE_SHOTS_HASH);
  assert_true(brs_world_restore(s->world, bytes, size));
  battle_shoot(&ships, s->world, BATTLE_SHOTS / 2, BATTLE_SHOTS, 3001);
  assert_int_equal(brs_world_hash(s->world), BATTLE_SHOTS_HASH);
  brs_damage_at(s->world, 1)->cells[2000].soot ^= 1;
  assert_int_not_equal(brs_world_hash(s->world), BATTLE_SHOTS_HASH);
  limit_world(s, 1);
  assert_false(brs_world_restore(s->world, bytes, size));
  assert_logged(&s->log, "needs a larger max_damaged");
  free(bytes);
}

static void bad_hits_are_refused_and_change_nothing(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, winged(s, "a.ini", SHATTERS), AT_REST);
  brs_hit hit = brs_make_hit((brs_vec2){0, 0}, (brs_vec2){0, 0}, 5);
  uint64_t hash = brs_world_hash(s->world);
  assert_false(brs_ship_hit(NULL, ship, &hit) || brs_ship_hit(s->world, (brs_ship){0}, &hit) ||
               brs_ship_hit(s->world, ship, NULL) || brs_ship_hit(s->world, ship, &(brs_hit){0}) ||
               brs_body_hit(s->world, (brs_body){0}, &hit) || brs_hit_encode(s->world, ship, &hit, NULL) ||
               brs_hit_play(s->world, ship, NULL) || brs_kill_play(NULL, ship, NULL) ||
               brs_ship_kill(s->world, ship, (brs_vec2){INFINITY, 0}, 1));
  assert_false(strike(s, ship, NAN, 0, 5, 1) || strike(s, ship, 0, 0, -1, 1) || strike(s, ship, 0, 0, 5, 9) ||
               strike(s, ship, 1e14, 0, 5, 1));
  assert_logged(&s->log, "a hit's strength is 9");
  assert_int_equal(brs_world_hash(s->world), hash);
  assert_true(strike(s, ship, 0, 0, 0, 1) && strike(s, ship, 0, 0, 1e14, 8));
}

int test_damage(void) {
  const struct CMUnitTest tests[] = {
      scene_test(hits_add_up_to_a_hole_that_burns_until_it_is_repaired),
      scene_test(few_holes_burn_at_once_and_not_for_ever),
      scene_test(a_hit_on_an_edge_knocks_off_a_piece_and_whatever_it_severs),
      scene_test(a_ship_is_never_chipped_away_nor_loses_the_seat_of_a_part),
      scene_test(a_beam_leaves_one_line_however_many_frames_it_takes),
      scene_test(the_first_hole_of_200_ships_survives_100_hits_each_in_the_same_memory),
      scene_test(a_full_pool_takes_a_wrecks_map_but_never_a_ships),
      scene_test(a_map_goes_with_the_last_thing_that_shows_it),
      scene_test(the_tear_runs_through_the_worst_damage),
      scene_test(the_first_blast_is_at_the_killing_shot),
      scene_test(a_hit_message_marks_a_peer_alike_at_another_pose),
      scene_test(a_kill_message_gives_the_same_death_to_a_late_peer_that_missed_the_hits),
      scene_test(damage_is_hashed_and_goes_on_alike_after_a_restore_and_in_any_steps),
      scene_test(bad_hits_are_refused_and_change_nothing),
  };
  return cmocka_run_group_tests_name("damage", tests, NULL, NULL);
}
