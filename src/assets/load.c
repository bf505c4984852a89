// Loads and reloads. Both build what is out of date, nested effects first, and swap nothing until the end.
#include "assets/files/text.h"
#include "assets/library.h"
#include "base/hash.h"

typedef struct brs_load {
  brs_assets *assets;
  uint64_t id;
  bool reloading;
  bool past_limit; // an edit took another script past a limit, so none may be swapped
  int first_new_asset;
  int failed;
  brs_arena arena;
  brs_map file_states;
  brs_listings listings;
  brs_spending spending;
  brs_visit *visit;
} brs_load;

typedef struct asset_build {
  brs_build build; // first, so that load_nested can find the rest
  brs_load *load;
} asset_build;

static brs_asset_state refresh(brs_load *load, brs_asset *asset);

static brs_files files_under(brs_load *load, brs_arena *arena, const char *root) {
  const brs_library *library = load->assets->library;
  return (brs_files){&library->reader, &library->file_list, arena, root, &load->listings};
}

// ---- What has changed

// Many scripts look for the same files, so a load reads each only once for this.
static uint64_t state_now(brs_load *load, const char *root, const brs_input *input) {
  if (input->is_named_picture)
    return brs_named_picture_state(&load->assets->library->textures, input->path);
  uint64_t key = brs_hash_text(brs_hash_text(input->max_size, root ? root : BRS_STOCK), input->path);
  const brs_map_value *known = brs_map_find(&load->file_states, key);
  if (known)
    return known->number;
  brs_files files = files_under(load, &load->arena, root);
  brs_file file = brs_file_read(&files, input->path, input->max_size);
  brs_file_close(&files, &file);
  return brs_map_insert(&load->file_states, &load->arena, key)->number = brs_file_state(&file);
}

static bool is_current(brs_load *load, const brs_asset *asset) {
  for (const brs_input *input = asset->effect.product->inputs; input; input = input->next)
    if (state_now(load, asset->request.scope.root, input) != input->state)
      return false;
  for (const brs_need *need = asset->effect.product->needs; need; need = need->next) {
    if (refresh(load, (brs_asset *)need->effect) != (need->found ? BRS_ASSET_GOOD : BRS_ASSET_MISSING))
      return false;
    if (need->found && need->effect->product->content_hash != need->content_hash)
      return false;
  }
  return true;
}

// ---- Building

// A last good version goes on playing the effects that it names, so their edits must not take it past a limit either.
static void check_last_good(brs_load *load, brs_product *kept, brs_build *build) {
  uint64_t edits = BRS_HASH_START;
  for (const brs_need *need = kept->needs; need; need = need->next)
    if (need->found && refresh(load, (brs_asset *)need->effect) == BRS_ASSET_GOOD)
      edits = brs_hash_integer(edits, need->effect->product->content_hash);
  if (brs_check_totals(build, kept))
    return;
  load->past_limit = true;
  build->signature = brs_hash_integer(build->signature, edits);
}

static brs_asset_state finish_build(brs_load *load, brs_asset *asset, brs_build *build) {
  bool out_of_memory = brs_build_out_of_memory(build);
  if (!brs_build_failed(build) && !build->missing) {
    brs_report_send(&build->report);
    asset->previous = asset->effect.product;
    asset->effect.product = build->product;
    asset->fresh = true;
    asset->failure = 0;
    build->product = NULL;
    return BRS_ASSET_GOOD;
  }
  if (asset->effect.product)
    check_last_good(load, asset->effect.product, build);
  uint64_t failure = out_of_memory ? load->id : build->signature;
  if (brs_build_failed(build) && (!load->reloading || failure != asset->failure)) {
    if (!out_of_memory) // what it found wrong after that may be untrue
      brs_report_send(&build->report);
    load->failed += asset->effect.product != NULL;
  }
  asset->failure = failure;
  return build->missing && !out_of_memory ? BRS_ASSET_MISSING : BRS_ASSET_BROKEN;
}

static void note_need(brs_build *build, brs_asset *asset, bool found) {
  brs_product *product = build->product;
  brs_need *need = brs_arena_alloc(&product->arena, 1, sizeof *need);
  if (!need)
    return;
  *need = (brs_need){product->needs, &asset->effect, found, found ? asset->effect.product->content_hash : 0};
  product->needs = need;
  product->content_hash = brs_hash_integer(product->content_hash, need->content_hash);
  build->signature = brs_hash_integer(build->signature, need->content_hash);
}

static const brs_effect *load_nested(brs_build *build, brs_place place, const brs_request *request, bool *missing) {
  brs_load *load = ((asset_build *)build)->load;
  *missing = false;
  brs_asset *asset = brs_build_out_of_memory(build) ? NULL : brs_asset_get(load->assets, request);
  if (!asset) {
    build->scratch.failed = true;
    return NULL;
  }
  bool is_first = brs_map_insert(&build->seen, &build->scratch, asset->identity)->number++ == 0;
  bool is_work = is_first && asset->visit != load->id;
  if (!brs_spend(build, place, BRS_BUDGET_EFFECTS, is_work) || !brs_check_nesting(build, place, load->visit, asset))
    return NULL;
  brs_asset_state state = refresh(load, asset);
  *missing = state == BRS_ASSET_MISSING;
  if (state != BRS_ASSET_GOOD && !*missing) {
    build->report.failed = true; // it has said why
    build->signature = brs_hash_integer(build->signature, asset->failure);
    return NULL;
  }
  if (is_first)
    note_need(build, asset, !*missing);
  return *missing ? NULL : &asset->effect;
}

