// What hits look like. The ship is 64 pixels across, so a pixel is 4 units.
#include "lab.h"

#define NO_FIRE "[wreckage]; breach_time = 0; "
#define STILL "hulk_speed = 0; hulk_spin = 0; shard_speed = 0; shard_spin = 0; heat = 0; backlit = 0; "

static void strike(brs_ship ship, double x, double y, double radius, double strength) {
  brs_hit hit = brs_make_hit((brs_vec2){x, y}, (brs_vec2){0, 0}, radius);
  hit.strength = strength;
  assert_true(brs_ship_hit(lab.world, ship, &hit));
}

static shot drawn_by(void (*draw_part)(brs_renderer *)) {
  assert_true(brs_render_prepare(lab.renderer, lab.world, &lab.camera));
  clear_target();
  draw_part(lab.renderer);
  return read_easel(&lab.target);
}

static uint32_t paint_red(int x, int y) {
  (void)x, (void)y;
  return 0xc00000ff;
}

TEST(a_hit_glows_and_cools_to_a_scorch_until_it_is_repaired) {
  brs_ship ship = add_ship(NO_FIRE, "[breakup]");
  shot clean = draw();
  strike(ship, 60, -40, 16, 1);
  blob hot = measure(drawn_by(brs_draw_effects));
  assert_at(hot.center, 15, -10, 1.5);
  advance_to(2000);
  assert_between(measure(drawn_by(brs_draw_effects)).light / hot.light, 0.001, 0.2);
  shot cold = draw_at(6000);
  assert_blank(drawn_by(brs_draw_effects));
  assert_below(light_at(cold, 15, -10), 0.4 * light_at(clean, 15, -10));
  assert_near(light_at(cold, -15, 10), light_at(clean, -15, 10), 1e-3);
  brs_ship_repair(lab.world, ship);
  assert_true(worst_gap(draw(), clean) == 0);
}

TEST(a_far_ship_stays_solid_away_from_its_damage) {
  brs_ship ship = add_ship(NO_FIRE, "[breakup]");
  lab.camera.zoom /= 6;
  double clean = light_at(draw(), -2, 2);
  strike(ship, 80, -80, 8, 1);
  assert_near(light_at(draw_at(6000), -2, 2), clean, 1e-3);
}

TEST(no_mark_lies_outside_the_silhouette) {
  put_picture("ship.tga", 64, 64, paint_motley);
  brs_ship ship = add_ship(NO_FIRE, "[breakup]");
  shot clean = draw();
  for (int i = 0; i < 12; i++)
    strike(ship, 56, -56, 40, 0.4);
  shot marked = draw();
  assert_above(share_changed(clean, marked), 0.1);
  for (int i = 0; i < SIDE * SIDE; i++)
    assert_true(light_of(clean.pixels[i]) > 0 || light_of(marked.pixels[i]) == 0);
}

TEST(a_slanting_hit_throws_its_soot_ahead) {
  brs_ship ship = add_ship(NO_FIRE, "[breakup]");
  shot clean = draw();
  brs_hit hit = brs_make_hit((brs_vec2){0, 0}, (brs_vec2){0, -1}, 20);
  brs_ship_hit(lab.world, ship, &hit);
  assert_between(measure(difference(clean, draw_at(6000))).center.y, -8, -1.5);
}

TEST(a_chip_is_the_piece_of_sprite_that_the_gap_lacks) {
  put_picture("ship.tga", 64, 64, paint_motley);
  brs_ship ship = add_ship(NO_FIRE, "[breakup]");
  strike(ship, 112, 70, 30, 1);
  shot chip = drawn_by(brs_draw_wreckage);
  blob piece = measure(chip);
  assert_at(piece.center, 26, 18, 4);
  assert_above(piece.area, 30);
  assert_above(piece.color.g / piece.color.b, 2); // that quarter is yellow, under the soot
  assert_between(piece.color.r / piece.color.g, 0.8, 1.5);
  assert_true(light_at(drawn_by(brs_draw_ships), piece.center.x, piece.center.y) == 0);
}

