// The sandbox's two scenes, with no picture.
#include "common/random.h"
#include "sandbox/asteroids.h"
#include "sandbox/tnt.h"
#include "support.h"

#define CUBE vec(BLOCK_SIDE, BLOCK_SIDE)
#define RESTING_Y (DECK_Y - BLOCK_SIDE / 2)
#define DEGREE (BRS_PI / 180)

static test_log diagnostics;
static brs_assets *assets;
static tnt *range;
static asteroids *field;

static int begin(void **state) {
  (void)state;
  diagnostics = (test_log){0};
  range = tnt_create(assets);
  field = asteroids_create(assets);
  return range && field ? 0 : -1;
}

static int end(void **state) {
  (void)state;
  tnt_destroy(range);
  asteroids_destroy(field);
  assert_string_equal(diagnostics.text, "");
  return 0;
}

static brs_vec2 position_of(const solid *self) {
  return solid_pose(self).position;
}

// ---- TNT

// A cube on the deck, this far to the right of the charge.
static const solid *add_cube(material kind, double distance) {
  return &tnt_add_block(range, kind, vec(position_of(&range->charge).x + distance, RESTING_Y), CUBE)->solid;
}

static int count_moved_after(int64_t elapsed_us, double distance) {
  brs_vec2 before[MAX_BLOCKS];
  int count = range->block_count, moved = 0;
  for (int i = 0; i < count; i++)
    before[i] = position_of(&range->blocks[i].solid);
  tnt_advance(range, elapsed_us);
  for (int i = 0; i < count; i++)
    moved += !vec_within(position_of(&range->blocks[i].solid), before[i], distance);
  return moved;
}

static void the_opening_scene_stands_until_it_is_blown_up_and_a_reset_rebuilds_it(void **state) {
  (void)state;
  int count = range->block_count;
  brs_vec2 first = position_of(&range->blocks[0].solid);
  assert_near(range->force, 300, 0);
  assert_int_equal(count_moved_after(5 * BRS_SECOND, 2), 0);
  tnt_detonate(range);
  assert_true(count_moved_after(3 * BRS_SECOND, BLOCK_SIDE) >= 15);
  assert_non_null(range->charge.body);
  add_cube(ICE, 100);
  tnt_reset(range);
  assert_int_equal(range->block_count, count);
  assert_near(vec_distance(position_of(&range->blocks[0].solid), first), 0, 1e-9);
  assert_int_equal(brs_world_count_particles(range->arena.world), 0);
}

static void a_block_gets_the_force_less_its_distance_over_its_mass(void **state) {
  (void)state;
  cpSpaceSetGravity(range->arena.space, cpvzero);
  for (material kind = WOOD; kind < MATERIALS; kind++)
    for (int force = 100; force <= 400; force += 100) {
      tnt_clear(range);
      brs_vec2 above = vec_add(position_of(&range->charge), vec(0, -150));
      const solid *cube = &tnt_add_block(range, kind, above, CUBE)->solid;
      tnt_set_force(range, force);
      tnt_detonate(range);
      tnt_advance(range, BRS_SECOND);
      double speed = fmax(force - 150, 0) / materials[kind].density;
      assert_near(-solid_pose(cube).velocity.y, speed, 0.01 * speed);
    }
}

static void a_block_slides_as_far_as_its_friction_allows(void **state) {
  (void)state;
  const double speed = 90, gravity = cpSpaceGetGravity(range->arena.space).y;
  for (material kind = WOOD; kind < MATERIALS; kind++) {
    tnt_clear(range);
    const solid *cube = add_cube(kind, 60);
    tnt_advance(range, BRS_SECOND / 2);
    double start = position_of(cube).x, slide = speed * speed / (2 * materials[kind].friction * gravity);
    cpBodySetVelocity(cube->body, cpv(speed, 0));
    tnt_advance(range, 10 * BRS_SECOND);
    assert_near(position_of(cube).x - start, slide, 0.1 * slide);
  }
}

static void a_block_out_of_reach_moves_only_when_another_hits_it(void **state) {
  (void)state;
  for (int has_striker = 0; has_striker <= 1; has_striker++) {
    tnt_clear(range);
    add_cube(ICE, FIRST_FORCE + 30);
    if (has_striker)
      add_cube(ICE, 120);
    tnt_detonate(range);
    assert_int_equal(count_moved_after(2 * BRS_SECOND, 10), 2 * has_striker);
  }
}

static void the_charge_follows_a_drag_and_may_go_off_in_the_hand(void **state) {
  (void)state;
  tnt_clear(range);
  assert_false(tnt_grab(range, vec(0, -100)));
  assert_false(tnt_grab(range, vec(300, DECK_Y + 10)));
  assert_true(tnt_grab(range, position_of(&range->charge)));
  tnt_drag(range, vec(300, -100));
  tnt_advance(range, BRS_SECOND);
  assert_near(vec_distance(position_of(&range->charge), vec(300, -100)), 0, 2);
  tnt_detonate(range);
  tnt_detonate(range);
  assert_null(range->grip);
  tnt_advance(range, TICK_US);
  brs_blast_info blast;
  assert_int_equal(brs_world_get_blasts(range->arena.world, &blast, 1), 1);
  assert_near(vec_distance(blast.position, vec(300, -100)), 0, 2);
}

static void the_most_force_throws_no_block_through_a_wall(void **state) {
  (void)state;
  random_stream random = {1};
  while (tnt_add_block(range, WOOD, vec(random_between(&random, -900, 900), random_between(&random, -900, 400)), CUBE))
    ;
  assert_int_equal(range->block_count, MAX_BLOCKS);
  tnt_set_force(range, 1e9);
  tnt_detonate(range);
  tnt_advance(range, 2 * BRS_SECOND);
  for (int i = 0; i < MAX_BLOCKS; i++) {
    assert_between(position_of(&range->blocks[i].solid).x, -WALL_X, WALL_X);
    assert_between(position_of(&range->blocks[i].solid).y, -INFINITY, DECK_Y);
  }
}

