// Arithmetic that gives the same bits everywhere. Of libm it uses only what IEEE 754 pins down, such as sqrt and floor.
#pragma once

#include <brisance/base.h>

#include <math.h>

#define BRS_TAU (2 * BRS_PI)
#define BRS_DEGREE (BRS_PI / 180)

double brs_exp(double x);
double brs_ln(double x);
double brs_pow(double base, double exponent); // for a base of 0 or more
double brs_atan2(double y, double x);
brs_vec2 brs_direction(double angle); // (cos, sin)
double brs_wrap_angle(double angle);  // into [-pi, pi]

static inline double brs_min(double a, double b) {
  return a < b ? a : b;
}

static inline double brs_max(double a, double b) {
  return a > b ? a : b;
}

static inline double brs_clamp(double x, double low, double high) {
  return brs_min(brs_max(x, low), high);
}

static inline double brs_lerp(double a, double b, double t) {
  return a + (b - a) * t;
}

static inline double brs_smoothstep(double from, double to, double x) {
  double t = brs_clamp((x - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

static inline int64_t brs_earlier(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static inline int64_t brs_later(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static inline double brs_seconds(int64_t us) {
  return (double)us / 1e6;
}

// For a finite time, such as one from a file.
static inline int64_t brs_us_from_ms(double ms) {
  return (int64_t)floor(ms * 1e3 + 0.5);
}

static inline brs_vec2 brs_add(brs_vec2 a, brs_vec2 b) {
  return (brs_vec2){a.x + b.x, a.y + b.y};
}

static inline brs_vec2 brs_sub(brs_vec2 a, brs_vec2 b) {
  return (brs_vec2){a.x - b.x, a.y - b.y};
}

static inline brs_vec2 brs_mul(brs_vec2 v, double s) {
  return (brs_vec2){v.x * s, v.y * s};
}

// a + v * s
static inline brs_vec2 brs_mul_add(brs_vec2 a, brs_vec2 v, double s) {
  return (brs_vec2){a.x + v.x * s, a.y + v.y * s};
}

static inline double brs_dot(brs_vec2 a, brs_vec2 b) {
  return a.x * b.x + a.y * b.y;
}

static inline double brs_cross(brs_vec2 a, brs_vec2 b) {
  return a.x * b.y - a.y * b.x;
}

static inline double brs_length(brs_vec2 v) {
  return sqrt(brs_dot(v, v));
}

static inline double brs_distance(brs_vec2 a, brs_vec2 b) {
  return brs_length(brs_sub(a, b));
}

static inline brs_vec2 brs_unit_or(brs_vec2 v, brs_vec2 fallback) {
  double length = brs_length(v);
  return length > 0 ? brs_mul(v, 1 / length) : fallback;
}

// Turns `v` by the angle whose direction is `turn`.
static inline brs_vec2 brs_rotate(brs_vec2 v, brs_vec2 turn) {
  return (brs_vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

static inline brs_box brs_box_around(brs_vec2 center, double radius) {
  return (brs_box){{center.x - radius, center.y - radius}, {center.x + radius, center.y + radius}};
}

static inline brs_box brs_box_union(brs_box a, brs_box b) {
  return (brs_box){{brs_min(a.min.x, b.min.x), brs_min(a.min.y, b.min.y)},
                   {brs_max(a.max.x, b.max.x), brs_max(a.max.y, b.max.y)}};
}

// Of two boxes that touch.
static inline brs_box brs_box_overlap(brs_box a, brs_box b) {
  return (brs_box){{brs_max(a.min.x, b.min.x), brs_max(a.min.y, b.min.y)},
                   {brs_min(a.max.x, b.max.x), brs_min(a.max.y, b.max.y)}};
}

static inline bool brs_boxes_touch(brs_box a, brs_box b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline brs_vec2 brs_box_center(brs_box box) {
  return brs_mul(brs_add(box.min, box.max), 0.5);
}

static inline brs_vec2 brs_box_size(brs_box box) {
  return brs_sub(box.max, box.min);
}

#define BRS_WHITE ((brs_color){1, 1, 1, 1})

static inline brs_color brs_color_mul(brs_color a, brs_color b) {
  return (brs_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}
