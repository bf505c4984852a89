// Beams, lightning, trails and shields.
#include "lab.h"

#define PLAIN "core = 0; flicker = 0; rise = 0; "

// The light in one column of pixels.
static blob column(shot picture, int x) {
  return measure(crop(picture, (brs_rect){SIDE / 2 + x, 0, 1, SIDE}));
}

static int draws(void) {
  draw();
  return brs_renderer_get_stats(lab.renderer).draws;
}

// ---- Beams

TEST(a_beam_is_as_wide_and_as_bright_at_any_length) {
  brs_instance beam = play("[beam]; " PLAIN "width = 10; length = 30");
  shot brief = draw_at(10);
  assert_int_equal(column(brief, 15).area, 10);
  assert_int_equal(column(brief, 36).area + column(brief, -7).area, 0);
  brs_instance_set_end(lab.world, beam, (brs_vec2){5000, 0});
  shot far = draw();
  for (int x = 1; x < 63; x++)
    assert_near(column(far, x).light, column(brief, 15).light, 0.02);
}

TEST(a_beam_joins_its_place_on_a_ship_to_its_end) {
  lab.ship.pose.angle = BRS_PI / 2;
  brs_instance_def def = brs_default_instance_def(lab.effect);
  def.ship = add_ship("", "[breakup]");
  def.pose.position = (brs_vec2){160, 0};
  shot bare = draw();
  edit_effect("[beam]; " PLAIN "width = 16; [breakup]");
  brs_instance_set_end(lab.world, brs_instance_create(lab.world, &def), (brs_vec2){200, 160});
  blob beam = measure(difference(draw_at(10), bare));
  assert_at(beam.center, 25, 40, 0.5);
  assert_near(beam.angle, 0, 1);
}

static uint32_t paint_stripe(int x, int y) {
  (void)y;
  return x >= 14 && x < 18 ? 0xffffffff : 0xffffff00;
}

TEST(a_texture_repeats_by_its_tile_and_scrolls_to_the_far_end) {
  put_picture("stripe.tga", 32, 8, paint_stripe);
  play("[beam]; " PLAIN "position = -60, 0; length = 120; texture = stripe.tga; tile = 40; scroll = 1");
  dots first = find_dots(draw_at(0)), later = find_dots(draw_at(250));
  assert_int_equal(first.count, 3);
  assert_at(first.at[1].center, 0, 0, 0.5);
  assert_at(later.at[1].center, 10, 0, 0.5);
}

TEST(the_far_end_carries_its_glow_and_leaves_its_sparks) {
  put_text("effects/burn.ini", format("%s; %s", labelled_emitter("left", "speed = 0; inherit = 0; life = 900"),
                                      labelled_emitter("carried", "speed = 0; space = local; life = 900")));
  brs_instance beam = play("[beam]; brightness = 0; end_effect = burn");
  brs_instance_set_end(lab.world, beam, (brs_vec2){-30, 20});
  advance_to(200);
  brs_instance_set_end(lab.world, beam, (brs_vec2){40, -10});
  dots found = find_dots(draw());
  assert_int_equal(found.count, 2);
  assert_at(found.at[0].center, -30, 20, 0.3);
  assert_at(found.at[1].center, 40, -10, 0.3);
  brs_instance_set_scale(lab.world, beam, 2);
  brs_instance_set_tint(lab.world, beam, (brs_color){0, 1, 0, 1});
  blob grown = find_dots(draw()).at[1];
  assert_true(grown.color.g > 0 && grown.color.r == 0);
  assert_near(grown.width, particle(0, "size = 12").width, 0.1);
}

// ---- Lightning

#define BOLT "[lightning]; " PLAIN "position = -50, 0; length = 100; width = 4; rate = 10; "

TEST(a_bolt_is_unbroken_from_end_to_end_and_forks) {
  for (uint32_t seed = 1; seed < 6; seed++) {
    lab.instance.seed = seed;
    play(BOLT "forks = 0");
    shot bare = draw_at(10);
    assert_int_equal(find_dots(bare).count, 1);
    assert_true(light_at(bare, -50, 0) > 0.2 && light_at(bare, 49, 0) > 0.2);
    play(BOLT "forks = 6");
    assert_above(measure(draw_at(10)).area, 1.3 * measure(bare).area);
  }
}

