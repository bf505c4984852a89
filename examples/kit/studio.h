// All that a game draws with, in the OpenGL context that is current.
#pragma once

#include "kit/draw.h"
#include "kit/scenery.h"

typedef struct studio {
  canvas *canvas;
  scenery scenery;
  brs_renderer *renderer;
} studio;

// Load the hulls and effects first, and the renderer takes them all at once. False after logging why.
bool studio_open(studio *self, const brs_assets *assets, brs_gl_loader load);
void studio_close(studio *self);

// Runs brs_draw_wreckage, brs_draw_ships or brs_draw_effects, over what the canvas has drawn so far.
void studio_pass(studio *self, void (*pass)(brs_renderer *));
