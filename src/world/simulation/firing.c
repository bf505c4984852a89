#include "world/simulation/firing.h"

bool brs_pick_hull_point(const brs_world *world, const brs_firing *firing, brs_scatter scatter, uint32_t seed,
                         brs_vec2 *point) {
  const brs_source *source = brs_source_at(world, firing->source);
  if (!source->hull || scatter == BRS_SCATTER_NONE)
    return false;
  const brs_silhouette *silhouette = &source->hull->data->breakables.silhouette;
  const brs_hull_point *points = scatter == BRS_SCATTER_AREA ? silhouette->area : silhouette->outline;
  brs_frame hull = brs_frame_on(firing->pose, brs_frame_compose(source->base, brs_hull_place(world, source->hull)));
  *point = brs_frame_point(hull, points[seed % BRS_HULL_POINTS].position);
  return true;
}

brs_firing brs_make_firing(const brs_world *world, const brs_task *task) {
  const brs_source *source = brs_source_at(world, task->source);
  const brs_step *step = brs_task_step(task);
  uint32_t seed = brs_occurrence_seed(task);
  brs_firing firing = {
      .source = task->source,
      .effect = task->effect,
      .step_ref = brs_step_ref_at(task->effect, task->step),
      .step = step,
      .seed = brs_derive(seed, BRS_ASK_STEP_SEED),
      .tint = brs_color_mul(task->tint, step->tint),
      .ramp = task->ramp || step->kind != BRS_SECTION_PLAY ? task->ramp : brs_ramp_id(&step->play->ramp),
      .local =
          brs_frame_compose(task->frame, (brs_frame){step->position, step->angle * BRS_DEGREE, step->scale, false}),
      .pose = brs_source_pose(world, source),
  };
  firing.local.scale = brs_clamp(firing.local.scale, BRS_SMALLEST_SCALE, BRS_LARGEST_SCALE);
  brs_frame axes = brs_frame_on(firing.pose, brs_source_offset(world, source));
  brs_vec2 point;
  if (brs_pick_hull_point(world, &firing, (brs_scatter)step->scatter, brs_derive(seed, BRS_ASK_STEP_SCATTER), &point))
    firing.local.origin = brs_frame_locate(axes, point);
  firing.frame = brs_frame_compose(axes, firing.local);
  return firing;
}
