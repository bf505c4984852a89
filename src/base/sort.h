// A stable sort that takes no memory of its own, which qsort does not promise.
#pragma once

#include <stdint.h>

typedef struct brs_sort_item {
  uint64_t key;
  int index;
} brs_sort_item;

// Sorts by rising key. `items` has room for twice `count`.
void brs_sort(brs_sort_item *items, int count);
