// How a build reads files: it notes each one for reloads, and counts it against the limits of a load.
#include "assets/script/build.h"

#include "assets/files/text.h"

#include <string.h>

static const struct {
  int limit;
  char what[32];
} budgets[BRS_BUDGET_COUNT] = {
    [BRS_BUDGET_EFFECTS] = {BRS_MAX_LOAD_EFFECTS, "different effects"},
    [BRS_BUDGET_SECTIONS] = {BRS_MAX_LOAD_SECTIONS, "sections of effects"},
    [BRS_BUDGET_TEXTURES] = {BRS_MAX_LOAD_TEXTURES, "textures"},
    [BRS_BUDGET_SCRIPT_BYTES] = {BRS_MAX_LOAD_SCRIPT_BYTES, "bytes of scripts"},
    [BRS_BUDGET_PICTURE_BYTES] = {BRS_MAX_LOAD_PICTURE_BYTES, "bytes of picture files"},
    [BRS_BUDGET_PIXELS] = {BRS_MAX_LOAD_PIXELS, "pixels"},
};

bool brs_spend(brs_build *build, brs_place place, brs_budget budget, double amount) {
  brs_spending *spending = build->spending;
  if (!spending->halted && (spending->spent[budget] += amount) > budgets[budget].limit) {
    brs_error(&build->report, place, "this goes past the limit of %d %s in one load", budgets[budget].limit,
              budgets[budget].what);
    spending->halted = true;
  }
  build->report.failed |= spending->halted;
  return !spending->halted;
}

brs_file brs_build_read(brs_build *build, const char *path, size_t max_size) {
  brs_product *product = build->product;
  brs_file file = brs_file_read(&build->files, path, max_size);
  if (brs_map_insert(&build->seen, &build->scratch, brs_hash_text(max_size, path))->number++ > 0)
    return file;
  brs_input *input = brs_arena_alloc(&product->arena, 1, sizeof *input);
  if (input) {
    *input =
        (brs_input){product->inputs, brs_arena_text(&product->arena, path), max_size, brs_file_state(&file), false};
    product->inputs = input;
  }
  build->signature = brs_hash_integer(build->signature, brs_file_state(&file));
  if (file.status == BRS_FILE_READ)
    product->content_hash = brs_hash_integer(product->content_hash, file.hash);
  return file;
}

void brs_refuse_file(brs_build *build, brs_place place, const char *what, const brs_file *file, size_t max_size) {
  const char *root = build->files.root;
  if (file->status == BRS_FILE_MISSING && brs_files_are_unlisted(&build->files) && !brs_path_is_stock(file->path))
    brs_error(&build->report, place,
              "cannot find the %s \"%s\"; give its folder and its exact letter case, since the host's reader cannot be "
              "searched without brs_assets_set_file_list",
              what, file->path);
  else if (file->status == BRS_FILE_MISSING)
    brs_error(&build->report, place, "cannot find the %s \"%s\"", what, file->path);
  else if (file->status == BRS_FILE_TOO_BIG)
    brs_error(&build->report, place, "the %s \"%s\" is larger than the limit of %d MiB", what, file->path,
              (int)(max_size / BRS_MIB));
  else if (file->status == BRS_FILE_UNREADABLE && brs_path_is_stock(file->path))
    brs_error(&build->report, place, "this build leaves the stock files out, and the host's reader has no \"%s\"",
              file->path);
  else if (file->status == BRS_FILE_UNREADABLE)
    brs_error(&build->report, place, "cannot read the %s \"%s\": it is not a regular file, or access is denied", what,
              *file->path ? file->path : ".");
  else if (root)
    brs_error(&build->report, place,
              "the %s \"%s\" leads outside the root \"%s\"; widen the root with --root, or with the def's `root`", what,
              file->path, *root ? root : ".");
  else
    brs_error(&build->report, place,
              "the %s \"%s\" is not stock, and there is no root to read it under; give the def a `path` or a `root`",
              what, file->path);
}

brs_scope brs_scope_with(const brs_scope *scope, const char *folder) {
  if (!scope->root || !brs_path_within(scope->root, folder))
    return *scope;
  brs_scope wider = {.root = scope->root, .folders = {folder}, .count = 1};
  for (int i = 0; i < scope->count && wider.count < BRS_MAX_FOLDERS; i++)
    if (strcmp(scope->folders[i], folder) != 0)
      wider.folders[wider.count++] = scope->folders[i];
  return wider;
}

static bool parse(brs_build *build, const char *path, const char *folder, brs_bytes bytes, brs_document *document) {
  *document = (brs_document){.path = brs_arena_text(&build->product->arena, path),
                             .folder = folder,
                             .scope = brs_scope_with(&build->request->scope, folder)};
  return brs_spend(build, (brs_place){document->path, 0}, BRS_BUDGET_SCRIPT_BYTES, (double)bytes.size) &&
         brs_ini_parse(&build->report, document->path, bytes, &document->sections);
}

bool brs_open_document(brs_build *build, brs_file *file, brs_document *document) {
  bool parsed = parse(build, file->path, brs_path_folder(&build->scratch, file->path), file->bytes, document);
  brs_file_close(&build->files, file);
  return parsed;
}

bool brs_open_text(brs_build *build, brs_document *document) {
  const brs_request *request = build->request;
  const char *path = request->path ? request->path : request->name ? request->name : BRS_TEXT_FILE;
  const char *folder = request->path ? brs_path_folder(&build->scratch, path) : request->scope.root;
  brs_bytes bytes = {request->text, strlen(request->text)};
  if (bytes.size > BRS_MAX_SCRIPT_BYTES) {
    brs_file file = {.status = BRS_FILE_TOO_BIG, .path = path};
    brs_refuse_file(build, (brs_place){path, 0}, "text", &file, BRS_MAX_SCRIPT_BYTES);
    return false;
  }
  return parse(build, path, folder ? folder : "", bytes, document);
}
