#include "editor/model/validation.h"

#include "editor/model/ini.h"

typedef struct validator {
  const workspace *work;
  validation *result;
} validator;

static char *source_line(const workspace *work, const char *path, int line) {
  g_autoptr(GString) text = line > 0 ? workspace_read(work, path) : NULL;
  g_autoptr(GArray) lines = text ? ini_scan(text) : NULL;
  if (!lines || (unsigned)line > lines->len)
    return g_strdup("");
  return span_copy(text, span_trim(text, g_array_index(lines, ini_line, line - 1).parts.whole));
}

static void note_problem(void *user, const brs_diagnostic *found) {
  const validator *self = user;
  validation *result = self->result;
  problem noted = {found->severity, g_strdup(found->file), found->line, g_strdup(found->text),
                   source_line(self->work, found->file, found->line)};
  int place = found->severity == BRS_ERROR ? result->errors++ : result->errors + result->warnings++;
  g_array_insert_val(result->problems, place, noted);
}

static bool serve(void *user, const char *path, brs_bytes *contents) {
  const validator *self = user;
  if (g_str_has_prefix(path, STOCK_PREFIX))
    return false;
  if (!g_ptr_array_find_with_equal_func(self->result->inputs, path, g_str_equal, NULL))
    g_ptr_array_add(self->result->inputs, g_strdup(path));
  return workspace_serve(self->work, path, contents);
}

static void clear_problem(void *pointer) {
  problem *old = pointer;
  g_free(old->file);
  g_free(old->text);
  g_free(old->source);
}

validation validation_run(const workspace *work, const document *doc, const char *root) {
  validation result = {.problems = g_array_new(false, false, sizeof(problem)),
                       .inputs = g_ptr_array_new_with_free_func(g_free)};
  g_array_set_clear_func(result.problems, clear_problem);
  validator self = {work, &result};
  brs_assets_def def = brs_default_assets_def();
  def.root = root;
  def.logger = (brs_logger){note_problem, &self};
  def.reader = (brs_file_reader){.open = serve, .user = &self, .overlay = true};
  brs_assets *assets = brs_assets_create(&def);
  if (assets && doc->kind == BRS_ASSET_HULL)
    brs_hull_load(assets, doc->path);
  else if (assets)
    brs_effect_load(assets, doc->path);
  brs_assets_destroy(assets);
  return result;
}

void validation_free(validation *self) {
  g_clear_pointer(&self->problems, g_array_unref);
  g_clear_pointer(&self->inputs, g_ptr_array_unref);
  *self = (validation){0};
}
