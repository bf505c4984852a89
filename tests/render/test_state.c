// Whatever state the host has left on, the picture is the same, and the state is as it was.
#include "lab.h"

#define UNITS 12

// From which version on each side has it; 0 for never. OLD stands for a compatibility profile.
#define OLD 99
typedef struct since {
  int gl, es;
} since;

static bool has(since version) {
  GLint major = 0, minor = 0, profile = 0;
  glGetIntegerv(GL_MAJOR_VERSION, &major);
  glGetIntegerv(GL_MINOR_VERSION, &minor);
  if (is_gles())
    return version.es && 10 * major + minor >= version.es;
  glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
  return version.gl == OLD ? profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT
                           : version.gl && 10 * major + minor >= version.gl;
}

// clang-format off
static const since all = {33, 30}, desktop = {33, 0}, old = {OLD, 0}, masks = {33, 31}, indexed = {40, 32},
                   viewports = {41, 0}, clip_control = {45, 0}, feedback = {40, 30};

typedef struct named {
  GLenum name;
  const since *version;
} named;

static const named switches[] = {
    {GL_DEPTH_TEST, &all}, {GL_STENCIL_TEST, &all}, {GL_CULL_FACE, &all}, {GL_RASTERIZER_DISCARD, &all},
    {GL_SAMPLE_COVERAGE, &all}, {GL_SAMPLE_ALPHA_TO_COVERAGE, &all}, {GL_SAMPLE_MASK, &masks},
    {GL_SAMPLE_SHADING, &indexed}, {GL_FRAMEBUFFER_SRGB, &desktop}, {GL_COLOR_LOGIC_OP, &desktop},
    {GL_PRIMITIVE_RESTART, &desktop}, {GL_CLIP_DISTANCE0, &desktop}, {GL_DEPTH_CLAMP, &desktop},
    {GL_SAMPLE_ALPHA_TO_ONE, &desktop}, {GL_POLYGON_SMOOTH, &desktop}, {GL_ALPHA_TEST, &old},
    {GL_POLYGON_STIPPLE, &old}, {GL_FOG, &old}, {GL_LIGHTING, &old}};

static const named values[] = {
    {GL_CURRENT_PROGRAM, &all}, {GL_VERTEX_ARRAY_BINDING, &all}, {GL_ARRAY_BUFFER_BINDING, &all},
    {GL_ELEMENT_ARRAY_BUFFER_BINDING, &all}, {GL_PIXEL_UNPACK_BUFFER_BINDING, &all}, {GL_UNIFORM_BUFFER_BINDING, &all},
    {GL_DRAW_FRAMEBUFFER_BINDING, &all}, {GL_READ_FRAMEBUFFER_BINDING, &all}, {GL_RENDERBUFFER_BINDING, &all},
    {GL_READ_BUFFER, &all}, {GL_DRAW_BUFFER0, &all}, {GL_DRAW_BUFFER1, &all}, {GL_ACTIVE_TEXTURE, &all},
    {GL_VIEWPORT, &all}, {GL_SCISSOR_TEST, &all}, {GL_SCISSOR_BOX, &all}, {GL_COLOR_CLEAR_VALUE, &all},
    {GL_COLOR_WRITEMASK, &all}, {GL_DEPTH_WRITEMASK, &all}, {GL_BLEND, &all}, {GL_DITHER, &all},
    {GL_BLEND_SRC_RGB, &all}, {GL_BLEND_DST_RGB, &all}, {GL_BLEND_SRC_ALPHA, &all}, {GL_BLEND_DST_ALPHA, &all},
    {GL_BLEND_EQUATION_RGB, &all}, {GL_BLEND_EQUATION_ALPHA, &all}, {GL_UNPACK_ALIGNMENT, &all},
    {GL_POLYGON_MODE, &desktop}, {GL_PROVOKING_VERTEX, &desktop}, {GL_CLIP_ORIGIN, &clip_control},
    {GL_CLIP_DEPTH_MODE, &clip_control}, {GL_TRANSFORM_FEEDBACK_PAUSED, &feedback}, {GL_CLAMP_FRAGMENT_COLOR, &old},
    {GL_RED_SCALE, &old}, {GL_ALPHA_BIAS, &old}, {GL_MAP_COLOR, &old}};

