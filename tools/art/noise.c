#include "noise.h"

enum { ROW_STRIDE = 7919 };

uint32_t hash(uint32_t seed, uint32_t key) {
  uint32_t h = seed * 0x9e3779b1u + key * 0x85ebca77u + 1;
  h = (h ^ h >> 15) * 0x2c1b3c6du;
  h = (h ^ h >> 13) * 0x297a2d39u;
  return h ^ h >> 16;
}

static uint32_t square_key(Point corner) {
  return (uint32_t)(int)corner.x + ROW_STRIDE * (uint32_t)(int)corner.y;
}

uint32_t hash_point(uint32_t seed, Point p) {
  return hash(seed, square_key(point(floorf(p.x), floorf(p.y))));
}

float roll(uint32_t seed, uint32_t key) {
  return (float)(hash(seed, key) >> 8) / (1 << 24);
}

float roll_in(uint32_t seed, uint32_t key, float low, float high) {
  return mix(low, high, roll(seed, key));
}

float noise(uint32_t seed, Point p, float size) {
  float x = p.x / size, y = p.y / size, left = floorf(x), top = floorf(y);
  float u = ramp(0, 1, x - left), v = ramp(0, 1, y - top);
  uint32_t key = square_key(point(left, top));
  return mix(mix(roll(seed, key), roll(seed, key + 1), u),
             mix(roll(seed, key + ROW_STRIDE), roll(seed, key + ROW_STRIDE + 1), u), v);
}

float clouds(uint32_t seed, Point p, float size) {
  static const float weights[] = {0.46f, 0.27f, 0.17f, 0.10f};
  float sum = 0;
  for (int i = 0; i < COUNT_OF(weights); i++) {
    // Each octave is turned as well as shrunk, to hide the lattice.
    p = point(0.8f * p.x - 0.6f * p.y, 0.6f * p.x + 0.8f * p.y);
    sum += weights[i] * noise(hash(seed, i), p, size);
    size /= 2.1f;
  }
  return sum;
}

Cell nearest_cell(uint32_t seed, Point p) {
  Cell cell = {.to_site = INFINITY};
  float second = INFINITY;
  for (int row = -1; row <= 1; row++) {
    for (int column = -1; column <= 1; column++) {
      Point corner = {floorf(p.x) + (float)column, floorf(p.y) + (float)row};
      uint32_t id = hash(seed, square_key(corner));
      float distance = length(minus(p, point(corner.x + roll(id, 0), corner.y + roll(id, 1))));
      second = smaller(second, larger(distance, cell.to_site));
      if (distance < cell.to_site) {
        cell.id = id;
        cell.to_site = distance;
      }
    }
  }
  cell.to_border = (second - cell.to_site) / 2;
  return cell;
}
