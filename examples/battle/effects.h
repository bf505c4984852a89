// Keeps a Brisance world in step with the game, from its state and its messages alone. No OpenGL.
#pragma once

#include <brisance/world.h>

#include "battle/game.h"

#define MAX_NOZZLES 5

typedef struct ship_effects {
  brs_ship ship;
  brs_instance plumes[MAX_NOZZLES];
} ship_effects;

typedef struct effects {
  brs_world *world;
  const brs_hull *hulls[FLEETS][RANKS];
  brs_hull_info hull_infos[FLEETS][RANKS];
  const brs_effect *plume, *trail, *muzzle_flash, *impact, *shield_hit, *flak, *warp_in;
  ship_effects ships[SHIP_COUNT];
  brs_instance trails[MAX_SHOTS];
} effects;

extern const uint32_t fleet_colors[FLEETS]; // 0xRRGGBB

// False, after the assets' logger has said why, if something would not load.
bool effects_create(effects *self, brs_assets *assets, const game *state);
void effects_destroy(effects *self);

// Call after each tick, with the world's clock at the game's.
void effects_follow(effects *self, const game *state);
