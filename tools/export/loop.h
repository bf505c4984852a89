// Makes an endless effect repeat itself without a seam.
//
// A copy of the effect emits for one period and is then relieved by the next, with the same seed. Once the particles of
// the first have died, each period is the same as the last, however long they live, and nothing is cross-faded. But a
// particle that outstays the loop, such as a standing glow, would pile up, and a beam would jump from one copy to the
// next. Such an effect dissolves into itself instead.
#pragma once

#include "common/stage.h"

typedef struct loop_plan {
  int64_t start_us; // from when the stage is warm
  double dissolve;  // the share of the loop, from its start, that is mixed with the frames a period later
} loop_plan;

// Sets the stage to repeat. False, after logging why, unless it holds an endless effect.
bool loop_prepare(stage *subject, int64_t period_us, brs_logger logger, loop_plan *plan);

// How much of a frame comes from a period later. `along` runs from 0 to 1 over the loop.
double loop_later_share(const loop_plan *plan, double along);
