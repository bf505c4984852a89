// Ships, and what is left of them.
#include "lab.h"

#define STILL_SHARDS "shard_speed = 0; shard_spin = 0; "
#define STILL_HULK "hulk_speed = 0; hulk_spin = 0; shard_life = 1; "

static shot dying(double after_breakup_ms, const char *config, const char *death) {
  brs_ship_explode(lab.world, add_ship(config, death), 1);
  return draw_at(BREAKUP_MS + after_breakup_ms);
}

static shot broken(double after_breakup_ms, const char *keys) {
  return dying(after_breakup_ms, "", format("[breakup]; %s", keys));
}

// The light of the effects pass alone.
static blob glow(void) {
  assert_true(brs_render_prepare(lab.renderer, lab.world, &lab.camera));
  clear_target();
  brs_draw_effects(lab.renderer);
  return measure(read_easel(&lab.target));
}

// ---- Ships

TEST(a_ship_shows_its_sprite_at_its_pose_in_its_tint) {
  use_stock_settings();
  put_picture("ship.tga", 64, 64, paint_motley);
  add_ship("", "[breakup]");
  shot upright = draw();
  for (int y = 0; y < 64; y++)
    for (int x = 0; x < 64; x++) {
      uint32_t texel = paint_motley(x, y);
      assert_color(color_at(upright, x - 32, y - 32), (texel >> 24) / 255.0, (texel >> 16 & 255) / 255.0,
                   (texel >> 8 & 255) / 255.0, 1.1 / 255);
    }

  lab.ship.pose = (brs_pose){.position = {40, 0}, .angle = BRS_PI / 2};
  lab.ship.mirrored = true;
  lab.ship.tint = (brs_color){1, 0.5f, 0, 1};
  add_ship("", "[breakup]");
  assert_color(color_at(draw(), 10 + 16, 16), 192 / 255.0, 32 / 255.0, 0, 1.1 / 255); // the red quarter
}

static uint32_t paint_red(int x, int y) {
  (void)x, (void)y;
  return 0xff0000ff;
}

TEST(damage_shows_in_the_patch_nearest_the_hit_and_never_off_the_sprite) {
  put_picture("ship.tga", 64, 64, paint_motley);
  put_picture("damage.tga", 64, 64, paint_red);
  brs_ship ship = add_ship("damagetexture = damage.tga; [targets]; 0 = 192,192,0,1,160,160,224,224; "
                           "1 = 80,160,0,1,32,112,128,208",
                           "[breakup]");
  shot whole = draw();
  brs_ship_damage(lab.world, ship, (brs_vec2){100, 100});
  shot hit = draw();
  assert_color(color_at(hit, 16, 16), 1, 0, 0, 0.01);
  assert_at(measure(difference(hit, whole)).center, 16, 16, 0.2);
  assert_between(measure(difference(hit, whole)).area, 150, 18 * 18);

  brs_ship_damage(lab.world, ship, (brs_vec2){100, 100});
  assert_above(color_at(draw(), -3, 8).r, 0.1);
  assert_color(color_at(draw(), -12, 8), 0, 0, 0, 0); // the hole
  brs_ship_repair(lab.world, ship);
  assert_near(worst_gap(draw(), whole), 0, 0);
}

static uint32_t paint_checks(int x, int y) {
  return (x + y) % 2 ? 0xffffffff : 0x0000ffff;
}

static int blended_pixels(shot picture) {
  int count = 0;
  for (int i = 0; i < picture.width * picture.height; i++)
    count += picture.pixels[i].r > 0.01 && picture.pixels[i].r < 0.99;
  return count;
}

TEST(the_nearest_filter_keeps_a_ship_and_its_shards_sharp) {
  const char *death = "[breakup]; hulk = no; heat = 0; shards = 4";
  put_picture("ship.tga", 8, 8, paint_checks);
  lab.ship.pose.angle = 0.3;
  assert_above(blended_pixels(dying(-1, "[wreckage]; filter = linear", death)), 2000);
  assert_int_equal(blended_pixels(dying(-1, "[wreckage]; filter = nearest", death)), 0);
  assert_int_equal(blended_pixels(draw_at(BREAKUP_MS)), 0);
  assert_above(measure(draw()).area, 4000);
}

