#include "editor/model/recovery.h"

#include <glib/gstdio.h>
#include <string.h>

#include "common/path.h"
#include "common/report.h"
#include "editor/model/disk.h"
#include "system/system.h"

#define EXTENSION ".edits"

static char *lock_path(const journal *self) {
  return g_strconcat(self->path, ".lock", NULL);
}

static bool take_lock(journal *self) {
  g_autofree char *path = lock_path(self);
  self->lock = system_lock(path);
  return self->lock >= 0;
}

journal journal_create(const char *folder) {
  g_autofree char *name = g_uuid_string_random();
  return (journal){.path = numbered_path(folder, name, 1, EXTENSION), .lock = -1};
}

void journal_close(journal *self, bool keep) {
  if (!self->path)
    return;
  g_autofree char *lock = lock_path(self);
  if (!keep)
    g_remove(self->path);
  if (self->lock >= 0)
    g_close(self->lock, NULL);
  if (!keep) // Windows removes no file that is open
    g_remove(lock);
  g_clear_pointer(&self->path, g_free);
  g_clear_pointer(&self->contents, g_free);
}

// ---- Writing. A script or a path may hold any bytes, so each is in base 64.

static void put_bytes(GKeyFile *file, const char *group, const char *key, const char *bytes, size_t size) {
  g_autofree char *encoded = g_base64_encode((const guchar *)bytes, size);
  g_key_file_set_value(file, group, key, encoded);
}

static char *describe_edits(const workspace *work) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  for (unsigned i = 0; i < work->documents->len; i++) {
    const document *doc = work->documents->pdata[i];
    if (!document_is_dirty(doc))
      continue;
    g_autofree char *group = g_strdup_printf("file %u", i);
    put_bytes(file, group, "path", doc->path, strlen(doc->path));
    put_bytes(file, group, "text", doc->text->str, doc->text->len);
    put_bytes(file, group, "saved", doc->saved->str, doc->saved->len);
    g_key_file_set_boolean(file, group, "is_hull", doc->kind == BRS_ASSET_HULL);
  }
  return g_key_file_to_data(file, NULL, NULL);
}

void journal_update(journal *self, const workspace *work, brs_logger logger) {
  g_autofree char *contents = describe_edits(work), *folder = g_path_get_dirname(self->path);
  if (strcmp(contents, self->contents ? self->contents : "") == 0)
    return;
  bool is_first = !self->contents;
  if (self->lock < 0 && g_mkdir_with_parents(folder, 0700) == 0)
    take_lock(self);
  g_autoptr(GError) error = NULL;
  if (!*contents)
    g_remove(self->path);
  else if (!g_file_set_contents(self->path, contents, -1, &error) && is_first)
    report_warning(logger, "", "unsaved edits will not outlast a crash: %s", error->message);
  g_free(self->contents);
  self->contents = g_steal_pointer(&contents);
}

// ---- Reading

static GKeyFile *parse(const journal *self) {
  GKeyFile *file = g_key_file_new();
  g_key_file_load_from_data(file, self->contents, strlen(self->contents), G_KEY_FILE_NONE, NULL);
  return file;
}

static GString *get_bytes(GKeyFile *file, const char *group, const char *key) {
  g_autofree char *encoded = g_key_file_get_value(file, group, key, NULL);
  size_t size = 0;
  g_autofree guchar *bytes = g_base64_decode(encoded ? encoded : "", &size);
  return g_string_new_len((const char *)bytes, (gssize)size);
}

GStrv journal_paths(const journal *self) {
  g_autoptr(GKeyFile) file = parse(self);
  GStrv paths = g_key_file_get_groups(file, NULL);
  for (char **each = paths; *each; each++) {
    g_autofree char *group = *each;
    *each = g_string_free(get_bytes(file, group, "path"), false);
  }
  return paths;
}

static bool is_sound(const journal *self) {
  g_auto(GStrv) paths = journal_paths(self);
  for (char **each = paths; *each; each++)
    if (!g_path_is_absolute(*each))
      return false;
  return *paths != NULL;
}

bool journal_adopt(journal *out, const char *folder) {
  g_autoptr(GPtrArray) names = folder_list(folder);
  for (unsigned i = 0; i < names->len; i++) {
    if (!path_has_extension(names->pdata[i], EXTENSION))
      continue;
    journal found = {.path = path_join(folder, names->pdata[i])};
    if (take_lock(&found) && g_file_get_contents(found.path, &found.contents, NULL, NULL) && is_sound(&found)) {
      *out = found;
      return true;
    }
    journal_close(&found, true);
  }
  return false;
}

void journal_restore(const journal *self, model *into) {
  g_autoptr(GKeyFile) file = parse(self);
  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
  for (char **group = groups; *group; group++) {
    g_autoptr(GString) path = get_bytes(file, *group, "path"), text = get_bytes(file, *group, "text"),
                       saved = get_bytes(file, *group, "saved");
    bool is_hull = g_key_file_get_boolean(file, *group, "is_hull", NULL);
    document *doc = workspace_start(into->work, path->str, is_hull ? BRS_ASSET_HULL : BRS_ASSET_EFFECT, saved->str);
    text_assign(doc->saved, saved);
    workspace_replace(into->work, doc, text);
    disk_sync(into->work, doc);
    model_activate(into, doc);
  }
  model_browse(into, into->folder);
}
