// When and where particles are born.
#include "lab.h"

// Particles at rest lie on one another, and each adds 1 to the middle pixel.
static double alive_at(double ms) {
  return light_at(draw_at(ms), 0, 0);
}

TEST(a_burst_has_its_count_for_its_life) {
  play(emitter("count = 37; life = 400"));
  assert_near(alive_at(0), 37, 0.1);
  assert_near(alive_at(399), 37, 0.1);
  assert_near(alive_at(400), 0, 0);
}

TEST(a_burst_comes_out_over_its_duration) {
  play(emitter("count = 40; duration = 400"));
  assert_near(alive_at(95), 10, 0.1);
  assert_near(alive_at(600), 40, 0.1);
}

TEST(a_stream_runs_at_its_rate_for_its_duration_or_for_ever) {
  play(emitter("rate = 100; duration = 300"));
  assert_near(alive_at(195), 20, 0.1);
  assert_near(alive_at(900), 30, 0.1);
  play(emitter("rate = 100; life = 500"));
  assert_near(alive_at(3600005), 50, 0.1);
}

TEST(a_range_is_even_unless_it_has_a_skew) {
  play(emitter("count = 1000; life = 0..1000"));
  assert_near(alive_at(250), 750, 45);
  play(emitter("count = 1000; life = 0..1000 ^2"));
  assert_near(alive_at(250), 500, 45);
}

TEST(the_shader_shows_as_many_particles_as_the_world_counts) {
  const char *family =
      format("%s%s%s", labelled_emitter("a", "count = 6; duration = 200; life = 200..600; drag = 1..4"),
             labelled_emitter("b", "parent = a; count = 7; life = 100..500; taper_life = 1, 0.4"),
             labelled_emitter("c", "parent = b; count = 3; trigger = death; life = 50..300"));
  const char *effects[] = {
      emitter("count = 500; duration = 300; life = 100..900 ^2"),
      emitter("rate = 333; life = 50..700"),
      emitter("count = 30; duration = 50; repeat = endless; interval = 130; life = 100..500"),
      emitter("count = 9; repeat = 12; interval = 70; jitter = 40; chance = 0.7; life = 100..500"),
      family,
  };
  for (int i = 0; i < BRS_COUNT(effects); i++) {
    brs_instance instance = play(effects[i]);
    double seen = 0;
    for (int frame = 0; frame < 14; frame++) {
      double alive = alive_at(83 * frame);
      assert_near(alive, (double)brs_world_count_particles(lab.world), 0.3);
      brs_instance_set_rate(lab.world, instance, frame % 3);
      seen += alive;
    }
    assert_above(seen, 100);
  }
}

TEST(a_dead_particle_is_not_drawn) {
  use_stock_settings();
  lab.is_striped = true;
  shot empty = draw();
  play(format("%s[emitter]; look = none; life = 5000", emitter("count = 50; life = 10..900; speed = 40; size = 20")));
  assert_above(worst_gap(draw_at(300), empty), 0.3);
  assert_near(worst_gap(draw_at(899.99), empty), 0, 0); // their emission is still there
  assert_int_equal(brs_renderer_get_stats(lab.renderer).particles, 50);
  assert_near(worst_gap(draw_at(901), empty), 0, 0);
}

static blob shape(const char *keys) {
  return particle(0, format("count = 2000; size = 3; brightness = 0.1; %s", keys));
}

TEST(particles_fill_their_shape_evenly) {
  assert_below(shape("shape = point; extent = 40").farthest, 2);

  blob line = shape("shape = line; extent = 30, 30");
  assert_near(line.angle, 45, 0.5);
  assert_at(line.deviation, 30 / sqrt(3), 30 / sqrt(3), 1);
  assert_below(line.width, 4);

  blob ring = shape("shape = ring; extent = 40");
  assert_between(ring.nearest, 38, 40);
  assert_between(ring.farthest, 40, 42);
  assert_at(ring.center, 0, 0, 2.5);

  assert_at(shape("shape = disc; extent = 40, 20").deviation, 20, 10, 1);
  assert_at(shape("shape = box; extent = 40, 20").deviation, 40 / sqrt(3), 20 / sqrt(3), 1);

  // The centroid of a sector of half angle a is at 2 r sin(a) / 3 a.
  blob cone = shape("shape = cone; extent = 60; direction = 90; spread = 60");
  assert_at(cone.center, 0, 2 * 60 * 0.5 / (3 * BRS_PI / 6), 1.2);
  assert_between(cone.farthest, 58, 62);
}

TEST(with_no_ship_a_hull_is_a_disc_and_an_outline_a_ring) {
  assert_at(shape("shape = hull; extent = 40").deviation, 20, 20, 1);
  assert_between(shape("shape = outline; extent = 40").nearest, 38, 40);
}

static uint32_t paint_black_bar(int x, int y) {
  return x >= 40 && x < 60 && y >= 4 && y < 60 ? 0x000000ff : 0;
}

static shot on_the_bar(const char *keys) {
  put_picture("ship.tga", 64, 64, paint_black_bar);
  const char *sparks = emitter(format("count = 2000; size = 10; brightness = 0.1; %s", keys));
  brs_ship_explode(lab.world, add_ship("", format("%s[breakup]; delay = 900", sparks)), 1);
  return draw_at(BREAKUP_MS);
}

