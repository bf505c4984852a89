// Four numbers at a time, grids of them, and the ways to read between a grid's cells.
#pragma once

#include <math.h>
#include <stddef.h>

// The loops over `at` are what compilers turn into vector instructions.
typedef union quad {
  struct {
    float x, y, z, w;
  };
  struct {
    float fuel, heat, soot, flame;
  };
  float at[4];
} quad;

static inline float lesser(float a, float b) {
  return a < b ? a : b;
}

static inline float greater(float a, float b) {
  return a > b ? a : b;
}

static inline float saturate(float x) {
  return lesser(greater(x, 0), 1);
}

static inline float mix(float a, float b, float share) {
  return a + (b - a) * share;
}

// Smoothly from 0 at `from` to 1 at `to`, which may be the lower.
static inline float ease(float from, float to, float x) {
  float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

static inline quad xyz(float x, float y, float z) {
  return (quad){{x, y, z, 0}};
}

static inline quad cell_point(int x, int y, int z) {
  return xyz((float)x, (float)y, (float)z);
}

// a + b * times
static inline quad add_scaled(quad a, quad b, float times) {
  return (quad){{a.x + b.x * times, a.y + b.y * times, a.z + b.z * times, a.w + b.w * times}};
}

static inline quad scaled(quad a, float times) {
  return (quad){{a.x * times, a.y * times, a.z * times, a.w * times}};
}

static inline quad minus(quad a, quad b) {
  return (quad){{a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}};
}

static inline quad blend(quad a, quad b, float share) {
  return add_scaled(a, minus(b, a), share);
}

static inline float length(quad a) {
  return sqrtf(a.x * a.x + a.y * a.y + a.z * a.z);
}

static inline quad unit(quad a) {
  return scaled(xyz(a.x, a.y, a.z), 1 / (length(a) + 1e-6F));
}

static inline quad cross(quad a, quad b) {
  return xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// Cell x, y, z has its middle at that point. z runs away from the camera.
typedef struct field {
  quad *cells;
  int width, height, depth;
} field;

static inline size_t cell_count(const field *f) {
  return (size_t)f->width * (size_t)f->height * (size_t)f->depth;
}

static inline int cell_index(const field *f, int x, int y, int z) {
  return (z * f->height + y) * f->width + x;
}

static inline quad *cell_at(const field *f, int x, int y, int z) {
  return f->cells + cell_index(f, x, y, z);
}

// The cell at or before a point, with one cell before it and two after on each axis. The point becomes its offset.
static inline const quad *locate(const field *f, quad *point) {
  quad p =
      xyz(lesser(greater(point->x, 1), (float)f->width - 2.01F), lesser(greater(point->y, 1), (float)f->height - 2.01F),
          lesser(greater(point->z, 1), (float)f->depth - 2.01F));
  int x = (int)p.x, y = (int)p.y, z = (int)p.z;
  *point = minus(p, cell_point(x, y, z));
  return cell_at(f, x, y, z);
}

static inline quad sample_linear(const field *f, quad point) {
  const float *c = (const float *)locate(f, &point);
  ptrdiff_t row = 4 * f->width, slice = row * f->height;
  float pair[8];
  for (int i = 0; i < 8; i++)
    pair[i] = mix(mix(c[i], c[i + row], point.y), mix(c[i + slice], c[i + slice + row], point.y), point.z);
  quad result;
  for (int i = 0; i < 4; i++)
    result.at[i] = mix(pair[i], pair[i + 4], point.x);
  return result;
}

static inline quad cubic_weights(float t) {
  static const float cubed[] = {-0.5F, 1.5F, -1.5F, 0.5F}, squared[] = {1, -2.5F, 2, -0.5F};
  static const float plain[] = {-0.5F, 0, 0.5F, 0}, constant[] = {0, 1, 0, 0};
  quad weights;
  for (int i = 0; i < 4; i++)
    weights.at[i] = ((cubed[i] * t + squared[i]) * t + plain[i]) * t + constant[i];
  return weights;
}

// Catmull-Rom, held within its eight nearest cells. Linear sampling at every step would blur the fire away.
static inline quad sample_cubic(const field *f, quad point) {
  const float *c = (const float *)locate(f, &point);
  ptrdiff_t row = 4 * f->width, slice = row * f->height;
  quad x = cubic_weights(point.x), y = cubic_weights(point.y), z = cubic_weights(point.z);
  float line[16] = {0}, low[8], high[8];
  for (int k = 0; k < 4; k++) {
    const float *s = c + (k - 1) * slice - 4;
    for (int i = 0; i < 16; i++)
      line[i] += z.at[k] * (y.x * s[i - row] + y.y * s[i] + y.z * s[i + row] + y.w * s[i + 2 * row]);
  }
  for (int i = 0; i < 8; i++) {
    low[i] = lesser(lesser(c[i], c[i + row]), lesser(c[i + slice], c[i + slice + row]));
    high[i] = greater(greater(c[i], c[i + row]), greater(c[i + slice], c[i + slice + row]));
  }
  quad result;
  for (int i = 0; i < 4; i++) {
    float value = x.x * line[i] + x.y * line[i + 4] + x.z * line[i + 8] + x.w * line[i + 12];
    result.at[i] = lesser(greater(value, lesser(low[i], low[i + 4])), greater(high[i], high[i + 4]));
  }
  return result;
}
