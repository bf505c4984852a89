// Unloading. An asset loses its name at once, and its memory when nothing holds it: no world, and no script that does.
//
// No world is playing while the assets change, so each can be asked what it holds, and none keeps any count.
#include "assets/library.h"

// ---- Holders, which may come and go on any thread

static void lock(brs_library *library) {
  while (atomic_exchange(&library->is_locked, true))
    continue;
}

void brs_holder_join(brs_holder *holder, const brs_assets *assets) {
  brs_library *library = assets->library;
  lock(library);
  holder->library = library;
  holder->next = library->holders;
  library->holders = holder;
  atomic_store(&library->is_locked, false);
}

void brs_holder_leave(brs_holder *holder) {
  brs_library *library = holder->library;
  if (!library)
    return;
  lock(library);
  brs_holder **link = &library->holders;
  while (*link != holder)
    link = &(*link)->next;
  *link = holder->next;
  holder->library = NULL;
  atomic_store(&library->is_locked, false);
}

// ---- Marking

static const brs_need *needs_of(const brs_asset *asset) {
  return asset->effect.product ? asset->effect.product->needs : NULL;
}

void brs_mark_held(const brs_effect *effect) {
  brs_asset *asset = (brs_asset *)effect;
  if (!asset || asset->is_held)
    return;
  asset->is_held = true;
  for (const brs_need *need = needs_of(asset); need; need = need->next)
    brs_mark_held(need->effect);
}

static void mark_wanted(brs_library *library) {
  for (int i = 0; i < library->asset_count; i++)
    library->assets[i]->is_held = false;
  for (int i = 0; i < library->asset_count; i++)
    if (library->assets[i]->wanted)
      brs_mark_held(&library->assets[i]->effect);
}

// ---- Freeing

int brs_assets_collect(brs_assets *assets) {
  if (!assets || assets->library->unloaded_count == 0)
    return 0;
  brs_library *library = assets->library;
  mark_wanted(library);
  lock(library);
  for (const brs_holder *holder = library->holders; holder; holder = holder->next)
    holder->mark_held(holder->user);
  atomic_store(&library->is_locked, false);

  int before = library->unloaded_count;
  for (int i = library->asset_count - 1; i >= 0; i--)
    if (library->assets[i]->effect.is_unloaded && !library->assets[i]->is_held) {
      brs_asset_drop(assets, i);
      library->unloaded_count--;
    }
  assets->revision += library->unloaded_count < before;
  brs_sweep_textures(&assets->context, &library->textures);
  return library->unloaded_count;
}

// It and all that it plays, but for what another loaded script plays too.
static void unload_unheld(brs_library *library, brs_asset *asset) {
  if (asset->is_held || asset->effect.is_unloaded)
    return;
  asset->effect.is_unloaded = true;
  library->unloaded_count++;
  brs_asset_unlist(library, asset);
  for (const brs_need *need = needs_of(asset); need; need = need->next)
    unload_unheld(library, (brs_asset *)need->effect);
}

// The address is compared before it is followed, since it may be one that has been freed.
static bool unload(brs_assets *assets, const void *address) {
  if (!assets || !address)
    return false;
  brs_library *library = assets->library;
  int index = library->asset_count - 1;
  while (index >= 0 && library->assets[index] != address)
    index--;
  if (index < 0 || !library->assets[index]->wanted)
    return brs_refuse(&assets->context, "the hull or effect is unloaded already, or belongs to other assets");
  library->assets[index]->wanted = false;
  mark_wanted(library);
  unload_unheld(library, library->assets[index]);
  assets->unload_count++;
  brs_assets_collect(assets);
  return true;
}

bool brs_hull_unload(brs_assets *assets, brs_hull *hull) {
  return unload(assets, hull);
}

bool brs_effect_unload(brs_assets *assets, brs_effect *effect) {
  return unload(assets, effect);
}