// Of the second draw buffer or viewport.
static const named second_values[] = {
    {GL_BLEND_SRC_RGB, &indexed}, {GL_BLEND_EQUATION_RGB, &indexed}, {GL_COLOR_WRITEMASK, &indexed},
    {GL_VIEWPORT, &viewports}, {GL_SCISSOR_BOX, &viewports}};

static const GLenum packing[] = {
    GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};
static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY};
static const GLenum of_a_unit[] = {
    GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING};
// clang-format on

// ---- Odd state

typedef struct host {
  GLuint program, vertex_array, buffers[4], sampler, textures[BRS_COUNT(targets)];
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
  glTransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program);
  return program;
}

static void set_old_modes(bool is_odd) {
  glAlphaFunc(is_odd ? GL_GREATER : GL_ALWAYS, 0.5f);
  if (is_odd) // on the way back the unpack skips are still set, and Mesa would write past its copy of the pattern
    glPolygonStipple((const GLubyte[128]){0x55});
  glClampColor(GL_CLAMP_FRAGMENT_COLOR, is_odd ? GL_TRUE : GL_FIXED_ONLY);
  glPixelTransferf(GL_RED_SCALE, is_odd ? 0 : 1);
  glPixelTransferf(GL_ALPHA_BIAS, is_odd);
  glPixelTransferi(GL_MAP_COLOR, is_odd);
  glPolygonMode(GL_BACK, is_odd ? GL_POINT : GL_FILL);
  for (int unit = 0; unit < UNITS; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, is_odd ? 4 : 0);
  }
}

// What deleting an object does not undo.
static void set_modes(bool is_odd) {
  for (int i = 0; i < BRS_COUNT(switches); i++)
    if (has(*switches[i].version))
      (is_odd ? glEnable : glDisable)(switches[i].name);
  glColorMask(!is_odd, GL_TRUE, !is_odd, GL_TRUE);
  if (has(masks))
    glSampleMaski(0, is_odd ? 1 : ~0u);
  if (has(desktop)) {
    glPolygonMode(GL_FRONT_AND_BACK, is_odd ? GL_LINE : GL_FILL);
    glProvokingVertex(is_odd ? GL_FIRST_VERTEX_CONVENTION : GL_LAST_VERTEX_CONVENTION);
  }
  if (has(clip_control))
    glClipControl(is_odd ? GL_UPPER_LEFT : GL_LOWER_LEFT, is_odd ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
  if (has(old))
    set_old_modes(is_odd);
  for (int i = 0; i < BRS_COUNT(packing); i++)
    glPixelStorei(packing[i], is_odd ? 3 + i : 0);
}

static void set_odd_blending_and_viewports(void) {
  glViewport(1, 2, 3, 4);
  glScissor(5, 6, 7, 8);
  glClearColor(1, 0, 1, 1);
  glCullFace(GL_FRONT_AND_BACK);
  glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_DST_ALPHA);
  glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MAX);
  if (has(indexed)) {
    glBlendFunci(1, GL_SRC_ALPHA, GL_ONE);
    glBlendEquationi(1, GL_MIN);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    glEnablei(GL_BLEND, 1);
  }
  if (has(indexed) && is_gles())
    glBlendEquationi(0, GL_MULTIPLY);
  if (has(viewports)) {
    glViewportIndexedf(1, 9, 10, 11, 12);
    glScissorIndexed(1, 13, 14, 15, 16);
  }
}

