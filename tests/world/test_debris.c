// The keys of [debris], and what the host may do with wreckage.
#include "scene.h"

#define SHOWER "[debris]\ncount = 200\n"

static void a_shower_has_its_count_speed_spin_size_and_mass(void **state) {
  scene *s = *state;
  start_effect(s, SHOWER "speed = 10..30\nspin = -90..180\nsize = 2..6\nmass = 1..9");
  assert_int_equal(stats(s).debris, 200);
  assert_spans(s, BRS_DEBRIS, speed_of(body), 10, 30);
  assert_spans(s, BRS_DEBRIS, body->pose.spin / BRS_DEGREE, -90, 180);
  assert_spans(s, BRS_DEBRIS, body->radius, 1, 3);
  assert_spans(s, BRS_DEBRIS, body->mass - 4 * (body->radius - 1), 1, 1); // the bigger, the heavier
}

static void direction_spread_and_radius_aim_and_place_a_shower(void **state) {
  scene *s = *state;
  start_effect(s, SHOWER "direction = 90\nspread = 40\nradius = 0");
  assert_spans(s, BRS_DEBRIS, heading_of(body->pose.velocity) / BRS_DEGREE, 70, 110);
  assert_spans(s, BRS_DEBRIS, brs_length(body->pose.position), 0, 0);
  start_effect(s, SHOWER "spread = 360\nradius = 50");
  assert_spans(s, BRS_DEBRIS, heading_of(body->pose.velocity), -BRS_PI, BRS_PI);
  assert_spans(s, BRS_DEBRIS, brs_length(body->pose.position), 0, 50);
  assert_spans(s, BRS_DEBRIS, degrees_between(heading_of(body->pose.position), heading_of(body->pose.velocity)), 0, 0);
}

static void source_starts_the_pieces_on_the_hull(void **state) {
  scene *s = *state;
  put(s, "inside.ini", SHOWER "source = area");
  put(s, "edge.ini", SHOWER "source = outline");
  start_death(s, "[explosions]\n1 = 0,128,128,inside\n2 = 0,128,128,edge\n3 = 9,0,0,EXP_STARTBREAKUP");
  assert_int_equal(look(s, BRS_DEBRIS), 400);
  int deep[2] = {0, 0};
  for (int i = 0; i < 400; i++) {
    brs_vec2 point = s->seen[i].pose.position;
    assert_true(i >= 200 || fleet_is_opaque(point));
    assert_true(brs_dot(point, s->seen[i].pose.velocity) > 0);
    deep[i / 200] += brs_length(point) < 25;
  }
  assert_true(deep[0] > 4 && deep[1] == 0);
}

static void drag_brings_a_piece_to_rest_after_3_over_drag_seconds(void **state) {
  scene *s = *state;
  start_effect(s, "[debris]\ncount = 1\nspread = 0\ndirection = 0\nradius = 0\nspeed = 100\nspin = 90\ndrag = 1.5");
  look(s, BRS_DEBRIS);
  brs_pose last = s->seen[0].pose;
  for (int ms = 10; ms <= 2000; ms += 10) { // its velocity is true to its travel
    run_to(s, ms);
    brs_pose pose = info_of(s, s->handles[0]).pose;
    assert_true(pose.velocity.x < last.velocity.x && pose.spin < last.spin);
    assert_near(pose.position.x - last.position.x, (pose.velocity.x + last.velocity.x) / 2 * 0.01, 1e-4);
    last = pose;
  }
  assert_true(last.velocity.x == 0 && last.spin == 0);
  run_to(s, 1e9);
  assert_at(info_of(s, s->handles[0]).pose.position, 50, 0);
}

static void temporary_debris_fades_and_goes_and_permanent_debris_stays(void **state) {
  scene *s = *state;
  start_effect(s, SHOWER "permanent = no\nlife = 1000..2000\n[debris kept]\ncount = 5\npermanent = yes\nlife = 10");
  run_to(s, 999);
  assert_int_equal(stats(s).debris, 205);
  assert_spans(s, BRS_DEBRIS, body->opacity, 0, 1);
  run_to(s, 1500);
  assert_in_range(stats(s).debris, 80, 130);
  run_to(s, 2000);
  assert_int_equal(stats(s).debris, 5);
  assert_spans(s, BRS_DEBRIS, body->opacity, 1, 1);
}

static void stretched_debris_points_along_its_motion_even_after_a_blast(void **state) {
  scene *s = *state;
  start_effect(s, SHOWER "stretch = 30\ndrag = 1\n[shockwave]\ndelay = 100\nposition = 40, 0\nforce = 300");
  for (int ms = 0; ms < 1000; ms += 300) {
    run_to(s, ms);
    assert_spans(s, BRS_DEBRIS, degrees_between(body->pose.angle, heading_of(body->pose.velocity)), 0, 0);
  }
}

static void debris_keeps_the_velocity_of_its_source(void **state) {
  scene *s = *state;
  play(s, effect_of(s, SHOWER "speed = 10\ndelay = 500\nradius = 0"), (brs_pose){.velocity = {200, 0}}, 1);
  run_to(s, 500);
  assert_spans(s, BRS_DEBRIS, body->pose.position.x, 100, 100);
  assert_spans(s, BRS_DEBRIS, body->pose.velocity.x, 190, 210);
}

