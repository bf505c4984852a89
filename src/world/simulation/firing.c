#include "world/simulation/firing.h"

#include "world/damage.h"

static const brs_hull_point *pick_breach_near_shot(const brs_world *world, const brs_source *ship, uint32_t seed) {
  const brs_hull_point *breaches = ship->hull->data->breakables.tears[brs_tear_of(ship)].breaches,
                       *reached[BRS_BREACHES] = {breaches};
  brs_circle spread = brs_spread_of_shot(ship);
  uint32_t count = 0;
  for (int i = 0; i < BRS_BREACHES; i++)
    if (brs_distance(breaches[i].position, spread.center) <= spread.radius * brs_cracks_opened(world, ship))
      reached[count++] = &breaches[i];
  return reached[count > 0 ? seed % count : 0];
}

// Somewhere that the fire has reached. A ship with no tears has them all over.
static const brs_hull_point *pick_breach(const brs_world *world, const brs_source *source, uint32_t seed) {
  const brs_source *ship = source->parent_kind == BRS_PARENT_SHIP ? brs_source_at(world, source->parent) : source;
  const brs_breakables *all = &ship->hull->data->breakables;
  if (!ship->is_ship || all->tear_count == 0)
    return &all->silhouette.area[seed % BRS_HULL_POINTS];
  if (ship->has_shot)
    return pick_breach_near_shot(world, ship, seed);
  uint32_t reached = 1 + (uint32_t)(brs_cracks_opened(world, ship) * (BRS_BREACHES - 1));
  return &all->tears[brs_tear_of(ship)].breaches[seed % reached];
}

bool brs_pick_hull_point(const brs_world *world, const brs_firing *firing, brs_scatter scatter, uint32_t seed,
                         brs_hull_point *point) {
  const brs_source *source = brs_source_at(world, firing->source);
  if (!source->hull || scatter == BRS_SCATTER_NONE)
    return false;
  const brs_silhouette *silhouette = &source->hull->data->breakables.silhouette;
  const brs_hull_point *points = scatter == BRS_SCATTER_AREA ? silhouette->area : silhouette->outline;
  brs_frame hull = brs_frame_on(firing->pose, brs_frame_compose(source->base, brs_hull_place(world, source->hull)));
  const brs_hull_point *picked =
      scatter == BRS_SCATTER_TEAR ? pick_breach(world, source, seed) : &points[seed % BRS_HULL_POINTS];
  *point = (brs_hull_point){brs_frame_point(hull, picked->position), brs_frame_vector(hull, picked->normal)};
  return true;
}

// The angle within `axes` of a frame whose x points that way in the world.
static double angle_towards(brs_frame axes, brs_vec2 way, bool mirrored) {
  axes.origin = (brs_vec2){0, 0};
  way = brs_frame_locate(axes, brs_mul(way, mirrored ? -1 : 1));
  return brs_atan2(way.y, way.x);
}

bool brs_is_at_shot(const brs_world *world, const brs_task *task) {
  const brs_source *source = brs_source_at(world, task->source);
  if (!source->has_shot || task->root_order != BRS_NONE || task->occurrence > 0)
    return false;
  int first = 0;
  while (first < task->step && !task->effect->script->steps[first].scripted)
    first++;
  return first == task->step && brs_task_step(task)->scripted;
}

brs_firing brs_make_firing(const brs_world *world, const brs_task *task, const brs_step *step) {
  const brs_source *source = brs_source_at(world, task->source);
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
  brs_hull_point point;
  if (brs_pick_hull_point(world, &firing, (brs_scatter)step->scatter, brs_derive(seed, BRS_ASK_STEP_SCATTER), &point)) {
    firing.local.origin = brs_frame_locate(axes, point.position);
    if (step->scatter == BRS_SCATTER_TEAR)
      firing.local.angle = angle_towards(axes, point.normal, firing.local.mirrored) + step->angle * BRS_DEGREE;
  }
  if (brs_is_at_shot(world, task))
    firing.local.origin = source->shot;
  firing.frame = brs_frame_compose(axes, firing.local);
  return firing;
}
