// Solid bodies against the host's circles and walls, and the pools that brs_world_limits sizes.
#include "scene.h"

#define SHOWER "[debris]\ncount = 200\nspeed = 100..3000\ndrag = 0.5\nsize = 2..6\n"
#define BULLET "[debris]\ncount = 1\nspeed = 100\nspread = 0\ndrag = 0.01\nsize = 4\n"

static const brs_vec2 room[] = {{-90, -90}, {90, -90}, {90, -90}, {90, 90}, {90, 90}, {-90, 90}, {-90, 90}, {-90, -90}};
static const brs_circle rock = {{50, 0}, 20};

static void only_the_kinds_that_are_asked_for_bounce(void **state) {
  scene *s = *state;
  for (int is_solid = 0; is_solid < 2; is_solid++) {
    start_effect(s, BULLET);
    assert_true(brs_world_set_surfaces(s->world, &rock, 1));
    assert_true(brs_world_set_solid(s->world, is_solid ? BRS_DEBRIS : BRS_HULK, 0.5));
    run_to(s, 1000);
    assert_int_equal(look(s, BRS_DEBRIS), 1);
    assert_near(s->seen[0].pose.position.x, is_solid ? 28 - 36 : 100, 0.6);
    assert_near(s->seen[0].pose.velocity.x, is_solid ? -50 : 100, 1.1);
  }
}

static void start_in_a_room(scene *s) {
  start_effect(s, SHOWER);
  assert_true(brs_world_set_solid(s->world, BRS_ALL_BODIES, 0.8));
  assert_true(brs_world_set_walls(s->world, room, 4) && brs_world_set_surfaces(s->world, &rock, 1));
}

static void fast_debris_never_leaves_a_room_or_enters_a_rock(void **state) {
  scene *s = *state;
  start_in_a_room(s);
  for (int ms = 50; ms < 7000; ms += 50) {
    run_to(s, ms);
    assert_int_equal(look(s, BRS_DEBRIS), 200);
    for (const brs_body_info *body = s->seen; body < s->seen + 200; body++) {
      assert_between(brs_max(fabs(body->pose.position.x), fabs(body->pose.position.y)), 0, 90);
      assert_between(brs_distance(body->pose.position, rock.center), rock.radius, INFINITY);
    }
  }
}

static uint64_t hash_after_moving_the_rock(scene *s, int64_t step_us, bool restores) {
  start_in_a_room(s);
  for (int turn = 1; turn <= 10; turn++) {
    run_by(s, 200 * turn, step_us);
    assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{50 - 8 * turn, 0}, 20}, 1));
    size_t size = brs_world_save(s->world, NULL, 0);
    void *bytes = malloc(size);
    brs_world_save(s->world, bytes, size);
    if (restores)
      new_world(s, NULL);
    bool is_well = !restores || brs_world_restore(s->world, bytes, size);
    free(bytes);
    assert_true(is_well);
  }
  return brs_world_hash(s->world);
}

static void bounces_are_the_same_whatever_the_step_and_across_saves(void **state) {
  uint64_t hash = hash_after_moving_the_rock(*state, 200 * MS, false);
  assert_int_equal(hash_after_moving_the_rock(*state, 3333, false), hash);
  assert_int_equal(hash_after_moving_the_rock(*state, 16667, true), hash);
}

static void a_moving_rock_sweeps_a_hulk_aside(void **state) {
  scene *s = *state;
  new_world(s, NULL);
  assert_true(brs_world_set_solid(s->world, BRS_HULK, 0));
  blow_up(s, fleet_of(s).warship, AT_REST, 1);
  run_to(s, 30000);
  for (int x = -700; x <= 700; x += 5) {
    brs_circle moving = {{x, 10}, 100};
    assert_true(brs_world_set_surfaces(s->world, &moving, 1));
    int count = look(s, BRS_HULK);
    assert_int_equal(count, 2);
    for (int i = 0; i < count; i++)
      assert_between(brs_distance(s->seen[i].pose.position, moving.center), 99.999 + s->seen[i].radius, INFINITY);
  }
}

static void a_wall_that_appears_just_ahead_stops_a_body(void **state) {
  scene *s = *state;
  start_effect(s, BULLET);
  assert_true(brs_world_set_solid(s->world, BRS_DEBRIS, 0));
  run_to(s, 1);
  assert_true(brs_world_set_walls(s->world, (brs_vec2[]){{3, -9}, {3, 9}}, 1));
  run_to(s, 1000);
  look(s, BRS_DEBRIS);
  assert_near(s->seen[0].pose.position.x, 1, 0.01);
}

