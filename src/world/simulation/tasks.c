#include "world/simulation/tasks.h"

#include "world/importance.h"
#include "world/parts.h"

#define ORDER_BITS 22 // of a task's rank; the rest is its source's serial

static int64_t due_us(const brs_task *task) {
  const brs_step *step = brs_task_step(task);
  double jitter_ms =
      task->phase == BRS_JITTERED ? step->jitter_ms * brs_random(brs_occurrence_seed(task), BRS_ASK_STEP_JITTER) : 0;
  return task->start_us + brs_us_from_ms(step->delay_ms + task->occurrence * step->interval_ms + jitter_ms);
}

// A ship's script always runs to its end.
static bool is_after_stop(const brs_world *world, const brs_task *task) {
  const brs_source *source = brs_source_at(world, task->source);
  return !source->is_ship && due_us(task) > source->stop_us;
}

// Heavy effects get half of the pool, and the last of it is kept for each script's own cursor and for what lasts.
static bool has_room(const brs_world *world, const brs_task *task) {
  int count = world->tasks.queues[0].count, capacity = world->tasks.capacity;
  if (count < capacity / 2 || (task->phase == BRS_AT_STEP && task->root_order == BRS_NONE))
    return true;
  return !brs_heavy_effect(world, task->source) &&
         (count < capacity - capacity / 16 || brs_source_importance(world, task->source) >= BRS_LASTING);
}

void brs_schedule_task(brs_world *world, brs_task task) {
  if (task.step >= task.effect->script->step_count || is_after_stop(world, &task))
    return;
  int index = has_room(world, &task) ? brs_pool_take(&world->tasks, 0) : BRS_NONE;
  if (index == BRS_NONE) {
    brs_turn_away(world, task.source);
    return;
  }
  brs_source *source = brs_source_at(world, task.source);
  *brs_task_at(world, index) = task;
  source->references++;
  brs_list_append(&source->tasks, world->tasks.owner_links, index);
  uint64_t rank = source->serial << ORDER_BITS | ((uint64_t)brs_task_root_order(&task) & ((1u << ORDER_BITS) - 1));
  brs_timer_set(&world->timers, BRS_TIMER_TASK, index, due_us(&task), rank);
}

void brs_unschedule_task(brs_world *world, int index) {
  brs_list_remove(&brs_source_at(world, brs_task_at(world, index)->source)->tasks, world->tasks.owner_links, index);
  brs_timer_cancel(&world->timers, BRS_TIMER_TASK, index);
  brs_pool_give_back(&world->tasks, index);
}

// A hull's ramp reaches its death, its damage and what burns on its hulk, but no effect that the host put on it.
static uint32_t ramp_of_hull(const brs_world *world, const brs_source *source) {
  const brs_body_record *body = source->parent_kind == BRS_PARENT_BODY ? brs_body_at(world, source->parent) : NULL;
  const brs_hull *hull = body && body->kind == BRS_HULK ? body->hull : source->hull;
  return hull && (source->is_ship || !source->is_hosts) ? brs_ramp_id(&hull->data->ramp) : 0;
}

void brs_start_script(brs_world *world, int source_index) {
  brs_source *source = brs_source_at(world, source_index);
  if (source->parent_kind == BRS_PARENT_NEAR_END)
    return; // its tasks come from there
  if (brs_is_wrecked_part(source))
    return;
  if (source->is_ship) {
    const brs_hull_data *data = source->hull->data;
    source->stop_us = source->start_us + brs_us_from_ms(data->breakup_ms + data->breakup.smoulder_ms);
  }
  brs_schedule_task(world, (brs_task){.source = source_index,
                                      .effect = source->effect,
                                      .start_us = source->start_us,
                                      .frame = BRS_IDENTITY,
                                      .tint = BRS_WHITE,
                                      .ramp = ramp_of_hull(world, source),
                                      .seed = brs_mix(source->seed),
                                      .root_order = BRS_NONE});
}

void brs_drop_tasks(brs_world *world, int source_index) {
  brs_source *source = brs_source_at(world, source_index);
  for (; source->tasks.count > 0; source->references--)
    brs_unschedule_task(world, source->tasks.first);
}

void brs_cancel_tasks(brs_world *world, int source) {
  BRS_EACH_OWNED (task, world->tasks, brs_source_at(world, source)->tasks) {
    brs_timer_set(&world->timers, BRS_TIMER_TASK, task, world->now_us, BRS_RANK_FIRST);
    brs_task_at(world, task)->phase = BRS_CANCELLED;
  }
}
