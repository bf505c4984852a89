// Stands for a game's own engine, which was written before Brisance came and knows nothing of it: an SDL2 window, an
// OpenGL loader, a render texture of big pixels, a view matrix with y up, and a sprite atlas.
#pragma once

#include <stdbool.h>

#include "atlas.h"

#define SCREEN_WIDTH 480 // of the render texture
#define SCREEN_HEIGHT 270

typedef struct view {
  double x, y;  // at the middle of the screen
  double angle; // the heading that points to the right
  double zoom;  // pixels to a unit
} view;

// False after printing why.
bool host_open(const uint8_t *atlas);
void host_close(void);

// Draws go to the render texture, until host_present shows it in the window.
void host_begin(view seen);
void host_draw(sprite art, double x, double y, double angle, double scale);
void host_present(void);
