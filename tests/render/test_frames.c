// What a frame may depend on, and what it may not.
#include "lab.h"

static shot medley(brs_vec2 place) {
  start_medley(place);
  return draw();
}

#define ORIGIN ((brs_vec2){0, 0})

TEST(the_picture_is_the_same_after_30_days) {
  use_stock_settings();
  shot young = medley(ORIGIN);
  use_world(false, BRS_SECOND * 3600 * 24 * 30);
  assert_below(share_changed(young, medley(ORIGIN)), 1e-4);
}

TEST(a_stream_that_has_run_for_30_days_is_still_smooth) {
  dots stream = find_dots(emitted(30 * 24 * 3600e3 + 25, "rate = 5; speed = 60"));
  assert_int_equal(stream.count, 5);
  for (int i = 0; i < stream.count; i++)
    assert_at(stream.at[i].center, 1.5 + 12 * i, 0, 0.06);
}

TEST(the_picture_is_the_same_far_from_the_origin) {
  use_stock_settings();
  shot near = medley(ORIGIN);
  assert_below(share_changed(near, medley((brs_vec2){1e8, -1e8})), 1e-3);
}

TEST(the_picture_does_not_depend_on_the_steps_or_on_earlier_frames) {
  use_stock_settings();
  lab.settings.reduced_flash = true;
  shot sought = medley(ORIGIN);
  brs_world_reset(lab.world);
  brs_ship_explode(lab.world, brs_ship_create(lab.world, &lab.ship), 1);
  brs_instance_create(lab.world, &lab.instance);
  for (int ms = 0; ms < MEDLEY_MS; ms += 33)
    draw_at(ms);
  assert_near(worst_gap(draw_at(MEDLEY_MS), sought), 0, 0);
}

TEST(a_render_at_twice_the_size_matches_when_halved) {
  use_target(192, 192, GL_RGBA16F, 0);
  lab.settings.bloom = 1;
  start_medley(ORIGIN);
  lab.camera.zoom = 0.5;
  shot single = draw();
  use_target(384, 384, GL_RGBA16F, 0);
  lab.camera.zoom = 1;
  shot twice = halved(draw());
  assert_near(measure(twice).light / measure(single).light, 1, 0.05);
  assert_near(measure(twice).length / measure(single).length, 1, 0.02);
  assert_below(share_changed(halved(halved(single)), halved(halved(twice))), 0.1);
}

TEST(the_next_frame_shows_an_edit) {
  play(emitter("color = ff0000; speed = 20"));
  assert_color(color_at(draw_at(500), 10, 0), 1, 0, 0, 0.002);
  edit_effect(emitter("color = 00ff00; speed = 60"));
  assert_color(color_at(draw_at(500), 30, 0), 0, 1, 0, 0.002);

  add_ship("", "[breakup]");
  assert_near(light_at(draw(), -12, 8), decoded(128 / 255.0), 0.002);
  put_picture("ship.tga", 64, 64, paint_motley);
  brs_assets_reload(lab.assets);
  assert_near(light_at(draw_at(0), -12, 8), 0, 0);
}

TEST(an_emitter_with_a_life_of_0_works_once_it_is_mended) {
  assert_blank(emitted(100, "rate = 100; life = 0"));
  edit_effect(emitter("rate = 100; life = 200"));
  assert_near(light_at(draw_at(505), 0, 0), 20, 0.1);
}

TEST(a_new_renderer_in_a_new_context_draws_the_same_picture) {
  put_picture("ship.tga", 64, 64, paint_motley);
  edit_effect(emitter("texture = ship.tga; count = 9; size = 90; speed = 300; spread = 360"));
  add_ship("", "[breakup]");
  brs_instance_create(lab.world, &lab.instance);
  shot before = draw_at(500);
  assert_above(measure(before).area, 4000);
  for (int loss = 0; loss < 2; loss++) {
    headless_close(lab.context);
    brs_renderer_abandon(lab.renderer);
    assert_int_equal(lab.heap.live, 0);
    open_context();
    assert_non_null(lab.renderer);
    use_target(SIDE, SIDE, GL_RGBA16F, 0);
    assert_near(worst_gap(draw(), before), 0, 0.01); // its atlas is packed otherwise
  }
}

static brs_render_stats stats_for(int ships) {
  start_medley(ORIGIN);
  brs_world_reset(lab.world);
  for (int i = 0; i < ships; i++) {
    lab.ship.pose.position = lab.instance.pose.position = (brs_vec2){10.0 * i, -7.0 * i};
    brs_ship_explode(lab.world, brs_ship_create(lab.world, &lab.ship), i);
    brs_instance_create(lab.world, &lab.instance);
  }
  lab.camera.zoom = 0.05;
  draw_at(MEDLEY_MS);
  return brs_renderer_get_stats(lab.renderer);
}

