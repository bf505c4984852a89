// Finds the pictures that a script names. Each is decoded once, however many files hold or name the same bytes.
#include "assets/art/book.h"
#include "assets/art/paint.h"
#include "assets/files/text.h"
#include "assets/script/build.h"
#include "base/hash.h"

#include <string.h>

typedef struct brs_cached_image {
  uint64_t key;
  const brs_image *image;
} brs_cached_image;

static const char *noun_for(brs_texture_use use) {
  return use.is_book ? "book" : "texture";
}

static bool has_folder(const char *name) {
  return strpbrk(name, "/\\:") != NULL;
}

static brs_file read_picture(brs_build *build, const char *folder, const char *name) {
  return brs_build_read(build, brs_path_join(&build->scratch, folder, name), BRS_MAX_PICTURE_BYTES);
}

// Beside the script; then, for a bare name, anywhere under the root; then where a stock effect would find it.
static brs_file find_picture(brs_build *build, const brs_document *document, const char *name) {
  brs_file beside = read_picture(build, document->folder, name), file = beside;
  const char *root = build->files.root;
  if (file.status == BRS_FILE_MISSING && root && !has_folder(name)) {
    const char *found = brs_search_root(&build->files, name, &build->spending->search_entries);
    file = found ? read_picture(build, "", found) : read_picture(build, root, name);
  }
  bool is_absent = file.status == BRS_FILE_MISSING || (file.status == BRS_FILE_OUTSIDE && !root);
  if (is_absent && build->request->kind == BRS_ASSET_EFFECT && !brs_path_is_absolute(name))
    file = read_picture(build, BRS_STOCK "effects", name);
  return file.status == BRS_FILE_MISSING ? beside : file;
}

static const brs_image *decode(brs_build *build, brs_place place, const brs_file *file, brs_texture_use use) {
  const brs_context *context = build->scratch.context;
  brs_image_table *table = use.not_drawn ? NULL : build->textures->table;
  char error[BRS_MAX_TEXT] = "out of memory";
  const brs_image *image = (use.is_book ? brs_book_read : brs_image_decode)(
      context, use.quarter_turns ? NULL : table, file->bytes.data, file->bytes.size, error, sizeof error);
  if (image && use.quarter_turns) {
    const brs_image *drawn = image;
    brs_rect all = {0, 0, drawn->width, drawn->height};
    image = brs_image_cut(context, table, drawn->rgba, drawn->width, all, use.quarter_turns);
    brs_image_release(context, NULL, drawn);
  }
  if (!image)
    brs_error(&build->report, place, "cannot read the %s \"%s\": %s", noun_for(use), file->path, error);
  return image;
}

// If it is not there, makes room for it or marks the build as out of memory.
static const brs_image *find_cached(brs_build *build, uint64_t key) {
  brs_texture_cache *cache = build->textures;
  for (int i = 0; i < cache->count; i++)
    if (cache->items[i].key == key)
      return cache->items[i].image;
  if (!brs_reserve(build->scratch.context, &cache->items, &cache->capacity, cache->count + 1, sizeof *cache->items))
    build->scratch.failed = true;
  return NULL;
}

static const brs_image *cached_decode(brs_build *build, brs_place place, const brs_file *file, brs_texture_use use) {
  brs_texture_cache *cache = build->textures;
  uint64_t key = brs_hash_integer(brs_hash_integer(file->hash, (uint64_t)use.quarter_turns), use.not_drawn);
  const brs_image *known = find_cached(build, key);
  if (known || build->scratch.failed)
    return known;
  const brs_image *image = decode(build, place, file, use);
  if (!image)
    return NULL;
  cache->items[cache->count++] = (brs_cached_image){key, image};
  const brs_book *book = image->book;
  double pixels = book ? (double)book->width * book->height * book->frames : (double)image->width * image->height;
  return brs_spend(build, place, BRS_BUDGET_PIXELS, pixels) ? image : NULL;
}

const brs_image *brs_hold_image(brs_product *product, const brs_image *image) {
  brs_held_image *held = image ? brs_arena_alloc(&product->arena, 1, sizeof *held) : NULL;
  if (!held)
    return NULL;
  *held = (brs_held_image){product->images, brs_image_retain(image)};
  product->images = held;
  return image;
}