// ---- Breakup

TEST(at_the_breakup_the_shards_equal_the_sprite) {
  use_stock_settings();
  put_picture("ship.tga", 64, 64, paint_motley);
  for (int pose = 0; pose < 4; pose++) {
    use_world(pose == 3, 0);
    lab.ship.pose.angle = pose > 0 ? 37 * BRS_DEGREE : 0;
    lab.ship.mirrored = pose > 1;
    lab.ship.scale = pose > 0 ? 1.4 : 1;
    shot sprite = broken(-0.001, "heat = 0; shards = 30"), shards = draw_at(BREAKUP_MS);
    assert_above(brs_world_get_stats(lab.world).shards, 15);
    assert_below(share_changed(sprite, shards), 0.002);
    assert_below(worst_gap(sprite, shards), 0.1);
  }
}

TEST(cracks_glow_for_their_time_before_the_breakup) {
  broken(-210, "crack_time = 200; ramp = 00ff00");
  assert_int_equal(glow().area, 0);
  advance_to(BREAKUP_MS - 120);
  blob early = glow();
  advance_to(BREAKUP_MS - 1);
  blob late = glow();
  assert_between(early.light, 1e-3, 0.8 * late.light);
  assert_near(late.color.r + late.color.b, 0, 0);
  assert_below(late.farthest, 32 * sqrt(2) + 1);
}

TEST(more_shards_make_more_cracks_and_more_heat_makes_them_brighter) {
  broken(-1, "shards = 4; heat = 0.5");
  double few = glow().light;
  broken(-1, "shards = 64; heat = 0.5");
  assert_above(glow().light, 2 * few);
  broken(-1, "shards = 4; heat = 1");
  assert_above(glow().light, 2 * few);
  broken(-1, "shards = 4; heat = 0");
  assert_int_equal(glow().area, 0);
}

TEST(the_edges_of_shards_cool_and_the_shards_burn_away) {
  broken(0, STILL_SHARDS "hulk = no; cooling = 400; shard_life = 4000");
  double hot = glow().light;
  advance_to(BREAKUP_MS + 200);
  assert_between(glow().light, 1e-3, 0.5 * hot);
  advance_to(BREAKUP_MS + 400);
  assert_int_equal(glow().area, 0);

  int area = measure(broken(400, STILL_SHARDS "hulk = no; heat = 0; shard_life = 1000")).area;
  assert_above(area, 0.9 * 64 * 64);
  assert_between(measure(draw_at(BREAKUP_MS + 800)).area, 1, 0.7 * area);
  assert_blank(draw_at(BREAKUP_MS + 1000));
}

TEST(a_shard_in_front_of_fire_is_dark) {
  const char *fire = emitter("size = 400; additive = 0; color = 0000ff");
  blob behind = measure(dying(0, "", format("%s[breakup]; " STILL_SHARDS "hulk = no; heat = 0", fire)));
  blob risen = measure(draw_at(BREAKUP_MS + 400));
  assert_near(behind.color.r + risen.color.r, 0, 0);
  assert_between((behind.color.b - risen.color.b) / (64 * 64), 0.3, 0.9);
}

TEST(the_hulk_fades_in_over_the_crossfade) {
  double early = measure(broken(100, STILL_HULK "heat = 0; crossfade = 1000")).light;
  double half = measure(draw_at(BREAKUP_MS + 500)).light, whole = measure(draw_at(BREAKUP_MS + 1000)).light;
  assert_between(early / whole, 0.005, 0.2);
  assert_near(half / whole, 0.5, 0.15);
  assert_near(measure(draw_at(60000)).light, whole, 0);
  assert_blank(broken(1000, STILL_HULK "hulk = no"));
}

