#include "world/containers/spatial.h"

#include "base/maths.h"

#include <string.h>

#define FINEST_EXPONENT (-16) // level 0 has cells of 2^-16 units
#define PAGE_ENTRIES 21       // which make a page 256 bytes

// An entry's box is rounded outwards to this many notches to a cell's side, counted from half a cell before its corner.
#define NOTCHES 127

// Columns and rows wrap round in a tag, so a search that is wider than that cannot go by them.
#define TAG_BITS 12

typedef struct cell {
  int64_t column, row;
  int level;
} cell;

typedef struct entry {
  uint32_t tag;
  int index;
  uint8_t left, top, right, bottom;
} entry;

typedef struct brs_spatial_page {
  int next; // the last place of the page before it in its bucket; or the next free page
  entry entries[PAGE_ENTRIES];
} page;

typedef struct brs_spatial_home {
  cell cell;
  int place; // its page * PAGE_ENTRIES, plus its place there
} home;

static double cell_size(int level) {
  return ldexp(1, level + FINEST_EXPONENT);
}

static int64_t coordinate(double position, double size) {
  return (int64_t)brs_clamp(floor(position / size), -0x1p61, 0x1p61);
}

static uint32_t tag_of(cell at) {
  const uint32_t mask = (1u << TAG_BITS) - 1;
  return ((uint32_t)at.level << TAG_BITS | ((uint32_t)at.row & mask)) << TAG_BITS | ((uint32_t)at.column & mask);
}

static int *bucket_of(const brs_spatial *spatial, cell at) {
  const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
  uint64_t hash = (((uint64_t)at.row << 28) + (uint64_t)at.column + ((uint64_t)at.level << 56)) * golden >> 32;
  return &spatial->buckets[hash * (uint64_t)spatial->bucket_count >> 32];
}

// Where its notches count from.
static brs_vec2 origin_of(cell at, double size) {
  return (brs_vec2){((double)at.column - 0.5) * size, ((double)at.row - 0.5) * size};
}

static entry *entry_at(const brs_spatial *spatial, int place) {
  return &spatial->pages[place / PAGE_ENTRIES].entries[place % PAGE_ENTRIES];
}

bool brs_spatial_create(brs_spatial *spatial, const brs_context *context, int capacity) {
  *spatial = (brs_spatial){.capacity = capacity, .bucket_count = capacity / 8 + 1};
  spatial->page_capacity = capacity / PAGE_ENTRIES + spatial->bucket_count;
  spatial->homes = brs_alloc(context, (size_t)capacity, sizeof(home));
  spatial->pages = brs_alloc(context, (size_t)spatial->page_capacity, sizeof(page));
  spatial->buckets = brs_alloc(context, (size_t)spatial->bucket_count, sizeof(int));
  for (int i = 0; spatial->buckets && i < spatial->bucket_count; i++)
    spatial->buckets[i] = BRS_NONE;
  spatial->first_free_page = BRS_NONE;
  return spatial->homes && spatial->pages && spatial->buckets;
}

void brs_spatial_destroy(brs_spatial *spatial, const brs_context *context) {
  brs_free(context, spatial->homes);
  brs_free(context, spatial->pages);
  brs_free(context, spatial->buckets);
}

void brs_spatial_clear(brs_spatial *spatial) {
  for (const page *each = spatial->pages; each < spatial->pages + spatial->pages_used; each++)
    if (each->entries[0].index != BRS_NONE)
      *bucket_of(spatial, spatial->homes[each->entries[0].index].cell) = BRS_NONE;
  memset(spatial->level_counts, 0, sizeof spatial->level_counts);
  spatial->pages_used = 0;
  spatial->first_free_page = BRS_NONE;
}

size_t brs_spatial_bytes(const brs_spatial *spatial) {
  return (size_t)spatial->capacity * sizeof(home) + (size_t)spatial->page_capacity * sizeof(page) +
         (size_t)spatial->bucket_count * sizeof(int);
}

