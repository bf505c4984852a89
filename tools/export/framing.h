// Finds where a subject draws, by drawing it small.
#pragma once

#include "common/stage.h"

typedef struct framing_def {
  int64_t from_us, to_us;
  unsigned layers;
  double left_out; // the share of all that is drawn which may lie beyond each side
} framing_def;

// Prepares the renderer, and draws these of the EXPORT_ layers into the framebuffer that is bound.
bool draw_layers(brs_renderer *renderer, const stage *subject, const brs_camera *camera, unsigned layers);

// The part of the world, within stage_extent, that is drawn on during the span; all of it if nothing is. Moves the
// playhead, and changes the framebuffer binding and the renderer's settings. False after logging why.
bool find_drawn_box(brs_renderer *renderer, stage *subject, const framing_def *def, brs_box *box);
