#include "world/simulation/far_end.h"

#include "world/inputs.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/tasks.h"

static brs_pose pose_of_end(const brs_world *world, const brs_source *source) {
  brs_vec2 back =
      brs_sub(brs_frame_on(brs_source_pose(world, source), brs_source_offset(world, source)).origin, source->end);
  return (brs_pose){.position = source->end, .angle = brs_atan2(back.y, back.x)};
}

void brs_move_far_end(brs_world *world, const brs_source *source) {
  int far = brs_far_end_of(source);
  if (far != BRS_NONE)
    brs_path_move(world, &brs_source_at(world, far)->path, pose_of_end(world, source));
}

void brs_match_far_end(brs_world *world, const brs_source *source) {
  if (brs_far_end_of(source) == BRS_NONE)
    return;
  brs_source *far = brs_source_at(world, brs_far_end_of(source));
  far->place = brs_world_axes(world);
  far->place.scale = brs_source_offset(world, source).scale;
  far->tint = source->tint;
  far->team = source->team;
  far->has_layer = source->has_layer;
  far->layer = source->layer;
  brs_copy_inputs(world, far, source);
  brs_path_set_rate(world, &far->path, source->path.current.rate);
}

// The caller releases it.
static int take_far_source(brs_world *world, int near_index) {
  const brs_source *near = brs_source_at(world, near_index);
  int index = brs_far_end_of(near);
  if (index != BRS_NONE) {
    if (brs_source_at(world, index)->references++ == 0 && brs_source_at(world, index)->fade_us == BRS_NEVER)
      brs_timer_cancel(&world->timers, BRS_TIMER_SOURCE, index); // it was about to finish
    return index;
  }
  index = brs_source_create(world, false, (brs_motion){world->now_us, pose_of_end(world, near), 0});
  brs_source *far = brs_source_at(world, index);
  far->tag = near->tag;
  far->effect = near->effect;
  far->start_us = world->now_us;
  far->stop_us = near->stop_us;
  brs_attach(world, index, BRS_PARENT_NEAR_END, near_index);
  brs_source_adopt(world, index, brs_source_id_of(world, near_index));
  brs_match_far_end(world, near);
  return index;
}

void brs_play_far_end(brs_world *world, const brs_task *task, const brs_firing *firing) {
  const brs_stroke *stroke = firing->step->stroke;
  if (!stroke->end_effect)
    return;
  brs_task play = {.source = task->source,
                   .effect = stroke->end_effect,
                   .start_us = world->now_us + BRS_END_DELAY_US,
                   .frame = brs_frame_compose(firing->local, (brs_frame){{stroke->length, 0}, BRS_PI, 1, false}),
                   .tint = firing->tint,
                   .ramp = firing->ramp,
                   .seed = firing->seed,
                   .root_order = brs_task_root_order(task)};
  if (!brs_source_at(world, task->source)->has_end) {
    brs_schedule_task(world, play);
    return;
  }
  play.source = take_far_source(world, task->source);
  play.frame = (brs_frame){.scale = firing->local.scale};
  brs_schedule_task(world, play);
  brs_source_release(world, play.source);
}