TEST(a_bolt_keeps_its_path_until_it_strikes_again) {
  play(BOLT);
  blob early = measure(draw_at(10)), late = measure(draw_at(90));
  assert_at(late.center, early.center.x, early.center.y, 0.02);
  shot next = draw_at(410);
  play(BOLT);
  assert_above(share_changed(draw_at(10), next), 0.5);
  assert_below(worst_gap(draw_at(410), next), 1e-6);
}

// The most that a picture changes from one frame to the next.
static double worst_flash(void) {
  play("[lightning]; rise = 0; position = -50, 0; length = 100; rate = 15; flicker = 1");
  double worst = 0;
  shot last = draw_at(200);
  for (int ms = 216; ms < 700; ms += 16) {
    shot now = draw_at(ms);
    worst = brs_max(worst, share_changed(last, now));
    last = now;
  }
  return worst;
}

TEST(reduced_flash_melts_one_strike_into_the_next) {
  assert_above(worst_flash(), 0.8);
  lab.settings.reduced_flash = true;
  assert_below(worst_flash(), 0.15);
}

// ---- Trails

#define TRAIL "[trail]; width = 10; alpha = 1; life = 2000; "

// In straight legs of 200 ms, at 100 frames a second.
static brs_instance fly(const char *text, const brs_vec2 *corners, int count) {
  lab.instance.pose.position = corners[0];
  brs_instance instance = play(text);
  for (int frame = 1; frame <= 20 * (count - 1); frame++) {
    const brs_vec2 *leg = &corners[(frame - 1) / 20];
    advance_to(10 * frame);
    brs_vec2 position = brs_mul_add(leg[0], brs_sub(leg[1], leg[0]), ((frame - 1) % 20 + 1) / 20.0);
    brs_instance_move(lab.world, instance, (brs_pose){.position = position});
  }
  return instance;
}

static double distance_to(brs_vec2 point, const brs_vec2 *corners, int count) {
  double least = INFINITY;
  for (int i = 1; i < count; i++) {
    brs_vec2 way = brs_sub(corners[i], corners[i - 1]);
    double share = brs_clamp(brs_dot(brs_sub(point, corners[i - 1]), way) / brs_dot(way, way), 0, 1);
    least = brs_min(least, brs_distance(point, brs_mul_add(corners[i - 1], way, share)));
  }
  return least;
}

TEST(a_trail_has_no_gap_and_no_fold_at_sharp_turns) {
  static const brs_vec2 corners[] = {{-50, 40}, {-50, -40}, {0, -40}, {-10, 40}, {50, -30}};
  fly(TRAIL, corners, BRS_COUNT(corners));
  shot picture = draw();
  for (int y = -60; y < 60; y++)
    for (int x = -60; x < 60; x++) {
      double edge = brs_min(distance_to((brs_vec2){x + 0.5, y + 0.5}, corners, BRS_COUNT(corners)) / 5, 1);
      assert_near(light_at(picture, x + 0.5, y + 0.5), (1 - edge * edge) * (1 - edge * edge), 0.08);
    }
}

TEST(a_trail_has_its_width_and_colour_by_age_and_ends_with_its_life) {
  fly("[trail]; width = 20; life = 160; alpha = 1; taper = 1, 0.2; color = ff0000, 0000ff",
      (brs_vec2[]){{-50, 0}, {50, 0}}, 2);
  shot picture = draw();
  assert_near(column(picture, 40).area, 18, 1);
  assert_near(column(picture, -20).area, 6, 1);
  assert_true(color_at(picture, 45, 0).r > 0.7 && color_at(picture, -25, 0).b > 0.7);
  assert_int_equal(column(picture, -34).area, 0);
}

TEST(a_teleport_breaks_a_trail_and_a_stop_leaves_it_behind) {
  brs_instance trail = fly(TRAIL, (brs_vec2[]){{-50, -30}, {0, -30}}, 2);
  brs_instance_teleport(lab.world, trail, (brs_pose){.position = {0, 30}, .velocity = {100, 0}});
  advance_to(500);
  brs_instance_stop(lab.world, trail);
  dots found = find_dots(draw_at(800));
  assert_int_equal(found.count, 2);
  assert_at(found.at[0].center, -25, -30, 0.5);
  assert_at(found.at[1].center, 15, 30, 0.5);
}

// ---- Shields

#define SHIELD "[shield]; cell = 0; curve = 1; life = 1000; "

