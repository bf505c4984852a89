// A task is a cursor into a script, so a script of any length waits as a single record.
#pragma once

#include "world/world.h"

typedef enum brs_task_phase {
  BRS_AT_STEP,   // the script's cursor: starts this step, and moves on to the next
  BRS_AT_REPEAT, // a step's own cursor, for its later occurrences
  BRS_JITTERED,  // one occurrence that has been put off
  BRS_CANCELLED  // wakes only to let go of its source
} brs_task_phase;

typedef struct brs_task {
  int source;
  const brs_effect *effect;
  int64_t start_us; // of the script
  brs_frame frame;  // of the script, within the source's axes
  brs_color tint;
  uint32_t ramp; // the brs_ramp_id that recolours it
  uint32_t seed;
  int root_order; // of the outermost step that led here, or BRS_NONE in the outermost script
  brs_task_phase phase;
  int step, occurrence; // a mere index will do: when a script changes, its tasks are dropped and it runs again
} brs_task;

static inline brs_task *brs_task_at(const brs_world *world, int index) {
  return (brs_task *)world->tasks.items + index;
}

static inline const brs_step *brs_task_step(const brs_task *task) {
  return &task->effect->script->steps[task->step];
}

static inline int brs_task_root_order(const brs_task *task) {
  return task->root_order == BRS_NONE ? brs_task_step(task)->order : task->root_order;
}

static inline uint32_t brs_occurrence_seed(const brs_task *task) {
  return brs_derive(brs_derive(task->seed, brs_task_step(task)->key), (uint32_t)task->occurrence);
}

// What is asked of an occurrence's seed.
enum { BRS_ASK_STEP_CHANCE, BRS_ASK_STEP_JITTER, BRS_ASK_STEP_SCATTER, BRS_ASK_STEP_SEED };
