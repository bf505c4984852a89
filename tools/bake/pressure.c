// One multigrid V-cycle for the pressure, which is 0 at the walls, so that they are open.
#include <string.h>

#include "bake/fire.h"

typedef struct level {
  float *pressure;
  const float *wanted; // the Laplacian that it should have
  int width, height, depth;
} level;

static inline float neighbours(const level *l, int i) {
  const float *p = l->pressure + i;
  int row = l->width, slice = row * l->height;
  return p[-1] + p[1] + p[-row] + p[row] + p[-slice] + p[slice];
}

// Damped Jacobi sweeps, which favour no direction.
static void relax(const level *l, float *restrict spare) {
  size_t bytes = sizeof *spare * (size_t)(l->width * l->height * l->depth);
  memset(spare, 0, bytes);
  for (int sweep = 0; sweep < 3; sweep++) {
    for (int z = 1; z < l->depth - 1; z++)
      for (int y = 1; y < l->height - 1; y++)
        for (int row = (z * l->height + y) * l->width, i = row + 1; i < row + l->width - 1; i++)
          spare[i] = (neighbours(l, i) + l->pressure[i] - l->wanted[i]) * (1.0F / 7);
    memcpy(l->pressure, spare, bytes);
  }
}

static int parent(const level *half, int x, int y, int z) {
  return (z / 2 * half->height + y / 2) * half->width + x / 2;
}

static void cycle(const level *l, float *spare) {
  relax(l, spare);
  if (l->height > 6 && l->height % 2 == 0) {
    int count = l->width * l->height * l->depth / 8;
    float *residual = spare + count;
    level half = {spare, residual, l->width / 2, l->height / 2, l->depth / 2};
    memset(spare, 0, 2 * sizeof *spare * (size_t)count);
    for (int z = 1; z < l->depth - 1; z++)
      for (int y = 1; y < l->height - 1; y++)
        for (int x = 1, i = (z * l->height + y) * l->width + 1; x < l->width - 1; x++, i++)
          residual[parent(&half, x, y, z)] += 0.5F * (l->wanted[i] - neighbours(l, i) + 6 * l->pressure[i]);
    cycle(&half, residual + count);
    for (int z = 1; z < l->depth - 1; z++)
      for (int y = 1; y < l->height - 1; y++)
        for (int x = 1, i = (z * l->height + y) * l->width + 1; x < l->width - 1; x++, i++)
          l->pressure[i] += half.pressure[parent(&half, x, y, z)];
  }
  relax(l, spare);
}

void pressure_solve(float *pressure, float *work, int width, int height, int depth) {
  cycle(&(level){pressure, work, width, height, depth}, work + width * height * depth);
}
