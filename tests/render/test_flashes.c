// The flash limit of WCAG 2.3.1, on every frame at 60 fps. A flash is a pair of opposite changes of 0.10 or more in
// relative luminance, with the darker state under 0.80. More than three in a second may cover no more than 2.8% of the
// screen; here that area need not even be in one piece.
#include "lab.h"

#define WIDTH 128
#define HEIGHT 72
#define FPS 60
#define MOST_CHANGES 6 // in a second
#define SMALL_AREA 0.028

typedef struct watched_pixel {
  float lowest, highest; // since its last change
  int way;               // of that change: 1, -1, or 0 before the first
  uint64_t changes;      // a bit for each recent frame
} watched_pixel;

static bool flashes_too_often(watched_pixel *pixel, float luminance) {
  bool rises = pixel->way <= 0 && luminance - pixel->lowest >= 0.1f && pixel->lowest < 0.8f;
  bool falls = pixel->way >= 0 && pixel->highest - luminance >= 0.1f && luminance < 0.8f;
  if (rises || falls)
    *pixel = (watched_pixel){luminance, luminance, rises ? 1 : -1, pixel->changes};
  pixel->lowest = fminf(pixel->lowest, luminance);
  pixel->highest = fmaxf(pixel->highest, luminance);
  pixel->changes = (pixel->changes << 1 | (rises || falls)) & ((UINT64_C(1) << FPS) - 1);
  return __builtin_popcountll(pixel->changes) > MOST_CHANGES;
}

typedef struct verdict {
  double area;      // the largest share of the screen that flashed too often
  double brightest; // luminance
} verdict;

static verdict watch(double seconds) {
  static watched_pixel pixels[WIDTH * HEIGHT];
  float light[256];
  for (int i = 0; i < BRS_COUNT(light); i++)
    light[i] = (float)decoded(i / 255.0);
  for (int i = 0; i < BRS_COUNT(pixels); i++)
    pixels[i] = (watched_pixel){.lowest = INFINITY, .highest = -INFINITY};

  verdict found = {0};
  for (int frame = 0; frame < seconds * FPS; frame++) {
    const brs_color *colors = draw_at(1000.0 * frame / FPS).pixels;
    int flashing = 0;
    for (int i = 0; i < BRS_COUNT(pixels); i++) {
      float luminance = 0.2126f * light[lroundf(255 * colors[i].r)] + 0.7152f * light[lroundf(255 * colors[i].g)] +
                        0.0722f * light[lroundf(255 * colors[i].b)];
      flashing += flashes_too_often(&pixels[i], luminance);
      found.brightest = brs_max(found.brightest, luminance);
    }
    found.area = brs_max(found.area, (double)flashing / (WIDTH * HEIGHT));
    free_shots();
  }
  print_message("%.2f%% of the screen flashed too often; brightest %.2f\n", 100 * found.area, found.brightest);
  return found;
}

static void use_small_screen(double units_high, bool reduced_flash) {
  use_stock_settings();
  use_target(WIDTH, HEIGHT, GL_RGBA8, 0);
  lab.camera.zoom = HEIGHT / units_high;
  lab.settings.reduced_flash = reduced_flash;
}

static const char *const strobes[] = {
    "[emitter]; look = disc; size = 400; alpha = 1; life = 50; repeat = endless; interval = 100",
    "[emitter]; look = disc; size = 400; alpha = 1; life = 30; rate = 15",
    "[emitter]; count = 3000; shape = box; extent = 200; size = 30; life = 60; repeat = endless; interval = 130",
    "[emitter]; look = disc; size = 400; life = 900; alpha = 1, 0, 1, 0, 1, 0, 1, 0",
    "[emitter]; look = disc; size = 400; color = 000000; additive = 0; alpha = 1; life = 60; rate = 8",
    "[glare]; size = 500; brightness = 9; life = 50; repeat = 30; interval = 70",
};