TEST(holes_and_patches_stay_on_the_pieces_under_either_style) {
  put_picture("damage.tga", 64, 64, paint_red);
  for (int tears = 0; tears < 2; tears++) {
    brs_ship ship = add_ship("damagetexture = damage.tga; [targets]; 0 = 64,64,0,1,10,10,118,118; " NO_FIRE,
                             format("[breakup]; " STILL "%s", tears ? "style = tear" : "hulk = no"));
    brs_ship_damage(lab.world, ship, (brs_vec2){0, 0});
    strike(ship, 50, 50, 40, 8);
    advance_to(6000);
    brs_ship_explode(lab.world, ship, 1);
    advance_to(6000 + BREAKUP_MS - 0.001);
    shot sprite = drawn_by(brs_draw_ships);
    advance_to(6000 + BREAKUP_MS);
    shot pieces = drawn_by(brs_draw_wreckage);
    assert_above(color_at(pieces, -16, -16).r, 10 * color_at(pieces, -16, -16).g);
    assert_below(measure(crop(pieces, (brs_rect){72, 72, 8, 8})).light, 0.3 * 64 * decoded(128 / 255.0));
    assert_below(share_changed(sprite, pieces), 0.01);
  }
}

TEST(cracks_and_tears_spread_from_the_killing_shot) {
  for (int i = 0; i < 4; i++) {
    double side = i & 1 ? -1 : 1;
    brs_ship ship = add_ship("[cuts]; 0 = 0,128, 256,128",
                             format("[breakup]; crack_time = 500; style = %s", i & 2 ? "tear" : "shatter"));
    brs_ship_kill(lab.world, ship, (brs_vec2){110 * side, 10}, 1);
    advance_to(200);
    assert_between(side * measure(drawn_by(brs_draw_effects)).center.x, 15, 32);
  }
}

TEST(the_picture_depends_on_no_earlier_one) {
  brs_ship ship = add_ship(NO_FIRE, "[breakup]");
  strike(ship, -60, 0, 20, 3);
  strike(ship, 128, 0, 20, 1);
  shot first = draw_at(900);
  restore_into_a_new_world();
  assert_true(worst_gap(draw(), first) == 0);

  strike(add_ship(NO_FIRE, "[breakup]"), 0, 70, 20, 3); // another map, in the same slot
  shot second = draw_at(900);
  brs_renderer_destroy(lab.renderer);
  lab.renderer = make_renderer();
  assert_true(worst_gap(draw(), second) == 0 && share_changed(first, second) > 0.05);
}

TEST(many_damaged_ships_take_the_draws_of_one_and_are_sent_once) {
  strike(add_ship(NO_FIRE, "[breakup]"), 0, 0, 20, 3);
  shot one = draw();
  int draws = brs_renderer_get_stats(lab.renderer).draws;
  for (int i = 1; i < 200; i++) {
    brs_ship ship = brs_ship_add(lab.world, lab.hull, (brs_pose){0});
    strike(ship, i < 199 ? 80 : 0, 0, 20, 3);
  }
  assert_below(share_changed(one, draw()), 0.01); // the last is on top
  assert_int_equal(brs_renderer_get_stats(lab.renderer).draws, draws);
  draw();
  assert_below((double)brs_renderer_get_stats(lab.renderer).bytes_uploaded, 200 * 1024);
}

int test_hits(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_hit_glows_and_cools_to_a_scorch_until_it_is_repaired),
      lab_test(a_far_ship_stays_solid_away_from_its_damage),
      lab_test(no_mark_lies_outside_the_silhouette),
      lab_test(a_slanting_hit_throws_its_soot_ahead),
      lab_test(a_chip_is_the_piece_of_sprite_that_the_gap_lacks),
      lab_test(holes_and_patches_stay_on_the_pieces_under_either_style),
      lab_test(cracks_and_tears_spread_from_the_killing_shot),
      lab_test(the_picture_depends_on_no_earlier_one),
      lab_test(many_damaged_ships_take_the_draws_of_one_and_are_sent_once),
  };
  return cmocka_run_group_tests_name("hits", tests, NULL, NULL);
}
