// The bounds that cull particles also confine the passes, so a bound that is too tight shows as a cut in the picture.
#include "lab.h"

#include "common/random.h"

#define RANDOM_EFFECTS 120

static random_stream dice;

static double between(double low, double high) {
  return random_between(&dice, low, high);
}

// Each # in a line is a random number from `low` to `high`.
static const struct {
  const char *line;
  double low, high;
} options[] = {
    {"shape = line; extent = #, #", 0, 90},
    {"speed = #..#", -150, 150},
    {"drag = #..#", 0, 5},
    {"braking = #", 0, 200},
    {"gravity = #, #", -200, 200},
    {"radial = #", -200, 200},
    {"tangential = #", -200, 200},
    {"vortex = #; vortex_radius = #", 10, 300},
    {"attraction = #; attractor = #, #", -200, 200},
    {"turbulence = #; turbulence_size = #", 10, 150},
    {"wander = #", 0, 120},
    {"orbit = #", -300, 300},
    {"orbit_radius = #; orbit_end_radius = #", -90, 90},
    {"shove = #", 0, 4},
    {"inherit = #", -3, 3},
    {"end_size = #", 0, 90},
    {"size_curve = #, #", 0.5, 6},
    {"aspect = #; rotation = 0..360", 0.2, 12},
    {"stretch = #", 0, 1500},
    {"ribbon = #; ribbon_segments = 3", 100, 900},
    {"taper = #, #", 0.3, 3},
    {"clusters = 3; aim = outward", 0, 0},
};

// Few keys at a time, since the slack in one bound would hide a fault in another.
static const char *random_keys(void) {
  const char *keys = "spread = 360; life = 600..1000";
  for (int i = 0; i < BRS_COUNT(options); i++) {
    if (between(0, BRS_COUNT(options)) > 2.5)
      continue;
    keys = format("%s; ", keys);
    for (const char *rest = options[i].line; *rest; rest += *rest == '#') {
      int length = (int)strcspn(rest, "#");
      keys = format("%s%.*s", keys, length, rest);
      rest += length;
      keys = *rest ? format("%s%.2f", keys, between(options[i].low, options[i].high)) : keys;
    }
  }
  return keys;
}

static const char *random_effect(void) {
  const char *births = between(0, 1) < 0.5 ? "count = 12" : "rate = 20";
  const char *space = between(0, 1) < 0.2 ? "local" : "world";
  const char *place = format("position = 40, 20; scale = %.2f", between(0.4, 2));
  const char *text = labelled_emitter("a", format("%s; space = %s; %s; %s", births, space, place, random_keys()));
  if (between(0, 1) < 0.5)
    text = format("%s%s", text,
                  emitter(format("parent = a; count = 3; trigger = %s; %s", between(0, 1) < 0.3 ? "death" : "path",
                                 random_keys())));
  return format("%s[shockwave]; delay = 100; position = 20, 10; force = 150; brightness = 0; refraction = 0", text);
}

// Two copies of the effect, far off in opposite corners, open the passes to the whole frame.
static shot unconfined(void) {
  brs_instance corners[2];
  for (int i = 0; i < 2; i++) {
    brs_instance_def def = lab.instance;
    def.pose = (brs_pose){.position = brs_mul(brs_direction(lab.camera.angle + BRS_PI / 4), i ? 1e6 : -1e6)};
    corners[i] = brs_instance_create(lab.world, &def);
  }
  lab.settings.culling = false;
  shot picture = draw_at((double)brs_world_time(lab.world) / 1000);
  lab.settings.culling = true;
  brs_instance_kill(lab.world, corners[0]);
  brs_instance_kill(lab.world, corners[1]);
  return picture;
}

static double gap_from_culling(void) {
  shot culled = draw();
  return worst_gap(culled, unconfined());
}

TEST(random_effects_look_the_same_with_no_culling) {
  const char *wanted = getenv("RANDOM_EFFECTS");
  long count = wanted ? strtol(wanted, NULL, 10) : RANDOM_EFFECTS;
  int seen = 0;
  use_target(96, 96, GL_RGBA16F, 0);
  for (int seed = 0; seed < count; seed++) {
    dice.state = seed;
    const char *text = random_effect();
    lab.instance.seed = seed;
    lab.instance.pose = between(0, 1) < 0.3 ? (brs_pose){.velocity = {between(-80, 80), 30}, .spin = between(-3, 3)}
                                            : (brs_pose){.angle = between(0, 6)};
    play(text);
    advance_to(between(200, 1300));
    lab.camera.angle = between(0, 6);
    lab.camera.zoom = between(0.08, 0.4);
    lab.camera.center = brs_mul(brs_direction(between(0, 6)), between(0, 70) / lab.camera.zoom);
    double gap = gap_from_culling();
    if (!(gap < 0.01))
      fail_msg("seed %d differs by %g: %s", seed, gap, text);
    seen += measure(draw()).area > 0;
    forget();
  }
  assert_above(seen, 0.6 * (double)count);
}

TEST(a_trail_stays_when_its_emitter_has_left_the_view) {
  brs_instance instance = play(emitter("rate = 300; inherit = 0"));
  for (int frame = 1; frame <= 20; frame++) {
    advance_to(frame * 25);
    brs_instance_move(lab.world, instance, (brs_pose){.position = {100.0 * frame, 0}});
  }
  assert_int_equal(find_dots(draw()).count, 5);
  assert_in_range(brs_renderer_get_stats(lab.renderer).particles, 5, 100);
  assert_near(gap_from_culling(), 0, 0);
}

TEST(ships_flares_and_bloom_look_the_same_with_no_culling) {
  use_stock_settings();
  lab.is_striped = true;
  start_medley((brs_vec2){0, 0});
  for (int i = 0; i < 24; i++) {
    lab.camera.zoom = i % 2 ? 0.08 : 0.5;
    lab.camera.angle = i;
    lab.camera.center = brs_mul(brs_direction(2.4 * i), 4.0 * i / lab.camera.zoom);
    lab.settings.quality = (brs_quality)(i % 3);
    assert_near(gap_from_culling(), 0, 2.1 / 255);
  }
}

TEST(stretched_debris_shows_when_only_its_end_is_in_view) {
  put_picture("sheet.tga", 8, 8, paint_grey);
  play("[debris]; count = 1; texture = sheet.tga; frames = 1, 1; spread = 0; size = 60; speed = 400; stretch = 1000");
  lab.camera.center.x = 230;
  shot culled = draw();
  lab.settings.culling = false;
  assert_above(measure(draw()).area, 100);
  assert_near(worst_gap(culled, draw()), 0, 0);
}

TEST(what_is_off_screen_costs_no_draw) {
  start_medley((brs_vec2){0, 0});
  lab.camera.center.x = 5000;
  assert_blank(draw());
  brs_render_stats stats = brs_renderer_get_stats(lab.renderer);
  assert_int_equal(stats.draws + stats.sprites + stats.particles, 0);
}

int test_culling(void) {
  const struct CMUnitTest tests[] = {
      lab_test(random_effects_look_the_same_with_no_culling),
      lab_test(a_trail_stays_when_its_emitter_has_left_the_view),
      lab_test(ships_flares_and_bloom_look_the_same_with_no_culling),
      lab_test(stretched_debris_shows_when_only_its_end_is_in_view),
      lab_test(what_is_off_screen_costs_no_draw),
  };
  return cmocka_run_group_tests_name("culling", tests, NULL, NULL);
}
