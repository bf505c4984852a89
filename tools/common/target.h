// An off-screen RGBA8 framebuffer, in any context that gl_load has seen.
#pragma once

#include "common/gl.h"

typedef struct target {
  GLuint framebuffer, texture;
  int width, height;
} target;

// Leaves it bound. False if the driver cannot make one of this size.
bool target_create(target *out, int width, int height);
void target_destroy(target *self); // a zeroed one is left alone

// For drawing and reading, with a viewport over all of it.
void target_bind(const target *self);

// Fills width * height * 4 bytes, top row first. Leaves it bound for reading.
void target_read(const target *self, uint8_t *rgba);
