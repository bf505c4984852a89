// What the host changes while an effect plays: each setter against each thing that an instance draws, and inputs.
#include "lab.h"

// Each shows at LOOK_MS, and keeps its instance alive past that. `stays`: it is wreckage, which a kill leaves.
#define LOOK_MS 200
#define HOLD "; [cue hold]; delay = 5000"
static const struct primitive {
  const char *name, *text;
  bool stays, is_endless;
} primitives[] = {
    {"emitter", "[emitter]; rate = 40; life = 600; size = 10; speed = 60", false, true},
    {"child", "[emitter a]; look = none; speed = 90; [emitter]; parent = a; count = 9; size = 12", false, false},
    {"fire", "[emitter]; look = puff; size = 40; heat = 0.8; additive = 0", false, false},
    {"glare", "[glare]; size = 24; life = 600; curve = 1; streak = 0", false, false},
    {"light", "[light]; radius = 24; life = 600; curve = 1; color = ffffff; brightness = 0.5", false, false},
    {"ring", "[shockwave]; force = 60; speed = 100; width = 3; color = ffffff; refraction = 0", false, false},
    {"beam", "[beam]; length = 24; width = 4; core = 0", false, true},
    {"lightning", "[lightning]; length = 24; width = 2; core = 0", false, true},
    {"trail", "[trail]; width = 4; core = 0; life = 300", false, true},
    {"shield", "[shield]; life = 600; scale = 0.15", false, false},
    {"debris", "[debris]; count = 1; size = 20; speed = 0; heat = 0.6", true, false},
    {"pod", "[pods]; size = 20; speed = 0", true, false},
    {"pod's trail", "[pods]; size = 0.01; speed = 0; trail = wake.ini", false, true},
};

typedef struct staged {
  brs_instance instance;
  shot backdrop;
} staged;

// A light shows only on a ship.
static staged stage(const struct primitive *primitive) {
  put_text("wake.ini", "[emitter]; rate = 40; life = 600; size = 10; speed = 60");
  edit_effect(format("%s" HOLD, primitive->text));
  if (strcmp(primitive->name, "light") == 0)
    add_ship("", "[breakup]");
  else
    brs_world_reset(lab.world);
  lab.camera.zoom = 1;
  staged found = {.backdrop = draw()};
  brs_instance_def def = lab.instance;
  def.pose.velocity.x = strcmp(primitive->name, "trail") == 0 ? 20 : 0;
  found.instance = brs_instance_create(lab.world, &def);
  advance_to(LOOK_MS);
  return found;
}

static blob seen(staged play) {
  return measure(difference(draw(), play.backdrop));
}

#define expect(primitive, condition) check(primitive, condition, #condition)

static void check(const struct primitive *primitive, bool holds, const char *condition) {
  if (!holds)
    fail_msg("%s: %s", primitive->name, condition);
}

#define EACH_PRIMITIVE                                                                                                 \
  for (const struct primitive *p = primitives; p < primitives + BRS_COUNT(primitives); p++, forget())

TEST(a_tint_reaches_all_that_an_instance_draws_and_can_be_undone) {
  EACH_PRIMITIVE {
    staged play = stage(p);
    blob before = seen(play);
    expect(p, before.color.g > 0.01);
    brs_instance_set_tint(lab.world, play.instance, (brs_color){1, 0, 1, 1});
    if (strcmp(p->name, "light") == 0) // it changes every channel of the grey plating, but no longer alike
      expect(p, before.color.r == before.color.g && color_at(draw(), 8, 0).r > color_at(draw(), 8, 0).g + 0.01);
    else
      expect(p, seen(play).color.g < 0.01 * before.color.g);
    brs_instance_set_tint(lab.world, play.instance, (brs_color){1, 1, 1, 0});
    expect(p, seen(play).light == 0);
    brs_instance_set_tint(lab.world, play.instance, BRS_WHITE);
    expect(p, seen(play).light == before.light);
  }
}