static void a_search_of_an_area_finds_just_the_bodies_that_touch_it(void **state) {
  scene *s = *state;
  battle host = {.fleet = fleet_of(s), .seed = 3};
  int hits = 0;
  for (int round = 0; round < 150; round++) {
    battle_play(&host, s->world, 2, BATTLE_TURN_US);
    unsigned kinds = 1 + round % BRS_ALL_BODIES;
    brs_box area = brs_box_around(brs_launch(round, 3 * round), 1 + round % 7 * 50);
    brs_body found[MAX_SEEN];
    int count = brs_world_find_bodies(s->world, &area, kinds, found, MAX_SEEN), expected = 0;
    for (int i = 0, all = look(s, kinds); i < all; i++) {
      brs_vec2 p = s->seen[i].pose.position;
      double dx = fmax(fmax(area.min.x - p.x, p.x - area.max.x), 0),
             dy = fmax(fmax(area.min.y - p.y, p.y - area.max.y), 0);
      if (hypot(dx, dy) <= s->seen[i].radius)
        assert_memory_equal(&found[expected++], &s->handles[i], sizeof(brs_body));
    }
    assert_int_equal(count, expected);
    assert_int_equal(brs_world_find_bodies(s->world, &area, kinds, NULL, 0), expected);
    hits += count;
  }
  assert_true(hits > 500);
  brs_box everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
  assert_int_equal(brs_world_find_bodies(s->world, &everywhere, BRS_ALL_BODIES, NULL, 0), look(s, BRS_ALL_BODIES));
}

static void a_driven_body_stays_where_it_is_put_until_it_is_released(void **state) {
  scene *s = *state;
  start_effect(s, "[debris]\ncount = 1\ndrag = 1\nmass = 2\n[shockwave]\ndelay = 10\nforce = 300");
  look(s, BRS_DEBRIS);
  brs_body body = s->handles[0];
  assert_false(brs_body_release(s->world, body));
  assert_true(brs_body_drive(s->world, body, (brs_pose){{60, 70}, 1, {40, 0}, 0}));
  assert_false(brs_body_push(s->world, body, (brs_vec2){1, 1}));
  run_to(s, 1000);
  assert_at(info_of(s, body).pose.position, 60, 70);
  assert_true(brs_body_release(s->world, body));
  assert_true(brs_body_push(s->world, body, (brs_vec2){0, 16}));
  assert_at(info_of(s, body).pose.velocity, 40, 8);
  run_to(s, 9000);
  assert_at(info_of(s, body).pose.position, 90, 76);
}

static void wreckage_fades_out_by_age_and_by_area(void **state) {
  scene *s = *state;
  const brs_effect *pile = effect_of(s, "[debris]\ncount = 10\nspeed = 0\nradius = 0");
  play(s, pile, at(0, 0), 1);
  play(s, pile, at(1000, 0), 1);
  run_to(s, 5000);
  play(s, pile, at(0, 0), 1);
  brs_box area = brs_box_around((brs_vec2){0, 0}, 100);
  assert_int_equal(brs_world_fade_bodies(s->world, &area, BRS_HULK, 0, 0), 0);
  assert_int_equal(brs_world_fade_bodies(s->world, &area, BRS_DEBRIS, BRS_SECOND, BRS_SECOND), 10);
  run_to(s, 5500);
  look(s, BRS_DEBRIS);
  assert_true(s->seen[0].opacity == 0.5 && s->seen[10].opacity == 1 && s->seen[20].opacity == 1);
  assert_true(brs_body_fade(s->world, s->handles[0], 100 * MS)); // a quicker fade goes on from where it is
  run_to(s, 5550);
  assert_near(info_of(s, s->handles[0]).opacity, 0.25, 1e-9);
  run_to(s, 6000);
  assert_int_equal(brs_world_fade_bodies(s->world, NULL, BRS_ALL_BODIES, 0, 0), 20);
  assert_int_equal(stats(s).debris, 0);
}

int test_debris(void) {
  const struct CMUnitTest tests[] = {
      scene_test(a_shower_has_its_count_speed_spin_size_and_mass),
      scene_test(direction_spread_and_radius_aim_and_place_a_shower),
      scene_test(source_starts_the_pieces_on_the_hull),
      scene_test(drag_brings_a_piece_to_rest_after_3_over_drag_seconds),
      scene_test(temporary_debris_fades_and_goes_and_permanent_debris_stays),
      scene_test(stretched_debris_points_along_its_motion_even_after_a_blast),
      scene_test(debris_keeps_the_velocity_of_its_source),
      scene_test(a_search_of_an_area_finds_just_the_bodies_that_touch_it),
      scene_test(a_driven_body_stays_where_it_is_put_until_it_is_released),
      scene_test(wreckage_fades_out_by_age_and_by_area),
  };
  return cmocka_run_group_tests_name("debris", tests, NULL, NULL);
}
