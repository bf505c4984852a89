// A shield's ripple, as the record of shaders/shield.glsl. Its lengths are in hull space, or in one like it about a
// circle.
#include "assets/art/outline_field.h"
#include "scene/color.h"
#include "scene/strokes.h"

#define CIRCLE_RADIUS 100.0
#define CIRCLE_MARGIN 18.0

// Fills in the shield's shape and returns its bounds. `frame` is where its space lies in the world.
static brs_box shape_of(const brs_pen *pen, brs_frame *frame, brs_shield_record *record) {
  const brs_source *source = pen->at.source;
  const brs_shield *shield = pen->at.step->shield;
  if (!source->hull) {
    *frame =
        brs_frame_compose(pen->at.frame, (brs_frame){{-shield->radius, 0}, 0, shield->radius / CIRCLE_RADIUS, false});
    record->gap = (float)CIRCLE_RADIUS;
    return brs_box_around((brs_vec2){0, 0}, CIRCLE_RADIUS + CIRCLE_MARGIN);
  }
  const brs_world *world = pen->scene->world;
  const brs_cell *cell = brs_cell_of(&pen->scene->atlas, source->hull->data->outline_field);
  *frame = brs_frame_on(brs_source_pose(world, source),
                        brs_frame_compose(source->base, brs_hull_place(world, source->hull)));
  record->cell = brs_cell_to_vec4(cell);
  record->page = (float)cell->page;
  record->gap = (float)shield->gap;
  return brs_outline_field_box(&source->hull->data->breakables);
}

void brs_draw_shield(const brs_pen *pen) {
  brs_scene *scene = pen->scene;
  const brs_shield *shield = pen->at.step->shield;
  if (shield->life_ms * shield->reach * shield->width * shield->radius == 0) // as an input may make them
    return;
  brs_shield_record record = {0};
  brs_frame frame;
  brs_box box = shape_of(pen, &frame, &record);
  brs_vec2 middle = brs_box_center(box), size = brs_box_size(box),
           center = brs_on_screen(&scene->view, brs_frame_point(frame, middle));
  double zoom = frame.scale * scene->view.camera.zoom, radius = brs_length(size) / 2 * zoom;
  if (!brs_may_show(&scene->view, center, radius))
    return;
  double unit = pen->at.frame.scale / frame.scale, progress = brs_min(1000 * pen->at.age / shield->life_ms, 1);
  double fit = brs_min(unit, brs_max(size.x, size.y) / shield->reach);
  brs_color color = brs_ink(pen, shield->color);
  color = brs_light_of(color, color.a * shield->brightness * brs_curve_at(&shield->curve, progress) *
                                  brs_flash_allowance(scene));
  record.axes = brs_axes_to_mat2(brs_axes_on_screen(&scene->view, frame));
  record.center = brs_to_vec2(center);
  record.half_size = brs_to_vec2(brs_mul(size, 0.5));
  record.hit = brs_to_vec2(brs_sub(brs_frame_locate(frame, pen->at.frame.origin), middle));
  record.spread = (float)(shield->reach * fit * progress * (1.45 - 0.45 * progress));
  record.width = (float)(shield->width * fit * (0.6 + progress));
  record.color = (brs_gpu_vec3){color.r, color.g, color.b};
  record.hexagon = (float)(shield->cell * sqrt(unit * fit));
  record.progress = (float)progress;
  record.seed = pen->at.emission->seed;
  brs_extend_batch(scene, pen->batch, &record, sizeof record, 1);
  brs_bill_area(scene, size.x * size.y * zoom * zoom);
  brs_include(&scene->lit, center, radius);
}