TEST(a_scale_reaches_all_that_an_instance_draws) {
  EACH_PRIMITIVE {
    staged play = stage(p);
    int before = seen(play).area;
    brs_instance_set_scale(lab.world, play.instance, 2);
    expect(p, seen(play).area > 1.5 * before);
  }
}

TEST(a_stop_ends_all_but_wreckage_in_time_and_a_kill_at_once) {
  EACH_PRIMITIVE {
    staged play = stage(p);
    brs_instance_kill(lab.world, play.instance);
    expect(p, (seen(play).light > 0) == p->stays);

    play = stage(p);
    advance_to(2500);
    expect(p, (seen(play).light > 0) == (p->stays || p->is_endless));
    play = stage(p);
    brs_instance_stop(lab.world, play.instance);
    expect(p, seen(play).light > 0);
    advance_to(2500);
    expect(p, (seen(play).light > 0) == p->stays);
  }
}

TEST(an_erase_leaves_nothing) {
  EACH_PRIMITIVE {
    staged play = stage(p);
    expect(p, seen(play).light > 0 && brs_instance_erase(lab.world, play.instance) && seen(play).light == 0);
  }
}

TEST(a_layer_reaches_all_that_shines) {
  EACH_PRIMITIVE {
    if (p->stays || strcmp(p->name, "light") == 0)
      continue;
    staged play = stage(p);
    double light = seen(play).light;
    brs_instance_set_layer(lab.world, play.instance, BRS_BENEATH_SHIPS);
    clear_target();
    assert_true(brs_render_prepare(lab.renderer, lab.world, &lab.camera));
    brs_draw_layers(lab.renderer, BRS_BENEATH_SHIPS, BRS_BENEATH_SHIPS);
    expect(p, fabs(measure(read_easel(&lab.target)).light / light - 1) < 0.01);
  }
}

TEST(a_save_keeps_what_was_set) {
  EACH_PRIMITIVE {
    staged play = stage(p);
    brs_instance_set_scale(lab.world, play.instance, 1.5);
    brs_instance_set_tint(lab.world, play.instance, (brs_color){1, 0.5f, 0, 1});
    shot before = draw();
    restore_into_a_new_world();
    expect(p, worst_gap(before, draw()) == 0);
    brs_instance_set_tint(lab.world, play.instance, (brs_color){0, 0, 0, 0});
    expect(p, seen(play).light == 0);
  }
}

// ---- Old smoke

static brs_instance ride(const char *keys, brs_ship *ship) {
  edit_effect(emitter(keys));
  lab.ship.tint.a = 0;
  *ship = lab.instance.ship = add_ship("", "[breakup]");
  lab.camera.zoom = 1;
  lab.instance.pose.position = (brs_vec2){20, 0};
  return brs_instance_create(lab.world, &lab.instance);
}

TEST(a_flip_or_a_move_on_a_ship_leaves_old_smoke_where_it_is) {
  brs_ship ship;
  brs_instance instance = ride("rate = 5; life = 2000; speed = 40", &ship);
  advance_to(100);
  brs_ship_set_mirrored(lab.world, ship, true);
  advance_to(300);
  brs_instance_move(lab.world, instance, (brs_pose){.position = {0, 30}, .angle = BRS_PI / 2});
  advance_to(500);
  for (int pass = 0; pass < 2; pass++, restore_into_a_new_world()) {
    dots found = find_dots(draw());
    assert_int_equal(found.count, 3);
    assert_at(found.at[0].center, -32, 0, 0.2);
    assert_at(found.at[1].center, 0, 34, 0.2);
    assert_at(found.at[2].center, 40, 0, 0.2);
  }
}

TEST(local_particles_flip_with_their_ship) {
  brs_ship ship;
  ride("speed = 40; space = local", &ship);
  advance_to(500);
  brs_ship_set_mirrored(lab.world, ship, true);
  assert_at(measure(draw()).center, -40, 0, 0.2);
}

