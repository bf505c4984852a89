// An emitter and its ancestors as some of its particles were born to them, and their records in a frame.
#pragma once

#include "scene/scene.h"
#include "world/inputs.h"

typedef struct brs_lineage {
  const brs_script *script; // the effect's; or, if any of them follows an input, one of just their copies
  const brs_step *root, *step;
  brs_frame frame; // within the emission's
  brs_color tint;  // multiplies the emission's
  bool is_out;     // the inputs leave it no particles
  int texel;       // of its record, once that has been sent

  const brs_effect *effect;
  int count;
  int indices[BRS_MAX_GENERATIONS]; // of the effect's steps, from its own up to the root
  brs_script copy;
  brs_step steps[BRS_MAX_GENERATIONS];
  brs_followed followed[BRS_MAX_GENERATIONS];
} brs_lineage;

void brs_trace_lineage(brs_lineage *lineage, const brs_effect *effect, int step_index, const brs_source *source,
                       const brs_change *change);

// Returns the texel of the emitter's record. A frame has only one of each that follows no input.
int brs_send_lineage(brs_scene *scene, brs_lineage *lineage);
