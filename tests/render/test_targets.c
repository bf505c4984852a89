// Any framebuffer, viewport and camera of the host's.
#include "lab.h"

#define STEP (1 / 255.0)

// With all that reads or writes the host's pixels: sprites, smoke, light and refraction.
static shot usual_picture(void) {
  use_stock_settings();
  lab.background = (brs_color){0.2f, 0.2f, 0.2f, 1};
  lab.is_striped = true;
  start_medley((brs_vec2){0, 0});
  return draw();
}

TEST(the_hosts_pixels_stay_as_they_were_where_there_is_no_effect) {
  use_stock_settings();
  use_target(400, 96, GL_RGBA8, 0);
  lab.background = (brs_color){0.01f, 0.3f, 0.9f, 0.5f};
  lab.is_striped = true;
  shot host = draw();
  play(format("%s%s", labelled_emitter("left", "position = -190, -40; brightness = 3; additive = 0"),
              labelled_emitter("right", "position = 190, 40; brightness = 3")));
  brs_rect between = {100, 0, 200, 96};
  assert_near(worst_gap(crop(draw(), between), crop(host, between)), 0, 0);
  lab.settings.bloom = 0;
  assert_between(measure(difference(draw(), host)).area, 40, 2 * 36);
}

TEST(a_viewport_takes_the_same_picture_and_nothing_leaves_it) {
  shot usual = usual_picture();
  use_target(200, 170, GL_RGBA8, 0);
  clear_target();
  shot host = read_easel(&lab.target);
  lab.camera.viewport = (brs_rect){48, 11, SIDE, SIDE};
  shot whole = draw();
  brs_rect inside = {48, 170 - 11 - SIDE, SIDE, SIDE};
  assert_near(worst_gap(crop(whole, inside), usual), 0, 2.1 * STEP);
  assert_int_equal(measure(difference(whole, host)).area, measure(crop(difference(whole, host), inside)).area);
}

TEST(a_viewport_may_hang_over_the_edge_of_the_framebuffer) {
  shot usual = usual_picture();
  lab.camera.viewport = (brs_rect){-16, 20, SIDE, SIDE};
  assert_below(share_changed(crop(usual, (brs_rect){24, 28, 104, 100}), crop(draw(), (brs_rect){8, 8, 104, 100})),
               0.002);
  lab.camera.viewport = (brs_rect){-500, -500, SIDE, SIDE};
  draw();
  assert_near(light_at(draw(), 8, 0), 0.2, 0.001);
}

TEST(a_viewport_of_one_pixel_or_none_is_harmless) {
  usual_picture();
  lab.camera.viewport = (brs_rect){64, 63, 1, 1};
  assert_near(light_at(draw(), 8, 0), 0.2, 0.001);
  lab.camera.viewport.width = 0;
  assert_near(light_at(draw(), 0, 0), 0.6, 0.001);
  assert_int_equal(brs_renderer_get_stats(lab.renderer).draws, 0);
}

TEST(a_multisampled_target_takes_the_same_picture) {
  shot usual = usual_picture();
  use_target(SIDE, SIDE, GL_RGBA8, 4);
  assert_below(share_changed(usual, draw()), 0.005);
}

static bool must_encode(void) {
  return is_gles() && !has_extension("GL_EXT_sRGB_write_control");
}

TEST(an_srgb_target_takes_the_same_picture) {
  usual_picture();
  lab.background = (brs_color){0, 0, 0, 1};
  lab.is_striped = lab.settings.refraction = false;
  shot usual = draw();
  use_target(SIDE, SIDE, GL_SRGB8_ALPHA8, 0);
  assert_below(share_changed(usual, draw()), must_encode() ? 0.15 : 0.002); // then it blends in linear light
}

TEST(an_srgb_target_takes_the_same_picture_with_the_hosts_encoding_off) {
  usual_picture();
  use_target(SIDE, SIDE, GL_SRGB8_ALPHA8, 0);
  shot usual = draw();
  clear_target();
  if (!must_encode())
    glDisable(GL_FRAMEBUFFER_SRGB);
  assert_true(brs_render(lab.renderer, lab.world, &lab.camera));
  if (is_gles() && !must_encode())
    glEnable(GL_FRAMEBUFFER_SRGB);
  assert_near(worst_gap(read_easel(&lab.target), usual), 0, 0);
}

