// Shards, hulk pieces, debris and pods. A record changes only when something pushes it, so resting ones cost nothing.
#pragma once

#include "world/source.h"

// The queues of the pool: those with a limit of their own, each followed by its evicted bodies.
enum { BRS_DEBRIS_QUEUE = 0, BRS_HULK_QUEUE = 2, BRS_POD_QUEUE = 4, BRS_BODY_QUEUES = 6 };

#define BRS_OLDER_HITS 3

// Which fronts have pushed something: the newest of them, and a bit for it and each of the 63 before it. In a large
// battle those may all be far away, so the newest few from before the bits are kept by their serials, newest first.
typedef struct brs_hits {
  uint64_t newest, bits;
  uint64_t older[BRS_OLDER_HITS];
} brs_hits;

// The record behind a brs_body.
typedef struct brs_body_record {
  brs_motion motion;
  brs_hits hits;
  int64_t born_us;
  brs_body_kind kind;
  bool driven;  // by the host: its velocity is only for show
  bool aligned; // its angle is its heading
  bool mirrored;
  bool landed;
  double radius, mass, drag;
  double scale; // of the effect or the hull that it came from

  int64_t fade_in_us;      // how long that takes
  int64_t fade_us, end_us; // when it starts to go, and when it has gone; or BRS_NEVER
  uint64_t serial;
  uint64_t tag;
  uint32_t seed;
  brs_color tint;

  const brs_hull *hull;     // or null
  int breakable, shard;     // for a shard or a hulk piece; a whole breakable has the shard BRS_NONE
  const brs_effect *effect; // for debris and pods, with the step that made it
  int step;

  int surface;     // that a pod stands on or is coming down to, or BRS_NONE
  double cruising; // a pod's own speed
  brs_list attached;
  int wheel_slot; // of the world's wheel, or BRS_NONE
} brs_body_record;

static inline brs_body_record *brs_body_at(const brs_world *world, int index) {
  return (brs_body_record *)world->bodies.items + index;
}

// In a large battle the bodies do not fit in the cache, so a loop over them asks for each this many turns early.
#define BRS_LOOK_AHEAD 8

static inline void brs_prefetch_body(const brs_world *world, int index) {
#if defined(__GNUC__)
  for (size_t line = 0; line < sizeof(brs_body_record); line += 64)
    __builtin_prefetch((const char *)brs_body_at(world, index) + line);
#else
  (void)world, (void)index;
#endif
}

static inline brs_body brs_body_handle(const brs_world *world, int index) {
  return (brs_body){(uint32_t)index, world->bodies.slots[index].generation};
}

static inline int brs_body_queue(brs_body_kind kind) {
  return kind == BRS_HULK ? BRS_HULK_QUEUE : kind == BRS_POD ? BRS_POD_QUEUE : BRS_DEBRIS_QUEUE;
}

static inline int brs_body_limit(const brs_world_def *def, int queue) {
  return queue == BRS_HULK_QUEUE ? def->max_hulks : queue == BRS_POD_QUEUE ? def->max_pods : def->max_debris;
}

// At a time before its last push, this is where that push found it.
static inline brs_vec2 brs_body_position(const brs_body_record *body, int64_t time_us) {
  bool stays = body->driven || time_us < body->motion.start_us;
  return stays ? body->motion.pose.position : brs_motion_position(&body->motion, time_us);
}

static inline brs_pose brs_body_pose(const brs_body_record *body, int64_t time_us) {
  bool stays = body->driven || time_us < body->motion.start_us;
  return stays ? body->motion.pose : brs_motion_pose(&body->motion, time_us);
}

// A permanent body at rest, born now, for the caller to fill in and add.
brs_body_record brs_make_body(const brs_world *world, brs_body_kind kind, uint32_t seed);

double brs_body_opacity(const brs_body_record *body, int64_t time_us);
double brs_body_fade_out(const brs_body_record *body, int64_t time_us); // the part of that which its going accounts for

// Both null for debris and pods, and for what a reload has taken away.
const brs_breakable *brs_body_breakable(const brs_body_record *body);
const brs_footprint *brs_body_footprint(const brs_body_record *body);
