#include "assets/art/paint.h"

#include <string.h>

static bool is_solid(const brs_image *image, int x, int y, double solid) {
  return x >= 0 && y >= 0 && x < image->width && y < image->height && brs_image_pixel(image, x, y)[3] >= 255 * solid;
}

static bool is_on_outline(const brs_image *image, int x, int y, double solid) {
  return is_solid(image, x - 1, y, solid) || is_solid(image, x + 1, y, solid) || is_solid(image, x, y - 1, solid) ||
         is_solid(image, x, y + 1, solid);
}

// Floods the picture from a border of one pixel about it.
bool brs_strip_paint(const brs_context *context, brs_image *image, double solid) {
  int width = image->width + 2, total = width * (image->height + 2), count = 1;
  int *queue = brs_alloc(context, (size_t)total, sizeof *queue + 1);
  if (!queue)
    return false;
  uint8_t *seen = (uint8_t *)(queue + total);
  seen[0] = true;
  for (int i = 0; i < count; i++) {
    const int steps[] = {-1, 1, -width, width};
    for (int k = 0; k < 4; k++) {
      int next = queue[i] + steps[k], x = next % width - 1, y = next / width - 1;
      if (next < 0 || next >= total || seen[next] || is_solid(image, x, y, solid))
        continue;
      seen[queue[count++] = next] = true;
      if (x >= 0 && y >= 0 && x < image->width && y < image->height && !is_on_outline(image, x, y, solid))
        memset(brs_image_pixel(image, x, y), 0, 4);
    }
  }
  brs_free(context, queue);
  return true;
}
