// Exact Euclidean distances in linear time, after Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled
// Functions" (2012): first along the columns, then the lower envelope of parabolas along each row.
#include "assets/art/grid.h"

#include <stdlib.h>
#include <string.h>

#define NO_ROW (-1000000)
#define FAR_AWAY 1e9

// Leaves in `nearest` the row of the nearest mark in the same column.
static void scan_columns(brs_grid *grid) {
  int width = grid->width, *rows = grid->nearest;
  const uint8_t *marks = grid->marks;
  for (int x = 0; x < width; x++)
    rows[x] = marks[x] ? 0 : NO_ROW;
  for (int y = 1; y < grid->height; y++)
    for (int i = y * width; i < (y + 1) * width; i++)
      rows[i] = marks[i] ? y : rows[i - width];
  for (int y = grid->height - 2; y >= 0; y--)
    for (int i = y * width; i < (y + 1) * width; i++)
      rows[i] = abs(rows[i + width] - y) < y - rows[i] ? rows[i + width] : rows[i];
}

// Lengths here are in texel widths. A column's parabola is (x - column)^2 + rise^2, or x^2 - 2 x column + level.
static void scan_row(brs_grid *grid, int y) {
  int width = grid->width, *nearest = grid->nearest + y * width;
  double *starts = grid->envelope, *levels = starts + width + 1, aspect = grid->texel.y / grid->texel.x;
  brs_grid_point *marks = grid->texels;
  int top = -1;
  for (int x = 0; x < width; x++) {
    if (nearest[x] == NO_ROW)
      continue;
    double rise = (nearest[x] - y) * aspect, level = rise * rise + x * x;
    while (top > 0 && level - levels[top] <= starts[top] * 2 * (x - marks[top].x))
      top--;
    starts[top + 1] = top < 0 ? 0 : (level - levels[top]) / (2 * (x - marks[top].x));
    levels[++top] = level;
    marks[top] = (brs_grid_point){(uint16_t)x, (uint16_t)nearest[x]};
  }
  float *distance = grid->distance + y * width;
  for (int x = 0, k = 0; x < width; x++) {
    while (k < top && starts[k + 1] < x)
      k++;
    double square = brs_max(levels[k] + x * (x - 2 * marks[k].x), 0);
    nearest[x] = top < 0 ? -1 : marks[k].y * width + marks[k].x;
    distance[x] = (float)(top < 0 ? FAR_AWAY : sqrt(square) * grid->texel.x);
  }
}

void brs_measure_distances(brs_grid *grid) {
  scan_columns(grid);
  for (int y = 0; y < grid->height; y++)
    scan_row(grid, y);
}

static void mark_if_cracked(brs_grid *grid, int a, int b, bool one_sided) {
  if (grid->label[a] != grid->label[b] && grid->cover[a] >= grid->solid && grid->cover[b] >= grid->solid) {
    grid->marks[a] = 1;
    grid->marks[b] |= !one_sided;
  }
}

void brs_measure_cracks(brs_grid *grid, bool one_sided) {
  memset(grid->marks, 0, grid->count);
  for (int y = 0; y < grid->height; y++)
    for (int i = y * grid->width + 1; i < (y + 1) * grid->width; i++)
      mark_if_cracked(grid, i - 1, i, one_sided);
  for (int i = grid->width; i < grid->count; i++)
    mark_if_cracked(grid, i - grid->width, i, one_sided);
  brs_measure_distances(grid);
}
