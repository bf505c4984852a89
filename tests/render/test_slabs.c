// Ships that tear, and the light of blasts on metal.
#include "lab.h"

#define ACROSS "[cuts]; 0 = 0,128, 256,128"
#define STILL "hulk_speed = 0; hulk_spin = 0; "

static shot torn(double after_breakup_ms, const char *config, const char *keys) {
  brs_ship_explode(lab.world, add_ship(config, format("[breakup]; style = tear; %s", keys)), 1);
  return draw_at(BREAKUP_MS + after_breakup_ms);
}

static shot glow(void) {
  assert_true(brs_render_prepare(lab.renderer, lab.world, &lab.camera));
  clear_target();
  brs_draw_effects(lab.renderer);
  return read_easel(&lab.target);
}

static uint32_t paint_red(int x, int y) {
  (void)x, (void)y;
  return 0xc00000ff;
}

TEST(slabs_start_as_the_sprite_with_its_damage) {
  use_stock_settings();
  put_picture("ship.tga", 64, 64, paint_motley);
  put_picture("damage.tga", 64, 64, paint_red);
  for (uint32_t pose = 0; pose < 4; pose++) {
    lab.ship.pose.angle = pose * 37 * BRS_DEGREE;
    lab.ship.mirrored = pose > 1;
    brs_ship ship =
        add_ship(format("damagetexture = damage.tga; [targets]; 0 = 128,128,0,1,40,40,216,216; [wreckage]; filter = %s",
                        pose == 3 ? "nearest" : "linear"),
                 "[breakup]; style = tear; heat = 0");
    shot undamaged = draw();
    brs_ship_damage(lab.world, ship, (brs_vec2){0, 0});
    assert_above(share_changed(undamaged, draw()), 0.1);
    brs_ship_explode(lab.world, ship, pose + 1);
    shot sprite = draw_at(BREAKUP_MS - 0.001), slabs = draw_at(BREAKUP_MS);
    assert_above(brs_world_find_bodies(lab.world, NULL, BRS_HULK, NULL, 0), 1);
    assert_below(share_changed(sprite, slabs), 0.003);
  }
}

TEST(fire_creeps_along_the_tear_and_nowhere_else) {
  put_text("idle.ini", "[cue idle]");
  torn(-300, ACROSS "; [explosions]; 1 = 0,0,128,idle", "crack_time = 500");
  blob early = measure(glow());
  advance_to(BREAKUP_MS - 1);
  blob late = measure(glow());
  assert_between(early.center.x, -32, -15);
  assert_near(late.center.x, 0, 10);
  assert_near(late.center.y, 0, 2);
  assert_below(late.deviation.y, 3);
}

TEST(torn_ends_show_dark_decks_with_embers_and_the_rest_chars) {
  shot fresh = torn(900, ACROSS, STILL "heat = 0; shard_life = 1; backlit = 0; charring = 1000000");
  double grey = decoded(128 / 255.0);
  assert_near(light_at(fresh, 0, 28), grey, 0.02);
  blob end = measure(crop(fresh, (brs_rect){34, 66, 60, 2}));
  assert_between(end.light / (120 * grey), 0.01, 0.4);
  assert_between(light_at(torn(900, ACROSS, STILL "heat = 0; backlit = 0; charring = 900"), 0, 28), 0.05 * grey,
                 0.7 * grey);
  torn(3000, ACROSS, STILL "shard_life = 1; ramp = 0000ff");
  blob embers = measure(glow());
  assert_true(embers.color.b > 1 && embers.color.r == 0);
  assert_below(embers.deviation.y, 6);
}

// Windows in rows, on grey with a stripe of orange paint.
static uint32_t paint_windows(int x, int y) {
  return x < 8 ? 0xe08020ff : x % 8 == 4 && y % 8 == 4 ? 0xffe080ff : 0x404040ff;
}

static int lit_windows(shot picture) {
  int count = 0;
  for (int y = 4; y < 64; y += 8)
    for (int x = 12; x < 64; x += 8)
      count += color_at(picture, x - 32, y - 32).r > 0.5;
  return count;
}

TEST(windows_die_in_turn_and_paint_does_not) {
  put_picture("ship.tga", 64, 64, paint_windows);
  const char *keys = STILL "heat = 0; crack_time = 0; blackout = 0";
  shot before = torn(-BREAKUP_MS, "", keys);
  assert_int_equal(lit_windows(before), 56);
  assert_in_range(lit_windows(draw_at(0.5 * BREAKUP_MS)), 10, 46);
  shot after = draw_at(BREAKUP_MS - 1);
  assert_int_equal(lit_windows(after), 0);
  assert_near(color_at(after, -29, 0).r, color_at(before, -29, 0).r, 0.01);
}

