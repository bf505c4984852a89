#include "kit/texture.h"

#include <stdlib.h>

#include "kit/vec.h"

static uint8_t byte_of(float share) {
  return (uint8_t)(255 * clamp(share, 0, 1) + 0.5);
}

GLuint texture_paint(int width, int height, painter ink_at, const void *subject) {
  uint8_t *rgba = malloc(4 * (size_t)width * (size_t)height), *next = rgba;
  if (!rgba)
    return 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      ink texel = ink_at(subject, vec((x + 0.5) / width, (y + 0.5) / height));
      *next++ = byte_of(texel.r);
      *next++ = byte_of(texel.g);
      *next++ = byte_of(texel.b);
      *next++ = byte_of(texel.a);
    }
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT);
  free(rgba);
  return texture;
}
