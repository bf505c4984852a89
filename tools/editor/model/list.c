#include "editor/model/list.h"

#include <string.h>

#define NO_LINE "none"
#define MAX_INHERITANCE 16 // ends a cycle, which the library reports
#define HIGHEST_NEW_KEY 999999

static char *base_path(const char *path, const GString *text) {
  g_autofree char *name = ini_get(text, INI_NAMED("config"), "inherit");
  if (!name || !*name)
    return NULL;
  g_strdelimit(name, "\\", '/');
  if (g_str_has_prefix(name, STOCK_PREFIX))
    return g_strdup(name);
  if (!strpbrk(name, "./"))
    return g_strconcat(STOCK_PREFIX "hulls/", name, ".ini", NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  return g_str_has_prefix(path, STOCK_PREFIX) ? g_build_filename(folder, name, NULL)
                                              : g_canonicalize_filename(name, folder);
}

static char *base_path_for(const char *path, const GString *text, bool is_art) {
  g_autofree char *sprite = is_art ? ini_get(text, INI_NAMED("config"), "sprite") : NULL;
  return sprite && *sprite ? NULL : base_path(path, text);
}

// The texts that a hull inherits from, nearest first. What is drawn to fit one sprite does not pass to another.
static GPtrArray *read_ancestors(const workspace *work, const char *path, const GString *text, bool is_art) {
  GPtrArray *texts = g_ptr_array_new_with_free_func((GDestroyNotify)text_free);
  char *base = base_path_for(path, text, is_art);
  for (GString *next; base && texts->len < MAX_INHERITANCE && (next = workspace_read(work, base));) {
    g_ptr_array_add(texts, next);
    g_autofree char *child = base;
    base = base_path_for(child, next, is_art);
  }
  g_free(base);
  return texts;
}

char *inherited_value(const workspace *work, const char *path, const GString *text, const char *section,
                      const char *key) {
  static const char *const art[] = {"sprite", "hulktexture", "damagetexture", "width", "height", NULL};
  g_autoptr(GPtrArray) ancestors = read_ancestors(work, path, text, g_strv_contains(art, key));
  char *value = NULL;
  for (unsigned i = 0; i < ancestors->len && !value; i++)
    value = ini_get(ancestors->pdata[i], INI_NAMED(section), key);
  return value;
}

// ---- Reading

static GHashTable *create_tally(void) {
  return g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
}

// Counts `key`, and returns how often it had been counted before.
static int tally(GHashTable *counts, int key) {
  int *pair = g_hash_table_lookup(counts, &key);
  if (!pair) {
    pair = g_new0(int, 2);
    pair[0] = key;
    g_hash_table_add(counts, pair);
  }
  return pair[1]++;
}

static void free_entry(void *pointer) {
  list_entry *entry = pointer;
  text_free(entry->value);
  g_free(entry->original);
  g_free(entry);
}

static list_entry *append_entry(list *lines, int key, int occurrence, const char *value) {
  g_autofree char *id = g_strdup_printf("%d/%d", key, occurrence);
  list_entry *entry = g_new(list_entry, 1);
  *entry = (list_entry){.id = g_intern_string(id), .key = key, .value = g_string_new(value)};
  g_ptr_array_add(lines->entries, entry);
  return entry;
}

// Adds the lines of one file, which override those of the same key that are there.
static void read_file(list *lines, const GString *text, bool inherited) {
  g_autoptr(GArray) scanned = ini_scan(text);
  g_autoptr(GHashTable) seen = create_tally();
  int older = list_count(lines);
  for (unsigned i = 0; i < scanned->len; i++) {
    const ini_line *line = &g_array_index(scanned, ini_line, i);
    if (line->kind != INI_ENTRY || !ini_line_is_in(text, line, INI_NAMED(lines->section)))
      continue;
    g_autofree char *name = span_copy(text, line->name);
    g_autofree char *value = span_copy(text, line->value);
    gint64 number;
    if (!g_ascii_string_to_signed(name, 10, G_MININT, G_MAXINT, &number, NULL))
      continue;
    int key = (int)number;
    int occurrence = tally(seen, key);
    tally(lines->keys, key);
    if (inherited)
      tally(lines->base_keys, key);
    if (key >= lines->next_key && key < HIGHEST_NEW_KEY)
      lines->next_key = key + 1;
    if (g_ascii_strcasecmp(value, NO_LINE) == 0 || g_ascii_strcasecmp(value, NO_LINE ",") == 0)
      continue;
    list_entry *entry = append_entry(lines, key, occurrence, value);
    entry->inherited = inherited;
    entry->original = g_strdup(value);
    entry->line = *line;
  }
  for (int i = older - 1; i >= 0; i--)
    if (g_hash_table_contains(seen, &list_at(lines, i)->key))
      g_ptr_array_remove_index(lines->entries, i);
}

list list_read(const workspace *work, const char *path, GString *text, const char *section) {
  list lines = {text, section, g_ptr_array_new_with_free_func(free_entry), create_tally(), create_tally(), 0};
  g_autoptr(GPtrArray) ancestors = read_ancestors(work, path, text, strcmp(section, EVENTS_SECTION) != 0);
  for (int i = (int)ancestors->len - 1; i >= 0; i--)
    read_file(&lines, ancestors->pdata[i], true);
  read_file(&lines, text, false);
  return lines;
}

void list_free(list *lines) {
  g_clear_pointer(&lines->entries, g_ptr_array_unref);
  g_clear_pointer(&lines->keys, g_hash_table_unref);
  g_clear_pointer(&lines->base_keys, g_hash_table_unref);
}

int list_count(const list *lines) {
  return lines->entries ? (int)lines->entries->len : 0;
}

list_entry *list_at(const list *lines, int index) {
  return lines->entries->pdata[index];
}

list_entry *list_find(const list *lines, const char *id) {
  for (int i = 0; i < list_count(lines); i++)
    if (list_at(lines, i)->id == id)
      return list_at(lines, i);
  return NULL;
}

// ---- Changing

list_entry *list_add(list *lines, const char *value) {
  while (tally(lines->keys, lines->next_key) > 0)
    lines->next_key++;
  return append_entry(lines, lines->next_key++, 0, value);
}

void list_remove(list *lines, id_set *ids) {
  for (int i = 0; i < list_count(lines); i++)
    list_at(lines, i)->removed |= id_set_has(ids, list_at(lines, i)->id);
}

void list_duplicate(list *lines, id_set *ids) {
  for (int i = 0, count = list_count(lines); i < count; i++)
    if (g_hash_table_remove(ids, list_at(lines, i)->id))
      id_set_put(ids, list_add(lines, list_at(lines, i)->value->str)->id, true);
}

static bool is_changed(const list_entry *entry) {
  return entry->removed || g_strcmp0(entry->value->str, entry->original) != 0;
}

// Once an inherited key has no line left, one "none" must stand in for it.
static void mark_removed_keys(list *lines) {
  g_autoptr(GHashTable) kept = create_tally();
  for (int i = 0; i < list_count(lines); i++)
    if (!list_at(lines, i)->removed)
      tally(kept, list_at(lines, i)->key);
  for (int i = 0; i < list_count(lines); i++) {
    list_entry *entry = list_at(lines, i);
    if (entry->removed && g_hash_table_contains(lines->base_keys, &entry->key) && tally(kept, entry->key) == 0) {
      entry->removed = false;
      g_string_assign(entry->value, NO_LINE);
    }
  }
}

// The entries that have no line here yet. An override hides every inherited line of its key, so it brings them all.
static void append_new_lines(list *lines) {
  g_autoptr(GHashTable) changed = create_tally();
  for (int i = 0; i < list_count(lines); i++)
    if (is_changed(list_at(lines, i)))
      tally(changed, list_at(lines, i)->key);
  g_autoptr(GString) added = g_string_new("");
  for (int i = 0; i < list_count(lines); i++) {
    const list_entry *entry = list_at(lines, i);
    if ((entry->inherited || !entry->original) && !entry->removed && g_hash_table_contains(changed, &entry->key))
      g_string_append_printf(added, "%d = %s\n", entry->key, entry->value->str);
  }
  if (added->len > 0)
    ini_append_entries(lines->text, INI_NAMED(lines->section), added->str);
}

void list_write(list *lines) {
  mark_removed_keys(lines);
  for (int i = list_count(lines) - 1; i >= 0; i--) { // backwards, so that the spans of earlier lines hold
    const list_entry *entry = list_at(lines, i);
    if (entry->inherited || !entry->original || !is_changed(entry))
      continue;
    if (entry->removed)
      span_replace(lines->text, entry->line.whole, "");
    else
      ini_replace_value(lines->text, &entry->line, entry->value->str);
  }
  append_new_lines(lines);
  list_free(lines);
}