TEST(the_number_of_draws_does_not_grow_with_the_number_of_ships) {
  brs_render_stats one = stats_for(1), many = stats_for(40);
  assert_above(one.draws, 5);
  assert_int_equal(many.draws, one.draws);
  assert_int_equal(many.sprites, 40 * one.sprites);
  assert_int_equal(many.particles, 40 * one.particles);
}

TEST(a_frame_uploads_no_more_for_more_particles) {
  emitted(0, "count = 10");
  draw();
  size_t bytes = brs_renderer_get_stats(lab.renderer).bytes_uploaded;
  emitted(0, "count = 10000; size = 0");
  draw();
  assert_int_equal(brs_renderer_get_stats(lab.renderer).bytes_uploaded, bytes);
  assert_between((double)bytes, 1, 1024);
}

TEST(a_budget_thins_every_emitter_evenly) {
  const char *cloud = "size = 3; shape = disc; extent = 50";
  play(format("%s%s", labelled_emitter("red", format("%s; count = 3000; color = ff0000", cloud)),
              labelled_emitter("blue", format("%s; rate = 2000; color = 0000ff", cloud))));
  blob all = measure(draw_at(500));
  lab.settings.particle_budget = 5000;
  assert_near(measure(draw()).light, all.light, 0);
  lab.settings.particle_budget = 700;
  blob some = measure(draw());
  int64_t drawn = brs_renderer_get_stats(lab.renderer).particles;
  assert_in_range(drawn, 350, 700);
  assert_near(some.color.r / all.color.r, (double)drawn / 4000, 0.005);
  assert_near(some.color.b / all.color.b, (double)drawn / 4000, 0.005);
  assert_at(some.deviation, all.deviation.x, all.deviation.y, 2);
}

TEST(a_budget_keeps_the_same_particles_from_frame_to_frame) {
  lab.settings.particle_budget = 60;
  play(emitter("rate = 400; life = 900; size = 3; shape = box; extent = 60"));
  shot first = draw_at(2000);
  for (int ms = 2003; ms < 2020; ms += 4)
    assert_below(share_changed(first, draw_at(ms)), 0.1);
}

TEST(a_far_crowd_is_drawn_as_fewer_particles_with_the_same_light) {
  double near = particle(0, "count = 4000; size = 1; shape = disc; extent = 50; brightness = 50").light;
  lab.camera.zoom = 0.05;
  assert_near(measure(draw()).light / (near * 0.05 * 0.05), 1, 0.05);
  assert_in_range(brs_renderer_get_stats(lab.renderer).particles, 24, 1000);
}

TEST(each_quality_draws_nearly_the_same_picture) {
  use_stock_settings();
  use_target(192, 192, GL_RGBA8, 0);
  start_medley(ORIGIN);
  lab.camera.zoom = 0.5;
  shot high = draw();
  for (brs_quality quality = BRS_QUALITY_LOW; quality < BRS_QUALITY_HIGH; quality++) {
    lab.settings.quality = quality;
    shot lower = draw();
    assert_near(measure(lower).light / measure(high).light, 1, 0.08);
    assert_at(measure(lower).center, measure(high).center.x, measure(high).center.y, 2);
    assert_between(share_changed(halved(halved(high)), halved(halved(lower))), 1e-3, 0.15);
  }
}

TEST(a_lower_quality_leaves_particles_in_place_at_any_size_of_frame) {
  use_target(101, 67, GL_RGBA16F, 0);
  for (brs_quality quality = BRS_QUALITY_LOW; quality <= BRS_QUALITY_HIGH; quality++) {
    lab.settings.quality = quality;
    assert_at(particle(0, "look = glow; size = 30; position = 33, -16").center, 33, -16, 0.2);
  }
}

int test_frames(void) {
  const struct CMUnitTest tests[] = {
      lab_test(the_picture_is_the_same_after_30_days),
      lab_test(a_stream_that_has_run_for_30_days_is_still_smooth),
      lab_test(the_picture_is_the_same_far_from_the_origin),
      lab_test(the_picture_does_not_depend_on_the_steps_or_on_earlier_frames),
      lab_test(a_render_at_twice_the_size_matches_when_halved),
      lab_test(the_next_frame_shows_an_edit),
      lab_test(an_emitter_with_a_life_of_0_works_once_it_is_mended),
      lab_test(a_new_renderer_in_a_new_context_draws_the_same_picture),
      lab_test(the_number_of_draws_does_not_grow_with_the_number_of_ships),
      lab_test(a_frame_uploads_no_more_for_more_particles),
      lab_test(a_budget_thins_every_emitter_evenly),
      lab_test(a_budget_keeps_the_same_particles_from_frame_to_frame),
      lab_test(a_far_crowd_is_drawn_as_fewer_particles_with_the_same_light),
      lab_test(each_quality_draws_nearly_the_same_picture),
      lab_test(a_lower_quality_leaves_particles_in_place_at_any_size_of_frame),
  };
  return cmocka_run_group_tests_name("frames", tests, NULL, NULL);
}
