#include "editor/model/pictures.h"

#include "common/atomic_file.h"
#include "common/path.h"
#include "common/report.h"
#include "editor/model/disk.h"

static char *copy_into(const char *folder, const char *path, brs_logger logger) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) bytes = text_read_file(path, MAX_PICTURE_BYTES, &error);
  g_autofree char *stem = g_strndup(path_name(path), (size_t)path_stem_length(path));
  if (!bytes)
    report_error(logger, "", "%s", error->message);
  for (int number = 1; bytes; number++) {
    g_autofree char *copy = numbered_path(folder, stem, number, path_extension(path));
    g_autoptr(GString) present = text_read_file(copy, MAX_PICTURE_BYTES, NULL);
    if (present && g_string_equal(present, bytes))
      return g_steal_pointer(&copy);
    if (!g_file_test(copy, G_FILE_TEST_EXISTS))
      return atomic_write(copy, bytes->str, bytes->len, logger) ? g_steal_pointer(&copy) : NULL;
  }
  return NULL;
}

char *picture_bring_in(const model *self, const document *doc, const char *path) {
  g_autofree char *root = model_root_of(self, doc), *folder = document_folder(doc);
  if (path_within(root, path))
    return path_from(folder, path);
  if (document_is_untitled(doc)) {
    report_error(self->logger, "", "save %s first, so that %s has a folder to be copied to", document_name(doc),
                 path_name(path));
    return NULL;
  }
  g_autofree char *copy = copy_into(folder, path, self->logger);
  return copy ? path_from(folder, copy) : NULL;
}

char *picture_astray(const model *self, const problem *found) {
  brs_line line = {.size = sizeof line};
  if (!self->preview.root || !g_path_is_absolute(found->file) || !brs_line_next(found->source, &line))
    return NULL;
  g_autofree char *typed = g_strndup(found->source + line.value.start, (size_t)(line.value.end - line.value.start));
  g_autofree char *folder = g_path_get_dirname(found->file);
  g_autofree char *path = path_absolute(g_strdelimit(typed, "\\", '/'), folder);
  bool astray = (names_a_picture(path) || names_a_book(path)) && !path_within(self->preview.root, path) &&
                g_file_test(path, G_FILE_TEST_IS_REGULAR);
  return astray ? g_steal_pointer(&path) : NULL;
}

bool picture_fetch(model *self, const problem *found) {
  g_autofree char *path = picture_astray(self, found);
  document *doc = path ? model_load(self, found->file) : NULL;
  g_autofree char *name = doc ? picture_bring_in(self, doc, path) : NULL;
  g_autoptr(GArray) lines = name ? ini_scan(doc->text) : NULL;
  if (!name || (unsigned)found->line > lines->len)
    return false;
  ini_replace_value(doc->text, &g_array_index(lines, ini_line, found->line - 1).parts, name);
  return true;
}
