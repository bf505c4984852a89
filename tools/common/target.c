#include "common/target.h"

bool target_create(target *out, int width, int height) {
  *out = (target){.width = width, .height = height};
  GLint bound;
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
  glGenTextures(1, &out->texture);
  glBindTexture(GL_TEXTURE_2D, out->texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glBindTexture(GL_TEXTURE_2D, (GLuint)bound);

  glGenFramebuffers(1, &out->framebuffer);
  target_bind(out);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, out->texture, 0);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
    return true;
  target_destroy(out);
  return false;
}

void target_destroy(target *self) {
  if (self->framebuffer) {
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteTextures(1, &self->texture);
  }
  *self = (target){0};
}

void target_bind(const target *self) {
  glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
  glViewport(0, 0, self->width, self->height);
}

static void swap_rows(uint8_t *restrict a, uint8_t *restrict b, size_t size) {
  for (size_t i = 0; i < size; i++) {
    uint8_t held = a[i];
    a[i] = b[i];
    b[i] = held;
  }
}

void target_read(const target *self, uint8_t *rgba) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
  glReadPixels(0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  size_t stride = 4 * (size_t)self->width;
  for (int y = 0; y < self->height / 2; y++)
    swap_rows(rgba + stride * y, rgba + stride * (self->height - 1 - y), stride);
}
