// Assets: finding them by request or by name, naming them, and freeing them.
#include "assets/files/text.h"
#include "assets/library.h"
#include "base/hash.h"

#include <inttypes.h>
#include <string.h>

// Relative to the assets' root, so that it is the same wherever the game is installed.
static const char *portable(const brs_library *library, const char *path) {
  const char *inside = library->root ? brs_path_within(library->root, path) : NULL;
  return !inside ? path : *inside ? inside : ".";
}

static uint64_t hash_path(uint64_t hash, const brs_library *library, const char *path) {
  if (!path)
    return brs_hash_integer(hash, 0);
  const char *text = portable(library, path);
  return brs_hash_text(brs_hash_integer(hash, 1 + (text == path)), text);
}

static uint64_t hash_given(const brs_request *request) {
  uint64_t hash = brs_hash_integer(BRS_HASH_START, request->nose);
  if (request->text)
    hash = brs_hash_contents(hash, request->text, strlen(request->text));
  for (int i = 0; i < BRS_PICTURE_COUNT; i++) {
    const brs_image *image = request->pictures[i];
    hash = brs_hash_integer(hash, image ? (uint64_t)image->width : 0);
    if (image)
      hash = brs_hash_contents(hash, image->rgba, (size_t)image->width * image->height * 4);
  }
  hash = brs_hash_number(brs_hash_number(hash, request->size.x), request->size.y);
  return brs_hash_number(brs_hash_number(hash, request->pivot.x), request->pivot.y);
}

static uint64_t hash_request(const brs_library *library, const brs_request *request, uint64_t given) {
  uint64_t hash = hash_path(brs_hash_integer(given, request->kind), library, request->path);
  hash = brs_hash_text(brs_hash_word(hash, request->lookup ? request->lookup : ""), "");
  hash = hash_path(brs_hash_text(hash, request->name ? request->name : ""), library, request->scope.root);
  for (int i = 0; i < request->scope.count; i++)
    hash = hash_path(hash, library, request->scope.folders[i]);
  return hash;
}

static const char *stock_hull_name(const char *path) {
  const char *name, *file = brs_after(path, BRS_STOCK "hulls/");
  for (int i = 0; file && (name = brs_stock_name(BRS_ASSET_HULL, i)); i++)
    if (brs_after(file, name) && brs_same_word(brs_after(file, name), ".ini"))
      return name;
  return NULL;
}

// "flak" as the host would ask for it, but "flak in mods/red" as that folder's hulls see it.
static const char *name_of_lookup(const brs_library *library, brs_asset *asset) {
  const brs_scope *scope = &asset->request.scope;
  int count = scope->count;
  if (count > 0 && library->root && strcmp(portable(library, scope->folders[count - 1]), "effects") == 0)
    count--;
  const char *name = asset->request.lookup;
  for (int i = 0; i < count; i++)
    name = brs_arena_format(&asset->arena, "%s%s%s", name, i ? ", " : " in ", portable(library, scope->folders[i]));
  return name;
}

static const char *plain_name(const brs_library *library, brs_asset *asset) {
  const brs_request *request = &asset->request;
  if (request->name)
    return request->name;
  if (request->lookup)
    return name_of_lookup(library, asset);
  if (!request->path)
    return brs_arena_format(&asset->arena, "text#%016" PRIx64, asset->identity);
  const char *stock = stock_hull_name(request->path);
  return stock ? stock : portable(library, request->path);
}

static void keep_text(brs_arena *arena, const char **text) {
  if (*text)
    *text = brs_arena_text(arena, *text);
}

static void keep_request(brs_asset *asset) {
  brs_request *request = &asset->request;
  keep_text(&asset->arena, &request->path);
  keep_text(&asset->arena, &request->lookup);
  keep_text(&asset->arena, &request->text);
  keep_text(&asset->arena, &request->name);
  keep_text(&asset->arena, &request->scope.root);
  for (int i = 0; i < request->scope.count; i++)
    keep_text(&asset->arena, &request->scope.folders[i]);
  for (int i = 0; i < BRS_PICTURE_COUNT; i++)
    brs_image_retain(request->pictures[i]);
}

static bool make_room(brs_assets *assets) {
  brs_library *library = assets->library;
  int needed = library->asset_count + 1;
  return brs_reserve(&assets->context, &library->assets, &library->asset_capacity, needed, sizeof(void *)) &&
         brs_reserve(&assets->context, &assets->effects, &assets->effect_capacity, needed, sizeof(void *));
}

