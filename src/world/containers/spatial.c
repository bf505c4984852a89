#include "world/containers/spatial.h"

#include "base/maths.h"
#include "world/containers/pool.h"

#include <string.h>

#define FINEST_EXPONENT (-16) // level 0 has cells of 2^-16 units
#define PAGE_ENTRIES 21       // which make a page 256 bytes

#define BATCH_CELLS 32

// An entry's box is rounded outwards to this many notches to a cell's side, counted from half a cell before its corner.
#define NOTCHES 127

// Columns and rows wrap round in a tag, so a search that is wider than that cannot go by them.
#define TAG_BITS 12

typedef struct brs_spatial_home {
  int64_t column, row;
  int level;
  int place; // of the entry whose home this is: its page * PAGE_ENTRIES, plus its place there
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

static double power_of_two(int exponent) {
  uint64_t bits = (uint64_t)(exponent + 1023) << 52;
  double power;
  memcpy(&power, &bits, sizeof power);
  return power;
}

static double cell_size(int level) {
  return power_of_two(level + FINEST_EXPONENT);
}

// The finest whose cells are wider.
static int level_for(double width) {
  width = brs_clamp(width, cell_size(0), cell_size(BRS_SPATIAL_LEVELS - 2));
  uint64_t bits;
  memcpy(&bits, &width, sizeof bits);
  return (int)(bits >> 52) - 1022 - FINEST_EXPONENT;
}

static int64_t coordinate(double position, double size) {
  double exact = brs_clamp(position / size, -0x1p61, 0x1p61);
  return (int64_t)exact - ((double)(int64_t)exact > exact);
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
  spatial->homes = brs_alloc(context, (size_t)capacity, sizeof(cell));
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
      *bucket_of(spatial, spatial->homes[each->entries[0].index]) = BRS_NONE;
  memset(spatial->level_counts, 0, sizeof spatial->level_counts);
  spatial->pages_used = 0;
  spatial->first_free_page = BRS_NONE;
}

void brs_spatial_copy(brs_spatial *to, const brs_spatial *from, int indices) {
  brs_spatial own = *to;
  *to = *from;
  to->homes = memcpy(own.homes, from->homes, (size_t)indices * sizeof(cell));
  to->pages = memcpy(own.pages, from->pages, (size_t)from->pages_used * sizeof(page));
  to->buckets = memcpy(own.buckets, from->buckets, (size_t)from->bucket_count * sizeof(int));
}

size_t brs_spatial_bytes(const brs_spatial *spatial) {
  return (size_t)spatial->capacity * sizeof(cell) + (size_t)spatial->page_capacity * sizeof(page) +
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

static cell cell_for(brs_box box, double least_size) {
  brs_vec2 size = brs_box_size(box), middle = brs_box_center(box);
  double resolution = (fabs(middle.x) + fabs(middle.y)) * 0x1p-36; // far out, rounding would swallow a finer cell
  int level = level_for(brs_max(brs_max(size.x, size.y), brs_max(least_size, resolution)));
  return (cell){coordinate(middle.x, cell_size(level)), coordinate(middle.y, cell_size(level)), level, BRS_NONE};
}

static entry entry_for(int index, brs_box box, cell at) {
  const double epsilon = 0.01; // of a notch, for rounding
  double side = cell_size(at.level);
  brs_vec2 origin = origin_of(at, side);
  brs_vec2 low = brs_mul(brs_sub(box.min, origin), NOTCHES / side),
           high = brs_mul(brs_sub(box.max, origin), NOTCHES / side);
  return (entry){tag_of(at),
                 index,
                 notch(low.x - epsilon),
                 notch(low.y - epsilon),
                 notch(high.x + 1 + epsilon),
                 notch(high.y + 1 + epsilon)};
}

static void insert_in(brs_spatial *spatial, int index, brs_box box, cell at) {
  at.place = extend(spatial, bucket_of(spatial, at));
  *entry_at(spatial, at.place) = entry_for(index, box, at);
  spatial->homes[index] = at;
  spatial->level_counts[at.level]++;
}

void brs_spatial_insert(brs_spatial *spatial, int index, brs_box box, double least_size) {
  insert_in(spatial, index, box, cell_for(box, least_size));
}

void brs_spatial_remove(brs_spatial *spatial, int index) {
  cell gone = spatial->homes[index];
  int *bucket = bucket_of(spatial, gone);
  entry last = *entry_at(spatial, *bucket);
  *entry_at(spatial, gone.place) = last;
  spatial->homes[last.index].place = gone.place;
  shorten(spatial, bucket);
  spatial->level_counts[gone.level]--;
}

void brs_spatial_prefetch(const brs_spatial *spatial, int index) {
  brs_prefetch(&spatial->homes[index], sizeof(cell));
}

void brs_spatial_prefetch_entry(const brs_spatial *spatial, int index) {
  brs_prefetch(entry_at(spatial, spatial->homes[index].place), sizeof(entry));
}

void brs_spatial_move(brs_spatial *spatial, int index, brs_box box, double least_size) {
  cell was = spatial->homes[index], at = cell_for(box, least_size);
  if (at.column == was.column && at.row == was.row && at.level == was.level) {
    *entry_at(spatial, was.place) = entry_for(index, box, at);
    return;
  }
  brs_spatial_remove(spatial, index);
  insert_in(spatial, index, box, at);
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

// Cells that are being searched. They take turns of a page each, so that each page is fetched while others are read.
typedef struct batch {
  struct visit {
    shape area; // in its notches
    uint32_t tag;
    int last; // of the entries that are still to be read
  } visits[BATCH_CELLS];
  int count;
} batch;

static void add_cell(const brs_spatial *spatial, batch *cells, cell at, shape area) {
  int last = touches(&area, (brs_box){{0, 0}, {UINT8_MAX, UINT8_MAX}}) ? *bucket_of(spatial, at) : BRS_NONE;
  if (last == BRS_NONE)
    return;
  brs_prefetch(&spatial->pages[last / PAGE_ENTRIES], sizeof(page));
  cells->visits[cells->count++] = (struct visit){area, tag_of(at), last};
}

static int search_page(const brs_spatial *spatial, struct visit visit, brs_sort_item *found) {
  int count = 0;
  for (const entry *end = entry_at(spatial, visit.last), *each = end - visit.last % PAGE_ENTRIES; each <= end; each++) {
    found[count].index = each->index; // with no branch to mispredict
    count += (int)(each->tag == visit.tag) & (int)touches(&visit.area, box_of(each));
  }
  return count;
}

// Leaves the batch empty.
static int search_cells(const brs_spatial *spatial, batch *cells, brs_sort_item *found) {
  int count = 0;
  while (cells->count > 0)
    for (struct visit *visit = cells->visits; visit < cells->visits + cells->count;) {
      count += search_page(spatial, *visit, found + count);
      visit->last = spatial->pages[visit->last / PAGE_ENTRIES].next;
      if (visit->last == BRS_NONE)
        *visit = cells->visits[--cells->count];
      else
        brs_prefetch(&spatial->pages[visit++->last / PAGE_ENTRIES], sizeof(page));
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
      cell at = spatial->homes[each->index];
      shape near = in_notches(area, at, cell_size(at.level));
      if (touches(&near, box_of(each)))
        found[count++].index = each->index;
    }
  return count;
}

// A level is searched cell by cell, unless it is quicker to read every page.
static int search(const brs_spatial *spatial, const shape *area, brs_sort_item *found) {
  bool is_left[BRS_SPATIAL_LEVELS] = {0}, any_is_left = false;
  batch cells;
  cells.count = 0;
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
        cell at = {column, row, level, BRS_NONE};
        add_cell(spatial, &cells, at, in_notches(area, at, size));
        if (cells.count == BATCH_CELLS)
          count += search_cells(spatial, &cells, found + count);
      }
  }
  count += search_cells(spatial, &cells, found + count);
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
