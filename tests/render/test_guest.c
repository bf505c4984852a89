// The renderer as a guest in the host's context and heap.
#include "lab.h"

TEST(the_host_may_draw_between_the_passes) {
  edit_effect(emitter("size = 40; color = ff0000"));
  add_ship("", "[breakup]");
  brs_instance_create(lab.world, &lab.instance);
  draw();
  assert_true(brs_render_prepare(lab.renderer, lab.world, &lab.camera));
  brs_world_reset(lab.world); // the frame has taken all that it needs
  brs_draw_ships(lab.renderer);
  clear_easel(&lab.target, (brs_color){0, 0, 1, 1});
  brs_draw_effects(lab.renderer);
  assert_color(color_at(read_easel(&lab.target), 0, 0), 1, 0, 1, 0.002);
}

// ---- Failures

#define assert_refused(call, fragment)                                                                                 \
  do {                                                                                                                 \
    assert_false(call);                                                                                                \
    assert_logged(&lab.log, fragment);                                                                                 \
    lab.log = (test_log){0};                                                                                           \
  } while (0)

TEST(each_failed_allocation_of_a_new_renderer_is_reported_and_leaks_nothing) {
  long live = lab.heap.live, failed = 0;
  brs_renderer *renderer = NULL;
  while (lab.heap.fail_at = lab.heap.allocations + failed + 1, !(renderer = make_renderer())) {
    assert_refused(renderer, "memory");
    assert_int_equal(lab.heap.live, live);
    failed++;
  }
  brs_renderer_destroy(renderer);
  assert_above((double)failed, 10);
}

// More than a renderer has room for at first, of each thing that it keeps a list of.
static void start_crowd(void) {
  put_picture("sheet.tga", 32, 32, paint_motley);
  play(format("%s[shockwave]; repeat = 100; brightness = 0; refraction = 0; [debris]; count = 8000; size = 1",
              emitter("texture = sheet.tga; repeat = 2500; shove = 1; size = 2; speed = 400; spread = 360")));
  advance_to(100);
}

TEST(a_frame_that_runs_out_of_memory_draws_nothing_and_the_next_is_whole) {
  start_crowd();
  brs_renderer_configure(lab.renderer, &lab.settings);
  int failed = 0;
  for (long nth = 1;; nth++) {
    long before = lab.heap.allocations;
    lab.heap.fail_at = before + nth;
    clear_target();
    if (brs_render(lab.renderer, lab.world, &lab.camera))
      break;
    assert_refused(false, "memory");
    assert_blank(read_easel(&lab.target));
    failed++;
  }
  assert_above(failed, 3);
  shot recovered = read_easel(&lab.target);
  lab.heap.fail_at = 0;
  start_crowd();
  assert_near(share_changed(recovered, draw()), 0, 0);
}

TEST(a_bad_camera_or_setting_is_refused_with_its_cause) {
  play(emitter(""));
  brs_camera camera = lab.camera;
  camera.zoom = 0;
  clear_target();
  assert_refused(brs_render(lab.renderer, lab.world, &camera), "zoom");
  camera = lab.camera;
  camera.center.x = NAN;
  assert_refused(brs_render(lab.renderer, lab.world, &camera), "finite");
  assert_refused(brs_renderer_preload(lab.renderer, &camera), "finite");
  camera = brs_default_camera(-1, 5);
  assert_refused(brs_render(lab.renderer, lab.world, &camera), "out of range");
  camera = brs_default_camera(65000, 5);
  assert_refused(brs_render(lab.renderer, lab.world, &camera), "no room");
  assert_blank(read_easel(&lab.target));

  shot usual = draw();
  lab.settings.exposure = NAN;
  assert_refused(worst_gap(draw(), usual) != 0, "exposure");
}

TEST(the_hosts_budget_reaches_the_frame_and_a_bad_one_is_refused) {
  emitted(0, "size = 20; repeat = 200");
  brs_renderer_set_budget(lab.renderer, 40, 0);
  draw();
  brs_renderer_set_budget(lab.renderer, 0, 0);
  assert_in_range(brs_renderer_get_stats(lab.renderer).particles, 20, 60);
  assert_logged(&lab.log, "budget of records");
  brs_renderer_set_budget(lab.renderer, 0, NAN);
  assert_logged(&lab.log, "0 or more");
  lab.log = (test_log){0};
  draw();
  assert_int_equal(brs_renderer_get_stats(lab.renderer).particles, 200);
}

TEST(a_renderer_needs_a_loader_and_a_world_with_its_own_assets) {
  brs_renderer_def def = brs_default_renderer_def(NULL);
  assert_refused(brs_renderer_create(lab.assets, &def), "loader");
  brs_assets *assets = brs_assets_create(NULL);
  brs_world *world = brs_world_create(assets, NULL);
  assert_refused(brs_render(lab.renderer, world, &lab.camera), "other assets");
  brs_world_destroy(world);
  brs_assets_destroy(assets);
}

TEST(the_null_of_a_failed_create_is_harmless_everywhere) {
  brs_renderer_def def = brs_default_renderer_def(strict_load);
  def.logger = test_logger(&lab.log);
  assert_refused(brs_renderer_create(lab.assets, NULL), "loader");
  assert_refused(brs_renderer_create(NULL, &def), "assets");
  assert_null(brs_renderer_create(NULL, NULL));
  assert_refused(brs_render(lab.renderer, NULL, &lab.camera), "no world");
  assert_refused(brs_render_prepare(lab.renderer, lab.world, NULL), "no camera");
  assert_refused(brs_renderer_preload(lab.renderer, NULL), "no camera");
  brs_renderer_configure(lab.renderer, NULL);
  brs_renderer_configure(NULL, &lab.settings);
  assert_false(brs_renderer_preload(NULL, &lab.camera) || brs_render_prepare(NULL, lab.world, &lab.camera) ||
               brs_render(NULL, lab.world, &lab.camera));
  void (*const calls[])(brs_renderer *) = {brs_draw_wreckage, brs_draw_ships, brs_draw_effects, brs_renderer_destroy,
                                           brs_renderer_abandon};
  for (int i = 0; i < BRS_COUNT(calls); i++)
    calls[i](NULL);
  assert_int_equal(brs_renderer_get_stats(NULL).draws, 0);
}

TEST(a_frame_asks_for_the_hosts_state_once) {
  use_stock_settings();
  start_medley((brs_vec2){0, 0});
  draw();
  strict.queries = 0;
  draw();
  assert_in_range(strict.queries, 30, 90);
}

int test_guest(void) {
  const struct CMUnitTest tests[] = {
      lab_test(the_null_of_a_failed_create_is_harmless_everywhere),
      lab_test(a_frame_asks_for_the_hosts_state_once),
      lab_test(the_host_may_draw_between_the_passes),
      lab_test(each_failed_allocation_of_a_new_renderer_is_reported_and_leaks_nothing),
      lab_test(a_frame_that_runs_out_of_memory_draws_nothing_and_the_next_is_whole),
      lab_test(a_bad_camera_or_setting_is_refused_with_its_cause),
      lab_test(a_renderer_needs_a_loader_and_a_world_with_its_own_assets),
      lab_test(the_hosts_budget_reaches_the_frame_and_a_bad_one_is_refused),
  };
  return cmocka_run_group_tests_name("guest", tests, NULL, NULL);
}
