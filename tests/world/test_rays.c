// Rays meet what is left of hulls.
#include "winged.h"

static void a_ray_ends_on_the_sprites_own_edge_at_any_pose(void **state) {
  scene *s = *state;
  brs_ship_def def = brs_default_ship_def(winged(s, "a.ini", SHATTERS));
  def.pose = (brs_pose){.position = {900, -40}, .angle = 0.7};
  def.scale = 0.5;
  def.tag = 7;
  for (int flips = 0; flips < 4; flips++) {
    brs_world_def world = brs_default_world_def();
    world.y_up = flips & 2;
    new_world(s, &world);
    def.mirrored = flips & 1;
    brs_ship ship = brs_ship_create(s->world, &def);
    brs_vec2 right = brs_launch(0.7, def.mirrored ? -0.5 : 0.5);
    brs_vec2 aside = brs_add(def.pose.position, brs_launch(0.7 + BRS_PI / 2, 40)); // clear of the wing
    brs_ray ray = brs_make_ray(brs_mul_add(aside, right, 232), brs_mul_add(aside, right, -168));
    assert_true(brs_world_cast_ray(s->world, &ray));
    assert_near(brs_distance(ray.point, brs_mul_add(aside, right, 32)), 0, 0.05);
    assert_near(brs_distance(ray.normal, brs_mul(right, 2)), 0, 0.05);
    assert_near(ray.fraction, 0.5, 0.001);
    assert_true(ray.ship.generation == ship.generation && ray.tag == 7);
  }
}

static void a_ray_passes_through_gaps_and_pierces_as_far_as_it_is_told(void **state) {
  scene *s = *state;
  brs_ship ship = brs_ship_add(s->world, winged(s, "a.ini", SHATTERS), AT_REST);
  assert_near(cast(s, 60, -300, 60, 300).point.y, -8, 0.1);
  brs_ray miss = cast(s, 40, -300, 70, -20);
  assert_true(miss.fraction == 1 && miss.ship.generation == 0);
  assert_at(miss.point, 70, -20);

  brs_ray ray = brs_make_ray((brs_vec2){300, 20}, (brs_vec2){-300, 20});
  ray.pierce = 58; // all 48 of the wing
  assert_true(brs_ship_cast_ray(s->world, ship, &ray));
  assert_near(ray.point.x, 22, 1.5);
  assert_near(ray.normal.x, 1, 0.01);
  ray.pierce = 300;
  assert_false(brs_ship_cast_ray(s->world, ship, &ray));

  assert_true(strike(s, ship, -128, 60, 20, 1));
  assert_between(cast(s, -300, 60, 0, 60).point.x, -120, -95);
  assert_true(strike(s, ship, -50, -60, 20, 8));
  assert_false(is_metal(s, -50, -60));
  brs_ship_repair(s->world, ship);
  assert_near(cast(s, -300, 60, 0, 60).point.x, -128, 0.1);
  assert_true(is_metal(s, -50, -60));
}

static void a_ray_finds_the_nearest_that_it_does_not_ignore(void **state) {
  scene *s = *state;
  brs_ship_def def = brs_default_ship_def(winged(s, "a.ini", SHATTERS));
  brs_ship ships[3];
  for (int i = 2; i >= 0; i--) {
    def.pose = at(1000 * i, 0);
    def.tag = 1u << i;
    ships[i] = brs_ship_create(s->world, &def);
  }
  brs_ship turret = brs_part_add(s->world, ships[0], def.hull, at(-300, 0));
  brs_ray ray = cast(s, -900, 0, 3000, 0);
  assert_int_equal(ray.ship.generation, turret.generation);
  assert_near(ray.point.x, -428, 0.1);
  ray.ignored = ships[0];
  assert_true(brs_world_cast_ray(s->world, &ray) && ray.tag == 2);
  ray.ignored_tags = 2;
  assert_true(brs_world_cast_ray(s->world, &ray) && ray.tag == 4);
}