// ---- Changes

// Makes a place after the bucket's last entry.
static int extend(brs_spatial *spatial, int *bucket) {
  if (*bucket != BRS_NONE && (*bucket + 1) % PAGE_ENTRIES != 0)
    return ++*bucket;
  int taken = spatial->first_free_page == BRS_NONE ? spatial->pages_used++ : spatial->first_free_page;
  if (taken == spatial->first_free_page)
    spatial->first_free_page = spatial->pages[taken].next;
  spatial->pages[taken].next = *bucket;
  for (int i = 0; i < PAGE_ENTRIES; i++)
    spatial->pages[taken].entries[i].index = BRS_NONE;
  return *bucket = taken * PAGE_ENTRIES;
}

static void shorten(brs_spatial *spatial, int *bucket) {
  int last = *bucket;
  page *newest = &spatial->pages[last / PAGE_ENTRIES];
  entry_at(spatial, last)->index = BRS_NONE;
  *bucket = last % PAGE_ENTRIES != 0 ? last - 1 : newest->next;
  if (last % PAGE_ENTRIES == 0) {
    newest->next = spatial->first_free_page;
    spatial->first_free_page = last / PAGE_ENTRIES;
  }
}

static uint8_t notch(double notches) {
  return (uint8_t)brs_clamp(notches, 0, UINT8_MAX);
}

void brs_spatial_insert(brs_spatial *spatial, int index, brs_box box, double least_size) {
  brs_vec2 size = brs_box_size(box), middle = brs_box_center(box);
  double resolution = (fabs(middle.x) + fabs(middle.y)) * 0x1p-36; // far out, rounding would swallow a finer cell
  double width = brs_max(brs_max(size.x, size.y), brs_max(least_size, resolution));
  int exponent;
  frexp(brs_clamp(width, cell_size(0), cell_size(BRS_SPATIAL_LEVELS - 2)), &exponent);
  double side = cell_size(exponent - FINEST_EXPONENT);
  cell at = {coordinate(middle.x, side), coordinate(middle.y, side), exponent - FINEST_EXPONENT};

  const double epsilon = 0.01; // of a notch, for rounding
  brs_vec2 origin = origin_of(at, side);
  brs_vec2 low = brs_mul(brs_sub(box.min, origin), NOTCHES / side),
           high = brs_mul(brs_sub(box.max, origin), NOTCHES / side);
  int place = extend(spatial, bucket_of(spatial, at));
  *entry_at(spatial, place) = (entry){tag_of(at),
                                      index,
                                      notch(low.x - epsilon),
                                      notch(low.y - epsilon),
                                      notch(high.x + 1 + epsilon),
                                      notch(high.y + 1 + epsilon)};
  spatial->homes[index] = (home){at, place};
  spatial->level_counts[at.level]++;
}

void brs_spatial_remove(brs_spatial *spatial, int index) {
  home gone = spatial->homes[index];
  int *bucket = bucket_of(spatial, gone.cell);
  entry last = *entry_at(spatial, *bucket);
  *entry_at(spatial, gone.place) = last;
  spatial->homes[last.index].place = gone.place;
  shorten(spatial, bucket);
  spatial->level_counts[gone.cell.level]--;
}

// ---- Searches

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
  brs_vec2 nearest = {brs_max(before.x, after.x), brs_max(before.y, after.y)};
  brs_vec2 farthest = {brs_min(before.x, after.x), brs_min(before.y, after.y)};
  nearest =
      (brs_vec2){(nearest.x + fabs(nearest.x)) / 2, (nearest.y + fabs(nearest.y)) / 2}; // at least 0, with no branch
  return (int)(brs_dot(nearest, nearest) <= area->outer_squared) &
         (int)(brs_dot(farthest, farthest) >= area->inner_squared);
}

