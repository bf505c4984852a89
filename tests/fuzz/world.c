// Restores a saved world and plays on. Each input is first given a good checksum, as whoever forged it would.
#include "battle.h"
#include "fuzz.h"
#include "play.h"
#include "world/save/records.h"

#include <string.h>

static void count_errors(void *user, const brs_diagnostic *diagnostic) {
  *(int *)user += diagnostic->severity == BRS_ERROR;
}

static void play_on(brs_world *world, battle host) {
  for (int i = 0; i < BATTLE_HANDLES; i++) { // whatever the save has in its first slots
    brs_source_id id = i < world->sources.used ? brs_source_id_of(world, i) : (brs_source_id){0};
    host.ships[i] = (brs_ship){id.index, id.generation};
    host.instances[i] = (brs_instance){id.index, id.generation};
  }
  brs_probe probe = brs_make_probe(world, (brs_vec2){0, 0}, 1);
  fuzz_advance(world, 0);
  fuzz_advance(world, 16667);
  require(brs_world_count_particles(world) >= 0);
  require(isfinite(brs_probe_impulse(world, &probe, (brs_vec2){5, 5}).x));
  battle_play(&host, world, 6, BATTLE_TURN_US);
  fuzz_advance(world, 2 * BRS_SECOND);
  require(brs_world_save(world, NULL, 0) > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static brs_assets *assets; // loaded once, and never changed
  static battle host;
  if (!assets)
    require(fleet_load(assets = fleet_assets(NULL, (brs_allocator){0}, (brs_logger){0}), &host.fleet));
  if (size < BRS_SAVE_HEADER_BYTES + BRS_SAVE_CHECKSUM_BYTES)
    return 0;
  uint8_t *bytes = malloc(size);
  require(bytes);
  battle_seal(memcpy(bytes, data, size), size);

  int errors = 0;
  brs_world_def def = battle_cramped_def();
  def.logger = (brs_logger){count_errors, &errors};
  brs_world *world = brs_world_create(assets, &def);
  require(world);
  uint64_t empty = brs_world_hash(world);
  bool restored = brs_world_restore(world, bytes, size);
  free(bytes);
  require(restored ? errors == 0 : errors == 1 && brs_world_hash(world) == empty);
  if (restored && brs_world_time(world) < BRS_LATEST_US - 60 * BRS_SECOND) // at the end of time, a step is refused
    play_on(world, host);
  brs_world_destroy(world);
  return 0;
}
