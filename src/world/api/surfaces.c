// The host's circles and walls.
#include "world/api/accept.h"
#include "world/simulation/collisions.h"
#include "world/simulation/dynamics.h"
#include "world/simulation/pods.h"

#include <string.h>

// Returns how many places of the list may change.
static int note_shapes(brs_world *world, bool are_walls, int old_count, int count) {
  int touched = (int)brs_later(old_count, count);
  for (int i = 0; i < touched; i++)
    world->tracks[brs_track_of(i, are_walls)].last = brs_surface_now(world, brs_track_of(i, are_walls));
  return touched;
}

static void follow_shapes(brs_world *world, bool are_walls, int touched) {
  for (int i = 0; i < touched; i++)
    brs_surface_was_set(world, brs_track_of(i, are_walls), world->tracks[brs_track_of(i, are_walls)].last);
}

bool brs_world_set_surfaces(brs_world *world, const brs_circle *surfaces, int count) {
  if (!world || !brs_accept_number(world, "the number of surfaces", count, 0, world->def.max_surfaces) ||
      (count > 0 && !brs_accept_pointer(world, "the list of surfaces", surfaces)))
    return false;
  for (int i = 0; i < count; i++)
    if (!brs_accept_vector(world, "a surface's centre", surfaces[i].center) ||
        !brs_accept_number(world, "a surface's radius", surfaces[i].radius, 0, BRS_FARTHEST))
      return false;
  int touched = note_shapes(world, false, world->surface_count, count);
  brs_set_surfaces(world, surfaces, count);
  follow_shapes(world, false, touched);
  return true;
}

bool brs_world_set_walls(brs_world *world, const brs_vec2 *ends, int count) {
  if (!world || !brs_accept_number(world, "the number of walls", count, 0, world->limits.max_walls) ||
      (count > 0 && !brs_accept_pointer(world, "the list of walls", ends)))
    return false;
  for (int i = 0; i < 2 * count; i++)
    if (!brs_accept_vector(world, "a wall's end", ends[i]))
      return false;
  int touched = note_shapes(world, true, world->wall_count, count);
  world->wall_count = count;
  if (count > 0)
    memcpy(world->walls, ends, (size_t)count * sizeof *world->walls);
  follow_shapes(world, true, touched);
  return true;
}

bool brs_world_set_solid(brs_world *world, unsigned kinds, double bounciness) {
  if (!brs_accept_number(world, "a bounciness", bounciness, 0, 1))
    return false;
  unsigned changed = world->solid_kinds;
  world->solid_kinds = kinds & (BRS_SHARD | BRS_HULK | BRS_DEBRIS);
  world->bounciness = bounciness;
  changed ^= world->solid_kinds;
  for (int queue = 0; queue < BRS_BODY_QUEUES && changed; queue++)
    BRS_EACH_IN_QUEUE (index, world->bodies, queue) {
      if (brs_body_at(world, index)->kind & changed)
        brs_schedule_body(world, index);
    }
  return true;
}
