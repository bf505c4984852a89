// The frames of every book, in an array texture of their own, which is half as wide and high at low quality.
#pragma once

#include "assets/art/book.h"
#include "scene/table.h"

// Where a book's frames are, in texels at full size. Frame 2n has its heat and cover in red and green, and frame
// 2n + 1 in the same texels' blue and alpha.
typedef struct brs_shelved_book {
  uint64_t serial; // of the image that it holds, or 0
  brs_gpu_vec3 fire[BRS_MAX_BOOK_FRAMES / 2], light[BRS_MAX_BOOK_FRAMES], motion[BRS_MAX_BOOK_FRAMES];
} brs_shelved_book;

typedef struct brs_books {
  brs_shelved_book *shelved; // in the order of their images' slots
  int count, capacity;
  int pages, halvings;
} brs_books;

// Decodes and uploads all the books, if any has come or gone, or `halvings` has changed.
bool brs_books_update(brs_books *books, const brs_device *device, const brs_image_table *images, int halvings);

// Adds the book's record, and after it those of its frames. Returns the first texel.
int brs_add_book(brs_table *table, const brs_books *books, const brs_image *image);
