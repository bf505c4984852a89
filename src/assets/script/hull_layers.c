// Reads a hull's file and those that it inherits from, and says which of their [config] keys count.
#include "assets/files/text.h"
#include "assets/script/hull_build.h"
#include "assets/script/stand_ins.h"

#include <string.h>

#define LAST_WRECK (BRS_WRECK_ATLAS_SIDE * BRS_WRECK_ATLAS_SIDE - 1)

// clang-format off
#define KEY(name, type, fallback, min, max, choices, unit, help) {name, BRS_KEY_##type, fallback, min, max, choices, unit, "", help}
#define PLAIN(name, type, help) KEY(name, type, "", 0, 0, "", "", help)
#define SIDE(name) KEY(name, NUMBER, "1", BRS_MIN_HULL_SIDE, BRS_MAX_HULL_SIDE, "", "units", "Of the sprite as drawn. Effects scale with it.")

static const brs_key config_keys[BRS_CONFIG_COUNT] = {
  [BRS_CONFIG_SPRITE] = PLAIN("sprite", TEXTURE, "The ship's picture."),
  [BRS_CONFIG_DAMAGE] = PLAIN("damagetexture", TEXTURE, "The damaged ship, of which each target shows a patch."),
  [BRS_CONFIG_HULK] = PLAIN("hulktexture", TEXTURE, "The wreck. Without this, one is made from the sprite."),
  [BRS_CONFIG_NORMALS] = PLAIN("normaltexture", TEXTURE, "A normal map of the sprite, green up. Without this, relief is worked out of the sprite."),
  [BRS_CONFIG_REGION] = PLAIN("region", TEXT, "The ship's part of a sprite sheet: x, y, width, height, in pixels."),
  [BRS_CONFIG_NOSE] = KEY("nose", CHOICE, "up", 0, 0, "up right down left", "", "Which way the ship points in its pictures."),
  [BRS_CONFIG_SOLID] = KEY("solid", NUMBER, "0", 0, 1, "", "", "What is less opaque is a painted shadow or flame, and leaves no wreckage."),
  [BRS_CONFIG_WIDTH] = SIDE("width"),
  [BRS_CONFIG_HEIGHT] = SIDE("height"),
  [BRS_CONFIG_FIRST_WRECK] = KEY("hulkUVstart", INTEGER, "0", 0, LAST_WRECK, "", "", "The first cell of a 4 x 4 atlas of wrecks."),
  [BRS_CONFIG_LAST_WRECK] = KEY("hulkUVend", INTEGER, "0", 0, LAST_WRECK, "", "", "The last cell of that atlas."),
  [BRS_CONFIG_NAME] = PLAIN("name", TEXT, "The ship's title."),
  [BRS_CONFIG_GUINAME] = PLAIN("guiname", TEXT, "A title that comes before its name."),
  [BRS_CONFIG_RACE] = PLAIN("racename", TEXT, "Its faction, for the host."),
  [BRS_CONFIG_CLASS] = KEY("classname", CHOICE, "cruiser", 0, 0, "fighter frigate cruiser", "", "A fighter has no pods."),
  [BRS_CONFIG_PODS] = KEY("escapepods", INTEGER, "0", 0, BRS_MAX_PODS, "", "", "How many launch. Without this, each event sends one."),
  [BRS_CONFIG_RAMP] = KEY("ramp", GRADIENT, "none", 0, 0, "none", "", "Recolours all the fire, sparks, glare and light of its damage and death."),
  [BRS_CONFIG_INHERIT] = PLAIN("inherit", EFFECT, "A parent hull: a path, or a stock name."),
};
// clang-format on

// BRS_CONFIG_COUNT if there is none of that name.
static brs_config_key find_key(const char *name) {
  brs_config_key key = 0;
  while (key < BRS_CONFIG_COUNT && !brs_same_word(name, config_keys[key].name))
    key++;
  return key;
}

const brs_key *brs_config_key_find(const char *name) {
  return name && find_key(name) < BRS_CONFIG_COUNT ? &config_keys[find_key(name)] : NULL;
}

bool brs_is_art_key(const char *name) {
  return find_key(name) <= BRS_CONFIG_LAST_WRECK;
}

// ---- One file. The game has keys of its own, so an unknown one is reported only if it looks misspelt.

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
    brs_check_hull_section(&build->report, section);
    for (const brs_ini_entry *entry = section->entries; entry && brs_same_word(section->kind, "config");
         entry = entry->next)
      if (brs_ini_has_key(&build->report, entry))
        read_config_entry(build, layer, entry);
  }
}

static bool layer_value(brs_build *build, const brs_layer *layer, brs_config_key key, brs_value *value) {
  const brs_ini_entry *entry = layer ? layer->config[key] : NULL;
  char error[BRS_MAX_TEXT];
  brs_key form = config_keys[key];
  if (key == BRS_CONFIG_CLASS) // it is read as a name, since an unknown one is only a warning
    form.type = BRS_KEY_EFFECT;
  return entry && (brs_value_parse(&form, entry->value, value, error) ||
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
  int first_file = build->request->text ? 1 : 0; // text may inherit from the file that lends it a path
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

// Whether one of the layers, or the host, gives a sprite.
static bool count_art_layers(brs_hull_build *h) {
  if (h->build->request->pictures[BRS_PICTURE_SPRITE]) {
    // The host's sprite goes with the host's script, but not with a stock hull's art.
    h->art_layer_count = !brs_path_is_stock(h->build->product->path);
    return true;
  }
  brs_value sprite;
  while (h->art_layer_count < h->layer_count)
    if (names_a_file(h->build, &h->layers[h->art_layer_count++], BRS_CONFIG_SPRITE, &sprite))
      return true;
  return false;
}

bool brs_read_layers(brs_hull_build *h) {
  if (!brs_open_request(h->build, &h->layers[0].document))
    return false;
  read_config(h->build, &h->layers[h->layer_count++]);
  brs_value parent;
  bool has_all = true;
  while (has_all && names_a_file(h->build, &h->layers[h->layer_count - 1], BRS_CONFIG_INHERIT, &parent))
    has_all = read_parent(h, parent.text);
  if (count_art_layers(h) || !has_all)
    return has_all;
  h->borrows_art = brs_read_stock_layer(h, BRS_STAND_IN_HULL, &h->layers[h->layer_count]);
  return h->borrows_art;
}

// ---- Keys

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

brs_place brs_config_place(const brs_hull_build *h, brs_config_key key) {
  const brs_layer *layer = brs_config_layer(h, key);
  return layer ? layer->config[key]->place : (brs_place){h->layers[0].document.path, 0};
}

bool brs_config_value(brs_hull_build *h, brs_config_key key, brs_value *value) {
  return layer_value(h->build, brs_config_layer(h, key), key, value);
}
