// Runs scripts. A task is a cursor into one, so a script of any length waits as a single record.
#pragma once

#include "world/source.h"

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
  uint32_t seed;
  int root_order; // of the outermost step that led here, or BRS_NONE in the outermost script
  brs_task_phase phase;
  int step, occurrence;
} brs_task;

static inline brs_task *brs_task_at(const brs_world *world, int index) {
  return (brs_task *)world->tasks.items + index;
}

// One occurrence of one step, as it happens.
typedef struct brs_firing {
  int source;
  const brs_effect *effect;
  int step_index;
  const brs_step *step;
  uint32_t seed;
  brs_color tint;
  brs_frame local; // within the source's axes
  brs_frame frame; // in the world
  brs_pose pose;   // of the source
} brs_firing;

// Starts the source's own effect, at its start_us.
void brs_start_script(brs_world *world, int source);
void brs_task_wake(brs_world *world, int index);

void brs_drop_tasks(brs_world *world, int source);   // with their holds, but without finishing the source
void brs_cancel_tasks(brs_world *world, int source); // they let go at this instant, by their timers

// After a reload: runs every live script again from its start, so that its emissions are those of the new files.
void brs_replay_scripts(brs_world *world);

// A random place on the hull of the source, in the world; false if it has no hull.
bool brs_pick_hull_point(const brs_world *world, const brs_firing *firing, brs_scatter scatter, uint32_t seed,
                         brs_vec2 *point);