static void a_ray_sees_each_change_since_the_last_one(void **state) {
  scene *s = *state;
  const brs_hull *hull = winged(s, "a.ini", SHATTERS);
  assert_false(is_metal(s, 0, 0));
  brs_ship ship = brs_ship_add(s->world, hull, AT_REST);
  assert_true(is_metal(s, 0, 0));
  brs_ship_move(s->world, ship, (brs_pose){.position = {1000, 0}, .velocity = {0, 1000}});
  assert_true(is_metal(s, 1000, 0));
  run_to(s, 1000);
  brs_ship turret = brs_part_add(s->world, ship, hull, AT_REST);
  assert_true(is_metal(s, 1000, 1000));
  brs_ship_move(s->world, turret, at(1000, 0));
  assert_true(is_metal(s, 2000, 1000));
  brs_body body = brs_part_break_off(s->world, turret, (brs_vec2){0, 0}, 1);
  assert_int_equal(cast(s, 1990, 1000, 2000, 1000).body.generation, body.generation);
  brs_body_drive(s->world, body, at(-5000, 0));
  assert_true(is_metal(s, -5000, 0));
  brs_ship_remove(s->world, ship);
  assert_false(is_metal(s, 1000, 1000));
}

static void a_ray_meets_slabs_and_hulks_and_passes_between_them(void **state) {
  scene *s = *state;
  for (int tears = 0; tears < 2; tears++) {
    new_world(s, NULL);
    const brs_hull *hull = tears ? winged(s, "a.ini", TEARS "[cuts]\n0 = 0,64, 256,64\n")
                                 : winged(s, "b.ini", SHATTERS "[cuts]\n0 = 0,64, 256,64\n");
    brs_ship ship = brs_ship_add(s->world, hull, AT_REST);
    assert_true(strike(s, ship, -50, 60, 20, 8));
    brs_ship_explode(s->world, ship, 1);
    run_to(s, 100);
    assert_int_equal(look(s, BRS_HULK), 2);
    int bow = s->seen[1].pose.position.y < s->seen[0].pose.position.y;
    assert_int_equal(cast(s, -50, -300, -50, 0).body.generation, s->handles[bow].generation);
    assert_true(is_metal(s, -50, -100) && is_metal(s, -50, 0) && !is_metal(s, -50, 60));
    brs_body_drive(s->world, s->handles[bow], at(0, -1000));
    brs_ray ray = cast(s, -50, -300, -50, 0);
    assert_int_equal(ray.body.generation, s->handles[!bow].generation);
    assert_near(ray.point.y, -64, 14);
    ray.ignores_hulks = true;
    assert_false(brs_world_cast_ray(s->world, &ray));

    brs_hit hit = brs_make_hit((brs_vec2){-50, 0}, (brs_vec2){0, 0}, 20);
    hit.strength = 8;
    assert_true(brs_body_hit(s->world, s->handles[!bow], &hit));
    assert_false(is_metal(s, -50, 0));
  }
}

static void a_bad_ray_is_refused(void **state) {
  scene *s = *state;
  brs_ray ray = brs_make_ray((brs_vec2){NAN, 0}, (brs_vec2){0, 0});
  brs_ship_add(s->world, winged(s, "a.ini", SHATTERS), AT_REST);
  assert_false(brs_world_cast_ray(NULL, &ray) || brs_world_cast_ray(s->world, NULL) ||
               brs_world_cast_ray(s->world, &ray) || brs_world_cast_ray(s->world, &(brs_ray){0}));
  assert_logged(&s->log, "a ray's start is nan");
  assert_logged(&s->log, "start from brs_make_ray()");
  assert_near(cast(s, -1e9, 0, 1e9, 0).point.x, -128, 0.1);
}

int test_rays(void) {
  const struct CMUnitTest tests[] = {
      scene_test(a_ray_ends_on_the_sprites_own_edge_at_any_pose),
      scene_test(a_ray_passes_through_gaps_and_pierces_as_far_as_it_is_told),
      scene_test(a_ray_finds_the_nearest_that_it_does_not_ignore),
      scene_test(a_ray_sees_each_change_since_the_last_one),
      scene_test(a_ray_meets_slabs_and_hulks_and_passes_between_them),
      scene_test(a_bad_ray_is_refused),
  };
  return cmocka_run_group_tests_name("rays", tests, NULL, NULL);
}
