// A script lays steps on a timeline. An effect file is one, and so is a hull's [explosions].
//
// keys.c describes each field that a file can set, and fields keep the file's units: milliseconds, degrees, and lengths
// for a ship 256 units across. Numbers and integers are doubles; switches and choices are ints.
#pragma once

#include "assets/script/peaks.h"
#include "assets/script/stroke.h"
#include "base/hash.h"

#include <brisance/authoring.h>

#define BRS_NOMINAL_SIZE 256.0

typedef enum brs_scatter { BRS_SCATTER_NONE, BRS_SCATTER_AREA, BRS_SCATTER_OUTLINE, BRS_SCATTER_TEAR } brs_scatter;
enum { BRS_BREAK_SHATTER, BRS_BREAK_TEAR };

typedef struct brs_debris {
  double count;
  brs_range life_ms;
  int permanent, source;
  double radius, direction, spread;
  brs_range speed, drag, spin, size, mass;
  double stretch_ms, glint;
  brs_range approach;
  const brs_image *texture;
  brs_vec2 frames;
  brs_color color;
  brs_range heat;
  double cooling_ms;
  brs_gradient ramp;
} brs_debris;

typedef struct brs_breakup {
  double shards, focus, detail;
  brs_range shard_speed, shard_spin, shard_life_ms;
  double shard_drag, crack_ms, heat, cooling_ms;
  brs_gradient ramp;
  int hulk;
  double hulk_pieces, crossfade_ms;
  brs_range hulk_speed, hulk_spin;
  double hulk_drag, hulk_mass, smoulder_ms;
  int style;
  brs_range slabs;
  double peel, warp, charring_ms, blackout_ms, backlit_ms;
  const brs_effect *torn_end;
} brs_breakup;

typedef struct brs_glare {
  double life_ms, size, brightness;
  brs_color color;
  brs_curve curve;
  double flicker, rays, streak;
} brs_glare;

typedef struct brs_shockwave {
  double force, reach, speed, randomness;
  double width, brightness, sheet, tilt;
  brs_color color;
  double refraction;
} brs_shockwave;

typedef struct brs_light {
  double life_ms, radius, brightness;
  brs_color color;
  brs_curve curve;
  double flicker;
} brs_light;

typedef struct brs_pods {
  double count;
  brs_range speed, life_ms;
  double spread, size, mass, landing_range;
  const brs_image *texture;
  const brs_effect *trail;
} brs_pods;

typedef struct brs_cue {
  const char *name;
  double strength, duration_ms, radius;
} brs_cue;

typedef struct brs_play {
  const brs_effect *effect; // never null in a loaded script
  brs_gradient ramp;        // with no stops for none
} brs_play;

typedef struct brs_step {
  brs_section kind;
  uint32_t key;      // seeds it: a hash of its section's header, or an event's key, and which occurrence of that it is
  int order;         // in the file
  const char *label; // after the section's kind; for a line of [explosions], the effect's name in upper case
  const char *file;
  int line;

  bool scripted; // a line of [explosions], rather than a pod or a breakup that the loader added
  int list_key;
  brs_vec2 grid;

  double delay_ms;
  brs_vec2 position;
  double angle, scale;
  brs_color tint;
  double chance, jitter_ms;
  double repeat; // infinite only for an emitter with no parent and no rate
  double interval_ms;
  int scatter;

  const struct brs_follower *followers; // see inputs.h
  int follower_count;

  union {
    void *params;
    brs_emitter *emitter;
    brs_debris *debris;
    brs_breakup *breakup;
    brs_glare *glare;
    brs_shockwave *shockwave;
    brs_light *light;
    brs_pods *pods;
    brs_cue *cue;
    brs_play *play;
    brs_stroke *stroke;
    brs_shield *shield;
  };
} brs_step;

typedef struct brs_effect_input {
  const char *name, *description;
  uint32_t key;
  double min, max, initial;
  int follows_rate;
} brs_effect_input;

typedef struct brs_script {
  brs_step *steps; // by delay, then by order
  int step_count;
  int emitter_count;
  const char *description;
  brs_gradient ramp; // of [effect]
  brs_effect_input inputs[BRS_MAX_INPUTS];
  int input_count;
  brs_peaks peaks;
} brs_script;

// The stable identity of a script, which a reload swaps behind it.
struct brs_effect {
  const char *name;
  const char *path;
  uint64_t name_hash;
  uint64_t content_hash; // of all the bytes that went into it
  int index;             // in brs_assets.effects
  bool is_unloaded;      // it has no name, and lasts only until no world holds it
  const brs_script *script;
  const brs_hull *hull;        // whose [explosions] this is, or null
  struct brs_product *product; // the loader's: its last good build, which gives `script` once a load has ended
};

// Names a ramp that recolours what plays below it, in records that outlive a reload; 0 for none.
static inline uint32_t brs_ramp_id(const brs_gradient *ramp) {
  uint32_t id = 0;
  for (int i = 0; i < ramp->count; i++) {
    const double numbers[] = {ramp->at[i], ramp->color[i].r, ramp->color[i].g, ramp->color[i].b};
    for (int n = 0; n < BRS_COUNT(numbers); n++)
      id = brs_derive(id, (uint32_t)(numbers[n] * UINT16_MAX)) | 1;
  }
  return id;
}

// Null unless there is such a step of that kind: after a reload, a record may point at one that has gone.
static inline const brs_step *brs_step_at(const brs_effect *effect, int index, brs_section kind) {
  const brs_script *script = effect->script;
  return index >= 0 && index < script->step_count && script->steps[index].kind == kind ? &script->steps[index] : NULL;
}
