#include "scene/mipmaps.h"

// In place.
static void halve(uint8_t *pixels, int width, int height) {
  uint8_t *out = pixels;
  for (int y = 0; y < height; y += 2) {
    const uint8_t *upper = pixels + (size_t)4 * width * y, *lower = upper + (size_t)4 * width;
    for (int x = 0; x < 4 * width; x += 8)
      for (int i = x; i < x + 4; i++)
        *out++ = (uint8_t)((upper[i] + upper[i + 4] + lower[i] + lower[i + 4] + 2) / 4);
  }
}

void brs_upload_mipmaps(const brs_device *device, brs_texture texture, brs_rect area, int page, uint8_t *pixels,
                        int halvings, int top_level) {
  for (int level = -halvings; level <= top_level; level++) {
    if (level >= 0)
      brs_send(device, (brs_upload){texture, level, area, page, 1, pixels});
    if (level < top_level)
      halve(pixels, area.width, area.height);
    area = (brs_rect){area.x / 2, area.y / 2, area.width / 2, area.height / 2};
  }
}
