// Turns a stroke's lines into the nodes of shaders/stroke.glsl.
#include "assets/script/measure.h"
#include "scene/color.h"
#include "scene/strokes.h"

#define THINNEST 1.25 // pixels of the canvas, from the middle to the edge; a thinner line is spread to this, and dimmed
#define HALO_WIDTH 5.0
#define HALO_GAIN 0.04

// The shader looks three nodes each way for a nearer stretch. With nodes this many half widths apart, that takes in
// both sides of a corner.
#define LEAST_SPACING 0.75

brs_color brs_ink(const brs_pen *pen, brs_color color) {
  return brs_color_mul(brs_recolored(pen->scene, color, pen->at.emission->ramp), pen->at.tint);
}

static double half_width_at(const brs_pen *pen, const brs_polyline *line, int index) {
  const brs_stroke *stroke = pen->at.step->stroke;
  double left = 1 - line->tapering * index / (line->count - 1);
  return stroke->width / 2 * pen->at.zoom * line->width * sqrt(left) *
         brs_curve_at(&stroke->taper, line->points[index].along);
}

static double thinnest(const brs_pen *pen) {
  return THINNEST * (pen->batch->target == BRS_SOFT ? brs_softness(pen->scene->settings.quality) : 1);
}

// How far the line would be moved by leaving out a point.
static double bend_at(const brs_polyline *line, int index) {
  if (index == 0 || index == line->count - 1)
    return INFINITY;
  brs_vec2 before = line->points[index - 1].position, at = line->points[index].position,
           after = line->points[index + 1].position;
  return brs_distance(before, at) + brs_distance(at, after) - brs_distance(before, after);
}

// Of two points that are too near, the sharper corner stays. Returns how many are kept.
static int thin_out(const brs_pen *pen, const brs_polyline *line, double widening, int kept[BRS_MAX_POINTS]) {
  int count = 1;
  kept[0] = 0;
  for (int i = 1; i < line->count; i++) {
    double spacing = LEAST_SPACING * brs_max(widening * half_width_at(pen, line, i), thinnest(pen));
    double way = brs_distance(line->points[kept[count - 1]].position, line->points[i].position);
    if (way >= spacing || (count == 1 && i == line->count - 1 && way > 0))
      kept[count++] = i;
    else if (count > 1 && bend_at(line, i) > bend_at(line, kept[count - 1]) + 0.05 * spacing)
      kept[count - 1] = i;
  }
  return count;
}

static bool may_show(brs_scene *scene, const brs_polyline *line, double margin) {
  brs_box box = BRS_NO_BOX;
  for (int i = 0; i < line->count; i++)
    brs_include(&box, line->points[i].position, margin);
  if (scene->view.culls && !brs_boxes_touch(scene->view.screen, box))
    return false;
  scene->lit = brs_box_union(scene->lit, box);
  return true;
}

static void write_nodes(const brs_pen *pen, const brs_polyline *line, bool is_halo) {
  const brs_stroke *stroke = pen->at.step->stroke;
  double widening = is_halo ? HALO_WIDTH : 1;
  int kept[BRS_MAX_POINTS], count = thin_out(pen, line, widening, kept);
  for (int i = 0; i < count && count > 1; i++) {
    const brs_line_point *point = &line->points[kept[i]];
    double half_width = widening * half_width_at(pen, line, kept[i]), drawn = brs_max(half_width, thinnest(pen));
    brs_color color = brs_ink(pen, brs_gradient_at(&stroke->color, point->along));
    double left = 1 - line->tapering * kept[i] / (line->count - 1);
    double opacity = color.a * brs_curve_at(&stroke->alpha, point->along) * line->gain * left * half_width / drawn;
    brs_color light = brs_light_of(color, stroke->brightness * opacity * (is_halo ? HALO_GAIN * stroke->halo : 1));
    light.a = (float)(is_halo ? 0 : opacity * (1 - stroke->additive));
    brs_node_record node = {.position = brs_to_vec2(point->position),
                            .half_width = (float)drawn,
                            .tiles = (float)point->tiles,
                            .color = brs_color_to_vec4(light),
                            .look = pen->look,
                            .is_halo = is_halo,
                            .before = i,
                            .after = count - 1 - i};
    brs_extend_batch(pen->scene, pen->batch, &node, sizeof node, 1);
    double length = brs_distance(point->position, line->points[kept[i > 0 ? i - 1 : 0]].position);
    brs_bill_area(pen->scene, 2 * drawn * (brs_min(length, 2 * brs_length(pen->scene->view.screen.max)) + 2 * drawn));
  }
}

void brs_draw_line(const brs_pen *pen, const brs_polyline *line) {
  const brs_stroke *stroke = pen->at.step->stroke;
  double widest = stroke->width / 2 * pen->at.zoom * line->width * brs_curve_peak(&stroke->taper);
  if (line->count < 2 || line->gain <= 0 ||
      !may_show(pen->scene, line, widest * (stroke->halo > 0 ? HALO_WIDTH : 1) + 2 * thinnest(pen)))
    return;
  if (stroke->halo > 0)
    write_nodes(pen, line, true);
  write_nodes(pen, line, false);
}
