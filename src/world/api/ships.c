// The host's ships.
#include "world/api/accept.h"
#include "world/changes.h"
#include "world/simulation/clock.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/tasks.h"

#include <string.h>

// Stale, but not zeroed, which to brs_instance_create would mean no ship. Its generation is 0 as any failure's is.
#define FAILED_SHIP ((brs_ship){UINT32_MAX, 0})

static brs_source *find(const brs_world *world, brs_ship ship) {
  int index = world ? brs_ship_find(world, ship) : BRS_NONE;
  return index == BRS_NONE ? NULL : brs_source_at(world, index);
}

brs_ship_def brs_default_ship_def(const brs_hull *hull) {
  return (brs_ship_def){.hull = hull, .scale = 1, .tint = BRS_WHITE};
}

static brs_ship create_at(brs_world *world, const brs_ship_def *def, int64_t time_us) {
  if (!brs_accept_effect(world, def->hull ? &def->hull->death : NULL) || !brs_accept_pose(world, def->pose) ||
      !brs_accept_scale(world, def->scale) || !brs_accept_tint(world, def->tint))
    return FAILED_SHIP;
  int index = brs_source_create(world, true, (brs_motion){time_us, def->pose, 0});
  if (index == BRS_NONE)
    return FAILED_SHIP;
  brs_source *ship = brs_source_at(world, index);
  ship->is_hosts = true;
  ship->tag = def->tag;
  ship->base = (brs_frame){.scale = def->scale, .mirrored = def->mirrored};
  ship->team = def->tint;
  ship->hull = def->hull;
  ship->effect = &def->hull->death;
  brs_source_id id = brs_source_id_of(world, index);
  return (brs_ship){id.index, id.generation};
}

brs_ship brs_ship_create(brs_world *world, const brs_ship_def *def) {
  return brs_accept_pointer(world, "a ship's def", def) ? create_at(world, def, world->now_us) : FAILED_SHIP;
}

brs_ship brs_ship_add(brs_world *world, const brs_hull *hull, brs_pose pose) {
  brs_ship_def def = brs_default_ship_def(hull);
  def.pose = pose;
  return brs_ship_create(world, &def);
}

bool brs_ship_remove(brs_world *world, brs_ship ship) {
  if (!find(world, ship))
    return false;
  brs_source_destroy(world, (int)ship.index);
  brs_world_catch_up(world);
  return true;
}

// ---- Moving

bool brs_ship_move(brs_world *world, brs_ship ship, brs_pose pose) {
  brs_source *source = find(world, ship);
  if (!source || !brs_accept_pose(world, pose))
    return false;
  brs_path_move(world, &source->path, pose);
  brs_move_attached(world, &source->attached, pose);
  return true;
}

bool brs_ship_teleport(brs_world *world, brs_ship ship, brs_pose pose) {
  brs_source *source = find(world, ship);
  if (!source || !brs_accept_pose(world, pose))
    return false;
  brs_motion motion = {world->now_us, pose, 0};
  brs_path_jump(world, &source->path, motion);
  brs_jump_attached(world, &source->attached, motion);
  return true;
}

static void mirror(brs_world *world, brs_source *source, bool mirrored) {
  if (source->base.mirrored != mirrored)
    brs_note_change(world, source);
  source->base.mirrored = mirrored;
}

bool brs_ship_set_mirrored(brs_world *world, brs_ship ship, bool mirrored) {
  brs_source *source = find(world, ship);
  if (!source)
    return false;
  mirror(world, source, mirrored);
  BRS_EACH_OWNED (child, world->sources, source->attached) {
    mirror(world, brs_source_at(world, child), mirrored);
  }
  return true;
}

bool brs_ship_set_tint(brs_world *world, brs_ship ship, brs_color tint) {
  brs_source *source = find(world, ship);
  if (!source || !brs_accept_tint(world, tint))
    return false;
  source->team = tint;
  BRS_EACH_OWNED (child, world->sources, source->attached) {
    brs_source_at(world, child)->team = tint;
  }
  return true;
}

brs_pose brs_ship_get_pose(const brs_world *world, brs_ship ship) {
  const brs_source *source = find(world, ship);
  return source ? brs_source_pose(world, source) : (brs_pose){0};
}