// ---- Asteroids

// False if it is still in flight after this long.
static bool await_landing(double seconds) {
  for (int tick = 0; field->walker.ground < 0 && tick * TICK < seconds; tick++)
    asteroids_advance(field, TICK_US);
  return field->walker.ground >= 0;
}

static void the_walker_reaches_every_asteroid_and_always_lands_on_its_feet(void **state) {
  (void)state;
  walker *self = &field->walker;
  random_stream random = {1};
  int landings[ASTEROID_COUNT] = {0};
  for (int jump = 0; jump < 400; jump++) {
    self->orders = (walker_orders){.walk = random_between(&random, -1, 1)};
    asteroids_advance(field, (int64_t)(random_between(&random, 0.1, 1) * BRS_SECOND));
    assert_true(self->ground >= 0);
    self->orders.jump = true;
    asteroids_advance(field, BRS_SECOND / 30);
    self->orders.jump = false;
    assert_int_equal(self->ground, -1);
    assert_true(await_landing(10));
    double upright = heading_to(asteroid_field[self->ground].center, position_of(&self->solid));
    assert_near(angle_between(self->up, upright), 0, 5 * DEGREE);
    landings[self->ground]++;
  }
  for (int i = 0; i < ASTEROID_COUNT; i++)
    assert_true(landings[i] > 0);
}

static void fire_at(double heading) {
  field->walker.orders = (walker_orders){.aim = heading, .fire = true};
  asteroids_advance(field, TICK_US);
  field->walker.orders.fire = false;
}

static void a_missile_leaves_at_the_aimed_angle_and_points_where_it_flies(void **state) {
  (void)state;
  const missile *fired = &field->missiles[0];
  fire_at(-100 * DEGREE);
  assert_near(atan2(fired->pose.velocity.y, fired->pose.velocity.x), -100 * DEGREE, 1e-9);
  double turned = 0;
  while (fired->fuel > 0) {
    assert_near(angle_between(fired->pose.angle, atan2(fired->pose.velocity.y, fired->pose.velocity.x)), 0, 1e-6);
    turned = fmax(turned, fabs(angle_between(fired->pose.angle, -100 * DEGREE)));
    asteroids_advance(field, TICK_US);
  }
  assert_true(turned > 10 * DEGREE);
  asteroids_advance(field, 10 * BRS_SECOND);
  assert_false(brs_instance_is_playing(field->arena.world, fired->trail));
}

// From this far above it.
static void shoot(brs_vec2 mark, double distance) {
  cpBodySetPosition(field->walker.solid.body, to_chipmunk(vec_add(mark, vec(0, -distance))));
  fire_at(QUARTER_TURN);
  asteroids_advance(field, BRS_SECOND / 2);
}

static int count_wrecks(void) {
  int count = 0;
  for (int i = 0; i < MAX_WRECKS; i++)
    count += field->derelict.wrecks[i].solid.body != NULL;
  return count;
}

static void a_hulk_falls_under_chipmunk_and_can_be_blown_up_again(void **state) {
  (void)state;
  const brs_world *world = field->arena.world;
  for (int hit = 0; hit < DERELICT_HITS; hit++) {
    assert_int_equal(brs_ship_get_state(world, field->derelict.ship), BRS_SHIP_ALIVE);
    shoot(DERELICT_POSITION, 150);
  }
  asteroids_advance(field, 10 * BRS_SECOND);
  int count = count_wrecks();
  assert_true(count > 1);
  assert_int_equal(brs_world_get_stats(world).hulks, count);
  for (int i = 0; i < count; i++) {
    brs_body_info piece;
    assert_true(brs_body_get_info(world, field->derelict.wrecks[i].piece, &piece));
    assert_near(vec_distance(piece.pose.position, position_of(&field->derelict.wrecks[i].solid)), 0, 1e-6);
    assert_int_equal(brs_nearest_surface(piece.pose.position, asteroid_field, ASTEROID_COUNT, 0), -1);
  }
  shoot(position_of(&field->derelict.wrecks[0].solid), WALKER_RADIUS);
  assert_int_equal(count_wrecks(), count - 1);
  assert_int_equal(brs_world_get_stats(world).hulks, count - 1);
  asteroids_advance(field, 10 * BRS_SECOND);
  assert_int_equal(brs_ship_get_state(world, field->derelict.ship), BRS_SHIP_ALIVE);
}

#define scene_test(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
  brs_assets_def def = brs_default_assets_def();
  def.logger = test_logger(&diagnostics);
  assets = brs_assets_create(&def);
  const struct CMUnitTest tests[] = {
      scene_test(the_opening_scene_stands_until_it_is_blown_up_and_a_reset_rebuilds_it),
      scene_test(a_block_gets_the_force_less_its_distance_over_its_mass),
      scene_test(a_block_slides_as_far_as_its_friction_allows),
      scene_test(a_block_out_of_reach_moves_only_when_another_hits_it),
      scene_test(the_charge_follows_a_drag_and_may_go_off_in_the_hand),
      scene_test(the_most_force_throws_no_block_through_a_wall),
      scene_test(the_walker_reaches_every_asteroid_and_always_lands_on_its_feet),
      scene_test(a_missile_leaves_at_the_aimed_angle_and_points_where_it_flies),
      scene_test(a_hulk_falls_under_chipmunk_and_can_be_blown_up_again),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  brs_assets_destroy(assets);
  return failures;
}
