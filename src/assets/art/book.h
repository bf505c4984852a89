// A book is a baked simulation of fire: docs/books.md has its format. Loading only checks it. Its planes stay packed
// until a renderer wants them, so a server never decodes one.
#pragma once

#include "assets/art/image.h"

#include <brisance/assets.h>

#define BRS_MAX_BOOK_FRAMES 64
#define BRS_MAX_BOOK_SIDE 1024 // of a frame

typedef enum brs_plane {
  BRS_PLANE_HEAT,
  BRS_PLANE_COVER,
  BRS_PLANE_LIGHT,
  BRS_PLANE_MOTION,
  BRS_PLANE_COUNT
} brs_plane;

typedef struct brs_book {
  int frames, columns;
  int width, height; // of a frame
  bool loops;
  brs_vec2 origin; // from 0 to 1 over a frame
  float motion_range;
  float times[BRS_MAX_BOOK_FRAMES], scales[BRS_MAX_BOOK_FRAMES];
  brs_bytes planes[BRS_PLANE_COUNT];
} brs_book;

// A ball has no way up, so it can be turned any way.
static inline bool brs_is_round(const brs_book *book) {
  return book->origin.x == 0.5 && book->origin.y == 0.5 && book->width == book->height;
}

// How many times smaller than the heat's a plane's frames are, as a power of two.
static inline int brs_plane_halvings(brs_plane plane) {
  return plane == BRS_PLANE_MOTION ? 2 : plane == BRS_PLANE_LIGHT;
}

bool brs_is_book(const void *bytes, size_t size);

// An image with no pixels but a `book`, as brs_image_decode would make it.
brs_image *brs_book_read(const brs_context *context, brs_image_table *table, const void *bytes, size_t size,
                         char *error, size_t error_capacity);