brs_asset *brs_asset_get(brs_assets *assets, const brs_request *request) {
  brs_library *library = assets->library;
  uint64_t given = hash_given(request), identity = hash_request(library, request, given);
  brs_asset **bucket = &library->by_identity[identity % BRS_ASSET_BUCKETS];
  for (brs_asset *asset = *bucket; asset; asset = asset->next_by_identity)
    if (asset->identity == identity && asset->request.kind == request->kind)
      return asset;

  brs_asset *asset = make_room(assets) ? brs_alloc(&assets->context, 1, sizeof *asset) : NULL;
  if (!asset)
    return NULL;
  *asset =
      (brs_asset){.arena = {.context = &assets->context}, .request = *request, .identity = identity, .given = given};
  asset->next_by_identity = *bucket;
  *bucket = library->assets[library->asset_count++] = asset;
  keep_request(asset);
  asset->plain_name = plain_name(library, asset);
  // Until it is published, it holds the name that it will take should another have the plain one.
  asset->effect.name = brs_arena_format(&asset->arena, "%s#%016" PRIx64, asset->plain_name, identity);
  if (!asset->arena.failed)
    return asset;
  brs_asset_drop(assets, library->asset_count - 1);
  return NULL;
}

void brs_asset_unlist(brs_library *library, const brs_asset *asset) {
  brs_asset **link = &library->by_identity[asset->identity % BRS_ASSET_BUCKETS];
  while (*link != asset)
    link = &(*link)->next_by_identity;
  *link = asset->next_by_identity;
  if (!asset->effect.script)
    return;
  for (link = &library->by_name[asset->effect.name_hash % BRS_ASSET_BUCKETS]; *link != asset;)
    link = &(*link)->next_by_name;
  *link = asset->next_by_name;
}

void brs_asset_drop(brs_assets *assets, int index) {
  brs_library *library = assets->library;
  brs_asset *asset = library->assets[index];
  library->asset_count--;
  memmove(library->assets + index, library->assets + index + 1,
          (size_t)(library->asset_count - index) * sizeof(void *));
  if (!asset->effect.is_unloaded)
    brs_asset_unlist(library, asset);
  if (asset->effect.script) {
    assets->effects[asset->effect.index] = assets->effects[--assets->effect_count];
    assets->effects[asset->effect.index]->index = asset->effect.index;
  }
  brs_product_free(assets, asset->effect.product);
  for (int i = 0; i < BRS_PICTURE_COUNT; i++)
    brs_image_release(&assets->context, &assets->images, asset->request.pictures[i]);
  brs_arena_free(&asset->arena);
  brs_free(&assets->context, asset);
}

const brs_effect *brs_assets_find(const brs_assets *assets, uint64_t name_hash) {
  const brs_asset *asset = assets->library->by_name[name_hash % BRS_ASSET_BUCKETS];
  while (asset && asset->effect.name_hash != name_hash)
    asset = asset->next_by_name;
  return asset ? &asset->effect : NULL;
}

static void register_name(brs_assets *assets, brs_asset *asset) {
  brs_effect *effect = &asset->effect;
  if (!brs_assets_find(assets, brs_hash_word(BRS_HASH_START, asset->plain_name)))
    effect->name = asset->plain_name;
  effect->name_hash = brs_hash_word(BRS_HASH_START, effect->name);
  brs_asset **bucket = &assets->library->by_name[effect->name_hash % BRS_ASSET_BUCKETS];
  asset->next_by_name = *bucket;
  *bucket = asset;
  effect->index = assets->effect_count;
  assets->effects[assets->effect_count++] = effect;
}

void brs_asset_publish(brs_assets *assets, brs_asset *asset) {
  brs_effect *effect = &asset->effect;
  if (!effect->script)
    register_name(assets, asset);
  effect->path = asset->effect.product->path;
  effect->content_hash = asset->effect.product->content_hash;
  effect->script = &asset->effect.product->script;
  if (asset->request.kind == BRS_ASSET_HULL) {
    effect->hull = &asset->hull;
    asset->hull.data = &asset->effect.product->hull;
  }
}

void brs_product_free(brs_assets *assets, brs_product *product) {
  if (!product)
    return;
  if (product->breakables && --product->breakables->references == 0) {
    brs_breakables_free(&assets->context, &assets->images, &product->breakables->breakables);
    brs_free(&assets->context, product->breakables);
  }
  for (const brs_held_image *held = product->images; held; held = held->next)
    brs_image_release(&assets->context, &assets->images, held->image);
  brs_arena_free(&product->arena);
  brs_free(&assets->context, product);
}
