// A part is a ship whose path copies its carrier's. Its `place` is its seat there, and its `base` holds all the seats
// between it and the path. One that stays on a hulk piece is attached to that body, and is then only a picture.
#pragma once

#include "world/body.h"

static inline bool brs_is_mounted(const brs_source *source) {
  return source->parent_kind == BRS_PARENT_CARRIER;
}

static inline bool brs_is_wrecked_part(const brs_source *source) {
  return source->is_part && source->parent_kind == BRS_PARENT_BODY;
}

// How many ships are under it. It stops counting above BRS_MAX_PART_DEPTH.
int brs_part_depth(const brs_world *world, const brs_source *ship);

// The part as one hulk piece, born now, where it is when its path has this pose.
brs_body_record brs_part_as_body(const brs_world *world, const brs_source *part, brs_pose on_path);
