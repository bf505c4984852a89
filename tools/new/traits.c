// How a ship was drawn: pixel by pixel, or with a shadow or a flame about it.
#include "new/art.h"

#include <string.h>

#define MAX_COLORS 256
#define PIXEL_ART_COLORS 48
#define PIXEL_ART_SIDE 128 // in its own pixels, however much it has been enlarged
#define MAX_ENLARGEMENT 16

#define FAINT 8
#define LEAST_PAINT 0.04 // as a share of the hull's area
#define MOST_PAINT 3.0   // past this, the ship itself is translucent
#define DARK 40
#define SOFT_SHARE 0.2 // of a glow that is under a quarter opaque. Glass and membranes have hard edges

bool has_few_colors(const picture *image, int most) {
  const uint8_t *colors[MAX_COLORS];
  int count = 0;
  for (const uint8_t *pixel = image->rgba; pixel < picture_at(image, 0, image->height); pixel += 4) {
    int known = 0;
    while (pixel[3] && known < count && memcmp(colors[known], pixel, 4) != 0)
      known++;
    if (pixel[3] && known == most)
      return false;
    if (pixel[3] && known == count)
      colors[count++] = pixel;
  }
  return true;
}

static bool is_enlarged_by(const picture *image, int factor) {
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++) {
      const uint8_t *pixel = picture_at(image, x, y), *corner = picture_at(image, x - x % factor, y - y % factor);
      if ((pixel[3] || corner[3]) && memcmp(pixel, corner, 4) != 0)
        return false;
    }
  return true;
}

bool is_pixel_art(const picture *image) {
  bool alphas[256] = {false};
  int levels = 0, factor = MAX_ENLARGEMENT;
  for (const uint8_t *pixel = image->rgba; pixel < picture_at(image, 0, image->height); pixel += 4) {
    levels += pixel[3] > 0 && pixel[3] < 255 && !alphas[pixel[3]];
    alphas[pixel[3]] = true;
  }
  if (levels > 2) // a flat shadow or a canopy has one, and a smoothed edge many
    return false;
  while (!is_enlarged_by(image, factor))
    factor--;
  int side = image->width > image->height ? image->width : image->height;
  return side / factor <= PIXEL_ART_SIDE && has_few_colors(image, factor > 1 ? MAX_COLORS : PIXEL_ART_COLORS);
}

bool has_soft_paint(const picture *image) {
  enum { HULL, THIN, OUTSIDE };
  plane marks;
  if (!plane_create(&marks, image))
    return false;
  int count = image->width * image->height, hull = 0, paint = 0, dark = 0, soft = 0;
  for (int i = 0; i < count; i++)
    marks.marks[i] = image->rgba[4 * (size_t)i + 3] >= SOLID_HULL * 255 ? HULL : THIN;
  plane_flood_from_edges(&marks, THIN, OUTSIDE);
  for (int i = 0; i < count; i++) {
    const uint8_t *pixel = image->rgba + 4 * (size_t)i;
    hull += marks.marks[i] == HULL;
    if (marks.marks[i] == OUTSIDE && pixel[3] >= FAINT && !plane_has_near(&marks, i, 2, HULL)) {
      paint++;
      dark += pixel[0] < DARK && pixel[1] < DARK && pixel[2] < DARK;
      soft += pixel[3] < 64;
    }
  }
  plane_free(&marks);
  return paint > LEAST_PAINT * hull && paint < MOST_PAINT * hull && (dark > paint / 2 || soft > SOFT_SHARE * paint);
}