TEST(the_tears_of_a_hulk_smoulder_for_their_time) {
  broken(3000, STILL_HULK "smoulder = 8000; ramp = 0000ff");
  blob warm = glow();
  assert_true(warm.color.b > 1 && warm.color.r + warm.color.g == 0);
  advance_to(BREAKUP_MS + 7000);
  assert_below(glow().light, 0.5 * warm.light);
  advance_to(BREAKUP_MS + 9000);
  assert_int_equal(glow().area, 0);
}

TEST(blasts_light_shards_hulks_and_debris) {
  static const char *const deaths[] = {"[breakup]; heat = 0; hulk = no", "[breakup]; " STILL_HULK "heat = 0",
                                       "[breakup]; hulk = no; shard_life = 1; [debris]; size = 40"};
  edit_effect("[light]; curve = 1; radius = 900; brightness = 3; color = ff0000");
  for (int i = 0; i < BRS_COUNT(deaths); i++) {
    blob dark = measure(dying(400, "", deaths[i]));
    brs_instance_create(lab.world, &lab.instance);
    blob lit = measure(draw());
    assert_above(lit.color.r, 1.5 * dark.color.r);
    assert_below(lit.color.g, 1.001 * dark.color.g);
  }
}

// ---- Debris and pods

static uint32_t paint_white(int x, int y) {
  (void)x, (void)y;
  return 0xffffffff;
}

static uint32_t paint_red_and_green(int x, int y) {
  (void)y;
  return x < 8 ? 0xff0000ff : 0x00ff00ff;
}

// A stretch, however small, keeps a piece from tumbling.
static blob piece(double ms, const char *keys) {
  put_picture("sheet.tga", 8, 8, paint_white);
  play(format("[debris]; count = 1; texture = sheet.tga; frames = 1, 1; spread = 0; drag = 0.01; %s", keys));
  return measure(draw_at(ms));
}

TEST(debris_has_its_size_and_colour) {
  blob square = piece(0, "size = 30; speed = 1; stretch = 1; color = ff8000");
  assert_near(square.color.r, 30 * 30, 10);
  assert_color(color_at(draw(), 0, 0), 1, decoded(128 / 255.0), 0, 0.003);
}

TEST(stretched_debris_lies_along_its_motion) {
  blob streak = piece(100, "size = 10; speed = 100; direction = 30; stretch = 300");
  assert_near(streak.angle, 30, 0.5);
  assert_near(streak.length / streak.width, (10 + 30) / 10.0, 0.1);
}

TEST(hot_debris_glows_by_its_ramp_until_it_has_cooled) {
  const char *still = "size = 30; speed = 0; spin = 0; ramp = 0000ff; cooling = 400";
  piece(0, format("%s; heat = 0.4", still));
  double warm = glow().light;
  piece(0, format("%s; heat = 0.8", still));
  assert_above(glow().light, 2 * warm);
  assert_near(glow().color.r + glow().color.g, 0, 0);
  advance_to(200);
  assert_near(glow().light / warm, 1, 0.01);
  advance_to(400);
  assert_int_equal(glow().area, 0);
}

TEST(temporary_debris_fades_out) {
  double whole = piece(0, "size = 30; speed = 0; spin = 0; permanent = no; life = 1000").light;
  assert_between(measure(draw_at(850)).light / whole, 0.05, 0.7);
  assert_blank(draw_at(1000));
}

static void assert_pieces_are_red_or_green(shot picture) {
  dots pieces = find_dots(picture);
  int red = 0, green = 0;
  for (int i = 0; i < pieces.count; i++) {
    red += pieces.at[i].color.g == 0;
    green += pieces.at[i].color.r == 0;
  }
  assert_true(red > 3 && green > 3 && red + green > 0.8 * pieces.count); // a few touch
}

TEST(each_piece_of_debris_is_one_frame_of_its_sheet_or_of_the_hulls) {
  put_picture("sheet.tga", 16, 8, paint_red_and_green);
  play("[debris]; count = 30; radius = 60; size = 4; texture = sheet.tga; frames = 2, 1");
  assert_pieces_are_red_or_green(draw());
  assert_pieces_are_red_or_green(dying(2, "[wreckage]; debris_texture = sheet.tga; debris_frames = 2, 1",
                                       "[breakup]; hulk = no; shard_life = 1; "
                                       "[debris]; count = 30; radius = 240; size = 16"));
}

