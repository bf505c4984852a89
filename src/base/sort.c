// A merge sort for a few items, and for many a radix sort on those bytes in which their keys differ.
#include "base/sort.h"

#include <string.h>

#define MANY 256

static void merge(const brs_sort_item *from, brs_sort_item *to, int start, int middle, int end) {
  int left = start, right = middle;
  for (int i = start; i < end; i++)
    to[i] = right == end || (left < middle && from[left].key <= from[right].key) ? from[left++] : from[right++];
}

static void merge_runs(const brs_sort_item *from, brs_sort_item *to, int count, int run) {
  for (int start = 0; start < count; start += 2 * run) {
    int middle = run < count - start ? start + run : count;
    merge(from, to, start, middle, run < count - middle ? middle + run : count);
  }
}

static void deal_by_byte(const brs_sort_item *from, brs_sort_item *to, int count, int shift) {
  int next[257] = {0};
  for (int i = 0; i < count; i++)
    next[(from[i].key >> shift & 255) + 1]++;
  for (int byte = 1; byte < 256; byte++)
    next[byte] += next[byte - 1];
  for (int i = 0; i < count; i++)
    to[next[from[i].key >> shift & 255]++] = from[i];
}

static void swap(brs_sort_item **a, brs_sort_item **b) {
  brs_sort_item *held = *a;
  *a = *b;
  *b = held;
}

void brs_sort(brs_sort_item *items, int count) {
  brs_sort_item *from = items, *to = items + count;
  if (count < MANY) {
    for (int run = 1; run < count; run *= 2, swap(&from, &to))
      merge_runs(from, to, count, run);
  } else {
    uint64_t differing = 0;
    for (int i = 0; i < count; i++)
      differing |= items[i].key ^ items[0].key;
    for (int shift = 0; shift < 64; shift += 8)
      if (differing >> shift & 255) {
        deal_by_byte(from, to, count, shift);
        swap(&from, &to);
      }
  }
  if (from != items)
    memcpy(items, from, (size_t)count * sizeof *items);
}
