// Textures that are painted by a function, so the games need no picture files.
#pragma once

#include "common/gl.h"
#include "kit/ink.h"

#define WHOLE_TEXTURE ((brs_box){{0, 0}, {1, 1}})

// `uv` runs from 0 to 1, with y down.
typedef ink (*painter)(const void *subject, brs_vec2 uv);

// Smooth at any size, and mirrored beyond its edges. 0, which draws as black, if memory ran out.
GLuint texture_paint(int width, int height, painter ink_at, const void *subject);
