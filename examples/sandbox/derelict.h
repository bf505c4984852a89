// A ship to shoot at. When it breaks up, its hulk becomes rigid bodies, which a missile can blow up again. No OpenGL.
#pragma once

#include "sandbox/arena.h"

#define DERELICT_POSITION vec(500, -215)
#define DERELICT_HITS 3
#define MAX_WRECKS 32

// What may touch what.
typedef enum category { ROCK = 1, HULL = 2, WALKER = 4, MISSILE = 8 } category;

// A piece of hulk that Chipmunk moves and Brisance draws.
typedef struct wreck {
  solid solid; // with no body: this place is free
  brs_body piece;
} wreck;

typedef struct derelict {
  const brs_hull *hull;
  const brs_effect *warp_in;
  brs_ship ship;
  cpShape *bulk; // until it breaks up
  int hits;
  double absence; // seconds since then
  wreck wrecks[MAX_WRECKS];
} derelict;

bool derelict_load(derelict *self, brs_assets *assets);
void derelict_arrive(derelict *self, arena *place);
void derelict_clear(derelict *self, arena *place); // takes all of it out of the space
void derelict_tick(derelict *self, arena *place);

// Does nothing unless `struck` is the ship or one of its wrecks.
void derelict_take_hit(derelict *self, arena *place, const cpShape *struck, brs_vec2 point);
