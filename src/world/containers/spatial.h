// A spatial index: a hashed stack of loose grids, each twice as coarse as the one below. An entry goes into one cell,
// by its middle, on the finest level whose cells are as large as it is. So no level has to suit the host's units.
//
// A front searches the same cells on every tick. So a bucket's entries are small and lie side by side, on pages.
#pragma once

#include "base/sort.h"
#include "world/containers/pool.h"

#define BRS_SPATIAL_LEVELS 96

typedef struct brs_spatial {
  struct brs_spatial_home *homes; // where each entry is
  struct brs_spatial_page *pages;
  int *buckets; // the place of the last entry of each
  int capacity, bucket_count, page_capacity;
  int pages_used, first_free_page; // no page from pages_used on has been taken since the last clearing
  int level_counts[BRS_SPATIAL_LEVELS];
} brs_spatial;

bool brs_spatial_create(brs_spatial *spatial, const brs_context *context, int capacity);
void brs_spatial_destroy(brs_spatial *spatial, const brs_context *context);
void brs_spatial_clear(brs_spatial *spatial);
void brs_spatial_copy(brs_spatial *to, const brs_spatial *from, int indices); // of one capacity; no entry has more
size_t brs_spatial_bytes(const brs_spatial *spatial);

// However small the box, its cell is no smaller than `least_size`.
void brs_spatial_insert(brs_spatial *spatial, int index, brs_box box, double least_size);
void brs_spatial_move(brs_spatial *spatial, int index, brs_box box, double least_size);
void brs_spatial_prefetch(const brs_spatial *spatial, int index);       // ahead of a move
void brs_spatial_prefetch_entry(const brs_spatial *spatial, int index); // a while after that
void brs_spatial_remove(brs_spatial *spatial, int index);

// Both write, once each and in no set order, the indices of the entries whose boxes touch the shape or nearly do, and
// return how many. `found` needs room for one more than there are entries.
int brs_spatial_query(const brs_spatial *spatial, brs_box box, brs_sort_item *found);
int brs_spatial_query_ring(const brs_spatial *spatial, brs_vec2 center, double inner, double outer,
                           brs_sort_item *found);