static uint32_t paint_bar(int x, int y) {
  (void)y;
  return x >= 24 && x < 40 ? 0x000000ff : 0;
}

TEST(a_shield_ripples_along_the_outline_from_the_hit) {
  put_picture("ship.tga", 64, 64, paint_bar); // 16 pixels by 64 on the screen
  brs_instance_def def = brs_default_instance_def(lab.effect);
  def.ship = add_ship("", "[breakup]");
  def.pose.position = (brs_vec2){0, -128};
  edit_effect(SHIELD "gap = 20; reach = 300; [breakup]");
  brs_instance_create(lab.world, &def);
  shot early = draw_at(150), late = draw_at(650);
  assert_true(measure(early).center.y < -20 && measure(late).center.y > 5);
  assert_above(light_at(late, 10.5, measure(late).center.y + 10), 0.2);
  assert_int_equal(column(late, 20).area + column(late, -20).area, 0);
}

TEST(with_no_ship_a_shield_is_a_circle_behind_the_hit) {
  play(SHIELD "position = 40, 0; radius = 40; reach = 80");
  assert_above(measure(draw_at(50)).center.x, 20);
  shot late = draw_at(620);
  assert_above(brs_min(light_at(late, 0, 39.5), light_at(late, 0, -39.5)), 4 * light_at(late, 0, 25));
  assert_below(light_at(late, 0, 46), 0.02);
}

// ---- All of them

#define ALL "[beam]; length = 50; [lightning]; length = 50; [trail]; additive = 0; [shield]"

TEST(any_number_take_the_same_draws) {
  lab.instance.pose.velocity = (brs_vec2){0, 100};
  play(ALL);
  advance_to(100);
  int few = draws();
  for (int i = 0; i < 100; i++)
    brs_instance_create(lab.world, &lab.instance);
  advance_to(200);
  assert_int_equal(draws(), few);
}

TEST(each_is_tinted_scaled_killed_and_layered) {
  static const char *const kinds[] = {"[beam]; length = 20", "[lightning]; length = 20", "[trail]",
                                      "[shield]; radius = 12; reach = 24"};
  lab.instance.pose.velocity = (brs_vec2){0, 100};
  for (int i = 0; i < BRS_COUNT(kinds); i++) {
    brs_instance instance = play(kinds[i]);
    blob plain = measure(draw_at(200));
    brs_instance_set_scale(lab.world, instance, 2);
    assert_above(measure(draw()).area, 1.5 * plain.area);
    brs_instance_set_tint(lab.world, instance, (brs_color){1, 1, 1, 0});
    assert_blank(draw());
    brs_instance_set_tint(lab.world, instance, BRS_WHITE);
    brs_instance_kill(lab.world, instance);
    assert_blank(draw());
    const char *lid = emitter("size = 200; speed = 0; additive = 0; color = 000000; layer = 1");
    play(format("%s; %s", kinds[i], lid));
    assert_below(measure(draw_at(200)).light, 0.01 * plain.light);
    play(format("%s; layer = 2; %s", kinds[i], lid));
    assert_near(measure(draw_at(200)).light / plain.light, 1, 0.02);
  }
}

int test_weapons(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_beam_is_as_wide_and_as_bright_at_any_length),
      lab_test(a_beam_joins_its_place_on_a_ship_to_its_end),
      lab_test(a_texture_repeats_by_its_tile_and_scrolls_to_the_far_end),
      lab_test(the_far_end_carries_its_glow_and_leaves_its_sparks),
      lab_test(a_bolt_is_unbroken_from_end_to_end_and_forks),
      lab_test(a_bolt_keeps_its_path_until_it_strikes_again),
      lab_test(reduced_flash_melts_one_strike_into_the_next),
      lab_test(a_trail_has_no_gap_and_no_fold_at_sharp_turns),
      lab_test(a_trail_has_its_width_and_colour_by_age_and_ends_with_its_life),
      lab_test(a_teleport_breaks_a_trail_and_a_stop_leaves_it_behind),
      lab_test(a_shield_ripples_along_the_outline_from_the_hit),
      lab_test(with_no_ship_a_shield_is_a_circle_behind_the_hit),
      lab_test(any_number_take_the_same_draws),
      lab_test(each_is_tinted_scaled_killed_and_layered),
  };
  return cmocka_run_group_tests_name("weapons", tests, NULL, NULL);
}
