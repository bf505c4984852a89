// The size and turn of a particle's quad, and what it shows.
#include "lab.h"

TEST(the_size_goes_to_the_end_size_and_follows_its_curve) {
  assert_near(particle(0, "size = 40").width, 40, 1.2);
  assert_near(particle(750, "size = 20; end_size = 60").width, 50, 1.2);
  assert_near(particle(250, "size = 20; size_curve = 0:0, 0.5:4, 1:0").width, 40, 1.2);
  assert_blank(emitted(0, "size = -20"));
}

TEST(a_particle_thinner_than_a_pixel_dims_rather_than_sparkles) {
  double least = INFINITY, most = 0;
  play(emitter("look = glow; size = 0.5; speed = 1; direction = 30; brightness = 100"));
  for (int ms = 0; ms < 1000; ms += 125) {
    double light = measure(draw_at(ms)).light;
    least = brs_min(least, light);
    most = brs_max(most, light);
  }
  assert_above(least, 0.2 * most);
}

TEST(aspect_lengthens_a_particle_and_its_turn_changes_steadily) {
  blob bar = particle(0, "size = 20; aspect = 3; rotation = 25");
  assert_near(bar.length / bar.width, 3, 0.05);
  assert_near(bar.width, 20, 1.2);
  assert_near(bar.angle, 25, 0.3);
  assert_near(particle(250, "size = 20; aspect = 3; rotation = 20; end_rotation = -60").angle, 0, 0.3);
  assert_near(particle(500, "size = 20; aspect = 3; rotation = 10; spin = 100").angle, 60, 0.3);
}

TEST(an_aligned_particle_points_along_its_velocity) {
  const char *arc = "size = 10; aspect = 3; speed = 60; gravity = 0, 120";
  assert_near(particle(500, format("%s; align = yes", arc)).angle, 45, 0.3);
  assert_near(particle(500, format("%s; align = no", arc)).angle, 0, 0.3);
}

TEST(a_stretch_trails_behind_by_its_share_of_the_travel) {
  blob streak = particle(500, "size = 16; speed = 100; direction = 90; stretch = 400");
  assert_at(streak.center, 0, 50 - 40 / 2.0, 0.1);
  assert_near(streak.length / streak.width, (16 + 40) / 16.0, 0.1);
  assert_at(particle(100, "size = 16; speed = 100; stretch = 400").center, 5, 0, 0.1); // never past its birth
}

TEST(each_plain_look_has_its_shape) {
  shot disc = emitted(0, "size = 80; look = disc");
  assert_near(light_at(disc, 0, 0), 1, 0.01);
  assert_near(light_at(disc, 36, 0), 1, 0.01);
  assert_near(light_at(disc, 32, 32), 0, 0);

  shot glow = emitted(0, "size = 80; look = glow");
  assert_above(light_at(glow, 0, 0), 1.5 * light_at(glow, 20, 0));
  assert_above(light_at(glow, 20, 0), 1.5 * light_at(glow, 32, 0));
  assert_near(measure(glow).length, measure(glow).width, 0.5);

  blob ring = particle(0, "size = 80; look = ring");
  assert_between(ring.nearest, 25, 38);
  assert_between(ring.farthest, 38, 41);

  assert_above(particle(0, "size = 10; aspect = 8; look = spark").center.x, 4); // towards its head
  assert_blank(emitted(0, "size = 80; look = none"));
}

TEST(clouds_are_uneven_stay_within_their_quad_and_dissolve) {
  static const char *const looks[] = {"puff", "flame", "wisp"};
  shot last = draw();
  for (int i = 0; i < BRS_COUNT(looks); i++) {
    const char *cloud = format("size = 100; look = %s", looks[i]);
    shot whole = emitted(0, cloud);
    assert_between(measure(whole).farthest, 25, 51);
    assert_above(share_changed(whole, upside_down(whole)), 0.03);
    assert_above(share_changed(whole, last), 0.03);
    assert_between(particle(0, format("%s; dissolve = 0.6", cloud)).light / measure(whole).light, 0.005, 0.9);
    assert_blank(emitted(0, format("%s; dissolve = 1", cloud)));
    last = whole;
  }
}

TEST(shimmer_bends_what_is_behind_it_and_adds_no_light) {
  assert_blank(emitted(100, "size = 60; look = shimmer"));
  lab.is_striped = true;
  shot bent = draw();
  lab.settings.refraction = false;
  blob change = measure(difference(bent, draw()));
  assert_above(change.light, 5);
  assert_below(change.farthest, 33);
  assert_near(measure(bent).peak, 0.6, 0.001);
}

// ---- Textures

static uint32_t paint_quarters(int x, int y) {
  static const uint32_t colors[2][2] = {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffffffff}};
  return colors[y / 4][x / 4];
}

static shot sheet_at(double ms, const char *keys) {
  put_picture("sheet.tga", 8, 8, paint_quarters);
  return emitted(ms, format("texture = sheet.tga; size = 80; %s", keys));
}

TEST(a_texture_shows_upright_and_smooth_unless_its_filter_is_nearest) {
  shot smooth = sheet_at(0, "filter = linear");
  assert_color(color_at(smooth, -20, -20), 1, 0, 0, 0.01);
  assert_color(color_at(smooth, 20, -20), 0, 1, 0, 0.01);
  assert_color(color_at(smooth, -20, 20), 0, 0, 1, 0.01);
  assert_between(color_at(smooth, -1, -20).g, 0.05, 0.6);
  assert_color(color_at(sheet_at(0, "filter = nearest"), -1, -20), 1, 0, 0, 0.001);
}

