// The world: a pool for each kind of record, and the clock that drives them.
#pragma once

#include "assets/assets.h"
#include "base/frame.h"
#include "base/hash.h"
#include "base/sort.h"
#include "world/budget.h"
#include "world/containers/spatial.h"
#include "world/containers/tally.h"
#include "world/containers/timers.h"
#include "world/step_ref.h"

// How long a record takes to fade out when a full pool evicts it. Pools have room to spare for those that are fading.
#define BRS_EVICTION_US (400 * BRS_MILLISECOND)

#define BRS_LATEST_US (INT64_C(1000) * 366 * 24 * 3600 * BRS_SECOND)

// The bounds of the host's numbers, within which nothing in the engine overflows.
#define BRS_FARTHEST 1e15
#define BRS_SMALLEST_SCALE 1e-9
#define BRS_LARGEST_SCALE 1e9
#define BRS_HIGHEST_RATE 1000

// Something that lit up part of the world. The renderer's flash limit reads the recent ones.
typedef struct brs_flash {
  int64_t time_us;
  brs_vec2 position;
  double radius;
} brs_flash;

// A box round each ship and hulk piece, which the first ray of a frame lists for the rest. No save holds it.
typedef struct brs_ray_targets {
  int64_t time_us;   // at which they were there, or BRS_NEVER once any has been added or moved
  uint64_t revision; // of the assets
  int count;
  struct brs_ray_target {
    brs_box box;
    brs_ship ship; // one of these two
    brs_body body;
  } items[];
} brs_ray_targets;

#define BRS_FLASH_MEMORY 1024
#define BRS_WHEEL_SLOTS 256

// What the broadphase keeps a bound on, over the bodies that there are now.
typedef enum brs_bound {
  BRS_TOP_SPEED,   // at its last push
  BRS_LONGEST_WAY, // from its last push to its sweep
  BRS_TOP_SCALE,
  BRS_LARGEST_DRAWN, // the radius of one that the renderer draws beyond its own
  BRS_BOUND_COUNT
} brs_bound;

// The topics of the warnings that a world gives once. The others are the hashes of effects' names.
enum { BRS_NEWS_OF_BLASTS = 1, BRS_NEWS_OF_PROBES };

#define BRS_MOST_NEWS 256

typedef struct brs_news {
  uint64_t topics[BRS_MOST_NEWS];
  int count;
} brs_news;

struct brs_world {
  brs_context context;
  brs_world_def def;
  brs_world_limits limits; // with the defaults filled in
  const brs_assets *assets;
  brs_holder holder;
  struct brs_snapshot *snapshots;
  brs_news *news;
  brs_ray_targets *ray_targets;
  brs_sort_item *found; // scratch for the world's own searches, with room to sort every body

  // brs_world_copy copies all from here on, and must be told of each pointer.
  uint64_t unload_count;    // of the assets, when it last faded what had gone
  uint64_t reload_revision; // of the assets, as the live scripts know them

  int64_t now_us;       // while timers run, the time of the one that is running
  int64_t present_us;   // the host's time, which is later than now_us while something started in the past catches up
  double carried_us;    // the fraction that brs_world_advance_seconds has left over
  bool replaying;       // scripts are running again after a reload, for their emissions alone
  int running_source;   // whose step is running, which therefore must not be freed; or BRS_NONE
  uint64_t last_serial; // numbers sources, emissions and bodies in the order of their making
  uint64_t last_front;
  uint32_t last_seed;
  uint64_t evicted, events_dropped;
  brs_budget budget;

  int64_t step_start_us; // probes have felt what was spent before this
  int64_t unfelt_us;     // when the last front that they had no time to feel was spent
  uint64_t unfelt_fronts;

  brs_timers timers;
  brs_pool sources, tasks, emissions, segments, bodies, fronts;
  brs_pool changes, damage;
  int shard_count;

  brs_spatial spatial;             // of the bodies, as broadphase.h describes
  brs_list wheel[BRS_WHEEL_SLOTS]; // the moving ones, by when their sweeps end
  int64_t wheel_tick;              // that the wheel has come to
  brs_tally bounds[BRS_BOUND_COUNT];

  brs_event *events; // those of the last step, then those that the host's calls have raised since
  int event_count, published_count;

  brs_circle *surfaces;
  brs_vec2 (*walls)[2];
  int surface_count, wall_count;
  unsigned solid_kinds;
  double bounciness;
  int64_t surface_memory_us; // how far back sparks need to know them
  brs_pool past_surfaces;
  struct brs_track *tracks; // see surfaces.h
  int track_count;          // of those that have ever had a past

  brs_flash flashes[BRS_FLASH_MEMORY]; // a ring
  uint64_t flash_count;
};

static inline void brs_forget_ray_targets(brs_world *world) {
  world->ray_targets->time_us = BRS_NEVER;
}

uint32_t brs_world_pick_seed(brs_world *world, uint32_t seed);

// True once for each topic, and for BRS_MOST_NEWS topics in all.
bool brs_is_news(const brs_world *world, uint64_t topic);

// Stamps the event with the time, and adds it to the host's list. If that is full, an event which the host keeps its
// own books by takes the place of a recent one that is only for show.
void brs_raise_event(brs_world *world, brs_event event);

// From a file's axes, with y down, to the world's.
static inline brs_frame brs_world_axes(const brs_world *world) {
  return (brs_frame){.angle = world->def.y_up ? BRS_PI : 0, .scale = 1, .mirrored = world->def.y_up};
}

static inline int brs_fading_room(int limit) {
  return limit / 4 + 4;
}

static inline double brs_pick(brs_range range, double uniform) {
  return brs_lerp(range.min, range.max, brs_pow(uniform, range.skew));
}
