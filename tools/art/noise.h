// Stateless randomness: a value depends on its arguments alone, so editing one part never reshuffles another.
#pragma once

#include "maths.h"

#include <stdint.h>

// The nearest of a field of scattered sites, about one unit apart.
typedef struct Cell {
  uint32_t id;
  float to_site, to_border;
} Cell;

uint32_t hash(uint32_t seed, uint32_t key);
uint32_t hash_point(uint32_t seed, Point p); // Constant over each unit square.

float roll(uint32_t seed, uint32_t key); // In [0, 1).
float roll_in(uint32_t seed, uint32_t key, float low, float high);

// Both are in [0, 1], with features about `size` across. `clouds` adds three finer octaves.
float noise(uint32_t seed, Point p, float size);
float clouds(uint32_t seed, Point p, float size);

Cell nearest_cell(uint32_t seed, Point p);
