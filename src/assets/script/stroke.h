// Beams, lightning and trails are strokes: lines with a width. A shield is drawn with them, but fills an outline.
#pragma once

#include "assets/script/emitter.h"

#define BRS_MAX_TRAIL_SEGMENTS 128
#define BRS_WIDEST_SHIELD_GAP 30  // in hull space
#define BRS_STROKE_PARTICLES 1024 // what a line or a fork counts as, against a script's limit

// An end's effect starts this late, so that nothing has happened at the wrong place when the host sets the end of an
// instance that it has just made.
#define BRS_END_DELAY_US 1

typedef struct brs_stroke {
  double duration_ms; // that it is fed for; may be infinite
  double linger_ms;   // after that: the fade of a beam or a bolt, and the life of each part of a trail

  double width, brightness, core, halo, additive, layer;
  brs_curve taper, alpha;
  brs_gradient color;
  const brs_image *texture;
  double noise, tile, scroll;

  double length, rise_ms, flicker; // of a beam or a bolt
  const brs_effect *end_effect;
  double rate, jag, sway, forks, fork_length; // of a bolt
  double segments;                            // of a trail
} brs_stroke;

typedef struct brs_shield {
  double life_ms, reach, width, gap, radius, cell, brightness, layer;
  brs_color color;
  brs_curve curve;
} brs_shield;

static inline bool brs_has_two_ends(brs_section kind) {
  return kind == BRS_SECTION_BEAM || kind == BRS_SECTION_LIGHTNING;
}

static inline bool brs_is_stroke(brs_section kind) {
  return brs_has_two_ends(kind) || kind == BRS_SECTION_TRAIL;
}
