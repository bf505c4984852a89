// The renderer as a guest in the host's context and heap.
#include "lab.h"

// ---- State

#define UNITS 12

static const GLenum switches[] = {GL_SCISSOR_TEST,
                                  GL_DEPTH_TEST,
                                  GL_STENCIL_TEST,
                                  GL_CULL_FACE,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_COVERAGE,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE};
static const GLenum desktop_switches[] = {GL_FRAMEBUFFER_SRGB, GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART,
                                          GL_CLIP_DISTANCE0};
static const GLenum packing[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                 GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};
static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY};

typedef struct host {
  GLuint program, vertex_array, buffers[3], sampler, textures[BRS_COUNT(targets)];
  easel other;
} host;

static GLuint make_program(void) {
  static const char *const bodies[] = {"void main() { gl_Position = vec4(0.0); }", "void main() {}"};
  GLuint program = glCreateProgram();
  for (int stage = 0; stage < 2; stage++) {
    const char *texts[] = {is_gles() ? "#version 300 es\n" : "#version 330 core\n", bodies[stage]};
    GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    glShaderSource(shader, 2, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  return program;
}

// What deleting an object does not undo.
static void set_modes(bool is_odd) {
  for (int i = 0; i < BRS_COUNT(switches); i++)
    (is_odd ? glEnable : glDisable)(switches[i]);
  for (int i = 0; i < BRS_COUNT(desktop_switches) && !is_gles(); i++)
    (is_odd ? glEnable : glDisable)(desktop_switches[i]);
  for (int i = 0; i < BRS_COUNT(packing); i++)
    glPixelStorei(packing[i], is_odd ? 3 + i : 0);
  if (!is_gles())
    glPolygonMode(GL_FRONT_AND_BACK, is_odd ? GL_LINE : GL_FILL);
  glColorMask(!is_odd, GL_TRUE, !is_odd, GL_TRUE);
}

static host set_odd_state(void) {
  host own = {.program = make_program(), .other = make_easel(4, 4, GL_RGBA8, 0)};
  glUseProgram(own.program);
  glGenVertexArrays(1, &own.vertex_array);
  glBindVertexArray(own.vertex_array);
  glGenBuffers(BRS_COUNT(own.buffers), own.buffers);
  glBindBuffer(GL_ARRAY_BUFFER, own.buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, own.buffers[1]);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, own.buffers[2]);
  glGenSamplers(1, &own.sampler);
  glGenTextures(BRS_COUNT(targets), own.textures);
  for (int unit = UNITS - 1; unit >= 0; unit--) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindSampler(unit, own.sampler);
    for (int i = 0; i < BRS_COUNT(targets); i++)
      glBindTexture(targets[i], own.textures[i]);
  }
  glActiveTexture(GL_TEXTURE5);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, lab.target.framebuffer);
  glViewport(1, 2, 3, 4);
  glScissor(5, 6, 7, 8);
  glClearColor(1, 0, 1, 1);
  glCullFace(GL_FRONT_AND_BACK);
  glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_DST_ALPHA);
  glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MAX);
  set_modes(true);
  return own;
}

static void clear_odd_state(host *own) {
  set_modes(false);
  glUseProgram(0);
  glDeleteProgram(own->program);
  glDeleteVertexArrays(1, &own->vertex_array);
  glDeleteBuffers(BRS_COUNT(own->buffers), own->buffers);
  glDeleteSamplers(1, &own->sampler);
  glDeleteTextures(BRS_COUNT(targets), own->textures);
  destroy_easel(&own->other);
}

// A line for each value, so that a failure names it.
static const char *describe(const char *text, const GLenum *names, int count) {
  for (int i = 0; i < count; i++) {
    GLint value[4] = {0};
    glGetIntegerv(names[i], value);
    text = format("%s%x: %d %d %d %d\n", text, names[i], value[0], value[1], value[2], value[3]);
  }
  return text;
}

