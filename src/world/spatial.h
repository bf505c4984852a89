// A spatial index: a hashed stack of loose grids, each twice as coarse as the one below. An entry goes into one cell,
// by its middle, on the finest level whose cells are as large as it is. So no level has to suit the host's units.
#pragma once

#include "world/pool.h"

#define BRS_SPATIAL_LEVELS 96

typedef struct brs_spatial_entry {
  uint64_t cell; // its level and its column and row
  brs_box box;
} brs_spatial_entry;

typedef struct brs_spatial {
  brs_spatial_entry *entries;
  brs_link *bucket_links, *level_links;
  brs_list *buckets;
  int capacity;
  int bucket_count;
  brs_list levels[BRS_SPATIAL_LEVELS];
} brs_spatial;

bool brs_spatial_create(brs_spatial *spatial, const brs_context *context, int capacity);
void brs_spatial_destroy(brs_spatial *spatial, const brs_context *context);
void brs_spatial_clear(brs_spatial *spatial);
size_t brs_spatial_bytes(const brs_spatial *spatial);

// However small the box, its cell is no smaller than `least_size`.
void brs_spatial_insert(brs_spatial *spatial, int index, brs_box box, double least_size);
void brs_spatial_remove(brs_spatial *spatial, int index);

// Both write, once each and in no set order, the entries whose boxes touch the shape, and return how many.
// `found` needs room for one more than the capacity.
int brs_spatial_query(const brs_spatial *spatial, brs_box box, int *found);
int brs_spatial_query_ring(const brs_spatial *spatial, brs_vec2 center, double inner, double outer, int *found);
