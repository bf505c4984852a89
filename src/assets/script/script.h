// A script lays steps on a timeline. An effect file is one, and so is a hull's [explosions].
//
// keys.c describes each field that a file can set, and fields keep the file's units: milliseconds, degrees, and lengths
// for a ship 256 units across. Numbers and integers are doubles; switches and choices are ints.
#pragma once

#include "assets/art/image.h"

#include <brisance/authoring.h>

#define BRS_NOMINAL_SIZE 256.0

// A particle, its child and its grandchild.
#define BRS_MAX_GENERATIONS 3

typedef enum brs_scatter { BRS_SCATTER_NONE, BRS_SCATTER_AREA, BRS_SCATTER_OUTLINE } brs_scatter;
typedef enum brs_trigger { BRS_TRIGGER_PATH, BRS_TRIGGER_DEATH } brs_trigger;
typedef enum brs_aim { BRS_AIM_DIRECTION, BRS_AIM_OUTWARD } brs_aim;
typedef enum brs_space { BRS_SPACE_WORLD, BRS_SPACE_LOCAL } brs_space;
typedef enum brs_filter { BRS_FILTER_LINEAR, BRS_FILTER_NEAREST } brs_filter;

typedef enum brs_shape {
  BRS_SHAPE_POINT,
  BRS_SHAPE_LINE,
  BRS_SHAPE_RING,
  BRS_SHAPE_DISC,
  BRS_SHAPE_BOX,
  BRS_SHAPE_CONE,
  BRS_SHAPE_HULL,
  BRS_SHAPE_OUTLINE
} brs_shape;

typedef enum brs_look {
  BRS_LOOK_GLOW,
  BRS_LOOK_SPARK,
  BRS_LOOK_DISC,
  BRS_LOOK_RING,
  BRS_LOOK_PUFF,
  BRS_LOOK_FLAME,
  BRS_LOOK_WISP,
  BRS_LOOK_SHIMMER,
  BRS_LOOK_NONE
} brs_look;

typedef struct brs_emitter {
  double count, rate, duration_ms;
  brs_range life_ms;

  int shape;
  brs_vec2 extent;
  int aim;
  double direction, spread, clusters, cluster_spread;
  brs_range speed;
  double inherit;
  int space;

  brs_range drag;
  double braking;
  brs_vec2 gravity;
  brs_range radial, tangential;
  double vortex, vortex_radius, attraction;
  brs_vec2 attractor;
  double turbulence, turbulence_size, wander, wander_rate;
  brs_range orbit, orbit_radius, orbit_end_radius;
  double shove;

  brs_range size, end_size;
  brs_curve size_curve;
  double aspect, stretch_ms;
  int align;
  brs_range rotation, end_rotation, spin;

  int look;
  const brs_image *texture;
  int filter;
  brs_vec2 frames;
  double frame_rate;
  int frame_blend, random_frame;
  double layer;

  brs_gradient color;
  brs_color color_variance, end_color_variance;
  brs_curve alpha, additive, dissolve;
  brs_range brightness, heat;
  brs_curve heat_curve;
  brs_gradient ramp;
  double lit, team_tint;

  double ribbon_ms, ribbon_segments;
  const char *parent_label;
  int trigger;
  brs_curve taper, taper_life;

  int parent; // the index of the step that parent_label names, or -1
  int slot;   // counts this script's emitters from 0
  double family_life_ms, family_area;
} brs_emitter;

typedef struct brs_debris {
  double count;
  brs_range life_ms;
  int permanent, source;
  double radius, direction, spread;
  brs_range speed, drag, spin, size, mass;
  double stretch_ms;
  const brs_image *texture;
  brs_vec2 frames;
  brs_color color;
  brs_range heat;
  double cooling_ms;
  brs_gradient ramp;
} brs_debris;

typedef struct brs_breakup {
  double shards, focus;
  brs_range shard_speed, shard_spin, shard_life_ms;
  double shard_drag, crack_ms, heat, cooling_ms;
  brs_gradient ramp;
  int hulk;
  double hulk_pieces, crossfade_ms;
  brs_range hulk_speed, hulk_spin;
  double hulk_drag, hulk_mass, smoulder_ms;
} brs_breakup;

typedef struct brs_glare {
  double life_ms, size, brightness;
  brs_color color;
  brs_curve curve;
  double flicker, rays, streak;
} brs_glare;

typedef struct brs_shockwave {
  double force, reach, speed, randomness;
  double width, brightness;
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
  };
} brs_step;

typedef struct brs_script {
  brs_step *steps; // by delay, then by order
  int step_count;
  int emitter_count;
  const char *description;
  brs_gradient ramp; // of [effect]
} brs_script;

// The stable identity of a script, which a reload swaps behind it.
struct brs_effect {
  const char *name;
  const char *path;
  uint64_t name_hash;
  uint64_t content_hash; // of all the bytes that went into it
  int index;             // in brs_assets.effects
  uint64_t revision;     // of the assets, when this script was loaded
  const brs_script *script;
  const brs_hull *hull; // whose [explosions] this is, or null
};

// Null unless there is such a step of that kind: after a reload, a record may point at one that has gone.
static inline const brs_step *brs_step_at(const brs_effect *effect, int index, brs_section kind) {
  const brs_script *script = effect->script;
  return index >= 0 && index < script->step_count && script->steps[index].kind == kind ? &script->steps[index] : NULL;
}
