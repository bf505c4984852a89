// A ramp on a hull, an event or a [play] recolours all that is below it.
#include "lab.h"

// On a black ship, so that all there is to see is light. Each is red as it is written.
static const char *const fires[] = {
    "[emitter]; size = 200; heat = 0.5; ramp = ff0000",
    "[emitter]; size = 200; color = ff0000",
    "[emitter]; size = 200; look = puff; heat = 0.9; color = 000000; ramp = ff0000",
    "[emitter]; size = 200; book = books/breach.book; heat = 1; color = 000000; ramp = ff0000",
    "[glare]; color = ff0000; streak = 0",
    "[shockwave]; color = ff0000; refraction = 0",
    "[debris]; size = 40; speed = 1900; heat = 0.8; color = 000000; ramp = ff0000",
    "[breakup]; ramp = ff0000",
    "[light]; color = ff0000; brightness = 200; [emitter]; look = puff; size = 200; lit = 1; additive = 0",
};

static uint32_t paint_black(int x, int y) {
  (void)x, (void)y;
  return 0x000000ff;
}

// The strongest channel of the whole picture, as "r", "g" or "b", if it is well ahead.
static const char *hue_at(double ms) {
  brs_color sum = measure(draw_at(ms)).color;
  return sum.r > 1.3 * fmaxf(sum.g, sum.b)   ? "r"
         : sum.g > 1.3 * fmaxf(sum.r, sum.b) ? "g"
         : sum.b > 1.3 * fmaxf(sum.r, sum.g) ? "b"
                                             : "none";
}

static const char *hue_of(const char *config, const char *option, const char *play_ramp, const char *fire) {
  put_picture("ship.tga", 64, 64, paint_black);
  put_text("fire.ini", fire);
  put_text("nest.ini", format("[effect]; ramp = 808080; [play fire]; %s", play_ramp));
  brs_ship ship =
      add_ship(format("%s; [wreckage]; hulk = no; [explosions]; 1 = 0,128,128,nest%s", config, option), "[breakup]");
  brs_ship_explode(lab.world, ship, 1);
  return hue_at(100);
}

TEST(the_outermost_ramp_recolours_every_kind_of_fire) {
  for (int i = 0; i < BRS_COUNT(fires); i++) {
    assert_string_equal(format("%s: %s", fires[i], hue_of("", "", "", fires[i])), format("%s: r", fires[i]));
    assert_string_equal(hue_of("", "", "ramp = 00ff00", fires[i]), "g");
    assert_string_equal(hue_of("", ", ramp = \"0000ff, 2020ff\", scale=1", "ramp = 00ff00", fires[i]), "b");
    assert_string_equal(hue_of("ramp = 00ff00, 00f000", ", ramp=0000ff", "ramp = 0000ff", fires[i]), "g");
    forget();
  }
}

TEST(a_hulls_ramp_reaches_the_fire_on_its_hulk) {
  put_picture("ship.tga", 64, 64, paint_black);
  put_text("fire.ini", fires[0]);
  brs_ship ship = add_ship("ramp = 0000ff; [hulks]; 0 = 0,0,512,512,(emit-256-256-fire)", "[breakup]");
  brs_ship_explode(lab.world, ship, 1);
  assert_string_equal(hue_at(400), "b");
}

TEST(a_ramp_is_saved_and_leaves_the_hosts_own_effects_alone) {
  assert_string_equal(hue_of("", ", ramp=0000ff", "", format("%s; %s; %s", fires[0], fires[5], fires[6])), "b");
  shot before = draw();
  static char save[1 << 16];
  size_t size = brs_world_save(lab.world, save, sizeof save);
  brs_world_reset(lab.world);
  assert_true(brs_world_restore(lab.world, save, size));
  assert_near(worst_gap(draw(), before), 0, 0);

  edit_effect(fires[0]);
  lab.instance.ship = add_ship("ramp = 0000ff", "[breakup]");
  brs_instance_create(lab.world, &lab.instance);
  assert_string_equal(hue_at(100), "r");
}

TEST(an_events_ramp_with_no_quotes_is_told_of_them) {
  const char *text = "[config]\nsprite = ship.tga\n[explosions]\n0 = 0,0,0,EXP_STARTBREAKUP,ramp=000080,102030";
  brs_hull_def def = brs_default_hull_def();
  def.path = "other.ini";
  def.text = text;
  assert_null(brs_hull_create(lab.assets, &def));
  assert_logged(&lab.log, "a ramp goes in quotes");
  lab.log = (test_log){0};
}

int test_ramps(void) {
  const struct CMUnitTest tests[] = {
      lab_test(the_outermost_ramp_recolours_every_kind_of_fire),
      lab_test(a_hulls_ramp_reaches_the_fire_on_its_hulk),
      lab_test(a_ramp_is_saved_and_leaves_the_hosts_own_effects_alone),
      lab_test(an_events_ramp_with_no_quotes_is_told_of_them),
  };
  return cmocka_run_group_tests_name("ramps", tests, NULL, NULL);
}
