// The front of a blast. It spreads at a constant speed, and pushes each body once, on ticks counted from its own start.
#pragma once

#include "world/body.h"

// The queues of the pool. A spent front is kept for the host's probes, and for the smoke that it has shoved.
enum { BRS_SPREADING, BRS_SPENT, BRS_FRONT_QUEUES };

#define BRS_SPENT_FRONT_US (8 * BRS_SECOND)

typedef struct brs_front {
  uint64_t serial; // fronts count from 1 by themselves
  int64_t start_us, end_us;
  int64_t known_us; // the host's time when it was made, which for a late blast is after its start
  brs_vec2 position;
  double force, reach, randomness;
  uint32_t seed;
  brs_source_id owner;
  const brs_effect *effect; // with the step that says how it looks; null for a bare blast
  brs_step_ref step;
  double scale;
  brs_color tint;
  uint32_t ramp; // the brs_ramp_id that recolours it
  brs_style style;
} brs_front;

static inline brs_front *brs_front_at(const brs_world *world, int index) {
  return (brs_front *)world->fronts.items + index;
}

static inline double brs_front_radius(const brs_front *front, int64_t time_us) {
  return front->reach *
         brs_clamp((double)(time_us - front->start_us) / (double)(front->end_us - front->start_us), 0, 1);
}

// The one law for the engine's bodies and the host's.
brs_vec2 brs_front_impulse(const brs_front *front, brs_vec2 position, uint32_t body_seed);

// False for a front so old that it may have hit and been forgotten.
static inline bool brs_can_remember(const brs_hits *hits, uint64_t serial) {
  return serial >= hits->older[BRS_OLDER_HITS - 1];
}

bool brs_was_hit(const brs_hits *hits, uint64_t serial);
void brs_record_hit(brs_hits *hits, uint64_t serial);
