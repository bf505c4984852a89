// Particle Designer's model, run step by step as its players run it. It shares no formula with the engine.
#pragma once

#include "import/design.h"

// On the screen: in pixels with y down, and clockwise degrees.
typedef struct sprite {
  brs_vec2 position;
  double size, rotation;
  double color[4];
} sprite;

// Appends the particles that are alive at `seconds`, for which there must be room, and returns how many.
int simulate(const design *d, double seconds, unsigned seed, sprite *sprites);
