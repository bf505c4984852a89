// Loads and reloads. Both build what is out of date, nested effects first, and swap nothing until the end.
#include "assets/build.h"
#include "assets/text.h"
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

static bool is_current(brs_session *session, const brs_source *source) {
  for (const brs_input *input = source->product->inputs; input; input = input->next)
    if (state_now(session, source->request.scope.root, input) != input->state)
      return false;
  for (const brs_need *need = source->product->needs; need; need = need->next) {
    if (brs_refresh(session, need->source) != (need->found ? BRS_SOURCE_GOOD : BRS_SOURCE_MISSING))
      return false;
    if (need->found && need->source->product->content_hash != need->content_hash)
      return false;
  }
  return true;
}

// A last good version goes on playing the effects that it names, so their edits must not take it past a limit either.
static void check_last_good(brs_build *build) {
  brs_product *kept = build->source->product;
  uint64_t edits = BRS_HASH_START;
  for (const brs_need *need = kept->needs; need; need = need->next)
    if (need->found && brs_refresh(build->session, need->source) == BRS_SOURCE_GOOD)
      edits = brs_hash_integer(edits, need->source->product->content_hash);
  if (brs_check_totals(build, kept))
    return;
  build->session->overgrown = true;
  build->signature = brs_hash_integer(build->signature, edits);
}

static brs_source_state conclude(brs_build *build) {
  brs_session *session = build->session;
  brs_source *source = build->source;
  bool starved = brs_build_starved(build);
  if (!brs_build_failed(build) && !build->missing) {
    brs_report_send(&build->report);
    source->previous = source->product;
    source->product = build->product;
    source->fresh = true;
    source->failure = 0;
    build->product = NULL;
    return BRS_SOURCE_GOOD;
  }
  if (source->product)
    check_last_good(build);
  uint64_t failure = starved ? session->id : build->signature;
  if (brs_build_failed(build) && (!session->reloading || failure != source->failure)) {
    if (!starved) // what it found wrong after that may be untrue
      brs_report_send(&build->report);
    session->failed += source->product != NULL;
  }
  source->failure = failure;
  return build->missing && !starved ? BRS_SOURCE_MISSING : BRS_SOURCE_BROKEN;
}

static brs_source_state rebuild(brs_session *session, brs_source *source) {
  brs_assets *assets = session->assets;
  brs_product *product = brs_alloc(&assets->context, 1, sizeof *product);
  if (!product)
    return BRS_SOURCE_BROKEN;
  *product = (brs_product){.arena = {.context = &assets->context}, .path = "", .content_hash = source->given};
  brs_build build = {
      .session = session, .source = source, .product = product, .scratch = {.context = &assets->context}};
  build.files = (brs_files){&assets->library->reader, &build.scratch, source->request.scope.root, &session->listings};
  build.report = (brs_report){.arena = &build.scratch, .counts = session->spending.messages};
  build.signature = BRS_HASH_START;
  if (source->request.kind == BRS_ASSET_HULL)
    brs_build_hull(&build);
  else
    brs_build_effect(&build);
  brs_source_state state = conclude(&build);
  brs_product_free(assets, build.product);
  brs_arena_free(&build.scratch);
  return state;
}

brs_source_state brs_refresh(brs_session *session, brs_source *source) {
  if (source->visit == session->id)
    return source->state;
  if (source->product && !session->reloading)
    return BRS_SOURCE_GOOD;
  if (session->spending.halted)
    return BRS_SOURCE_BROKEN;
  bool was_good = source->product && source->state == BRS_SOURCE_GOOD;
  brs_visit *outer = session->visit;
  brs_visit visit = {outer, source, was_good ? source->product->path : "", outer ? outer->depth + 1 : 0};
  session->visit = &visit;
  source->visit = session->id;
  source->state = BRS_SOURCE_BUSY;
  source->state = was_good && is_current(session, source) ? BRS_SOURCE_GOOD : rebuild(session, source);
  session->visit = outer;
  return source->state;
}

static brs_session begin(brs_assets *assets, bool reloading) {
  return (brs_session){.assets = assets,
                       .id = ++assets->library->last_session,
                       .reloading = reloading,
                       .first_new_source = assets->library->source_count,
                       .arena = {.context = &assets->context},
                       .listings.arena = {.context = &assets->context}};
}

// Returns how many scripts were swapped for new ones.
static int end(brs_session *session, bool keep) {
  brs_assets *assets = session->assets;
  int published = 0, swapped = 0;
  for (int i = 0; i < assets->library->source_count; i++) {
    brs_source *source = assets->library->sources[i];
    if (!source->fresh)
      continue;
    if (keep) {
      assets->revision += published++ == 0;
      swapped += source->previous != NULL;
      brs_source_publish(assets, source);
      brs_product_free(assets, source->previous);
    } else {
      brs_product_free(assets, source->product);
      source->product = source->previous;
    }
    source->previous = NULL;
    source->fresh = false;
  }
  if (swapped > 0)
    assets->reload_revision = assets->revision;
  while (!keep && !session->reloading && assets->library->source_count > session->first_new_source)
    brs_source_drop_newest(assets);
  brs_sweep_images(assets);
  brs_arena_free(&session->arena);
  brs_arena_free(&session->listings.arena);
  return swapped;
}

static bool is_name_free(const brs_assets *assets, const brs_source *source) {
  const char *name = source->request.name;
  return !name || source->product || !brs_assets_find(assets, brs_hash_word(BRS_HASH_START, name)) ||
         brs_refuse(&assets->context, "another hull or effect already has the name \"%s\"", name);
}

brs_source *brs_load(brs_assets *assets, const brs_request *request) {
  brs_session session = begin(assets, false);
  brs_source *source = brs_source_get(assets, request);
  bool loaded = false;
  if (source && is_name_free(assets, source)) {
    source->wanted = true;
    source->wanted = loaded = brs_refresh(&session, source) == BRS_SOURCE_GOOD;
  }
  end(&session, loaded);
  return loaded ? source : NULL;
}

brs_reload_result brs_assets_reload(brs_assets *assets) {
  brs_session session = begin(assets, true);
  for (int i = 0; i < session.first_new_source; i++) {
    session.spending = (brs_spending){.halted = false};
    if (assets->library->sources[i]->wanted)
      brs_refresh(&session, assets->library->sources[i]);
  }
  int reloaded = end(&session, !session.overgrown);
  return (brs_reload_result){reloaded, session.failed};
}
