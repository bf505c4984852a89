// A ship or a hulk piece comes apart.
#pragma once

#include "world/body.h"

// Turns a ship into shards and a hulk. Does nothing to an effect, or to a ship that has broken up.
void brs_break_up(brs_world *world, int index, uint32_t seed);

// Turns a hulk piece into shards, leaving the piece itself to the caller.
void brs_shatter_hulk(brs_world *world, const brs_body_record *hulk, uint32_t seed);
