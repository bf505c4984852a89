// How the host had set a source before it flipped it, moved it or its part on its ship, or changed an input. That is
// kept for as long as a particle born then may live, so that old smoke stays as it was.
#pragma once

#include "world/source.h"

typedef struct brs_change {
  int64_t time_us; // until when the rest held
  brs_frame base;
  brs_vec2 origin; // of its place
  double angle;
  double inputs[BRS_MAX_INPUTS];
} brs_change;

static inline brs_change *brs_change_at(const brs_world *world, int index) {
  return (brs_change *)world->changes.items + index;
}

// Call before changing any of those.
void brs_note_change(brs_world *world, brs_source *source);
void brs_forget_changes(brs_world *world, brs_source *source);

// The first change after `time_us`, which says how things stood then; or null if they stand so still.
const brs_change *brs_change_after(const brs_world *world, const brs_source *source, int64_t time_us);

// The source's base and its brs_source_offset, before a change or, with null, now. Its scale is always today's.
brs_frame brs_base_before(const brs_source *source, const brs_change *change);
brs_frame brs_offset_before(const brs_world *world, const brs_source *source, const brs_change *change);