TEST(linear_light_is_encoded_in_an_srgb_target) {
  use_target(SIDE, SIDE, GL_SRGB8_ALPHA8, 0);
  assert_near(decoded(light_at(emitted(0, "brightness = 0.2"), 0, 0)), 0.2, 0.005);
}

// With other sizes, places and formats.
TEST(cameras_take_turns_with_no_allocation_and_leave_nothing_in_each_others_pictures) {
  static const brs_rect viewports[] = {{0, 0, 61, 47}, {0, 0, SIDE, SIDE}, {90, 8, 30, 110}};
  usual_picture();
  brs_renderer_destroy(lab.renderer);
  lab.renderer = make_renderer();
  easel targets[] = {make_easel(SIDE, SIDE, GL_RGBA16F, 0), lab.target};
  shot first[BRS_COUNT(viewports)];
  for (int frame = 0; frame < 2; frame++) {
    strict.allocations = 0;
    for (int i = 0; i < BRS_COUNT(viewports); i++) {
      lab.target = targets[i > 0];
      lab.camera.viewport = viewports[i];
      lab.settings.exposure = i == 1 ? 1 : 0.5f;
      shot picture = draw();
      first[i] = frame == 0 ? picture : first[i];
      assert_near(worst_gap(picture, first[i]), 0, 1.1 * STEP);
    }
    assert_true(frame == 0 ? strict.allocations > 0 : strict.allocations == 0);
  }
  destroy_easel(&targets[0]);
}

TEST(refraction_keeps_the_colours_of_any_target) {
  static const GLenum formats[] = {GL_RGBA8,          GL_RGB8,  GL_SRGB8_ALPHA8, GL_RGB10_A2, GL_RGB565,
                                   GL_R11F_G11F_B10F, GL_RGBA4, GL_RGBA16F,      GL_RGBA16};
  play("[shockwave]; speed = 100; force = 100; brightness = 0");
  advance_to(400);
  lab.background = (brs_color){0.2f, 0.2f, 0.2f, 1};
  lab.is_striped = true;
  shot usual = draw();
  for (int i = 0; i < BRS_COUNT(formats); i++)
    for (int samples = 0;
         samples <= 4 && (formats[i] != GL_RGBA16 || !is_gles() || has_extension("GL_EXT_texture_norm16"));
         samples += 4) {
      use_target(SIDE, SIDE, formats[i], samples);
      assert_below(share_changed(usual, draw()), 0.03);
    }
}

TEST(refraction_reads_the_scene_texture_when_there_is_one) {
  use_stock_settings();
  lab.is_striped = true;
  shot straight = draw();
  target scene;
  assert_true(target_create(&scene, SIDE, SIDE));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, lab.target.framebuffer);
  glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindTexture(GL_TEXTURE_2D, scene.texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR); // as a host may leave it

  play("[shockwave]; speed = 100; force = 100; width = 4; brightness = 0");
  shot copied = draw_at(400);
  assert_above(worst_gap(copied, straight), 0.3);
  lab.settings.scene_texture = scene.texture;
  assert_near(worst_gap(draw(), copied), 0, 1.1 * STEP);
  lab.is_striped = false;
  blob from_texture = measure(draw());
  assert_near(from_texture.peak, 0.6, STEP);
  assert_between(from_texture.farthest, 40, 52);
  target_destroy(&scene);
}

TEST(a_scene_texture_that_is_the_target_or_no_texture_gives_way_to_a_copy) {
  shot usual = usual_picture();
  target own;
  assert_true(target_create(&own, SIDE, SIDE));
  easel kept = lab.target;
  lab.target.framebuffer = own.framebuffer;
  lab.settings.scene_texture = own.texture;
  assert_near(worst_gap(draw(), usual), 0, 0);
  lab.target = kept;
  target_destroy(&own);
  draw();
  assert_near(worst_gap(draw(), usual), 0, 0);
  assert_logged(&lab.log, "is no texture");
  assert_int_equal(lab.log.warnings, 1);
  lab.log = (test_log){0};
}