// ---- Inputs

#define POWER "[input power]; "

TEST(a_particle_keeps_the_input_that_it_was_born_with) {
  brs_instance instance = play(format(POWER "%s", emitter("rate = 2; speed = 60; speed by power = -1, 1; "
                                                          "tint by power = ff0000, 00ff00")));
  advance_to(250);
  assert_true(brs_instance_set_input(lab.world, instance, "POWER", 0));
  advance_to(750);
  assert_true(brs_instance_set_input(lab.world, instance, "power", 0.5));
  for (int pass = 0; pass < 2; pass++, restore_into_a_new_world()) {
    dots found = find_dots(draw());
    assert_int_equal(found.count, 2);
    assert_at(found.at[0].center, -15, 0, 0.2);
    assert_at(found.at[1].center, 45, 0, 0.2);
    assert_true(found.at[0].color.g == 0 && found.at[1].color.r == 0);
  }
}

// Following an input at a factor shows the same as writing the product.
TEST(each_sort_of_key_follows_in_each_kind_of_step) {
  static const char *const cases[][3] = {
      {"[emitter]; count = 9; speed = 90", "size = 4..8; size by power = 1, 3", "size = 8..16"},
      {"[emitter]; count = 9; speed = 90", "drag = 8; drag by power = 0, 1", "drag = 4"},
      {"[emitter]; count = 9; speed = 90", "life = 800; life by power = 0, 1", "life = 400"},
      {"[emitter]; count = 9; speed = 90", "gravity = 80, 400; gravity by power = 0, 1", "gravity = 40, 200"},
      {"[emitter]; size = 20", "aspect by power = 1, 3", "aspect = 2"},
      {"[emitter]; size = 20", "alpha by power = 0, 1", "alpha = 0.5, 0"},
      {"[emitter]; size = 20; position = 9, 0", "scale by power = 1, 3", "scale = 2"},
      {"[emitter]; speed = 90; spread = 0", "angle = 90; angle by power = 0, 1", "angle = 45"},
      {"[emitter]; angle = 30", "position = 40, 20; position by power = 0, 1", "position = 20, 10"},
      {"[emitter b]; parent = a; count = 9; [emitter a]; look = none", "speed = 200; speed by power = 0, 1",
       "speed = 100"},
      {"[glare]; curve = 1", "size = 60; size by power = 0, 1", "size = 30"},
      {"[beam]; length = 40", "width = 12; width by power = 0, 1", "width = 6"},
      {"[debris]; delay = 1", "count = 10; count by power = 0, 1", "count = 5"},
      {"[shockwave]; delay = 1; force = 100", "speed = 300; speed by power = 0, 1", "speed = 150"},
      {"[play flak]; delay = 1", "scale by power = 0, 1", "scale = 0.5"},
  };
  for (int i = 0; i < BRS_COUNT(cases); i++, forget()) {
    play(format("%s; %s", cases[i][0], cases[i][2]));
    shot expected = draw_at(200);
    brs_instance instance = play(format(POWER "min = 10; max = 30; %s; %s", cases[i][0], cases[i][1]));
    assert_true(brs_instance_set_input(lab.world, instance, "power", 20));
    if (share_changed(expected, draw_at(200)) > 0.005)
      fail_msg("%s", cases[i][1]);
  }
}

TEST(a_count_or_a_rate_that_follows_skips_births_evenly) {
  static const char *const keys[] = {"count = 40; count by power = 0, 1", "rate = 80; rate by power = 0, 1"};
  for (int i = 0; i < BRS_COUNT(keys); i++)
    for (int quarters = 0; quarters <= 4; quarters++) {
      brs_instance_set_input(lab.world, play(format(POWER "%s", emitter(keys[i]))), "power", quarters / 4.0);
      assert_near(light_at(draw_at(495), 0, 0), 10 * quarters, 0.1);
      assert_int_equal(brs_world_count_particles(lab.world), 10 * quarters);
    }
}

