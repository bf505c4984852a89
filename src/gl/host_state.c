// This covers the state of OpenGL 4.6, compatibility profile, and of OpenGL ES 3.2 that bears on a draw of triangles
// or points with no depth or stencil, or on an upload. What cannot be asked for or paused is listed in docs/drivers.md.
#include "gl/host_state.h"

// ---- Uploads

static const GLenum packing[] = {GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                                 GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES,
                                 GL_UNPACK_SWAP_BYTES}; // OpenGL ES lacks the last
static const GLenum transfer[] = {GL_RED_SCALE,  GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE, GL_RED_BIAS,
                                  GL_GREEN_BIAS, GL_BLUE_BIAS,   GL_ALPHA_BIAS, GL_MAP_COLOR};

static const brs_upload_state plain_uploads = {.packing = {4}, .transfer = {1, 1, 1, 1}};

static void note_uploads(const brs_driver *driver, brs_upload_state *state) {
  const brs_gl *gl = &driver->gl;
  *state = plain_uploads;
  for (int i = 0; i < BRS_COUNT(packing) - !brs_has(driver, BRS_HAS_DESKTOP); i++)
    state->packing[i] = brs_gl_integer(gl, packing[i]);
  for (int i = 0; i < BRS_COUNT(transfer) && brs_has(driver, BRS_HAS_FIXED_FUNCTION); i++)
    gl->GetFloatv(transfer[i], &state->transfer[i]);
}

// What a context lacks was noted as plain, so it never differs.
static void change_uploads(const brs_gl *gl, const brs_upload_state *from, const brs_upload_state *to) {
  for (int i = 0; i < BRS_COUNT(packing); i++)
    if (to->packing[i] != from->packing[i])
      gl->PixelStorei(packing[i], to->packing[i]);
  for (int i = 0; i < BRS_COUNT(transfer); i++)
    if (to->transfer[i] != from->transfer[i])
      gl->PixelTransferf(transfer[i], to->transfer[i]);
}

// ---- Draws

static const struct {
  GLenum name;
  unsigned needs;
} switches[] = {
    {GL_BLEND, 0},
    {GL_SCISSOR_TEST, 0},
    {GL_FRAMEBUFFER_SRGB, BRS_HAS_SRGB_SWITCH}, // passes change these three
    {GL_PROGRAM_POINT_SIZE, BRS_HAS_DESKTOP},
    {GL_POINT_SPRITE, BRS_HAS_FIXED_FUNCTION}, // and these two are on
    {GL_DEPTH_TEST, 0},
    {GL_STENCIL_TEST, 0},
    {GL_CULL_FACE, 0},
    {GL_DITHER, 0},
    {GL_RASTERIZER_DISCARD, 0},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
    {GL_SAMPLE_COVERAGE, 0},
    {GL_SAMPLE_MASK, BRS_HAS_SAMPLE_MASK},
    {GL_SAMPLE_SHADING, BRS_HAS_SAMPLE_SHADING},
    {GL_SAMPLE_ALPHA_TO_ONE, BRS_HAS_DESKTOP},
    {GL_COLOR_LOGIC_OP, BRS_HAS_DESKTOP},
    {GL_PRIMITIVE_RESTART, BRS_HAS_DESKTOP},
    {GL_POLYGON_SMOOTH, BRS_HAS_DESKTOP},
    {GL_ALPHA_TEST, BRS_HAS_FIXED_FUNCTION},
    {GL_POLYGON_STIPPLE, BRS_HAS_FIXED_FUNCTION},
    {GL_DEPTH_BOUNDS_TEST_EXT, BRS_HAS_DEPTH_BOUNDS},
    {GL_CONSERVATIVE_RASTERIZATION_NV, BRS_HAS_CONSERVATIVE_RASTER},
    {GL_CLIP_DISTANCE0, BRS_HAS_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE1, BRS_HAS_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE2, BRS_HAS_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE3, BRS_HAS_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE4, BRS_HAS_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE5, BRS_HAS_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE6, BRS_HAS_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE7, BRS_HAS_CLIP_DISTANCES},
};
enum { BLEND_BIT = 1, SCISSOR_BIT = 2, POINT_BITS = 8 | 16, SWITCHES_OF_PASSES = 3 };

static const brs_draw_state plain_draws = {
    .switches = BLEND_BIT | SCISSOR_BIT | POINT_BITS,
    .blend_factors = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
    .color_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
    .polygon_modes = {GL_FILL, GL_FILL},
    .provoking_vertex = GL_LAST_VERTEX_CONVENTION,
    .clip_origin = GL_LOWER_LEFT,
    .clip_depth = GL_NEGATIVE_ONE_TO_ONE,
    .clamps_color = GL_FIXED_ONLY,
};

