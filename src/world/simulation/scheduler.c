#include "world/simulation/scheduler.h"

#include "world/importance.h"
#include "world/inputs.h"
#include "world/simulation/blasts.h"
#include "world/simulation/breakup.h"
#include "world/simulation/debris.h"
#include "world/simulation/emitters.h"
#include "world/simulation/far_end.h"
#include "world/simulation/pods.h"
#include "world/simulation/tasks.h"

#include <stdio.h>

// ---- One occurrence

static brs_event named_event(const brs_world *world, const brs_firing *firing, brs_event_kind kind, const char *name) {
  brs_event event = brs_source_event(world, firing->source, kind);
  event.position = firing->frame.origin;
  snprintf(event.name, sizeof event.name, "%s", name);
  return event;
}

static void report_line(brs_world *world, const brs_task *task, const brs_firing *firing) {
  const brs_hull *hull = firing->effect->hull;
  brs_event event = named_event(world, firing, BRS_EVENT_SCRIPT, firing->step->label);
  brs_frame drawn = {.angle = hull->data->turn, .scale = hull->data->unit};
  bool is_moved = firing->step->scatter != BRS_SCATTER_NONE || brs_is_at_shot(world, task);
  event.grid = is_moved ? brs_hull_to_grid(hull, brs_frame_point(drawn, firing->local.origin)) : firing->step->grid;
  brs_raise_event(world, event);
}

static void raise_cue(brs_world *world, const brs_firing *firing) {
  const brs_cue *cue = firing->step->cue;
  brs_event event = named_event(world, firing, BRS_EVENT_CUE, cue->name);
  event.strength = cue->strength;
  event.radius = cue->radius * firing->frame.scale;
  event.duration_us = brs_us_from_ms(cue->duration_ms);
  brs_raise_event(world, event);
}

static void play_nested(brs_world *world, const brs_task *task, const brs_firing *firing) {
  if (firing->step->scripted && !world->replaying)
    report_line(world, task, firing);
  brs_schedule_task(world, (brs_task){.source = task->source,
                                      .effect = firing->step->play->effect,
                                      .start_us = world->now_us,
                                      .frame = firing->local,
                                      .tint = firing->tint,
                                      .ramp = firing->ramp,
                                      .seed = firing->seed,
                                      .root_order = brs_task_root_order(task)});
}

static void start_stroke(brs_world *world, const brs_task *task, const brs_firing *firing) {
  brs_emit(world, firing);
  brs_play_far_end(world, task, firing);
}

static const brs_step *follow(const brs_world *world, const brs_task *task, brs_followed *followed) {
  const brs_source *source = brs_source_at(world, task->source);
  return brs_follow_inputs(source, brs_change_after(world, source, world->now_us), task->effect->script,
                           brs_task_step(task), followed);
}

// An emission keeps the step as it was loaded, and follows the inputs when it is drawn.
static void fire(brs_world *world, const brs_task *task) {
  brs_section kind = brs_task_step(task)->kind;
  bool shines = kind == BRS_SECTION_EMITTER || kind == BRS_SECTION_GLARE || kind == BRS_SECTION_LIGHT ||
                kind == BRS_SECTION_SHIELD;
  brs_followed followed;
  brs_firing firing = brs_make_firing(
      world, task, shines || brs_is_stroke(kind) ? brs_task_step(task) : follow(world, task, &followed));
  if (kind == BRS_SECTION_PLAY)
    play_nested(world, task, &firing);
  else if (shines)
    brs_emit(world, &firing);
  else if (brs_is_stroke(kind))
    start_stroke(world, task, &firing);
  else if (kind == BRS_SECTION_BREAKUP)
    brs_break_up(world, firing.source, firing.seed);
  else if (world->replaying)
    return; // the rest have happened once, and the world still has what came of them
  else if (kind == BRS_SECTION_DEBRIS)
    brs_spawn_debris(world, &firing);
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
  const brs_step *step = brs_task_step(task);
  if (task->phase == BRS_JITTERED) {
    fire(world, task);
    return;
  }
  if (task->phase == BRS_AT_STEP)
    brs_schedule_task(world, moved_on(*task, BRS_AT_STEP, task->step + 1, 0));
  if (step->kind == BRS_SECTION_EMITTER && step->emitter->parent != BRS_NONE)
    return; // its root's emission draws it
  if (task->occurrence + 1 < step->repeat && !isinf(step->repeat))
    brs_schedule_task(world, moved_on(*task, BRS_AT_REPEAT, task->step, task->occurrence + 1));
  brs_followed followed;
  if (brs_random(brs_occurrence_seed(task), BRS_ASK_STEP_CHANCE) >= follow(world, task, &followed)->chance)
    return;
  if (step->jitter_ms > 0)
    brs_schedule_task(world, moved_on(*task, BRS_JITTERED, task->step, task->occurrence));
  else
    fire(world, task);
}

// ---- Thinning

#define THINNED_MS 16 // that a script passes over when there is no work left for it

static bool breaks_up(const brs_step *step) {
  return step->kind == BRS_SECTION_BREAKUP ||
         (step->kind == BRS_SECTION_PLAY && step->play->effect->script->peaks.breaks_up);
}

// A ship breaks up on time and an engine lights, whatever the budget.
static bool may_run(brs_world *world, const brs_task *task) {
  const brs_source *source = brs_source_at(world, task->source);
  if (source->is_ship && !source->broken && task->occurrence == 0 && breaks_up(brs_task_step(task)))
    return true;
  if (brs_source_importance(world, task->source) == BRS_ENGINE && !brs_heavy_effect(world, task->source))
    return true;
  return brs_afford(world, task->source, 1, 1) == 1;
}

// A nested script is dropped whole, or there could be thousands to wake again.
static void pass_over(brs_world *world, const brs_task *task) {
  const brs_script *script = task->effect->script;
  const brs_step *step = brs_task_step(task);
  if (task->phase == BRS_JITTERED || (task->root_order != BRS_NONE && !script->peaks.breaks_up))
    return;
  if (task->phase == BRS_AT_STEP) {
    int next = task->step + 1;
    while (next < script->step_count && script->steps[next].delay_ms < step->delay_ms + THINNED_MS &&
           !breaks_up(&script->steps[next]))
      next++;
    brs_schedule_task(world, moved_on(*task, BRS_AT_STEP, next, 0));
  }
  double occurrence = step->interval_ms > 0 ? task->occurrence + ceil(THINNED_MS / step->interval_ms) : INFINITY;
  if (occurrence < step->repeat && !isinf(step->repeat))
    brs_schedule_task(world, moved_on(*task, BRS_AT_REPEAT, task->step, (int)occurrence));
}

void brs_task_wake(brs_world *world, int index) {
  brs_task task = *brs_task_at(world, index);
  brs_unschedule_task(world, index);
  bool is_wanted = task.phase != BRS_CANCELLED && task.step < task.effect->script->step_count;
  if (is_wanted && brs_source_at(world, task.source)->fade_us == BRS_NEVER) {
    world->running_source = task.source;
    (may_run(world, &task) ? run : pass_over)(world, &task);
    world->running_source = BRS_NONE;
  }
  brs_source_release(world, task.source);
}
