// Fractal noise, for painting textures.
#pragma once

#include <stb_perlin.h>

#include <brisance/base.h>

// From about -1 to 1, with features about 1 across. Each `layer` is a pattern of its own.
static inline double noise_at(brs_vec2 point, int layer, int octaves) {
  return stb_perlin_fbm_noise3((float)point.x, (float)point.y, 3.37f * (float)layer, 2.03f, 0.52f, octaves);
}
