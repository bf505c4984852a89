#include "scene/books.h"

#include "base/sort.h"
#include "scene/mipmaps.h"

#include <string.h>

// ---- Places

typedef struct gap {
  int page;
  brs_rect area;
} gap;

typedef struct packing {
  gap *gaps; // with room for two a cell
  int count, pages;
} packing;

// Cells come tallest first. Each takes the corner of the first gap that holds it, and leaves one beside it and one
// below.
static brs_gpu_vec3 place_cell(packing *p, int width, int height) {
  gap *at = p->gaps;
  while (at < p->gaps + p->count && (at->area.width < width || at->area.height < height))
    at++;
  if (at == p->gaps + p->count)
    p->gaps[p->count++] = (gap){p->pages++, {0, 0, BRS_BOOK_PAGE, BRS_BOOK_PAGE}};
  brs_rect was = at->area;
  p->gaps[p->count++] = (gap){at->page, {was.x, was.y + height, was.width, was.height - height}};
  at->area = (brs_rect){was.x + width, was.y, was.width - width, height};
  return (brs_gpu_vec3){(float)was.x, (float)was.y, (float)at->page};
}

// The heat's cells hold the cover too.
static brs_gpu_vec3 *places_of(brs_shelved_book *shelved, brs_plane plane) {
  return plane == BRS_PLANE_LIGHT ? shelved->light : plane == BRS_PLANE_MOTION ? shelved->motion : shelved->fire;
}

static int cell_count(const brs_book *book, brs_plane plane) {
  return plane <= BRS_PLANE_COVER ? (book->frames + 1) / 2 : book->frames;
}

// `order` has room for twice the planes of all the books. Returns the number of pages.
static int place_books(brs_books *books, const brs_image *const *images, brs_sort_item *order, gap *gaps) {
  int count = 0;
  for (int i = 0; i < BRS_PLANE_COUNT * books->count; i++) {
    int height = images[i / BRS_PLANE_COUNT]->book->height >> brs_plane_halvings(i % BRS_PLANE_COUNT);
    if (i % BRS_PLANE_COUNT != BRS_PLANE_COVER)
      order[count++] = (brs_sort_item){BRS_MAX_BOOK_SIDE - height, i};
  }
  brs_sort(order, count);
  packing pages = {.gaps = gaps};
  for (const brs_sort_item *item = order; item < order + count; item++) {
    const brs_book *book = images[item->index / BRS_PLANE_COUNT]->book;
    brs_plane plane = item->index % BRS_PLANE_COUNT;
    brs_gpu_vec3 *places = places_of(&books->shelved[item->index / BRS_PLANE_COUNT], plane);
    for (int i = 0, halvings = brs_plane_halvings(plane); i < cell_count(book, plane); i++)
      places[i] = place_cell(&pages, brs_padded(book->width >> halvings), brs_padded(book->height >> halvings));
  }
  return pages.pages > 0 ? pages.pages : 1;
}

// ---- Pixels

// A damaged plane gives a warning, and a null sheet. False if memory ran out.
static bool decode_plane(const brs_context *context, const brs_book *book, brs_plane plane, brs_image **out) {
  char error[BRS_MAX_TEXT] = "its size is not that of its frames";
  int halvings = brs_plane_halvings(plane), rows = (book->frames + book->columns - 1) / book->columns;
  brs_image *sheet = *out =
      brs_image_decode(context, NULL, book->planes[plane].data, book->planes[plane].size, error, sizeof error);
  if (sheet && sheet->width == book->columns * book->width >> halvings &&
      sheet->height == rows * book->height >> halvings)
    return true;
  brs_image_release(context, NULL, sheet);
  *out = NULL;
  if (strcmp(error, "out of memory") == 0)
    return false;
  brs_log(context, BRS_WARNING, "", 0, "a book is left blank, since a plane of it cannot be read: %s", error);
  return true;
}

// Copies `channels` of a frame into a cell's, from the first of each on.
static void copy_frame(uint8_t *cell, const brs_image *sheet, const brs_book *book, brs_plane plane, int frame,
                       int channels) {
  int width = book->width >> brs_plane_halvings(plane), height = book->height >> brs_plane_halvings(plane);
  for (int y = 0; sheet && frame < book->frames && y < height; y++) {
    const uint8_t *in = brs_image_pixel(sheet, frame % book->columns * width, frame / book->columns * height + y);
    uint8_t *out = cell + (size_t)4 * brs_padded(width) * y;
    if (channels == 4)
      memcpy(out, in, (size_t)4 * width);
    for (int x = 0; channels == 1 && x < 4 * width; x += 4)
      out[x] = in[x];
  }
}