TEST(a_slab_is_dark_against_fire_with_a_rim_of_it) {
  const char *fire = emitter("size = 900; life = 9000; additive = 0; color = ff8000");
  shot frame = torn(1000, ACROSS, format(STILL "heat = 0; backlit = 3000; %s", fire));
  assert_below(color_at(frame, 0, 20).r, 0.03);
  assert_between(color_at(frame, 31, 20).r, 0.03, 0.9);
  assert_near(color_at(frame, 40, 20).r, 1, 0.01);
  assert_near(color_at(draw_at(BREAKUP_MS + 3000), 0, 20).r, 1, 0.01);
}

// ---- Raking light

static shot lit_from(double x, const char *config) {
  edit_effect("[light]; curve = 1; radius = 700; brightness = 3");
  add_ship(config, "[breakup]");
  lab.instance.pose.position.x = x;
  brs_instance_create(lab.world, &lab.instance);
  return draw();
}

static uint32_t paint_ridge(int x, int y) {
  (void)y;
  return abs(2 * x - 63) < 8 ? 0xa0a0a0ff : 0x606060ff;
}

TEST(a_blast_rakes_the_side_of_a_ridge_that_faces_it) {
  put_picture("ship.tga", 64, 64, paint_ridge);
  for (int run = 0; run < 4; run++) {
    double side = run % 2 ? 1 : -1;
    lab.ship.mirrored = run > 1;
    shot lit = lit_from(250 * side, "");
    assert_above(light_at(lit, 3.5 * side, 0), 2 * light_at(lit, -3.5 * side, 0));
  }
}

static uint32_t paint_facing_right_and_up(int x, int y) {
  (void)y;
  return x < 32 ? 0xe080d0ff : 0x80e0d0ff;
}

TEST(a_normal_map_gives_the_relief_instead) {
  put_picture("normals.tga", 64, 64, paint_facing_right_and_up);
  const char *config = "normaltexture = normals.tga";
  assert_above(light_at(lit_from(250, config), -4, 0), 3 * light_at(lit_from(-250, config), -4, 0));
  lab.ship.pose.angle = BRS_PI / 2; // up is now to the right
  assert_above(light_at(lit_from(250, config), 0, 8), 3 * light_at(lit_from(-250, config), 0, 8));
}

TEST(firelight_turns_grey_gold_and_never_salmon) {
  use_stock_settings();
  brs_color lit = color_at(lit_from(200, ""), 16, 0);
  assert_above(lit.r, 0.55);
  assert_between(60 * (lit.g - lit.b) / (lit.r - lit.b), 27, 45); // its hue
}

// ---- Debris

static uint32_t paint_white(int x, int y) {
  (void)x, (void)y;
  return 0xffffffff;
}

#define CHUNK "[debris]; count = 1; texture = sheet.tga; frames = 1, 1; size = 10; drag = 0.01; "

TEST(debris_glints_now_and_then_as_it_turns) {
  put_picture("sheet.tga", 8, 8, paint_white);
  play(CHUNK "speed = 0; spin = 720; color = 303030; glint = 5");
  int glints = 0;
  for (int ms = 0; ms < 1000; ms += 10) {
    glints += measure(draw_at(ms)).peak > 1;
    forget();
  }
  assert_in_range(glints, 2, 15);
}

TEST(debris_that_approaches_grows_in_front_of_the_fire) {
  put_picture("sheet.tga", 8, 8, paint_white);
  play(format(CHUNK "speed = 0.01; stretch = 1; approach = 3; life = 1000; %s",
              emitter("size = 400; life = 9000; additive = 0")));
  double fire = measure(draw()).light;
  assert_near(fire - measure(draw_at(600)).light, 0.8 * pow(10 / (1 - 0.6 * 0.75), 2), 70);
}

int test_slabs(void) {
  const struct CMUnitTest tests[] = {
      lab_test(slabs_start_as_the_sprite_with_its_damage),
      lab_test(fire_creeps_along_the_tear_and_nowhere_else),
      lab_test(torn_ends_show_dark_decks_with_embers_and_the_rest_chars),
      lab_test(windows_die_in_turn_and_paint_does_not),
      lab_test(a_slab_is_dark_against_fire_with_a_rim_of_it),
      lab_test(a_blast_rakes_the_side_of_a_ridge_that_faces_it),
      lab_test(a_normal_map_gives_the_relief_instead),
      lab_test(firelight_turns_grey_gold_and_never_salmon),
      lab_test(debris_glints_now_and_then_as_it_turns),
      lab_test(debris_that_approaches_grows_in_front_of_the_fire),
  };
  return cmocka_run_group_tests_name("slabs", tests, NULL, NULL);
}
