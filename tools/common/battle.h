// What a game has done to a staged ship before its death: the parts that it mounted, and the hits that landed.
#pragma once

#include <brisance/brisance.h>

#define BATTLE_MAX_HITS 256
#define BATTLE_MAX_PARTS 32
#define BATTLE_MAX_US (3600 * BRS_SECOND) // that all the waits come to
#define PART_ARMOUR 3                     // hits of strength 1, after which it is shot off

typedef struct battle_hit {
  brs_hit hit;     // its points are on the hull's 256 grid
  int64_t wait_us; // until the next, or until time 0
} battle_hit;

typedef struct battle_part {
  const char *path, *root; // of its hull
  brs_vec2 grid;
  double angle, scale;
} battle_part;

typedef struct battle {
  battle_hit hits[BATTLE_MAX_HITS];
  battle_part parts[BATTLE_MAX_PARTS];
  int hit_count, part_count;
} battle;

int64_t battle_last_hit_us(const battle *self); // 0 with none

// On a ship that rests at the origin, in a world whose clock is at -BATTLE_MAX_US. It leaves that at the last hit.
void battle_play(const battle *self, brs_assets *assets, brs_world *world, brs_ship ship, const brs_hull *hull);
