// Mixes a frame with the picture under it: for the seam of a loop, and for edges that fade.
#pragma once

#include "common/picture.h"

// Within `frame`, keeps `share` of the picture, and less towards the edges, over `fade` of the shorter side. The two
// pictures have one size, and the frame may reach beyond them.
void fade_into(picture *self, const picture *under, brs_rect frame, double share, double fade);