static bool upload_plane(const brs_books *books, const brs_device *device, const brs_book *book, brs_plane plane,
                         const brs_gpu_vec3 *places, uint8_t *cell) {
  bool is_fire = plane == BRS_PLANE_HEAT;
  brs_image *sheet = NULL, *cover = NULL;
  bool is_decoded = decode_plane(device->context, book, plane, &sheet) &&
                    (!is_fire || decode_plane(device->context, book, BRS_PLANE_COVER, &cover));
  int width = brs_padded(book->width >> brs_plane_halvings(plane)),
      height = brs_padded(book->height >> brs_plane_halvings(plane));
  for (int i = 0; i < cell_count(book, plane) && is_decoded; i++) {
    memset(cell, 0, (size_t)4 * width * height);
    for (int channel = 0; channel < 4 && is_fire; channel++)
      copy_frame(cell + channel, channel % 2 ? cover : sheet, book, plane, 2 * i + channel / 2, 1);
    if (!is_fire)
      copy_frame(cell, sheet, book, plane, i, 4);
    brs_rect area = {(int)places[i].x, (int)places[i].y, width, height};
    brs_upload_mipmaps(device, BRS_TEXTURE_BOOKS, area, (int)places[i].z, cell, books->halvings,
                       BRS_ATLAS_TOP_LEVEL - books->halvings);
  }
  brs_image_release(device->context, NULL, sheet);
  brs_image_release(device->context, NULL, cover);
  return is_decoded;
}

static bool upload_books(brs_books *books, const brs_device *device, const brs_image *const *images,
                         brs_sort_item *order) {
  gap *gaps =
      brs_alloc(device->context, (size_t)2 * BRS_PLANE_COUNT * BRS_MAX_BOOK_FRAMES * books->count, sizeof *gaps);
  if (!gaps)
    return false;
  books->pages = place_books(books, images, order, gaps);
  brs_free(device->context, gaps);
  uint8_t *cell = brs_alloc(device->context, books->count ? (size_t)BRS_MAX_BOOK_SIDE * BRS_MAX_BOOK_SIDE : 0, 4);
  bool fits =
      books->pages <= device->max_pages ||
      brs_refuse(device->context, "the books that are loaded need more than the driver's %d pages", device->max_pages);
  int side = books->count ? BRS_BOOK_PAGE >> books->halvings : 1 << BRS_ATLAS_TOP_LEVEL;
  for (int level = 0; level <= BRS_ATLAS_TOP_LEVEL && fits; level++)
    brs_send(device,
             (brs_upload){BRS_TEXTURE_BOOKS, level, {0, 0, side >> level, side >> level}, .pages = books->pages});
  for (int i = 0; i < books->count && fits && cell; i++) {
    for (brs_plane plane = 0; plane < BRS_PLANE_COUNT && fits; plane++)
      if (plane != BRS_PLANE_COVER)
        fits = upload_plane(books, device, images[i]->book, plane, places_of(&books->shelved[i], plane), cell);
    books->shelved[i].serial = images[i]->serial;
  }
  brs_free(device->context, cell);
  return fits && cell;
}

bool brs_books_update(brs_books *books, const brs_device *device, const brs_image_table *images, int halvings) {
  const brs_context *context = device->context;
  const brs_image **found = brs_alloc(context, (size_t)images->count, sizeof(brs_image *));
  int count = 0;
  bool is_same = books->pages > 0 && halvings == books->halvings;
  for (int slot = 0; found && slot < images->count; slot++)
    if (images->slots[slot] && images->slots[slot]->book) {
      is_same = is_same && count < books->count && books->shelved[count].serial == images->slots[slot]->serial;
      found[count++] = images->slots[slot];
    }
  bool is_well = found && is_same && count == books->count;
  if (found && !is_well) {
    brs_sort_item *order = brs_alloc(context, 2 * (size_t)BRS_PLANE_COUNT * count, sizeof *order);
    is_well = order && brs_reserve(context, &books->shelved, &books->capacity, count, sizeof *books->shelved);
    books->count = is_well ? count : 0;
    books->halvings = halvings;
    is_well = is_well && upload_books(books, device, found, order);
    books->pages = is_well ? books->pages : 0;
    brs_free(context, order);
  }
  brs_free(context, found);
  return is_well;
}

// ---- Records

int brs_add_book(brs_table *table, const brs_books *books, const brs_image *image) {
  const brs_book *book = image->book;
  const brs_shelved_book *shelved = books->shelved;
  while (shelved->serial != image->serial)
    shelved++;
  brs_book_record record = {
      .size = {(float)book->width, (float)book->height},
      .origin = brs_to_vec2(book->origin),
      .frames = book->frames,
      .loops = book->loops,
      .is_round = brs_is_round(book),
      .motion_range = book->motion_range,
      .halvings = (float)books->halvings,
  };
  int first = brs_table_add(table, &record, sizeof record);
  for (int i = 0; i < book->frames + book->loops; i++) { // a loop ends on its first frame again
    int n = i % book->frames;
    brs_book_frame_record frame = {shelved->fire[n / 2], i < book->frames ? book->times[n] : 1,
                                   shelved->light[n],    book->scales[n],
                                   shelved->motion[n],   (float)(n % 2)};
    brs_table_add(table, &frame, sizeof frame);
  }
  return first;
}