static void note_draws(const brs_driver *driver, brs_draw_state *state) {
  static const GLenum factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA};
  const brs_gl *gl = &driver->gl;
  *state = plain_draws;
  state->switches = 0;
  for (int i = 0; i < BRS_COUNT(switches); i++)
    if (brs_has(driver, switches[i].needs))
      state->switches |= (uint32_t)gl->IsEnabled(switches[i].name) << i;
  for (int i = 0; i < BRS_COUNT(factors); i++)
    state->blend_factors[i] = brs_gl_integer(gl, factors[i]);
  state->blend_equations[0] = brs_gl_integer(gl, GL_BLEND_EQUATION_RGB);
  state->blend_equations[1] = brs_gl_integer(gl, GL_BLEND_EQUATION_ALPHA);
  gl->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
  if (gl->PolygonMode)
    gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
  if (!brs_has(driver, BRS_HAS_FIXED_FUNCTION))
    state->polygon_modes[1] = state->polygon_modes[0];
  if (brs_has(driver, BRS_HAS_DESKTOP))
    state->provoking_vertex = brs_gl_integer(gl, GL_PROVOKING_VERTEX);
  if (gl->ClipControl) {
    state->clip_origin = brs_gl_integer(gl, GL_CLIP_ORIGIN);
    state->clip_depth = brs_gl_integer(gl, GL_CLIP_DEPTH_MODE);
  }
  if (brs_has(driver, BRS_HAS_FIXED_FUNCTION))
    state->clamps_color = brs_gl_integer(gl, GL_CLAMP_FRAGMENT_COLOR);
  for (brs_unit unit = BRS_UNIT_ATLAS; unit < BRS_UNIT_COUNT && brs_has(driver, BRS_HAS_FIXED_FUNCTION); unit++) {
    gl->ActiveTexture(GL_TEXTURE0 + unit); // these have mipmaps
    gl->GetTexEnvfv(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, &state->lod_biases[unit]);
  }
}

// An advanced equation, such as GL_MULTIPLY, can only be set for colour and alpha together.
static void set_blending(const brs_gl *gl, const brs_draw_state *to) {
  GLenum color = to->blend_equations[0], alpha = to->blend_equations[1];
  const GLboolean *mask = to->color_mask;
  brs_gl_blend(gl, to->blend_factors);
  if (gl->BlendEquationi)
    color == alpha ? gl->BlendEquationi(0, color) : gl->BlendEquationSeparatei(0, color, alpha);
  else
    color == alpha ? gl->BlendEquation(color) : gl->BlendEquationSeparate(color, alpha);
  if (gl->ColorMaski)
    gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
  else
    gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
}

static void change_modes(const brs_gl *gl, const brs_draw_state *from, const brs_draw_state *to) {
  if (to->polygon_modes[0] != from->polygon_modes[0] || to->polygon_modes[1] != from->polygon_modes[1])
    gl->PolygonMode(GL_FRONT_AND_BACK, to->polygon_modes[0]);
  if (to->polygon_modes[1] != to->polygon_modes[0])
    gl->PolygonMode(GL_BACK, to->polygon_modes[1]);
  if (to->provoking_vertex != from->provoking_vertex)
    gl->ProvokingVertex(to->provoking_vertex);
  if (to->clip_origin != from->clip_origin || to->clip_depth != from->clip_depth)
    gl->ClipControl(to->clip_origin, to->clip_depth);
  if (to->clamps_color != from->clamps_color)
    gl->ClampColor(GL_CLAMP_FRAGMENT_COLOR, to->clamps_color);
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++)
    if (to->lod_biases[unit] != from->lod_biases[unit]) {
      gl->ActiveTexture(GL_TEXTURE0 + unit);
      gl->TexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, to->lod_biases[unit]);
    }
}

static void change_draws(const brs_driver *driver, const brs_draw_state *from, const brs_draw_state *to) {
  const brs_gl *gl = &driver->gl;
  for (int i = 0; i < BRS_COUNT(switches); i++)
    if (brs_has(driver, switches[i].needs) && (i < SWITCHES_OF_PASSES || (from->switches ^ to->switches) >> i & 1))
      brs_gl_switch(gl, switches[i].name, to->switches >> i & 1);
  set_blending(gl, to);
  change_modes(gl, from, to);
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++)
    if (to->samplers[unit] != from->samplers[unit])
      gl->BindSampler(unit, to->samplers[unit]);
}

// ---- What passes set for themselves

static void note_passes(const brs_driver *driver, brs_host_state *host) {
  const brs_gl *gl = &driver->gl;
  host->program = brs_gl_integer(gl, GL_CURRENT_PROGRAM);
  host->vertex_array = brs_gl_integer(gl, GL_VERTEX_ARRAY_BINDING);
  host->read_framebuffer = brs_gl_integer(gl, GL_READ_FRAMEBUFFER_BINDING);
  gl->GetFloatv(GL_VIEWPORT, host->viewport);
  host->was_capturing = gl->PauseTransformFeedback && brs_gl_integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE) &&
                        !brs_gl_integer(gl, GL_TRANSFORM_FEEDBACK_PAUSED);
  if (host->was_capturing)
    gl->PauseTransformFeedback();
  if (brs_has(driver, BRS_HAS_COMPUTE)) {
    gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 0, &host->storage_binding);
    gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, 0, &host->storage_range[0]);
    gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, 0, &host->storage_range[1]);
  }
}

