// The host's circles and walls as things to hit, and where they were for as long as a spark born then may live.
#pragma once

#include "world/world.h"

// All within `radius` of a line. A circle has a line of no length, and a wall has no radius.
typedef struct brs_capsule {
  brs_vec2 from, to;
  double radius; // below 0: there is none
} brs_capsule;

#define BRS_NO_CAPSULE ((brs_capsule){.radius = -1})

// One place in the host's list of circles, or in that of walls. The two kinds take turns.
typedef struct brs_track {
  brs_list past;   // oldest first
  brs_box covered; // by its past; it only narrows searches
  unsigned added;
  brs_capsule last; // scratch, while the host sets a list
} brs_track;

typedef struct brs_past_surface {
  int track;
  int64_t until_us;
  brs_capsule shape;
} brs_past_surface;

static inline brs_past_surface *brs_past_surface_at(const brs_world *world, int index) {
  return (brs_past_surface *)world->past_surfaces.items + index;
}

static inline int brs_track_of(int index, bool is_wall) {
  return 2 * index + is_wall;
}

// For this many circles and walls.
static inline int brs_track_count(int circles, int walls) {
  return 2 * (circles > walls ? circles : walls);
}

static inline brs_box brs_capsule_box(brs_capsule shape) {
  return brs_box_union(brs_box_around(shape.from, shape.radius), brs_box_around(shape.to, shape.radius));
}

brs_capsule brs_surface_now(const brs_world *world, int track);

// When the pool is full, the oldest of all is forgotten.
void brs_remember_surface(brs_world *world, brs_past_surface past);

#define BRS_MOST_NEAR_SURFACES 16

typedef struct brs_near_surfaces {
  brs_capsule items[BRS_MOST_NEAR_SURFACES + 1]; // nearest first
  int count;
  int64_t until_us; // when any of that changes, or BRS_NEVER
} brs_near_surfaces;

// As they stood at `time_us`.
brs_near_surfaces brs_find_surfaces(const brs_world *world, brs_vec2 center, double reach, int64_t time_us);

// From a capsule's skin to a point, below 0 inside; and the way out.
double brs_capsule_gap(brs_capsule shape, brs_vec2 point, brs_vec2 *normal);

// How far a point outside it gets along a unit heading; infinite if it misses.
double brs_capsule_cast(brs_capsule shape, brs_vec2 point, brs_vec2 heading);
