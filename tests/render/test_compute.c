// The compute path against the quads.
#include "lab.h"

static void assert_both_paths_agree(void) {
  lab.settings.compute = false;
  shot quads = draw();
  assert_int_equal(brs_renderer_get_stats(lab.renderer).splats, 0);
  lab.settings.compute = true;
  shot splats = draw();
  assert_true(brs_renderer_get_stats(lab.renderer).splats > 500);
  assert_near(measure(splats).light / measure(quads).light, 1, 0.01);
  assert_below(share_changed(quads, splats), 0.02);
}

static void start_swarm(const char *keys) {
  play(emitter(format("rate = 3000; spread = 360; speed = 20..90; color = ff8030; alpha = 1, 0; %s", keys)));
  advance_to(900);
}

TEST(compute_draws_each_look_as_the_quads_do) {
  static const char *const swarms[] = {
      "look = glow; size = 4; gravity = 30, 60",
      "look = spark; size = 2; aspect = 2; align = yes; vortex = 90",
      "texture = ship.tga; size = 5; spin = 200",
      "look = disc; size = 0.6",
  };
  put_picture("ship.tga", 64, 64, paint_motley);
  for (int i = 0; i < BRS_COUNT(swarms); i++) {
    start_swarm(swarms[i]);
    assert_both_paths_agree();
  }
}

TEST(compute_draws_as_the_quads_do_in_any_viewport_and_with_bloom) {
  start_swarm("look = glow; size = 4; gravity = 30, 60");
  use_stock_settings();
  lab.camera = (brs_camera){.viewport = {9, 20, 101, 75}, .zoom = 1.3, .angle = 0.5, .flip_y = true};
  assert_both_paths_agree();
}

TEST(compute_keeps_the_hosts_storage_buffers) {
  start_swarm("look = glow; size = 4");
  const GLenum storage = GL_SHADER_STORAGE_BUFFER, binding = GL_SHADER_STORAGE_BUFFER_BINDING;
  GLuint buffers[2];
  glGenBuffers(2, buffers);
  glBindBuffer(storage, buffers[0]);
  glBufferData(storage, 64, NULL, GL_STATIC_DRAW);
  glBindBufferBase(storage, 0, buffers[0]);
  glBindBuffer(storage, buffers[1]);
  assert_both_paths_agree();
  GLint indexed = 0, general = 0;
  glGetIntegeri_v(binding, 0, &indexed);
  glGetIntegerv(binding, &general);
  glDeleteBuffers(2, buffers);
  assert_int_equal(indexed, buffers[0]);
  assert_int_equal(general, buffers[1]);
}

int test_compute(void) {
  const struct CMUnitTest tests[] = {
      lab_test(compute_draws_each_look_as_the_quads_do),
      lab_test(compute_draws_as_the_quads_do_in_any_viewport_and_with_bloom),
      lab_test(compute_keeps_the_hosts_storage_buffers),
  };
  return !can_compute() ? 0 : cmocka_run_group_tests_name("compute", tests, NULL, NULL);
}
