// Marching squares, with a shard's number at each corner in place of a level.
#include "editor/model/contours.h"

#include "editor/model/events.h"

#define CELLS 192
#define CLEAR (-1)

static brs_vec2 grid_point(double column, double row) {
  return (brs_vec2){(column + 0.5) * EVENT_GRID / CELLS, (row + 0.5) * EVENT_GRID / CELLS};
}

// Columns run from -1 to CELLS, so that a sprite which fills its picture has an outline too.
static void sample_row(const brs_hull *hull, int row, int shards[CELLS + 2]) {
  for (int column = -1; column <= CELLS; column++) {
    bool inside = row >= 0 && row < CELLS && column >= 0 && column < CELLS;
    shards[column + 1] = inside ? brs_hull_shard_at(hull, grid_point(column, row)) : CLEAR;
  }
}

// The corners go clockwise from the top left. Two crossings join up; more meet in the middle.
static void trace_square(GArray *lines, int column, int row, const int corners[4]) {
  static const brs_vec2 middles[4] = {{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}};
  contour_line spokes[4];
  int count = 0;
  for (int side = 0; side < 4; side++) {
    int a = corners[side], b = corners[(side + 1) % 4];
    if (a != b)
      spokes[count++] = (contour_line){grid_point(column + middles[side].x, row + middles[side].y),
                                       grid_point(column + 0.5, row + 0.5), a == CLEAR || b == CLEAR};
  }
  if (count == 2)
    spokes[0].to = spokes[--count].from;
  g_array_append_vals(lines, spokes, count);
}

GArray *trace_shards(const brs_hull *hull) {
  GArray *lines = g_array_new(false, false, sizeof(contour_line));
  int rows[2][CELLS + 2], *above = rows[0], *below = rows[1];
  sample_row(hull, -1, below);
  for (int row = -1; row < CELLS; row++) {
    int *spare = above;
    above = below;
    below = spare;
    sample_row(hull, row + 1, below);
    for (int i = 0; i <= CELLS; i++)
      trace_square(lines, i - 1, row, (const int[]){above[i], above[i + 1], below[i + 1], below[i]});
  }
  return lines;
}
