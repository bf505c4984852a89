// Divides a shape along the lines that a hull names. Each is drawn as a ragged wall, and what the walls part is a
// piece.
#include "assets/art/grid.h"
#include "base/hash.h"

#include <string.h>

#define TOOTH 6.0    // units along a line
#define SWING 2.6    // units to either side of it
#define OVERRUN 4.0  // units past its ends, so that one which ends on the outline or on another goes through
#define OFFCUT 0.004 // a part with less of the area goes with its neighbour

static void draw_wall(brs_grid *grid, brs_vec2 from, brs_vec2 to) {
  brs_vec2 run = brs_sub(to, from);
  int steps = 1 + (int)(2 * brs_max(fabs(run.x) / grid->texel.x, fabs(run.y) / grid->texel.y));
  for (int i = 0; i <= steps; i++) {
    brs_vec2 at = brs_sub(brs_mul_add(from, run, (double)i / steps), grid->box.min);
    double x = at.x / grid->texel.x, y = at.y / grid->texel.y;
    if (x >= 0 && y >= 0 && x < grid->width && y < grid->height)
      grid->label[(int)y * grid->width + (int)x] = BRS_NO_LABEL;
  }
}

static void draw_stretch(brs_grid *grid, brs_vec2 from, brs_vec2 to, uint32_t seed) {
  const double most_teeth = 1024;
  double length = brs_distance(from, to);
  if (length == 0)
    return;
  brs_vec2 along = brs_mul(brs_sub(to, from), 1 / length), aside = {-along.y, along.x}, last = from;
  int teeth = 1 + (int)brs_min(length / TOOTH, most_teeth);
  for (int i = 1; i < teeth; i++) {
    brs_vec2 next = brs_mul_add(from, along, (i + 0.4 * brs_random_signed(~seed, i)) * length / teeth);
    next = brs_mul_add(next, aside, SWING * brs_random_signed(seed, i));
    draw_wall(grid, last, next);
    last = next;
  }
  draw_wall(grid, last, to);
}

static brs_vec2 beyond(brs_vec2 end, brs_vec2 before) {
  return brs_mul_add(end, brs_sub(end, before), OVERRUN / brs_max(brs_distance(end, before), 1e-9));
}

static void draw_cut(brs_grid *grid, const brs_cut *cut) {
  const brs_vec2 *points = cut->points;
  int last = cut->count - 1;
  for (int i = 0; i < last; i++)
    draw_stretch(grid, i == 0 ? beyond(points[0], points[1]) : points[i],
                 i + 1 == last ? beyond(points[last], points[i]) : points[i + 1], brs_derive(cut->seed, i));
}

// Labels the largest parts that are no wall, and returns how many.
static int label_largest(brs_grid *grid) {
  int parts = brs_find_parts(grid), *label_of = grid->queue, count = 0;
  for (int i = 0; i < grid->count; i++)
    if (grid->part[i] >= 0 && grid->label[i] == BRS_NO_LABEL)
      grid->part_size[grid->part[i]] = 0;
  for (int part = 0; part < parts; part++)
    label_of[part] = BRS_NO_LABEL;
  for (; count < BRS_MAX_HULK_PIECES; count++) {
    int largest = 0;
    for (int part = 1; part < parts; part++)
      largest = grid->part_size[part] > grid->part_size[largest] ? part : largest;
    if (count > 0 && grid->part_size[largest] <= OFFCUT * grid->solid_count)
      break;
    label_of[largest] = count;
    grid->part_size[largest] = 0;
  }
  for (int i = 0; i < grid->count; i++)
    grid->label[i] = (uint8_t)(grid->part[i] >= 0 ? label_of[grid->part[i]] : BRS_NO_LABEL);
  return count;
}

int brs_label_by_cuts(brs_grid *grid, const brs_cut *cuts, int count) {
  memset(grid->label, 0, grid->count);
  for (int i = 0; i < count; i++)
    draw_cut(grid, &cuts[i]);
  int pieces = label_largest(grid);
  brs_spread_labels(grid);
  return pieces;
}
