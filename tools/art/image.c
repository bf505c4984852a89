// stb_image_write cannot write a palette. But an indexed PNG stores its pixels exactly as a grey one does, so stb
// writes the indices as greys, and the header is replaced on the way to the file.
#include "image.h"

#include "canvas.h"
#include "palette.h"

#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  SIGNATURE_SIZE = 8,
  HEADER_OFFSET = 16,
  HEADER_SIZE = 13,
  HEADER_END = HEADER_OFFSET + HEADER_SIZE + 4,
  COLOUR_TYPE_OFFSET = 9,
  COLOUR_TYPE_INDEXED = 3,
};

typedef struct Output {
  FILE *file;
  Palette palette;
} Output;

Image image_create(int width, int height) {
  return (Image){width, height, allocate(width * height, sizeof(Pixel))};
}

void image_destroy(Image *image) {
  free(image->pixels);
  *image = (Image){0};
}

void image_set_cell(Image *sheet, int index, const Image *cell) {
  int columns = sheet->width / cell->width;
  Pixel *corner = &sheet->pixels[index / columns * cell->height * sheet->width + index % columns * cell->width];
  for (int y = 0; y < cell->height; y++)
    memcpy(&corner[y * sheet->width], &cell->pixels[y * cell->width], cell->width * sizeof(Pixel));
}

static uint32_t update_crc(uint32_t crc, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; bit++)
      crc = crc >> 1 ^ (crc & 1 ? 0xedb88320u : 0);
  }
  return crc;
}

static void write_big_endian(FILE *file, uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8)
    fputc(value >> shift & 0xff, file);
}

static void write_chunk(FILE *file, const char *type, const uint8_t *data, uint32_t size) {
  write_big_endian(file, size);
  fwrite(type, 1, 4, file);
  fwrite(data, 1, size, file);
  write_big_endian(file, ~update_crc(update_crc(~0u, (const uint8_t *)type, 4), data, size));
}

// stb hands over the whole file in one call.
static void write_indexed(void *context, void *data, int size) {
  const Output *output = context;
  const uint8_t *grey_png = data;
  uint8_t header[HEADER_SIZE], colours[3 * PALETTE_SIZE], alphas[PALETTE_SIZE];
  memcpy(header, grey_png + HEADER_OFFSET, sizeof header);
  header[COLOUR_TYPE_OFFSET] = COLOUR_TYPE_INDEXED;
  for (int i = 0; i < PALETTE_SIZE; i++) {
    memcpy(&colours[3 * i], output->palette.colours[i].channels, 3);
    alphas[i] = output->palette.colours[i].channels[3];
  }
  fwrite(grey_png, 1, SIGNATURE_SIZE, output->file);
  write_chunk(output->file, "IHDR", header, sizeof header);
  write_chunk(output->file, "PLTE", colours, sizeof colours);
  write_chunk(output->file, "tRNS", alphas, sizeof alphas);
  fwrite(grey_png + HEADER_END, 1, size - HEADER_END, output->file);
}

bool image_write(const Image *image, const char *path) {
  Output output = {.file = fopen(path, "wb")};
  if (!output.file)
    return false;
  uint8_t *indices = allocate(image->width * image->height, 1);
  output.palette = palette_fit(image, indices);
  stbi_write_force_png_filter = 0; // Differences between indices mean nothing.
  stbi_write_png_compression_level = 32;
  bool written = stbi_write_png_to_func(write_indexed, &output, image->width, image->height, 1, indices, 0);
  written = written && !ferror(output.file);
  free(indices);
  return fclose(output.file) == 0 && written;
}
