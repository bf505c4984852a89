// An emitter as it is loaded, and what its shapes and looks need.
#pragma once

#include "assets/art/image.h"
#include "assets/script/key_rows.h"

#include <brisance/authoring.h>

// A particle, its child and its grandchild.
#define BRS_MAX_GENERATIONS 3

typedef enum brs_trigger { BRS_TRIGGER_PATH, BRS_TRIGGER_DEATH } brs_trigger;
typedef enum brs_aim { BRS_AIM_DIRECTION, BRS_AIM_OUTWARD } brs_aim;
typedef enum brs_space { BRS_SPACE_WORLD, BRS_SPACE_LOCAL } brs_space;
typedef enum brs_collide { BRS_COLLIDE_NONE, BRS_COLLIDE_BOUNCE, BRS_COLLIDE_DIE } brs_collide;
typedef enum brs_filter { BRS_FILTER_LINEAR, BRS_FILTER_NEAREST } brs_filter;

// What a key costs the shaders: nothing; code that the plain programs leave out; or integration, in a few steps or
// many.
typedef enum brs_cost { BRS_COST_NONE, BRS_COST_EXTRA, BRS_COST_FLOW, BRS_COST_PULL } brs_cost;

// The code that fills a particle's quad.
typedef enum brs_shading {
  BRS_SHADING_NONE,
  BRS_SHADING_DOT,
  BRS_SHADING_CLOUD,
  BRS_SHADING_PICTURE,
  BRS_SHADING_BOOK,
  BRS_SHADING_SHIMMER
} brs_shading;

// clang-format off
//  name     word       is_on_hull
#define BRS_SHAPES(X)          \
  X(POINT,   "point",   false) \
  X(LINE,    "line",    false) \
  X(RING,    "ring",    false) \
  X(DISC,    "disc",    false) \
  X(BOX,     "box",     false) \
  X(CONE,    "cone",    false) \
  X(HULL,    "hull",    true)  \
  X(OUTLINE, "outline", true)

//  name     word       shading
#define BRS_LOOKS(X)                         \
  X(GLOW,    "glow",    BRS_SHADING_DOT)     \
  X(SPARK,   "spark",   BRS_SHADING_DOT)     \
  X(DISC,    "disc",    BRS_SHADING_DOT)     \
  X(RING,    "ring",    BRS_SHADING_DOT)     \
  X(PUFF,    "puff",    BRS_SHADING_CLOUD)   \
  X(FLAME,   "flame",   BRS_SHADING_CLOUD)   \
  X(WISP,    "wisp",    BRS_SHADING_CLOUD)   \
  X(SHIMMER, "shimmer", BRS_SHADING_SHIMMER) \
  X(NONE,    "none",    BRS_SHADING_NONE)

// What is asked of a particle's seed, by the shaders and by the world's count of particles. New ones go last.
#define BRS_QUESTIONS(X) \
  X(LIFE) X(DRAG) X(BIRTH) X(TURN) X(PLACE) X(ACROSS) X(SPEED) X(JET) X(RADIAL) X(TANGENTIAL) X(ORBIT) X(RADIUS) \
  X(END_RADIUS) X(WANDER) X(SIZE) X(END_SIZE) X(ROTATION) X(END_ROTATION) X(SPIN) X(BRIGHTNESS) X(HEAT) X(COLOR) \
  X(END_COLOR) X(GRAIN) X(MIRROR)
// clang-format on

#define BRS_SHAPE_NAME(name, ...) BRS_SHAPE_##name,
#define BRS_LOOK_NAME(name, ...) BRS_LOOK_##name,
#define BRS_QUESTION_NAME(name) BRS_ASK_##name,
typedef enum brs_shape { BRS_SHAPES(BRS_SHAPE_NAME) } brs_shape;
typedef enum brs_look { BRS_LOOKS(BRS_LOOK_NAME) } brs_look;
enum { BRS_QUESTIONS(BRS_QUESTION_NAME) };

// A table's words, between spaces.
#define BRS_WORD(name, word, ...) " " word
#define BRS_WORDS(table) &(table(BRS_WORD))[1]

// What holds a value of each type of key.
typedef double brs_NUMBER, brs_INTEGER;
typedef int brs_SWITCH, brs_CHOICE;
typedef brs_range brs_RANGE;
typedef brs_vec2 brs_VECTOR;
typedef brs_color brs_COLOR;
typedef brs_curve brs_CURVE;
typedef brs_gradient brs_GRADIENT;
typedef const char *brs_TEXT;
typedef const brs_image *brs_TEXTURE;

typedef struct brs_emitter { // NOLINT(clang-analyzer-optin.performance.Padding): it follows the order of the keys
#define ANY_KEY(name, field, type, ...) brs_##type field;
#include "assets/script/emitter_keys.h"
#undef ANY_KEY

  int parent; // the index of the step that parent_label names, or -1
  double family_life_ms, family_area;
  bool family_collides; // it does, or one of its descendants
  double thinning;      // the share of its births that are skipped, when it follows an input
} brs_emitter;

#define BRS_LAST_COLUMN(name, word, column) column,

static inline bool brs_is_on_hull(const brs_emitter *emitter) {
  static const bool column[] = {BRS_SHAPES(BRS_LAST_COLUMN)};
  return column[emitter->shape];
}

static inline brs_shading brs_shading_of(const brs_emitter *emitter) {
  static const brs_shading column[] = {BRS_LOOKS(BRS_LAST_COLUMN)};
  return emitter->book ? BRS_SHADING_BOOK : emitter->texture ? BRS_SHADING_PICTURE : column[emitter->look];
}
