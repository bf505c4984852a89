// Finds out what kind of framebuffer the host has bound, and copies from it.
#include "gl/renderer.h"

// A copy keeps the target's format and positions, which is the only way that OpenGL ES resolves multisampling.
// clang-format off
static const struct {
  GLenum format, type;
  GLint red, blue, alpha; // bits
} formats[BRS_HOST_FORMATS] = {
    {GL_RGBA8,          GL_UNSIGNED_NORMALIZED,  8,  8,  8}, // these two also stand in for those that are not here
    {GL_RGBA16F,        GL_FLOAT,               16, 16, 16},
    {GL_SRGB8_ALPHA8,   GL_SRGB,                 8,  8,  8},
    {GL_RGB8,           GL_UNSIGNED_NORMALIZED,  8,  8,  0},
    {GL_RGB565,         GL_UNSIGNED_NORMALIZED,  5,  5,  0},
    {GL_RGB5_A1,        GL_UNSIGNED_NORMALIZED,  5,  5,  1},
    {GL_RGBA4,          GL_UNSIGNED_NORMALIZED,  4,  4,  4},
    {GL_RGB10_A2,       GL_UNSIGNED_NORMALIZED, 10, 10,  2},
    {GL_RGB10,          GL_UNSIGNED_NORMALIZED, 10, 10,  0},
    {GL_RGBA16,         GL_UNSIGNED_NORMALIZED, 16, 16, 16},
    {GL_R11F_G11F_B10F, GL_FLOAT,               11, 10,  0},
    {GL_RGB16F,         GL_FLOAT,               16, 16,  0},
    {GL_RGBA32F,        GL_FLOAT,               32, 32, 32},
    {GL_RG8,            GL_UNSIGNED_NORMALIZED,  8,  0,  0},
    {GL_RG16F,          GL_FLOAT,               16,  0,  0},
};
// clang-format on
enum { PLAIN_FORMAT, FLOAT_FORMAT, SRGB_FORMAT, OPAQUE_FORMAT, FIRST_RARE_FORMAT };

static GLint attachment_has(const brs_gl *gl, GLenum attachment, GLenum name) {
  GLint value = 0;
  gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
  return value;
}

// A window's buffer has one name to draw to it by, and on the desktop another to ask about it by.
static GLenum first_attachment(const brs_driver *driver, const brs_bound_target *target) {
  GLenum buffer = target->draw_buffers[0];
  if (target->state->draw_framebuffer || !brs_has(driver, BRS_HAS_DESKTOP))
    return buffer;
  return buffer == GL_BACK ? GL_BACK_LEFT : buffer == GL_FRONT || buffer == GL_FRONT_AND_BACK ? GL_FRONT_LEFT : buffer;
}

