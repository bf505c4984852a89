// A frame places one set of axes within another: it mirrors x if asked, then scales, turns and moves.
#pragma once

#include "base/maths.h"

typedef struct brs_frame {
  brs_vec2 origin;
  double angle;
  double scale;
  bool mirrored;
} brs_frame;

#define BRS_IDENTITY ((brs_frame){.scale = 1})

static inline brs_vec2 brs_frame_vector(brs_frame frame, brs_vec2 v) {
  v.x = frame.mirrored ? -v.x : v.x;
  return brs_rotate(brs_mul(v, frame.scale), brs_direction(frame.angle));
}

static inline brs_vec2 brs_frame_point(brs_frame frame, brs_vec2 point) {
  return brs_add(frame.origin, brs_frame_vector(frame, point));
}

// The inverse of brs_frame_point.
static inline brs_vec2 brs_frame_locate(brs_frame frame, brs_vec2 point) {
  brs_vec2 v = brs_mul(brs_rotate(brs_sub(point, frame.origin), brs_direction(-frame.angle)), 1 / frame.scale);
  return (brs_vec2){frame.mirrored ? -v.x : v.x, v.y};
}

// `inner` is given within `outer`; the result places it within whatever holds `outer`.
static inline brs_frame brs_frame_compose(brs_frame outer, brs_frame inner) {
  return (brs_frame){
      .origin = brs_frame_point(outer, inner.origin),
      .angle = outer.angle + (outer.mirrored ? -inner.angle : inner.angle),
      .scale = outer.scale * inner.scale,
      .mirrored = outer.mirrored != inner.mirrored,
  };
}
