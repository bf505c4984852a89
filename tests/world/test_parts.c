// Turrets and modules, and a ship that changes its picture.
#include "scene.h"

#define DEATH "[config]\nescapepods = 0\n[explosions]\n1 = 100,0,0,EXP_STARTBREAKUP\n"
#define HALVES DEATH "[wreckage]\nstyle = tear\nhulk_speed = 50\n[cuts]\n0 = 0,160, 256,160\n" // at y = 32
#define STERN at(0, 90)

static const brs_hull *turret_of(scene *s) {
  return hull_of(s, "[config]\nescapepods = 0\n[explosions]\n1 = 300,0,0,EXP_STARTBREAKUP\n[wreckage]\nhulk = no\n");
}

static brs_ship mount(scene *s, brs_ship ship, const brs_hull *hull, brs_pose pose, brs_part_fate fate) {
  brs_part_def def = brs_default_part_def(hull);
  def.ship = ship;
  def.pose = pose;
  def.scale = 0.1;
  def.fate = fate;
  def.tag = 7;
  return brs_part_create(s->world, &def);
}

static void assert_state(const scene *s, brs_ship ship, brs_ship_state state) {
  assert_int_equal(brs_ship_get_state(s->world, ship), state);
}

static void a_part_follows_its_ships_motion_scale_and_mirroring(void **state) {
  scene *s = *state;
  brs_ship_def def = brs_default_ship_def(hull_of(s, HALVES));
  def.scale = 2;
  def.pose = (brs_pose){{100, 0}, 0, {10, 0}, BRS_PI / 2};
  brs_ship ship = brs_ship_create(s->world, &def);
  brs_ship turret = brs_part_add(s->world, ship, turret_of(s), at(30, 0));
  brs_ship barrel = brs_part_add(s->world, turret, turret_of(s), at(5, 0));
  run_to(s, 1000);
  assert_at(brs_ship_get_pose(s->world, turret).position, 110, 60);
  assert_at(brs_ship_get_pose(s->world, turret).velocity, 10 - 30 * BRS_PI, 0);

  brs_ship_move(s->world, ship, AT_REST);
  brs_ship_move(s->world, turret, (brs_pose){.position = {30, 0}, .angle = BRS_PI / 2});
  assert_at(brs_ship_get_pose(s->world, barrel).position, 60, 10);
  brs_ship_set_mirrored(s->world, ship, true);
  assert_at(brs_ship_get_pose(s->world, barrel).position, -60, 10);
  assert_near(brs_ship_get_pose(s->world, barrel).angle, -BRS_PI / 2, 1e-9);
  assert_at(brs_ship_to_world(s->world, turret, (brs_vec2){5, 0}), -60, 10);
  assert_at(brs_ship_to_local(s->world, turret, (brs_vec2){-60, 10}), 5, 0);
  assert_int_equal(brs_part_get_ship(s->world, barrel).generation, turret.generation);
  assert_state(s, brs_part_get_ship(s->world, ship), BRS_SHIP_GONE);
}

static void an_effect_on_a_turret_turns_with_it_and_survives_a_new_hull(void **state) {
  scene *s = *state;
  const brs_hull *banking = hull_of(s, DEATH "[wreckage]\nhulk = no\n");
  brs_ship ship = brs_ship_add(s->world, hull_of(s, HALVES), at(100, 0));
  brs_ship turret = brs_part_add(s->world, ship, turret_of(s), at(30, 0));
  brs_instance_def def = brs_default_instance_def(effect_of(s, "[cue ping]\ndelay = 50\n"));
  def.ship = turret;
  def.pose = at(8, 0);
  brs_instance_create(s->world, &def);
  brs_ship_move(s->world, turret, (brs_pose){.position = {30, 0}, .angle = BRS_PI / 2});
  assert_true(brs_ship_set_hull(s->world, turret, banking));
  assert_true(brs_ship_set_hull(s->world, ship, banking));
  run_to(s, 50);
  assert_int_equal(events(s, BRS_EVENT_CUE), 1);
  assert_at(s->picked[0].position, 130, 8);

  brs_ship_explode(s->world, ship, 1);
  assert_false(brs_ship_set_hull(s->world, ship, banking));
  run_to(s, 150);
  assert_int_equal(look(s, BRS_HULK), 1); // the turret, since the new hull leaves none
}

static void removing_a_ship_removes_its_parts_without_an_event(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, hull_of(s, HALVES), AT_REST);
  brs_ship barrel = brs_part_add(s->world, brs_part_add(s->world, ship, turret_of(s), STERN), turret_of(s), AT_REST);
  assert_int_equal(stats(s).ships, 3);
  brs_ship_remove(s->world, ship);
  assert_state(s, barrel, BRS_SHIP_GONE);
  assert_int_equal(stats(s).ships, 0);
  run_to(s, 10);
  assert_int_equal(s->heard_count, 0);
}

