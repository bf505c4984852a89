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

// ---- Copies

typedef struct brs_snapshot {
  brs_world *world;
  uint64_t epoch; // of the world that it was taken from; 0 until then
} brs_snapshot;

// `to` has the same def and at least the room. With less, `from` has no broadphase to give. `tracked` and `epoch` are
// as for brs_pool_copy. Events that the host has seen are left out.
void brs_world_copy(brs_world *to, const brs_world *from, const brs_world *tracked, uint64_t epoch);

// Returns the epoch that has ended.
uint64_t brs_world_end_epoch(brs_world *world);
