#include "easel.h"

#include <string.h>

#define STRIPE 8

bool is_gles(void) {
  return strstr((const char *)glGetString(GL_VERSION), "OpenGL ES") != NULL;
}

bool can_compute(void) {
  GLint major = 0, minor = 0;
  glGetIntegerv(GL_MAJOR_VERSION, &major);
  glGetIntegerv(GL_MINOR_VERSION, &minor);
  return 10 * major + minor >= (is_gles() ? 31 : 43);
}

bool has_extension(const char *name) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  while (count > 0 && strcmp((const char *)glGetStringi(GL_EXTENSIONS, count - 1), name) != 0)
    count--;
  return count > 0;
}

easel make_easel(int width, int height, GLenum format, int samples) {
  easel made = {.width = width, .height = height, .samples = samples, .format = format};
  glGenRenderbuffers(1, &made.renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, made.renderbuffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
  glGenFramebuffers(1, &made.framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, made.framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, made.renderbuffer);
  assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
  return made;
}

void destroy_easel(easel *self) {
  glDeleteFramebuffers(1, &self->framebuffer);
  glDeleteRenderbuffers(1, &self->renderbuffer);
  *self = (easel){0};
}

void clear_easel(const easel *self, brs_color color) {
  if (self->format == GL_SRGB8_ALPHA8 && is_gles()) // which encodes all that it writes
    color = (brs_color){(float)decoded(color.r), (float)decoded(color.g), (float)decoded(color.b), color.a};
  glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){color.r, color.g, color.b, color.a});
}

void stripe_easel(const easel *self, brs_color color) {
  glEnable(GL_SCISSOR_TEST);
  for (int x = 0; x < self->width; x += 2 * STRIPE) {
    glScissor(x, 0, STRIPE, self->height);
    clear_easel(self, color);
  }
  glDisable(GL_SCISSOR_TEST);
}

static shot read_bound(const easel *self) {
  shot rows = make_shot(self->width, self->height);
  if (self->format == GL_RGBA16F || self->format == GL_R11F_G11F_B10F) {
    glReadPixels(0, 0, self->width, self->height, GL_RGBA, GL_FLOAT, rows.pixels);
    return upside_down(rows);
  }
  const uint8_t *bytes = (const uint8_t *)rows.pixels;
  shot picture = make_shot(self->width, self->height);
  glReadPixels(0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE, rows.pixels);
  for (int y = self->height - 1; y >= 0; y--)
    for (int x = 0; x < self->width; x++, bytes += 4)
      picture.pixels[y * self->width + x] =
          (brs_color){bytes[0] / 255.0f, bytes[1] / 255.0f, bytes[2] / 255.0f, bytes[3] / 255.0f};
  return picture;
}

shot read_easel(const easel *self) {
  glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
  if (self->samples == 0)
    return read_bound(self);
  easel resolved = make_easel(self->width, self->height, self->format, 0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
  glBlitFramebuffer(0, 0, self->width, self->height, 0, 0, self->width, self->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, resolved.framebuffer);
  shot picture = read_bound(&resolved);
  destroy_easel(&resolved);
  glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
  return picture;
}