static void a_part_that_is_shot_off_becomes_a_hulk_piece(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, hull_of(s, HALVES), (brs_pose){.velocity = {5, 0}});
  brs_ship turret = mount(s, ship, turret_of(s), STERN, BRS_PART_STAYS);
  brs_body_info body = info_of(s, brs_part_break_off(s->world, turret, (brs_vec2){0, 40}, 1));
  assert_int_equal(body.kind, BRS_HULK);
  assert_int_equal(body.tag, 7);
  assert_at(body.pose.velocity, 5, 40);
  assert_between(brs_distance(body.pose.position, STERN.position), 0, 10);
  assert_state(s, turret, BRS_SHIP_GONE);
  assert_int_equal(brs_part_break_off(s->world, ship, (brs_vec2){0, 40}, 1).generation, 0);
  run_to(s, 10);
  assert_int_equal(events(s, BRS_EVENT_FINISHED), 1);
  assert_state(s, ship, BRS_SHIP_ALIVE);
}

static void at_a_breakup_parts_fly_off_or_stay_on_their_slab(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, hull_of(s, HALVES), AT_REST);
  brs_ship stays = mount(s, ship, turret_of(s), STERN, BRS_PART_STAYS);
  mount(s, ship, turret_of(s), at(0, -40), BRS_PART_FLIES);
  brs_ship_explode(s->world, ship, 1);
  run_to(s, 1000);
  assert_state(s, stays, BRS_SHIP_GONE);
  assert_int_equal(events(s, BRS_EVENT_FINISHED), 2 + (brs_ship_get_state(s->world, ship) == BRS_SHIP_GONE));
  assert_int_equal(look(s, BRS_HULK), 3);
  assert_int_equal(s->seen[2].tag, 7);
  assert_true(s->seen[2].pose.velocity.y < 0);

  int stern = s->seen[1].pose.position.y > s->seen[0].pose.position.y;
  brs_vec2 middle = s->seen[stern].pose.position;
  brs_body slabs[] = {s->handles[!stern], s->handles[stern]};
  brs_body_explode(s->world, slabs[0], NULL, 1);
  assert_int_equal(look(s, BRS_HULK), 2);
  brs_body_explode(s->world, slabs[1], NULL, 1);
  assert_int_equal(look(s, BRS_HULK), 2);
  assert_int_equal(s->seen[1].tag, 7);
  assert_between(brs_distance(s->seen[1].pose.position, middle), 0, 30);
  assert_true(middle.y > 110);
}

static void a_part_goes_with_the_slab_that_it_stayed_on(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, hull_of(s, HALVES), AT_REST);
  mount(s, ship, turret_of(s), STERN, BRS_PART_STAYS);
  brs_ship_explode(s->world, ship, 1);
  run_to(s, 100000);
  assert_int_equal(stats(s).ships, 0);
  assert_int_equal(stats(s).instances, 1);
  brs_world_fade_bodies(s->world, NULL, BRS_HULK, 0, 0);
  assert_int_equal(stats(s).instances, 0);
}

static void a_part_dies_by_itself_and_may_outlast_its_ship(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, hull_of(s, HALVES), AT_REST);
  brs_ship turret = mount(s, ship, turret_of(s), STERN, BRS_PART_FLIES);
  brs_ship_explode(s->world, turret, 1);
  brs_ship_explode(s->world, ship, 1);
  run_to(s, 200);
  assert_state(s, turret, BRS_SHIP_DYING);
  assert_false(brs_ship_move(s->world, turret, AT_REST));
  run_to(s, 300);
  assert_int_equal(events(s, BRS_EVENT_BREAKUP), 2);
  assert_at(s->picked[1].position, 0, 90);
  assert_int_equal(look(s, BRS_HULK), 2);
}

