// A source is what a script plays from: a ship, or an effect. It has a path, and lasts while anything refers to it.
#pragma once

#include "world/path.h"
#include "world/world.h"

#include <brisance/parts.h>

// The queues of the pool.
enum { BRS_LIVING_SHIPS, BRS_DYING_SHIPS, BRS_EFFECTS, BRS_FADING_SOURCES, BRS_SOURCE_QUEUES };

typedef enum brs_parent_kind {
  BRS_NO_PARENT,
  BRS_PARENT_SHIP,
  BRS_PARENT_BODY,
  BRS_PARENT_NEAR_END,
  BRS_PARENT_CARRIER
} brs_parent_kind;

// A reference that may outlive its source.
typedef struct brs_source_id {
  uint32_t index, generation;
} brs_source_id;

typedef struct brs_source {
  bool is_ship;
  bool is_hosts; // the host has a handle to it, and hears when it finishes
  uint64_t serial;
  uint64_t tag;
  int references; // its tasks, emissions and fronts, the effects that it answers for, and a ship's own life

  brs_path path;
  brs_frame base;  // on the path: the scale and mirroring of the ship or the body, and where a part is
  brs_frame place; // of the script's axes within the base
  brs_color tint;  // of its effects
  brs_color team;
  const brs_hull *hull; // that it is, or rides on; or null

  uint32_t input_keys[BRS_MAX_INPUTS]; // of those that the host has set, then zeros
  double inputs[BRS_MAX_INPUTS];
  brs_list changes; // see changes.h
  int layer;
  bool has_layer;  // the host has put all that it draws on that one
  bool has_styled; // a body or a front: see style.h

  uint32_t seed;
  const brs_effect *effect;
  int64_t start_us; // of its script; BRS_NEVER for a ship that is still alive
  int64_t stop_us;  // no particle is born after this; on a ship, that goes only for endless emitters
  int64_t fade_us;  // when it was evicted, or BRS_NEVER
  uint64_t flash;   // its latest, counted from 1
  brs_list tasks, emissions;

  bool has_end; // the host has said where its beams end
  brs_vec2 end;

  brs_parent_kind parent_kind;
  int parent;
  brs_source_id owner; // the ship or effect that has not finished until this has

  brs_list attached; // the effects on a ship, or an effect's far end

  brs_list parts; // mounted on it: see parts.h
  bool is_part, beneath;
  brs_part_fate fate;

  bool broken; // the rest is for ships
  uint8_t damaged[BRS_MAX_TARGETS / 8];
  uint8_t tear;  // which of its hull's it dies by: see brs_tear_of
  int damage;    // see damage.h
  bool has_shot; // that killed it
  brs_vec2 shot; // in hull space
} brs_source;

static inline const brs_source *brs_read_source(const brs_world *world, int index) {
  return (const brs_source *)world->sources.items + index;
}

static inline brs_source *brs_edit_source(const brs_world *world, int index) {
  return brs_pool_edit(&world->sources, index, sizeof(brs_source));
}

// From a const world, a const record. Any other counts as changed, so a snapshot can miss nothing.
#define brs_source_at(world, index)                                                                                    \
  _Generic((world), const brs_world * : brs_read_source, brs_world * : brs_edit_source)(world, index)

static inline brs_source_id brs_source_id_of(const brs_world *world, int index) {
  return (brs_source_id){(uint32_t)index, world->sources.slots[index].generation};
}

static inline int brs_source_find(const brs_world *world, brs_source_id id) {
  return brs_pool_find(&world->sources, id.index, id.generation);
}

static inline int brs_ship_count(const brs_world *world) {
  return world->sources.queues[BRS_LIVING_SHIPS].count + world->sources.queues[BRS_DYING_SHIPS].count;
}

// `index` counts the lines of [targets].
static inline bool brs_is_damaged(const brs_source *ship, int index) {
  return ship->damaged[index / 8] >> index % 8 & 1;
}

// The index of a dying ship's tear, or BRS_NONE if its hull has none. A reload may have changed how many there are.
static inline int brs_tear_of(const brs_source *ship) {
  int count = ship->hull->data->breakables.tear_count;
  return count > 0 ? ship->tear % count : BRS_NONE;
}

// How far fire has crept along a ship's cracks or tears: from 0 before they begin to glow, to 1 at the breakup.
double brs_cracks_opened(const brs_world *world, const brs_source *ship);

// Neither broken up nor on its way out of a full pool.
static inline bool brs_is_whole(const brs_source *ship) {
  return !ship->broken && ship->fade_us == BRS_NEVER;
}

// The source of the effects at the far end of its beams, or BRS_NONE: see simulation/far_end.h.
static inline int brs_far_end_of(const brs_source *source) {
  return source->is_ship ? BRS_NONE : source->attached.first;
}

// The index of a ship, or BRS_NONE.
int brs_ship_find(const brs_world *world, brs_ship ship);

// Frees nothing at once: the last release sets a timer for this instant, so it is safe in the middle of other work.
void brs_source_release(brs_world *world, int index);

// The host's ship or instance that a source plays for, which may be itself; or BRS_NONE.
int brs_hosts_source(const brs_world *world, int index);

// Makes `owner` wait for the source before it finishes.
void brs_source_adopt(brs_world *world, int index, brs_source_id owner);

// ---- Where it is

// Of hull space within a ship's base.
brs_frame brs_hull_place(const brs_world *world, const brs_hull *hull);

// Of the script's axes on the path.
static inline brs_frame brs_source_offset(const brs_world *world, const brs_source *source) {
  return brs_frame_compose(source->base, source->is_ship ? brs_hull_place(world, source->hull) : source->place);
}

static inline brs_frame brs_frame_on(brs_pose pose, brs_frame offset) {
  return brs_frame_compose((brs_frame){pose.position, pose.angle, 1, false}, offset);
}

brs_pose brs_source_pose(const brs_world *world, const brs_source *source);

// An event that names the source, or its owner if the host does not know it.
brs_event brs_source_event(const brs_world *world, int index, brs_event_kind kind);
