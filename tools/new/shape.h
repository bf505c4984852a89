// Finds places on a ship picture for blasts. Every place lies on an opaque pixel, well inside if there is room.
#pragma once

#include <brisance/assets.h>

#include "common/random.h"

#define SHAPE_SAMPLES 512

// Places are in pixels, at their centres.
typedef struct shape {
  brs_pixels sprite;   // borrowed
  int length, breadth; // the longer and the shorter side of the opaque part
  brs_vec2 samples[SHAPE_SAMPLES];
  brs_vec2 core; // in the thick of the hull, near its middle
} shape;

// False if the picture is wholly transparent.
bool shape_measure(shape *out, brs_pixels sprite, random_stream *random);

// Places spread over the hull, in the order in which damage would run from the first of them.
void shape_spread(const shape *self, random_stream *random, brs_vec2 *places, int count);

// On the script's 256 x 256 grid, with no more decimals than it takes to stay on as good a pixel.
brs_vec2 shape_to_grid(const shape *self, brs_vec2 place);