static void a_turret_takes_rays_and_hits_and_keeps_them_through_a_new_hull(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, hull_of(s, HALVES), AT_REST);
  brs_ship turret = mount(s, ship, turret_of(s), at(300, 0), BRS_PART_FLIES);
  brs_ray ray = brs_make_ray((brs_vec2){300, 100}, (brs_vec2){300, -100});
  assert_true(brs_ship_cast_ray(s->world, ship, &ray));
  assert_int_equal(ray.ship.index, turret.index);
  double edge = ray.point.y;
  brs_hit hit = brs_make_hit(ray.point, (brs_vec2){0, -1}, 5);
  hit.strength = 8;
  assert_true(brs_ship_hit(s->world, turret, &hit));
  assert_true(brs_ship_set_hull(s->world, turret, hull_of(s, DEATH)));
  assert_true(brs_world_cast_ray(s->world, &ray));
  assert_between(edge - ray.point.y, 2, 10);

  double bitten = ray.point.y;
  brs_body body = brs_part_break_off(s->world, turret, (brs_vec2){0, 0}, 1);
  assert_true(brs_world_cast_ray(s->world, &ray));
  assert_int_equal(ray.body.generation, body.generation);
  assert_near(ray.point.y, bitten, 0.1);
}

// The late peer has also missed the loss of one turret.
static void parts_meet_the_same_end_when_the_kill_comes_late(void **state) {
  scene *s = *state;
  const brs_hull *hull = hull_of(s, HALVES), *turret = turret_of(s);
  uint8_t message[BRS_KILL_SIZE];
  brs_body_info last[2];
  for (int is_late = 0; is_late < 2; is_late++) {
    new_world(s, NULL);
    brs_ship ship = brs_ship_add(s->world, hull, (brs_pose){{0, 0}, 0, {40, 0}, 1});
    for (int i = !is_late; i < 8; i++)
      mount(s, ship, turret, at(0, 100 - 20 * i), i < 7 ? BRS_PART_EITHER : BRS_PART_FLIES);
    run_to(s, is_late ? 900 : 200);
    assert_true(is_late || brs_kill_encode(s->world, ship, NULL, 5, message));
    assert_true(brs_kill_play(s->world, ship, message));
    run_to(s, 1000);
    int count = look(s, BRS_HULK);
    last[is_late] = s->seen[count - 1];
  }
  assert_int_equal(last[1].tag, 7);
  assert_at(last[1].pose.position, last[0].pose.position.x, last[0].pose.position.y);
}

static void bad_parts_are_refused(void **state) {
  scene *s = *state;
  const brs_hull *hull = turret_of(s);
  brs_ship ship = brs_ship_add(s->world, hull, AT_REST), top = ship;
  for (int depth = 1; depth <= BRS_MAX_PART_DEPTH + 1; depth++) {
    top = brs_part_add(s->world, top, hull, AT_REST);
    assert_state(s, top, depth <= BRS_MAX_PART_DEPTH ? BRS_SHIP_ALIVE : BRS_SHIP_GONE);
  }
  brs_ship refused[] = {brs_part_add(s->world, (brs_ship){0}, hull, AT_REST),
                        brs_part_add(s->world, ship, NULL, AT_REST),
                        brs_part_add(s->world, ship, hull, at(NAN, 0)),
                        brs_part_add(NULL, ship, hull, AT_REST),
                        brs_part_create(s->world, NULL),
                        brs_part_create(s->world, &(brs_part_def){.hull = hull, .ship = ship, .scale = 1})};
  for (int i = 0; i < BRS_COUNT(refused); i++)
    assert_state(s, refused[i], BRS_SHIP_GONE);
  assert_int_equal(stats(s).ships, 1 + BRS_MAX_PART_DEPTH);
  assert_false(brs_ship_set_hull(s->world, ship, NULL));
}

static void save_and_restore(scene *s) {
  size_t size = brs_world_save(s->world, NULL, 0);
  void *bytes = malloc(size);
  brs_world_save(s->world, bytes, size);
  assert_true(brs_world_restore(s->world, bytes, size));
  free(bytes);
}

// Ships keep arriving, each with a turret that dies, some with barrels, and one that is shot off.
static uint64_t skirmish(scene *s, const brs_hull *hulls[2], const brs_world_def *def, int64_t step_us, bool restores) {
  new_world(s, def);
  for (uint32_t round = 1; round <= 30; round++) {
    brs_ship ship = brs_ship_add(s->world, hulls[0], (brs_pose){{0, 0}, 0, {9, 0}, 1}), turrets[4];
    for (int i = 0; i < BRS_COUNT(turrets); i++)
      turrets[i] = brs_part_add(s->world, ship, hulls[1], at(0, 100 - 40 * i));
    brs_part_add(s->world, turrets[round % 4], hulls[1], at(0, -5));
    for (int i = 0; i < BRS_COUNT(turrets); i++) {
      brs_hit hit = brs_make_hit(brs_ship_get_pose(s->world, turrets[i]).position, (brs_vec2){0, 0}, 20);
      brs_ship_hit(s->world, turrets[i], &hit);
    }
    brs_ship_explode(s->world, turrets[1], round);
    brs_part_break_off(s->world, turrets[2], (brs_vec2){9, 9}, round);
    brs_ship_explode(s->world, ship, round);
    if (restores)
      save_and_restore(s);
    run_by(s, 70.0 * round, step_us);
  }
  brs_world_fade_bodies(s->world, NULL, BRS_ALL_BODIES, 500 * MS, 0);
  return brs_world_hash(s->world);
}

