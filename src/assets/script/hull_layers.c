// Reads a hull's file and those that it inherits from, and says which of their keys and list lines count.
#include "assets/files/text.h"
#include "assets/script/hull_build.h"
#include "assets/script/stand_ins.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define LAST_WRECK (BRS_WRECK_ATLAS_SIDE * BRS_WRECK_ATLAS_SIDE - 1)

#define CONFIG_KEY(key_name, key_type, low, high)                                                                      \
  { .name = (key_name), .type = BRS_KEY_##key_type, .min = (low), .max = (high), .choices = "" }

static const brs_key config_keys[BRS_CONFIG_COUNT] = {
    [BRS_CONFIG_SPRITE] = CONFIG_KEY("sprite", TEXTURE, 0, 0),
    [BRS_CONFIG_DAMAGE] = CONFIG_KEY("damagetexture", TEXTURE, 0, 0),
    [BRS_CONFIG_HULK] = CONFIG_KEY("hulktexture", TEXTURE, 0, 0),
    [BRS_CONFIG_WIDTH] = CONFIG_KEY("width", NUMBER, BRS_MIN_HULL_SIDE, BRS_MAX_HULL_SIDE),
    [BRS_CONFIG_HEIGHT] = CONFIG_KEY("height", NUMBER, BRS_MIN_HULL_SIDE, BRS_MAX_HULL_SIDE),
    [BRS_CONFIG_FIRST_WRECK] = CONFIG_KEY("hulkUVstart", INTEGER, 0, LAST_WRECK),
    [BRS_CONFIG_LAST_WRECK] = CONFIG_KEY("hulkUVend", INTEGER, 0, LAST_WRECK),
    [BRS_CONFIG_NAME] = CONFIG_KEY("name", TEXT, 0, 0),
    [BRS_CONFIG_GUINAME] = CONFIG_KEY("guiname", TEXT, 0, 0),
    [BRS_CONFIG_RACE] = CONFIG_KEY("racename", TEXT, 0, 0),
    [BRS_CONFIG_CLASS] = CONFIG_KEY("classname", EFFECT, 0, 0),
    [BRS_CONFIG_PODS] = CONFIG_KEY("escapepods", INTEGER, 0, BRS_MAX_PODS),
    [BRS_CONFIG_INHERIT] = CONFIG_KEY("inherit", EFFECT, 0, 0),
};

static const char section_names[][12] = {"config", "explosions", "hulks", "targets", "wreckage"};

static bool is_hull_section(const brs_ini_section *section) {
  for (int i = 0; i < BRS_COUNT(section_names); i++)
    if (brs_same_word(section->kind, section_names[i]))
      return true;
  return false;
}

bool brs_has_hull_section(const brs_ini_section *sections) {
  while (sections && !is_hull_section(sections))
    sections = sections->next;
  return sections != NULL;
}

// ---- One file. The game has sections and keys of its own, so an unknown one is reported only if it looks misspelt.

static void check_section(brs_build *build, const brs_ini_section *section) {
  brs_speller speller = {.typed = section->kind};
  for (int i = 0; i < BRS_COUNT(section_names); i++)
    brs_speller_suspect(&speller, section_names[i]);
  if (speller.distance > 0)
    brs_warn(&build->report, section->place, "unknown section [%s]; did you mean [%s]?", section->kind,
             speller.nearest);
  else if (brs_has_effect_section(&(brs_ini_section){.kind = section->kind}))
    brs_warn(&build->report, section->place, "[%s] belongs in an effect file, and is ignored in a hull", section->kind);
}

static void read_config_entry(brs_build *build, brs_layer *layer, const brs_ini_entry *entry) {
  brs_speller speller = {.typed = entry->key};
  for (int i = 0; i < BRS_CONFIG_COUNT; i++) {
    brs_speller_suspect(&speller, config_keys[i].name);
    if (!brs_same_word(entry->key, config_keys[i].name))
      continue;
    if (layer->config[i])
      brs_warn(&build->report, entry->place, "\"%s\" is also set on line %d; the later one counts", entry->key,
               layer->config[i]->place.line);
    layer->config[i] = entry;
    return;
  }
  if (speller.distance > 0 && !brs_same_word(entry->key, "weight")) // a key of the game's, one letter from "height"
    brs_warn(&build->report, entry->place, "unknown key \"%s\"; did you mean \"%s\"?", entry->key, speller.nearest);
}

static void read_config(brs_build *build, brs_layer *layer) {
  for (const brs_ini_section *section = layer->document.sections; section; section = section->next) {
    check_section(build, section);
    for (const brs_ini_entry *entry = section->entries; entry && brs_same_word(section->kind, "config");
         entry = entry->next)
      if (brs_ini_has_key(&build->report, entry))
        read_config_entry(build, layer, entry);
  }
}

static bool layer_value(brs_build *build, const brs_layer *layer, brs_config_key key, brs_value *value) {
  const brs_ini_entry *entry = layer ? layer->config[key] : NULL;
  char error[BRS_MAX_TEXT];
  return entry && (brs_value_parse(&config_keys[key], entry->value, value, error) ||
                   brs_error(&build->report, entry->place, "%s: %s", config_keys[key].name, error));
}

static bool names_a_file(brs_build *build, const brs_layer *layer, brs_config_key key, brs_value *value) {
  return layer_value(build, layer, key, value) && *value->text;
}

// ---- Inheritance

// A layer's effects are looked for beside each hull from the child up to the layer's own.
static bool open_layer(brs_hull_build *h, brs_file *file, int child_count, brs_layer *layer) {
  *layer = (brs_layer){.config = {NULL}};
  if (!brs_open_document(h->build, file, &layer->document))
    return false;
  for (int i = child_count - 1; i >= 0; i--)
    layer->document.scope = brs_scope_with(&layer->document.scope, h->layers[i].document.folder);
  read_config(h->build, layer);
  return true;
}

bool brs_read_stock_layer(brs_hull_build *h, const char *name, brs_layer *layer) {
  brs_build *build = h->build;
  brs_file file = brs_build_read(build, brs_stock_path(&build->scratch, BRS_ASSET_HULL, name), BRS_MAX_SCRIPT_BYTES);
  if (file.status == BRS_FILE_READ)
    return open_layer(h, &file, h->layer_count, layer);
  brs_refuse_file(build, (brs_place){h->layers[0].document.path, 0}, "hull", &file, BRS_MAX_SCRIPT_BYTES);
  return false;
}

static bool check_ancestry(brs_hull_build *h, brs_place place, const char *path) {
  brs_build *build = h->build;
  const char *chain = path;
  int first_file = build->asset->request.text ? 1 : 0; // text may inherit from the file that lends it a path
  for (int i = h->layer_count - 1; i >= first_file; i--) {
    chain = brs_arena_format(&build->scratch, "%s -> %s", h->layers[i].document.path, chain);
    if (strcmp(h->layers[i].document.path, path) == 0)
      return brs_error(&build->report, place, "hulls inherit from each other in a cycle: %s", chain);
  }
  return h->layer_count <= BRS_MAX_INHERITANCE ||
         brs_error(&build->report, place, "inheritance goes deeper than the limit of %d", BRS_MAX_INHERITANCE);
}

static bool read_parent(brs_hull_build *h, const char *name) {
  brs_build *build = h->build;
  const brs_layer *child = &h->layers[h->layer_count - 1];
  brs_place place = child->config[BRS_CONFIG_INHERIT]->place;
  const char *path = brs_is_bare_name(name) ? brs_stock_path(&build->scratch, BRS_ASSET_HULL, name)
                                            : brs_path_join(&build->scratch, child->document.folder, name);
  brs_file file = brs_build_read(build, path, BRS_MAX_SCRIPT_BYTES);
  if (file.status == BRS_FILE_MISSING && brs_is_bare_name(name)) {
    brs_speller speller = {.typed = name};
    brs_consider_stock(&speller, BRS_ASSET_HULL);
    return brs_error(&build->report, place,
                     "there is no stock hull called \"%s\"; did you mean \"%s\", or the file \"%s.ini\"?", name,
                     speller.nearest, name);
  }
  if (file.status != BRS_FILE_READ) {
    brs_refuse_file(build, place, "hull", &file, BRS_MAX_SCRIPT_BYTES);
    return false;
  }
  bool opened = check_ancestry(h, place, file.path) && open_layer(h, &file, h->layer_count, &h->layers[h->layer_count]);
  brs_file_close(&build->files, &file);
  h->layer_count += opened;
  return opened;
}

static bool choose_art(brs_hull_build *h) {
  brs_build *build = h->build;
  if (build->asset->request.pictures[BRS_PICTURE_SPRITE]) {
    // The host's sprite goes with the host's script, but not with a stock hull's art.
    h->art_layer_count = !brs_path_is_stock(build->product->path);
    return true;
  }
  brs_value sprite;
  while (h->art_layer_count < h->layer_count)
    if (names_a_file(build, &h->layers[h->art_layer_count++], BRS_CONFIG_SPRITE, &sprite))
      return true;
  h->borrows_art = brs_read_stock_layer(h, BRS_STAND_IN_HULL, &h->layers[h->layer_count]);
  return h->borrows_art;
}

bool brs_read_layers(brs_hull_build *h) {
  if (!brs_open_request(h->build, &h->layers[0].document))
    return false;
  read_config(h->build, &h->layers[h->layer_count++]);
  brs_value parent;
  while (names_a_file(h->build, &h->layers[h->layer_count - 1], BRS_CONFIG_INHERIT, &parent))
    if (!read_parent(h, parent.text))
      return false;
  return choose_art(h);
}

// ---- Keys and lists

const brs_layer *brs_config_layer(const brs_hull_build *h, brs_config_key key) {
  bool is_art = key <= BRS_CONFIG_LAST_WRECK;
  int count = is_art ? h->art_layer_count + h->borrows_art : h->layer_count;
  if (key == BRS_CONFIG_SPRITE) // any before the last are empty
    return count > 0 && h->layers[count - 1].config[key] ? &h->layers[count - 1] : NULL;
  for (int i = 0; i < count; i++)
    if (h->layers[i].config[key])
      return &h->layers[i];
  return NULL;
}

bool brs_config_value(brs_hull_build *h, brs_config_key key, brs_value *value) {
  return layer_value(h->build, brs_config_layer(h, key), key, value);
}

static const brs_ini_section *next_section(const brs_ini_section *section, const char *kind) {
  while (section && !brs_same_word(section->kind, kind))
    section = section->next;
  return section;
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
  if (first && first->place.file != entry->place.file)
    return;
  if (first)
    brs_warn(&m->build->report, entry->place, "the key %d is also on line %d; both lines count", key,
             first->place.line);
  else
    owner->pointer = entry;
  fields = brs_unquote(fields);
  if (!brs_same_word(fields, "none") && !brs_same_word(fields, "none,"))
    m->lines[m->count++] = (brs_list_line){document, entry->place, key, fields};
}

static int count_entries(const brs_document *document, const char *kind) {
  int count = 0;
  for (const brs_ini_section *s = next_section(document->sections, kind); s; s = next_section(s->next, kind))
    for (const brs_ini_entry *entry = s->entries; entry; entry = entry->next)
      count++;
  return count;
}

brs_hull_list brs_merge_list(brs_build *build, const brs_layer *layers, int layer_count, const char *section,
                             int limit) {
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
      for (const brs_ini_entry *entry = s->entries; entry; entry = entry->next)
        merge_entry(&m, document, entry);
    list = (brs_hull_list){memmove(list.lines - m.count, m.lines, (size_t)m.count * sizeof *m.lines),
                           list.count + m.count};
  }
  if (list.count <= limit)
    return list;
  brs_error(&build->report, list.lines[limit].place, "[%s] has more than the limit of %d lines", section, limit);
  return (brs_hull_list){NULL, 0};
}

brs_hull_list brs_merge_art_list(brs_hull_build *h, const char *section, int limit) {
  bool is_given = false;
  for (int i = 0; i < h->art_layer_count; i++)
    is_given |= next_section(h->layers[i].document.sections, section) != NULL;
  return brs_merge_list(h->build, h->layers, h->art_layer_count + (h->borrows_art && !is_given), section, limit);
}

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