TEST(flip_y_turns_the_picture_upside_down) {
  shot usual = usual_picture();
  lab.camera.flip_y = true;
  assert_below(share_changed(usual, upside_down(draw())), 0.006);
}

// Wreckage spins either way at random, so it is left out.
static shot ship_and_effects(void) {
  usual_picture();
  brs_world_fade_bodies(lab.world, NULL, BRS_ALL_BODIES, 0, 0);
  brs_ship_create(lab.world, &lab.ship);
  return draw_at(MEDLEY_MS + 1);
}

TEST(a_world_with_y_up_looks_the_same) {
  shot usual = ship_and_effects();
  use_world(true, 0);
  assert_below(share_changed(usual, ship_and_effects()), 0.002);

  lab.is_striped = false;
  lab.background = (brs_color){0, 0, 0, 1};
  lab.camera.zoom = 1;
  lab.settings.bloom = 0;
  lab.instance.pose = (brs_pose){.position = {10, 30}, .angle = BRS_PI / 2};
  assert_at(particle(500, "speed = 20; gravity = 0, 160").center, 10, -30 - 10 + 20, 0.1); // gravity is down the screen
}

TEST(the_camera_pans_zooms_and_turns) {
  lab.camera.center = (brs_vec2){100, 50};
  lab.camera.zoom = 2;
  lab.camera.angle = BRS_PI / 2;
  blob bar = particle(500, "position = 110, 55; aspect = 2; size = 8; gravity = 0, 80");
  assert_at(bar.center, 30, -20, 0.1);
  assert_near(fabs(bar.angle), 90, 0.5);
  assert_near(bar.width, 16, 1.2);
}

TEST(a_turned_camera_sees_the_same_wreckage_turned) {
  put_picture("ship.tga", 64, 64, paint_motley);
  brs_ship_explode(lab.world, add_ship("", "[breakup]; shards = 12; [debris]; size = 30"), 1);
  shot level = draw_at(BREAKUP_MS + 400), turned_back = make_shot(SIDE, SIDE);
  lab.camera.angle = BRS_PI / 2;
  shot turned = draw();
  for (int i = 0; i < SIDE * SIDE; i++)
    turned_back.pixels[i] = turned.pixels[(SIDE - 1 - i % SIDE) * SIDE + i / SIDE];
  assert_below(share_changed(level, turned_back), 0.005);
}

int test_targets(void) {
  const struct CMUnitTest tests[] = {
      lab_test(the_hosts_pixels_stay_as_they_were_where_there_is_no_effect),
      lab_test(a_viewport_takes_the_same_picture_and_nothing_leaves_it),
      lab_test(a_viewport_may_hang_over_the_edge_of_the_framebuffer),
      lab_test(a_viewport_of_one_pixel_or_none_is_harmless),
      lab_test(a_multisampled_target_takes_the_same_picture),
      lab_test(an_srgb_target_takes_the_same_picture),
      lab_test(refraction_keeps_the_colours_of_any_target),
      lab_test(refraction_reads_the_scene_texture_when_there_is_one),
      lab_test(an_srgb_target_takes_the_same_picture_with_the_hosts_encoding_off),
      lab_test(linear_light_is_encoded_in_an_srgb_target),
      lab_test(cameras_take_turns_with_no_allocation_and_leave_nothing_in_each_others_pictures),
      lab_test(a_scene_texture_that_is_the_target_or_no_texture_gives_way_to_a_copy),
      lab_test(flip_y_turns_the_picture_upside_down),
      lab_test(a_world_with_y_up_looks_the_same),
      lab_test(the_camera_pans_zooms_and_turns),
      lab_test(a_turned_camera_sees_the_same_wreckage_turned),
  };
  return cmocka_run_group_tests_name("targets", tests, NULL, NULL);
}
