// A world's memory, all of which it takes when it is made.
#pragma once

#include "world/world.h"

// How many records of each kind a world has memory for.
typedef struct brs_capacities {
  int sources, tasks, emissions, segments, bodies, fronts, events, surfaces;
  int changes, walls, past_surfaces, damage;
} brs_capacities;

brs_capacities brs_capacities_for(const brs_world_def *def, const brs_world_limits *limits);

// With less room than its def calls for, a world can hold a save but must not be played.
brs_world *brs_world_allocate(const brs_assets *assets, const brs_world_def *def, const brs_world_limits *limits,
                              brs_capacities room);

size_t brs_world_bytes(const brs_world *world);
