#include "assets/art/outline_field.h"

#include "assets/art/grid.h"

#include <string.h>

#define MARGIN 56.0
#define TEXEL 8.0 // in hull space
#define STRETCHES 12
#define SOLID_ALPHA 64

brs_box brs_outline_field_box(const brs_breakables *breakables) {
  brs_box bounds = breakables->items[0].whole.bounds;
  return brs_box_union(brs_box_around(bounds.min, MARGIN), brs_box_around(bounds.max, MARGIN));
}

static double signed_distance(const brs_breakables *breakables, brs_vec2 point) {
  const brs_breakable *sprite = &breakables->items[0];
  double least = INFINITY;
  for (int i = 0; i < BRS_HULL_POINTS; i++) {
    brs_vec2 way = brs_sub(point, breakables->silhouette.outline[i].position);
    least = brs_min(least, brs_dot(way, way));
  }
  bool is_inside = brs_boxes_touch(sprite->box, brs_box_around(point, 0)) &&
                   brs_alpha_at(sprite->image, sprite->box, point) >= SOLID_ALPHA;
  return is_inside ? -sqrt(least) : sqrt(least);
}

// Lowering each value to the mean of its neighbours fills the hollows of every contour, and leaves its tips alone.
static void stretch_skin(float *distances, float *spare, int width, int height) {
  for (int pass = 0; pass < STRETCHES; pass++) {
    memcpy(spare, distances, sizeof *spare * width * height);
    for (int y = 1; y < height - 1; y++)
      for (int i = y * width + 1; i < (y + 1) * width - 1; i++)
        distances[i] = (float)brs_min(
            spare[i], (spare[i] + spare[i - 1] + spare[i + 1] + spare[i - width] + spare[i + width]) / 5);
  }
}

brs_image *brs_outline_field_create(const brs_context *context, brs_image_table *table,
                                    const brs_breakables *breakables) {
  brs_box box = brs_outline_field_box(breakables);
  brs_vec2 size = brs_box_size(box);
  int width = (int)ceil(size.x / TEXEL), height = (int)ceil(size.y / TEXEL), count = width * height;
  float *distances = brs_alloc(context, 2 * (size_t)count, sizeof *distances);
  brs_image *field = distances ? brs_image_create(context, table, width, height) : NULL;
  if (field) {
    field->is_data = true;
    for (int y = 0, i = 0; y < height; y++)
      for (int x = 0; x < width; x++, i++)
        distances[i] = (float)signed_distance(
            breakables, brs_add(box.min, (brs_vec2){size.x * (x + 0.5) / width, size.y * (y + 0.5) / height}));
    stretch_skin(distances, distances + count, width, height);
    for (int i = 0; i < 4 * count; i++) {
      int sum = (int)(4 * 255 * brs_clamp(0.5 + 0.5 * distances[i / 4] / BRS_OUTLINE_RANGE, 0, 1));
      field->rgba[i] = (uint8_t)((sum + i % 4) / 4);
    }
  }
  brs_free(context, distances);
  return field;
}
