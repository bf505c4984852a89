// Outer space: a nebula, stars and asteroids.
#pragma once

#include "kit/canvas.h"

#define ASTEROID_LOOKS 4

typedef struct scenery {
  GLuint nebula, asteroids[ASTEROID_LOOKS];
} scenery;

scenery scenery_create(void);
void scenery_destroy(scenery *self);

// Covers the whole viewport, and leaves the canvas looking through `camera`.
void draw_sky(canvas *on, const scenery *art, const brs_camera *camera);

void draw_asteroids(canvas *on, const scenery *art, const brs_circle *asteroids, int count);
