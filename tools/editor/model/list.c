#include "editor/model/list.h"

#include <string.h>

#define NO_LINE "none"
#define HIGHEST_NEW_KEY 999999

static void visit_entries(const workspace *work, const char *root, const char *path, const GString *text,
                          const char *section, brs_entry_visitor visit, void *user) {
  brs_hull_def def = brs_default_hull_def();
  def.root = root;
  def.path = path;
  def.text = text->str;
  brs_hull_visit_entries(work->assets, &def, section, visit, user);
}

typedef struct key_search {
  const char *key;
  char *value;
} key_search;

static void note_inherited(void *user, const brs_hull_entry *entry) {
  key_search *search = user;
  if (!entry->is_inherited || g_ascii_strcasecmp(entry->name, search->key) != 0)
    return;
  g_free(search->value);
  search->value = g_strdup(entry->value);
}

char *inherited_value(const workspace *work, const char *root, const char *path, const GString *text,
                      const char *section, const char *key) {
  key_search search = {key, NULL};
  visit_entries(work, root, path, text, section, note_inherited, &search);
  return search.value;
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

typedef struct list_reader {
  list *lines;
  GArray *own_lines;       // of ini_line
  GHashTable *occurrences; // of each key, among the lines that count
} list_reader;

static void read_entry(void *user, const brs_hull_entry *found) {
  const list_reader *reader = user;
  list *lines = reader->lines;
  tally(lines->keys, found->key);
  if (found->is_inherited)
    tally(lines->base_keys, found->key);
  if (found->key >= lines->next_key && found->key < HIGHEST_NEW_KEY)
    lines->next_key = found->key + 1;
  if (found->is_dropped)
    return;
  list_entry *entry = append_entry(lines, found->key, tally(reader->occurrences, found->key), found->value);
  entry->inherited = found->is_inherited;
  entry->original = g_strdup(found->value);
  if (!found->is_inherited)
    entry->line = g_array_index(reader->own_lines, ini_line, found->line - 1).parts;
}

list list_read(const workspace *work, const char *root, const char *path, GString *text, const char *section) {
  list lines = {text, section, g_ptr_array_new_with_free_func(free_entry), create_tally(), create_tally(), 0};
  g_autoptr(GArray) own_lines = ini_scan(text);
  g_autoptr(GHashTable) occurrences = create_tally();
  visit_entries(work, root, path, text, section, read_entry, &(list_reader){&lines, own_lines, occurrences});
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

void list_format_entry(GString *text, const list_entry *entry) {
  g_autofree char *key = g_strdup_printf("%d", entry->key), *line = ini_format_entry(key, entry->value->str);
  g_string_append(text, line);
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
      list_format_entry(added, entry);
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
