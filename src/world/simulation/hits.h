// A hit lands: it marks the map of damage, may knock a chip off, and may set a hole on fire.
#pragma once

#include "world/metal.h"

// Messages hold these values.
typedef enum brs_mark_kind { BRS_MARK_FROM_ABOVE, BRS_MARK_SLANTING, BRS_MARK_BEAM } brs_mark_kind;

// A hit in hull space.
typedef struct brs_mark {
  brs_mark_kind kind;
  brs_vec2 from, to; // the same but for a beam
  brs_vec2 way;      // of length 1 if it is slanting, and otherwise zero
  double radius, strength;
} brs_mark;

// Of a whole ship, and of a hulk piece that has a breakable.
bool brs_mark_ship(brs_world *world, int index, brs_mark mark);
bool brs_mark_hulk(brs_world *world, int index, brs_mark mark);
