// How a scene gets its pictures and records to whatever draws it.
#pragma once

#include "base/context.h"

typedef enum brs_texture {
  BRS_TEXTURE_FRAME,   // records, as four 32-bit words a texel
  BRS_TEXTURE_CATALOG, // likewise
  BRS_TEXTURE_CURVES,  // four floats
  BRS_TEXTURE_NOISE,   // four floats, in three dimensions
  BRS_TEXTURE_DAMAGE,  // four bytes
  BRS_TEXTURE_ATLAS,   // four bytes, in pages, with mipmaps
  BRS_TEXTURE_BOOKS,   // likewise
  BRS_TEXTURE_COUNT
} brs_texture;

// With no pixels, it gives a level this size, and what the level held is lost.
typedef struct brs_upload {
  brs_texture texture;
  int level;
  brs_rect area;
  int first_page, pages;
  const void *pixels;
} brs_upload;

#define BRS_WIDEST_POINT 32

typedef struct brs_device {
  const brs_context *context;
  int max_side, max_pages; // of a texture
  void (*upload)(void *user, brs_upload upload);
  void *user;
  bool has_points; // as wide as BRS_WIDEST_POINT
} brs_device;

// The width of the tables of records, and of the atlas: as much as OpenGL ES 3.0 promises, if the device has it.
static inline int brs_texture_side(const brs_device *device) {
  return device->max_side < 2048 ? 1024 : 2048;
}

static inline void brs_send(const brs_device *device, brs_upload upload) {
  device->upload(device->user, upload);
}