static void parts_play_alike_in_any_steps_across_saves_and_in_full_pools(void **state) {
  scene *s = *state;
  const brs_hull *hulls[] = {hull_of(s, HALVES), turret_of(s)};
  brs_world_def defs[] = {brs_default_world_def(), brs_default_world_def()};
  defs[1].max_ships = 7;
  defs[1].max_instances = defs[1].max_hulks = 1;
  for (int i = 0; i < BRS_COUNT(defs); i++) {
    uint64_t hash = skirmish(s, hulls, &defs[i], 70 * MS, false);
    assert_int_equal(skirmish(s, hulls, &defs[i], 7 * MS, false), hash);
    assert_int_equal(skirmish(s, hulls, &defs[i], 70 * MS, true), hash);
  }
}

static void a_rollback_puts_back_a_turret_that_was_turned_holed_and_shot_off(void **state) {
  scene *s = *state;
  const brs_hull *hull = hull_of(s, HALVES), *gun = turret_of(s);
  brs_world_limits limits = brs_default_world_limits();
  limits.max_snapshots = 1;
  brs_world_destroy(s->world);
  s->world = brs_world_create_with(s->assets, NULL, &limits);
  brs_ship ship = brs_ship_add(s->world, hull, AT_REST), stays = mount(s, ship, gun, STERN, BRS_PART_STAYS);
  brs_ship lost = mount(s, ship, gun, at(0, -40), BRS_PART_FLIES);
  brs_hit hit = brs_make_hit(STERN.position, (brs_vec2){0, 1}, 6);
  assert_true(brs_ship_hit(s->world, stays, &hit) && brs_world_take_snapshot(s->world, 0));
  uint64_t before = brs_world_hash(s->world), after[2];
  for (int round = 0; round < 2; round++) {
    assert_true(brs_ship_hit(s->world, stays, &hit) && brs_ship_hit(s->world, ship, &hit));
    assert_true(brs_ship_move(s->world, stays, (brs_pose){.position = STERN.position, .angle = 1}));
    brs_part_break_off(s->world, lost, (brs_vec2){9, 9}, 1);
    assert_true(brs_ship_kill(s->world, ship, STERN.position, 1) && brs_world_advance(s->world, BRS_SECOND));
    assert_state(s, lost, BRS_SHIP_GONE);
    after[round] = brs_world_hash(s->world);
    assert_true(brs_world_roll_back(s->world, 0) && brs_world_hash(s->world) == before);
    assert_state(s, lost, BRS_SHIP_ALIVE);
  }
  assert_int_equal(after[0], after[1]);
}

static void a_turrets_angle_is_in_the_hash(void **state) {
  scene *s = *state;
  brs_ship turret = brs_part_add(s->world, brs_ship_add(s->world, turret_of(s), AT_REST), turret_of(s), AT_REST);
  uint64_t before = brs_world_hash(s->world);
  brs_ship_move(s->world, turret, (brs_pose){.angle = 1});
  assert_int_not_equal(brs_world_hash(s->world), before);
}

int test_parts(void) {
  const struct CMUnitTest tests[] = {
      scene_test(a_part_follows_its_ships_motion_scale_and_mirroring),
      scene_test(an_effect_on_a_turret_turns_with_it_and_survives_a_new_hull),
      scene_test(removing_a_ship_removes_its_parts_without_an_event),
      scene_test(a_part_that_is_shot_off_becomes_a_hulk_piece),
      scene_test(at_a_breakup_parts_fly_off_or_stay_on_their_slab),
      scene_test(a_part_goes_with_the_slab_that_it_stayed_on),
      scene_test(a_part_dies_by_itself_and_may_outlast_its_ship),
      scene_test(a_turret_takes_rays_and_hits_and_keeps_them_through_a_new_hull),
      scene_test(parts_meet_the_same_end_when_the_kill_comes_late),
      scene_test(bad_parts_are_refused),
      scene_test(parts_play_alike_in_any_steps_across_saves_and_in_full_pools),
      scene_test(a_rollback_puts_back_a_turret_that_was_turned_holed_and_shot_off),
      scene_test(a_turrets_angle_is_in_the_hash),
  };
  return cmocka_run_group_tests_name("parts", tests, NULL, NULL);
}
