// Turrets and modules. A part is a ship that is mounted on another, so every brs_ship_* call takes it: it can be hit,
// tinted and exploded, carry effects and parts of its own, and it takes a place in max_ships.
//
// For a part, brs_ship_move gives its new place on its ship, which is how a turret is aimed; brs_ship_get_pose still
// says where it is in the world. Removing a ship removes its parts. When it breaks up they become wreckage, and finish.
#ifndef BRISANCE_PARTS_H
#define BRISANCE_PARTS_H

#include <brisance/world.h>

#define BRS_MAX_PART_DEPTH 4 // a barrel on a turret on a ship has 2

// What becomes of a part when its ship breaks up.
typedef enum brs_part_fate {
  BRS_PART_EITHER, // as the death's seed has it, though never to stay where the plating peels
  BRS_PART_STAYS,  // on the hulk piece that is under it, if there is one, until that goes
  BRS_PART_FLIES   // as a BRS_HULK body
} brs_part_fate;

typedef struct brs_part_def {
  size_t size; // of this struct
  const brs_hull *hull;
  brs_pose pose; // about the ship's pivot, before its scale and mirroring, and the velocities are unused
  brs_ship ship; // to ride on. The part starts with its tint, and brs_ship_set_tint on the ship reaches the part
  double scale;
  bool mirrored;
  bool beneath; // drawn under its ship
  brs_part_fate fate;
  uint64_t tag;
} brs_part_def;

static inline brs_part_def brs_default_part_def(const brs_hull *hull) {
  brs_part_def def;
  memset(&def, 0, sizeof def);
  def.size = sizeof def;
  def.hull = hull;
  def.scale = 1;
  return def;
}

// Both fail as brs_ship_add does, and for a ship that has broken up. The first gives the part its ship's tag.
BRS_API brs_ship brs_part_add(brs_world *world, brs_ship ship, const brs_hull *hull, brs_pose pose);
BRS_API brs_ship brs_part_create(brs_world *world, const brs_part_def *def);

// The ship that it is mounted on. Stale if there is none.
BRS_API brs_ship brs_part_get_ship(const brs_world *world, brs_ship part);

// Shoots a living part off in one piece: it finishes, and the BRS_HULK body that is returned takes its place, with
// `velocity` on top of what it had from its ship. To blow it to shards instead, call brs_ship_explode.
BRS_API brs_body brs_part_break_off(brs_world *world, brs_ship part, brs_vec2 velocity, uint32_t seed);

#endif
