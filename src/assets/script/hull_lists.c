// Merges a hull's list sections, such as [explosions], with those that it inherits, and reads the fields of their
// lines.
#include "assets/files/text.h"
#include "assets/script/hull_build.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const brs_ini_section *next_section(const brs_ini_section *section, const char *kind) {
  while (section && !brs_same_word(section->kind, kind))
    section = section->next;
  return section;
}

static bool read_lengths(const brs_ini_section *section, brs_range *lengths) {
  const brs_key form = {.name = "", .type = BRS_KEY_RANGE, .max = BRS_MAX_HULL_SIDE, .choices = ""};
  brs_value value;
  bool is_range = strstr(section->label, "..") && brs_value_parse(&form, section->label, &value, NULL);
  *lengths = is_range ? value.range : (brs_range){0, INFINITY, 1};
  return is_range;
}

static bool fits(const brs_ini_section *section, double length) {
  brs_range lengths;
  read_lengths(section, &lengths);
  return length >= lengths.min && (length < lengths.max || lengths.max == BRS_MAX_HULL_SIDE);
}

bool brs_is_sized(const brs_layer *layers, int layer_count, const char *section) {
  brs_range lengths;
  for (int i = 0; i < layer_count; i++)
    for (const brs_ini_section *s = next_section(layers[i].document.sections, section); s;
         s = next_section(s->next, section))
      if (read_lengths(s, &lengths))
        return true;
  return false;
}

typedef struct merge {
  brs_build *build;
  brs_map owners; // from a key to the first line that has it, in the nearest layer that does
  brs_list_line *lines;
  int count;
} merge;

static bool parse_key(brs_build *build, const brs_ini_entry *entry, int *key) {
  double number;
  if (!brs_ini_has_key(&build->report, entry))
    return false;
  if (!brs_parse_number(entry->key, &number) || number != floor(number) || number < 0 || number > INT_MAX)
    return brs_error(&build->report, entry->place, "the key \"%.60s\" is not a whole number from 0 up", entry->key);
  *key = (int)number;
  return true;
}

static void merge_entry(merge *m, const brs_document *document, const brs_ini_entry *entry) {
  int key = 0;
  char *fields = brs_arena_copy(&m->build->scratch, entry->value, strlen(entry->value));
  if (!fields || !parse_key(m->build, entry, &key))
    return;
  brs_map_value *owner = brs_map_insert(&m->owners, &m->build->scratch, (uint64_t)key);
  const brs_ini_entry *first = owner->pointer;
  bool is_replaced = first && first->place.file != entry->place.file;
  if (!first)
    owner->pointer = entry;
  else if (!is_replaced)
    brs_warn(&m->build->report, entry->place, "the key %d is also on line %d; both lines count", key,
             first->place.line);
  fields = brs_unquote(fields);
  bool is_none = brs_same_word(fields, "none") || brs_same_word(fields, "none,");
  m->lines[m->count++] = (brs_list_line){document, entry->place, key, fields, is_replaced || is_none};
}

static int count_entries(const brs_document *document, const char *kind) {
  int count = 0;
  for (const brs_ini_section *s = next_section(document->sections, kind); s; s = next_section(s->next, kind))
    for (const brs_ini_entry *entry = s->entries; entry; entry = entry->next)
      count++;
  return count;
}

// Every line, dropped or not.
static brs_hull_list merge_layers(const brs_hull_build *h, const brs_layer *layers, int layer_count,
                                  const char *section) {
  brs_build *build = h->build;
  int room = 0;
  for (int i = 0; i < layer_count; i++)
    room += count_entries(&layers[i].document, section);
  merge m = {.build = build, .lines = brs_arena_alloc(&build->scratch, (size_t)room, sizeof *m.lines)};
  if (!m.lines)
    return (brs_hull_list){NULL, 0};
  // The nearest layer is read first, to claim its keys, and each layer's lines are then moved in front of the last's.
  brs_hull_list list = {m.lines + room, 0};
  for (int i = 0; i < layer_count; i++) {
    const brs_document *document = &layers[i].document;
    m.count = 0;
    for (const brs_ini_section *s = next_section(document->sections, section); s; s = next_section(s->next, section))
      for (const brs_ini_entry *entry = fits(s, h->length) ? s->entries : NULL; entry; entry = entry->next)
        merge_entry(&m, document, entry);
    list = (brs_hull_list){memmove(list.lines - m.count, m.lines, (size_t)m.count * sizeof *m.lines),
                           list.count + m.count};
  }
  return list;
}

