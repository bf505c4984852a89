#pragma once

#include "assets/art/image.h"

// Clears the shadow, glow or flame that is painted about a ship: what is less opaque than `solid`, from 0 to 1, and
// open to the picture's edge. The ship keeps its smoothed outline, and any glass that it encloses. False if memory ran
// out.
bool brs_strip_paint(const brs_context *context, brs_image *image, double solid);
