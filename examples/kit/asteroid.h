// Paints asteroids.
#pragma once

#include "common/gl.h"

// Half the texture's side, in radii. The rock covers all of its circle, and its lumps stand a little beyond.
#define ASTEROID_FRAME 1.1

GLuint asteroid_paint(int seed);
