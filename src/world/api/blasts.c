// The host's own blasts, and the list of all that are spreading.
#include "world/simulation/blasts.h"
#include "assets/script/measure.h"
#include "world/api/accept.h"

brs_blast_def brs_default_blast_def(brs_vec2 position, double force) {
  double reach = brs_max(force, BRS_SMALLEST_SCALE);
  return (brs_blast_def){position, force, reach, 3 * reach, 0.2, BRS_ANY_SEED};
}

bool brs_world_blast(brs_world *world, const brs_blast_def *def) {
  if (!brs_accept_pointer(world, "a blast's def", def) ||
      !brs_accept_vector(world, "a blast's position", def->position) ||
      !brs_accept_number(world, "a blast's force", def->force, 0, BRS_FARTHEST) ||
      !brs_accept_number(world, "a blast's reach", def->reach, BRS_SMALLEST_SCALE, BRS_FARTHEST) ||
      !brs_accept_number(world, "a blast's speed", def->speed, BRS_SMALLEST_SCALE, BRS_FARTHEST) ||
      !brs_accept_number(world, "a blast's randomness", def->randomness, 0, 1))
    return false;
  const double typical_reach = 300; // of an effect at scale 1
  brs_front front = {
      .position = def->position,
      .force = def->force,
      .reach = def->reach,
      .randomness = def->randomness,
      .seed = brs_mix(brs_world_pick_seed(world, def->seed)),
      .scale = def->reach / typical_reach,
      .tint = BRS_WHITE,
  };
  brs_start_front(world, front, brs_front_ms(def->reach, def->speed), (brs_event){.kind = BRS_EVENT_BLAST});
  return true;
}

int brs_world_get_blasts(const brs_world *world, brs_blast_info *blasts, int capacity) {
  if (!world)
    return 0;
  int count = 0;
  BRS_EACH_IN_QUEUE (index, world->fronts, BRS_SPREADING) {
    const brs_front *front = brs_front_at(world, index);
    if (count < capacity)
      blasts[count] = (brs_blast_info){front->position, brs_front_radius(front, world->now_us), front->reach};
    count++;
  }
  return count;
}
