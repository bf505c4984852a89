// Borrows the context from the host: notes all the state that the renderer touches or depends on, and gives it back.
#pragma once

#include "gl/driver.h"

// Each query can stall a threaded driver, so a borrower says what it is going to do.
// One that is FOR_GOOD asks only for the framebuffer and the scissor, and gives back only those.
enum { BRS_FOR_UPLOADS = 1, BRS_FOR_DRAWS = 2, BRS_FOR_GOOD = 4 };

typedef struct brs_upload_state {
  GLint packing[7];
  GLfloat transfer[9];
} brs_upload_state;

typedef struct brs_draw_state {
  uint32_t switches; // a bit for each that is on
  GLint blend_factors[4], blend_equations[2];
  GLboolean color_mask[4];
  GLint polygon_modes[2], provoking_vertex, clip_origin, clip_depth, clamps_color;
  GLfloat lod_biases[BRS_UNIT_COUNT];
  GLint samplers[BRS_UNIT_COUNT];
} brs_draw_state;

typedef struct brs_host_state {
  unsigned purposes;
  brs_upload_state uploads;
  brs_draw_state draws;

  // What each pass sets for itself.
  GLint active_unit, textures[BRS_UNIT_COUNT];
  GLint unpack_buffer, program, vertex_array, draw_framebuffer, read_framebuffer;
  GLfloat viewport[4];
  brs_rect scissor;
  GLint storage_buffer, storage_binding; // the plain binding and the first indexed one
  GLint64 storage_range[2];
  bool is_scissored, was_capturing;
} brs_host_state;

// Leaves a plain state: no tests but the scissor's, blending on, and tightly packed pixels.
void brs_borrow_context(const brs_driver *driver, unsigned purposes, brs_host_state *host);
void brs_return_context(const brs_driver *driver, const brs_host_state *host);
