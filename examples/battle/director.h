// Points the camera: at the player's ship, or else at the big ship that looks next to die.
#pragma once

#include "battle/game.h"
#include "kit/lens.h"

typedef struct director {
  bool is_off;       // the viewer has taken the camera
  int subject;       // a berth, or NOBODY
  double zoom;       // that it eases towards
  brs_vec2 velocity; // of the camera
} director;

void director_start(director *self, lens *view);
void director_film(director *self, const game *state, lens *view, double seconds);
