// Finds the strokes and shields, and hands each to the file that draws its kind.
#include "scene/strokes.h"

#include "scene/color.h"
#include "world/inputs.h"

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
  for (int i = 0; i < scene->shining_count; i++) {
    const brs_emission *emission = scene->shining[i];
    const brs_step *step = brs_emission_step(emission);
    if (brs_is_stroke(step->kind) || step->kind == BRS_SECTION_SHIELD)
      add_run(scene, emission, step);
  }
}

void brs_write_stroke(brs_scene *scene, brs_batch *batch, const brs_particle_run *run) {
  const brs_world *world = scene->world;
  const brs_emission *emission = run->stroke;
  if (!brs_admit_step(scene, emission->effect, brs_emission_step(emission), emission->source, emission->serial))
    return;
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
