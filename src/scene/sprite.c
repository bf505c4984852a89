#include "scene/sprite.h"

#include "scene/color.h"

#define THINNEST_TUMBLE 0.2 // the share of its width that a piece keeps when it is edge on

void brs_add_sprite(brs_scene *scene, brs_sprite *s) {
  brs_sprite_batch *level = scene->level;
  double across = brs_length(s->half_sides.x) + 1, down = brs_length(s->half_sides.y) + 1, radius = across + down;
  if (!brs_may_show(&scene->view, s->center, radius))
    return;
  s->record.center = brs_to_vec2(s->center);
  s->record.half_sides = brs_axes_to_mat2(s->half_sides);
  // A ship hides the glow of the wreckage under it, even when it has none of its own.
  s->record.is_in_glow_pass = s->glows || (s->record.kind == BRS_SPRITE_SHIP && !s->record.is_patch);
  bool is_sheet = s->record.kind == BRS_SPRITE_SHEET_FRAME;
  brs_extend_batch(scene, &level->batch, &s->record,
                   is_sheet ? (size_t)BRS_SHEET_TEXELS * BRS_TEXEL_SIZE : sizeof s->record, 1);
  brs_bill_area(scene, 4 * across * down);
  level->is_near |= s->record.unit * BRS_FAR_PLATING > 1;
  level->is_torn |= !is_sheet && s->record.tear != BRS_NONE;
  level->is_damaged |= s->record.damage > 0;
  level->is_in_front |= s->record.in_front > 0;
  level->glows |= s->glows;
  if (s->record.damage > 0)
    brs_send_damage_map(&scene->damage_maps, &scene->device, scene->world, s->record.damage, scene->frame);
  if (s->glows)
    brs_include(&scene->lit, s->center, radius);
}

// A flat piece that has rolled by `roll` about an axis of its own looks thinner across that axis, and takes less light.
void brs_tumble(const brs_body_record *body, double roll, brs_axes *axes, brs_color *tint) {
  brs_vec2 rolled = brs_quick_direction(roll);
  double facing = rolled.x, width = sqrt(brs_lerp(THINNEST_TUMBLE * THINNEST_TUMBLE, 1, facing * facing));
  brs_vec2 across = brs_quick_direction(BRS_PI * brs_random(body->seed, BRS_ASK_SPRITE_AXIS)),
           squeeze = brs_mul(across, width - 1);
  *axes = brs_chain(*axes, (brs_axes){brs_mul_add((brs_vec2){1, 0}, squeeze, across.x),
                                      brs_mul_add((brs_vec2){0, 1}, squeeze, across.y)});
  float shade = (float)(0.5 + 0.5 * width + 0.44 * rolled.x * rolled.y);
  *tint = brs_color_mul(*tint, (brs_color){shade, shade, shade, 1});
}
