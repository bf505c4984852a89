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
  spatial->cells = brs_alloc(context, (size_t)capacity, sizeof(uint64_t));
  spatial->bucket_links = brs_alloc(context, (size_t)capacity, sizeof(brs_link));
  spatial->level_links = brs_alloc(context, (size_t)capacity, sizeof(brs_link));
  spatial->buckets = brs_alloc(context, (size_t)spatial->bucket_count, sizeof(brs_list));
  for (int i = 0; spatial->buckets && i < spatial->bucket_count; i++)
    spatial->buckets[i] = BRS_EMPTY_LIST;
  for (int level = 0; level < BRS_SPATIAL_LEVELS; level++)
    spatial->levels[level] = BRS_EMPTY_LIST;
  return spatial->cells && spatial->bucket_links && spatial->level_links && spatial->buckets;
}

void brs_spatial_destroy(brs_spatial *spatial, const brs_context *context) {
  brs_free(context, spatial->cells);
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
  return (size_t)spatial->capacity * (sizeof(uint64_t) + 2 * sizeof(brs_link)) +
         (size_t)spatial->bucket_count * sizeof(brs_list);
}

void brs_spatial_insert(brs_spatial *spatial, int index, brs_box box) {
  brs_vec2 size = brs_box_size(box), middle = brs_box_center(box);
  int exponent;
  frexp(brs_clamp(brs_max(size.x, size.y), cell_size(0), cell_size(BRS_SPATIAL_LEVELS - 2)), &exponent);
  int level = exponent - FINEST_EXPONENT;
  uint64_t cell = cell_at(level, coordinate(middle.x, cell_size(level)), coordinate(middle.y, cell_size(level)));
  spatial->cells[index] = cell;
  brs_list_append(bucket_of(spatial, cell), spatial->bucket_links, index);
  brs_list_append(&spatial->levels[level], spatial->level_links, index);
}

void brs_spatial_remove(brs_spatial *spatial, int index) {
  brs_list_remove(bucket_of(spatial, spatial->cells[index]), spatial->bucket_links, index);
  brs_list_remove(&spatial->levels[spatial->cells[index] >> LEVEL_SHIFT], spatial->level_links, index);
}

static int query_level(const brs_spatial *spatial, int level, brs_box box, int *found) {
  double size = cell_size(level);
  int64_t left = coordinate(box.min.x - size / 2, size), right = coordinate(box.max.x + size / 2, size);
  int64_t top = coordinate(box.min.y - size / 2, size), bottom = coordinate(box.max.y + size / 2, size);
  if (right < left || bottom < top)
    return 0;
  int count = 0;
  if ((double)(right - left + 1) * (double)(bottom - top + 1) > spatial->levels[level].count) {
    for (int i = spatial->levels[level].first; i != BRS_NONE; i = spatial->level_links[i].next)
      found[count++] = i;
    return count;
  }
  for (int64_t row = top; row <= bottom; row++)
    for (int64_t column = left; column <= right; column++) {
      uint64_t cell = cell_at(level, column, row);
      for (int i = bucket_of(spatial, cell)->first; i != BRS_NONE; i = spatial->bucket_links[i].next)
        if (spatial->cells[i] == cell)
          found[count++] = i;
    }
  return count;
}

int brs_spatial_query(const brs_spatial *spatial, brs_box box, int *found) {
  int count = 0;
  for (int level = 0; level < BRS_SPATIAL_LEVELS; level++)
    if (spatial->levels[level].count > 0)
      count += query_level(spatial, level, box, found + count);
  return count;
}
