// What an editor needs: the table of keys, their values as text, the lines of a file, the stock files, and a look
// inside a hull. As in assets.h, every function takes a null.
#ifndef BRISANCE_AUTHORING_H
#define BRISANCE_AUTHORING_H

#include <brisance/assets.h>

// ---- Keys

// A new section takes the next value, so their order means nothing: ask brs_section_is_step.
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
  BRS_SECTION_STEP,     // not a section: the keys that every step takes, and that may trail a hull's event
  BRS_SECTION_EFFECT,   // about an effect file as a whole
  BRS_SECTION_WRECKAGE, // in a hull, which also takes the keys of a breakup there
  BRS_SECTION_BEAM,
  BRS_SECTION_LIGHTNING,
  BRS_SECTION_TRAIL,
  BRS_SECTION_SHIELD,
  BRS_SECTION_INPUT // a value that the game sets while the effect plays
} brs_section;

// As written between the brackets; null past the last.
BRS_API const char *brs_section_name(brs_section section);

// Whether it is a step of an effect's timeline, as [emitter] is and [effect] is not.
BRS_API bool brs_section_is_step(brs_section section);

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
BRS_API const brs_key *brs_config_key_find(const char *name); // of a hull's [config]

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

// ---- Lines, as the loader reads them

// The bytes of a text from `start` up to `end`.
typedef struct brs_text_span {
  int start, end;
} brs_text_span;

typedef enum brs_line_kind {
  BRS_LINE_EMPTY,  // but for blanks and a comment
  BRS_LINE_HEADER, // [name label]
  BRS_LINE_ENTRY,  // name = value
  BRS_LINE_OTHER
} brs_line_kind;

// A part that a line lacks is an empty span. Only `whole` has blanks at its ends.
typedef struct brs_line {
  size_t size; // of this struct
  int number;  // from 1
  brs_line_kind kind;
  brs_text_span whole;   // with its line end
  brs_text_span content; // without its comment
  brs_text_span name;    // without quotes
  brs_text_span value;   // or a header's label; without quotes
  brs_text_span written; // the value with its quotes
} brs_line;

// Moves on to the next line of a hull's or an effect's text; false past the last. Start from {.size = sizeof line}.
BRS_API bool brs_line_next(const char *text, brs_line *line);

// A line of a hull's section, or one that it inherits. The strings last for the visit.
typedef struct brs_hull_entry {
  size_t size; // of this struct
  const char *file;
  int line;
  const char *name; // "" in a list: [explosions], [hulks] or [targets]
  int key;          // in a list
  const char *value;
  bool is_inherited;
  bool is_dropped; // from a list: it is "none", or a nearer hull has its key
} brs_hull_entry;

typedef void (*brs_entry_visitor)(void *user, const brs_hull_entry *entry);

// Visits a section's entries from the furthest ancestor's to the hull's own, so that the last of a name counts. What
// was fitted to another sprite is left out. It loads nothing, and reads a broken hull as far as it can, in silence.
BRS_API void brs_hull_visit_entries(brs_assets *assets, const brs_hull_def *def, const char *section,
                                    brs_entry_visitor visit, void *user);

// ---- Files

typedef enum brs_asset_kind { BRS_ASSET_HULL, BRS_ASSET_EFFECT } brs_asset_kind;

// What a file or a stock name holds, going by its sections. One that cannot be read counts as a hull.
BRS_API brs_asset_kind brs_asset_kind_of(brs_assets *assets, const char *path);

// In alphabetical order; null past the last.
BRS_API const char *brs_stock_name(brs_asset_kind kind, int index);

// A built-in file, such as "effects/flak.ini" or "hulls/cruiser.png"; `data` is null if there is none. Scripts name
// these files as "stock:hulls/cruiser.png".
BRS_API brs_bytes brs_stock_file(const char *path);
BRS_API const char *brs_stock_file_at(int index); // the path of each, as that takes it; null past the last

// The file that it came from, which starts with "stock:" for a built-in one; "" if it came from text.
BRS_API const char *brs_hull_get_path(const brs_hull *hull);
BRS_API const char *brs_effect_get_path(const brs_effect *effect);

// Whether it, or an effect that it plays, has a step of this kind.
BRS_API bool brs_effect_has_step(const brs_effect *effect, brs_section kind);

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

// ---- What a hull or an effect asks of a game

// Past any of these, it is heavy.
#define BRS_HEAVY_EMISSIONS 2000
#define BRS_HEAVY_BLASTS 16
#define BRS_HEAVY_WORK 4000

// Estimates, which err high, of the most that one play or one death has going at once, at scale 1.
typedef struct brs_demand {
  size_t size; // of this struct
  double particles, emissions, bodies, blasts;
  double work;     // of its script within one second, as brs_world_limits.max_work counts it
  double overdraw; // how many times it fills 1920 x 1080 pixels, at one pixel to a unit
  bool is_heavy;   // so a world thins it out before anything else
} brs_demand;

BRS_API bool brs_effect_get_demand(const brs_effect *effect, brs_demand *demand);
BRS_API bool brs_hull_get_demand(const brs_hull *hull, brs_demand *demand);

#endif
