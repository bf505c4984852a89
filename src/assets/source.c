// Sources: finding them by request or by name, naming them, and freeing them.
#include "assets/library.h"
#include "assets/text.h"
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
static const char *name_of_lookup(const brs_library *library, brs_source *source) {
  const brs_scope *scope = &source->request.scope;
  int count = scope->count;
  if (count > 0 && library->root && strcmp(portable(library, scope->folders[count - 1]), "effects") == 0)
    count--;
  const char *name = source->request.lookup;
  for (int i = 0; i < count; i++)
    name = brs_arena_format(&source->arena, "%s%s%s", name, i ? ", " : " in ", portable(library, scope->folders[i]));
  return name;
}

static const char *plain_name(const brs_library *library, brs_source *source) {
  const brs_request *request = &source->request;
  if (request->name)
    return request->name;
  if (request->lookup)
    return name_of_lookup(library, source);
  if (!request->path)
    return brs_arena_format(&source->arena, "text#%016" PRIx64, source->identity);
  const char *stock = stock_hull_name(request->path);
  return stock ? stock : portable(library, request->path);
}

static void keep_text(brs_arena *arena, const char **text) {
  if (*text)
    *text = brs_arena_text(arena, *text);
}

static void keep_request(brs_source *source) {
  brs_request *request = &source->request;
  keep_text(&source->arena, &request->path);
  keep_text(&source->arena, &request->lookup);
  keep_text(&source->arena, &request->text);
  keep_text(&source->arena, &request->name);
  keep_text(&source->arena, &request->scope.root);
  for (int i = 0; i < request->scope.count; i++)
    keep_text(&source->arena, &request->scope.folders[i]);
  for (int i = 0; i < BRS_PICTURE_COUNT; i++)
    brs_image_retain(request->pictures[i]);
}

static bool make_room(brs_assets *assets) {
  brs_library *library = assets->library;
  int needed = library->source_count + 1;
  return brs_reserve(&assets->context, &library->sources, &library->source_capacity, needed, sizeof(void *)) &&
         brs_reserve(&assets->context, &assets->effects, &assets->effect_capacity, needed, sizeof(void *));
}

brs_source *brs_source_get(brs_assets *assets, const brs_request *request) {
  brs_library *library = assets->library;
  uint64_t given = hash_given(request), identity = hash_request(library, request, given);
  brs_source **bucket = &library->by_identity[identity % BRS_SOURCE_BUCKETS];
  for (brs_source *source = *bucket; source; source = source->next_by_identity)
    if (source->identity == identity && source->request.kind == request->kind)
      return source;

  brs_source *source = make_room(assets) ? brs_alloc(&assets->context, 1, sizeof *source) : NULL;
  if (!source)
    return NULL;
  *source =
      (brs_source){.arena = {.context = &assets->context}, .request = *request, .identity = identity, .given = given};
  source->next_by_identity = *bucket;
  *bucket = library->sources[library->source_count++] = source;
  keep_request(source);
  source->plain_name = plain_name(library, source);
  // Until it is published, it holds the name that it will take should another have the plain one.
  source->asset.death.name = brs_arena_format(&source->arena, "%s#%016" PRIx64, source->plain_name, identity);
  if (!source->arena.failed)
    return source;
  brs_source_drop_newest(assets);
  return NULL;
}

// The newest source is the first in its bucket. It has not been published, unless the assets are being destroyed.
void brs_source_drop_newest(brs_assets *assets) {
  brs_library *library = assets->library;
  brs_source *source = library->sources[--library->source_count];
  library->by_identity[source->identity % BRS_SOURCE_BUCKETS] = source->next_by_identity;
  brs_product_free(assets, source->product);
  for (int i = 0; i < BRS_PICTURE_COUNT; i++)
    brs_image_release(&assets->context, &assets->images, source->request.pictures[i]);
  brs_arena_free(&source->arena);
  brs_free(&assets->context, source);
}

const brs_effect *brs_assets_find(const brs_assets *assets, uint64_t name_hash) {
  const brs_source *source = assets->library->by_name[name_hash % BRS_SOURCE_BUCKETS];
  while (source && source->asset.death.name_hash != name_hash)
    source = source->next_by_name;
  return source ? &source->asset.death : NULL;
}

static void enlist(brs_assets *assets, brs_source *source) {
  brs_effect *effect = &source->asset.death;
  if (!brs_assets_find(assets, brs_hash_word(BRS_HASH_START, source->plain_name)))
    effect->name = source->plain_name;
  effect->name_hash = brs_hash_word(BRS_HASH_START, effect->name);
  brs_source **bucket = &assets->library->by_name[effect->name_hash % BRS_SOURCE_BUCKETS];
  source->next_by_name = *bucket;
  *bucket = source;
  effect->index = assets->effect_count;
  assets->effects[assets->effect_count++] = effect;
}

void brs_source_publish(brs_assets *assets, brs_source *source) {
  brs_effect *effect = &source->asset.death;
  if (!effect->script)
    enlist(assets, source);
  effect->path = source->product->path;
  effect->content_hash = source->product->content_hash;
  effect->revision = assets->revision;
  effect->script = &source->product->script;
  if (source->request.kind == BRS_ASSET_HULL) {
    effect->hull = &source->asset;
    source->asset.data = &source->product->hull;
  }
}

void brs_product_free(brs_assets *assets, brs_product *product) {
  if (!product)
    return;
  if (product->plates && --product->plates->references == 0) {
    brs_plates_free(&assets->context, &assets->images, &product->plates->plates);
    brs_free(&assets->context, product->plates);
  }
  for (const brs_held_image *held = product->images; held; held = held->next)
    brs_image_release(&assets->context, &assets->images, held->image);
  brs_arena_free(&product->arena);
  brs_free(&assets->context, product);
}
