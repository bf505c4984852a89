#include "battle/battle.h"

#include <stdlib.h>

battle *battle_create(brs_assets *assets, uint32_t seed, int strength) {
  battle *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  if (!effects_create(&self->effects, assets)) {
    battle_destroy(self);
    return NULL;
  }
  game_start(&self->game, self->effects.world, seed, strength);
  effects_follow(&self->effects, &self->game);
  director_start(&self->director, &self->lens);
  return self;
}

void battle_destroy(battle *self) {
  if (self)
    effects_destroy(&self->effects);
  free(self);
}

static void advance_world(battle *self, int64_t until_us) {
  brs_world *world = self->effects.world;
  int64_t elapsed_us = until_us - brs_world_time(world);
  double seconds = (double)elapsed_us / BRS_SECOND;
  brs_world_advance(world, elapsed_us);
  lens_settle(&self->lens, seconds);
  lens_listen(&self->lens, world);
  director_film(&self->director, &self->game, &self->lens, seconds);
}

void battle_advance(battle *self, int64_t elapsed_us) {
  int64_t until_us = brs_world_time(self->effects.world) + elapsed_us;
  while (self->game.time_us + TICK_US <= until_us) {
    advance_world(self, self->game.time_us + TICK_US);
    game_tick(&self->game);
    effects_follow(&self->effects, &self->game);
  }
  advance_world(self, until_us);
}

brs_pose battle_present(const battle *self, brs_pose pose) {
  return pose_after(pose, (double)(brs_world_time(self->effects.world) - self->game.time_us) / BRS_SECOND);
}
