// Points and boxes, for laying out and hit testing.
#pragma once

#include <math.h>

#include <brisance/base.h>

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

static inline brs_vec2 vec_round(brs_vec2 a) {
  return vec(round(a.x), round(a.y));
}

static inline double vec_distance(brs_vec2 a, brs_vec2 b) {
  return hypot(a.x - b.x, a.y - b.y);
}

static inline brs_box box_of(double left, double top, double right, double bottom) {
  return (brs_box){{left, top}, {right, bottom}};
}

static inline brs_box box_between(brs_vec2 a, brs_vec2 b) {
  return box_of(fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y));
}

static inline brs_box box_grow(brs_box box, double x, double y) {
  return box_of(box.min.x - x, box.min.y - y, box.max.x + x, box.max.y + y);
}

static inline brs_box box_around(brs_vec2 point, double reach) {
  return box_grow((brs_box){point, point}, reach, reach);
}

static inline brs_vec2 box_size(brs_box box) {
  return vec_sub(box.max, box.min);
}

static inline brs_vec2 box_middle(brs_box box) {
  return vec_scale(vec_add(box.min, box.max), 0.5);
}

// The opposite corner of one is 3 - index.
static inline brs_vec2 box_corner(brs_box box, int index) {
  return vec(index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y);
}

static inline bool box_has(brs_box box, brs_vec2 point) {
  return point.x >= box.min.x && point.x < box.max.x && point.y >= box.min.y && point.y < box.max.y;
}

static inline bool boxes_touch(brs_box a, brs_box b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// Each takes a strip off one side of `box`, and returns it.
static inline brs_box cut_left(brs_box *box, double width) {
  box->min.x += width;
  return box_of(box->min.x - width, box->min.y, box->min.x, box->max.y);
}

static inline brs_box cut_right(brs_box *box, double width) {
  box->max.x -= width;
  return box_of(box->max.x, box->min.y, box->max.x + width, box->max.y);
}

static inline brs_box cut_top(brs_box *box, double height) {
  box->min.y += height;
  return box_of(box->min.x, box->min.y - height, box->max.x, box->min.y);
}

static inline brs_box cut_bottom(brs_box *box, double height) {
  box->max.y -= height;
  return box_of(box->min.x, box->max.y, box->max.x, box->max.y + height);
}
