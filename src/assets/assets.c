// The public ways in: each turns what the host gave into a request.
#include "assets/files/text.h"
#include "assets/library.h"

#include <math.h>
#include <string.h>

#define MAX_PIVOT 100.0 // in sprite sizes

brs_assets_def brs_default_assets_def(void) {
  return (brs_assets_def){.root = NULL};
}

brs_hull_def brs_default_hull_def(void) {
  return (brs_hull_def){.pivot = {0.5, 0.5}};
}

brs_effect_def brs_default_effect_def(void) {
  return (brs_effect_def){.path = NULL};
}

brs_assets *brs_assets_create(const brs_assets_def *def) {
  brs_assets_def chosen = def ? *def : brs_default_assets_def();
  brs_context context = brs_make_context(chosen.allocator, chosen.logger, NULL);
  brs_assets *assets = brs_alloc(&context, 1, sizeof *assets);
  brs_library *library = assets ? brs_alloc(&context, 1, sizeof *library) : NULL;
  if (!library) {
    brs_free(&context, assets);
    return NULL;
  }
  *assets = (brs_assets){.context = context, .library = library};
  library->arena.context = &assets->context;
  library->textures.table = &assets->images;
  library->reader = chosen.reader;
  library->root = chosen.root ? brs_path_join(&library->arena, "", chosen.root) : NULL;
  if (!library->arena.failed)
    return assets;
  brs_assets_destroy(assets);
  return NULL;
}

void brs_assets_destroy(brs_assets *assets) {
  if (!assets)
    return;
  brs_context context = assets->context;
  brs_library *library = assets->library;
  while (library->holders)
    brs_holder_leave(library->holders);
  while (library->asset_count > 0)
    brs_asset_drop(assets, library->asset_count - 1);
  brs_forget_named_pictures(&context, &library->textures);
  brs_sweep_textures(&context, &library->textures);
  brs_arena_free(&library->file_list.arena);
  brs_arena_free(&library->arena);
  brs_free(&context, library->textures.items);
  brs_free(&context, library->assets);
  brs_free(&context, library);
  brs_free(&context, assets->images.slots);
  brs_free(&context, assets->effects);
  brs_free(&context, assets);
}

bool brs_assets_set_file_list(brs_assets *assets, const char *const *paths, int count) {
  if (!assets)
    return false;
  if (count < 0 || (count > 0 && !paths))
    return brs_refuse(&assets->context, "a list of files needs its paths, and a count from 0 up");
  return brs_file_list_set(&assets->library->file_list, &assets->context, paths, count);
}

// A relative path starts from the current folder or, if that would put it outside the root, from the root.
static const char *host_path(const brs_files *files, const char *path) {
  const char *inside = brs_path_under_root(files, path);
  if (!inside && files->root)
    inside = brs_path_under_root(files, brs_path_join(files->arena, files->root, path));
  return inside ? inside : path;
}

static const char *clean_path(brs_arena *arena, brs_asset_kind kind, const brs_effect_def *def) {
  if (!def->path || !*def->path)
    return NULL;
  if (!def->text && brs_is_bare_name(def->path))
    return kind == BRS_ASSET_HULL ? brs_stock_path(arena, kind, def->path) : NULL;
  bool is_folder = def->text && strchr("/\\", def->path[strlen(def->path) - 1]);
  return brs_path_join(arena, "", is_folder ? brs_arena_format(arena, "%s" BRS_TEXT_FILE, def->path) : def->path);
}

static brs_request request_for(const brs_library *library, brs_arena *arena, brs_asset_kind kind,
                               const brs_effect_def *def) {
  brs_request request = {.kind = kind, .path = clean_path(arena, kind, def), .text = def->text, .name = def->name};
  if (!request.path && !request.text)
    request.lookup = def->path;
  const char *root = def->root ? brs_path_join(arena, "", def->root) : library->root;
  if (!root && request.path && !brs_path_is_stock(request.path))
    root = brs_path_folder(arena, request.path);
  if (!root && !request.path && library->reader.open && !library->reader.overlay)
    root = ""; // the top of the host's archive
  request.scope.root = root;
  if (root)
    request.scope.folders[request.scope.count++] = brs_path_join(arena, root, "effects");
  if (request.path)
    request.path = host_path(&(brs_files){.reader = &library->reader, .arena = arena, .root = root}, request.path);
  return request;
}

