// Where each body is, near enough to find it. A body is filed by its sweep, the short way that it is about to cover,
// and filed again when it has covered it; one at rest is filed for good. This only narrows searches, so no save holds
// any of it.
#pragma once

#include "world/body.h"

// How far back a front looks, and so how much of its past a body's sweep covers.
#define BRS_FRONT_TICK_US (8 * BRS_MILLISECOND)

// A body's motion in single precision. Most that a front finds are ruled out by this, and their records go unread.
typedef struct brs_course {
  int64_t start_us;
  float x, y, velocity_x, velocity_y, slowing, radius;
} brs_course;

void brs_broadphase_clear(brs_world *world); // once the clock has been set
void brs_broadphase_insert(brs_world *world, int index);
void brs_broadphase_move(brs_world *world, int index); // when its motion or its end has changed
void brs_broadphase_remove(brs_world *world, int index);

static inline double brs_bound_on(const brs_world *world, brs_bound bound) {
  return brs_tally_bound(&world->bounds[bound]);
}

// The renderer draws debris, and what an instance has scaled, beyond its radius.
void brs_note_drawn_size(brs_world *world, brs_body_record *body);

// Files again the bodies that have come to the end of their sweeps.
void brs_broadphase_update(brs_world *world);

// Fills world->found with each body that is now within `outer` and was beyond `inner` within the last tick, and a few
// others. Returns how many. `touching` counts those that reach into the ring, which is the same whatever the steps.
int brs_find_in_ring(brs_world *world, brs_vec2 center, double inner, double outer, int *touching);

// Well ahead of a push, and then just ahead of it for what the first points to.
void brs_prefetch_for_push(const brs_world *world, int index);
void brs_prefetch_neighbours(const brs_world *world, int index);

// Lists, oldest first, the bodies of these kinds that touch `area`, and returns how many. The low bits of each key are
// the body's kind. `found` has room for twice as many bodies as the world holds; nothing else is written.
int brs_find_bodies(const brs_world *world, const brs_box *area, unsigned kinds, brs_sort_item *found);

// The same, from the candidates that a query of the index has already put in `found`.
int brs_filter_bodies(const brs_world *world, const brs_box *area, unsigned kinds, brs_sort_item *found,
                      int candidates);
