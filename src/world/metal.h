// What is left of a ship or of a hulk piece, for rays and hits to meet.
#pragma once

#include "world/damage.h"

typedef struct brs_metal {
  const brs_hull *hull;
  const brs_breakable *breakable;
  const brs_damage *damage; // or null
  brs_frame frame;          // of hull space in the world
} brs_metal;

brs_metal brs_metal_of_ship(const brs_world *world, const brs_source *ship);
brs_metal brs_metal_of_hulk(const brs_world *world, const brs_body_record *hulk); // which has a breakable

// The rest is in hull space.
bool brs_is_metal(const brs_metal *metal, brs_vec2 point);

// Out of the metal within `reach` of a point. It is about 0.6 long on a straight edge, and zero far from any.
brs_vec2 brs_way_out(const brs_metal *metal, brs_vec2 point, double reach);

// Finds the fractions of a line at which it first meets metal, and at which it has crossed `pierce` of it.
bool brs_trace_metal(const brs_metal *metal, brs_vec2 from, brs_vec2 to, double pierce, double *entry, double *end);

// The fractions of a line between which it is in a box. False if it never is.
bool brs_clip_line(brs_vec2 from, brs_vec2 to, brs_box box, double *first, double *last);
