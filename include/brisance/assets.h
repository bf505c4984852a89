// Hulls and effects. A brs_assets owns all that is loaded through it, and outlives its worlds and renderers.
//
// Any number of threads may play from one brs_assets, provided that none changes it meanwhile: by loading,
// reloading, unloading, collecting or setting pixels.
//
// Every function takes a null, such as that from a failed load, and then fails or gives zeros and empty strings.
#ifndef BRISANCE_ASSETS_H
#define BRISANCE_ASSETS_H

#include <brisance/base.h>

typedef struct brs_assets brs_assets;
typedef struct brs_hull brs_hull;
typedef struct brs_effect brs_effect;

typedef struct brs_bytes {
  const void *data;
  size_t size;
} brs_bytes;

// Serves files from an archive, say. Paths are UTF-8, with forward slashes and with "." and ".." resolved.
typedef struct brs_file_reader {
  bool (*open)(void *user, const char *path, brs_bytes *contents); // false: there is no such file
  void (*close)(void *user, brs_bytes contents);                   // may be null
  void *user;
  bool overlay; // look on disk for the files that `open` does not have
} brs_file_reader;

typedef struct brs_assets_def {
  const char *root; // the folder that no file may reach out of; null: the folder of the file being loaded
  brs_allocator allocator;
  brs_logger logger;
  brs_file_reader reader; // null functions: the disk
} brs_assets_def;

BRS_API brs_assets_def brs_default_assets_def(void);
BRS_API brs_assets *brs_assets_create(const brs_assets_def *def); // a null def takes the defaults
BRS_API void brs_assets_destroy(brs_assets *assets);

// Tells the assets which files the reader has, as `open` takes them, so that an archive loads as its folder would: a
// bare texture name is found anywhere under the root, and any name in any letter case. The paths are copied, and
// replace the last list. False after logging why.
BRS_API bool brs_assets_set_file_list(brs_assets *assets, const char *const *paths, int count);

typedef struct brs_reload_result {
  int reloaded; // hulls and effects that changed
  int failed;   // those that are now broken; each keeps its last good version
} brs_reload_result;

// Reads every file again and rebuilds what changed. Pointers stay valid, and live instances show the edit after the
// next brs_world_advance. A broken file is reported once for each change to it.
BRS_API brs_reload_result brs_assets_reload(brs_assets *assets);

// ---- Hulls

// Rows of 8-bit RGBA, top row first, with straight alpha.
typedef struct brs_pixels {
  const uint8_t *rgba;
  int width, height;
  brs_rect region; // the part of an atlas to take; an empty one takes all
} brs_pixels;

// Names a picture, which any `texture` key may then give in place of a file. The name is in any letter case, and the
// pixels are copied. Null pixels forget the name. What is loaded already changes at the next brs_assets_reload.
BRS_API bool brs_assets_set_pixels(brs_assets *assets, const char *name, const brs_pixels *pixels);

typedef enum brs_nose { BRS_NOSE_UP, BRS_NOSE_RIGHT, BRS_NOSE_DOWN, BRS_NOSE_LEFT } brs_nose;

// Everything here is copied.
typedef struct brs_hull_def {
  const char *path; // the script's file or a stock name; with `text`, only where its own paths start from
  const char *text; // the script itself
  const char *root; // overrides the assets' root, to keep one mod out of another
  const char *name; // names the hull in messages and saves; null: `path`, relative to the assets' root
  brs_pixels sprite, damage, hulk; // each, if it has pixels, replaces the script's texture
  brs_vec2 size;                   // of the sprite as drawn, in world units; zero: as the script says
  brs_vec2 pivot;                  // the ship's position within the sprite as drawn; (0.5, 0.5) is its middle
  brs_nose nose;                   // where the nose is in these pictures; a script's grid always has it at the top
} brs_hull_def;

BRS_API brs_hull_def brs_default_hull_def(void);

// Both return null after logging every error. A path with no dot and no slash, such as "cruiser", is a stock hull.
// Loading one path twice gives one hull.
BRS_API brs_hull *brs_hull_load(brs_assets *assets, const char *path);
BRS_API brs_hull *brs_hull_create(brs_assets *assets, const brs_hull_def *def);

typedef enum brs_hull_class { BRS_FIGHTER, BRS_FRIGATE, BRS_CRUISER } brs_hull_class;

// The strings last until the next reload.
typedef struct brs_hull_info {
  const char *name;  // as in messages and saves
  const char *title; // the script's guiname or name
  const char *race;
  brs_hull_class hull_class;
  brs_vec2 size;       // of the sprite as drawn
  brs_box bounds;      // of its opaque part, about the pivot, with y down
  double nose_angle;   // where the nose points at angle 0, with y down: -pi/2 for a sprite drawn nose up
  double effect_scale; // of the effects in its script: 1 for a ship 256 units across
  int64_t breakup_us;  // after detonation
  int64_t duration_us; // by when a death has finished, at the latest
  double reach;        // how far from the pivot its fire and smoke get, leaving out sparks and the shockwave
} brs_hull_info;

// Measures the sprite and the script, so keep the answer rather than asking each frame.
BRS_API brs_hull_info brs_hull_get_info(const brs_hull *hull);

// ---- Effects

typedef struct brs_effect_def {
  const char *path; // as for a hull
  const char *text;
  const char *root;
  const char *name;
} brs_effect_def;

BRS_API brs_effect_def brs_default_effect_def(void);

// A bare name, such as "flak", is looked for in the root's effects/ folder and then in stock, in any letter case.
BRS_API brs_effect *brs_effect_load(brs_assets *assets, const char *path);
BRS_API brs_effect *brs_effect_create(brs_assets *assets, const brs_effect_def *def);

#define BRS_ENDLESS INT64_MAX

typedef struct brs_effect_info {
  const char *name;
  const char *description;
  int64_t duration_us; // at the latest, or BRS_ENDLESS
  double reach;        // at scale 1, as for a hull
} brs_effect_info;

BRS_API brs_effect_info brs_effect_get_info(const brs_effect *effect);

#define BRS_MAX_INPUTS 4

// A value that the game may set while the effect plays. The strings last until the next reload.
typedef struct brs_input_info {
  size_t size; // of this struct
  const char *name;
  const char *description;
  double min, max, default_value;
} brs_input_info;

// In the order of the file; false past the last.
BRS_API bool brs_effect_get_input(const brs_effect *effect, int index, brs_input_info *info);

// ---- Unloading

// The pointer must not be used again, however often it was loaded. The name is free at once, unless a script that is
// still loaded plays this effect. In each world its wreckage fades, while its ships and instances play on to their end.
// A save that names it needs it loaded again.
BRS_API bool brs_hull_unload(brs_assets *assets, brs_hull *hull);
BRS_API bool brs_effect_unload(brs_assets *assets, brs_effect *effect);

// Frees what has been unloaded and is now in no world, as each load, reload and unload also does. Returns how many
// hulls and effects are still waiting.
BRS_API int brs_assets_collect(brs_assets *assets);

#endif
