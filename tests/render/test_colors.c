// The colour of particles, their order, and how their light reaches the host.
#include "lab.h"

static brs_color middle(double ms, const char *keys) {
  return color_at(emitted(ms, keys), 0, 0);
}

TEST(colour_alpha_and_brightness_multiply_in_linear_light) {
  assert_color(middle(0, "color = ff8000"), 1, decoded(128 / 255.0), 0, 0.002);
  assert_color(middle(250, "color = ff0000, 0000ff"), decoded(0.75), 0, decoded(0.25), 0.004);
  assert_color(middle(250, "alpha = 1, 0"), 0.75, 0.75, 0.75, 0.004);
  assert_color(middle(0, "color = ffffff80; brightness = 6"), 3, 3, 3, 0.02);
}

// The lowest and the highest red of many particles, whose green must not vary.
static brs_vec2 reds_of(shot picture) {
  dots found = find_dots(picture);
  brs_vec2 range = {INFINITY, 0};
  assert_above(found.count, 20);
  for (int i = 0; i < found.count; i++) {
    double red = found.at[i].color.r / found.at[i].color.g * decoded(128 / 255.0);
    assert_near(found.at[i].color.b / found.at[i].color.g, 1, 0.002);
    range = (brs_vec2){brs_min(range.x, red), brs_max(range.y, red)};
  }
  return range;
}

TEST(colours_vary_within_their_variance_at_birth_and_at_death) {
  const char *crowd = "count = 60; size = 3; shape = box; extent = 60; color = 808080";
  double even = decoded(128 / 255.0), low = decoded(64 / 255.0), high = decoded(192 / 255.0);
  assert_at(reds_of(emitted(0, format("%s; color_variance = 400000", crowd))), low, high, 0.05);
  assert_at(reds_of(draw_at(999)), even, even, 0.003);
  assert_at(reds_of(emitted(0, format("%s; end_color_variance = 400000", crowd))), even, even, 0.003);
  assert_at(reds_of(draw_at(999)), low, high, 0.05);
  assert_near(light_of(middle(0, "count = 100; color_variance = 000000")), 100, 0.1); // six digits leave alpha alone
  assert_near(light_of(middle(0, "count = 100; color_variance = 00000080")), 87.5, 4);
}

TEST(additive_takes_a_particle_from_adding_light_to_covering) {
  lab.background = (brs_color){0, 0, 0.5f, 1};
  assert_color(middle(0, "color = ff0000; additive = 1, 0"), 1, 0, 0.5, 0.003);
  assert_color(color_at(draw_at(500), 0, 0), 1, 0, 0.25, 0.003);
  assert_color(color_at(draw_at(999), 0, 0), 1, 0, 0, 0.003);
}

TEST(heat_shines_by_its_ramp_and_follows_its_curve) {
  brs_color dull = middle(0, "heat = 0.2"), hot = middle(0, "heat = 1");
  assert_between(dull.r, 0.03, 0.6);
  assert_below(dull.g, 0.25 * dull.r);
  assert_above(hot.b, 2); // which the tone curve takes to white
  assert_color(middle(500, "heat = 0.4; heat_curve = 1, 0"), dull.r, dull.g, dull.b, 0.005);

  const char *ramp = "heat_curve = 1; ramp = 0:0000ff, 0.4:0000ff, 0.6:00ff00";
  brs_color blue = middle(0, format("heat = 0.3; %s", ramp)), green = middle(0, format("heat = 0.7; %s", ramp));
  assert_true(blue.b > 0 && blue.r + blue.g == 0 && green.g > blue.b && green.r + green.b == 0);

  blob fire = particle(0, "look = puff; size = 80; color = 000000; heat = 0.7; ramp = 00ff00");
  assert_above(fire.color.g, 100);
  assert_near(fire.color.r + fire.color.b, 0, 0);
}

TEST(a_file_lends_its_ramp_to_its_sections) {
  play(format("[effect]; ramp = 0000ff; %s", emitter("heat = 0.5")));
  brs_color color = color_at(draw(), 0, 0);
  assert_true(color.b > 0 && color.r + color.g == 0);
}

