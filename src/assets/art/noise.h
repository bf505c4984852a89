// Noise for shaping wreckage, with features one unit across. It is the same on every machine.
#pragma once

#include "base/hash.h"
#include "base/maths.h"

// Rounds down, without the call that floor() costs on x86-64.
static inline int brs_floor(double x) {
  int whole = (int)x;
  return whole - (x < whole);
}

// From 0 up to 1, for one square of a lattice.
static inline double brs_cell_noise(uint32_t seed, int x, int y) {
  return brs_random(seed, (uint32_t)x + 0x10001u * 7919u * (uint32_t)y);
}

// Smooth value noise, from 0 up to 1.
static inline double brs_noise(uint32_t seed, brs_vec2 point) {
  int x = brs_floor(point.x), y = brs_floor(point.y);
  double u = point.x - x, v = point.y - y;
  u = u * u * (3 - 2 * u);
  v = v * v * (3 - 2 * v);
  return brs_lerp(brs_lerp(brs_cell_noise(seed, x, y), brs_cell_noise(seed, x + 1, y), u),
                  brs_lerp(brs_cell_noise(seed, x, y + 1), brs_cell_noise(seed, x + 1, y + 1), u), v);
}

// Two octaves, each turned so that no lattice shows.
static inline double brs_cloud_noise(uint32_t seed, brs_vec2 point) {
  return 0.68 * brs_noise(seed, brs_rotate(point, (brs_vec2){0.8, 0.6})) +
         0.32 * brs_noise(seed + 1, brs_rotate(point, (brs_vec2){2.1, -0.9}));
}
