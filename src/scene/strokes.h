// Beams, lightning, trails and shields. Each is a run among the particles, so that it has its place in their layers.
#pragma once

#include "scene/scene.h"

#define BRS_MAX_POINTS (2 * BRS_MAX_TRAIL_SEGMENTS + 8)

// Where an emission is now, and how it is tinted.
typedef struct brs_placed {
  const brs_emission *emission;
  const brs_source *source;
  const brs_step *step;
  brs_frame frame; // in the world
  double zoom;     // pixels to a unit of its keys
  double age;
  brs_color tint; // with its fade
} brs_placed;

typedef struct brs_line_point {
  brs_vec2 position; // in screen space
  double along;      // from 0 to 1, for the curves
  double tiles;      // for the texture
} brs_line_point;

// One unbroken line of a stroke.
typedef struct brs_polyline {
  double width, gain; // multiply the keys'
  double tapering;    // the share of those that is gone by its last point
  int count;
  brs_line_point points[BRS_MAX_POINTS];
} brs_polyline;

// Where a stroke's lines go.
typedef struct brs_pen {
  brs_scene *scene;
  brs_batch *batch;
  brs_placed at;
  int look; // the texel of its record
} brs_pen;

// The texture repeats after one tile, and the noise after this many.
static inline double brs_wrap_tiles(double tiles) {
  return fmod(tiles, BRS_NOISE_TILES);
}

// lines.c
brs_color brs_ink(const brs_pen *pen, brs_color color); // recoloured and tinted
void brs_draw_line(const brs_pen *pen, const brs_polyline *line);

// beams.c, trails.c, shields.c
void brs_draw_beam(const brs_pen *pen);
void brs_draw_lightning(const brs_pen *pen);
void brs_draw_trail(const brs_pen *pen);
void brs_draw_shield(const brs_pen *pen);
