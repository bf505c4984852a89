// Finds the strokes and shields, and turns a stroke's lines into the nodes of shaders/stroke.glsl.
#include "scene/strokes.h"

#include "assets/script/measure.h"
#include "scene/color.h"
#include "world/inputs.h"

#define THINNEST 1.25 // pixels of the canvas, from the middle to the edge; a thinner line is spread to this, and dimmed
#define HALO_WIDTH 5.0
#define HALO_GAIN 0.04

// The shader looks three nodes each way for a nearer stretch. With nodes this many half widths apart, that takes in
// both sides of a corner.
#define LEAST_SPACING 0.75

brs_color brs_ink(const brs_pen *pen, brs_color color) {
  return brs_color_mul(brs_recolored(pen->scene, color, pen->at.emission->ramp), pen->at.tint);
}

// ---- Lines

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

// ---- Runs

static int add_look(brs_scene *scene, const brs_emission *emission, const brs_stroke *stroke) {
  const double churning = 1.3; // cells of noise a second
  brs_cell cell = stroke->texture ? *brs_cell_of(&scene->atlas, stroke->texture) : (brs_cell){0};
  double age = brs_seconds(scene->world->now_us - emission->start_us);
  brs_stroke_record look = {
      .cell = brs_cell_to_vec4(&cell),
      .page = (float)cell.page,
      .core = (float)stroke->core,
      .noise = (float)stroke->noise,
      .noise_place = (float)fmod(BRS_NOISE_CELLS * brs_random(~emission->seed, 0) + churning * age, BRS_NOISE_CELLS)};
  return brs_table_add(&scene->table, &look, sizeof look);
}

static void add_run(brs_scene *scene, const brs_emission *emission, const brs_step *step) {
  static const brs_emitter_info adding = {.is_additive = true}, covering = {.is_additive = false};
  bool is_shield = step->kind == BRS_SECTION_SHIELD;
  const brs_source *source = brs_source_at(scene->world, emission->source);
  brs_followed followed;
  step = brs_follow_inputs(source, NULL, emission->effect->script, step, &followed);
  if (brs_reserve_runs(scene, scene->run_count + 1))
    scene->runs[scene->run_count++] = (brs_particle_run){
        .stroke = emission,
        .look = is_shield ? 0 : add_look(scene, emission, step->stroke),
        .info = is_shield || step->stroke->additive >= 1 ? &adding : &covering,
        .needs = is_shield ? BRS_NEEDS_SHIELDS : BRS_NEEDS_STROKES,
        .layer = brs_layer_of(source, is_shield ? step->shield->layer : step->stroke->layer),
        .detail = 1,
        .canvas = BRS_SHARP,
    };
}

void brs_gather_strokes(brs_scene *scene) {
  for (int queue = BRS_FADING_EMISSIONS; queue >= BRS_EMISSIONS; queue--)
    BRS_EACH_IN_QUEUE (index, scene->world->emissions, queue) {
      const brs_emission *emission = brs_emission_at(scene->world, index);
      const brs_step *step = brs_emission_step(emission);
      if (step && (brs_is_stroke(step->kind) || step->kind == BRS_SECTION_SHIELD))
        add_run(scene, emission, step);
    }
}

void brs_write_stroke(brs_scene *scene, brs_batch *batch, const brs_particle_run *run) {
  const brs_world *world = scene->world;
  const brs_emission *emission = run->stroke;
  const brs_source *source = brs_source_at(world, emission->source);
  brs_followed followed;
  const brs_step *step =
      brs_follow_inputs(source, NULL, emission->effect->script, brs_emission_step(emission), &followed);
  brs_frame offset =
      brs_frame_compose(brs_source_offset(world, source), brs_frame_compose(emission->frame, followed.frame));
  brs_frame frame = brs_frame_on(brs_source_pose(world, source), offset);
  brs_pen pen = {scene,
                 batch,
                 {emission, source, step, frame, frame.scale * scene->view.camera.zoom,
                  brs_seconds(world->now_us - emission->start_us),
                  brs_color_mul(brs_color_mul(emission->tint, followed.tint), source->tint)},
                 run->look};
  pen.at.tint.a *= (float)brs_emission_opacity(world, emission);
  if (pen.at.step->kind == BRS_SECTION_BEAM)
    brs_draw_beam(&pen);
  else if (pen.at.step->kind == BRS_SECTION_LIGHTNING)
    brs_draw_lightning(&pen);
  else if (pen.at.step->kind == BRS_SECTION_TRAIL)
    brs_draw_trail(&pen);
  else
    brs_draw_shield(&pen);
}
