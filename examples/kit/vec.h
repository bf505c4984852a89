// Plane geometry for the example games.
#pragma once

#include <math.h>

#include <brisance/steering.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define QUARTER_TURN (BRS_PI / 2)
#define FULL_TURN (2 * BRS_PI)

static inline double clamp(double value, double low, double high) {
  return value < low ? low : value > high ? high : value;
}

static inline double mix(double from, double to, double share) {
  return from + (to - from) * share;
}

// 0 up to `from`, 1 past `to`, and smooth between.
static inline double smoothstep(double from, double to, double value) {
  double share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

// The share of a gap that closes in this time, at `rate` a second. It comes to the same at any frame rate.
static inline double easing(double rate, double seconds) {
  return 1 - exp(-rate * seconds);
}

// The short way round, from -pi to pi.
static inline double angle_between(double from, double to) {
  return remainder(to - from, FULL_TURN);
}

static inline brs_vec2 vec(double x, double y) {
  return (brs_vec2){x, y};
}

static inline brs_vec2 vec_add(brs_vec2 a, brs_vec2 b) {
  return vec(a.x + b.x, a.y + b.y);
}

static inline brs_vec2 vec_sub(brs_vec2 a, brs_vec2 b) {
  return vec(a.x - b.x, a.y - b.y);
}

static inline brs_vec2 vec_scale(brs_vec2 a, double factor) {
  return vec(a.x * factor, a.y * factor);
}

static inline brs_vec2 vec_mul_add(brs_vec2 a, brs_vec2 b, double factor) {
  return vec_add(a, vec_scale(b, factor));
}

static inline brs_vec2 vec_mix(brs_vec2 from, brs_vec2 to, double share) {
  return vec_mul_add(from, vec_sub(to, from), share);
}

static inline double vec_dot(brs_vec2 a, brs_vec2 b) {
  return a.x * b.x + a.y * b.y;
}

static inline double vec_length(brs_vec2 a) {
  return sqrt(vec_dot(a, a));
}

static inline double vec_distance(brs_vec2 a, brs_vec2 b) {
  return vec_length(vec_sub(a, b));
}

static inline bool vec_within(brs_vec2 a, brs_vec2 b, double distance) {
  return vec_dot(vec_sub(a, b), vec_sub(a, b)) < distance * distance;
}

// Zero stays zero.
static inline brs_vec2 vec_unit(brs_vec2 a) {
  double length = vec_length(a);
  return length > 0 ? vec_scale(a, 1 / length) : a;
}

static inline brs_vec2 vec_rotate(brs_vec2 a, double angle) {
  brs_vec2 turn = brs_launch(angle, 1);
  return vec(a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x);
}

static inline double heading_to(brs_vec2 from, brs_vec2 to) {
  return brs_heading_along(vec_sub(to, from), 0);
}

// A point that is given about a pose, with +x along its angle.
static inline brs_vec2 pose_point(brs_pose pose, brs_vec2 local) {
  return vec_add(pose.position, vec_rotate(local, pose.angle));
}

static inline brs_pose pose_after(brs_pose pose, double seconds) {
  pose.position = vec_mul_add(pose.position, pose.velocity, seconds);
  pose.angle += pose.spin * seconds;
  return pose;
}
