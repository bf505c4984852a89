#include "world/scheduler.h"

#include "world/emission.h"
#include "world/front.h"
#include "world/pods.h"
#include "world/wreckage.h"

#include <stdio.h>

#define ORDER_BITS 22 // of a task's rank; the rest is its source's serial

enum { ASK_CHANCE, ASK_JITTER, ASK_SCATTER, ASK_STEP };

static const brs_step *step_of(const brs_task *task) {
  return &task->effect->script->steps[task->step];
}

static int root_order_of(const brs_task *task) {
  return task->root_order == BRS_NONE ? step_of(task)->order : task->root_order;
}

static uint32_t occurrence_seed(const brs_task *task) {
  return brs_derive(brs_derive(task->seed, step_of(task)->key), (uint32_t)task->occurrence);
}

static int64_t due_us(const brs_task *task) {
  const brs_step *step = step_of(task);
  double jitter_ms = task->phase == BRS_JITTERED ? step->jitter_ms * brs_random(occurrence_seed(task), ASK_JITTER) : 0;
  return task->start_us + brs_us_from_ms(step->delay_ms + task->occurrence * step->interval_ms + jitter_ms);
}

// A ship's script always runs to its end.
static bool is_after_stop(const brs_world *world, const brs_task *task) {
  const brs_source *source = brs_source_at(world, task->source);
  return !source->is_ship && due_us(task) > source->stop_us;
}

static void schedule(brs_world *world, brs_task task) {
  if (task.step >= task.effect->script->step_count || is_after_stop(world, &task))
    return;
  int index = brs_pool_take(&world->tasks, 0);
  if (index == BRS_NONE) {
    world->evicted++;
    return;
  }
  brs_source *source = brs_source_at(world, task.source);
  *brs_task_at(world, index) = task;
  source->holds++;
  brs_list_append(&source->tasks, world->tasks.owner_links, index);
  uint64_t rank = source->serial << ORDER_BITS | ((uint64_t)root_order_of(&task) & ((1u << ORDER_BITS) - 1));
  brs_timer_set(&world->timers, BRS_TIMER_TASK, index, due_us(&task), rank);
}

static void unschedule(brs_world *world, int index) {
  brs_list_remove(&brs_source_at(world, brs_task_at(world, index)->source)->tasks, world->tasks.owner_links, index);
  brs_timer_cancel(&world->timers, BRS_TIMER_TASK, index);
  brs_pool_give_back(&world->tasks, index);
}

void brs_start_script(brs_world *world, int source_index) {
  brs_source *source = brs_source_at(world, source_index);
  if (source->is_ship) {
    const brs_hull_data *data = source->hull->data;
    source->stop_us = source->start_us + brs_us_from_ms(data->breakup_ms + data->breakup.smoulder_ms);
  }
  schedule(world, (brs_task){.source = source_index,
                             .effect = source->effect,
                             .start_us = source->start_us,
                             .frame = BRS_IDENTITY,
                             .tint = BRS_WHITE,
                             .seed = brs_mix(source->seed),
                             .root_order = BRS_NONE});
}

void brs_drop_tasks(brs_world *world, int source_index) {
  brs_source *source = brs_source_at(world, source_index);
  for (; source->tasks.count > 0; source->holds--)
    unschedule(world, source->tasks.first);
}

void brs_cancel_tasks(brs_world *world, int source) {
  BRS_EACH_OWNED (task, world->tasks, brs_source_at(world, source)->tasks) {
    brs_timer_set(&world->timers, BRS_TIMER_TASK, task, world->now_us, BRS_RANK_FIRST);
    brs_task_at(world, task)->phase = BRS_CANCELLED;
  }
}

// ---- One occurrence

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

static brs_firing make_firing(const brs_world *world, const brs_task *task) {
  const brs_source *source = brs_source_at(world, task->source);
  const brs_step *step = step_of(task);
  uint32_t seed = occurrence_seed(task);
  brs_firing firing = {
      .source = task->source,
      .effect = task->effect,
      .step_index = task->step,
      .step = step,
      .seed = brs_derive(seed, ASK_STEP),
      .tint = brs_color_mul(task->tint, step->tint),
      .local =
          brs_frame_compose(task->frame, (brs_frame){step->position, step->angle * BRS_DEGREE, step->scale, false}),
      .pose = brs_source_pose(world, source),
  };
  firing.local.scale = brs_clamp(firing.local.scale, BRS_SMALLEST_SCALE, BRS_LARGEST_SCALE);
  brs_frame axes = brs_frame_on(firing.pose, brs_source_offset(world, source));
  brs_vec2 point;
  if (brs_pick_hull_point(world, &firing, (brs_scatter)step->scatter, brs_derive(seed, ASK_SCATTER), &point))
    firing.local.origin = brs_frame_locate(axes, point);
  firing.frame = brs_frame_compose(axes, firing.local);
  return firing;
}

