// A book in memory, and what is done to it. docs/books.md gives the meaning of each plane, and the file's format.
#pragma once

#include <stdio.h>

#include "bake/fire.h"

typedef enum plane_kind { PLANE_HEAT, PLANE_COVER, PLANE_LIGHT, PLANE_MOTION, PLANE_COUNT } plane_kind;

// Pixels at a frame's edge that stay empty: one block of a JPEG, so that no ringing reaches them.
#define BOOK_MARGIN 8
#define BOOK_MOTION_RANGE 0.125F

// A sheet of all the frames.
typedef struct plane {
  uint8_t *texels;
  int width, height, channels; // of one frame
} plane;

typedef struct book {
  int frames, columns, rows;
  bool loops;
  float origin_x, origin_y;
  float times[FIRE_STEPS], scales[FIRE_STEPS];
  plane planes[PLANE_COUNT];
} book;

// False if memory ran out. Either way it must be freed.
bool book_create(book *out, int frames, int width, int height);
void book_free(book *self);

// False if memory ran out. A failed write shows in the stream's error flag.
bool book_write(const book *self, FILE *stream);

static inline uint8_t *book_texel(const book *self, plane_kind kind, int frame, int x, int y) {
  const plane *p = &self->planes[kind];
  int across = frame % self->columns * p->width + x, down = frame / self->columns * p->height + y;
  return p->texels + (size_t)(down * self->columns * p->width + across) * (size_t)p->channels;
}

static inline uint8_t unsigned_byte(float value) {
  return (uint8_t)(255 * saturate(value) + 0.5F);
}

// From -1 to 1, with 0 exactly at 128.
static inline uint8_t signed_byte(float value) {
  return unsigned_byte((128 + 127 * greater(value, -1)) / 255);
}

// ---- The parts, each in the file that its name starts with

// Fills a frame's heat, cover and light from the fire as it is now.
void render_frame(book *self, int frame, fire *subject);

// Fills all the motion from the other planes.
void motion_find(book *self, int threads);

// Every frame as the stock ramp and a light from the upper left show it: on black, and below that on a nebula.
bool preview_save(const book *self, const char *path, brs_logger logger);
