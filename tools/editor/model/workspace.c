#include "editor/model/workspace.h"

#include "common/path.h"
#include "editor/model/ini.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct step {
  document *doc;
  size_t offset;
  GString *before, *after;
} step;

// ---- Text

GString *text_copy(const GString *text) {
  return g_string_new_len(text->str, (gssize)text->len);
}

void text_assign(GString *text, const GString *source) {
  g_string_append_len(g_string_truncate(text, 0), source->str, (gssize)source->len);
}

void text_free(GString *text) {
  if (text)
    g_string_free(text, true);
}

GString *text_read_file(const char *path, long max_bytes, GError **error) {
  brs_bytes stock = g_str_has_prefix(path, STOCK_PREFIX) ? brs_stock_file(path) : (brs_bytes){0};
  if (stock.data)
    return g_string_new_len(stock.data, (gssize)stock.size);
  GStatBuf status;
  bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
  if (g_stat(path, &status) == 0 && (!is_file || status.st_size > max_bytes)) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s is %s", path, is_file ? "too large" : "not a file");
    return NULL;
  }
  g_autofree char *bytes = NULL;
  size_t size;
  return g_file_get_contents(path, &bytes, &size, error) ? g_string_new_len(bytes, (gssize)size) : NULL;
}

// ---- Sets

id_set *id_set_create(void) {
  return g_hash_table_new(NULL, NULL);
}

void id_set_put(id_set *set, const char *id, bool member) {
  if (member)
    g_hash_table_add(set, (void *)id);
  else
    g_hash_table_remove(set, id);
}

bool id_set_has(id_set *set, const char *id) {
  return g_hash_table_contains(set, id);
}

int id_set_size(id_set *set) {
  return (int)g_hash_table_size(set);
}

void id_set_only(id_set *set, const char *id) {
  g_hash_table_remove_all(set);
  if (id)
    id_set_put(set, id, true);
}

bool document_silences(const document *doc, const char *id) {
  return id_set_size(doc->soloed) > 0 ? !id_set_has(doc->soloed, id) : id_set_has(doc->muted, id);
}

// ---- Documents

static void destroy_document(void *pointer) {
  document *doc = pointer;
  g_free(doc->path);
  text_free(doc->text);
  text_free(doc->committed);
  text_free(doc->seen);
  text_free(doc->saved);
  text_free(doc->conflict);
  g_hash_table_unref(doc->muted);
  g_hash_table_unref(doc->soloed);
  g_hash_table_unref(doc->trials);
  g_free(doc);
}

static void clear_step(void *pointer) {
  step *old = pointer;
  text_free(old->before);
  text_free(old->after);
}

bool workspace_serve(const workspace *work, const char *path, brs_bytes *contents) {
  const document *doc = g_str_has_prefix(path, STOCK_PREFIX) ? NULL : workspace_find(work, path);
  if (doc)
    *contents = (brs_bytes){doc->text->str, doc->text->len};
  return doc != NULL;
}

static bool serve(void *work, const char *path, brs_bytes *contents) {
  return workspace_serve(work, path, contents);
}

workspace *workspace_create(void) {
  workspace *work = g_new0(workspace, 1);
  brs_assets_def def = brs_default_assets_def();
  def.reader = (brs_file_reader){.open = serve, .user = work, .overlay = true};
  work->assets = brs_assets_create(&def);
  if (!work->assets)
    g_error("out of memory");
  work->documents = g_ptr_array_new_with_free_func(destroy_document);
  work->steps = g_array_new(false, false, sizeof(step));
  g_array_set_clear_func(work->steps, clear_step);
  return work;
}

void workspace_destroy(workspace *work) {
  brs_assets_destroy(work->assets);
  g_array_unref(work->steps);
  g_ptr_array_unref(work->documents);
  g_free(work);
}

document *workspace_find(const workspace *work, const char *path) {
  g_autofree char *absolute = path_absolute(path, NULL);
  for (unsigned i = 0; i < work->documents->len; i++) {
    document *doc = work->documents->pdata[i];
    if (strcmp(doc->path, absolute) == 0)
      return doc;
  }
  return NULL;
}

GString *workspace_read(const workspace *work, const char *path) {
  const document *doc = workspace_find(work, path);
  return doc ? text_copy(doc->text) : text_read_file(path, MAX_SCRIPT_BYTES, NULL);
}

