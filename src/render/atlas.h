// Every picture of the assets in one array texture, so that no draw has to stop for another texture.
#pragma once

#include "assets/art/image.h"
#include "render/table.h"

typedef struct brs_cell {
  uint64_t serial; // of the image that it holds, or 0
  brs_rect place;  // smaller than the image if that is larger than a page
  int page;
} brs_cell;

typedef struct brs_atlas {
  GLuint texture;
  int pages;
  brs_cell *cells; // by the images' slots
  int cell_capacity;
  int page, shelf_x, shelf_y, shelf_height; // where the next cell goes
} brs_atlas;

// Uploads the images that are new. Older ones may move.
bool brs_atlas_update(const brs_gl *gl, brs_atlas *atlas, const brs_image_table *images, const brs_context *context,
                      size_t *bytes_uploaded);

static inline const brs_cell *brs_cell_of(const brs_atlas *atlas, const brs_image *image) {
  return &atlas->cells[image->slot];
}

static inline brs_texel brs_cell_texel(const brs_cell *cell) {
  return brs_floats(cell->place.x, cell->place.y, cell->place.width, cell->place.height);
}