static host set_odd_state(void) {
  host own = {.program = make_program(), .other = make_easel(4, 4, GL_RGBA8, 0)};
  set_modes(true);
  set_odd_blending_and_viewports();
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
  if (has(feedback)) {
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, own.buffers[3]);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 64, NULL, GL_STREAM_READ);
    glBeginTransformFeedback(GL_POINTS);
  }
  return own;
}

static void clear_odd_state(host *own) {
  if (has(feedback))
    glEndTransformFeedback();
  glUseProgram(0);
  glDeleteProgram(own->program);
  glDeleteVertexArrays(1, &own->vertex_array);
  glDeleteBuffers(BRS_COUNT(own->buffers), own->buffers);
  glDeleteSamplers(1, &own->sampler);
  glDeleteTextures(BRS_COUNT(targets), own->textures);
  destroy_easel(&own->other);
  set_modes(false);
  glBlendEquation(GL_FUNC_ADD);
}

// ---- Its description: a line for each value, so that a failure names it

static const char *describe(const char *text, GLenum name, int index) {
  GLint value[4] = {0};
  index ? glGetIntegeri_v(name, index, value) : glGetIntegerv(name, value);
  return format("%s%x: %d %d %d %d\n", text, name, value[0], value[1], value[2], value[3]);
}

static const char *describe_each(const named *names, int count, int index) {
  const char *text = "";
  for (int i = 0; i < count; i++)
    text = has(*names[i].version) ? describe(text, names[i].name, index) : text;
  return text;
}

static const char *describe_units(void) {
  const char *text = "";
  GLint active = 0;
  glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
  for (int unit = 0; unit < UNITS; unit++) {
    GLfloat bias = 0;
    glActiveTexture(GL_TEXTURE0 + unit);
    if (has(old))
      glGetTexEnvfv(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, &bias);
    const char *line = format("%g\n", bias);
    for (int i = 0; i < BRS_COUNT(of_a_unit); i++)
      line = describe(line, of_a_unit[i], 0);
    text = format("%s%s", text, line);
  }
  glActiveTexture(active);
  return text;
}

static const char *describe_state(void) {
  const char *text = format("%d\n", has(indexed) && glIsEnabledi(GL_BLEND, 1));
  for (int i = 0; i < BRS_COUNT(switches); i++)
    text = format("%s%d", text, has(*switches[i].version) && glIsEnabled(switches[i].name));
  for (int i = 0; i < BRS_COUNT(packing); i++)
    text = describe(text, packing[i], 0);
  return format("%s%s%s%s", text, describe_each(values, BRS_COUNT(values), 0),
                describe_each(second_values, BRS_COUNT(second_values), 1), describe_units());
}

static shot draw_medley(int samples) {
  use_stock_settings();
  use_target(SIDE, SIDE, GL_RGBA8, samples);
  lab.is_striped = true;
  start_medley((brs_vec2){0, 0});
  return draw();
}

// Both in one test, since each needs a new renderer.
TEST(odd_state_is_kept_and_does_no_harm_and_the_first_frame_does_not_stall) {
  shot usual = draw_medley(4);
  clear_target();
  host own = set_odd_state();
  const char *before = describe_state();
  assert_int_equal(glGetError(), GL_NO_ERROR);

  test_heap heap = {0};
  brs_renderer_def def = brs_default_renderer_def(strict_load);
  def.allocator = test_allocator(&heap);
  brs_renderer *renderer = brs_renderer_create(lab.assets, &def);
  assert_string_equal(describe_state(), before);
  assert_true(brs_renderer_preload(renderer, &lab.camera));
  assert_string_equal(describe_state(), before);

  assert_true(strict.compiles > 0 && strict.allocations > 0);
  strict.compiles = strict.allocations = 0;
  heap.allocations = 0;
  assert_true(brs_render_prepare(renderer, lab.world, &lab.camera));
  assert_string_equal(describe_state(), before);
  void (*const passes[])(brs_renderer *) = {brs_draw_wreckage, brs_draw_ships, brs_draw_effects, brs_renderer_destroy};
  for (int i = 0; i < BRS_COUNT(passes); i++) {
    passes[i](renderer);
    assert_string_equal(describe_state(), before);
  }
  assert_int_equal(strict.compiles + strict.allocations + heap.allocations, 0);
  assert_int_equal(heap.live, 0);

  clear_odd_state(&own);
  assert_near(worst_gap(read_easel(&lab.target), usual), 0, 2.1 / 255); // its atlas is packed otherwise
}

