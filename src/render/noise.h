// The tiling cell noise that fire, smoke, rays and rings are carved from. See cells_at in shaders/common.glsl.
#pragma once

#include "render/gl.h"

// 0 if memory ran out.
GLuint brs_make_noise(const brs_gl *gl, const brs_context *context);
