// An emission is one firing of an emitter, or of another step that shines. It is all that the CPU keeps of any number
// of particles.
#pragma once

#include "world/source.h"

// The queues of the pool.
enum { BRS_EMISSIONS, BRS_FADING_EMISSIONS, BRS_EMISSION_QUEUES };

typedef struct brs_emission {
  int source;
  const brs_effect *effect;
  brs_step_ref step; // for a family of emitters, its root
  uint64_t serial;
  uint32_t seed;
  brs_frame frame; // within the source's axes
  brs_color tint;
  uint32_t ramp; // the brs_ramp_id that recolours it
  int64_t start_us;
  double start_flow; // the path's flow at that time
  int64_t fade_us;   // when it was evicted, or BRS_NEVER
} brs_emission;

static inline const brs_emission *brs_emission_at(const brs_world *world, int index) {
  return (const brs_emission *)world->emissions.items + index;
}

static inline brs_emission *brs_edit_emission(brs_world *world, int index) {
  return brs_pool_edit(&world->emissions, index, sizeof(brs_emission));
}

// Null if a reload has taken it away.
static inline const brs_step *brs_emission_step(const brs_emission *emission) {
  int index = brs_step_index(emission->effect->script, emission->step);
  return index == BRS_NONE ? NULL : &emission->effect->script->steps[index];
}

// When an emitter's births end, or BRS_NEVER.
int64_t brs_emission_stop_us(const brs_world *world, const brs_emission *emission, const brs_step *step);

// 1, unless it or its source is being evicted.
double brs_emission_opacity(const brs_world *world, const brs_emission *emission);
double brs_eviction_opacity(const brs_world *world, int64_t fade_us);
