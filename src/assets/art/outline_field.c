#include "assets/art/outline_field.h"

#include "assets/art/grid.h"

#define MARGIN 48.0
#define TEXEL 7.0 // in hull space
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

brs_image *brs_outline_field_create(const brs_context *context, brs_image_table *table,
                                    const brs_breakables *breakables) {
  brs_box box = brs_outline_field_box(breakables);
  brs_vec2 size = brs_box_size(box);
  brs_image *field = brs_image_create(context, table, (int)ceil(size.x / TEXEL), (int)ceil(size.y / TEXEL));
  if (!field)
    return NULL;
  field->is_data = true;
  for (int y = 0; y < field->height; y++)
    for (int x = 0; x < field->width; x++) {
      brs_vec2 point = {box.min.x + size.x * (x + 0.5) / field->width, box.min.y + size.y * (y + 0.5) / field->height};
      double share = brs_clamp(0.5 + 0.5 * signed_distance(breakables, point) / BRS_OUTLINE_RANGE, 0, 1);
      int sum = (int)floor(4 * 255 * share + 0.5);
      for (int channel = 0; channel < 4; channel++)
        brs_image_pixel(field, x, y)[channel] = (uint8_t)((sum + channel) / 4);
    }
  return field;
}
