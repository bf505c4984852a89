// From the world to screen space: pixels from the middle of the viewport, with y down.
//
// The camera is taken off in doubles, so a far position costs the shaders no precision.
#pragma once

#include "base/frame.h"
#include "scene/records.h"

#include <brisance/render.h>

// Where one space's x and y point in another.
typedef struct brs_axes {
  brs_vec2 x, y;
} brs_axes;

static inline brs_vec2 brs_apply(brs_axes axes, brs_vec2 v) {
  return brs_mul_add(brs_mul(axes.x, v.x), axes.y, v.y);
}

static inline brs_axes brs_chain(brs_axes outer, brs_axes inner) {
  return (brs_axes){brs_apply(outer, inner.x), brs_apply(outer, inner.y)};
}

static inline brs_gpu_mat2 brs_axes_to_mat2(brs_axes axes) {
  return brs_to_vec4(axes.x.x, axes.x.y, axes.y.x, axes.y.y);
}

// By Taylor series within a quarter turn. Good to a float, as the shaders are.
static inline brs_vec2 brs_quick_direction(double angle) {
  double quarters = angle * (4 / BRS_TAU);
  int64_t whole = fabs(quarters) < 0x1p52 ? (int64_t)(quarters + copysign(0.5, quarters)) : 0;
  double x = fabs(quarters) < 0x1p52 ? (quarters - (double)whole) * (BRS_TAU / 4) : 0, x2 = x * x;
  double cosine = 1 + x2 * (-1.0 / 2 + x2 * (1.0 / 24 + x2 * (-1.0 / 720 + x2 * (1.0 / 40320))));
  double sine = x * (1 + x2 * (-1.0 / 6 + x2 * (1.0 / 120 + x2 * (-1.0 / 5040 + x2 * (1.0 / 362880)))));
  const double turns[] = {sine, cosine, -sine, -cosine};
  return (brs_vec2){turns[(whole + 1) & 3], turns[whole & 3]};
}

static inline brs_axes brs_axes_of(brs_frame frame) {
  brs_vec2 x = brs_mul(brs_quick_direction(frame.angle), frame.scale);
  return (brs_axes){frame.mirrored ? brs_mul(x, -1) : x, {-x.y, x.x}};
}

typedef struct brs_view {
  brs_camera camera;
  brs_axes axes;
  bool is_mirrored;
  brs_box screen;
  bool culls;
} brs_view;

static inline brs_vec2 brs_on_screen(const brs_view *view, brs_vec2 point) {
  return brs_apply(view->axes, brs_sub(point, view->camera.center));
}

static inline brs_axes brs_axes_on_screen(const brs_view *view, brs_frame frame) {
  return brs_chain(view->axes, brs_axes_of(frame));
}

// Of a disc in screen space.
static inline bool brs_may_show(const brs_view *view, brs_vec2 center, double radius) {
  return !view->culls || brs_boxes_touch(view->screen, brs_box_around(center, radius));
}

#define BRS_NO_BOX ((brs_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void brs_include(brs_box *box, brs_vec2 center, double radius) {
  *box = brs_box_union(*box, brs_box_around(center, radius));
}
