// The library remembers where each hull and effect came from, so that it can be built again when a file changes.
//
// An asset is a lasting request, and its last good product. A load, or a reload, brings assets up to date and then
// keeps or drops all that it made.
#pragma once

#include "assets/assets.h"
#include "assets/script/build.h"

#include <stdatomic.h>

#define BRS_ASSET_BUCKETS 512

typedef enum brs_asset_state { BRS_ASSET_MISSING, BRS_ASSET_BROKEN, BRS_ASSET_BUSY, BRS_ASSET_GOOD } brs_asset_state;

typedef struct brs_asset {
  union { // first, so that a hull's or an effect's address is its asset's
    brs_hull hull;
    brs_effect effect; // which a hull starts with too
  };
  brs_arena arena;
  brs_request request;
  uint64_t identity; // of the request
  uint64_t given;    // a hash of the text, pixels and measures in it
  const char *plain_name;
  struct brs_asset *next_by_identity, *next_by_name;
  bool is_held; // only while unload.c looks
  bool wanted;  // by the host, and not only by other scripts

  brs_product *previous; // the product that this load replaced
  bool fresh;            // the product was made in this load
  brs_asset_state state;
  uint64_t visit;   // the load that last brought it up to date
  uint64_t failure; // a hash of what it was last refused with, so as to say so only once
} brs_asset;

typedef struct brs_library {
  brs_arena arena;
  const char *root;
  brs_file_reader reader;
  brs_file_list file_list;
  brs_asset **assets;
  int asset_count, asset_capacity;
  brs_asset *by_identity[BRS_ASSET_BUCKETS], *by_name[BRS_ASSET_BUCKETS];
  brs_texture_cache textures;
  uint64_t last_load;
  int unloaded_count; // of the assets
  brs_holder *holders;
  atomic_bool is_locked; // that list
} brs_library;

// An asset that is being brought up to date, within the effects that play it.
typedef struct brs_visit {
  const struct brs_visit *outer;
  const brs_asset *asset;
  const brs_product *product; // that is being checked, or built
  int depth;
} brs_visit;

// asset.c

// The asset of a request, made if it is new; null if memory ran out. It copies what it keeps.
brs_asset *brs_asset_get(brs_assets *assets, const brs_request *request);
void brs_asset_drop(brs_assets *assets, int index); // in the library

// Neither its request nor its name finds it any more.
void brs_asset_unlist(brs_library *library, const brs_asset *asset);

// Makes the asset's product the one that worlds and renderers see. It cannot fail.
void brs_asset_publish(brs_assets *assets, brs_asset *asset);
void brs_product_free(brs_assets *assets, brs_product *product);

// nesting.c

// False after an error: the asset being visited may not play `asset`, for that makes a cycle or nests too deep.
bool brs_check_nesting(brs_build *build, brs_place place, const brs_visit *visit, const brs_asset *asset);

// load.c

// Null after logging every error, and then nothing is left behind.
brs_asset *brs_load_asset(brs_assets *assets, const brs_request *request);

// As brs_hull_visit_entries.
void brs_load_entries(brs_assets *assets, const brs_request *request, const char *section, brs_entry_visitor visit,
                      void *user);
