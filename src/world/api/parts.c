// The host's turrets and modules.
#include "world/simulation/parts.h"
#include "world/api/accept.h"
#include "world/api/ships.h"
#include "world/simulation/clock.h"
#include "world/simulation/lifetime.h"

static int find_mounted(const brs_world *world, brs_ship part) {
  int index = world ? brs_ship_find(world, part) : BRS_NONE;
  return index != BRS_NONE && brs_is_mounted(brs_source_at(world, index)) ? index : BRS_NONE;
}

static bool accept_def(const brs_world *world, const brs_part_def *def) {
  if (!brs_accept_pointer(world, "a part's def", def))
    return false;
  if (def->size < sizeof *def)
    return brs_refuse(&world->context, "a part's def has no size: start from brs_default_part_def()");
  int carrier = brs_ship_find(world, def->ship);
  if (carrier == BRS_NONE || !brs_is_whole(brs_source_at(world, carrier)))
    return false;
  if (brs_part_depth(world, brs_source_at(world, carrier)) == BRS_MAX_PART_DEPTH)
    return brs_refuse(&world->context, "parts can be mounted on parts only %d deep", BRS_MAX_PART_DEPTH);
  return brs_accept_number(world, "a part's fate", def->fate, BRS_PART_EITHER, BRS_PART_FLIES) &&
         brs_accept_pose(world, def->pose) && brs_accept_scale(world, def->scale) &&
         brs_accept_scale(world, def->scale * brs_source_at(world, carrier)->base.scale);
}

brs_ship brs_part_create(brs_world *world, const brs_part_def *def) {
  if (!accept_def(world, def))
    return BRS_FAILED_SHIP;
  brs_ship handle = brs_ship_add(world, def->hull, (brs_pose){0});
  if (brs_ship_find(world, handle) == BRS_NONE)
    return BRS_FAILED_SHIP;
  const brs_source *carrier = brs_source_at(world, (int)def->ship.index);
  brs_source *part = brs_source_at(world, (int)handle.index);
  part->path = brs_make_path(brs_motion_from(&carrier->path.current.motion, world->now_us), 1);
  part->is_part = true;
  part->beneath = def->beneath;
  part->fate = def->fate;
  part->team = carrier->team;
  part->tag = def->tag;
  brs_attach(world, (int)handle.index, BRS_PARENT_CARRIER, (int)def->ship.index);
  brs_seat_part(world, part, (brs_frame){def->pose.position, def->pose.angle, def->scale, def->mirrored});
  return handle;
}

brs_ship brs_part_add(brs_world *world, brs_ship ship, const brs_hull *hull, brs_pose pose) {
  int carrier = world ? brs_ship_find(world, ship) : BRS_NONE;
  if (carrier == BRS_NONE)
    return BRS_FAILED_SHIP;
  brs_part_def def = brs_default_part_def(hull);
  def.ship = ship;
  def.pose = pose;
  def.tag = brs_source_at(world, carrier)->tag;
  return brs_part_create(world, &def);
}

brs_ship brs_part_get_ship(const brs_world *world, brs_ship part) {
  int index = find_mounted(world, part);
  if (index == BRS_NONE)
    return BRS_FAILED_SHIP;
  brs_source_id id = brs_source_id_of(world, brs_source_at(world, index)->parent);
  return (brs_ship){id.index, id.generation};
}

brs_body brs_part_break_off(brs_world *world, brs_ship part, brs_vec2 velocity, uint32_t seed) {
  int index = find_mounted(world, part);
  if (index == BRS_NONE || brs_source_at(world, index)->start_us != BRS_NEVER ||
      !brs_accept_vector(world, "a velocity", velocity))
    return (brs_body){0};
  brs_body body = brs_body_handle(world, brs_throw_part(world, index, velocity, brs_world_pick_seed(world, seed)));
  brs_world_catch_up(world);
  return body;
}