static const brs_image *hold_named(brs_build *build, const brs_image *image, brs_texture_use use) {
  if (use.quarter_turns == 0)
    return brs_hold_image(build->product, image);
  brs_image_table *table = use.not_drawn ? NULL : build->textures->table;
  brs_rect all = {0, 0, image->width, image->height};
  const brs_image *turned =
      brs_image_cut(build->scratch.context, table, image->rgba, image->width, all, use.quarter_turns);
  const brs_image *held = brs_hold_image(build->product, turned);
  build->scratch.failed |= !turned;
  brs_image_release(build->scratch.context, table, turned);
  return held;
}

const brs_image *brs_use_texture(brs_build *build, const brs_document *document, brs_place place, const char *name,
                                 brs_texture_use use) {
  uint64_t key =
      brs_hash_text(brs_hash_text(4u * use.quarter_turns + 2u * use.is_book + use.not_drawn, document->folder), name);
  const brs_map_value *known = brs_map_find(&build->seen, key);
  if (known)
    return known->pointer;
  if (!brs_spend(build, place, BRS_BUDGET_TEXTURES, 1))
    return NULL;
  const brs_image *named = use.is_book ? NULL : brs_find_named_picture(build, name);
  if (named)
    return brs_map_insert(&build->seen, &build->scratch, key)->pointer = hold_named(build, named, use);
  brs_file file = find_picture(build, document, name);
  if (file.status == BRS_FILE_MISSING && build->spending->search_entries >= BRS_MAX_SEARCH_ENTRIES) {
    brs_error(&build->report, place,
              "the search for \"%s\" goes past the limit of %d files in one load; give its folder", name,
              BRS_MAX_SEARCH_ENTRIES);
    return NULL;
  }
  if (file.status != BRS_FILE_READ) {
    brs_refuse_file(build, place, noun_for(use), &file, BRS_MAX_PICTURE_BYTES);
    return NULL;
  }
  if (brs_path_is_stock(file.path))
    use.quarter_turns = 0;
  const brs_image *image = NULL;
  if (brs_is_book(file.bytes.data, file.bytes.size) != use.is_book)
    brs_error(&build->report, place,
              use.is_book ? "\"%s\" is not a book, which `brisance bake` makes"
                          : "\"%s\" is a book, which only an emitter's `book` can play",
              file.path);
  else if (brs_spend(build, place, BRS_BUDGET_PICTURE_BYTES, (double)file.bytes.size))
    image = brs_hold_image(build->product, cached_decode(build, place, &file, use));
  brs_file_close(&build->files, &file);
  return brs_map_insert(&build->seen, &build->scratch, key)->pointer = image;
}

const brs_image *brs_use_cut(brs_build *build, const brs_image *whole, brs_rect region, int quarter_turns,
                             double solid) {
  const double how[] = {whole->width, region.x, region.y, region.width, region.height, quarter_turns, solid};
  uint64_t key = brs_hash_contents(brs_hash_contents(BRS_HASH_START, how, sizeof how), whole->rgba,
                                   4 * (size_t)whole->width * whole->height);
  const brs_image *known = find_cached(build, key);
  if (known || build->scratch.failed)
    return brs_hold_image(build->product, known);
  const brs_context *context = build->scratch.context;
  brs_texture_cache *cache = build->textures;
  brs_image *cut = brs_image_cut(context, cache->table, whole->rgba, whole->width, region, quarter_turns);
  if (!cut || (solid > 0 && !brs_strip_paint(context, cut, solid))) {
    brs_image_release(context, cache->table, cut);
    build->scratch.failed = true;
    return NULL;
  }
  cache->items[cache->count++] = (brs_cached_image){key, cut};
  return brs_hold_image(build->product, cut);
}

void brs_sweep_textures(const brs_context *context, brs_texture_cache *cache) {
  for (int i = cache->count - 1; i >= 0; i--) {
    if (cache->items[i].image->references > 1)
      continue;
    brs_image_release(context, cache->table, cache->items[i].image);
    cache->items[i] = cache->items[--cache->count];
  }
}
