// Turns a TIFF in memory into a PNG with straight alpha, through libtiff.
#include "import/design.h"

#include <string.h>

#include <tiffio.h>

#include "common/picture.h"

// As many pixels as an uncompressed TIFF of the largest size allowed.
#define MAX_SIDE 4096

typedef struct source {
  brs_bytes file;
  toff_t position;
  char *error;
  size_t error_capacity;
} source;

static tmsize_t read_bytes(thandle_t handle, void *into, tmsize_t wanted) {
  source *self = handle;
  if (self->position >= self->file.size || wanted < 0)
    return 0;
  size_t left = self->file.size - self->position, count = (size_t)wanted < left ? (size_t)wanted : left;
  memcpy(into, (const char *)self->file.data + self->position, count);
  self->position += count;
  return (tmsize_t)count;
}

static toff_t size_of(thandle_t handle) {
  return ((source *)handle)->file.size;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
  source *self = handle;
  return self->position = offset + (whence == SEEK_CUR ? self->position : whence == SEEK_END ? self->file.size : 0);
}

static int close_source(thandle_t handle) {
  (void)handle;
  return 0;
}

// Keeps the latest message. Without a source, as for warnings, it only keeps libtiff from printing.
static int G_GNUC_PRINTF(4, 0) note(TIFF *tiff, void *user, const char *module, const char *format, va_list arguments) {
  (void)tiff, (void)module;
  source *self = user;
  char text[160];
  if (self && vsnprintf(text, sizeof text, format, arguments) > 0)
    snprintf(self->error, self->error_capacity, "its TIFF is damaged (%s)", text);
  return 1;
}

static TIFF *open_tiff(source *from) {
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  if (!options)
    return NULL;
  TIFFOpenOptionsSetMaxSingleMemAlloc(options, 2 * DESIGN_MAX_BYTES);
  TIFFOpenOptionsSetErrorHandlerExtR(options, note, from);
  TIFFOpenOptionsSetWarningHandlerExtR(options, note, NULL);
  TIFF *tiff = TIFFClientOpenExt("texture", "rm", from, read_bytes, read_bytes, seek, close_source, size_of, NULL, NULL,
                                 options);
  TIFFOpenOptionsFree(options);
  return tiff;
}

// libtiff premultiplies straight alpha, which loses the colour of faint pixels. Told that the alpha is premultiplied
// already, it leaves the pixels alone. Returns whether it really is.
static bool disarm_premultiplying(TIFF *tiff) {
  uint16_t count = 0, *kinds = NULL, premultiplied = EXTRASAMPLE_ASSOCALPHA;
  if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0)
    return false;
  if (kinds[0] == EXTRASAMPLE_UNSPECIFIED)
    return false;
  return kinds[0] == EXTRASAMPLE_ASSOCALPHA || count > 1 ||
         !TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &premultiplied);
}

static bool read_pixels(TIFF *tiff, picture *into) {
  bool premultiplied = disarm_premultiplying(tiff);
  uint32_t *words = (uint32_t *)into->rgba;
  if (!TIFFReadRGBAImageOriented(tiff, into->width, into->height, words, ORIENTATION_TOPLEFT, 1))
    return false;
  for (int i = 0; i < into->width * into->height; i++) {
    uint32_t rgba[4] = {TIFFGetR(words[i]), TIFFGetG(words[i]), TIFFGetB(words[i]), TIFFGetA(words[i])};
    for (int c = 0; premultiplied && rgba[3] > 0 && c < 3; c++)
      rgba[c] = rgba[c] >= rgba[3] ? 255 : (255 * rgba[c] + rgba[3] / 2) / rgba[3];
    for (int c = 0; c < 4; c++)
      into->rgba[4 * i + c] = (uint8_t)rgba[c];
  }
  return true;
}

bool is_tiff(brs_bytes file) {
  return file.size >= 4 && (memcmp(file.data, "II*\0", 4) == 0 || memcmp(file.data, "MM\0*", 4) == 0);
}

bool tiff_to_png(brs_bytes file, GString *png, char *error, size_t error_capacity) {
  snprintf(error, error_capacity, "its TIFF is damaged");
  source from = {file, 0, error, error_capacity};
  TIFF *tiff = open_tiff(&from);
  if (!tiff)
    return false;
  uint32_t width = 0, height = 0;
  TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
  picture pixels = {0};
  bool fits = width > 0 && height > 0 && width <= MAX_SIDE && height <= MAX_SIDE;
  if (!fits)
    snprintf(error, error_capacity, "its TIFF is %u by %u, and the limit is %d pixels a side", width, height, MAX_SIDE);
  bool ok = fits && picture_create(&pixels, (int)width, (int)height, (brs_logger){0}) && read_pixels(tiff, &pixels);
  brs_bytes encoded = ok ? picture_encode_png(&pixels) : (brs_bytes){0};
  g_string_append_len(png, encoded.data, (gssize)encoded.size);
  free((void *)encoded.data);
  picture_free(&pixels);
  TIFFClose(tiff);
  return encoded.size > 0;
}