brs_hull_list brs_merge_list(const brs_hull_build *h, const brs_layer *layers, int layer_count, const char *section,
                             int limit) {
  brs_hull_list all = merge_layers(h, layers, layer_count, section), list = {all.lines, 0};
  for (int i = 0; i < all.count; i++) {
    if (all.lines[i].is_dropped)
      continue;
    if (list.count == limit) {
      brs_error(&h->build->report, all.lines[i].place, "[%s] has more than the limit of %d lines", section, limit);
      return (brs_hull_list){NULL, 0};
    }
    list.lines[list.count++] = all.lines[i];
  }
  return list;
}

brs_hull_list brs_merge_art_list(brs_hull_build *h, const char *section, int limit) {
  bool is_given = false;
  for (int i = 0; i < h->art_layer_count; i++)
    is_given |= next_section(h->layers[i].document.sections, section) != NULL;
  return brs_merge_list(h, h->layers, h->art_layer_count + (h->borrows_art && !is_given), section, limit);
}

// ---- For editors

typedef struct visitor {
  const brs_hull_build *hull;
  brs_entry_visitor visit;
  void *user;
} visitor;

static void show(const visitor *v, const brs_document *document, brs_hull_entry entry) {
  entry.size = sizeof entry;
  entry.file = document->path;
  entry.is_inherited = document != &v->hull->layers[0].document;
  if (!brs_build_out_of_memory(v->hull->build))
    v->visit(v->user, &entry);
}

static void show_list(const visitor *v, int layer_count, const char *section) {
  brs_hull_list list = merge_layers(v->hull, v->hull->layers, layer_count, section);
  for (int i = 0; i < list.count; i++) {
    const brs_list_line *line = &list.lines[i];
    show(v, line->document,
         (brs_hull_entry){.line = line->place.line,
                          .name = "",
                          .key = line->key,
                          .value = line->fields,
                          .is_dropped = line->is_dropped});
  }
}

static void show_keys(const visitor *v, const char *section) {
  const brs_hull_build *h = v->hull;
  for (int i = h->layer_count - 1; i >= 0; i--) {
    const brs_document *document = &h->layers[i].document;
    bool skips_art = i >= h->art_layer_count && brs_same_word(section, "config");
    for (const brs_ini_section *s = next_section(document->sections, section); s; s = next_section(s->next, section))
      for (const brs_ini_entry *entry = s->entries; entry; entry = entry->next) {
        char *value = brs_arena_copy(&h->build->scratch, entry->value, strlen(entry->value));
        if (value && entry->key && !(skips_art && brs_is_art_key(entry->key)))
          show(v, document,
               (brs_hull_entry){.line = entry->place.line, .name = entry->key, .value = brs_unquote(value)});
      }
  }
}

void brs_show_entries(const brs_hull_build *h, const char *section, brs_entry_visitor visit, void *user) {
  visitor v = {h, visit, user};
  if (brs_same_word(section, BRS_EVENTS_SECTION))
    show_list(&v, h->layer_count, section);
  else if (brs_same_word(section, BRS_HULKS_SECTION) || brs_same_word(section, BRS_TARGETS_SECTION) ||
           brs_same_word(section, BRS_CUTS_SECTION))
    show_list(&v, h->art_layer_count, section);
  else
    show_keys(&v, section);
}

// ---- Fields

bool brs_take_number(brs_build *build, brs_list_line *line, const char *what, const char *form, double *number) {
  const char *field = brs_next_field(&line->fields);
  if (!field || !*field)
    return brs_error(&build->report, line->place, "%s is missing; a line is \"%s\"%s", what, form,
                     field ? "" : ", and a ; starts a comment");
  if (brs_parse_number(field, number))
    return true;
  if (brs_is_digit(*field))
    return brs_error(&build->report, line->place, "%s \"%.60s\" is not a finite number%s", what, field,
                     strpbrk(field, " \t") ? "; commas go between the fields" : "");
  return brs_error(&build->report, line->place, "%s is missing, or \"%.60s\" is not a finite number; a line is \"%s\"",
                   what, field, form);
}

bool brs_take_point(brs_build *build, brs_list_line *line, const char *form, brs_vec2 *point) {
  if (!brs_take_number(build, line, "x", form, &point->x) || !brs_take_number(build, line, "y", form, &point->y))
    return false;
  return (fabs(point->x) <= BRS_MAX_GRID && fabs(point->y) <= BRS_MAX_GRID) ||
         brs_error(&build->report, line->place, "a point is further out than the limit of %d", (int)BRS_MAX_GRID);
}
