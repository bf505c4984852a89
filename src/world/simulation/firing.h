// Where and how a step happens.
#pragma once

#include "world/source.h"
#include "world/task.h"

// One occurrence of one step, as it happens.
typedef struct brs_firing {
  int source;
  const brs_effect *effect;
  brs_step_ref step_ref;
  const brs_step *step;
  uint32_t seed;
  brs_color tint;
  uint32_t ramp;   // the brs_ramp_id that recolours it
  brs_frame local; // within the source's axes
  brs_frame frame; // in the world
  brs_pose pose;   // of the source
} brs_firing;

// The first blast of a death happens at the killing shot, if it had one.
bool brs_is_at_shot(const brs_world *world, const brs_task *task);

// `step` is the task's, or a copy that has followed the inputs.
brs_firing brs_make_firing(const brs_world *world, const brs_task *task, const brs_step *step);

// A random place on the hull of the source, and the way out from there, in the world; false if it has no hull.
bool brs_pick_hull_point(const brs_world *world, const brs_firing *firing, brs_scatter scatter, uint32_t seed,
                         brs_hull_point *point);