static const char *describe_state(void) {
  // clang-format off
  static const GLenum values[] = {
      GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING,
      GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING,
      GL_READ_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING, GL_READ_BUFFER, GL_DRAW_BUFFER0, GL_ACTIVE_TEXTURE,
      GL_VIEWPORT, GL_SCISSOR_BOX, GL_COLOR_CLEAR_VALUE, GL_COLOR_WRITEMASK, GL_DEPTH_WRITEMASK, GL_BLEND, GL_DITHER,
      GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB,
      GL_BLEND_EQUATION_ALPHA, GL_UNPACK_ALIGNMENT};
  static const GLenum of_a_unit[] = {
      GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING};
  // clang-format on
  const char *text = describe(describe("", values, BRS_COUNT(values)), switches, BRS_COUNT(switches));
  text = describe(text, packing, BRS_COUNT(packing));
  if (!is_gles())
    text = describe(describe(text, desktop_switches, BRS_COUNT(desktop_switches)), &(GLenum){GL_POLYGON_MODE}, 1);
  GLint active = 0;
  glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
  for (int unit = 0; unit < UNITS; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    text = format("%s%s", text, describe("", of_a_unit, BRS_COUNT(of_a_unit)));
  }
  glActiveTexture(active);
  return text;
}

// The spy counts the calls that would stall a frame.
static struct { int compiles, textures; } spied;

static void spy_on_compile(GLuint shader) {
  spied.compiles++;
  glCompileShader(shader);
}

static void spy_on_texture(GLenum kind, GLint level, GLint inner, GLsizei width, GLsizei height, GLint border,
                           GLenum layout, GLenum type, const void *pixels) {
  spied.textures++;
  glTexImage2D(kind, level, inner, width, height, border, layout, type, pixels);
}

static brs_gl_function spying_load(const char *name) {
  if (strcmp(name, "glCompileShader") == 0)
    return (brs_gl_function)spy_on_compile;
  return strcmp(name, "glTexImage2D") == 0 ? (brs_gl_function)spy_on_texture : headless_load(name);
}

// Both in one test, since each needs a new renderer.
TEST(odd_state_is_kept_and_does_no_harm_and_the_first_frame_does_not_stall) { // faults 18 and 19
  use_stock_settings();
  lab.is_striped = true;
  start_medley((brs_vec2){0, 0});
  shot usual = draw();
  clear_target();
  host own = set_odd_state();
  const char *before = describe_state();

  test_heap heap = {0};
  brs_renderer_def def = brs_default_renderer_def(spying_load);
  def.allocator = test_allocator(&heap);
  brs_renderer *renderer = brs_renderer_create(lab.assets, &def);
  assert_string_equal(describe_state(), before);
  assert_true(brs_renderer_preload(renderer, &lab.camera));
  assert_string_equal(describe_state(), before);

  assert_true(spied.compiles > 0 && spied.textures > 0);
  spied.compiles = spied.textures = 0;
  heap.allocations = 0;
  assert_true(brs_render_prepare(renderer, lab.world, &lab.camera));
  assert_string_equal(describe_state(), before);
  void (*const passes[])(brs_renderer *) = {brs_draw_wreckage, brs_draw_ships, brs_draw_effects, brs_renderer_destroy};
  for (int i = 0; i < BRS_COUNT(passes); i++) {
    passes[i](renderer);
    assert_string_equal(describe_state(), before);
  }
  assert_int_equal(spied.compiles + spied.textures + heap.allocations, 0);
  assert_int_equal(heap.live, 0);

  clear_odd_state(&own);
  assert_near(worst_gap(read_easel(&lab.target), usual), 0, 2.1 / 255); // its atlas is packed otherwise
}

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

TEST(a_renderer_needs_a_loader_and_a_world_with_its_own_assets) {
  brs_renderer_def def = brs_default_renderer_def(NULL);
  assert_refused(brs_renderer_create(lab.assets, &def), "loader");
  brs_assets *assets = brs_assets_create(NULL);
  brs_world *world = brs_world_create(assets, NULL);
  assert_refused(brs_render(lab.renderer, world, &lab.camera), "other assets");
  brs_world_destroy(world);
  brs_assets_destroy(assets);
}

int test_guest(void) {
  const struct CMUnitTest tests[] = {
      lab_test(odd_state_is_kept_and_does_no_harm_and_the_first_frame_does_not_stall),
      lab_test(the_host_may_draw_between_the_passes),
      lab_test(each_failed_allocation_of_a_new_renderer_is_reported_and_leaks_nothing),
      lab_test(a_frame_that_runs_out_of_memory_draws_nothing_and_the_next_is_whole),
      lab_test(a_bad_camera_or_setting_is_refused_with_its_cause),
      lab_test(a_renderer_needs_a_loader_and_a_world_with_its_own_assets),
  };
  return cmocka_run_group_tests_name("guest", tests, NULL, NULL);
}
