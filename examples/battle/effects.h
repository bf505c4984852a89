// Keeps a Brisance world in step with the game, from its state and its messages alone. No OpenGL.
#pragma once

#include "battle/game.h"

#define MAX_NOZZLES 5

typedef struct gun_effects {
  brs_ship turret;
  brs_instance beam;
  brs_ship burnt; // that its beam last fell on, at this place and time
  brs_vec2 burnt_place;
  int64_t burnt_us;
} gun_effects;

typedef struct ship_effects {
  brs_ship ship;
  brs_instance plumes[MAX_NOZZLES];
  gun_effects guns[MAX_MOUNTS];
} ship_effects;

typedef enum effect_name {
  PLUME,
  TRAIL,
  MUZZLE_FLASH,
  LASER,
  PLASMA,
  LIGHTNING,
  IMPACT,
  RIPPLE,
  FLAK,
  WARP_IN,
  EFFECTS
} effect_name;

typedef struct effects {
  brs_world *world;
  const brs_hull *hulls[FLEETS][RANKS], *turrets[FLEETS];
  const brs_effect *stock[EFFECTS];
  ship_effects ships[SHIP_COUNT];
  brs_instance trails[MAX_SHOTS];
} effects;

extern const uint32_t fleet_colors[FLEETS]; // 0xRRGGBB

// False, after the assets' logger has said why, if something would not load.
bool effects_create(effects *self, brs_assets *assets);
void effects_destroy(effects *self);

// Call when the game starts and after each tick, with the world's clock at the game's.
void effects_follow(effects *self, const game *state);
