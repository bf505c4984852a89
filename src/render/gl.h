// One context's OpenGL functions, and the few objects that every pass is made of.
#pragma once

#include "base/context.h"
#include "render/include/glad/gl.h"

#include <brisance/render.h>

typedef GladGLContext brs_gl;

// False, with a message, unless the current context is OpenGL 3.3 or OpenGL ES 3.0 or later.
bool brs_gl_load(brs_gl *gl, brs_gl_loader load, const brs_context *context);

static inline bool brs_gl_is_es(const brs_gl *gl) {
  return gl->ES_VERSION_3_0;
}

static inline bool brs_gl_can_compute(const brs_gl *gl) {
  return gl->VERSION_4_3;
}

static inline int brs_gl_integer(const brs_gl *gl, GLenum name) {
  GLint value = 0;
  gl->GetIntegerv(name, &value);
  return value;
}

// Each texture has a unit of its own, so that a program's samplers are set once.
typedef enum brs_unit {
  BRS_UNIT_SOURCE, // also where textures are bound while they are being made
  BRS_UNIT_SECOND_SOURCE,
  BRS_UNIT_LIGHT_MAP,
  BRS_UNIT_FRAME,
  BRS_UNIT_CATALOG,
  BRS_UNIT_CURVES,
  BRS_UNIT_NOISE,
  BRS_UNIT_ATLAS,
  BRS_UNIT_COUNT
} brs_unit;

static inline GLenum brs_unit_target(brs_unit unit) {
  return unit == BRS_UNIT_NOISE ? GL_TEXTURE_3D : unit == BRS_UNIT_ATLAS ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

void brs_bind(const brs_gl *gl, brs_unit unit, GLuint texture);

// With no pixels yet, clamped at its edges, and left bound to `unit`.
GLuint brs_make_texture(const brs_gl *gl, brs_unit unit, GLint filter);

// A texture to draw into.
typedef struct brs_surface {
  GLuint texture, framebuffer;
  int width, height;
  GLenum format;
} brs_surface;

// Does nothing if it has that size and format already. False if the driver cannot draw into it.
bool brs_surface_fit(const brs_gl *gl, brs_surface *surface, int width, int height, GLenum format);
void brs_surface_destroy(const brs_gl *gl, brs_surface *surface);
void brs_surface_enter(const brs_gl *gl, const brs_surface *surface);
void brs_surface_clear(const brs_gl *gl, const brs_surface *surface); // enters it too
