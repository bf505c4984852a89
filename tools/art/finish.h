// Surface finishes: the plates, louvres and scales that give a slab its sense of size.
#pragma once

#include "noise.h"

typedef enum Finish {
  FINISH_PLAIN,
  FINISH_PLATED,    // Riveted plates of uneven size, some with hatches and vents.
  FINISH_TILED,     // Swept, flush tiles.
  FINISH_LOUVRED,   // Grooves across the ship.
  FINISH_MACHINERY, // Blocks of every height.
  FINISH_CHITIN,    // Mottled shell with growth rings.
  FINISH_FLESH,     // Swollen cells.
} Finish;

// What a finish does to one point of a surface.
typedef struct Relief {
  float z, tone;
  uint32_t plate;
} Relief;

// `grain` is the size of the pattern, and `depth` the distance from the slab's outline.
Relief finish_relief(Finish finish, float grain, uint32_t seed, Point p, float depth);
