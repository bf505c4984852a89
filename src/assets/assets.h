// What the world and the renderer may read of the assets.
#pragma once

#include "assets/script/hull.h"

struct brs_assets {
  brs_context context;
  uint64_t revision;        // rises with every load and reload, and when something is freed
  uint64_t reload_revision; // the revision at which a loaded script was last swapped for another
  uint64_t unload_count;
  brs_image_table images;
  brs_effect **effects; // every script, those of hulls included; they move only with the revision
  int effect_count, effect_capacity;
  struct brs_library *library; // where things came from: the loaders' own business
};

// Null if nothing of that name is loaded. A hull is found through its script.
const brs_effect *brs_assets_find(const brs_assets *assets, uint64_t name_hash);

// Something that keeps hulls and effects alive after they are unloaded: a world. Any thread may join and leave.
typedef struct brs_holder {
  void (*mark_held)(const void *user); // calls brs_mark_held for each
  const void *user;
  struct brs_library *library; // null unless it has joined
  struct brs_holder *next;
} brs_holder;

void brs_holder_join(brs_holder *holder, const brs_assets *assets);
void brs_holder_leave(brs_holder *holder);
void brs_mark_held(const brs_effect *effect); // takes null
