// The battle with no picture. With the argument "full", only its hour, and that with whole fleets.
#include <malloc.h>
#include <string.h>

#include "battle/battle.h"
#include "support.h"

#define MINUTE (60 * BRS_SECOND)

static test_heap heap;
static test_log diagnostics;
static brs_assets *assets;
static int hour_strength = 3; // a cruiser, a frigate and a fighter a side

static battle *start(uint32_t seed, int strength) {
  battle *scene = battle_create(assets, seed, strength);
  assert_non_null(scene);
  return scene;
}

static uint64_t hash_after_ten_seconds(uint32_t seed, int fps) {
  battle *scene = start(seed, FLEET_SIZE);
  for (int frame = 1; frame <= 10 * fps; frame++)
    battle_advance(scene, frame * BRS_SECOND / fps - brs_world_time(scene->effects.world));
  assert_true(scene->game.losses[NAVY] + scene->game.losses[LUMEN] > 0);
  uint64_t hash = brs_world_hash(scene->effects.world);
  battle_destroy(scene);
  return hash;
}

static void a_seed_gives_one_battle_at_any_frame_rate(void **state) {
  (void)state;
  uint64_t hash = hash_after_ten_seconds(1, 7);
  assert_int_equal(hash_after_ten_seconds(1, 144), hash);
  assert_int_not_equal(hash_after_ten_seconds(2, 7), hash);
}

static void check_missiles(const battle *scene, int *seen) {
  for (int i = 0; i < MAX_SHOTS; i++) {
    const shot *each = &scene->game.shots[i];
    if (each->weapon && each->weapon->kind == MISSILE) {
      assert_near(angle_between(each->pose.angle, atan2(each->pose.velocity.y, each->pose.velocity.x)), 0, 1e-6);
      assert_true(brs_instance_is_playing(scene->effects.world, scene->effects.trails[i]));
      ++*seen;
    }
  }
}

// A pod lands on its tail, so its nose points away from the rock.
static void check_landed_pods(const battle *scene, int *seen) {
  static brs_body pods[4096];
  int count = brs_world_find_bodies(scene->effects.world, NULL, BRS_POD, pods, COUNT(pods));
  for (int i = 0; i < count; i++) {
    brs_body_info pod;
    if (!brs_body_get_info(scene->effects.world, pods[i], &pod) || !pod.landed)
      continue;
    int rock = brs_nearest_surface(pod.pose.position, scene->game.asteroids, ASTEROID_COUNT, 2 * pod.radius);
    assert_true(rock >= 0);
    double up = heading_to(scene->game.asteroids[rock].center, pod.pose.position);
    assert_near(angle_between(up, pod.pose.angle), 0, 5 * BRS_PI / 180);
    ++*seen;
  }
}

static void fleets_trade_missiles_and_losses_and_pods_land_feet_first(void **state) {
  (void)state;
  battle *scene = start(1, FLEET_SIZE);
  int missiles = 0, pods = 0, damaged = 0, lost[RANKS] = {0};
  double shake = 0;
  while (scene->game.time_us < 40 * BRS_SECOND) {
    battle_advance(scene, TICK_US);
    assert_true(game_count_ships(&scene->game, NAVY) + game_count_ships(&scene->game, LUMEN) >= 100);
    check_missiles(scene, &missiles);
    shake = fmax(shake, scene->lens.shake);
    for (const message *news = scene->game.messages; news < scene->game.messages + scene->game.message_count; news++) {
      damaged += news->kind == TURRET_LOST;
      lost[scene->game.ships[news->ship == NOBODY ? 0 : news->ship].rank] += news->kind == SHIP_DESTROYED;
    }
  }
  check_landed_pods(scene, &pods);
  assert_true(missiles > 0 && pods > 0 && damaged > 0 && shake > 0);
  assert_true(lost[FIGHTER] > 0 && lost[FRIGATE] > 0 && lost[CRUISER] > 0);
  assert_true(scene->game.losses[NAVY] > 0 && scene->game.losses[LUMEN] > 0);
  assert_int_equal(brs_world_get_stats(scene->effects.world).evicted, 0);
  assert_string_equal(diagnostics.text, "");
  battle_destroy(scene);
}

