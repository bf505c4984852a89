// Pictures, immutable once made. Those that the renderer must upload are listed in a table.
#pragma once

#include "base/context.h"

#define BRS_MAX_IMAGE_SIDE 8192

typedef struct brs_image {
  int width, height;
  uint8_t *rgba;   // top row first, with straight alpha
  bool is_data;    // four channels of numbers, to be uploaded as they are
  int slot;        // in the table, or -1
  uint64_t serial; // no other image has had it, so a renderer can tell when a slot changes hands
  int references;
  const struct brs_book *book; // if it is one, and then it has no pixels
} brs_image;

typedef struct brs_image_table {
  brs_image **slots; // null where free
  int count, capacity;
  uint64_t last_serial;
} brs_image_table;

// A clear picture with one reference. With a table, it takes a slot there until its last reference goes.
brs_image *brs_image_create(const brs_context *context, brs_image_table *table, int width, int height);
const brs_image *brs_image_retain(const brs_image *image); // both take null
void brs_image_release(const brs_context *context, brs_image_table *table, const brs_image *image);

// PNG, JPEG, TGA, BMP or DDS. On failure it logs nothing but a lack of memory, and puts the cause in `error`.
brs_image *brs_image_decode(const brs_context *context, brs_image_table *table, const void *bytes, size_t size,
                            char *error, size_t error_capacity);

// A copy of a region, which must lie inside the picture, turned anticlockwise by `quarter_turns`.
brs_image *brs_image_cut(const brs_context *context, brs_image_table *table, const uint8_t *rgba, int width,
                         brs_rect region, int quarter_turns);

// A copy of a region at another size, smoothly filtered. It is in no table.
brs_image *brs_image_resample(const brs_context *context, const brs_image *image, brs_rect region, int width,
                              int height);

// The pixels that are not clear; empty if there are none.
brs_rect brs_opaque_bounds(const brs_image *image);

static inline uint8_t *brs_image_pixel(const brs_image *image, int x, int y) {
  return image->rgba + 4 * ((size_t)y * image->width + x);
}
