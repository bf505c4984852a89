// What a full pool gives up: the oldest of the least important. Whoever lowers the importance of a record calls
// brs_pool_rerank on its pool.
#pragma once

#include "world/emission.h"

typedef enum brs_importance {
  BRS_LEFTOVER, // the smoke of hulks and pods, what has been stopped, and the emissions of heavy effects
  BRS_PASSING,  // deaths, and effects that will end by themselves
  BRS_LASTING,  // endless effects, such as a ship's damage
  BRS_ENGINE    // an endless effect that the host has put on a ship, which is never given up
} brs_importance;

// As brs_pool_least takes them.
int brs_source_importance(const void *world, int index);
int brs_emission_importance(const void *world, int index);

brs_importance brs_importance_of_step(const brs_world *world, int source, const brs_step *step);
