// Paints outer space, opaque, over all of a picture. The same size gives the same sky.
#pragma once

#include "common/picture.h"

typedef enum sky_kind { SKY_STARS, SKY_NEBULA } sky_kind;

// False if memory ran out.
bool sky_paint(picture *canvas, sky_kind kind);
