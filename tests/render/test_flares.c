// Glares, lights, and the rings of shockwaves.
#include "lab.h"

// ---- Glares

static shot glare_at(double ms, const char *keys) {
  play(format("[glare]; %s", keys));
  return draw_at(ms);
}

#define PLAIN_GLARE "curve = 1; flicker = 0; rays = 0; streak = 0; "

TEST(a_glare_has_its_size_colour_and_brightness) {
  blob small = measure(glare_at(0, PLAIN_GLARE "size = 30; position = 10, -5"));
  assert_at(small.center, 10, -5, 0.3);
  blob large = measure(glare_at(0, PLAIN_GLARE "size = 60"));
  assert_between(large.farthest, 45, 61);
  assert_near(large.width / small.width, 2, 0.1);
  assert_near(measure(glare_at(0, PLAIN_GLARE "size = 60; brightness = 3")).light / large.light, 3, 0.02);
  blob green = measure(glare_at(0, PLAIN_GLARE "size = 60; color = 00ff00"));
  assert_true(green.color.g > 0 && green.color.r + green.color.b == 0);
}

TEST(a_glare_follows_its_curve_over_its_life) {
  double full = measure(glare_at(0, "size = 50; flicker = 0; life = 800; curve = 1, 0")).light;
  assert_near(measure(draw_at(600)).light / full, 0.25, 0.01);
  assert_blank(draw_at(800));
}

// How far the brightness of a place falls below its highest, as a share of that.
static double wavering_at(double x, double y) {
  double least = INFINITY, most = 0;
  for (int ms = 0; ms < 1500; ms += 70) {
    double light = light_at(draw_at(ms), x, y);
    least = brs_min(least, light);
    most = brs_max(most, light);
  }
  return 1 - least / most;
}

TEST(the_core_of_a_glare_flickers_and_its_halo_does_not) {
  const char *glare = "[glare]; life = 2000; size = 60; curve = 1; rays = 0; streak = 0";
  play(format("%s; flicker = 1", glare));
  assert_above(wavering_at(0, 0), 0.3);
  brs_world_reset(lab.world);
  brs_instance_create(lab.world, &lab.instance);
  assert_below(wavering_at(0, 30), 0.01);
  play(format("%s; flicker = 0", glare));
  assert_below(wavering_at(0, 0), 0.01);
}

TEST(rays_add_uneven_light_by_their_strength) {
  const char *glare = "size = 60; curve = 1; flicker = 0; streak = 0";
  shot bare = glare_at(0, format("%s; rays = 0", glare));
  shot rays = difference(glare_at(0, format("%s; rays = 1", glare)), bare);
  assert_below(share_changed(bare, upside_down(bare)), 0.01);
  assert_above(share_changed(rays, upside_down(rays)), 0.2);
  assert_near(measure(difference(glare_at(0, format("%s; rays = 3", glare)), bare)).light / measure(rays).light, 3,
              0.1);
}

TEST(a_streak_lies_level_on_the_screen) {
  const char *glare = "size = 28; curve = 1; flicker = 0; rays = 0; angle = 50";
  lab.camera.angle = 0.4;
  shot bare = glare_at(0, format("%s; streak = 0", glare));
  blob streak = measure(difference(glare_at(0, format("%s; streak = 1", glare)), bare));
  assert_near(streak.angle, 0, 0.5);
  assert_above(streak.length, 5 * streak.width);
  assert_near(measure(difference(glare_at(0, format("%s; streak = 3", glare)), bare)).light / streak.light, 3, 0.1);
}

// ---- Lights

// What a light adds to a grey ship that fills the frame.
static shot lit_by(double ms, const char *keys) {
  edit_effect(format("[light]; %s", keys));
  lab.ship.scale = 0.5;
  add_ship("", "[breakup]");
  lab.camera.zoom = 1;
  shot dark = draw();
  brs_instance_create(lab.world, &lab.instance);
  return difference(draw_at(ms), dark);
}

TEST(a_light_is_not_seen_itself) {
  play("[light]; curve = 1; brightness = 100");
  assert_blank(draw());
}

TEST(a_light_brightens_a_hull_within_its_radius_in_its_colour) {
  blob patch = measure(lit_by(0, "curve = 1; radius = 30; position = 20, -10; color = 00ff00"));
  assert_at(patch.center, 20, -10, 0.5);
  brs_color hue = color_at(draw(), 20, -10);
  assert_true(hue.g > 1.3 * hue.r && hue.g > 1.3 * decoded(128 / 255.0));
  assert_between(measure(lit_by(0, "curve = 1; radius = 50")).farthest, 42, 53);
}

TEST(a_brighter_light_adds_more) {
  double hull = decoded(128 / 255.0), added = light_at(lit_by(0, "curve = 1; color = ffffff; brightness = 1"), 0, 0);
  assert_between(added / hull, 0.3, 1.5);
  assert_above(light_at(lit_by(0, "curve = 1; color = ffffff; brightness = 3"), 0, 0), 1.5 * added);
}

