// Colour quantisation: a palette grown one colour at a time where the error is greatest, then relaxed by k-means.
#pragma once

#include "image.h"

enum { PALETTE_SIZE = 256 };

typedef struct Palette {
  Pixel colours[PALETTE_SIZE];
} Palette;

// Fills one index for each pixel. Clear pixels stay clear, and opaque ones opaque.
Palette palette_fit(const Image *image, uint8_t *indices);
