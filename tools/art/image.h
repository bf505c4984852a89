// Finished pictures, and the files they go to.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Red, green, blue and straight alpha.
typedef struct Pixel {
  uint8_t channels[4];
} Pixel;

typedef struct Image {
  int width, height;
  Pixel *pixels;
} Image;

Image image_create(int width, int height);
void image_destroy(Image *image);

// Copies a picture into a sheet of cells its size, counted row by row.
void image_set_cell(Image *sheet, int index, const Image *cell);

// Writes a PNG of 256 colours, which is under half the size of a true-colour one.
bool image_write(const Image *image, const char *path);