TEST(an_effect_that_another_plays_takes_its_input_of_the_same_name) {
  put_text("inner.ini", format(POWER "%s", emitter("rate = 1; speed = 80; speed by power = 0, 1")));
  brs_instance instance = play(POWER "default = 0.5; [play inner.ini]");
  assert_at(measure(draw_at(500)).center, 20, 0, 0.2);
  brs_instance_set_input(lab.world, instance, "power", 0.25);
  assert_at(measure(draw_at(1500)).center, 10, 0, 0.2);
}

TEST(the_far_end_of_a_beam_takes_its_inputs_from_then_on) {
  put_text("inner.ini", format(POWER "%s", emitter("rate = 2; speed = 40; speed by power = -1, 1")));
  brs_instance instance = play(POWER "[beam]; alpha = 0; end_effect = inner.ini");
  brs_instance_set_end(lab.world, instance, (brs_vec2){20, 0});
  advance_to(250);
  brs_instance_set_input(lab.world, instance, "power", 0);
  dots found = find_dots(draw_at(750));
  assert_int_equal(found.count, 2);
  assert_at(found.at[0].center, -10, 0, 0.2);
  assert_at(found.at[1].center, 30, 0, 0.2);
}

TEST(the_stock_plume_throttles_down_to_one_short_flame_and_then_goes_out) {
  edit_effect((const char *)format("%.*s", (int)brs_stock_file("effects/engine_plume.ini").size,
                                   (const char *)brs_stock_file("effects/engine_plume.ini").data));
  lab.instance.pose.position.x = 40;
  for (int by_rate = 0; by_rate < 2; by_rate++) {
    brs_world_reset(lab.world);
    brs_instance instance = brs_instance_create(lab.world, &lab.instance);
    blob full = measure(draw_at(1000));
    assert_true(by_rate ? brs_instance_set_rate(lab.world, instance, 0.15)
                        : brs_instance_set_input(lab.world, instance, "throttle", 0.15));
    double light = measure(draw_at(1500)).light;
    for (int ms = 1500; ms < 1700; ms += 13) {
      dots found = find_dots(draw_at(ms));
      assert_int_equal(found.count, 1);
      assert_between(found.at[0].length, 0.15 * full.length, 0.5 * full.length);
      assert_near(found.at[0].light, light, 0.25 * light);
    }
    assert_true(by_rate ? brs_instance_set_rate(lab.world, instance, 0)
                        : brs_instance_set_input(lab.world, instance, "throttle", 0));
    assert_blank(draw_at(2000));
    assert_int_equal(brs_world_count_particles(lab.world), 0);
  }
}

int test_setters(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_tint_reaches_all_that_an_instance_draws_and_can_be_undone),
      lab_test(a_scale_reaches_all_that_an_instance_draws),
      lab_test(a_stop_ends_all_but_wreckage_in_time_and_a_kill_at_once),
      lab_test(an_erase_leaves_nothing),
      lab_test(a_layer_reaches_all_that_shines),
      lab_test(a_save_keeps_what_was_set),
      lab_test(a_flip_or_a_move_on_a_ship_leaves_old_smoke_where_it_is),
      lab_test(local_particles_flip_with_their_ship),
      lab_test(a_particle_keeps_the_input_that_it_was_born_with),
      lab_test(each_sort_of_key_follows_in_each_kind_of_step),
      lab_test(a_count_or_a_rate_that_follows_skips_births_evenly),
      lab_test(an_effect_that_another_plays_takes_its_input_of_the_same_name),
      lab_test(the_far_end_of_a_beam_takes_its_inputs_from_then_on),
      lab_test(the_stock_plume_throttles_down_to_one_short_flame_and_then_goes_out),
  };
  return cmocka_run_group_tests_name("setters", tests, NULL, NULL);
}