static int format_of(const brs_gl *gl, GLenum attachment) {
  GLenum type = attachment_has(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
  GLint red = attachment_has(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
  GLint blue = attachment_has(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE);
  GLint alpha = attachment_has(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
  for (int i = 0; i < BRS_HOST_FORMATS; i++)
    if (formats[i].type == type && formats[i].red == red && formats[i].blue == blue && formats[i].alpha == alpha)
      return i;
  return type == GL_FLOAT ? FLOAT_FORMAT : PLAIN_FORMAT;
}

bool brs_open_target(brs_renderer *renderer, const brs_host_state *host, brs_bound_target *target) {
  const brs_driver *driver = &renderer->driver;
  const brs_gl *gl = &driver->gl;
  *target = (brs_bound_target){.state = host};
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->draw_framebuffer);
  int buffers = host->draw_framebuffer ? (int)brs_earlier(driver->max_draw_buffers, BRS_MAX_DRAW_BUFFERS) : 1;
  for (int i = 0; i < buffers; i++) {
    target->draw_buffers[i] = brs_gl_integer(gl, GL_DRAW_BUFFER0 + i);
    target->draw_buffer_count = target->draw_buffers[i] != GL_NONE ? i + 1 : target->draw_buffer_count;
  }
  if (target->draw_buffers[0] == GL_NONE || gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    return false;
  if (target->draw_buffer_count > 1)
    gl->DrawBuffers(1, target->draw_buffers);

  // An sRGB target holds encoded values either way. Where there is a choice, the driver encodes only linear light.
  brs_host_target *traits = &target->traits;
  traits->is_srgb =
      attachment_has(gl, first_attachment(driver, target), GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
  traits->encodes = traits->is_srgb && (renderer->scene.settings.linear || !brs_has(driver, BRS_HAS_SRGB_SWITCH));
  if (brs_has(driver, BRS_HAS_SRGB_SWITCH))
    brs_gl_switch(gl, GL_FRAMEBUFFER_SRGB, traits->encodes);
  return true;
}

void brs_close_target(brs_renderer *renderer, const brs_bound_target *target) {
  const brs_gl *gl = &renderer->driver.gl;
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->state->draw_framebuffer);
  if (target->draw_buffer_count > 1)
    gl->DrawBuffers(target->draw_buffer_count, target->draw_buffers);
}

void brs_copy_target(brs_renderer *renderer, const brs_bound_target *target, const brs_framebuffer *copy) {
  const brs_gl *gl = &renderer->driver.gl;
  brs_rect area = renderer->scene.view.camera.viewport;
  int right = area.x + area.width, top = area.y + area.height;
  // Drivers differ in what a blit does to sRGB values, unless it both decodes and encodes them.
  bool switches = target->traits.is_srgb && !target->traits.encodes;
  if (switches)
    gl->Enable(GL_FRAMEBUFFER_SRGB);
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->state->draw_framebuffer);
  GLenum read_buffer = brs_gl_integer(gl, GL_READ_BUFFER);
  gl->ReadBuffer(first_attachment(&renderer->driver, target));
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, copy->name);
  brs_gl_switch(gl, GL_SCISSOR_TEST, false);
  gl->BlitFramebuffer(area.x, area.y, right, top, area.x, area.y, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl->ReadBuffer(read_buffer);
  if (switches)
    gl->Disable(GL_FRAMEBUFFER_SRGB);
}

// To draw into a texture while reading it is undefined, and WebGL refuses it for any attachment.
static bool can_read_texture(brs_renderer *renderer, const brs_bound_target *target, GLuint texture) {
  const brs_gl *gl = &renderer->driver.gl;
  if (!gl->IsTexture(texture)) {
    if (!renderer->has_warned_of_texture)
      brs_log(&renderer->context, BRS_WARNING, "", 0, "scene_texture %u is no texture, so the target is copied",
              texture);
    renderer->has_warned_of_texture = true;
    return false;
  }
  int attachments = target->state->draw_framebuffer ? brs_gl_integer(gl, GL_MAX_COLOR_ATTACHMENTS) : 0;
  for (GLenum each = GL_COLOR_ATTACHMENT0; attachments-- > 0; each++)
    if (attachment_has(gl, each, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
        attachment_has(gl, each, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) == (GLint)texture)
      return false;
  return true;
}

// Where a viewport hangs over the edge of the target, nothing is copied, so a new copy starts clear.
static bool fit_copy(const brs_driver *driver, brs_framebuffer *copy, brs_size size, GLenum format) {
  brs_size old = copy->size;
  if (!brs_fit_framebuffer(driver, copy, size, format))
    return false;
  brs_gl_switch(&driver->gl, GL_SCISSOR_TEST, false);
  if (size.width > old.width || size.height > old.height)
    driver->gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
  return true;
}

// Only glGetError tells that a driver has refused a copy, and it takes the host's own error with it. So it is asked
// just once for each format, and only if there is a doubt.
static bool can_copy(brs_renderer *renderer, brs_bound_target *target, brs_size size) {
  const brs_driver *driver = &renderer->driver;
  const brs_gl *gl = &driver->gl;
  int format = target->traits.is_srgb ? SRGB_FORMAT : format_of(gl, first_attachment(driver, target));
  bool is_multisampled = brs_gl_integer(gl, GL_SAMPLE_BUFFERS) > 0;
  brs_host_copies *copies = target->copies = &renderer->copies[format];
  bool is_trial = !copies->is_tried[is_multisampled] && (is_multisampled || format >= FIRST_RARE_FORMAT);
  if (copies->is_refused[is_multisampled])
    return false;
  if (is_trial)
    gl->GetError();
  bool works = fit_copy(driver, &copies->after, size, formats[format].format) &&
               (renderer->scene.damping == 0 || fit_copy(driver, &copies->before, size, formats[format].format));
  if (works && is_trial)
    brs_copy_target(renderer, target, &copies->after);
  works = (!is_trial || gl->GetError() == GL_NO_ERROR) && works;
  copies->is_tried[is_multisampled] = true;
  copies->is_refused[is_multisampled] = !works;
  if (!works)
    brs_log(
        &renderer->context, BRS_WARNING, "", 0,
        "the driver cannot copy this target, so refraction needs a scene_texture and reduced_flash dims all effects");
  return works;
}

void brs_prepare_reads(brs_renderer *renderer, brs_bound_target *target) {
  const brs_scene *scene = &renderer->scene;
  brs_rect viewport = scene->view.camera.viewport;
  brs_size size = {viewport.x + viewport.width, viewport.y + viewport.height};
  GLuint texture = scene->settings.scene_texture;
  bool bends = scene->bent.min.x <= scene->bent.max.x;
  renderer->driver.gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->state->draw_framebuffer);
  target->traits.has_texture = bends && texture && can_read_texture(renderer, target, texture);
  target->traits.can_copy = ((bends && !target->traits.has_texture) || scene->damping > 0) && size.width > 0 &&
                            size.height > 0 && can_copy(renderer, target, size);
}
