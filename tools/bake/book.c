// A book's memory and its file.
#include "bake/book.h"

#include <stdlib.h>
#include <string.h>

#include <glib.h>
#include <stb_image_write.h>

#define VERSION 1

static const struct {
  int divisor, channels;
  int quality; // of its JPEG, or 0 for a PNG; stb halves the colour's resolution at 90 and below
} layouts[PLANE_COUNT] = {
    [PLANE_HEAT] = {1, 1, 94},
    [PLANE_COVER] = {1, 1, 93},
    [PLANE_LIGHT] = {2, 3, 92},
    [PLANE_MOTION] = {4, 3, 0},
};

bool book_create(book *out, int frames, int width, int height) {
  int rows = (int)sqrt(frames);
  while (frames % rows > 0 && rows * rows * 2 > frames) // prefers a sheet with no gap
    rows--;
  *out = (book){.frames = frames, .columns = (frames + rows - 1) / rows};
  out->rows = (frames + out->columns - 1) / out->columns;
  for (int kind = 0; kind < PLANE_COUNT; kind++) {
    plane *p = &out->planes[kind];
    *p = (plane){NULL, width / layouts[kind].divisor, height / layouts[kind].divisor, layouts[kind].channels};
    p->texels = calloc((size_t)(out->columns * out->rows) * (size_t)(p->width * p->height), (size_t)p->channels);
    if (!p->texels)
      return false;
  }
  return true;
}

void book_free(book *self) {
  for (int kind = 0; kind < PLANE_COUNT; kind++)
    free(self->planes[kind].texels);
}

static void write_integer(FILE *stream, uint32_t value) {
  value = GUINT32_TO_LE(value);
  fwrite(&value, sizeof value, 1, stream);
}

static void write_float(FILE *stream, float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  write_integer(stream, bits);
}

static void append(void *array, void *bytes, int size) {
  g_byte_array_append(array, bytes, (guint)size);
}

static bool write_plane(const book *self, plane_kind kind, FILE *stream) {
  const plane *p = &self->planes[kind];
  int width = self->columns * p->width, height = self->rows * p->height, quality = layouts[kind].quality;
  GByteArray *image = g_byte_array_new();
  bool encoded = quality ? stbi_write_jpg_to_func(append, image, width, height, p->channels, p->texels, quality)
                         : stbi_write_png_to_func(append, image, width, height, p->channels, p->texels, 0);
  if (encoded) {
    write_integer(stream, image->len);
    fwrite(image->data, 1, image->len, stream);
  }
  g_byte_array_unref(image);
  return encoded;
}

bool book_write(const book *self, FILE *stream) {
  const plane *heat = &self->planes[PLANE_HEAT];
  fputs("BRSBOOK\n", stream);
  int integers[] = {VERSION, self->frames, self->columns, heat->width, heat->height, self->loops};
  for (size_t i = 0; i < G_N_ELEMENTS(integers); i++)
    write_integer(stream, (uint32_t)integers[i]);
  write_float(stream, self->origin_x);
  write_float(stream, self->origin_y);
  write_float(stream, BOOK_MOTION_RANGE);
  for (int frame = 0; frame < self->frames; frame++) {
    write_float(stream, self->times[frame]);
    write_float(stream, self->scales[frame]);
  }
  for (plane_kind kind = 0; kind < PLANE_COUNT; kind++)
    if (!write_plane(self, kind, stream))
      return false;
  return true;
}
