// Makes an endless effect repeat itself without a seam.
//
// A copy of the effect emits for one period and is then relieved by the next, with the same seed. Once the particles of
// the first have died, each period is the same as the last, however long they live, and nothing is cross-faded. Only a
// particle that outstays the loop, such as a standing glow, would pile up; such an effect dissolves into itself
// instead.
#pragma once

#include "common/stage.h"

typedef struct loop_plan {
  int64_t start_us; // from when the stage is warm
  bool dissolves;   // mix each frame with the one a period later, which has this share of it: loop_later_share
} loop_plan;

// Sets the stage to repeat. False, after logging why, unless it holds an endless effect.
bool loop_prepare(stage *subject, int64_t period_us, brs_logger logger, loop_plan *plan);

// `along` runs from 0 to 1 over the loop.
double loop_later_share(double along);
