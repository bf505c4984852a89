// One context's OpenGL functions, and what it can do.
#pragma once

#include "base/context.h"
#include "gl/include/glad/gl.h"

#include <brisance/render.h>

typedef GladGLContext brs_gl;

// What not every context has. Where that is a function, its pointer says so instead.
enum {
  BRS_HAS_DESKTOP = 1 << 0,
  BRS_HAS_FIXED_FUNCTION = 1 << 1, // a compatibility profile
  BRS_HAS_COMPUTE = 1 << 2,
  BRS_HAS_SRGB_SWITCH = 1 << 3,
  BRS_HAS_SAMPLE_MASK = 1 << 4,
  BRS_HAS_SAMPLE_SHADING = 1 << 5,
  BRS_HAS_CLIP_DISTANCES = 1 << 6,
  BRS_HAS_DEPTH_BOUNDS = 1 << 7,
  BRS_HAS_CONSERVATIVE_RASTER = 1 << 8,
  BRS_HAS_WIDE_POINTS = 1 << 9,
  BRS_HAS_LLVMPIPE = 1 << 10 // it places vertices in our thread, and its others rasterise only what is flushed
};

typedef struct brs_driver {
  brs_gl gl;
  unsigned has;
  int max_side, max_pages, max_draw_buffers;
  int64_t max_storage; // bytes of a shader's buffer
} brs_driver;

// False, with a message, unless the current context is OpenGL 3.3 or OpenGL ES 3.0 or later.
bool brs_driver_load(brs_driver *driver, brs_gl_loader load, const brs_context *context);

static inline bool brs_has(const brs_driver *driver, unsigned features) {
  return (driver->has & features) == features;
}

static inline int brs_gl_integer(const brs_gl *gl, GLenum name) {
  GLint value = 0;
  gl->GetIntegerv(name, &value);
  return value;
}

// Each texture has a unit of its own, so that a program's samplers are set once.
typedef enum brs_unit {
  BRS_UNIT_SOURCE, // also where surfaces are bound while they are being made
  BRS_UNIT_SECOND_SOURCE,
  BRS_UNIT_LIGHT_MAP,
  BRS_UNIT_FRAME, // this and the rest follow brs_texture
  BRS_UNIT_CATALOG,
  BRS_UNIT_CURVES,
  BRS_UNIT_NOISE,
  BRS_UNIT_DAMAGE,
  BRS_UNIT_ATLAS,
  BRS_UNIT_BOOKS,
  BRS_UNIT_COUNT
} brs_unit;

typedef struct brs_unit_info {
  const char *sampler; // in GLSL
  GLenum target, binding;
} brs_unit_info;

extern const brs_unit_info brs_units[BRS_UNIT_COUNT];

void brs_bind(const brs_gl *gl, brs_unit unit, GLuint texture);

// With no pixels yet, clamped at its edges, and left bound to `unit`.
GLuint brs_make_texture(const brs_gl *gl, brs_unit unit, GLint filter);

// The plain calls would set every draw buffer or viewport that the host has. These set the first alone.
void brs_gl_switch(const brs_gl *gl, GLenum name, bool is_on);
void brs_gl_blend(const brs_gl *gl, const GLint factors[4]);
void brs_gl_viewport(const brs_gl *gl, const GLfloat box[4]);
void brs_gl_scissor(const brs_gl *gl, brs_rect box);