static void limits_size_the_new_pools_and_bad_values_are_refused(void **state) {
  scene *s = *state;
  brs_world_limits limits = brs_default_world_limits();
  limits.max_walls = 3;
  brs_world_destroy(s->world);
  s->world = brs_world_create_with(s->assets, NULL, &limits);
  assert_true(brs_world_set_walls(s->world, room, 3));
  uint64_t hash = brs_world_hash(s->world);
  assert_false(brs_world_set_walls(s->world, room, 4) || brs_world_set_walls(s->world, NULL, 1) ||
               brs_world_set_walls(s->world, (brs_vec2[]){{0, 0}, {NAN, 0}}, 1) || brs_world_set_walls(NULL, room, 1) ||
               brs_world_set_solid(s->world, BRS_HULK, 2) || brs_world_set_solid(NULL, BRS_HULK, 0));
  assert_int_equal(brs_world_hash(s->world), hash);

  limits.max_walls = -1;
  assert_null(brs_world_create_with(s->assets, NULL, &limits));
  assert_null(brs_world_create_with(s->assets, NULL, &(brs_world_limits){0}));
  assert_logged(&s->log, "the limits have no size");
  limits.size = offsetof(brs_world_limits, max_walls); // as an older program's would be
  brs_world_destroy(s->world);
  s->world = brs_world_create_with(s->assets, NULL, &limits);
  assert_true(brs_world_set_walls(s->world, room, 4));
  s->log = (test_log){0};
}

static void the_past_is_kept_only_for_a_life_and_within_its_pools(void **state) {
  scene *s = *state;
  const brs_effect *sparks =
      effect_of(s, "[input x]\n[emitter]\nrate = 9\nlife = 100\ncollide = die\nsize by x = 0, 1");
  for (int is_small = 0; is_small < 2; is_small++) {
    brs_world_limits limits = brs_default_world_limits();
    limits.max_changes = limits.max_past_surfaces = is_small ? 4 : 12;
    brs_world_destroy(s->world);
    s->world = brs_world_create_with(s->assets, NULL, &limits);
    brs_instance instance = play(s, sparks, AT_REST, 1);
    for (int frame = 0; frame < 300; frame++) {
      assert_true(brs_world_advance(s->world, 10 * MS));
      assert_true(brs_world_set_surfaces(s->world, &(brs_circle){{frame, 0}, 9}, 1));
      assert_true(brs_instance_set_input(s->world, instance, "x", frame / 300.0));
    }
    assert_int_equal(stats(s).evicted > 0, is_small);
  }
}

static void an_input_is_held_to_its_range_hashed_and_refused_by_a_wrong_name(void **state) {
  scene *s = *state;
  brs_instance instance = start_effect(s, "[input x]\n[emitter]\nrate = 9");
  uint64_t hash = brs_world_hash(s->world);
  assert_true(brs_instance_set_input(s->world, instance, "x", 7));
  assert_false(brs_instance_set_input(s->world, instance, "y", 0) || brs_instance_set_input(NULL, instance, "x", 0) ||
               brs_instance_set_input(s->world, instance, NULL, 0) ||
               brs_instance_set_input(s->world, instance, "x", NAN) || brs_instance_set_layer(s->world, instance, 9));
  assert_logged(&s->log, "has no input called \"y\"");
  assert_int_equal(brs_world_hash(s->world), hash);
  assert_true(brs_instance_set_input(s->world, instance, "x", 0.5));
  assert_int_not_equal(brs_world_hash(s->world), hash);
  s->log = (test_log){0};
}

int test_surfaces(void) {
  const struct CMUnitTest tests[] = {
      scene_test(only_the_kinds_that_are_asked_for_bounce),
      scene_test(fast_debris_never_leaves_a_room_or_enters_a_rock),
      scene_test(bounces_are_the_same_whatever_the_step_and_across_saves),
      scene_test(a_moving_rock_sweeps_a_hulk_aside),
      scene_test(a_wall_that_appears_just_ahead_stops_a_body),
      scene_test(limits_size_the_new_pools_and_bad_values_are_refused),
      scene_test(the_past_is_kept_only_for_a_life_and_within_its_pools),
      scene_test(an_input_is_held_to_its_range_hashed_and_refused_by_a_wrong_name),
  };
  return cmocka_run_group_tests_name("surfaces", tests, NULL, NULL);
}