static bool check_origin(const brs_assets *assets, const brs_effect_def *def) {
  if (!def || (!def->text && (!def->path || !*def->path)))
    return brs_refuse(&assets->context, "a hull or an effect needs a path or text");
  if ((def->path && strlen(def->path) >= BRS_MAX_PATH) || (def->root && strlen(def->root) >= BRS_MAX_PATH))
    return brs_refuse(&assets->context, "a path is longer than the limit of %d bytes", BRS_MAX_PATH - 1);
  return true;
}

brs_effect *brs_effect_create(brs_assets *assets, const brs_effect_def *def) {
  if (!assets || !check_origin(assets, def))
    return NULL;
  brs_arena arena = {.context = &assets->context};
  brs_request request = request_for(assets->library, &arena, BRS_ASSET_EFFECT, def);
  brs_asset *asset = arena.failed ? NULL : brs_load_asset(assets, &request);
  brs_arena_free(&arena);
  return asset ? &asset->effect : NULL;
}

brs_effect *brs_effect_load(brs_assets *assets, const char *path) {
  return brs_effect_create(assets, &(brs_effect_def){.path = path});
}

static bool check_measures(const brs_context *context, const brs_hull_def *def) {
  const double sides[] = {def->size.x, def->size.y};
  for (int i = 0; i < BRS_COUNT(sides); i++)
    if (sides[i] != 0 && !(sides[i] >= BRS_MIN_HULL_SIDE && sides[i] <= BRS_MAX_HULL_SIDE))
      return brs_refuse(context, "a hull's size must be zero, or from 0.001 to 1000000");
  if (!(fabs(def->pivot.x) <= MAX_PIVOT && fabs(def->pivot.y) <= MAX_PIVOT))
    return brs_refuse(context, "a hull's pivot must be from -100 to 100, as a share of its sprite's size");
  return (unsigned)def->nose <= BRS_NOSE_LEFT || brs_refuse(context, "a hull's nose must be a brs_nose");
}

// Null after logging why.
static const brs_image *copy_pixels(brs_assets *assets, const brs_pixels *pixels, brs_image_table *table,
                                    int quarter_turns) {
  brs_rect r = pixels->region;
  if (r.width == 0 || r.height == 0)
    r = (brs_rect){0, 0, pixels->width, pixels->height};
  if (r.x < 0 || r.y < 0 || r.width < 1 || r.height < 1 || (int64_t)r.x + r.width > pixels->width ||
      (int64_t)r.y + r.height > pixels->height)
    brs_refuse(&assets->context, "the region of %d x %d at %d, %d is not inside the picture of %d x %d", r.width,
               r.height, r.x, r.y, pixels->width, pixels->height);
  else if (r.width > BRS_MAX_IMAGE_SIDE || r.height > BRS_MAX_IMAGE_SIDE)
    brs_refuse(&assets->context, "a picture is larger than the limit of %d pixels a side", BRS_MAX_IMAGE_SIDE);
  else
    return brs_image_cut(&assets->context, table, pixels->rgba, pixels->width, r, quarter_turns);
  return NULL;
}

bool brs_assets_set_pixels(brs_assets *assets, const char *name, const brs_pixels *pixels) {
  if (!assets)
    return false;
  if (!name || !*name || (pixels && !pixels->rgba))
    return brs_refuse(&assets->context, "a named picture needs a name, and its pixels");
  const brs_image *image = pixels ? copy_pixels(assets, pixels, &assets->images, 0) : NULL;
  bool is_set = (image || !pixels) && brs_name_picture(&assets->context, &assets->library->textures, name, image);
  brs_image_release(&assets->context, &assets->images, image);
  return is_set;
}

static bool take_pixels(brs_assets *assets, const brs_hull_def *def, brs_hull_picture picture, brs_request *request) {
  const brs_pixels *pixels = (const brs_pixels *[]){&def->sprite, &def->damage, &def->hulk}[picture];
  if (!pixels->rgba)
    return true;
  request->pictures[picture] =
      copy_pixels(assets, pixels, picture == BRS_PICTURE_HULK ? NULL : &assets->images, (int)def->nose);
  return request->pictures[picture] != NULL;
}