static brs_event named_event(const brs_world *world, const brs_firing *firing, brs_event_kind kind, const char *name) {
  brs_event event = brs_source_event(world, firing->source, kind);
  event.position = firing->frame.origin;
  snprintf(event.name, sizeof event.name, "%s", name);
  return event;
}

static void report_line(brs_world *world, const brs_firing *firing) {
  const brs_hull *hull = firing->effect->hull;
  brs_event event = named_event(world, firing, BRS_EVENT_SCRIPT, firing->step->label);
  brs_frame drawn = {.angle = hull->data->turn, .scale = hull->data->unit};
  bool is_scattered = firing->step->scatter != BRS_SCATTER_NONE;
  event.grid = is_scattered ? brs_hull_to_grid(hull, brs_frame_point(drawn, firing->local.origin)) : firing->step->grid;
  brs_world_raise(world, event);
}

static void raise_cue(brs_world *world, const brs_firing *firing) {
  const brs_cue *cue = firing->step->cue;
  brs_event event = named_event(world, firing, BRS_EVENT_CUE, cue->name);
  event.strength = cue->strength;
  event.radius = cue->radius * firing->frame.scale;
  event.duration_us = brs_us_from_ms(cue->duration_ms);
  brs_world_raise(world, event);
}

static void play_nested(brs_world *world, const brs_task *task, const brs_firing *firing) {
  if (firing->step->scripted && !world->replaying)
    report_line(world, firing);
  schedule(world, (brs_task){.source = task->source,
                             .effect = firing->step->play->effect,
                             .start_us = world->now_us,
                             .frame = firing->local,
                             .tint = firing->tint,
                             .seed = firing->seed,
                             .root_order = root_order_of(task)});
}

static void fire(brs_world *world, const brs_task *task) {
  brs_firing firing = make_firing(world, task);
  brs_section kind = firing.step->kind;
  if (kind == BRS_SECTION_PLAY)
    play_nested(world, task, &firing);
  else if (kind == BRS_SECTION_EMITTER || kind == BRS_SECTION_GLARE || kind == BRS_SECTION_LIGHT)
    brs_emit(world, &firing);
  else if (kind == BRS_SECTION_BREAKUP)
    brs_break_up(world, firing.source, firing.seed);
  else if (world->replaying)
    return; // the rest have happened once, and the world still has what came of them
  else if (kind == BRS_SECTION_DEBRIS)
    brs_shower_debris(world, &firing);
  else if (kind == BRS_SECTION_PODS)
    brs_launch_pods(world, &firing);
  else if (kind == BRS_SECTION_SHOCKWAVE)
    brs_fire_shockwave(world, &firing);
  else if (kind == BRS_SECTION_CUE)
    raise_cue(world, &firing);
}

// ---- Cursors

static brs_task moved_on(brs_task task, brs_task_phase phase, int step, int occurrence) {
  task.phase = phase;
  task.step = step;
  task.occurrence = occurrence;
  return task;
}

static void run(brs_world *world, const brs_task *task) {
  const brs_step *step = step_of(task);
  if (task->phase == BRS_JITTERED) {
    fire(world, task);
    return;
  }
  if (task->phase == BRS_AT_STEP)
    schedule(world, moved_on(*task, BRS_AT_STEP, task->step + 1, 0));
  if (step->kind == BRS_SECTION_EMITTER && step->emitter->parent != BRS_NONE)
    return; // its root's emission draws it
  if (task->occurrence + 1 < step->repeat && !isinf(step->repeat))
    schedule(world, moved_on(*task, BRS_AT_REPEAT, task->step, task->occurrence + 1));
  if (brs_random(occurrence_seed(task), ASK_CHANCE) >= step->chance)
    return;
  if (step->jitter_ms > 0)
    schedule(world, moved_on(*task, BRS_JITTERED, task->step, task->occurrence));
  else
    fire(world, task);
}

void brs_task_wake(brs_world *world, int index) {
  brs_task task = *brs_task_at(world, index);
  unschedule(world, index);
  bool is_wanted = task.phase != BRS_CANCELLED && task.step < task.effect->script->step_count;
  if (is_wanted && brs_source_at(world, task.source)->fade_us == BRS_NEVER) {
    world->running_source = task.source;
    run(world, &task);
    world->running_source = BRS_NONE;
  }
  brs_source_release(world, task.source);
}

void brs_replay_scripts(brs_world *world) {
  world->reload_revision = world->assets->reload_revision;
  for (int queue = BRS_DYING_SHIPS; queue <= BRS_EFFECTS; queue++)
    BRS_EACH_IN_QUEUE (index, world->sources, queue) {
      brs_source_at(world, index)->holds++;
      brs_drop_tasks(world, index);
      brs_drop_emissions(world, index);
      brs_start_script(world, index);
      brs_source_release(world, index);
    }
  world->replaying = true;
  brs_world_catch_up(world);
  world->replaying = false;
}
