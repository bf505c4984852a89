// A request says what to build, such as "the effect called flak, as this folder sees it". A product is one build of it,
// with a note of the files and effects that went in.
#pragma once

#include "assets/files/limits.h"
#include "assets/script/hull.h"
#include "base/arena.h"

#define BRS_PICTURE_COUNT 3
#define BRS_MAX_FOLDERS (BRS_MAX_NESTING + BRS_MAX_INHERITANCE + 2)

// Where an effect's name is looked for, in order, before stock.
typedef struct brs_scope {
  const char *root; // null: only stock files may be read
  const char *folders[BRS_MAX_FOLDERS];
  int count;
} brs_scope;

typedef struct brs_request {
  brs_asset_kind kind;
  const char *path;   // clean; or null
  const char *lookup; // an effect's bare name, in place of a path
  const char *text;   // or null
  const char *name;   // the host's own, or null
  brs_scope scope;
  const brs_image *pictures[BRS_PICTURE_COUNT]; // the host's, turned nose up
  brs_vec2 size, pivot;                         // nose up
  brs_nose nose;
} brs_request;

// A file that a build looked for.
typedef struct brs_input {
  struct brs_input *next;
  const char *path;
  size_t max_size;
  uint64_t state;        // what was there
  bool is_named_picture; // the host's, and not a file
} brs_input;

// An effect that a build looked for.
typedef struct brs_need {
  struct brs_need *next;
  brs_effect *effect;
  bool found;
  uint64_t content_hash;
} brs_need;

typedef struct brs_held_image {
  struct brs_held_image *next;
  const brs_image *image;
} brs_held_image;

// The most that one play of a script can come to.
typedef struct brs_totals {
  double steps, particles, bodies, fronts;
  int depth; // of nesting below it
} brs_totals;

// A fracture is slow to make, so a hull's products share one for as long as nothing changes it.
typedef struct brs_shared_breakables {
  brs_breakables breakables;
  uint64_t hash;
  int references;
} brs_shared_breakables;

typedef struct brs_product {
  brs_arena arena; // holds all of it but this struct, the images and the breakables
  const char *path;
  uint64_t content_hash;
  brs_input *inputs;
  brs_need *needs;
  brs_held_image *images;

  brs_script script;
  brs_totals totals;
  double breakup_ms; // of its first breakup, at any depth; infinite if it has none
  brs_breakup breakup;
  bool has_own_breakup;

  brs_hull_data hull;
  brs_shared_breakables *breakables;
  int *events; // the indices of the scripted steps
  int event_count;
} brs_product;
