// Hits and kills in whole numbers, as their messages hold them. The direct calls go through these too, so that the
// sender and its peers get the same bits.
#pragma once

#include "world/simulation/hits.h"

#include <brisance/damage.h>

// In sixteenths of a unit of hull space, with the middle of the map of damage at 32768.
typedef struct brs_packed_point {
  uint16_t x, y;
} brs_packed_point;

typedef struct brs_packed_hit {
  uint8_t kind;    // a brs_mark_kind
  uint8_t heading; // in 256ths of a turn
  brs_packed_point from, to;
  uint16_t radius;   // in sixteenths of a unit
  uint16_t strength; // in 4096ths
} brs_packed_hit;

typedef struct brs_packed_kill {
  bool has_shot;
  uint8_t tear;
  brs_packed_point shot;
  uint32_t seed;
  int64_t time_us;
} brs_packed_kill;

// Each checks all that it is given.
bool brs_pack_hit(const brs_world *world, brs_ship ship, const brs_hit *hit, brs_packed_hit *packed);
bool brs_land_hit(brs_world *world, brs_ship ship, const brs_packed_hit *packed);
bool brs_pack_kill(brs_world *world, brs_ship ship, const brs_vec2 *shot, uint32_t seed, brs_packed_kill *packed);
bool brs_land_kill(brs_world *world, brs_ship ship, const brs_packed_kill *packed);
