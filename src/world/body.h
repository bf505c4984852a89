// Shards, hulk pieces, debris and pods. A record changes only when something pushes it, so resting ones cost nothing.
#pragma once

#include "world/style.h"

// The queues of the pool: those with a limit of their own, each followed by its evicted bodies.
enum { BRS_DEBRIS_QUEUE = 0, BRS_HULK_QUEUE = 2, BRS_POD_QUEUE = 4, BRS_BODY_QUEUES = 6 };

#define BRS_OLDER_HITS 3

// Which fronts have pushed something: the newest of them, and a bit for it and each of the 63 before it. In a large
// battle those may all be far away, so the newest few from before the bits are kept by their serials, newest first.
typedef struct brs_hits {
  uint64_t newest, bits;
  uint64_t older[BRS_OLDER_HITS];
} brs_hits;

// Indices into a hull's breakables, and into that one's shards. A whole breakable has the shard BRS_NONE.
typedef struct brs_piece {
  int breakable, shard;
} brs_piece;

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
  uint32_t ramp; // the brs_ramp_id that recolours it

  const brs_hull *hull;     // or null
  brs_piece piece;          // for a shard or a hulk piece
  brs_vec2 piece_center;    // in hull space: which piece it is, however the hull is numbered after an edit
  const brs_effect *effect; // for debris and pods, with the step that made it
  brs_step_ref step;

  int surface;     // that a pod stands on or is coming down to, or BRS_NONE
  double cruising; // a pod's own speed
  brs_list attached;
  int wheel_slot;                 // of the world's wheel, or BRS_NONE
  uint16_t bins[BRS_BOUND_COUNT]; // of the world's bounds
  brs_style style;

  uint8_t tear; // these three are a ship's, kept by its pieces
  uint8_t damaged[BRS_MAX_TARGETS / 8];
  int damage;
  uint8_t chip; // its label in that map, if a hit knocked it off; it is then none of the hull's pieces
} brs_body_record;

static inline const brs_body_record *brs_read_body(const brs_world *world, int index) {
  return (const brs_body_record *)world->bodies.items + index;
}

static inline brs_body_record *brs_edit_body(const brs_world *world, int index) {
  return brs_pool_edit(&world->bodies, index, sizeof(brs_body_record));
}

// From a const world, a const record. Any other counts as changed, so a snapshot can miss nothing.
#define brs_body_at(world, index)                                                                                      \
  _Generic((world), const brs_world * : brs_read_body, brs_world * : brs_edit_body)(world, index)

static inline void brs_prefetch_body(const brs_world *world, int index) {
  brs_prefetch(brs_body_at(world, index), sizeof(brs_body_record));
}

// Only what says whether a front has crossed it.
static inline void brs_prefetch_motion(const brs_world *world, int index) {
  brs_prefetch(brs_body_at(world, index), offsetof(brs_body_record, radius));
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

// ---- What it is drawn from. The files may have changed since it was made, by a reload or under a save.

// Both null for debris, pods and chips, and for the hulk of a hull that no longer has one.
const brs_breakable *brs_body_breakable(const brs_body_record *body);
const brs_footprint *brs_body_footprint(const brs_body_record *body);

const brs_footprint *brs_piece_footprint(const brs_hull *hull, brs_piece piece); // null if there is no such piece

// Of the hull's pieces of the body's own sort, the one that differs least from it; or its own, if there are none.
brs_piece brs_closest_piece(const brs_body_record *body,
                            double (*difference)(const brs_body_record *, const brs_footprint *));

// Points it at the files as they are now. If its step has gone, it takes the first of that kind which its effect
// plays, or else which its hull's death does.
void brs_rebind_body(brs_body_record *body);
