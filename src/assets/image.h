// Pictures, immutable once made. Those that the renderer must upload are listed in a table.
#pragma once

#include "base/context.h"

typedef struct brs_image {
  int width, height;
  uint8_t *rgba;   // top row first, with straight alpha
  bool is_data;    // four channels of numbers, to be uploaded as they are
  int slot;        // in the table, or -1
  uint64_t serial; // no other image has had it, so a renderer can tell when a slot changes hands
  int references;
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
