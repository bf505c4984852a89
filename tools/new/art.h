// Tells what kind of picture a ship has come as. Each test errs towards an ordinary sprite, which is left alone.
#pragma once

#include "common/picture.h"

// keying.c

// If the picture is a ship on a flat, opaque backdrop, makes that transparent, and gives its colour as 0xRRGGBB.
bool key_out_backdrop(picture *image, uint32_t *color);
bool is_opaque(const picture *image);

// sheet.c

// How many frames it has, and where the first lies. An ordinary sprite is one.
int find_first_frame(const picture *image, brs_rect *frame);

// traits.c

bool has_few_colors(const picture *image, int most); // at most 256
bool is_pixel_art(const picture *image);

// Whether a translucent shadow or glow is painted about a hull that is at least SOLID_HULL opaque.
#define SOLID_HULL 0.9
bool has_soft_paint(const picture *image);

// flood.c

// Marks on pixels, with room to flood them.
typedef struct plane {
  int width, height;
  uint8_t *marks;
  int *queue;
} plane;

bool plane_create(plane *out, const picture *image); // all 0
void plane_free(plane *self);

// Changes the patch of marks about `start` to another mark. Returns its size, and leaves its pixels in the queue.
int plane_flood(plane *self, int start, uint8_t to);
void plane_flood_from_edges(plane *self, uint8_t from, uint8_t to);

// The pixels within `reach` of one, each way.
brs_rect plane_window(const plane *self, int pixel, int reach);
#define FOR_WINDOW(self, window, pixel)                                                                                \
  for (int row_ = (window).y; row_ < (window).y + (window).height; row_++)                                             \
    for (int(pixel) = row_ * (self)->width + (window).x, end_ = (pixel) + (window).width; (pixel) < end_; (pixel)++)

bool plane_has_near(const plane *self, int pixel, int reach, uint8_t mark);
