// Loads and reloads. Both build what is out of date, nested effects first, and swap nothing until the end.
#include "assets/files/text.h"
#include "assets/script/build.h"
#include "base/hash.h"

uint64_t brs_file_state(const brs_file *file) {
  return brs_hash_text(brs_hash_integer(file->hash, file->status), file->path);
}

// Many scripts look for the same files, so a session reads each only once for this.
static uint64_t state_now(brs_session *session, const char *root, const brs_input *input) {
  uint64_t key = brs_hash_text(brs_hash_text(input->max_size, root ? root : BRS_STOCK), input->path);
  const brs_map_value *known = brs_map_find(&session->file_states, key);
  if (known)
    return known->number;
  brs_files files = {&session->assets->library->reader, &session->arena, root, &session->listings};
  brs_file file = brs_file_read(&files, input->path, input->max_size);
  brs_file_close(&files, &file);
  return brs_map_insert(&session->file_states, &session->arena, key)->number = brs_file_state(&file);
}

static bool is_current(brs_session *session, const brs_asset *asset) {
  for (const brs_input *input = asset->product->inputs; input; input = input->next)
    if (state_now(session, asset->request.scope.root, input) != input->state)
      return false;
  for (const brs_need *need = asset->product->needs; need; need = need->next) {
    if (brs_refresh(session, need->asset) != (need->found ? BRS_ASSET_GOOD : BRS_ASSET_MISSING))
      return false;
    if (need->found && need->asset->product->content_hash != need->content_hash)
      return false;
  }
  return true;
}

// A last good version goes on playing the effects that it names, so their edits must not take it past a limit either.
static void check_last_good(brs_build *build) {
  brs_product *kept = build->asset->product;
  uint64_t edits = BRS_HASH_START;
  for (const brs_need *need = kept->needs; need; need = need->next)
    if (need->found && brs_refresh(build->session, need->asset) == BRS_ASSET_GOOD)
      edits = brs_hash_integer(edits, need->asset->product->content_hash);
  if (brs_check_totals(build, kept))
    return;
  build->session->overgrown = true;
  build->signature = brs_hash_integer(build->signature, edits);
}

static brs_asset_state conclude(brs_build *build) {
  brs_session *session = build->session;
  brs_asset *asset = build->asset;
  bool starved = brs_build_starved(build);
  if (!brs_build_failed(build) && !build->missing) {
    brs_report_send(&build->report);
    asset->previous = asset->product;
    asset->product = build->product;
    asset->fresh = true;
    asset->failure = 0;
    build->product = NULL;
    return BRS_ASSET_GOOD;
  }
  if (asset->product)
    check_last_good(build);
  uint64_t failure = starved ? session->id : build->signature;
  if (brs_build_failed(build) && (!session->reloading || failure != asset->failure)) {
    if (!starved) // what it found wrong after that may be untrue
      brs_report_send(&build->report);
    session->failed += asset->product != NULL;
  }
  asset->failure = failure;
  return build->missing && !starved ? BRS_ASSET_MISSING : BRS_ASSET_BROKEN;
}

static brs_asset_state rebuild(brs_session *session, brs_asset *asset) {
  brs_assets *assets = session->assets;
  brs_product *product = brs_alloc(&assets->context, 1, sizeof *product);
  if (!product)
    return BRS_ASSET_BROKEN;
  *product = (brs_product){.arena = {.context = &assets->context}, .path = "", .content_hash = asset->given};
  brs_build build = {.session = session, .asset = asset, .product = product, .scratch = {.context = &assets->context}};
  build.files = (brs_files){&assets->library->reader, &build.scratch, asset->request.scope.root, &session->listings};
  build.report = (brs_report){.arena = &build.scratch, .counts = session->spending.messages};
  build.signature = BRS_HASH_START;
  if (asset->request.kind == BRS_ASSET_HULL)
    brs_build_hull(&build);
  else
    brs_build_effect(&build);
  brs_asset_state state = conclude(&build);
  brs_product_free(assets, build.product);
  brs_arena_free(&build.scratch);
  return state;
}

brs_asset_state brs_refresh(brs_session *session, brs_asset *asset) {
  if (asset->visit == session->id)
    return asset->state;
  if (asset->product && !session->reloading)
    return BRS_ASSET_GOOD;
  if (session->spending.halted)
    return BRS_ASSET_BROKEN;
  bool was_good = asset->product && asset->state == BRS_ASSET_GOOD;
  brs_visit *outer = session->visit;
  brs_visit visit = {outer, asset, was_good ? asset->product->path : "", outer ? outer->depth + 1 : 0};
  session->visit = &visit;
  asset->visit = session->id;
  asset->state = BRS_ASSET_BUSY;
  asset->state = was_good && is_current(session, asset) ? BRS_ASSET_GOOD : rebuild(session, asset);
  session->visit = outer;
  return asset->state;
}

static brs_session begin(brs_assets *assets, bool reloading) {
  return (brs_session){.assets = assets,
                       .id = ++assets->library->last_session,
                       .reloading = reloading,
                       .first_new_asset = assets->library->asset_count,
                       .arena = {.context = &assets->context},
                       .listings.arena = {.context = &assets->context}};
}

// Returns how many scripts were swapped for new ones.
static int end(brs_session *session, bool keep) {
  brs_assets *assets = session->assets;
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
      brs_product_free(assets, asset->product);
      asset->product = asset->previous;
    }
    asset->previous = NULL;
    asset->fresh = false;
  }
  if (swapped > 0)
    assets->reload_revision = assets->revision;
  while (!keep && !session->reloading && assets->library->asset_count > session->first_new_asset)
    brs_asset_drop_newest(assets);
  brs_sweep_images(assets);
  brs_arena_free(&session->arena);
  brs_arena_free(&session->listings.arena);
  return swapped;
}

static bool is_name_free(const brs_assets *assets, const brs_asset *asset) {
  const char *name = asset->request.name;
  return !name || asset->product || !brs_assets_find(assets, brs_hash_word(BRS_HASH_START, name)) ||
         brs_refuse(&assets->context, "another hull or effect already has the name \"%s\"", name);
}

brs_asset *brs_load(brs_assets *assets, const brs_request *request) {
  brs_session session = begin(assets, false);
  brs_asset *asset = brs_asset_get(assets, request);
  bool loaded = false;
  if (asset && is_name_free(assets, asset)) {
    asset->wanted = true;
    asset->wanted = loaded = brs_refresh(&session, asset) == BRS_ASSET_GOOD;
  }
  end(&session, loaded);
  return loaded ? asset : NULL;
}

brs_reload_result brs_assets_reload(brs_assets *assets) {
  brs_session session = begin(assets, true);
  for (int i = 0; i < session.first_new_asset; i++) {
    session.spending = (brs_spending){.halted = false};
    if (assets->library->assets[i]->wanted)
      brs_refresh(&session, assets->library->assets[i]);
  }
  int reloaded = end(&session, !session.overgrown);
  return (brs_reload_result){reloaded, session.failed};
}