TEST(particles_are_born_on_the_hull_or_its_outline) {
  blob area = measure(on_the_bar("shape = hull"));
  assert_at(area.center, 18, 0, 1.5);
  assert_at(area.deviation, 10 / sqrt(3), 28 / sqrt(3), 1);

  shot outline = on_the_bar("shape = outline");
  assert_at(measure(outline).center, 18, 0, 2);
  assert_blank(crop(outline, (brs_rect){64 + 13, 64 - 23, 10, 46}));

  // They keep to it, however the ship and the emitter are placed.
  lab.ship.mirrored = true;
  lab.ship.pose.angle = BRS_PI / 2;
  area = measure(on_the_bar("shape = hull; position = 50, 20; angle = 30; scale = 1.2"));
  assert_at(area.center, 0, -18, 1.5);
  assert_at(area.deviation, 28 / sqrt(3), 10 / sqrt(3), 1);
}

TEST(particles_launch_in_their_direction_within_the_spread) {
  assert_at(particle(500, "speed = 80; direction = 30").center, 40 * cos(BRS_PI / 6), 20, 0.1);

  // The centroid of an arc of half angle a is at r sin(a) / a.
  const char *fan = "count = 2000; size = 3; brightness = 0.1; speed = 100; direction = 90";
  assert_at(particle(500, format("%s; spread = 180", fan)).center, 0, 50 / (BRS_PI / 2), 2);
  assert_at(particle(500, format("%s; spread = 360", fan)).center, 0, 0, 2.5);
}

TEST(outward_particles_leave_their_shape) {
  const char *ring = "count = 300; size = 3; shape = ring; extent = 20; speed = 60; spread = 360";
  blob outward = particle(500, format("%s; aim = outward", ring));
  assert_between(outward.nearest, 48, 50);
  blob turned = particle(500, format("%s; aim = outward; direction = 90", ring));
  assert_near(turned.nearest, hypot(20, 30) - 1, 1);
  assert_near(turned.farthest, hypot(20, 30) + 1, 1);
  assert_below(particle(500, format("%s; aim = direction", ring)).nearest, 12);
}

TEST(clusters_are_jets_of_unequal_speed_and_of_their_width) {
  const char *burst = "count = 200; size = 3; speed = 110; spread = 360";
  dots jets = find_dots(emitted(500, format("%s; clusters = 5; cluster_spread = 0", burst)));
  assert_int_equal(jets.count, 5);
  blob all = measure(draw());
  assert_above(all.farthest - all.nearest, 8);
  for (int i = 0; i < jets.count; i++)
    assert_near(jets.at[i].light / all.light, 0.2, 0.03);

  // A jet is densest in its middle: a triangle, whose deviation is its width over the root of 24.
  blob jet = particle(500, format("%s; clusters = 1; cluster_spread = 40", burst));
  assert_near(jet.length / 4 / brs_length(jet.center) / BRS_DEGREE, 40 / sqrt(24), 1.3);
}

TEST(a_particle_keeps_its_share_of_the_velocity_of_its_source) {
  lab.instance.pose.velocity = (brs_vec2){80, -40};
  assert_at(particle(500, "drag = 5").center, 40, -20, 0.1);
  assert_at(particle(500, "drag = 5; inherit = 0.25").center, 10, -5, 0.1);
}

TEST(a_local_particle_moves_and_turns_with_its_source) {
  for (int is_local = 0; is_local < 2; is_local++) {
    brs_instance instance = play(emitter(format("speed = 40; space = %s", is_local ? "local" : "world")));
    advance_to(500);
    brs_instance_move(lab.world, instance, (brs_pose){.position = {-30, 10}, .angle = BRS_PI / 2});
    assert_at(measure(draw()).center, is_local ? -30 : 20, is_local ? 30 : 0, 0.1);
  }
}

TEST(a_fast_emitter_leaves_an_even_trail) {
  use_target(640, 16, GL_RGBA16F, 0);
  lab.camera.center.x = 297;
  brs_instance instance = play(emitter("rate = 1000; size = 3; inherit = 0"));
  for (int frame = 1; frame <= 3; frame++) {
    advance_to(frame * 1000 / 30.0);
    brs_instance_move(lab.world, instance, (brs_pose){.position = {200.0 * frame, 0}});
  }
  dots trail = find_dots(draw());
  assert_int_equal(trail.count, 101);
  for (int i = 0; i < trail.count; i++)
    assert_at(trail.at[i].center, 6 * i - 297, 0, 0.1);
}

TEST(a_step_places_turns_scales_and_tints_its_particles) {
  blob dot = particle(700, "speed = 40; delay = 200; position = -20, -10; angle = 90; scale = 2; tint = ff0000");
  assert_at(dot.center, -20, 30, 0.1);
  assert_near(dot.width, 12, 1.2);
  assert_near(dot.color.g + dot.color.b, 0, 0);
}

int test_births(void) {
  const struct CMUnitTest tests[] = {
      lab_test(a_burst_has_its_count_for_its_life),
      lab_test(a_burst_comes_out_over_its_duration),
      lab_test(a_stream_runs_at_its_rate_for_its_duration_or_for_ever),
      lab_test(a_range_is_even_unless_it_has_a_skew),
      lab_test(the_shader_shows_as_many_particles_as_the_world_counts),
      lab_test(a_dead_particle_is_not_drawn),
      lab_test(particles_fill_their_shape_evenly),
      lab_test(with_no_ship_a_hull_is_a_disc_and_an_outline_a_ring),
      lab_test(particles_are_born_on_the_hull_or_its_outline),
      lab_test(particles_launch_in_their_direction_within_the_spread),
      lab_test(outward_particles_leave_their_shape),
      lab_test(clusters_are_jets_of_unequal_speed_and_of_their_width),
      lab_test(a_particle_keeps_its_share_of_the_velocity_of_its_source),
      lab_test(a_local_particle_moves_and_turns_with_its_source),
      lab_test(a_fast_emitter_leaves_an_even_trail),
      lab_test(a_step_places_turns_scales_and_tints_its_particles),
  };
  return cmocka_run_group_tests_name("births", tests, NULL, NULL);
}
