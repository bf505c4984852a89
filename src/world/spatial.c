#include "world/spatial.h"

#include "base/maths.h"

#define FINEST_EXPONENT (-16) // level 0 has cells of 2^-16 units
#define COORDINATE_BITS 28    // columns and rows wrap round, which only adds to what a query finds
#define LEVEL_SHIFT (2 * COORDINATE_BITS)

static double cell_size(int level) {
  return ldexp(1, level + FINEST_EXPONENT);
}

static int64_t coordinate(double position, double size) {
  return (int64_t)brs_clamp(floor(position / size), -0x1p61, 0x1p61);
}

static uint64_t cell_at(int level, int64_t column, int64_t row) {
  const uint64_t mask = (UINT64_C(1) << COORDINATE_BITS) - 1;
  return (uint64_t)level << LEVEL_SHIFT | ((uint64_t)row & mask) << COORDINATE_BITS | ((uint64_t)column & mask);
}

static brs_list *bucket_of(const brs_spatial *spatial, uint64_t cell) {
  uint64_t hash = (cell * UINT64_C(0x9e3779b97f4a7c15)) >> 32;
  return &spatial->buckets[hash * (uint64_t)spatial->bucket_count >> 32];
}

bool brs_spatial_create(brs_spatial *spatial, const brs_context *context, int capacity) {
  *spatial = (brs_spatial){.capacity = capacity, .bucket_count = capacity / 2 + 1};
  spatial->entries = brs_alloc(context, (size_t)capacity, sizeof(brs_spatial_entry));
  spatial->bucket_links = brs_alloc(context, (size_t)capacity, sizeof(brs_link));
  spatial->level_links = brs_alloc(context, (size_t)capacity, sizeof(brs_link));
  spatial->buckets = brs_alloc(context, (size_t)spatial->bucket_count, sizeof(brs_list));
  for (int i = 0; spatial->buckets && i < spatial->bucket_count; i++)
    spatial->buckets[i] = BRS_EMPTY_LIST;
  for (int level = 0; level < BRS_SPATIAL_LEVELS; level++)
    spatial->levels[level] = BRS_EMPTY_LIST;
  return spatial->entries && spatial->bucket_links && spatial->level_links && spatial->buckets;
}

void brs_spatial_destroy(brs_spatial *spatial, const brs_context *context) {
  brs_free(context, spatial->entries);
  brs_free(context, spatial->bucket_links);
  brs_free(context, spatial->level_links);
  brs_free(context, spatial->buckets);
}

void brs_spatial_clear(brs_spatial *spatial) {
  for (int level = 0; level < BRS_SPATIAL_LEVELS; level++)
    while (spatial->levels[level].count > 0)
      brs_spatial_remove(spatial, spatial->levels[level].first);
}

size_t brs_spatial_bytes(const brs_spatial *spatial) {
  return (size_t)spatial->capacity * (sizeof(brs_spatial_entry) + 2 * sizeof(brs_link)) +
         (size_t)spatial->bucket_count * sizeof(brs_list);
}

void brs_spatial_insert(brs_spatial *spatial, int index, brs_box box, double least_size) {
  brs_vec2 size = brs_box_size(box), middle = brs_box_center(box);
  double resolution = (fabs(middle.x) + fabs(middle.y)) * 0x1p-40; // far out, rounding would swallow a finer cell
  double width = brs_max(brs_max(size.x, size.y), brs_max(least_size, resolution));
  int exponent;
  frexp(brs_clamp(width, cell_size(0), cell_size(BRS_SPATIAL_LEVELS - 2)), &exponent);
  int level = exponent - FINEST_EXPONENT;
  uint64_t cell = cell_at(level, coordinate(middle.x, cell_size(level)), coordinate(middle.y, cell_size(level)));
  spatial->entries[index] = (brs_spatial_entry){cell, box};
  brs_list_append(bucket_of(spatial, cell), spatial->bucket_links, index);
  brs_list_append(&spatial->levels[level], spatial->level_links, index);
}

void brs_spatial_remove(brs_spatial *spatial, int index) {
  uint64_t cell = spatial->entries[index].cell;
  brs_list_remove(bucket_of(spatial, cell), spatial->bucket_links, index);
  brs_list_remove(&spatial->levels[cell >> LEVEL_SHIFT], spatial->level_links, index);
}

// ---- Queries

// A box, or the ring within it.
typedef struct shape {
  brs_box bounds;
  bool is_ring;
  brs_vec2 center;
  double inner_squared, outer_squared;
} shape;

static inline bool touches(const shape *area, brs_box box) {
  if (!area->is_ring)
    return brs_boxes_touch(area->bounds, box);
  brs_vec2 before = brs_sub(box.min, area->center), after = brs_sub(area->center, box.max);
  brs_vec2 nearest = {brs_max(brs_max(before.x, after.x), 0), brs_max(brs_max(before.y, after.y), 0)};
  brs_vec2 farthest = {brs_min(before.x, after.x), brs_min(before.y, after.y)};
  return brs_dot(nearest, nearest) <= area->outer_squared && brs_dot(farthest, farthest) >= area->inner_squared;
}

static int query_cell(const brs_spatial *spatial, uint64_t cell, const shape *area, int *found) {
  int count = 0;
  for (int i = bucket_of(spatial, cell)->first; i != BRS_NONE; i = spatial->bucket_links[i].next) {
    found[count] = i; // with no branch, the processor can wait for several entries at once
    count += (int)(spatial->entries[i].cell == cell) & (int)touches(area, spatial->entries[i].box);
  }
  return count;
}

static int query_level(const brs_spatial *spatial, int level, const shape *area, int *found) {
  double size = cell_size(level);
  brs_box box = area->bounds;
  int64_t left = coordinate(box.min.x - size / 2, size), right = coordinate(box.max.x + size / 2, size);
  int64_t top = coordinate(box.min.y - size / 2, size), bottom = coordinate(box.max.y + size / 2, size);
  int count = 0;
  if ((double)(right - left + 1) * (double)(bottom - top + 1) > spatial->levels[level].count) {
    for (int i = spatial->levels[level].first; i != BRS_NONE; i = spatial->level_links[i].next)
      if (touches(area, spatial->entries[i].box))
        found[count++] = i;
    return count;
  }
  for (int64_t row = top; row <= bottom; row++)
    for (int64_t column = left; column <= right; column++) {
      brs_vec2 middle = {((double)column + 0.5) * size, ((double)row + 0.5) * size};
      if (touches(area, brs_box_around(middle, size))) // which holds all that hangs out of the cell
        count += query_cell(spatial, cell_at(level, column, row), area, found + count);
    }
  return count;
}

static int query(const brs_spatial *spatial, const shape *area, int *found) {
  int count = 0;
  for (int level = 0; level < BRS_SPATIAL_LEVELS; level++)
    if (spatial->levels[level].count > 0)
      count += query_level(spatial, level, area, found + count);
  return count;
}

int brs_spatial_query(const brs_spatial *spatial, brs_box box, int *found) {
  return query(spatial, &(shape){.bounds = box}, found);
}

int brs_spatial_query_ring(const brs_spatial *spatial, brs_vec2 center, double inner, double outer, int *found) {
  inner = brs_max(inner, 0);
  return query(spatial, &(shape){brs_box_around(center, outer), true, center, inner * inner, outer * outer}, found);
}