static void start_build(asset_build *out, brs_load *load, const brs_request *request, brs_product *product) {
  brs_assets *assets = load->assets;
  *product = (brs_product){.arena = {.context = &assets->context}, .path = ""};
  brs_arena *scratch = &out->build.scratch;
  *out = (asset_build){{.request = request,
                        .product = product,
                        .spending = &load->spending,
                        .textures = &assets->library->textures,
                        .scratch = {.context = &assets->context},
                        .files = files_under(load, scratch, request->scope.root),
                        .report = {.arena = scratch, .counts = load->spending.messages},
                        .signature = BRS_HASH_START,
                        .load_nested = load_nested},
                       load};
}

static brs_asset_state rebuild(brs_load *load, brs_asset *asset) {
  brs_product *product = brs_alloc(&load->assets->context, 1, sizeof *product);
  if (!product)
    return BRS_ASSET_BROKEN;
  asset_build started;
  start_build(&started, load, &asset->request, product);
  brs_build *build = &started.build;
  build->must_exist = asset->wanted;
  build->last = asset->effect.product;
  product->content_hash = asset->given;
  load->visit->product = product;
  if (asset->request.kind == BRS_ASSET_HULL)
    brs_build_hull(build);
  else
    brs_build_effect(build);
  brs_asset_state state = finish_build(load, asset, build);
  brs_product_free(load->assets, build->product);
  brs_arena_free(&build->scratch);
  return state;
}

static brs_asset_state refresh(brs_load *load, brs_asset *asset) {
  if (asset->visit == load->id)
    return asset->state;
  if (asset->effect.product && !load->reloading)
    return BRS_ASSET_GOOD;
  if (load->spending.halted)
    return BRS_ASSET_BROKEN;
  bool was_good = asset->effect.product && asset->state == BRS_ASSET_GOOD;
  brs_visit *outer = load->visit;
  brs_visit visit = {outer, asset, asset->effect.product, outer ? outer->depth + 1 : 0};
  load->visit = &visit;
  asset->visit = load->id;
  asset->state = BRS_ASSET_BUSY;
  asset->state = was_good && is_current(load, asset) ? BRS_ASSET_GOOD : rebuild(load, asset);
  load->visit = outer;
  return asset->state;
}

// ---- Loads

static brs_load begin(brs_assets *assets, bool reloading) {
  return (brs_load){.assets = assets,
                    .id = ++assets->library->last_load,
                    .reloading = reloading,
                    .first_new_asset = assets->library->asset_count,
                    .arena = {.context = &assets->context},
                    .listings.arena = {.context = &assets->context}};
}

// Returns how many scripts were swapped for new ones.
static int end(brs_load *load, bool keep) {
  brs_assets *assets = load->assets;
  int published = 0, swapped = 0;
  for (int i = 0; i < assets->library->asset_count; i++) {
    brs_asset *asset = assets->library->assets[i];
    if (!asset->fresh)
      continue;
    if (keep) {
      assets->revision += published++ == 0;
      swapped += asset->previous != NULL;
      brs_asset_publish(assets, asset);
      brs_product_free(assets, asset->previous);
    } else {
      brs_product_free(assets, asset->effect.product);
      asset->effect.product = asset->previous;
    }
    asset->previous = NULL;
    asset->fresh = false;
  }
  if (swapped > 0)
    assets->reload_revision = assets->revision;
  while (!keep && !load->reloading && assets->library->asset_count > load->first_new_asset)
    brs_asset_drop(assets, assets->library->asset_count - 1);
  brs_sweep_textures(&assets->context, &assets->library->textures);
  brs_arena_free(&load->arena);
  brs_arena_free(&load->listings.arena);
  return swapped;
}

static bool is_name_free(const brs_assets *assets, const brs_asset *asset) {
  const char *name = asset->request.name;
  return !name || asset->effect.product || !brs_assets_find(assets, brs_hash_word(BRS_HASH_START, name)) ||
         brs_refuse(&assets->context, "another hull or effect already has the name \"%s\"", name);
}

brs_asset *brs_load_asset(brs_assets *assets, const brs_request *request) {
  brs_load load = begin(assets, false);
  brs_asset *asset = brs_asset_get(assets, request);
  bool loaded = false;
  if (asset && is_name_free(assets, asset)) {
    asset->wanted = true;
    asset->wanted = loaded = refresh(&load, asset) == BRS_ASSET_GOOD;
  }
  end(&load, loaded);
  brs_assets_collect(assets);
  return loaded ? asset : NULL;
}

void brs_load_entries(brs_assets *assets, const brs_request *request, const char *section, brs_entry_visitor visit,
                      void *user) {
  brs_load load = begin(assets, false);
  brs_product product;
  asset_build started;
  start_build(&started, &load, request, &product);
  brs_visit_entries(&started.build, section, visit, user);
  brs_arena_free(&started.build.scratch);
  for (const brs_held_image *held = product.images; held; held = held->next)
    brs_image_release(&assets->context, &assets->images, held->image);
  brs_arena_free(&product.arena);
  end(&load, false);
}

brs_reload_result brs_assets_reload(brs_assets *assets) {
  if (!assets)
    return (brs_reload_result){0, 0};
  brs_load load = begin(assets, true);
  for (int i = 0; i < load.first_new_asset; i++) {
    load.spending = (brs_spending){.halted = false};
    if (assets->library->assets[i]->wanted)
      refresh(&load, assets->library->assets[i]);
  }
  int reloaded = end(&load, !load.past_limit);
  brs_assets_collect(assets);
  return (brs_reload_result){reloaded, load.failed};
}
