// Shots and parts on the living ship change the preview, and no file.
#include "fixture.h"

#include "editor/model/hits.h"

#define SHIP                                                                                                           \
  CONFIG "width = 200\n[wreckage]\nbreach_time = 0\n[explosions]\n0 = 0,128,128,boom\n1 = 500,0,0,EXP_STARTBREAKUP\n"
#define TURRET STOCK_PREFIX "hulls/turret.ini"

static model *open_ship(void **state) {
  fixture *f = *state;
  fixture_write_square(f, "hull.png", 64);
  fixture_write(f, "boom.ini", "[cue boom]\n");
  fixture_open(f, "ship.ini", SHIP);
  model_set_mode(&f->model, MODE_HITS);
  fixture_settle(f);
  return &f->model;
}

static void shoot(model *m, double x, double y, double strength) {
  brs_hit hit = brs_make_hit((brs_vec2){x, y}, (brs_vec2){0, 0}, 14);
  hit.strength = strength;
  assert_true(hits_add(m, hit));
  model_update(m, true);
}

static bool has_metal_at(const model *m, double x, double y) {
  const stage *shown = &m->preview.stage;
  brs_vec2 point = brs_hull_from_grid(shown->hull, (brs_vec2){x, y});
  brs_ray ray = brs_make_ray(point, (brs_vec2){point.x + 1, point.y});
  return brs_ship_cast_ray(shown->world, shown->ship, &ray);
}

static brs_vec2 first_boom(const model *m) {
  return brs_hull_to_grid(m->preview.stage.hull, g_array_index(m->preview.moments, brs_event, 0).position);
}

static void a_shot_chips_the_ship_and_starts_its_death_until_it_is_repaired(void **state) {
  model *m = open_ship(state);
  assert_true(has_metal_at(m, 250, 60));
  shoot(m, 250, 60, 1);
  shoot(m, 40, 200, 1);
  shoot(m, 900, 900, 1); // a miss
  assert_false(has_metal_at(m, 250, 60));
  assert_near(first_boom(m).x, 40, 1);
  assert_near(first_boom(m).y, 200, 1);
  assert_false(document_is_dirty(m->hull));

  fixture_write(*state, "ship.ini", SHIP "2 = 100,1,1,pop\n");
  fixture_settle(*state);
  assert_false(has_metal_at(m, 250, 60));

  hits_repair(m);
  model_update(m, true);
  assert_true(has_metal_at(m, 250, 60));
  assert_near(first_boom(m).x, 128, 1);
}

static void a_hit_plays_out_and_the_ship_then_waits_for_its_death(void **state) {
  model *m = open_ship(state);
  shoot(m, 128, 128, 1);
  playback_advance(&m->playback, 0.25);
  shoot(m, 60, 60, 1);
  assert_int_equal(m->preview.battle.hits[0].wait_us, 250 * BRS_MILLISECOND);
  assert_int_equal(brs_world_time(m->preview.stage.world), -AFTERMATH_US);
  playback_advance(&m->playback, 100);
  model_update(m, true);
  assert_false(playback_moves(&m->playback));
  assert_int_equal(brs_world_time(m->preview.stage.world), INTACT_US);

  playback_seek(&m->playback, 600 * BRS_MILLISECOND);
  model_update(m, true);
  assert_false(has_metal_at(m, 200, 200));
  playback_restart(&m->playback);
  model_update(m, true);
  assert_true(has_metal_at(m, 200, 200));
  assert_int_equal(brs_world_time(m->preview.stage.world), m->playback.time_us);
}

static void a_part_rides_the_ship_until_its_third_hit(void **state) {
  model *m = open_ship(state);
  assert_true(hits_mount_part(m, TURRET, (brs_vec2){128, 128}, 1));
  for (int hits = 0; hits <= PART_ARMOUR; hits++) {
    model_update(m, true);
    brs_world_stats stats = brs_world_get_stats(m->preview.stage.world);
    assert_int_equal(stats.ships, hits < PART_ARMOUR ? 2 : 1);
    assert_int_equal(stats.hulks, hits == PART_ARMOUR);
    shoot(m, 128, 128, 1);
  }
  hits_remove_parts(m);
  model_update(m, true);
  assert_int_equal(brs_world_get_stats(m->preview.stage.world).hulks, 0);
}

static void hits_and_parts_have_a_limit_and_stay_with_their_hull(void **state) {
  model *m = open_ship(state);
  brs_hit graze = brs_make_burn((brs_vec2){100, 100}, (brs_vec2){110, 100}, 2);
  for (int i = 0; i <= BATTLE_MAX_PARTS; i++)
    assert_int_equal(hits_mount_part(m, TURRET, (brs_vec2){20, 20}, 0.2), i < BATTLE_MAX_PARTS);
  m->preview.battle.hit_count = BATTLE_MAX_HITS - 1;
  for (int i = 0; i < m->preview.battle.hit_count; i++)
    m->preview.battle.hits[i] = (battle_hit){graze, AFTERMATH_US};
  assert_true(hits_add(m, graze));
  assert_false(hits_add(m, graze));

  assert_true(model_open_effect(m, "pop")); // which the hull does not play
  for (int in_hull = 0; in_hull < 2; in_hull++) {
    m->effect_in_hull = in_hull;
    playback_seek(&m->playback, 100 * BRS_MILLISECOND);
    model_update(m, true);
    assert_int_equal(brs_world_count_particles(m->preview.stage.world), 10);
  }
  assert_int_equal(m->preview.battle.hit_count, BATTLE_MAX_HITS);
  fixture_open(*state, "other.ini", SHIP);
  assert_int_equal(m->preview.battle.hit_count + m->preview.battle.part_count, 0);
}

int run_hit_tests(void) {
  const struct CMUnitTest hits[] = {
      FIXTURE_TEST(a_shot_chips_the_ship_and_starts_its_death_until_it_is_repaired),
      FIXTURE_TEST(a_hit_plays_out_and_the_ship_then_waits_for_its_death),
      FIXTURE_TEST(a_part_rides_the_ship_until_its_third_hit),
      FIXTURE_TEST(hits_and_parts_have_a_limit_and_stay_with_their_hull),
  };
  return cmocka_run_group_tests(hits, NULL, NULL);
}
