#include "strict.h"

#include "common/headless.h"

#include <stdlib.h>
#include <string.h>

struct strict strict;

static void demand(bool holds, const char *rule) {
  if (!holds && !strict.complaint)
    strict.complaint = rule;
}

static GLint integer(GLenum name) {
  GLint value[4] = {0};
  glGetIntegerv(name, value);
  return value[0];
}

// ---- Limits

static int longest_side(void) {
  return GLAD_GL_VERSION_4_1 && !is_gles() ? 16384 : is_gles() ? 2048 : 1024;
}

static void get_integers(GLenum name, GLint *values) {
  strict.queries++;
  glGetIntegerv(name, values);
  if (name == GL_MAX_TEXTURE_SIZE)
    *values = longest_side();
  if (name == GL_MAX_ARRAY_TEXTURE_LAYERS)
    *values = 256;
}

static GLboolean is_enabled(GLenum name) {
  strict.queries++;
  return glIsEnabled(name);
}

// ---- Textures and buffers

static void poison(GLenum kind, GLint level, GLenum format, GLsizei width, GLsizei height, GLsizei depth) {
  strict.allocations++;
  demand(width <= longest_side() && height <= longest_side() && depth <= 256, "a texture is over the limit");
  size_t size = (size_t)width * height * depth * 16;
  void *ones = memset(malloc(size), 0xff, size); // as floats, these are NaN
  GLenum layout = format == GL_RGBA32UI ? GL_RGBA_INTEGER : GL_RGBA;
  GLenum type = format == GL_RGBA32UI ? GL_UNSIGNED_INT : format == GL_RGBA16F ? GL_FLOAT : GL_UNSIGNED_BYTE;
  bool is_plain = integer(GL_UNPACK_ROW_LENGTH) == 0; // as it need not be while the host's picture is copied
  if (is_plain && (format == GL_RGBA32UI || format == GL_RGBA16F || format == GL_RGBA8)) {
    if (kind == GL_TEXTURE_2D)
      glTexSubImage2D(kind, level, 0, 0, width, height, layout, type, ones);
    else
      glTexSubImage3D(kind, level, 0, 0, 0, width, height, depth, layout, type, ones);
  }
  free(ones);
}

static void image_2d(GLenum kind, GLint level, GLint format, GLsizei width, GLsizei height, GLint border, GLenum layout,
                     GLenum type, const void *pixels) {
  glTexImage2D(kind, level, format, width, height, border, layout, type, pixels);
  if (!pixels)
    poison(kind, level, format, width, height, 1);
}

static void image_3d(GLenum kind, GLint level, GLint format, GLsizei width, GLsizei height, GLsizei depth, GLint border,
                     GLenum layout, GLenum type, const void *pixels) {
  glTexImage3D(kind, level, format, width, height, depth, border, layout, type, pixels);
  if (!pixels)
    poison(kind, level, format, width, height, depth);
}

static void storage_2d(GLenum kind, GLsizei levels, GLenum format, GLsizei width, GLsizei height) {
  glTexStorage2D(kind, levels, format, width, height);
  poison(kind, 0, format, width, height, 1);
}

static void buffer_data(GLenum kind, GLsizeiptr size, const void *data, GLenum usage) {
  strict.allocations++;
  glBufferData(kind, strict.refuses_storage && kind == GL_SHADER_STORAGE_BUFFER ? 0 : size, data, usage);
}

static void blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint u0, GLint v0, GLint u1, GLint v1, GLbitfield mask,
                 GLenum filter) {
  glBlitFramebuffer(x0, y0, x1, y1, u0, v0, u1, v1, mask, strict.refuses_blits ? GL_NONE : filter);
}

// ---- Shaders

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *lengths) {
  strict.compiles++;
  const GLchar *const refusal = "#error this driver will not have it\n";
  bool is_refused = false;
  for (int i = 0; i < count && strict.refused_shader; i++)
    is_refused = is_refused || strstr(texts[i], strict.refused_shader);
  glShaderSource(shader, is_refused ? 1 : count, is_refused ? &refusal : texts, lengths);
}

static void shader_log(GLuint shader, GLsizei capacity, GLsizei *length, GLchar *log) {
  GLint is_deleted = 0;
  glGetShaderiv(shader, GL_DELETE_STATUS, &is_deleted);
  demand(!is_deleted, "the log of a deleted shader was read");
  glGetShaderInfoLog(shader, capacity, length, log);
}

// ---- Draws

static GLint attachment_has(GLenum attachment, GLenum name) {
  GLint value = 0;
  glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
  return value;
}

static void check_draw(void) {
  GLint is_on = 0;
  glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &is_on);
  demand(is_on, "a draw has no attribute 0");
  demand(integer(GL_DRAW_BUFFER1) == GL_NONE, "a draw buffer has no output");
  if (attachment_has(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_TEXTURE)
    return;
  GLint drawn = attachment_has(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
  GLint active = integer(GL_ACTIVE_TEXTURE);
  for (GLenum unit = GL_TEXTURE0; unit < GL_TEXTURE6; unit++) {
    glActiveTexture(unit);
    demand(integer(GL_TEXTURE_BINDING_2D) != drawn, "a draw reads its own target");
  }
  glActiveTexture(active);
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count) {
  check_draw();
  glDrawArrays(mode, first, count);
}

static void draw_instances(GLenum mode, GLsizei count, GLenum type, const void *indices, GLsizei instances) {
  check_draw();
  glDrawElementsInstanced(mode, count, type, indices, instances);
}

brs_gl_function strict_load(const char *name) {
#define WRAP(name, function)                                                                                           \
  { #name, (brs_gl_function)(function) }
  static const struct {
    const char *name;
    brs_gl_function function;
  } wrapped[] = {
      WRAP(glGetIntegerv, get_integers),
      WRAP(glIsEnabled, is_enabled),
      WRAP(glTexImage2D, image_2d),
      WRAP(glTexImage3D, image_3d),
      WRAP(glTexStorage2D, storage_2d),
      WRAP(glBufferData, buffer_data),
      WRAP(glBlitFramebuffer, blit),
      WRAP(glShaderSource, shader_source),
      WRAP(glGetShaderInfoLog, shader_log),
      WRAP(glDrawArrays, draw_arrays),
      WRAP(glDrawElementsInstanced, draw_instances),
  };
  for (int i = 0; i < BRS_COUNT(wrapped); i++)
    if (strcmp(name, wrapped[i].name) == 0)
      return wrapped[i].function;
  return headless_load(name);
}
