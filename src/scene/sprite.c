#include "scene/sprite.h"

#include "scene/color.h"

#define THINNEST_TUMBLE 0.2 // the share of its width that a piece keeps when it is edge on

void brs_add_sprite(brs_scene *scene, brs_batch *batch, brs_sprite *s) {
  double radius = brs_length(s->half_sides.x) + brs_length(s->half_sides.y) + 2;
  if (!brs_may_show(&scene->view, s->center, radius))
    return;
  s->record.center = brs_to_vec2(s->center);
  s->record.half_sides = brs_axes_to_mat2(s->half_sides);
  // A ship hides the glow of the wreckage under it, even when it has none of its own.
  s->record.is_in_glow_pass = s->glows || (s->record.kind == BRS_SPRITE_SHIP && !s->record.is_patch);
  brs_extend_batch(scene, batch, &s->record, sizeof s->record, 1);
  if (s->record.damage > 0) {
    brs_send_damage_map(&scene->damage_maps, &scene->device, scene->world, s->record.damage, scene->frame);
    batch->program = BRS_PROGRAM_DAMAGED_SPRITES;
    scene->glowing.program = s->record.is_in_glow_pass ? BRS_PROGRAM_DAMAGED_GLOWING_SPRITES : scene->glowing.program;
  }
  if (s->glows) {
    brs_include(&scene->lit, s->center, radius);
    scene->glowing.quads = 1;
  }
  if (s->record.in_front > 0)
    scene->in_front.quads = 1;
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
