// A loaded hull. Lengths are in hull space, as breakable.h describes it.
#pragma once

#include "assets/art/breakable.h"
#include "assets/script/script.h"

#define BRS_MAX_TARGETS 256
#define BRS_MOST_FIRES 4 // holes that burn at once on one ship

// An effect that rides on a hulk piece or a damaged ship.
typedef struct brs_mount {
  const brs_effect *effect;
  brs_vec2 position;
  int carrier; // the index of its breakable or its target
  double angle;
} brs_mount;

typedef struct brs_target {
  brs_vec2 position;
  bool has_patch;
  brs_box patch; // of the damage texture, which is stretched over the sprite's box
} brs_target;

// The keys of [wreckage] that a breakup does not have. A null texture leaves the effect's own.
typedef struct brs_wreckage_art {
  const brs_image *debris_texture;
  brs_vec2 debris_frames;
  const brs_image *pod_texture;
  int filter;
  double shard_size;
  const brs_effect *breach;
  double breach_ms;
} brs_wreckage_art;

typedef struct brs_hull_data {
  const char *title, *race;
  brs_hull_class hull_class;
  double unit; // world units to one of hull space
  double turn; // from hull space to the sprite as drawn: 0 for a nose that is up, pi/2 for one to the right

  brs_breakables breakables;
  const brs_image *outline_field;
  bool one_wreck;           // a death leaves one of the hulk's breakables, picked at random, rather than all
  const brs_image *painted; // or null; the sprite with the shadow or flame that its breakable lacks
  const brs_image *damage;  // or null
  const brs_image *normals; // or null; turned as the sprite is, but its vectors are as they were drawn
  const brs_image *hulk;    // as loaded, or null; only for editors, so it need not be in the table

  brs_gradient ramp; // of [config], with no stops for none
  double breakup_ms;
  brs_breakup breakup; // the keys of the script's first breakup, under those of [wreckage]
  brs_wreckage_art art;

  brs_target *targets;
  int target_count;
  brs_mount *target_mounts, *hulk_mounts;
  int target_mount_count, hulk_mount_count;
} brs_hull_data;

struct brs_hull {
  brs_effect death; // its name, and its script: every step plays an effect
  const brs_hull_data *data;
};

// One of a few shards, so large that the ship would be seen twice if it flew off. It stays, and burns away as the hulk
// fades in.
static inline bool brs_shard_stays(const brs_hull_data *data, int breakable, const brs_footprint *shard) {
  const int few = 6;
  const double largest = 0.15; // of the ship
  const brs_breakables *all = &data->breakables;
  return breakable == 0 && all->count > 1 && all->tear_count == 0 && all->items[0].shard_count <= few &&
         shard->area > largest * all->items[0].whole.area;
}
