#include "editor/model/catalog.h"

#include <string.h>

#include "common/path.h"
#include "editor/model/list.h"
#include "editor/model/sections.h"

static bool ends_in_one_of(const char *path, const char *const *extensions) {
  while (*extensions && !path_has_extension(path, *extensions))
    extensions++;
  return *extensions != NULL;
}

bool names_a_picture(const char *path) {
  return ends_in_one_of(path, (const char *const[]){".png", ".dds", ".jpg", ".jpeg", ".tga", ".bmp", ".webp", NULL});
}

// The importer reads the first two, and says what the others are.
bool names_a_design(const char *path) {
  return ends_in_one_of(path, (const char *const[]){".pex", ".plist", ".xml", ".p", ".json", ".tres", ".tscn", NULL});
}

bool names_a_book(const char *path) {
  return path_has_extension(path, ".book");
}

bool names_a_script(const char *path) {
  return path_has_extension(path, ".ini") || path_has_extension(path, ".txt");
}

static int compare_names(const void *a, const void *b) {
  return g_ascii_strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *folder_list(const char *folder) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (*name != '.')
      g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_names);
  return names;
}

bool script_kind(const GString *text, brs_asset_kind *kind) {
  static const char *const hull_sections[] = {"config", EVENTS_SECTION, "hulks", "targets", "wreckage", "cuts"};
  g_autoptr(GArray) lines = ini_scan(text), steps = sections_read(text);
  bool is_hull = false, is_effect = steps->len > 0;
  for (unsigned i = 0; i < lines->len; i++) {
    const ini_line *line = &g_array_index(lines, ini_line, i);
    is_effect |= ini_line_is_in(text, line, INI_NAMED("effect"));
    for (size_t k = 0; k < G_N_ELEMENTS(hull_sections); k++)
      is_hull |= ini_line_is_in(text, line, INI_NAMED(hull_sections[k]));
  }
  *kind = is_effect && !is_hull ? BRS_ASSET_EFFECT : BRS_ASSET_HULL;
  return is_hull || is_effect;
}

static void add_entry(GArray *entries, const char *path, const GString *text) {
  catalog_entry entry = {.stock = g_str_has_prefix(path, STOCK_PREFIX)};
  if (!text || !script_kind(text, &entry.kind))
    return;
  entry.name = g_strndup(path_name(path), (size_t)path_stem_length(path));
  entry.path = g_strdup(path);
  entry.version = g_string_hash(text);
  entry.description = entry.kind == BRS_ASSET_HULL ? ini_get(text, INI_NAMED("config"), "name")
                                                   : ini_get(text, INI_NAMED("effect"), "description");
  g_array_append_val(entries, entry);
}

static void add_folder(GArray *entries, const char *folder) {
  g_autoptr(GPtrArray) names = folder_list(folder);
  for (unsigned i = 0; i < names->len; i++) {
    g_autofree char *path = path_join(folder, names->pdata[i]);
    g_autoptr(GString) text = names_a_script(path) ? text_read_file(path, MAX_SCRIPT_BYTES, NULL) : NULL;
    add_entry(entries, path, text);
  }
}

static void add_stock(GArray *entries, brs_asset_kind kind) {
  const char *name;
  for (int i = 0; (name = brs_stock_name(kind, i)); i++) {
    g_autofree char *path =
        g_strconcat(STOCK_PREFIX, kind == BRS_ASSET_HULL ? "hulls/" : "effects/", name, ".ini", NULL);
    g_autoptr(GString) text = text_read_file(path, MAX_SCRIPT_BYTES, NULL);
    add_entry(entries, path, text);
  }
}

static void clear_entry(void *pointer) {
  catalog_entry *entry = pointer;
  g_free(entry->name);
  g_free(entry->path);
  g_free(entry->description);
}

GArray *catalog_scan(const workspace *work, const char *const *folders) {
  GArray *entries = g_array_new(false, false, sizeof(catalog_entry));
  g_array_set_clear_func(entries, clear_entry);
  for (int i = 0; folders[i]; i++) {
    bool is_repeat = false;
    for (int k = 0; k < i; k++)
      is_repeat |= strcmp(folders[k], folders[i]) == 0;
    if (!is_repeat)
      add_folder(entries, folders[i]);
  }
  for (unsigned i = 0; i < work->documents->len; i++) {
    const document *doc = work->documents->pdata[i];
    if (!doc->on_disk && doc->saved->len == 0)
      add_entry(entries, doc->path, doc->text);
  }
  add_stock(entries, BRS_ASSET_HULL);
  add_stock(entries, BRS_ASSET_EFFECT);
  return entries;
}
