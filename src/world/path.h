// Where a source has been, kept for as long as a particle born there may live, so that old smoke stays behind.
#pragma once

#include "world/motion.h"
#include "world/world.h"

// A segment lasts from its motion's start until the next one's.
typedef struct brs_segment {
  brs_motion motion;
  double flow; // the streams' own clock at the start, in seconds: the integral of the rate
  double rate;
} brs_segment;

typedef struct brs_path {
  brs_segment current;
  brs_list history;  // in the world's pool of segments, oldest first
  int64_t memory_us; // how far back the history must go
  int64_t moved_us;  // when the host last said where it was
  int64_t jumped_us; // when it last broke off, so that nothing before then may be bent to meet what follows
} brs_path;

static inline brs_segment *brs_segment_at(const brs_pool *segments, int index) {
  return (brs_segment *)segments->items + index;
}

brs_path brs_make_path(brs_motion motion, double rate);
void brs_path_forget(brs_world *world, brs_path *path);

// Bends the way since the last move to end at `pose`.
void brs_path_move(brs_world *world, brs_path *path, brs_pose pose);

// Leaves the past as it was.
void brs_path_jump(brs_world *world, brs_path *path, brs_motion motion);
void brs_path_set_rate(brs_world *world, brs_path *path, double rate);

// The oldest segment also stands for all time before it.
const brs_segment *brs_path_segment_at(const brs_pool *segments, const brs_path *path, int64_t time_us);

static inline double brs_segment_flow(const brs_segment *segment, int64_t time_us) {
  return segment->flow + segment->rate * brs_seconds(time_us - segment->motion.start_us);
}
