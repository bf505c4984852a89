// Motion as a function of time. Speed and spin fall as (1 - t / T)^3, which starts as an exponential drag of 3 / T
// does, but is a polynomial and comes to a true stop at T.
#pragma once

#include "base/maths.h"

typedef struct brs_motion {
  int64_t start_us;
  brs_pose pose;  // at the start
  double slowing; // 1 / T, a second; 0 coasts for ever
} brs_motion;

static inline double brs_slowing_of(double drag) {
  return drag / 3;
}

// How much of the way to its stop is left. Before its start, a motion runs backwards at its first speed.
static inline double brs_motion_left(const brs_motion *motion, double seconds) {
  return brs_clamp(1 - seconds * motion->slowing, 0, 1);
}

// The seconds at its first speed that would take it as far.
static inline double brs_motion_travel(const brs_motion *motion, double seconds) {
  double left = brs_motion_left(motion, seconds);
  if (left == 0)
    return 0.25 / motion->slowing;
  return seconds * (1 + left) * (1 + left * left) / 4;
}

static inline brs_vec2 brs_motion_position(const brs_motion *motion, int64_t time_us) {
  double travel = brs_motion_travel(motion, brs_seconds(time_us - motion->start_us));
  return brs_mul_add(motion->pose.position, motion->pose.velocity, travel);
}

static inline brs_pose brs_motion_pose(const brs_motion *motion, int64_t time_us) {
  double seconds = brs_seconds(time_us - motion->start_us);
  double travel = brs_motion_travel(motion, seconds);
  double left = brs_motion_left(motion, seconds);
  double pace = left * left * left;
  return (brs_pose){
      .position = brs_mul_add(motion->pose.position, motion->pose.velocity, travel),
      .angle = motion->pose.angle + motion->pose.spin * travel,
      .velocity = pace > 0 ? brs_mul(motion->pose.velocity, pace) : (brs_vec2){0, 0},
      .spin = pace > 0 ? motion->pose.spin * pace : 0,
  };
}

// The same motion, described from a later time.
static inline brs_motion brs_motion_from(const brs_motion *motion, int64_t time_us) {
  double left = brs_motion_left(motion, brs_seconds(time_us - motion->start_us));
  return (brs_motion){time_us, brs_motion_pose(motion, time_us), left > 0 ? motion->slowing / left : 0};
}

// The velocity of a point that is fixed to something with this pose.
static inline brs_vec2 brs_velocity_at(brs_pose pose, brs_vec2 point) {
  brs_vec2 arm = brs_sub(point, pose.position);
  return brs_mul_add(pose.velocity, (brs_vec2){-arm.y, arm.x}, pose.spin);
}