TEST(a_flipbook_plays_row_by_row_over_the_life_or_loops_at_its_rate) {
  assert_color(color_at(sheet_at(100, "frames = 2, 2"), 30, 30), 1, 0, 0, 0.01);
  assert_color(color_at(draw_at(300), -30, 30), 0, 1, 0, 0.01);
  assert_color(color_at(draw_at(600), 30, -30), 0, 0, 1, 0.01);
  assert_color(color_at(draw_at(999), -30, -30), 1, 1, 1, 0.01);
  assert_color(color_at(sheet_at(550, "frames = 2, 2; frame_rate = 10"), 0, 0), 0, 1, 0, 0.01);
}

TEST(a_flipbook_may_leave_its_last_cells_out) {
  assert_color(color_at(sheet_at(999, "frames = 2, 2; frame_count = 3"), 0, 0), 0, 0, 1, 0.01);
  assert_color(color_at(sheet_at(350, "frames = 2, 2; frame_count = 3; frame_rate = 10"), 0, 0), 1, 0, 0, 0.01);
}

TEST(a_particle_can_take_the_aspect_of_its_frame) {
  put_picture("sheet.tga", 96, 16, paint_grey);
  blob frame = particle(0, "texture = sheet.tga; frames = 2, 1; size = 20; picture_aspect = yes");
  assert_near(frame.length / frame.width, 3, 0.05);
  assert_near(frame.area, 1200, 0);
}

TEST(blended_frames_fade_into_one_another) {
  brs_color between = color_at(sheet_at(50, "frames = 2, 2; frame_rate = 10; frame_blend = yes"), 0, 0);
  assert_between(between.r, 0.2, 0.51);
  assert_color(between, between.r, between.r, 0, 0.01);
  assert_color(color_at(sheet_at(999.9, "frames = 2, 2; frame_blend = yes"), 0, 0), 1, 1, 1, 0.01);
}

TEST(a_random_frame_is_any_of_them_and_stays) {
  shot first = sheet_at(0, "frames = 2, 2; count = 400; random_frame = yes");
  assert_color(color_at(first, 0, 0), 200, 200, 200, 30); // each channel is in two of the four
  assert_near(worst_gap(first, draw_at(800)), 0, 0);
}

static uint32_t paint_white_disc(int x, int y) {
  return hypot(x - 7.5, y - 7.5) < 6 ? 0xffffffff : 0;
}

TEST(a_white_disc_over_white_stays_white) {
  put_picture("sheet.tga", 16, 16, paint_white_disc);
  put_picture("ship.tga", 16, 16, paint_white_disc);
  use_stock_settings();
  lab.settings.linear = true; // the tone curve would dim the disc itself
  lab.background = BRS_WHITE;
  shot white = draw();
  assert_near(worst_gap(emitted(0, "texture = sheet.tga; size = 120; additive = 0"), white), 0, 1.1 / 255);
  lab.settings.linear = false;
  add_ship("", "[breakup]");
  lab.camera.zoom = 0.48;
  assert_near(worst_gap(draw(), white), 0, 1.1 / 255);
  lab.background = (brs_color){0, 0, 0, 1};
  assert_above(measure(draw()).area, 6000);
}

// Three by three frames of 21 texels, so that no mipmap lines up with them.
static uint32_t paint_green_in_magenta(int x, int y) {
  return x / 21 == 1 && y / 21 == 1 ? 0x00ff00ff : 0xff00ffff;
}

TEST(a_flipbook_never_shows_its_neighbours) {
  put_picture("sheet.tga", 63, 63, paint_green_in_magenta);
  for (int is_nearest = 0; is_nearest < 2; is_nearest++) {
    play(emitter(format("texture = sheet.tga; frames = 3, 3; size = 21; rotation = 20; filter = %s",
                        is_nearest ? "nearest" : "linear")));
    advance_to(500);
    for (int step = 0; step < 18; step++) {
      lab.camera.zoom = 0.03 * pow(1.4, step);
      blob frame = measure(draw());
      assert_above(frame.color.g, 0.1);
      assert_near(frame.color.r + frame.color.b, 0, 0);
    }
  }
}

int test_pictures(void) {
  const struct CMUnitTest tests[] = {
      lab_test(the_size_goes_to_the_end_size_and_follows_its_curve),
      lab_test(a_particle_thinner_than_a_pixel_dims_rather_than_sparkles),
      lab_test(aspect_lengthens_a_particle_and_its_turn_changes_steadily),
      lab_test(an_aligned_particle_points_along_its_velocity),
      lab_test(a_stretch_trails_behind_by_its_share_of_the_travel),
      lab_test(each_plain_look_has_its_shape),
      lab_test(clouds_are_uneven_stay_within_their_quad_and_dissolve),
      lab_test(shimmer_bends_what_is_behind_it_and_adds_no_light),
      lab_test(a_texture_shows_upright_and_smooth_unless_its_filter_is_nearest),
      lab_test(a_flipbook_plays_row_by_row_over_the_life_or_loops_at_its_rate),
      lab_test(a_flipbook_may_leave_its_last_cells_out),
      lab_test(a_particle_can_take_the_aspect_of_its_frame),
      lab_test(blended_frames_fade_into_one_another),
      lab_test(a_random_frame_is_any_of_them_and_stays),
      lab_test(a_white_disc_over_white_stays_white),
      lab_test(a_flipbook_never_shows_its_neighbours),
  };
  return cmocka_run_group_tests_name("pictures", tests, NULL, NULL);
}
