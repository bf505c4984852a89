// Every picture of the assets in one array texture, so that no draw has to stop for another texture.
#pragma once

#include "assets/art/image.h"
#include "scene/records.h"
#include "scene/upload.h"

typedef struct brs_cell {
  uint64_t serial; // of the image that it holds, or 0
  brs_rect place;  // smaller than the image if that is larger than a page
  int page;
} brs_cell;

typedef struct brs_atlas {
  int side, pages;
  brs_cell *cells; // by the images' slots
  int cell_capacity;
  int page, shelf_x, shelf_y, shelf_height; // where the next cell goes
} brs_atlas;

// Uploads the images that are new. Older ones may move.
bool brs_atlas_update(brs_atlas *atlas, const brs_device *device, const brs_image_table *images);

static inline const brs_cell *brs_cell_of(const brs_atlas *atlas, const brs_image *image) {
  return &atlas->cells[image->slot];
}

static inline brs_gpu_vec4 brs_cell_to_vec4(const brs_cell *cell) {
  return brs_to_vec4(cell->place.x, cell->place.y, cell->place.width, cell->place.height);
}
