// A walker among asteroids, with a missile launcher and a derelict to fire it at. No OpenGL.
//
// Everything falls towards the nearest surface, which need not be that of the nearest centre.
#pragma once

#include "sandbox/derelict.h"

#define ASTEROID_COUNT 7
#define WALKER_RADIUS 20.0 // from its middle to its soles
#define MAX_MISSILES 16

extern const brs_circle asteroid_field[ASTEROID_COUNT];

// What the player wants.
typedef struct walker_orders {
  double walk; // from -1 to 1, to the walker's own right
  double aim;  // a heading
  bool jump, fire;
} walker_orders;

typedef struct walker {
  solid solid;
  walker_orders orders;
  double up;     // the heading from its feet to its head
  int ground;    // the asteroid that it stands on, or -1
  double stride; // how far it has walked
  double reloading;
} walker;

typedef struct missile {
  brs_pose pose; // its angle is its heading
  double fuel;   // seconds; none: this place is free
  brs_instance trail;
} missile;

typedef struct asteroids {
  arena arena;
  const brs_effect *trail, *warhead, *muzzle_flash;
  walker walker;
  missile missiles[MAX_MISSILES];
  derelict derelict;
} asteroids;

// Null after the assets' logger has said why.
asteroids *asteroids_create(brs_assets *assets);
void asteroids_destroy(asteroids *self);

void asteroids_advance(asteroids *self, int64_t elapsed_us);
void asteroids_reset(asteroids *self);

// A missile as it would leave the launcher now, and the same one tick further on: enough to draw its path ahead.
brs_pose missile_at_launch(const walker *owner);
brs_pose missile_flown(brs_pose pose);
