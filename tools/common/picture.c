#include "common/picture.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image.h>
#include <stb_image_write.h>

#include "common/atomic_file.h"
#include "common/report.h"

#define MAX_PIXELS (1 << 27) // stb counts a picture's bytes in an int

static bool check_size(int width, int height, const char *path, brs_logger logger) {
  if (width <= PICTURE_MAX_SIDE && height <= PICTURE_MAX_SIDE && width * height <= MAX_PIXELS)
    return true;
  return report_error(logger, path, "a picture of %d x %d is past the limit of %d pixels a side and %d in all", width,
                      height, PICTURE_MAX_SIDE, MAX_PIXELS);
}

bool picture_create(picture *out, int width, int height, brs_logger logger) {
  *out = (picture){.width = width, .height = height};
  if (!check_size(width, height, "", logger))
    return false;
  out->rgba = calloc((size_t)width * (size_t)height, 4);
  return out->rgba || report_error(logger, "", "out of memory");
}

bool picture_load(picture *out, const char *path, brs_logger logger) {
  *out = (picture){0};
  FILE *file = fopen(path, "rb");
  if (!file)
    return report_error(logger, path, "cannot read it: %s", strerror(errno));
  bool known = stbi_info_from_file(file, &out->width, &out->height, NULL);
  bool too_large = known && !check_size(out->width, out->height, path, logger);
  if (known && !too_large)
    out->rgba = stbi_load_from_file(file, &out->width, &out->height, NULL, 4);
  fclose(file);
  if (!out->rgba && !too_large)
    report_error(logger, path, "it is not a sound PNG, JPEG, TGA or BMP picture");
  return out->rgba != NULL;
}

static void write_to_stream(void *stream, void *bytes, int size) {
  fwrite(bytes, 1, (size_t)size, stream);
}

bool picture_write_png(const picture *self, FILE *stream) {
  return stbi_write_png_to_func(write_to_stream, stream, self->width, self->height, 4, self->rgba, 0);
}

static void keep_copy(void *png, void *bytes, int size) {
  *(brs_bytes *)png = (brs_bytes){g_memdup2(bytes, (size_t)size), (size_t)size};
}

// stb hands over the whole file in one call.
brs_bytes picture_encode_png(const picture *self) {
  brs_bytes png = {0};
  stbi_write_png_to_func(keep_copy, &png, self->width, self->height, 4, self->rgba, 0);
  return png;
}

bool picture_save_png(const picture *self, const char *path, brs_logger logger) {
  atomic_file file;
  if (!atomic_open(&file, path, logger))
    return false;
  if (picture_write_png(self, file.stream))
    return atomic_commit(&file);
  atomic_abort(&file);
  return report_error(logger, path, "out of memory");
}

void picture_free(picture *self) {
  free(self->rgba);
  *self = (picture){0};
}

void picture_paste(picture *self, const picture *source, int x, int y) {
  for (int row = 0; row < source->height; row++)
    memcpy(picture_at(self, x, y + row), picture_at(source, 0, row), 4 * (size_t)source->width);
}
