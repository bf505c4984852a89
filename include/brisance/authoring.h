// What an editor needs: the table of keys, their values as text, the stock files, and a look inside a hull.
#ifndef BRISANCE_AUTHORING_H
#define BRISANCE_AUTHORING_H

#include <brisance/assets.h>

// ---- Keys

typedef enum brs_section {
  BRS_SECTION_EMITTER,
  BRS_SECTION_DEBRIS,
  BRS_SECTION_BREAKUP,
  BRS_SECTION_GLARE,
  BRS_SECTION_SHOCKWAVE,
  BRS_SECTION_LIGHT,
  BRS_SECTION_PODS,
  BRS_SECTION_CUE,
  BRS_SECTION_PLAY,
  BRS_SECTION_STEP,    // not a section: the keys that all of the above take, and that may trail a hull's event
  BRS_SECTION_EFFECT,  // about an effect file as a whole
  BRS_SECTION_WRECKAGE // in a hull, which also takes the keys of a breakup there
} brs_section;

// As written between the brackets; null past the last.
BRS_API const char *brs_section_name(brs_section section);

typedef enum brs_key_type {
  BRS_KEY_NUMBER,   // 2.5
  BRS_KEY_INTEGER,  // 3, held in `number`
  BRS_KEY_SWITCH,   // yes, no; held in `choice`
  BRS_KEY_CHOICE,   // one of the key's words
  BRS_KEY_RANGE,    // 2, or 1..3, or 1..3 ^2
  BRS_KEY_VECTOR,   // 4, -2; one number stands for both
  BRS_KEY_COLOR,    // ff8020 or ff802080, after a # or not
  BRS_KEY_CURVE,    // 0:0, 0.1:1, 1:0; or evenly spaced values: 1, 0
  BRS_KEY_GRADIENT, // likewise, of colours
  BRS_KEY_TEXT,
  BRS_KEY_TEXTURE, // a path, held in `text`
  BRS_KEY_EFFECT   // a name or a path, held in `text`
} brs_key_type;

// No string is null.
typedef struct brs_key {
  const char *name;
  brs_key_type type;
  const char *default_text;
  double min, max;     // of each number in the value
  const char *choices; // the words of a choice, between spaces; a number's "endless", a range's "none", or ""
  const char *unit;
  const char *group; // a heading, for the manual and the editor
  const char *help;
} brs_key;

// Null past the last.
BRS_API const brs_key *brs_key_at(brs_section section, int index);
BRS_API const brs_key *brs_key_find(brs_section section, const char *name);

// ---- Values

// Gives min + (max - min) * u ^ skew for a uniform u, so a skew above 1 favours min. "none" is a min and max of NaN.
typedef struct brs_range {
  double min, max, skew;
} brs_range;

#define BRS_MAX_STOPS 8

// Straight lines between stops at rising positions from 0 to 1, and level beyond the first and the last.
typedef struct brs_curve {
  int count;
  double at[BRS_MAX_STOPS];
  double value[BRS_MAX_STOPS];
} brs_curve;

typedef struct brs_gradient {
  int count;
  double at[BRS_MAX_STOPS];
  brs_color color[BRS_MAX_STOPS];
} brs_gradient;

#define BRS_MAX_TEXT 256

typedef union brs_value {
  double number; // "endless" is infinity
  int choice;
  brs_range range;
  brs_vec2 vector;
  brs_color color;
  brs_curve curve;
  brs_gradient gradient;
  char text[BRS_MAX_TEXT];
} brs_value;

// Neither depends on the process's locale. A failed parse leaves `value` alone, and says why in `error`.
BRS_API bool brs_value_parse(const brs_key *key, const char *text, brs_value *value, char error[BRS_MAX_TEXT]);
BRS_API void brs_value_format(const brs_key *key, const brs_value *value, char *text, size_t capacity);

BRS_API double brs_curve_at(const brs_curve *curve, double at);
BRS_API brs_color brs_gradient_at(const brs_gradient *gradient, double at);

// ---- Files

typedef enum brs_asset_kind { BRS_ASSET_HULL, BRS_ASSET_EFFECT } brs_asset_kind;

// What a file or a stock name holds, going by its sections. One that cannot be read counts as a hull.
BRS_API brs_asset_kind brs_asset_kind_of(brs_assets *assets, const char *path);

// In alphabetical order; null past the last.
BRS_API const char *brs_stock_name(brs_asset_kind kind, int index);

// A built-in file, such as "effects/flak.ini" or "hulls/cruiser.png"; `data` is null if there is none. Scripts name
// these files as "stock:hulls/cruiser.png".
BRS_API brs_bytes brs_stock_file(const char *path);

// The file that it came from, which starts with "stock:" for a built-in one; "" if it came from text.
BRS_API const char *brs_hull_get_path(const brs_hull *hull);
BRS_API const char *brs_effect_get_path(const brs_effect *effect);

// ---- Inside a hull. Pointers last until the next reload.

// A line of [explosions].
typedef struct brs_hull_event {
  const char *file; // another hull's, if the line is inherited
  int line;
  int key;
  int64_t time_us;
  int64_t duration_us; // until the last thing that it starts has ended
  brs_vec2 grid;
  const char *name;
  const brs_effect *effect;
  bool is_breakup; // it is of the whole ship, and its `grid` is ignored
} brs_hull_event;

// In time order. False past the last.
BRS_API bool brs_hull_get_event(const brs_hull *hull, int index, brs_hull_event *event);

// Between the script's 256 x 256 grid and a ship of scale 1 at the origin, with y down.
BRS_API brs_vec2 brs_hull_from_grid(const brs_hull *hull, brs_vec2 grid);
BRS_API brs_vec2 brs_hull_to_grid(const brs_hull *hull, brs_vec2 point);

typedef enum brs_hull_picture { BRS_PICTURE_SPRITE, BRS_PICTURE_DAMAGE, BRS_PICTURE_HULK } brs_hull_picture;

// Nose up. `rgba` is null for a picture that the hull does not have.
BRS_API brs_pixels brs_hull_get_pixels(const brs_hull *hull, brs_hull_picture picture);

// The shard that takes this point of the grid, or -1 where the sprite is clear.
BRS_API int brs_hull_shard_at(const brs_hull *hull, brs_vec2 grid);

#endif
