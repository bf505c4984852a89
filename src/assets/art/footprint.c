// Measures each shard and the whole breakable: bounds, area, centre of mass and convex outline.
#include "assets/art/grid.h"

#include <string.h>

#define DIRECTIONS 24

// Sums over a footprint's texels, in texels from the grid's corner.
typedef struct tally {
  double mass;
  brs_vec2 moment;
  brs_box reach;
  double support[DIRECTIONS];   // how far the solid texels go in each direction,
  brs_vec2 corners[DIRECTIONS]; // and which corner gets there
} tally;

static void spread_line(const uint8_t *from, uint8_t *to, int count, int stride, int radius) {
  for (int i = -radius, last = -2 * radius - 1; i < count; i++) {
    if (i + radius < count && from[(i + radius) * stride])
      last = i + radius;
    if (i >= 0)
      to[i * stride] = last >= i - radius;
  }
}

// Marks each texel that has a vote at any point where the filtered picture shows. Filtering carries a pixel half its
// width beyond its edge, and a texel votes up to a whole texel from its centre.
static void mark_reach(brs_grid *grid) {
  uint8_t *wide = (uint8_t *)grid->queue;
  int across = 2 + grid->width / (2 * grid->image->width), down = 2 + grid->height / (2 * grid->image->height);
  across += grid->width > grid->image->width / 2;
  down += grid->height > grid->image->height / 2;
  for (int y = 0; y < grid->height; y++)
    spread_line(grid->cover + y * grid->width, wide + y * grid->width, grid->width, 1, across);
  for (int x = 0; x < grid->width; x++)
    spread_line(wide + x, grid->marks + x, grid->height, grid->width, down);
}

static void extend(tally *t, int direction, double support, brs_vec2 corner) {
  if (support > t->support[direction]) {
    t->support[direction] = support;
    t->corners[direction] = corner;
  }
}

// Takes in the marked texels from (x, y) that are alike in label and solidity, and returns where they end.
static int tally_run(const brs_grid *grid, int x, int y, const brs_vec2 *directions, tally *tallies) {
  const uint8_t *label = grid->label + y * grid->width, *cover = grid->cover + y * grid->width;
  const uint8_t *marks = grid->marks + y * grid->width;
  bool solid = cover[x] >= grid->solid;
  int end = x;
  int64_t mass = 0, moment = 0;
  for (; end < grid->width && marks[end] && label[end] == label[x] && (cover[end] >= grid->solid) == solid; end++) {
    mass += cover[end];
    moment += cover[end] * end;
  }
  tally *t = &tallies[label[x]];
  t->mass += (double)mass;
  t->moment = brs_add(t->moment, (brs_vec2){(double)moment, (double)(mass * y)});
  t->reach = brs_box_union(t->reach, (brs_box){{x - 0.5, y - 0.5}, {end + 0.5, y + 1.5}});
  for (int k = 0; solid && k < DIRECTIONS; k++) {
    brs_vec2 corner = {directions[k].x > 0 ? end : x, directions[k].y > 0 ? y + 1 : y};
    extend(t, k, brs_dot(corner, directions[k]), corner);
  }
  return end;
}

static void merge(tally *into, const tally *from) {
  into->mass += from->mass;
  into->moment = brs_add(into->moment, from->moment);
  into->reach = brs_box_union(into->reach, from->reach);
  for (int k = 0; k < DIRECTIONS; k++)
    extend(into, k, from->support[k], from->corners[k]);
}

// Drops the corner that costs the least area, until few enough are left and none is repeated or in line.
static int simplify(brs_vec2 *corners, int count) {
  while (count > 3) {
    int cheapest = 0;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
      brs_vec2 before = corners[(i + count - 1) % count], after = corners[(i + 1) % count];
      double cost = brs_cross(brs_sub(corners[i], before), brs_sub(after, corners[i]));
      if (cost < least) {
        least = cost;
        cheapest = i;
      }
    }
    if (count <= BRS_MAX_OUTLINE && least > 0)
      break;
    count--;
    memmove(corners + cheapest, corners + cheapest + 1, (count - cheapest) * sizeof *corners);
  }
  return count;
}

static brs_vec2 place(const brs_grid *grid, brs_vec2 at) {
  return brs_texel_center(grid, brs_clamp(at.x, 0, grid->width) - 0.5, brs_clamp(at.y, 0, grid->height) - 0.5);
}

static brs_footprint finish(const brs_grid *grid, tally *t) {
  brs_footprint footprint = {
      .bounds = {place(grid, t->reach.min), place(grid, t->reach.max)},
      .center = brs_texel_center(grid, t->moment.x / t->mass, t->moment.y / t->mass),
      .area = t->mass / 255 * grid->texel.x * grid->texel.y,
      .outline.count = simplify(t->corners, DIRECTIONS),
  };
  brs_vec2 before = brs_sub(footprint.center, footprint.bounds.min),
           after = brs_sub(footprint.bounds.max, footprint.center);
  footprint.radius = brs_length((brs_vec2){brs_max(before.x, after.x), brs_max(before.y, after.y)});
  for (int i = 0; i < footprint.outline.count; i++)
    footprint.outline.points[i] = place(grid, t->corners[i]);
  return footprint;
}

bool brs_measure_footprints(const brs_context *context, brs_grid *grid, brs_breakable *breakable) {
  int count = breakable->shard_count;
  tally *tallies = brs_alloc(context, (size_t)count + 1, sizeof *tallies);
  if (!tallies)
    return false;
  brs_vec2 directions[DIRECTIONS];
  for (int k = 0; k < DIRECTIONS; k++)
    directions[k] = brs_direction((k + 0.5) * BRS_TAU / DIRECTIONS);
  for (int i = 0; i <= count; i++) {
    tallies[i].reach = (brs_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int k = 0; k < DIRECTIONS; k++)
      tallies[i].support[k] = -INFINITY;
  }

  mark_reach(grid);
  for (int y = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width;)
      x = grid->marks[y * grid->width + x] ? tally_run(grid, x, y, directions, tallies) : x + 1;
  for (int i = 0; i < count; i++) {
    merge(&tallies[count], &tallies[i]);
    breakable->shards[i] = finish(grid, &tallies[i]);
  }
  breakable->whole = finish(grid, &tallies[count]);
  brs_free(context, tallies);
  return true;
}
