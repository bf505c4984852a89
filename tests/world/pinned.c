// Plays the pinned battles, one across a save and a restore, and prints their hashes. compilers.sh builds it several
// ways.
#include "battle.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  battle host = {.seed = 1};
  brs_assets *assets = fleet_assets(NULL, (brs_allocator){0}, (brs_logger){0});
  brs_world *first = brs_world_create(assets, NULL), *second = brs_world_create(assets, NULL);
  if (!first || !second || !fleet_load(assets, &host.fleet))
    return 2;
  battle_play(&host, first, BATTLE_PINNED_TURNS / 2, BATTLE_TURN_US);
  size_t size = brs_world_save(first, NULL, 0);
  void *bytes = malloc(size);
  bool restored = brs_world_restore(second, bytes, brs_world_save(first, bytes, size));
  battle_play(&host, second, BATTLE_PINNED_TURNS / 2, BATTLE_TURN_US);
  uint64_t hash = brs_world_hash(second);
  brs_world_reset(first);
  battle_shoot(&host.fleet, first, 0, BATTLE_SHOTS, BATTLE_TURN_US);
  uint64_t shots_hash = brs_world_hash(first);
  printf("%016" PRIx64 " %016" PRIx64 "\n", hash, shots_hash);
  free(bytes);
  brs_world_destroy(first);
  brs_world_destroy(second);
  brs_assets_destroy(assets);
  return !restored || hash != BATTLE_PINNED_HASH || shots_hash != BATTLE_SHOTS_HASH;
}
