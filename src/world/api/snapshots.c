// Rollback within one process. A snapshot is a second world, never played, which holds its assets as any world does.
#include "world/api/accept.h"
#include "world/storage.h"

static brs_snapshot *find(const brs_world *world, int slot) {
  if (!world)
    return NULL;
  if (slot >= 0 && slot < world->limits.max_snapshots)
    return &world->snapshots[slot];
  brs_refuse(&world->context, "there is no snapshot %d: max_snapshots is %d", slot, world->limits.max_snapshots);
  return NULL;
}

bool brs_world_take_snapshot(brs_world *world, int slot) {
  brs_snapshot *snapshot = find(world, slot);
  if (!snapshot)
    return false;
  brs_world_copy(snapshot->world, world, world, snapshot->epoch);
  snapshot->epoch = brs_world_end_epoch(world);
  return true;
}

bool brs_world_roll_back(brs_world *world, int slot) {
  const brs_snapshot *snapshot = find(world, slot);
  if (!snapshot)
    return false;
  if (snapshot->epoch == 0)
    return brs_refuse(&world->context, "snapshot %d has not been taken", slot);
  brs_world_copy(world, snapshot->world, world, snapshot->epoch);
  return true;
}
