#include "render/host_state.h"

// Those that OpenGL ES lacks come last.
static const GLenum switches[] = {
    GL_BLEND,           GL_SCISSOR_TEST,   GL_DEPTH_TEST,         GL_STENCIL_TEST,
    GL_CULL_FACE,       GL_DITHER,         GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_COVERAGE, GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB,   GL_PRIMITIVE_RESTART,
    GL_POLYGON_SMOOTH,  GL_SAMPLE_MASK,    GL_CLIP_DISTANCE0,     GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,  GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4,     GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,  GL_CLIP_DISTANCE7, GL_SAMPLE_ALPHA_TO_ONE};
static const GLenum packing[] = {GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                                 GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES,
                                 GL_UNPACK_SWAP_BYTES};
enum { ES_SWITCHES = 9, ES_PACKING = 6 };

static int switch_count(const brs_gl *gl) {
  return brs_gl_is_es(gl) ? ES_SWITCHES : BRS_COUNT(switches);
}

static int packing_count(const brs_gl *gl) {
  return brs_gl_is_es(gl) ? ES_PACKING : BRS_COUNT(packing);
}

static GLenum binding_of(brs_unit unit) {
  GLenum target = brs_unit_target(unit);
  return target == GL_TEXTURE_3D         ? GL_TEXTURE_BINDING_3D
         : target == GL_TEXTURE_2D_ARRAY ? GL_TEXTURE_BINDING_2D_ARRAY
                                         : GL_TEXTURE_BINDING_2D;
}

static void note_storage(const brs_gl *gl, brs_host_state *host) {
  host->storage_buffer = brs_gl_integer(gl, GL_SHADER_STORAGE_BUFFER_BINDING);
  gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 0, &host->storage_binding);
  gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, 0, &host->storage_range[0]);
  gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, 0, &host->storage_range[1]);
}

static void restore_storage(const brs_gl *gl, const brs_host_state *host) {
  if (host->storage_range[1] > 0)
    gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, host->storage_binding, host->storage_range[0],
                        host->storage_range[1]);
  else
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, host->storage_binding);
  gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, host->storage_buffer);
}

static void note(const brs_gl *gl, brs_host_state *host) {
  *host = (brs_host_state){
      .program = brs_gl_integer(gl, GL_CURRENT_PROGRAM),
      .vertex_array = brs_gl_integer(gl, GL_VERTEX_ARRAY_BINDING),
      .draw_framebuffer = brs_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING),
      .read_framebuffer = brs_gl_integer(gl, GL_READ_FRAMEBUFFER_BINDING),
      .unpack_buffer = brs_gl_integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING),
      .blend_factors = {brs_gl_integer(gl, GL_BLEND_SRC_RGB), brs_gl_integer(gl, GL_BLEND_DST_RGB),
                        brs_gl_integer(gl, GL_BLEND_SRC_ALPHA), brs_gl_integer(gl, GL_BLEND_DST_ALPHA)},
      .blend_equations = {brs_gl_integer(gl, GL_BLEND_EQUATION_RGB), brs_gl_integer(gl, GL_BLEND_EQUATION_ALPHA)},
      .active_unit = brs_gl_integer(gl, GL_ACTIVE_TEXTURE),
  };
  gl->GetIntegerv(GL_VIEWPORT, host->viewport);
  gl->GetIntegerv(GL_SCISSOR_BOX, host->scissor);
  gl->GetBooleanv(GL_COLOR_WRITEMASK, host->color_mask);
  if (!brs_gl_is_es(gl))
    gl->GetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
  if (brs_gl_can_compute(gl))
    note_storage(gl, host);
  for (int i = 0; i < switch_count(gl); i++)
    host->switches |= (uint32_t)gl->IsEnabled(switches[i]) << i;
  for (int i = 0; i < packing_count(gl); i++)
    host->packing[i] = brs_gl_integer(gl, packing[i]);
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    host->textures[unit] = brs_gl_integer(gl, binding_of(unit));
    host->samplers[unit] = brs_gl_integer(gl, GL_SAMPLER_BINDING);
  }
}

// All but the program, the framebuffers and the viewport, which each pass sets for itself.
static void apply(const brs_gl *gl, const brs_host_state *state) {
  gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
  gl->BlendFuncSeparate(state->blend_factors[0], state->blend_factors[1], state->blend_factors[2],
                        state->blend_factors[3]);
  gl->BlendEquationSeparate(state->blend_equations[0], state->blend_equations[1]);
  gl->ColorMask(state->color_mask[0], state->color_mask[1], state->color_mask[2], state->color_mask[3]);
  if (!brs_gl_is_es(gl))
    gl->PolygonMode(GL_FRONT_AND_BACK, state->polygon_mode[0]);
  for (int i = 0; i < switch_count(gl); i++)
    (state->switches >> i & 1 ? gl->Enable : gl->Disable)(switches[i]);
  for (int i = 0; i < packing_count(gl); i++)
    gl->PixelStorei(packing[i], state->packing[i]);
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++) {
    brs_bind(gl, unit, state->textures[unit]);
    gl->BindSampler(unit, state->samplers[unit]);
  }
}

void brs_borrow_context(const brs_gl *gl, brs_host_state *host) {
  static const brs_host_state plain = {
      .switches = 1, // blending
      .polygon_mode = {GL_FILL},
      .blend_factors = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
      .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
      .color_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
      .packing = {4},
  };
  note(gl, host);
  apply(gl, &plain);
}

void brs_return_context(const brs_gl *gl, const brs_host_state *host) {
  apply(gl, host);
  if (brs_gl_can_compute(gl))
    restore_storage(gl, host);
  gl->ActiveTexture(host->active_unit);
  gl->UseProgram(host->program);
  gl->BindVertexArray(host->vertex_array);
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->draw_framebuffer);
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, host->read_framebuffer);
  gl->Viewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
  gl->Scissor(host->scissor[0], host->scissor[1], host->scissor[2], host->scissor[3]);
}

static GLint attachment_has(const brs_gl *gl, GLenum attachment, GLenum name) {
  GLint value = 0;
  gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
  return value;
}

GLenum brs_host_format(const brs_gl *gl, const brs_host_state *host) {
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->draw_framebuffer);
  GLenum buffer = brs_gl_integer(gl, GL_DRAW_BUFFER0);
  if (!brs_gl_is_es(gl) && (buffer == GL_BACK || buffer == GL_FRONT))
    buffer = buffer == GL_BACK ? GL_BACK_LEFT : GL_FRONT_LEFT;
  if (buffer == GL_NONE || gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    return GL_NONE;

  int red_bits = attachment_has(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
  if (attachment_has(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
    return red_bits == 32 ? GL_RGBA32F : red_bits == 11 ? GL_R11F_G11F_B10F : GL_RGBA16F;
  if (attachment_has(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB)
    return GL_SRGB8_ALPHA8;
  if (red_bits == 10)
    return GL_RGB10_A2;
  if (attachment_has(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0)
    return GL_RGBA8;
  return red_bits == 5 && brs_gl_is_es(gl) ? GL_RGB565 : GL_RGB8;
}