static blob beside_a_red_light(const char *keys) {
  play(format("%s[light]; color = ff0000; curve = 1; brightness = 4; position = 30, 0", emitter(keys)));
  return measure(draw());
}

TEST(blasts_light_smoke_as_far_as_it_is_lit) {
  static const char *const looks[] = {"puff", "wisp", "disc"};
  for (int i = 0; i < BRS_COUNT(looks); i++) {
    const char *smoke = format("look = %s; size = 60; additive = 0; color = 808080", looks[i]);
    blob unlit = beside_a_red_light(format("%s; lit = 0", smoke)),
         lit = beside_a_red_light(format("%s; lit = 1", smoke));
    blob dark = particle(0, format("%s; lit = 1", smoke));
    assert_near(unlit.color.r / unlit.color.g, 1, 0.001);
    assert_above(lit.color.r, 1.5 * dark.color.r);
    assert_near(lit.color.g / dark.color.g, 1, 0.001);
  }
}

TEST(a_particle_takes_its_share_of_the_tint_of_its_ship) {
  lab.ship.tint = (brs_color){1, 0, 0, 1};
  for (int halves = 0; halves <= 2; halves++) {
    const char *dot = emitter(format("size = 40; position = 200, 0; team_tint = %g", halves / 2.0));
    brs_ship_explode(lab.world, add_ship("", format("%s[breakup]; delay = 900", dot)), 1);
    double rest = decoded(1 - halves / 2.0);
    assert_color(color_at(draw_at(BREAKUP_MS), 50, 0), 1, rest, rest, 0.003);
  }
}

static brs_color on_top(const char *red, const char *blue) {
  play(format("%s%s", labelled_emitter("red", format("color = ff0000; %s", red)),
              labelled_emitter("blue", format("color = 0000ff; %s", blue))));
  return color_at(draw_at(100), 0, 0);
}

TEST(the_order_is_layer_then_start_then_file_with_additive_emitters_last) {
  assert_color(on_top("additive = 0", "additive = 0"), 0, 0, 1, 0.002);
  assert_color(on_top("additive = 0; delay = 50", "additive = 0"), 1, 0, 0, 0.002);
  assert_color(on_top("additive = 0; layer = 1", "additive = 0; delay = 50"), 1, 0, 0, 0.002);
  assert_color(on_top("additive = 1", "additive = 0; delay = 50"), 1, 0, 1, 0.002);
  assert_color(on_top("additive = 1; layer = -8", "additive = 0"), 0, 0, 1, 0.002);
}

// ---- Settings

static double encoded(double light) {
  return light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : 12.92 * light;
}

// Over enough pixels for the dither to cancel.
static brs_color mean_middle(shot picture) {
  brs_color sum = measure(crop(picture, (brs_rect){56, 56, 16, 16})).color;
  return (brs_color){sum.r / 256, sum.g / 256, sum.b / 256, 1};
}

TEST(light_is_toned_for_each_channel_encoded_and_laid_over_the_host) {
  use_stock_settings();
  lab.settings.bloom = 0;
  lab.settings.exposure = 0.5f;
  lab.background = (brs_color){0.2f, 0.2f, 0.2f, 1};
  shot frame = emitted(0, "size = 60; color = ff8000; brightness = 2; additive = 0.5");
  assert_color(mean_middle(frame), encoded(1 - exp(-1)) + 0.1, encoded(1 - exp(-decoded(128 / 255.0))) + 0.1, 0.1,
               0.003);
  assert_between(measure(crop(frame, (brs_rect){56, 56, 16, 16})).peak - light_of(mean_middle(frame)), 0.001, 0.007);
}

TEST(the_linear_setting_gives_light_and_sprites_with_no_curve) {
  lab.settings.exposure = 3;
  assert_color(middle(0, "brightness = 50; color = ff0000"), 150, 0, 0, 0.2);
  add_ship("", "[breakup]");
  assert_near(light_at(draw(), 0, 0), decoded(128 / 255.0), 0.001);
  use_stock_settings();
  assert_near(light_at(draw(), 0, 0), 128 / 255.0, 0.001);
}

