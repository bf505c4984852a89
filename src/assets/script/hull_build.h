// What the parts of the hull loader share.
#pragma once

#include "assets/script/build.h"

#define BRS_EVENT_GRID 256.0
#define BRS_HULK_GRID 512.0
#define BRS_MAX_GRID 100000.0 // either way; a point may lie off the sprite
#define BRS_WRECK_ATLAS_SIDE 4

typedef enum brs_config_key {
  // These belong to a sprite, and are not inherited past a file that names one.
  BRS_CONFIG_SPRITE, // the pictures are in the order of brs_hull_picture
  BRS_CONFIG_DAMAGE,
  BRS_CONFIG_HULK,
  BRS_CONFIG_NORMALS,
  BRS_CONFIG_REGION,
  BRS_CONFIG_NOSE,
  BRS_CONFIG_SOLID,
  BRS_CONFIG_WIDTH,
  BRS_CONFIG_HEIGHT,
  BRS_CONFIG_FIRST_WRECK,
  BRS_CONFIG_LAST_WRECK,

  BRS_CONFIG_NAME,
  BRS_CONFIG_GUINAME,
  BRS_CONFIG_RACE,
  BRS_CONFIG_CLASS,
  BRS_CONFIG_PODS,
  BRS_CONFIG_RAMP,
  BRS_CONFIG_INHERIT,
  BRS_CONFIG_COUNT
} brs_config_key;

// A hull's own file, or one that it takes lines from.
typedef struct brs_layer {
  brs_document document;
  const brs_ini_entry *config[BRS_CONFIG_COUNT];
} brs_layer;

// The lengths at which a ship of no stated class becomes a frigate and a cruiser, where that follows its size.
#define BRS_FRIGATE_LENGTH 100
#define BRS_CRUISER_LENGTH 200

typedef struct brs_list_line {
  const brs_document *document;
  brs_place place;
  int key;
  char *fields;    // to be cut up by brs_next_field()
  bool is_dropped; // it is "none", or a nearer layer has its key
} brs_list_line;

typedef struct brs_hull_list {
  brs_list_line *lines;
  int count;
} brs_hull_list;

typedef struct brs_hull_build {
  brs_build *build;
  brs_hull_data *data;

  brs_layer layers[BRS_MAX_INHERITANCE + 2]; // the hull's own first, then its ancestors, then any stock art
  int layer_count;
  int art_layer_count; // how many of them the sprite's own keys and lists are taken from
  bool borrows_art;    // the last layer is the stock cruiser, which gives nothing else

  brs_nose nose;
  const brs_image *sprite;
  double length;   // the longer side of its opaque part, in world units, and within its class if it states one
  brs_box box;     // of the sprite, in hull space
  brs_vec2 middle; // of its opaque part
  brs_box cutouts[BRS_MAX_CUTOUTS];
  int cutout_count;
  const char *cutouts_file; // the nearest that gives any
  brs_cut cuts[BRS_MAX_CUTS];
  int cut_count;
  brs_place cuts_place;
} brs_hull_build;

// From a grid of that size, stretched over the box.
static inline brs_vec2 brs_from_grid(brs_box box, brs_vec2 point, double size) {
  return (brs_vec2){box.min.x + (box.max.x - box.min.x) * (point.x / size),
                    box.min.y + (box.max.y - box.min.y) * (point.y / size)};
}

// hull_layers.c

// Reads the hull's file and its ancestors. False if one cannot be read, and then it has those before that one.
bool brs_read_layers(brs_hull_build *h);

// Reads a stock hull, whose effects the hull's own folder may override.
bool brs_read_stock_layer(brs_hull_build *h, const char *name, brs_layer *layer);

// The layer whose entry for a key counts, or null.
const brs_layer *brs_config_layer(const brs_hull_build *h, brs_config_key key);

// Where a key is set, or else the hull's file.
brs_place brs_config_place(const brs_hull_build *h, brs_config_key key);

// False if the key is not given, or after an error.
bool brs_config_value(brs_hull_build *h, brs_config_key key, brs_value *value);

// Whether a key of [config] belongs to the sprite.
bool brs_is_art_key(const char *name);

// hull_pictures.c

// Sets the nose, the sprite and the other pictures.
void brs_read_pictures(brs_hull_build *h);

// hull_lists.c

// The lines of a list section, the furthest ancestor's first, less those that a nearer layer replaces or removes.
brs_hull_list brs_merge_list(const brs_hull_build *h, const brs_layer *layers, int layer_count, const char *section,
                             int limit);

// The same for a list that belongs to the sprite.
brs_hull_list brs_merge_art_list(brs_hull_build *h, const char *section, int limit);

// Takes the line's next field as a number. `what` is "the time", say; `form` is what a whole line looks like.
bool brs_take_number(brs_build *build, brs_list_line *line, const char *what, const char *form, double *number);

// Takes two such fields, as a point of a grid.
bool brs_take_point(brs_build *build, brs_list_line *line, const char *form, brs_vec2 *point);

// hull_events.c

// Builds the script, with pods and a breakup.
void brs_read_events(brs_hull_build *h, bool has_stock_silhouette);

// hull_cuts.c

void brs_read_cuts(brs_hull_build *h);

// Once the breakables are made: warns of cuts that part nothing, and gives the hulk's emitters their pieces.
void brs_check_cuts(brs_hull_build *h);
void brs_seat_hulk_mounts(brs_hull_build *h);

// hull_mounts.c

void brs_read_hulks(brs_hull_build *h);
void brs_read_targets(brs_hull_build *h);

// A label such as "100..200" keeps a section of a list for ships from the first length up to the second.
bool brs_is_sized(const brs_layer *layers, int layer_count, const char *section);

// Shows an editor the entries of a section.
void brs_show_entries(const brs_hull_build *h, const char *section, brs_entry_visitor visit, void *user);
