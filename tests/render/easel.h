// A host's framebuffer, of any format.
#pragma once

#include "common/gl.h"
#include "shot.h"

typedef struct easel {
  GLuint framebuffer, renderbuffer;
  int width, height, samples;
  GLenum format;
} easel;

easel make_easel(int width, int height, GLenum format, int samples);
void destroy_easel(easel *self);

// Binds it, and stores this colour in every pixel as it is, with no encoding.
void clear_easel(const easel *self, brs_color color);

// The same, over every other band of 8 columns.
void stripe_easel(const easel *self, brs_color color);

// The values that it stores, with no decoding. Leaves it bound.
shot read_easel(const easel *self);

bool is_gles(void);
bool can_compute(void);
bool has_extension(const char *name);