static document *add_document(workspace *work, const char *path, brs_asset_kind kind, GString *text, bool on_disk) {
  document *doc = g_new(document, 1);
  *doc = (document){.path = path_absolute(path, NULL),
                    .kind = kind,
                    .text = text,
                    .committed = text_copy(text),
                    .seen = text_copy(text),
                    .saved = text_copy(text),
                    .on_disk = on_disk,
                    .muted = id_set_create(),
                    .soloed = id_set_create(),
                    .trials = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
  g_ptr_array_add(work->documents, doc);
  return doc;
}

document *workspace_open(workspace *work, const char *path, brs_asset_kind kind, GError **error) {
  document *doc = workspace_find(work, path);
  GString *text = doc ? NULL : text_read_file(path, MAX_SCRIPT_BYTES, error);
  return text ? add_document(work, path, kind, text, true) : doc;
}

document *workspace_start(workspace *work, const char *path, brs_asset_kind kind, const char *text) {
  document *doc = workspace_find(work, path);
  return doc ? doc : add_document(work, path, kind, g_string_new(text), false);
}

// A stock file names its pictures from its own folder, which a copy is not in.
static void point_at_stock(GString *text, const char *stock_path) {
  g_autofree char *rooted = g_strconcat("/", stock_path, NULL);
  g_autofree char *folder = g_path_get_dirname(rooted);
  g_autoptr(GArray) lines = ini_scan(text);
  for (int i = (int)lines->len - 1; i >= 0; i--) {
    const ini_line *line = &g_array_index(lines, ini_line, i);
    g_autofree char *value = span_copy(text, line->parts.value);
    g_autofree char *target = path_absolute(value, folder);
    g_autofree char *name = g_strconcat(STOCK_PREFIX, target + 1, NULL);
    if (line->parts.kind == BRS_LINE_ENTRY && brs_stock_file(target + 1).data)
      ini_replace_value(text, &line->parts, name);
  }
}

GString *workspace_read_portable(const workspace *work, const char *path) {
  GString *text = workspace_read(work, path);
  if (text && g_str_has_prefix(path, STOCK_PREFIX))
    point_at_stock(text, path + strlen(STOCK_PREFIX));
  return text;
}

document *workspace_copy_stock(workspace *work, const char *stock_path, brs_asset_kind kind, const char *folder) {
  g_autoptr(GString) text = workspace_read_portable(work, stock_path);
  if (!text)
    return NULL;
  const char *inside = stock_path + strlen(STOCK_PREFIX);
  g_autofree char *name = g_path_get_basename(inside);
  g_autofree char *path = folder ? path_join(folder, name) : path_join(UNTITLED_FOLDER, inside, name);
  return workspace_start(work, path, kind, text->str);
}

void workspace_close(workspace *work, document *doc) {
  for (int i = (int)work->steps->len - 1; i >= 0; i--) {
    step *old = &g_array_index(work->steps, step, i);
    if (old->doc == doc) {
      g_array_remove_index(work->steps, i);
      work->steps_done -= i < work->steps_done;
    }
  }
  work->touched = true;
  g_ptr_array_remove(work->documents, doc);
}

bool document_is_text(const document *doc) {
  return strlen(doc->committed->str) == doc->committed->len;
}

bool document_is_dirty(const document *doc) {
  return doc->deleted || !g_string_equal(doc->text, doc->saved);
}

bool document_is_untitled(const document *doc) {
  return g_str_has_prefix(doc->path, UNTITLED_FOLDER "/");
}

const char *document_name(const document *doc) {
  return strrchr(doc->path, '/') + 1;
}

char *document_folder(const document *doc) {
  return g_path_get_dirname(doc->path);
}

bool workspace_take_changes(workspace *work) {
  bool changed = work->touched;
  work->touched = false;
  for (unsigned i = 0; i < work->documents->len; i++) {
    document *doc = work->documents->pdata[i];
    changed |= !g_string_equal(doc->text, doc->seen);
    text_assign(doc->seen, doc->text);
  }
  return changed;
}

document *workspace_first_dirty(const workspace *work) {
  for (unsigned i = 0; i < work->documents->len; i++)
    if (document_is_dirty(work->documents->pdata[i]))
      return work->documents->pdata[i];
  return NULL;
}

// ---- History

// Keeps only the stretch that differs, so a long history of a large file stays small.
static step make_step(document *doc) {
  const GString *before = doc->committed, *after = doc->text;
  size_t shorter = MIN(before->len, after->len);
  size_t head = 0, tail = 0;
  while (head < shorter && before->str[head] == after->str[head])
    head++;
  while (head + tail < shorter && before->str[before->len - 1 - tail] == after->str[after->len - 1 - tail])
    tail++;
  return (step){doc, head, g_string_new_len(before->str + head, (gssize)(before->len - head - tail)),
                g_string_new_len(after->str + head, (gssize)(after->len - head - tail))};
}

static void record(workspace *work, document *doc) {
  if (g_string_equal(doc->text, doc->committed))
    return;
  step done = make_step(doc);
  g_array_set_size(work->steps, work->steps_done++);
  g_array_append_val(work->steps, done);
  text_assign(doc->committed, doc->text);
}

void workspace_commit(workspace *work) {
  for (unsigned i = 0; i < work->documents->len; i++) {
    document *doc = work->documents->pdata[i];
    if (document_is_text(doc))
      record(work, doc);
    else
      text_assign(doc->text, doc->committed);
  }
}

void workspace_replace(workspace *work, document *doc, const GString *text) {
  workspace_commit(work);
  text_assign(doc->text, text);
  record(work, doc);
}

void workspace_rollback(workspace *work) {
  for (unsigned i = 0; i < work->documents->len; i++) {
    document *doc = work->documents->pdata[i];
    text_assign(doc->text, doc->committed);
  }
}

bool workspace_can_undo(const workspace *work) {
  return work->steps_done > 0;
}

bool workspace_can_redo(const workspace *work) {
  return work->steps_done < (int)work->steps->len;
}

static document *apply_step(const step *change, const GString *from, const GString *to) {
  document *doc = change->doc;
  g_string_erase(doc->text, (gssize)change->offset, (gssize)from->len);
  g_string_insert_len(doc->text, (gssize)change->offset, to->str, (gssize)to->len);
  text_assign(doc->committed, doc->text);
  return doc;
}

document *workspace_undo(workspace *work) {
  workspace_commit(work);
  if (!workspace_can_undo(work))
    return NULL;
  const step *change = &g_array_index(work->steps, step, --work->steps_done);
  return apply_step(change, change->after, change->before);
}

document *workspace_redo(workspace *work) {
  workspace_commit(work);
  if (!workspace_can_redo(work))
    return NULL;
  const step *change = &g_array_index(work->steps, step, work->steps_done++);
  return apply_step(change, change->before, change->after);
}