TEST(the_watch_tells_three_flashes_a_second_from_four) {
  use_small_screen(200, false);
  play(emitter("size = 400; life = 100; repeat = endless; interval = 340"));
  assert_near(watch(1.2).area, 0, 0);
  play(emitter("size = 400; life = 100; repeat = endless; interval = 250"));
  assert_above(watch(1.2).area, 0.9);
}

TEST(reduced_flash_tames_a_strobe_over_any_background) {
  use_small_screen(200, true);
  lab.is_striped = true;
  for (int i = 0; i < BRS_COUNT(strobes); i++) {
    lab.background = (brs_color){0.17f * (float)i, 0.17f * (float)i, 0.17f * (float)i, 1};
    use_target(WIDTH, HEIGHT, i % 3 == 2 ? GL_SRGB8_ALPHA8 : GL_RGBA8, 0);
    play(strobes[i]);
    assert_below(watch(1).area, SMALL_AREA);
  }
}

TEST(reduced_flash_leaves_a_lone_burst_alone_and_a_strobe_in_sight) {
  use_stock_settings();
  shot usual = emitted(200, "size = 100");
  lab.settings.reduced_flash = true;
  assert_near(worst_gap(draw(), usual), 0, 0);
  assert_between(light_at(emitted(200, "size = 100; life = 50; repeat = endless; interval = 100"), 0, 0), 0.2, 0.33);
}

TEST(one_death_is_within_the_limit_at_the_default_settings) {
  static const char *const names[] = {"cruiser", "dreadnought"};
  for (int i = 0; i < BRS_COUNT(names); i++) {
    const brs_hull *hull = brs_hull_load(lab.assets, names[i]);
    brs_hull_info info = brs_hull_get_info(hull);
    use_small_screen(2 * info.reach, false); // as the commands frame it
    brs_death death = {brs_default_ship_def(hull), brs_earlier(400 * BRS_MILLISECOND - info.breakup_us, 0), 1};
    brs_world_reset(lab.world);
    brs_death_play(lab.world, &death);
    verdict found = watch(2.5);
    assert_below(found.area, SMALL_AREA * HEIGHT / WIDTH); // as a share of a square frame
    assert_above(found.brightest, 0.9);
  }
}

static verdict watch_fleet(const char *name, int64_t budget, bool reduced_flash, double seconds) {
  const brs_hull *hull = brs_hull_load(lab.assets, name);
  double length = brs_hull_get_info(hull).size.y;
  use_small_screen(8 * length, reduced_flash);
  lab.settings.particle_budget = budget;
  brs_world_reset(lab.world);
  for (int i = 0; i < 200; i++) {
    int place = i * 77 % 200, column = place % 20, row = place / 20;
    brs_pose pose = {.position = brs_mul((brs_vec2){column - 9.5, row - 4.5}, 0.7 * length), .angle = i};
    brs_death death = brs_make_death(lab.world, hull, pose);
    death.time_us = 6 * BRS_MILLISECOND * i;
    death.seed = i;
    brs_death_play(lab.world, &death);
  }
  return watch(seconds);
}

// Every particle of 200 larger ships takes a software driver minutes. To try that, set FLEET_HULL=cruiser.
TEST(reduced_flash_keeps_200_staggered_deaths_within_the_limit) {
  const char *name = getenv("FLEET_HULL");
  assert_below(watch_fleet(name ? name : "fighter", name ? 0 : 2000, true, 2).area, SMALL_AREA);
  assert_above(watch_fleet("fighter", 2000, false, 0.7).area, SMALL_AREA);
}

int test_flashes(void) {
  const struct CMUnitTest tests[] = {
      lab_test(the_watch_tells_three_flashes_a_second_from_four),
      lab_test(reduced_flash_tames_a_strobe_over_any_background),
      lab_test(reduced_flash_leaves_a_lone_burst_alone_and_a_strobe_in_sight),
      lab_test(one_death_is_within_the_limit_at_the_default_settings),
      lab_test(reduced_flash_keeps_200_staggered_deaths_within_the_limit),
  };
  return cmocka_run_group_tests_name("flashes", tests, NULL, NULL);
}