static void undo_passes(const brs_driver *driver, const brs_host_state *host) {
  const brs_gl *gl = &driver->gl;
  // A program that the host deleted while it was in use went when ours took its place.
  gl->UseProgram(host->program && gl->IsProgram(host->program) ? host->program : 0);
  gl->BindVertexArray(host->vertex_array);
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, host->read_framebuffer);
  if (host->was_capturing)
    gl->ResumeTransformFeedback();
  if (host->storage_range[1] > 0)
    gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, host->storage_binding, (GLintptr)host->storage_range[0],
                        (GLsizeiptr)host->storage_range[1]);
  else if (brs_has(driver, BRS_HAS_COMPUTE))
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, host->storage_binding);
}

static void note_all(const brs_driver *driver, unsigned purposes, brs_host_state *host) {
  const brs_gl *gl = &driver->gl;
  host->active_unit = brs_gl_integer(gl, GL_ACTIVE_TEXTURE);
  host->unpack_buffer = brs_gl_integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
  host->storage_buffer = brs_has(driver, BRS_HAS_COMPUTE) ? brs_gl_integer(gl, GL_SHADER_STORAGE_BUFFER_BINDING) : 0;
  if (purposes & BRS_FOR_UPLOADS)
    note_uploads(driver, &host->uploads);
  if (purposes & BRS_FOR_DRAWS)
    note_draws(driver, &host->draws);
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    host->textures[unit] = brs_gl_integer(gl, brs_units[unit].binding);
    host->draws.samplers[unit] = purposes & BRS_FOR_DRAWS ? brs_gl_integer(gl, GL_SAMPLER_BINDING) : 0;
  }
  if (purposes & BRS_FOR_DRAWS)
    note_passes(driver, host);
}

// Takes all that the context has to differ from the plain state, so that all of it is set.
static void assume_the_worst(const brs_driver *driver, brs_host_state *host) {
  const brs_gl *gl = &driver->gl;
  bool is_desktop = brs_has(driver, BRS_HAS_DESKTOP), is_old = brs_has(driver, BRS_HAS_FIXED_FUNCTION);
  host->active_unit = GL_TEXTURE0;
  host->uploads = plain_uploads;
  for (int i = 0; i < BRS_COUNT(packing) - !is_desktop; i++)
    host->uploads.packing[i] = -1;
  for (int i = 0; i < BRS_COUNT(transfer) && is_old; i++)
    host->uploads.transfer[i] = -1;
  host->draws = plain_draws;
  host->draws.switches = ~plain_draws.switches;
  host->draws.polygon_modes[0] += gl->PolygonMode != NULL;
  host->draws.provoking_vertex += is_desktop;
  host->draws.clip_origin += gl->ClipControl != NULL;
  host->draws.clamps_color += is_old;
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++) {
    host->draws.samplers[unit] = -1;
    host->draws.lod_biases[unit] = is_old && unit >= BRS_UNIT_ATLAS;
  }
}

void brs_borrow_context(const brs_driver *driver, unsigned purposes, brs_host_state *host) {
  const brs_gl *gl = &driver->gl;
  *host = (brs_host_state){.purposes = purposes, .draw_framebuffer = brs_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING)};
  if (purposes & BRS_FOR_GOOD)
    assume_the_worst(driver, host);
  else
    note_all(driver, purposes, host);
  gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); // even a texture that is made with no pixels would read it
  if (purposes & BRS_FOR_UPLOADS)
    change_uploads(gl, &host->uploads, &plain_uploads);
  if (purposes & BRS_FOR_DRAWS) {
    GLint box[4] = {0};
    gl->GetIntegerv(GL_SCISSOR_BOX, box);
    host->scissor = (brs_rect){box[0], box[1], box[2], box[3]};
    host->is_scissored = purposes & BRS_FOR_GOOD ? gl->IsEnabled(GL_SCISSOR_TEST) : host->draws.switches & SCISSOR_BIT;
    change_draws(driver, &host->draws, &plain_draws);
  }
}

void brs_return_context(const brs_driver *driver, const brs_host_state *host) {
  const brs_gl *gl = &driver->gl;
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->draw_framebuffer);
  if (host->purposes & BRS_FOR_DRAWS) {
    brs_gl_scissor(gl, host->scissor);
    brs_gl_switch(gl, GL_SCISSOR_TEST, host->is_scissored);
  }
  bool is_kept = !(host->purposes & BRS_FOR_GOOD); // if not, the bindings become 0, so that none of ours stays bound
  if (is_kept && host->purposes & BRS_FOR_UPLOADS)
    change_uploads(gl, &plain_uploads, &host->uploads);
  if (is_kept && host->purposes & BRS_FOR_DRAWS) {
    change_draws(driver, &plain_draws, &host->draws);
    brs_gl_viewport(gl, host->viewport);
  }
  if (host->purposes & BRS_FOR_DRAWS)
    undo_passes(driver, host);
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++)
    brs_bind(gl, unit, host->textures[unit]);
  gl->ActiveTexture(host->active_unit);
  gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, host->unpack_buffer);
  if (brs_has(driver, BRS_HAS_COMPUTE))
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, host->storage_buffer);
}
