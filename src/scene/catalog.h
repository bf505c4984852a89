// What the shaders need to know of the assets: each emitter's keys and curves, and each hull's points and ramp.
#pragma once

#include "assets/assets.h"
#include "scene/atlas.h"
#include "scene/books.h"

// What an emitter asks of a program.
enum {
  BRS_NEEDS_GLOWS = 1,
  BRS_NEEDS_DOTS = 3, // glows among them
  BRS_NEEDS_CLOUDS = 4,
  BRS_NEEDS_PICTURES = 8,
  BRS_NEEDS_SHIMMER = 16,
  BRS_NEEDS_FORCES = 32,
  BRS_NEEDS_BOOKS = 64,
  BRS_NEEDS_DETAIL = 128, // these two go by its size on the screen
  BRS_NEEDS_POINTS = 256,
  BRS_NEEDS_STROKES = 1024, // these two are not emitters', and mix with nothing
  BRS_NEEDS_SHIELDS = 2048
};

// For each step of a script; zero but for `next` unless it is an emitter that shows.
typedef struct brs_emitter_info {
  int texel, book; // in the table
  unsigned needs;
  bool is_additive, is_paint;
  int particles, quads;  // for each particle of its family's root
  double life_ms;        // from the birth of that particle
  double least, largest; // of its particles' sides
  double widest;         // of one across its length
  double spacing;        // from one child to the next along its parent's path, at most; or 0
  double width, length;  // of a typical one, and its streak
  double alive;          // how many of the root's particles are at once, at most
  int thinning;          // each stride is this times the last: a number that takes alike from each of the root's jets
  int next;              // the step of the next emitter in its family, or -1
  uint64_t sent_in;      // the last filling of the frame that had its record
  int sent_to;           // and where
} brs_emitter_info;

typedef struct brs_script_info {
  int first;       // of its steps' infos
  int hull_points; // the texel, for a hull's script
  float ramp_row;  // likewise
} brs_script_info;

// One that recolours what plays below it.
typedef struct brs_ramp {
  uint32_t id;
  float row;
  const brs_gradient *gradient;
} brs_ramp;

typedef struct brs_catalog {
  brs_table table;
  brs_emitter_layout layout;
  int rows;                 // of the curves
  brs_script_info *scripts; // by brs_effect.index
  brs_emitter_info *steps;
  brs_ramp *ramps; // by rising id
  int script_capacity, step_capacity, ramp_capacity, ramp_count;
  bool has_paint, has_heavy_effects;
} brs_catalog;

bool brs_catalog_update(brs_catalog *catalog, const brs_assets *assets, const brs_atlas *atlas, const brs_books *books);

double brs_least_width(const brs_emitter *emitter);

// Null for none, and for one that a reload has taken away.
const brs_ramp *brs_find_ramp(const brs_catalog *catalog, uint32_t id);

static inline const brs_emitter_info *brs_emitter_infos(const brs_catalog *catalog, const brs_effect *effect) {
  return &catalog->steps[catalog->scripts[effect->index].first];
}

static inline const brs_script_info *brs_hull_script_info(const brs_catalog *catalog, const brs_hull *hull) {
  return &catalog->scripts[hull->death.index];
}
