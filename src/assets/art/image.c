// Makes, copies and frees pictures, and keeps their table.
#include "assets/art/image.h"

#include "base/maths.h"

#include <string.h>

static bool take_slot(const brs_context *context, brs_image_table *table, brs_image *image) {
  int slot = 0;
  while (slot < table->count && table->slots[slot])
    slot++;
  if (slot == table->count) {
    if (!brs_reserve(context, &table->slots, &table->capacity, slot + 1, sizeof(brs_image *)))
      return false;
    table->count++;
  }
  table->slots[slot] = image;
  image->slot = slot;
  image->serial = ++table->last_serial;
  return true;
}

brs_image *brs_image_create(const brs_context *context, brs_image_table *table, int width, int height) {
  brs_image *image = brs_alloc(context, 1, sizeof *image + (size_t)width * height * 4);
  if (!image)
    return NULL;
  *image = (brs_image){.width = width, .height = height, .rgba = (uint8_t *)(image + 1), .slot = -1, .references = 1};
  if (table && !take_slot(context, table, image)) {
    brs_free(context, image);
    return NULL;
  }
  return image;
}

const brs_image *brs_image_retain(const brs_image *image) {
  if (image)
    ((brs_image *)image)->references++;
  return image;
}

void brs_image_release(const brs_context *context, brs_image_table *table, const brs_image *image) {
  if (!image || --((brs_image *)image)->references > 0)
    return;
  if (image->slot >= 0)
    table->slots[image->slot] = NULL;
  brs_free(context, image);
}

brs_image *brs_image_cut(const brs_context *context, brs_image_table *table, const uint8_t *rgba, int width,
                         brs_rect region, int quarter_turns) {
  int turns = (quarter_turns % 4 + 4) % 4;
  int right = region.width - 1, bottom = region.height - 1;
  brs_image *image = turns % 2 ? brs_image_create(context, table, region.height, region.width)
                               : brs_image_create(context, table, region.width, region.height);
  for (int y = 0; image && y <= bottom; y++) {
    const uint8_t *row = rgba + 4 * ((size_t)(region.y + y) * width + region.x);
    if (turns == 0)
      memcpy(brs_image_pixel(image, 0, y), row, (size_t)4 * region.width);
    for (int x = 0; x <= right && turns > 0; x++) {
      const int to[4][2] = {{x, y}, {y, right - x}, {right - x, bottom - y}, {bottom - y, x}};
      memcpy(brs_image_pixel(image, to[turns][0], to[turns][1]), row + 4 * x, 4);
    }
  }
  return image;
}

// The source pixels, along one axis, under a tent that is two pixels wide in the coarser picture.
typedef struct tent {
  int first, last;
  double center, slope;
} tent;

static tent tent_over(int index, int count, int source_start, int source_count) {
  double step = (double)source_count / count, reach = brs_max(step, 1);
  double center = (index + 0.5) * step - 0.5;
  return (tent){source_start + (int)brs_max(ceil(center - reach), 0),
                source_start + (int)brs_min(center + reach, source_count - 1), source_start + center, 1 / reach};
}

static double tent_weight(tent t, int index) {
  return 1 - fabs(index - t.center) * t.slope;
}

// Colours are weighed by alpha, so that clear pixels leave no fringe.
static void filter_pixel(const brs_image *image, tent across, tent down, uint8_t *out) {
  double red = 0, green = 0, blue = 0, alpha = 0, total = 0;
  for (int y = down.first; y <= down.last; y++) {
    double row_weight = tent_weight(down, y);
    for (int x = across.first; x <= across.last; x++) {
      const uint8_t *pixel = brs_image_pixel(image, x, y);
      double weight = row_weight * tent_weight(across, x), share = weight * pixel[3];
      red += share * pixel[0];
      green += share * pixel[1];
      blue += share * pixel[2];
      alpha += share;
      total += weight;
    }
  }
  if (alpha < 0.5 * total)
    return;
  out[0] = (uint8_t)(red / alpha + 0.5);
  out[1] = (uint8_t)(green / alpha + 0.5);
  out[2] = (uint8_t)(blue / alpha + 0.5);
  out[3] = (uint8_t)(alpha / total + 0.5);
}

brs_image *brs_image_resample(const brs_context *context, const brs_image *image, brs_rect region, int width,
                              int height) {
  if (width == region.width && height == region.height)
    return brs_image_cut(context, NULL, image->rgba, image->width, region, 0);
  brs_image *copy = brs_image_create(context, NULL, width, height);
  for (int y = 0; copy && y < height; y++) {
    tent down = tent_over(y, height, region.y, region.height);
    for (int x = 0; x < width; x++)
      filter_pixel(image, tent_over(x, width, region.x, region.width), down, brs_image_pixel(copy, x, y));
  }
  return copy;
}

brs_rect brs_opaque_bounds(const brs_image *image) {
  int left = image->width, right = -1, top = -1, bottom = -1;
  for (int y = 0; y < image->height; y++) {
    int first = 0, last = image->width - 1;
    while (first <= last && !brs_image_pixel(image, first, y)[3])
      first++;
    if (first > last)
      continue;
    while (last > right && !brs_image_pixel(image, last, y)[3])
      last--;
    left = first < left ? first : left;
    right = last > right ? last : right;
    top = top < 0 ? y : top;
    bottom = y;
  }
  return top < 0 ? (brs_rect){0} : (brs_rect){left, top, right - left + 1, bottom - top + 1};
}