TEST(a_light_follows_its_curve_over_its_life) {
  double quarter = light_at(lit_by(0, "curve = 1; brightness = 0.5"), 0, 0);
  assert_near(light_at(lit_by(600, "life = 800; curve = 1, 0; brightness = 2"), 0, 0), quarter, 0.002);
  assert_blank(lit_by(800, "life = 800; curve = 1"));
}

TEST(a_light_wavers_by_its_flicker) {
  lit_by(0, "life = 2000; color = ffffff; curve = 1; brightness = 3; flicker = 1");
  assert_above(wavering_at(0, 0), 0.1);
  lit_by(0, "life = 2000; color = ffffff; curve = 1; brightness = 3; flicker = 0");
  assert_near(wavering_at(0, 0), 0, 0);
}

// ---- Shockwaves

static shot front_at(double ms, const char *keys) {
  play(format("[shockwave]; speed = 100; %s", keys));
  return draw_at(ms);
}

// Of the light about the middle of the shot: x is its mean distance, and y the deviation of that.
static brs_vec2 radii_of(shot picture) {
  double light = 0, sum = 0, squares = 0;
  for (int y = -SIDE / 2; y < SIDE / 2; y++)
    for (int x = -SIDE / 2; x < SIDE / 2; x++) {
      double weight = light_at(picture, x, y), radius = hypot(x + 0.5, y + 0.5);
      light += weight;
      sum += weight * radius;
      squares += weight * radius * radius;
    }
  return (brs_vec2){sum / light, sqrt(squares / light - pow(sum / light, 2))};
}

TEST(a_ring_spreads_at_the_speed_of_the_front_as_far_as_its_reach) {
  assert_near(radii_of(front_at(300, "width = 3; force = 60")).x, 28, 4);
  assert_near(radii_of(draw_at(500)).x, 48, 4);
  assert_blank(draw_at(601));
  assert_above(measure(front_at(300, "force = 20; reach = 60")).light, 0);
  assert_blank(front_at(301, "force = 60; reach = 30"));
}

TEST(a_ring_has_its_width_colour_and_brightness) {
  shot thin = front_at(500, "force = 100; width = 3");
  assert_near(radii_of(front_at(500, "force = 100; width = 6")).y / radii_of(thin).y, 2, 0.3);
  assert_near(measure(front_at(500, "force = 100; width = 3; brightness = 4")).light / measure(thin).light, 4, 0.05);
  blob red = measure(front_at(500, "force = 100; color = ff0000"));
  assert_true(red.color.r > 0 && red.color.g + red.color.b == 0);
}

TEST(a_front_bends_what_is_near_it_by_its_refraction) {
  const char *unseen = "force = 100; width = 3; brightness = 0";
  lab.is_striped = true;
  shot straight = draw();
  shot change = difference(front_at(500, format("%s; refraction = 0.5", unseen)), straight);
  assert_near(radii_of(change).x, 47, 6);
  assert_between(measure(change).nearest, 20, 50);
  assert_near(measure(difference(front_at(500, format("%s; refraction = 1", unseen)), straight)).light /
                  measure(change).light,
              2, 0.4);
  lab.settings.refraction = false;
  assert_near(worst_gap(draw(), straight), 0, 0);
  lab.settings.refraction = true;
  assert_near(worst_gap(front_at(500, format("%s; refraction = 0", unseen)), straight), 0, 0);
}

TEST(a_bare_blast_bends_but_does_not_shine) {
  lab.is_striped = true;
  shot straight = draw();
  brs_blast_def blast = brs_default_blast_def((brs_vec2){0, 0}, 100);
  brs_world_blast(lab.world, &blast);
  assert_above(worst_gap(draw_at(150), straight), 0.3);
  lab.is_striped = false;
  assert_blank(draw());
}

int test_flares(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_glare_has_its_size_colour_and_brightness),
      lab_test(a_glare_follows_its_curve_over_its_life),
      lab_test(the_core_of_a_glare_flickers_and_its_halo_does_not),
      lab_test(rays_add_uneven_light_by_their_strength),
      lab_test(a_streak_lies_level_on_the_screen),
      lab_test(a_light_is_not_seen_itself),
      lab_test(a_light_brightens_a_hull_within_its_radius_in_its_colour),
      lab_test(a_brighter_light_adds_more),
      lab_test(a_light_follows_its_curve_over_its_life),
      lab_test(a_light_wavers_by_its_flicker),
      lab_test(a_ring_spreads_at_the_speed_of_the_front_as_far_as_its_reach),
      lab_test(a_ring_has_its_width_colour_and_brightness),
      lab_test(a_front_bends_what_is_near_it_by_its_refraction),
      lab_test(a_bare_blast_bends_but_does_not_shine),
  };
  return cmocka_run_group_tests_name("flares", tests, NULL, NULL);
}