brs_ship_state brs_ship_get_state(const brs_world *world, brs_ship ship) {
  const brs_source *source = find(world, ship);
  if (!source)
    return BRS_SHIP_GONE;
  return source->broken ? BRS_SHIP_BROKEN : source->start_us <= world->now_us ? BRS_SHIP_DYING : BRS_SHIP_ALIVE;
}

// ---- Damage

static int nearest_undamaged(const brs_source *ship, brs_vec2 point) {
  const brs_hull_data *data = ship->hull->data;
  int nearest = BRS_NONE;
  double least = INFINITY;
  for (int i = 0; i < data->target_count; i++) {
    double distance = brs_distance(data->targets[i].position, point);
    if (!brs_is_damaged(ship, i) && distance < least) {
      nearest = i;
      least = distance;
    }
  }
  return nearest;
}

static void mount_on_ship(brs_world *world, int ship, const brs_mount *mount) {
  int index = brs_create_on_ship(world, ship);
  brs_source *child = brs_source_at(world, index);
  child->place = brs_frame_compose(brs_hull_place(world, child->hull), (brs_frame){mount->position, 0, 1, false});
  child->tag = brs_source_at(world, ship)->tag;
  child->effect = mount->effect;
  child->seed = brs_world_pick_seed(world, BRS_ANY_SEED);
  child->start_us = world->now_us;
  brs_start_script(world, index);
  brs_source_release(world, index);
}

bool brs_ship_damage(brs_world *world, brs_ship ship, brs_vec2 hit) {
  brs_source *source = find(world, ship);
  if (!source || !brs_is_whole(source) || !brs_accept_vector(world, "a hit's position", hit))
    return false;
  brs_frame frame = brs_frame_on(brs_source_pose(world, source), brs_source_offset(world, source));
  int target = nearest_undamaged(source, brs_frame_locate(frame, hit));
  if (target == BRS_NONE)
    return false;
  source->damaged[target / 8] |= (uint8_t)(1 << target % 8);
  const brs_hull_data *data = source->hull->data;
  for (int i = 0; i < data->target_mount_count; i++)
    if (data->target_mounts[i].carrier == target)
      mount_on_ship(world, (int)ship.index, &data->target_mounts[i]);
  brs_world_catch_up(world);
  return true;
}

bool brs_ship_repair(brs_world *world, brs_ship ship) {
  brs_source *source = find(world, ship);
  if (!source)
    return false;
  memset(source->damaged, 0, sizeof source->damaged);
  BRS_EACH_OWNED (child, world->sources, source->attached) {
    if (!brs_source_at(world, child)->is_hosts)
      brs_source_stop(world, child);
  }
  brs_world_catch_up(world);
  return true;
}

// ---- Dying

static bool explode_at(brs_world *world, brs_ship ship, uint32_t seed, int64_t time_us) {
  brs_source *source = find(world, ship);
  if (!source || source->start_us != BRS_NEVER)
    return false;
  source->seed = brs_world_pick_seed(world, seed);
  source->tear = (uint8_t)(source->hull->data->breakables.tear_count > 0 ? brs_mix(source->seed) % BRS_TEARS : 0);
  source->start_us = time_us;
  brs_pool_requeue(&world->sources, (int)ship.index, BRS_DYING_SHIPS);
  brs_start_script(world, (int)ship.index);
  brs_source_release(world, (int)ship.index);
  brs_world_catch_up(world);
  return true;
}

bool brs_ship_explode(brs_world *world, brs_ship ship, uint32_t seed) {
  return explode_at(world, ship, seed, brs_world_time(world));
}

brs_death brs_make_death(brs_world *world, const brs_hull *hull, brs_pose pose) {
  brs_death death = {brs_default_ship_def(hull), brs_world_time(world),
                     world ? brs_world_pick_seed(world, BRS_ANY_SEED) : 0};
  death.ship.pose = pose;
  return death;
}

brs_ship brs_death_play(brs_world *world, const brs_death *death) {
  if (!brs_accept_pointer(world, "a death", death) ||
      !brs_accept_time(world, "the time of a death", death->time_us, -BRS_LATEST_US))
    return FAILED_SHIP;
  brs_ship ship = create_at(world, &death->ship, death->time_us);
  explode_at(world, ship, death->seed, death->time_us);
  return ship;
}
