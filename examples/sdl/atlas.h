// The pixel art of both SDL examples.
#pragma once

#include <stdint.h>

#define ATLAS_WIDTH 64
#define ATLAS_HEIGHT 64

// A part of the atlas. Ships are drawn with the nose to the right.
typedef struct sprite {
  int x, y, width, height;
} sprite;

#define FREIGHTER_SPRITE ((sprite){1, 1, 40, 21})
#define CORVETTE_SPRITE ((sprite){1, 24, 32, 19})
#define STAR_SPRITE ((sprite){44, 1, 1, 1})

// Rows of RGBA, top row first.
void atlas_paint(uint8_t rgba[ATLAS_HEIGHT][ATLAS_WIDTH][4]);