static uint32_t paint_red_nose(int x, int y) {
  (void)x;
  return y < 8 ? 0xff0000ff : 0x0000ffff;
}

// The one pod in the world must be this long on the screen, with its red half in front.
static void assert_pod_flies_nose_first(shot picture, double length) {
  brs_body pod;
  brs_body_info info;
  assert_int_equal(brs_world_find_bodies(lab.world, NULL, BRS_POD, &pod, 1), 1);
  brs_body_get_info(lab.world, pod, &info);
  brs_vec2 place = brs_mul(info.pose.position, lab.camera.zoom);
  brs_vec2 nose = brs_mul_add(place, info.pose.velocity, 0.3 * length / brs_length(info.pose.velocity));
  assert_at(measure(picture).center, place.x, place.y, 0.3);
  assert_near(measure(picture).length * sqrt(3) / 2, length, 1); // from an ellipse to a rectangle
  assert_color(color_at(picture, nose.x, nose.y), 1, 0, 0, 0.01);
}

TEST(a_pod_shows_its_picture_or_the_hulls_nose_first) {
  put_picture("sheet.tga", 8, 16, paint_red_nose);
  for (int y_up = 0; y_up < 2; y_up++) {
    use_world(y_up, 0);
    lab.camera.flip_y = y_up; // so that the world's y is down the shot
    lab.camera.zoom = 1;
    play("[pods]; texture = sheet.tga; size = 30; speed = 40");
    assert_pod_flies_nose_first(draw_at(600), 30);
    assert_pod_flies_nose_first(
        dying(600, "[wreckage]; pod_texture = sheet.tga", "[breakup]; hulk = no; shard_life = 1; [pods]; size = 80"),
        20);
  }
}

TEST(a_trail_rides_at_the_tail_of_a_pod) {
  put_picture("sheet.tga", 8, 16, paint_red_nose);
  put_text("trail.ini", emitter("rate = 1; life = 5000; space = local; color = 00ff00"));
  play("[pods]; texture = sheet.tga; size = 10; speed = 40; trail = trail");
  draw_at(900);
  brs_body pod;
  brs_body_info info;
  brs_world_find_bodies(lab.world, NULL, BRS_POD, &pod, 1);
  brs_body_get_info(lab.world, pod, &info);
  brs_vec2 tail = brs_mul_add(info.pose.position, info.pose.velocity, -5 / brs_length(info.pose.velocity));
  assert_at(glow().center, tail.x, tail.y, 1.5);
}

int test_wreckage(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_ship_shows_its_sprite_at_its_pose_in_its_tint),
      lab_test(damage_shows_in_the_patch_nearest_the_hit_and_never_off_the_sprite),
      lab_test(the_nearest_filter_keeps_a_ship_and_its_shards_sharp),
      lab_test(at_the_breakup_the_shards_equal_the_sprite),
      lab_test(cracks_glow_for_their_time_before_the_breakup),
      lab_test(more_shards_make_more_cracks_and_more_heat_makes_them_brighter),
      lab_test(the_edges_of_shards_cool_and_the_shards_burn_away),
      lab_test(a_shard_in_front_of_fire_is_dark),
      lab_test(the_hulk_fades_in_over_the_crossfade),
      lab_test(the_tears_of_a_hulk_smoulder_for_their_time),
      lab_test(blasts_light_shards_hulks_and_debris),
      lab_test(debris_has_its_size_and_colour),
      lab_test(stretched_debris_lies_along_its_motion),
      lab_test(hot_debris_glows_by_its_ramp_until_it_has_cooled),
      lab_test(temporary_debris_fades_out),
      lab_test(each_piece_of_debris_is_one_frame_of_its_sheet_or_of_the_hulls),
      lab_test(a_pod_shows_its_picture_or_the_hulls_nose_first),
      lab_test(a_trail_rides_at_the_tail_of_a_pod),
  };
  return cmocka_run_group_tests_name("wreckage", tests, NULL, NULL);
}
