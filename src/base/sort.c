// Bottom-up merge sort.
#include "base/sort.h"

#include <string.h>

static void merge(const brs_sort_item *from, brs_sort_item *to, int start, int middle, int end) {
  int left = start, right = middle;
  for (int i = start; i < end; i++)
    to[i] = right == end || (left < middle && from[left].key <= from[right].key) ? from[left++] : from[right++];
}

void brs_sort(brs_sort_item *items, int count) {
  brs_sort_item *from = items, *to = items + count;
  for (int run = 1; run < count; run *= 2) {
    for (int start = 0; start < count; start += 2 * run) {
      int middle = run < count - start ? start + run : count;
      merge(from, to, start, middle, run < count - middle ? middle + run : count);
    }
    brs_sort_item *merged = to;
    to = from;
    from = merged;
  }
  if (from != items)
    memcpy(items, from, (size_t)count * sizeof *items);
}
