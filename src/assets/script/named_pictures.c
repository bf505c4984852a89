// Pictures that the host has handed over under a name, which a script may give in place of a file's.
#include "assets/files/text.h"
#include "assets/script/build.h"
#include "base/hash.h"

typedef struct brs_named_picture {
  uint64_t name_hash, state;
  const brs_image *image;
} brs_named_picture;

static brs_named_picture *find(const brs_texture_cache *cache, const char *name) {
  uint64_t name_hash = brs_hash_word(BRS_HASH_START, name);
  for (int i = 0; i < cache->named_count; i++)
    if (cache->named[i].name_hash == name_hash)
      return &cache->named[i];
  return NULL;
}

static void forget(const brs_context *context, brs_texture_cache *cache, brs_named_picture *named) {
  brs_image_release(context, cache->table, named->image);
  *named = cache->named[--cache->named_count];
}

bool brs_name_picture(const brs_context *context, brs_texture_cache *cache, const char *name, const brs_image *image) {
  brs_named_picture *old = find(cache, name);
  if (old)
    forget(context, cache, old);
  if (!image)
    return true;
  if (!brs_reserve(context, &cache->named, &cache->named_capacity, cache->named_count + 1, sizeof *cache->named))
    return false;
  uint64_t state = brs_hash_contents((uint64_t)image->width, image->rgba, (size_t)image->width * image->height * 4);
  cache->named[cache->named_count++] =
      (brs_named_picture){brs_hash_word(BRS_HASH_START, name), state | 1, brs_image_retain(image)};
  return true;
}

void brs_forget_named_pictures(const brs_context *context, brs_texture_cache *cache) {
  while (cache->named_count > 0)
    forget(context, cache, cache->named);
  brs_free(context, cache->named);
}

uint64_t brs_named_picture_state(const brs_texture_cache *cache, const char *name) {
  const brs_named_picture *named = find(cache, name);
  return named ? named->state : 0;
}

const brs_image *brs_find_named_picture(brs_build *build, const char *name) {
  brs_product *product = build->product;
  const brs_named_picture *named = find(build->textures, name);
  brs_input *input = brs_arena_alloc(&product->arena, 1, sizeof *input);
  if (input) {
    *input = (brs_input){product->inputs, brs_arena_text(&product->arena, name), 0, named ? named->state : 0, true};
    product->inputs = input;
  }
  if (!named)
    return NULL;
  build->signature = brs_hash_integer(build->signature, named->state);
  product->content_hash = brs_hash_integer(product->content_hash, named->state);
  return named->image;
}
