// Pictures in memory: 8-bit RGBA, top row first.
#pragma once

#include <stdio.h>

#include <brisance/assets.h>

#define PICTURE_MAX_SIDE 16384

typedef struct picture {
  uint8_t *rgba;
  int width, height;
} picture;

// All three log their failures. A new picture is transparent black, and saving is atomic.
bool picture_create(picture *out, int width, int height, brs_logger logger);
bool picture_load(picture *out, const char *path, brs_logger logger);
bool picture_save_png(const picture *self, const char *path, brs_logger logger);
void picture_free(picture *self);

// Any picture that a hull can show, or a WebP. `path` is for the log. One that is wholly transparent may be refused.
bool picture_decode(picture *out, brs_bytes file, const char *path, brs_logger logger);
bool picture_is_webp(brs_bytes file);

// A PNG file in memory, for the caller to free. Its data is null if memory ran out.
brs_bytes picture_encode_png(const picture *self);

// False if memory ran out. A failed write shows in the stream's error flag.
bool picture_write_png(const picture *self, FILE *stream);

static inline uint8_t *picture_at(const picture *self, int x, int y) {
  return self->rgba + 4 * ((size_t)y * (size_t)self->width + (size_t)x);
}

// Copies all of `source`, which must fit, with its top left corner at x, y.
void picture_paste(picture *self, const picture *source, int x, int y);