TEST(a_host_that_waives_its_state_is_asked_little_and_gets_the_same_picture) {
  shot usual = draw_medley(0);
  clear_target();
  host own = set_odd_state();
  if (has(feedback))
    glPauseTransformFeedback();
  brs_renderer_set_keeps_state(lab.renderer, false);
  strict.queries = 0;
  bool is_drawn = brs_render(lab.renderer, lab.world, &lab.camera);
  int queries = strict.queries;
  brs_renderer_set_keeps_state(lab.renderer, true);
  clear_odd_state(&own);
  assert_true(is_drawn);
  assert_in_range(queries, 1, 16);
  assert_near(worst_gap(read_easel(&lab.target), usual), 0, 0);
}

TEST(a_program_that_the_host_has_deleted_is_not_put_back) {
  play(emitter(""));
  GLuint program = make_program();
  glUseProgram(program);
  glDeleteProgram(program);
  assert_near(light_at(draw(), 0, 0), 1, 0.01);
}

TEST(a_second_draw_buffer_is_left_alone) {
  shot usual = draw_medley(0);
  easel second = make_easel(SIDE, SIDE, GL_RGBA8, 0);
  clear_easel(&second, (brs_color){0, 1, 0, 1});
  shot untouched = read_easel(&second);
  glBindFramebuffer(GL_FRAMEBUFFER, lab.target.framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, second.renderbuffer);
  glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
  assert_near(worst_gap(draw(), usual), 0, 0);
  assert_string_equal(describe("", GL_DRAW_BUFFER1, 0),
                      format("%x: %d 0 0 0\n", GL_DRAW_BUFFER1, GL_COLOR_ATTACHMENT1));
  assert_near(worst_gap(read_easel(&second), untouched), 0, 0);
  destroy_easel(&second);
}

TEST(the_hosts_scissor_clips_the_picture_and_changes_nothing_within) {
  shot usual = draw_medley(0);
  clear_target();
  shot bare = read_easel(&lab.target);
  glEnable(GL_SCISSOR_TEST);
  glScissor(40, 30, 50, 60);
  assert_true(brs_render(lab.renderer, lab.world, &lab.camera));
  assert_true(glIsEnabled(GL_SCISSOR_TEST));
  glDisable(GL_SCISSOR_TEST);
  shot clipped = read_easel(&lab.target), changes = difference(clipped, bare);
  brs_rect inside = {40, SIDE - 30 - 60, 50, 60};
  brs_rect well_inside = {inside.x + 6, inside.y + 6, 38, 48}; // nearer the edge, refraction reads what was clipped
  assert_near(worst_gap(crop(clipped, well_inside), crop(usual, well_inside)), 0, 0);
  assert_int_equal(measure(changes).area, measure(crop(changes, inside)).area);
  assert_above(measure(difference(usual, bare)).area, 2 * measure(changes).area);
}

int test_state(void) {
  const struct CMUnitTest tests[] = {
      lab_test(odd_state_is_kept_and_does_no_harm_and_the_first_frame_does_not_stall),
      lab_test(a_program_that_the_host_has_deleted_is_not_put_back),
      lab_test(a_second_draw_buffer_is_left_alone),
      lab_test(the_hosts_scissor_clips_the_picture_and_changes_nothing_within),
      lab_test(a_host_that_waives_its_state_is_asked_little_and_gets_the_same_picture),
  };
  return cmocka_run_group_tests_name("state", tests, NULL, NULL);
}
