// A hull's list section, such as [explosions], with the lines that it inherits. Read it, change it, then write it.
//
// Keys seed the randomness, so no line is ever renumbered.
#pragma once

#include "editor/model/ini.h"
#include "editor/model/workspace.h"

#define EVENTS_SECTION "explosions"

typedef struct list_entry {
  const char *id; // interned: its key, and which occurrence of that it is
  int key;
  GString *value;
  bool removed;
  bool inherited; // its line is in another file, so a change to it writes a line that overrides that one
  char *original; // the value as it was read; null for a new entry
  brs_line line;  // unless it is inherited or new
} list_entry;

typedef struct list {
  GString *text;
  const char *section;
  GPtrArray *entries;
  GHashTable *keys;      // every key that is taken
  GHashTable *base_keys; // those that the inherited file has
  int next_key;
} list;

// `text` is that of the hull at `path`, or a copy of it.
list list_read(const workspace *work, const char *root, const char *path, GString *text, const char *section);
void list_write(list *lines); // and frees it
void list_free(list *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(list, list_free)

int list_count(const list *lines);
list_entry *list_at(const list *lines, int index);
list_entry *list_find(const list *lines, const char *id);

// Appends its line, as a file would have it.
void list_format_entry(GString *text, const list_entry *entry);

list_entry *list_add(list *lines, const char *value);
void list_remove(list *lines, id_set *ids);
void list_duplicate(list *lines, id_set *ids); // leaves the copies in `ids`

// The value of a key of [config] or [wreckage] in the files that the hull inherits from, or null.
char *inherited_value(const workspace *work, const char *root, const char *path, const GString *text,
                      const char *section, const char *key);