static void turn_nose_up(const brs_hull_def *def, brs_request *request) {
  request->nose = def->nose;
  request->size = def->size;
  request->pivot = def->pivot;
  for (int i = 0; i < (int)def->nose; i++) {
    request->size = (brs_vec2){request->size.y, request->size.x};
    request->pivot = (brs_vec2){request->pivot.y, 1 - request->pivot.x};
  }
}

// The request may hold pictures even after a failure.
static bool request_hull(brs_assets *assets, brs_arena *arena, const brs_hull_def *def, brs_request *request) {
  if (!def)
    return check_origin(assets, NULL);
  brs_effect_def origin = {def->path, def->text, def->root, def->name};
  if (!def->path && !def->text && def->sprite.rgba)
    origin.text = "";
  if (!check_origin(assets, &origin) || !check_measures(&assets->context, def))
    return false;
  *request = request_for(assets->library, arena, BRS_ASSET_HULL, &origin);
  turn_nose_up(def, request);
  bool ready = !arena->failed;
  for (int i = 0; ready && i < BRS_PICTURE_COUNT; i++)
    ready = take_pixels(assets, def, (brs_hull_picture)i, request);
  return ready;
}

static void free_request(brs_assets *assets, brs_arena *arena, const brs_request *request) {
  for (int i = 0; i < BRS_PICTURE_COUNT; i++)
    brs_image_release(&assets->context, &assets->images, request->pictures[i]);
  brs_arena_free(arena);
}

brs_hull *brs_hull_create(brs_assets *assets, const brs_hull_def *def) {
  if (!assets)
    return NULL;
  brs_arena arena = {.context = &assets->context};
  brs_request request = {0};
  brs_asset *asset = request_hull(assets, &arena, def, &request) ? brs_load_asset(assets, &request) : NULL;
  free_request(assets, &arena, &request);
  return asset ? &asset->hull : NULL;
}

void brs_hull_visit_entries(brs_assets *assets, const brs_hull_def *def, const char *section, brs_entry_visitor visit,
                            void *user) {
  if (!assets || !section || !visit)
    return;
  brs_arena arena = {.context = &assets->context};
  brs_request request = {0};
  if (request_hull(assets, &arena, def, &request))
    brs_load_entries(assets, &request, section, visit, user);
  free_request(assets, &arena, &request);
}

brs_hull *brs_hull_load(brs_assets *assets, const char *path) {
  brs_hull_def def = brs_default_hull_def();
  def.path = path;
  return brs_hull_create(assets, &def);
}

// Hull if there is no such file, or it has no section that only an effect has.
static brs_asset_kind kind_of_file(const brs_files *files, const char *path) {
  brs_file file = brs_file_read(files, path, BRS_MAX_SCRIPT_BYTES);
  const brs_ini_section *sections;
  brs_ini_parse(&(brs_report){.arena = files->arena}, path, file.bytes, &sections);
  brs_file_close(files, &file);
  return brs_has_effect_section(sections) && !brs_has_hull_section(sections) ? BRS_ASSET_EFFECT : BRS_ASSET_HULL;
}

brs_asset_kind brs_asset_kind_of(brs_assets *assets, const char *path) {
  if (!assets || !path || !*path || strlen(path) >= BRS_MAX_PATH)
    return BRS_ASSET_HULL;
  brs_arena arena = {.context = &assets->context};
  brs_request request = request_for(assets->library, &arena, BRS_ASSET_EFFECT, &(brs_effect_def){.path = path});
  brs_listings listings = {.arena = {.context = &assets->context}};
  brs_files files = {&assets->library->reader, &assets->library->file_list, &arena, request.scope.root, &listings};
  brs_asset_kind kind = BRS_ASSET_HULL;
  if (request.path) {
    kind = kind_of_file(&files, request.path);
  } else if (!brs_stock_file(brs_stock_path(&arena, BRS_ASSET_HULL, path)).data) {
    kind = kind_of_file(&files, brs_stock_path(&arena, BRS_ASSET_EFFECT, path));
    if (kind == BRS_ASSET_HULL && files.root)
      kind = kind_of_file(&files, brs_script_path(&arena, request.scope.folders[0], path));
  }
  brs_arena_free(&listings.arena);
  brs_arena_free(&arena);
  return kind;
}

const char *brs_hull_get_path(const brs_hull *hull) {
  return hull ? hull->death.path : "";
}

const char *brs_effect_get_path(const brs_effect *effect) {
  return effect ? effect->path : "";
}
