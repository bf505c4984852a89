// The library remembers where each hull and effect came from, so that it can be built again when a file changes.
//
// An asset is a lasting request, such as "the effect called flak, as this folder sees it". A product is one build of
// it. A session is one load or reload: it brings assets up to date, and then keeps or drops all that it made.
#pragma once

#include "assets/assets.h"
#include "assets/files/files.h"
#include "assets/files/limits.h"

#define BRS_PICTURE_COUNT 3
#define BRS_MAX_FOLDERS (BRS_MAX_NESTING + BRS_MAX_INHERITANCE + 2)
#define BRS_ASSET_BUCKETS 512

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
  uint64_t state; // what was there
} brs_input;

// An effect that a build looked for.
typedef struct brs_need {
  struct brs_need *next;
  struct brs_asset *asset;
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

typedef enum brs_asset_state { BRS_ASSET_MISSING, BRS_ASSET_BROKEN, BRS_ASSET_BUSY, BRS_ASSET_GOOD } brs_asset_state;

typedef struct brs_asset {
  brs_hull hull; // first, so that a hull's or an effect's address is its asset's
  brs_arena arena;
  brs_request request;
  uint64_t identity; // of the request
  uint64_t given;    // a hash of the text, pixels and measures in it
  const char *plain_name;
  struct brs_asset *next_by_identity, *next_by_name;
  bool wanted; // by the host, and not only by other scripts

  brs_product *product;  // the last good one, or null
  brs_product *previous; // what that replaced in this session
  bool fresh;            // the product was made in this session
  brs_asset_state state;
  uint64_t visit;   // the session that last brought it up to date
  uint64_t failure; // a hash of what it was last refused with, so as to say so only once
} brs_asset;

typedef struct brs_cached_image {
  uint64_t key;
  const brs_image *image;
} brs_cached_image;

typedef struct brs_library {
  brs_arena arena;
  const char *root;
  brs_file_reader reader;
  brs_asset **assets;
  int asset_count, asset_capacity;
  brs_asset *by_identity[BRS_ASSET_BUCKETS], *by_name[BRS_ASSET_BUCKETS];
  brs_cached_image *cache; // each picture that a product holds, by its content
  int cache_count, cache_capacity;
  uint64_t last_session;
} brs_library;

typedef enum brs_budget {
  BRS_BUDGET_EFFECTS,
  BRS_BUDGET_SECTIONS,
  BRS_BUDGET_TEXTURES,
  BRS_BUDGET_SCRIPT_BYTES,
  BRS_BUDGET_PICTURE_BYTES,
  BRS_BUDGET_PIXELS,
  BRS_BUDGET_COUNT
} brs_budget;

// What one of the host's hulls or effects has used up.
typedef struct brs_spending {
  double spent[BRS_BUDGET_COUNT];
  int messages[2]; // by severity
  int search_entries;
  bool halted; // it has passed a limit, so nothing more is read for it
} brs_spending;

// An asset that is being brought up to date.
typedef struct brs_visit {
  const struct brs_visit *outer;
  const brs_asset *asset;
  const char *path;
  int depth;
} brs_visit;

typedef struct brs_session {
  brs_assets *assets;
  uint64_t id;
  bool reloading;
  bool overgrown; // an edit took another script past a limit, so none may be swapped
  int first_new_asset;
  int failed;
  brs_arena arena;
  brs_map file_states;
  brs_listings listings;
  brs_spending spending;
  brs_visit *visit;
} brs_session;

static inline const brs_product *brs_product_of(const brs_effect *effect) {
  return ((const brs_asset *)effect)->product;
}

// asset.c

// The asset of a request, made if it is new; null if memory ran out. It copies what it keeps.
brs_asset *brs_asset_get(brs_assets *assets, const brs_request *request);
void brs_asset_drop_newest(brs_assets *assets);

// Makes the asset's product the one that worlds and renderers see. It cannot fail.
void brs_asset_publish(brs_assets *assets, brs_asset *asset);
void brs_product_free(brs_assets *assets, brs_product *product);

// session.c

// Null after logging every error, and then nothing is left behind.
brs_asset *brs_load(brs_assets *assets, const brs_request *request);
brs_asset_state brs_refresh(brs_session *session, brs_asset *asset);

// A hash of what a look for a file found.
uint64_t brs_file_state(const brs_file *file);

// lookup.c

// The scope with a folder put first.
brs_scope brs_scope_with(const brs_scope *scope, const char *folder);

// texture.c

// Lets go of the cached pictures that no product holds.
void brs_sweep_images(brs_assets *assets);
