#include "assets/art/book.h"

#include <stdio.h>
#include <string.h>

#define MAGIC "BRSBOOK\n"
#define VERSION 1
#define GRAIN 32 // a frame's sides are multiples of this

typedef struct cursor {
  const uint8_t *next, *end;
  bool is_short;
} cursor;

static const uint8_t *take(cursor *in, size_t size) {
  in->is_short = in->is_short || (size_t)(in->end - in->next) < size;
  return in->is_short ? NULL : (in->next += size) - size;
}

static uint32_t take_u32(cursor *in) {
  const uint8_t *bytes = take(in, 4);
  return bytes ? bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24 : 0;
}

// Anything larger than a limit is as good as any other.
static int take_count(cursor *in) {
  uint32_t count = take_u32(in);
  return count > INT16_MAX ? INT16_MAX : (int)count;
}

static float take_float(cursor *in) {
  uint32_t bits = take_u32(in);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static bool is_share(double value) {
  return value >= 0 && value <= 1;
}

static bool is_side(int side, int count) {
  return side > 0 && side <= BRS_MAX_BOOK_SIDE && side % GRAIN == 0 && side * count <= BRS_MAX_IMAGE_SIDE;
}

// Null, or what is wrong with it.
static const char *parse(cursor *in, brs_book *book) {
  take(in, strlen(MAGIC));
  if (take_u32(in) != VERSION)
    return "it is a book of a later version than this library reads";
  book->frames = take_count(in);
  book->columns = take_count(in);
  book->width = take_count(in);
  book->height = take_count(in);
  book->loops = take_u32(in) != 0;
  book->origin.x = take_float(in);
  book->origin.y = take_float(in);
  book->motion_range = take_float(in);
  if (book->frames < 2 || book->frames > BRS_MAX_BOOK_FRAMES)
    return "a book has from 2 to 64 frames";
  if (book->columns < 1 || !is_side(book->width, book->columns) ||
      !is_side(book->height, (book->frames + book->columns - 1) / book->columns))
    return "a book's frames are multiples of 32 pixels, up to 1024 a side and 8192 a sheet";
  bool is_sound = is_share(book->origin.x) && is_share(book->origin.y) && is_share(book->motion_range);
  for (int i = 0; i < book->frames; i++) {
    float time = book->times[i] = take_float(in), scale = book->scales[i] = take_float(in);
    bool is_last = i == book->frames - 1;
    is_sound = is_sound && (i == 0 ? time == 0 : time > book->times[i - 1]) && is_share(scale) &&
               (is_last && !book->loops ? time == 1 : time < 1);
  }
  for (brs_plane plane = 0; plane < BRS_PLANE_COUNT; plane++) {
    book->planes[plane].size = take_u32(in);
    book->planes[plane].data = take(in, book->planes[plane].size);
  }
  return is_sound ? NULL : "its times or sizes are damaged";
}

bool brs_is_book(const void *bytes, size_t size) {
  return size >= strlen(MAGIC) && memcmp(bytes, MAGIC, strlen(MAGIC)) == 0;
}

brs_image *brs_book_read(const brs_context *context, brs_image_table *table, const void *bytes, size_t size,
                         char *error, size_t error_capacity) {
  // The book and a copy of the file take the place of the pixels.
  brs_image *image = brs_image_create(context, table, (int)((sizeof(brs_book) + size + 3) / 4), 1);
  if (!image)
    return NULL;
  brs_book *book = (brs_book *)image->rgba;
  const uint8_t *copy = memcpy(book + 1, bytes, size);
  cursor in = {copy, copy + size, false};
  const char *fault = parse(&in, book);
  if (fault || in.is_short) {
    snprintf(error, error_capacity, "%s", in.is_short ? "it is cut short" : fault);
    brs_image_release(context, table, image);
    return NULL;
  }
  image->book = book;
  image->width = image->height = 0;
  return image;
}