static inline shape in_notches(const shape *area, cell at, double size) {
  brs_vec2 origin = origin_of(at, size);
  double scale = NOTCHES / size;
  return (shape){{brs_mul(brs_sub(area->bounds.min, origin), scale), brs_mul(brs_sub(area->bounds.max, origin), scale)},
                 area->is_ring,
                 brs_mul(brs_sub(area->center, origin), scale),
                 area->inner_squared * scale * scale,
                 area->outer_squared * scale * scale};
}

static inline brs_box box_of(const entry *each) {
  return (brs_box){{each->left, each->top}, {each->right, each->bottom}};
}

static int search_cell(const brs_spatial *spatial, cell at, const shape *area, brs_sort_item *found) {
  int count = 0;
  uint32_t tag = tag_of(at);
  if (!touches(area, (brs_box){{0, 0}, {UINT8_MAX, UINT8_MAX}}))
    return 0;
  for (int last = *bucket_of(spatial, at); last != BRS_NONE; last = spatial->pages[last / PAGE_ENTRIES].next)
    for (const entry *end = entry_at(spatial, last), *each = end - last % PAGE_ENTRIES; each <= end; each++) {
      found[count].index = each->index; // with no branch to mispredict
      count += (int)(each->tag == tag) & (int)touches(area, box_of(each));
    }
  return count;
}

static int search_pages(const brs_spatial *spatial, const bool levels[BRS_SPATIAL_LEVELS], const shape *area,
                        brs_sort_item *found) {
  int count = 0;
  for (const page *sheet = spatial->pages; sheet < spatial->pages + spatial->pages_used; sheet++)
    for (const entry *each = sheet->entries; each < sheet->entries + PAGE_ENTRIES && each->index != BRS_NONE; each++) {
      if (!levels[each->tag >> 2 * TAG_BITS])
        continue;
      cell at = spatial->homes[each->index].cell;
      shape near = in_notches(area, at, cell_size(at.level));
      if (touches(&near, box_of(each)))
        found[count++].index = each->index;
    }
  return count;
}

// A level is searched cell by cell, unless it is quicker to read every page.
static int search(const brs_spatial *spatial, const shape *area, brs_sort_item *found) {
  bool is_left[BRS_SPATIAL_LEVELS] = {0}, any_is_left = false;
  int count = 0;
  for (int level = 0; level < BRS_SPATIAL_LEVELS; level++) {
    if (spatial->level_counts[level] == 0)
      continue;
    double size = cell_size(level);
    int64_t left = coordinate(area->bounds.min.x - size / 2, size),
            right = coordinate(area->bounds.max.x + size / 2, size);
    int64_t top = coordinate(area->bounds.min.y - size / 2, size),
            bottom = coordinate(area->bounds.max.y + size / 2, size);
    double columns = (double)(right - left + 1), rows = (double)(bottom - top + 1);
    is_left[level] =
        columns * rows > (double)PAGE_ENTRIES * spatial->pages_used || brs_max(columns, rows) > 1 << TAG_BITS;
    any_is_left = any_is_left || is_left[level];
    for (int64_t row = top; row <= bottom && !is_left[level]; row++)
      for (int64_t column = left; column <= right; column++) {
        cell at = {column, row, level};
        shape near = in_notches(area, at, size);
        count += search_cell(spatial, at, &near, found + count);
      }
  }
  return any_is_left ? count + search_pages(spatial, is_left, area, found + count) : count;
}

int brs_spatial_query(const brs_spatial *spatial, brs_box box, brs_sort_item *found) {
  return search(spatial, &(shape){.bounds = box}, found);
}

int brs_spatial_query_ring(const brs_spatial *spatial, brs_vec2 center, double inner, double outer,
                           brs_sort_item *found) {
  inner = brs_max(inner, 0);
  return search(spatial, &(shape){brs_box_around(center, outer), true, center, inner * inner, outer * outer}, found);
}
