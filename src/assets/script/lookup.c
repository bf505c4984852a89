// Finds the file that a request asks for, and the effects that a script names.
#include "assets/files/text.h"
#include "assets/script/build.h"
#include "assets/script/stand_ins.h"
#include "base/hash.h"

#include <string.h>

#define MAX_FOLDER_HINTS 32 // each goes through whole folders, so later warnings suggest only stock names

static const char stand_ins[][24] = {
    [BRS_ROLE_BLAST] = BRS_STAND_IN_BLAST,
    [BRS_ROLE_ATTACHED] = BRS_STAND_IN_EMITTER,
};

// ---- The request's file

static bool is_hull(brs_build *build, const brs_file *file) {
  brs_arena arena = {.context = build->scratch.context};
  const brs_ini_section *sections;
  brs_ini_parse(&(brs_report){.arena = &arena}, file->path, file->bytes, &sections);
  bool result = brs_has_hull_section(sections) && !brs_has_effect_section(sections);
  build->scratch.failed |= arena.failed;
  brs_arena_free(&arena);
  return result;
}

// A ship may be called escape_pod.ini without hiding the effect of that name.
static brs_file read_unless_hull(brs_build *build, const char *folder, const char *name) {
  brs_file file = brs_build_read(build, brs_script_path(&build->scratch, folder, name), BRS_MAX_SCRIPT_BYTES);
  if (file.status == BRS_FILE_READ && is_hull(build, &file)) {
    brs_spend(build, (brs_place){file.path, 0}, BRS_BUDGET_SCRIPT_BYTES, (double)file.bytes.size);
    brs_file_close(&build->files, &file);
    file.status = BRS_FILE_MISSING;
  }
  return file;
}

static const char *respelt(brs_arena *arena, const char *name, char (*respell)(char)) {
  char *copy = brs_arena_copy(arena, name, strlen(name));
  for (char *at = copy; at && *at; at++)
    *at = respell(*at);
  return copy ? copy : name;
}

// A reader may have no list of its files, so it is asked for the likely spellings.
static brs_file read_in_folder(brs_build *build, const char *folder, const char *name) {
  brs_file file = read_unless_hull(build, folder, name);
  if (file.status == BRS_FILE_MISSING && build->files.reader->open)
    file = read_unless_hull(build, folder, respelt(&build->scratch, name, brs_upper));
  if (file.status == BRS_FILE_MISSING && build->files.reader->open)
    file = read_unless_hull(build, folder, respelt(&build->scratch, name, brs_lower));
  return file;
}

static brs_file find_effect_file(brs_build *build) {
  const brs_request *request = build->request;
  if (request->path) {
    brs_file file = brs_build_read(build, request->path, BRS_MAX_SCRIPT_BYTES);
    if (file.status != BRS_FILE_MISSING || strchr(brs_path_file_name(request->path), '.'))
      return file;
    return brs_build_read(build, brs_script_path(&build->scratch, "", request->path), BRS_MAX_SCRIPT_BYTES);
  }
  for (int i = 0; i < request->scope.count; i++) {
    brs_file file = read_in_folder(build, request->scope.folders[i], request->lookup);
    if (file.status != BRS_FILE_MISSING)
      return file;
  }
  return brs_build_read(build, brs_stock_path(&build->scratch, request->kind, request->lookup), BRS_MAX_SCRIPT_BYTES);
}

static brs_speller nearest_name(const brs_build *build, brs_asset_kind kind, const brs_scope *scope, const char *name) {
  brs_speller speller = {.typed = name};
  brs_consider_stock(&speller, kind);
  bool is_early = build->report.counts[BRS_WARNING] < MAX_FOLDER_HINTS;
  for (int i = 0; kind == BRS_ASSET_EFFECT && is_early && i < scope->count; i++)
    brs_consider_folder(&speller, &build->files, scope->folders[i]);
  return speller;
}

