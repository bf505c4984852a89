// An editor's look inside a hull or an effect.
#include "assets/script/hull_build.h"
#include "assets/script/measure.h"
#include "base/maths.h"

bool brs_effect_has_step(const brs_effect *effect, brs_section kind) {
  for (int i = 0; effect && effect->script && i < effect->script->step_count; i++) {
    const brs_step *step = &effect->script->steps[i];
    if (step->kind == kind || (step->kind == BRS_SECTION_PLAY && brs_effect_has_step(step->play->effect, kind)))
      return true;
  }
  return false;
}

bool brs_hull_get_event(const brs_hull *hull, int index, brs_hull_event *event) {
  const brs_product *product = hull ? hull->death.product : NULL;
  if (!product || !event || index < 0 || index >= product->event_count)
    return false;
  const brs_step *step = &product->script.steps[product->events[index]];
  double duration_ms = brs_step_duration_ms(step);
  *event = (brs_hull_event){.file = step->file,
                            .line = step->line,
                            .key = step->list_key,
                            .time_us = brs_us_from_ms(step->delay_ms),
                            .duration_us = isfinite(duration_ms) ? brs_us_from_ms(duration_ms) : BRS_ENDLESS,
                            .grid = step->grid,
                            .name = step->label,
                            .effect = step->play->effect,
                            .is_breakup = step->play->effect->product->has_own_breakup};
  return true;
}

static const brs_breakable *sprite_of(const brs_hull *hull) {
  return &hull->data->breakables.items[0];
}

brs_vec2 brs_hull_from_grid(const brs_hull *hull, brs_vec2 grid) {
  if (!hull)
    return (brs_vec2){0, 0};
  brs_vec2 point = brs_mul(brs_from_grid(sprite_of(hull)->box, grid, BRS_EVENT_GRID), hull->data->unit);
  return brs_rotate(point, brs_direction(hull->data->turn));
}

brs_vec2 brs_hull_to_grid(const brs_hull *hull, brs_vec2 point) {
  if (!hull)
    return (brs_vec2){0, 0};
  brs_box box = sprite_of(hull)->box;
  brs_vec2 size = brs_box_size(box);
  point = brs_sub(brs_mul(brs_rotate(point, brs_direction(-hull->data->turn)), 1 / hull->data->unit), box.min);
  return (brs_vec2){point.x / size.x * BRS_EVENT_GRID, point.y / size.y * BRS_EVENT_GRID};
}

brs_pixels brs_hull_get_pixels(const brs_hull *hull, brs_hull_picture picture) {
  if (!hull)
    return (brs_pixels){0};
  const brs_image *pictures[BRS_PICTURE_COUNT] = {sprite_of(hull)->image, hull->data->damage, hull->data->hulk};
  const brs_image *image = (unsigned)picture < BRS_PICTURE_COUNT ? pictures[picture] : NULL;
  return image ? (brs_pixels){.rgba = image->rgba, .width = image->width, .height = image->height} : (brs_pixels){0};
}

int brs_hull_shard_at(const brs_hull *hull, brs_vec2 grid) {
  if (!hull)
    return -1;
  return brs_breakable_shard_at(sprite_of(hull), brs_from_grid(sprite_of(hull)->box, grid, BRS_EVENT_GRID));
}
