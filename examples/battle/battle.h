// A whole battle but for its picture: the game, its effects and the camera, on one clock. No OpenGL.
//
// The game moves in fixed ticks, and the world by whatever time has passed. So a seed gives the same battle at any
// frame rate, and slow motion stays smooth.
#pragma once

#include "battle/director.h"
#include "battle/effects.h"

typedef struct battle {
  game game;
  effects effects;
  lens lens;
  director director;
} battle;

// Each fleet has `strength` ships, at most FLEET_SIZE. Null, after the assets' logger has said why, if it cannot be
// had.
battle *battle_create(brs_assets *assets, uint32_t seed, int strength);
void battle_destroy(battle *self);

void battle_advance(battle *self, int64_t elapsed_us);

// Where something that had this pose at the last tick is now.
brs_pose battle_present(const battle *self, brs_pose pose);