static void refuse_missing(brs_build *build, const brs_file *file) {
  const brs_request *request = build->request;
  if (!brs_path_is_stock(file->path)) {
    brs_refuse_file(build, (brs_place){file->path, 0}, "file", file, BRS_MAX_SCRIPT_BYTES);
    return;
  }
  const char *file_name = brs_path_file_name(file->path);
  const char *name = brs_arena_format(&build->scratch, "%.*s", (int)strcspn(file_name, "."), file_name);
  brs_error(&build->report, (brs_place){"", 0}, "there is no %s called \"%s\"; did you mean \"%s\"?",
            request->kind == BRS_ASSET_HULL ? "stock hull" : "effect", name,
            nearest_name(build, request->kind, &request->scope, name).nearest);
}

bool brs_open_request(brs_build *build, brs_document *document) {
  const brs_request *request = build->request;
  if (request->text)
    return brs_open_text(build, document);
  bool is_effect = request->kind == BRS_ASSET_EFFECT;
  brs_file file = is_effect ? find_effect_file(build) : brs_build_read(build, request->path, BRS_MAX_SCRIPT_BYTES);
  if (file.status == BRS_FILE_READ) {
    build->product->path = brs_arena_text(&build->product->arena, file.path);
    return brs_open_document(build, &file, document);
  }
  build->missing = file.status == BRS_FILE_MISSING;
  if (!build->missing)
    brs_refuse_file(build, (brs_place){file.path, 0}, "file", &file, BRS_MAX_SCRIPT_BYTES);
  else if (build->must_exist)
    refuse_missing(build, &file);
  return false;
}

// ---- Naming an effect

static void warn_of_unknown(brs_build *build, const brs_document *document, brs_place place, const char *name,
                            brs_effect_role role) {
  brs_map_value *nearest = brs_map_insert(&build->seen, &build->scratch, brs_hash_word(BRS_HASH_START, name));
  if (!nearest->pointer && build->report.counts[BRS_WARNING] < BRS_MAX_LOAD_MESSAGES)
    nearest->pointer =
        brs_arena_text(&build->scratch, nearest_name(build, BRS_ASSET_EFFECT, &document->scope, name).nearest);
  brs_warn(&build->report, place, "unknown effect \"%s\"; did you mean \"%s\"? %s plays in its place", name,
           nearest->pointer ? (const char *)nearest->pointer : "", stand_ins[role]);
}

const brs_effect *brs_use_effect(brs_build *build, const brs_document *document, brs_place place, const char *name,
                                 brs_effect_role role) {
  if (strlen(name) >= BRS_MAX_TEXT) {
    brs_error(&build->report, place, "an effect's name is longer than the limit of %d bytes", BRS_MAX_TEXT - 1);
    return NULL;
  }
  brs_request request = {.kind = BRS_ASSET_EFFECT, .lookup = name, .scope = document->scope};
  if (!brs_is_bare_name(name)) {
    brs_file file = {.status = BRS_FILE_OUTSIDE, .path = brs_path_join(&build->scratch, document->folder, name)};
    request.lookup = NULL;
    request.path = brs_path_under_root(&build->files, file.path);
    if (!request.path) {
      brs_refuse_file(build, place, "effect", &file, BRS_MAX_SCRIPT_BYTES);
      return NULL;
    }
  }
  bool missing;
  const brs_effect *effect = build->load_nested(build, place, &request, &missing);
  if (!missing)
    return effect;

  warn_of_unknown(build, document, place, name, role);
  request = (brs_request){.kind = BRS_ASSET_EFFECT, .lookup = stand_ins[role]};
  if (build->request->kind == BRS_ASSET_HULL) // an effect takes the stock one, as it may itself be the override
    request.scope = document->scope;
  effect = build->load_nested(build, place, &request, &missing);
  if (missing)
    brs_error(&build->report, place, "this build of the library lacks the stock effect %s", stand_ins[role]);
  return effect;
}