TEST(bloom_spreads_light_evenly_by_its_setting_and_does_not_shimmer) {
  shot bare = emitted(0, "brightness = 10; speed = 8");
  lab.settings.bloom = 1;
  shot glow = difference(draw(), bare);
  assert_between(measure(glow).light / measure(bare).light, 0.02, 0.5);
  assert_at(measure(glow).center, 0, 0, 0.5);
  for (int x = 4; x < 20; x++)
    assert_between(light_at(glow, x + 1, 0), 1e-5, light_at(glow, x, 0));
  for (int ms = 125; ms < 1000; ms += 125)
    assert_near(light_at(draw_at(ms), ms / 125.0, 12) / light_at(glow, 0, 12), 1, 0.25);
  lab.settings.bloom = 2;
  assert_near(light_at(emitted(0, "brightness = 10"), 0, 12) / light_at(glow, 0, 12), 2, 0.05);
}

static uint32_t paint_color;

static uint32_t paint_plain(int x, int y) {
  (void)x, (void)y;
  return paint_color;
}

TEST(a_plain_covering_particle_shows_its_own_colours_as_a_ship_does) {
  static const uint32_t colors[] = {0xffffffff, 0xffec27ff, 0xff004dff, 0x29adffff, 0x1d2b53ff, 0xffa30080};
  use_stock_settings();
  lab.background = (brs_color){0.1f, 0.4f, 0.2f, 1};
  for (int i = 0; i < BRS_COUNT(colors); i++) {
    paint_color = colors[i];
    put_picture("ship.tga", 64, 64, paint_plain);
    add_ship("", "[breakup]");
    shot ship = draw();
    assert_near(worst_gap(emitted(0, "texture = ship.tga; size = 256; additive = 0"), ship), 0,
                1.1 / 255); // and no bloom
  }
}

TEST(paint_hides_light_and_smoke_hides_paint) {
  use_stock_settings();
  lab.settings.bloom = 0;
  play(format("%s%s%s", labelled_emitter("light", "size = 100; color = ff0000; brightness = 9"),
              labelled_emitter("paint", "size = 60; color = 00c0ff; additive = 0; layer = 1"),
              labelled_emitter("smoke", "size = 20; color = 000000; additive = 0; lit = 1; layer = 2")));
  shot picture = draw();
  assert_color(color_at(picture, 40, 0), 1, 0, 0, 0.005);
  assert_color(color_at(picture, 20, 0), 0, 0xc0 / 255.0, 1, 0.005);
  assert_color(color_at(picture, 0, 0), 0, 0, 0, 0.005);
}

int test_colors(void) {
  const struct CMUnitTest tests[] = {
      lab_test(colour_alpha_and_brightness_multiply_in_linear_light),
      lab_test(colours_vary_within_their_variance_at_birth_and_at_death),
      lab_test(additive_takes_a_particle_from_adding_light_to_covering),
      lab_test(heat_shines_by_its_ramp_and_follows_its_curve),
      lab_test(a_file_lends_its_ramp_to_its_sections),
      lab_test(blasts_light_smoke_as_far_as_it_is_lit),
      lab_test(a_particle_takes_its_share_of_the_tint_of_its_ship),
      lab_test(the_order_is_layer_then_start_then_file_with_additive_emitters_last),
      lab_test(light_is_toned_for_each_channel_encoded_and_laid_over_the_host),
      lab_test(the_linear_setting_gives_light_and_sprites_with_no_curve),
      lab_test(bloom_spreads_light_evenly_by_its_setting_and_does_not_shimmer),
      lab_test(a_plain_covering_particle_shows_its_own_colours_as_a_ship_does),
      lab_test(paint_hides_light_and_smoke_hides_paint),
  };
  return cmocka_run_group_tests_name("colors", tests, NULL, NULL);
}
