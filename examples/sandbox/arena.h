// A Chipmunk2D space and a Brisance world on one clock, and the little that joins them. No OpenGL.
#pragma once

#include <chipmunk/chipmunk.h>

#include "kit/lens.h"
#include "kit/vec.h"

#define TICK_US 4000
#define TICK (TICK_US / 1e6) // seconds

typedef struct arena {
  cpSpace *space;
  brs_world *world;
  lens lens;
  int64_t owed_us; // time that has passed, but is less than a tick
} arena;

// False after the assets' logger has said why.
bool arena_open(arena *self, const brs_assets *assets);
void arena_close(arena *self); // destroy its solids first; a zeroed one is left alone

// How many ticks are due, now that this much more time has passed.
int arena_ticks_due(arena *self, int64_t elapsed_us);
void arena_tick(arena *self);

brs_instance arena_play(arena *self, const brs_effect *effect, brs_pose pose, double scale);

// A rigid body that blasts can push.
typedef struct solid {
  cpBody *body;
  cpShape *shape;
  brs_probe probe;
} solid;

// Takes a shape that has no body yet, and gives it one whose mass follows from the density.
solid solid_create(arena *self, cpShape *shape, brs_pose pose, double density, double friction);
void solid_destroy(arena *self, solid *gone); // zeroes it; a zeroed one is left alone

brs_pose solid_pose(const solid *self);

// Call after each tick. A blast strikes the side that faces it, so it also sets the body spinning.
void solid_feel_blasts(const arena *self, solid *struck);

static inline cpVect to_chipmunk(brs_vec2 point) {
  return cpv(point.x, point.y);
}

static inline brs_vec2 from_chipmunk(cpVect point) {
  return vec(point.x, point.y);
}
