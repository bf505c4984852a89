#include "editor/model/disk.h"

#include <string.h>

#include "common/atomic_file.h"
#include "common/path.h"
#include "common/report.h"

const char *path_within(const char *folder, const char *path) {
  size_t length = strlen(folder) - g_str_has_suffix(folder, "/");
  return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

char *path_from(const char *folder, const char *path) {
  g_autofree char *above = g_path_get_dirname(folder);
  if (path_within(folder, path) || strcmp(above, folder) == 0)
    return g_strdup(path_within(folder, path) ? path_within(folder, path) : path);
  g_autofree char *rest = path_from(above, path);
  return g_strconcat(g_path_is_absolute(rest) ? "" : "../", rest, NULL);
}

char *numbered_path(const char *folder, const char *stem, int number, const char *extension) {
  g_autofree char *name =
      number == 1 ? g_strconcat(stem, extension, NULL) : g_strdup_printf("%s_%d%s", stem, number, extension);
  return path_join(folder, name);
}

char *unused_path(const workspace *work, const char *folder, const char *stem, const char *extension) {
  for (int number = 1;; number++) {
    g_autofree char *path = numbered_path(folder, stem, number, extension);
    if (!workspace_find(work, path) && !g_file_test(path, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&path);
  }
}

static void note_on_disk(document *doc, const GString *bytes) {
  text_assign(doc->saved, bytes);
  g_clear_pointer(&doc->conflict, text_free);
  doc->on_disk = true;
  doc->deleted = false;
}

void disk_sync(workspace *work, document *doc) {
  g_autoptr(GString) bytes = text_read_file(doc->path, MAX_SCRIPT_BYTES, NULL);
  g_clear_pointer(&doc->conflict, text_free);
  doc->deleted = !bytes && doc->on_disk;
  if (!bytes)
    return;
  if (g_string_equal(doc->text, doc->saved))
    workspace_replace(work, doc, bytes);
  if (g_string_equal(bytes, doc->saved) || g_string_equal(bytes, doc->text))
    note_on_disk(doc, bytes);
  else
    doc->conflict = g_steal_pointer(&bytes);
}

void disk_take_theirs(workspace *work, document *doc) {
  workspace_replace(work, doc, doc->conflict);
  note_on_disk(doc, doc->text);
}

void disk_keep_mine(document *doc) {
  note_on_disk(doc, doc->conflict);
}

bool disk_save(workspace *work, document *doc, brs_logger logger) {
  workspace_commit(work);
  disk_sync(work, doc);
  if (doc->conflict || !atomic_write(doc->path, doc->text->str, doc->text->len, logger))
    return false;
  note_on_disk(doc, doc->text);
  return true;
}

// ---- Saving under another name

static void move_document(workspace *work, document *doc, const char *path) {
  g_free(doc->path);
  doc->path = path_absolute(path, NULL);
  doc->on_disk = doc->deleted = false;
  work->touched = true;
}

static bool copy_file(const char *path, const char *copy, brs_logger logger) {
  g_autoptr(GString) bytes = text_read_file(path, MAX_PICTURE_BYTES, NULL);
  g_autoptr(GString) present = text_read_file(copy, MAX_PICTURE_BYTES, NULL);
  if (bytes && present && !g_string_equal(bytes, present))
    report_warning(logger, copy, "another file has this name already, and is used in place of %s", path);
  if (!bytes || present)
    return true;
  g_autofree char *folder = g_path_get_dirname(copy);
  g_mkdir_with_parents(folder, 0777); // a failure shows in the write
  return atomic_write(copy, bytes->str, bytes->len, logger);
}

static bool bring_along(workspace *work, const char *path, const char *copy, brs_logger logger) {
  document *open = workspace_find(work, path);
  bool copied = copy_file(path, copy, logger);
  if (open && (document_is_dirty(open) || !open->on_disk) && !workspace_find(work, copy))
    move_document(work, open, copy);
  return copied;
}

bool disk_save_as(workspace *work, document *doc, const char *path, GPtrArray *inputs, brs_logger logger) {
  workspace_commit(work);
  if (!atomic_write(path, doc->text->str, doc->text->len, logger))
    return false;
  g_autofree char *old_path = g_strdup(doc->path), *old_folder = document_folder(doc);
  move_document(work, doc, path);
  note_on_disk(doc, doc->text);

  g_autofree char *folder = document_folder(doc);
  bool whole = true;
  for (unsigned i = 0; i < inputs->len && strcmp(folder, old_folder) != 0; i++) {
    const char *input = inputs->pdata[i], *relative = path_within(old_folder, input);
    g_autofree char *copy = relative ? path_join(folder, relative) : NULL;
    if (copy && strcmp(input, old_path) != 0)
      whole &= bring_along(work, input, copy, logger);
  }
  return whole;
}
