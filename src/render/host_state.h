// Borrows the context from the host: notes all the state that the renderer touches or depends on, and gives it back.
#pragma once

#include "render/gl.h"

#define BRS_MAX_PACKING 8

typedef struct brs_host_state {
  uint32_t switches; // a bit for each that was on
  GLint program, vertex_array, draw_framebuffer, read_framebuffer, unpack_buffer;
  GLint viewport[4], scissor[4], polygon_mode[2];
  GLint blend_factors[4], blend_equations[2];
  GLboolean color_mask[4];
  GLint storage_buffer, storage_binding; // the plain binding and the first indexed one, where there are such
  GLint64 storage_range[2];
  GLint packing[BRS_MAX_PACKING];
  GLint active_unit, textures[BRS_UNIT_COUNT], samplers[BRS_UNIT_COUNT];
} brs_host_state;

// Leaves a plain state: no tests, premultiplied blending, and tightly packed pixels.
void brs_borrow_context(const brs_gl *gl, brs_host_state *host);
void brs_return_context(const brs_gl *gl, const brs_host_state *host);

// The sized format of the colour buffer that the host draws into, or the nearest that a surface can have; GL_NONE if it
// has none. Leaves that framebuffer bound.
GLenum brs_host_format(const brs_gl *gl, const brs_host_state *host);
