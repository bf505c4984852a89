// What the world and the renderer may read of the assets.
#pragma once

#include "assets/script/hull.h"

struct brs_assets {
  brs_context context;
  uint64_t revision;        // rises with every load and reload
  uint64_t reload_revision; // the revision at which a loaded script was last swapped for another
  brs_image_table images;
  brs_effect **effects; // every script, those of hulls included; entries are never removed or moved
  int effect_count, effect_capacity;
  struct brs_library *library; // where things came from: the loaders' own business
};

// Null if nothing of that name is loaded. A hull is found through its script.
const brs_effect *brs_assets_find(const brs_assets *assets, uint64_t name_hash);