static void turrets_aim_and_beams_and_shots_end_on_the_metal(void **state) {
  (void)state;
  battle *scene = start(1, 18);
  const brs_world *world = scene->effects.world;
  int beams[ARC + 1] = {0}, hits = 0, on_metal = 0, turrets_lost = 0;
  while (scene->game.time_us < 40 * BRS_SECOND) {
    battle_advance(scene, TICK_US);
    for (const message *news = scene->game.messages; news < scene->game.messages + scene->game.message_count; news++) {
      const ship *subject = &scene->game.ships[news->ship];
      const gun_effects *shown = &scene->effects.ships[news->ship].guns[news->mount == NOBODY ? 0 : news->mount];
      if (news->kind == TURRET_LOST) {
        assert_int_not_equal(brs_ship_get_state(world, shown->turret), BRS_SHIP_ALIVE);
        turrets_lost++;
      } else if (news->kind == HIT_SHIELD && scene->game.ships[news->met.ship].shield > 0 &&
                 news->met.metal.index ==
                     scene->effects.ships[news->met.ship].ship.index) { // turrets have turned since
        brs_ray ray = brs_make_ray(pose_point(news->pose, vec(2, 0)), pose_point(news->pose, vec(-2, 0)));
        on_metal += brs_world_cast_ray(world, &ray);
        hits++;
      } else if (news->kind == HIT_SOLID && subject->alive && news->mount != NOBODY &&
                 subject->guns[news->mount].burning > 0) {
        brs_pose turret = brs_ship_get_pose(world, shown->turret);
        assert_near(angle_between(turret.angle - QUARTER_TURN, heading_to(turret.position, news->pose.position)), 0,
                    1e-3);
        assert_true(brs_instance_is_playing(world, shown->beam));
        beams[news->weapon->kind]++;
      }
    }
  }
  assert_between((double)on_metal / hits, 0.99,
                 1); // a ray samples the metal, so another may miss a corner that it grazed
  assert_true(turrets_lost > 0 && beams[BEAM] > 0 && beams[ARC] > 0);
  battle_destroy(scene);
}

static void the_players_ship_follows_orders_and_no_others(void **state) {
  (void)state;
  battle *scene = start(1, 3);
  ship *own = &scene->game.ships[scene->game.player = 2];
  own->orders = (orders){.heading = 2};
  battle_advance(scene, 2 * BRS_SECOND);
  assert_near(angle_between(own->pose.angle, 2), 0, 0.01);
  assert_near(vec_length(own->pose.velocity), 0, 0.05 * class_of(own)->speed);

  own->orders.guns = true;
  battle_advance(scene, TICK_US);
  int shots = 0;
  for (int i = 0; i < MAX_SHOTS; i++)
    shots += scene->game.shots[i].weapon && scene->game.shots[i].owner == scene->game.player;
  assert_int_equal(shots, 2);
  battle_destroy(scene);
}

// A save holds all that is in use within the pools, so its size shows a leak that the heap would not.
static void an_hour_of_battle_holds_memory_flat(void **state) {
  (void)state;
  battle *scene = start(3, hour_strength);
  const brs_world *world = scene->effects.world;
  long allocations = heap.allocations;
  size_t heap_bytes = mallinfo2().uordblks;
  double in_use[3] = {0}; // the mean of each third of the hour
  for (int minute = 0; minute < 60; minute++) {
    int losses = scene->game.losses[NAVY] + scene->game.losses[LUMEN];
    battle_advance(scene, MINUTE);
    assert_true(scene->game.losses[NAVY] + scene->game.losses[LUMEN] > losses);
    in_use[minute / 20] += (double)brs_world_save(world, NULL, 0) / 20;
  }
  assert_int_equal(heap.allocations, allocations);
  assert_int_equal(mallinfo2().uordblks, heap_bytes);
  assert_int_equal(brs_world_get_stats(world).evicted, 0);
  assert_between(in_use[2] / in_use[0], 0.75, 1.25);
  print_message("%d ships lost; bytes in use by thirds: %.0f, %.0f, %.0f, of %zu\n",
                scene->game.losses[NAVY] + scene->game.losses[LUMEN], in_use[0], in_use[1], in_use[2],
                brs_world_get_stats(world).bytes);
  battle_destroy(scene);
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "full") == 0) {
    hour_strength = FLEET_SIZE;
    cmocka_set_test_filter("an_hour*");
  }
  brs_assets_def def = brs_default_assets_def();
  def.allocator = test_allocator(&heap);
  def.logger = test_logger(&diagnostics);
  assets = brs_assets_create(&def);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_seed_gives_one_battle_at_any_frame_rate),
      cmocka_unit_test(fleets_trade_missiles_and_losses_and_pods_land_feet_first),
      cmocka_unit_test(turrets_aim_and_beams_and_shots_end_on_the_metal),
      cmocka_unit_test(the_players_ship_follows_orders_and_no_others),
      cmocka_unit_test(an_hour_of_battle_holds_memory_flat),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  brs_assets_destroy(assets);
  return failures;
}
