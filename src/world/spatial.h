// A spatial index: a hashed stack of loose grids, each twice as coarse as the one below. An entry goes into one cell,
// by its middle, on the finest level whose cells are as large as it is. So no level has to suit the host's units.
#pragma once

#include "world/pool.h"

#define BRS_SPATIAL_LEVELS 96

typedef struct brs_spatial {
  uint64_t *cells; // of each entry: its level and its column and row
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

void brs_spatial_insert(brs_spatial *spatial, int index, brs_box box);
void brs_spatial_remove(brs_spatial *spatial, int index);

// Writes, once each and in no set order, every entry that touches `box` and some that do not. Returns how many.
int brs_spatial_query(const brs_spatial *spatial, brs_box box, int *found);
