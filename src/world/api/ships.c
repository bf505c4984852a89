// The host's ships.
#include "world/api/ships.h"

#include "world/api/accept.h"
#include "world/changes.h"
#include "world/damage.h"
#include "world/parts.h"
#include "world/simulation/clock.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/tasks.h"

#include <string.h>

static brs_source *find(const brs_world *world, brs_ship ship) {
  int index = world ? brs_ship_find(world, ship) : BRS_NONE;
  return index == BRS_NONE ? NULL : brs_edit_source(world, index);
}

brs_ship_def brs_default_ship_def(const brs_hull *hull) {
  return (brs_ship_def){.hull = hull, .scale = 1, .tint = BRS_WHITE};
}

static brs_ship create_at(brs_world *world, const brs_ship_def *def, int64_t time_us) {
  if (!brs_accept_effect(world, def->hull ? &def->hull->death : NULL) || !brs_accept_pose(world, def->pose) ||
      !brs_accept_scale(world, def->scale) || !brs_accept_tint(world, def->tint))
    return BRS_FAILED_SHIP;
  int index = brs_source_create(world, true, (brs_motion){time_us, def->pose, 0});
  if (index == BRS_NONE)
    return BRS_FAILED_SHIP;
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
  return brs_accept_pointer(world, "a ship's def", def) ? create_at(world, def, world->now_us) : BRS_FAILED_SHIP;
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

// Along with all that rides on it.
static void travel(brs_world *world, brs_source *ship, brs_pose pose, bool leaves_a_trail) {
  if (leaves_a_trail) {
    brs_path_move(world, &ship->path, pose);
    brs_move_attached(world, &ship->attached, pose);
  } else {
    brs_motion motion = {world->now_us, pose, 0};
    brs_path_jump(world, &ship->path, motion);
    brs_jump_attached(world, &ship->attached, motion);
  }
  BRS_EACH_OWNED (part, world->sources, ship->parts) {
    travel(world, brs_source_at(world, part), pose, leaves_a_trail);
  }
}

static void set_base(brs_world *world, brs_source *source, brs_frame base) {
  if (source->base.mirrored != base.mirrored || source->base.angle != base.angle ||
      brs_distance(source->base.origin, base.origin) > 0)
    brs_note_change(world, source);
  source->base = base;
}

static void rebase(brs_world *world, brs_source *ship, brs_frame base) {
  set_base(world, ship, base);
  BRS_EACH_OWNED (child, world->sources, ship->attached) {
    set_base(world, brs_source_at(world, child), base);
  }
  BRS_EACH_OWNED (part, world->sources, ship->parts) {
    rebase(world, brs_source_at(world, part), brs_frame_compose(base, brs_source_at(world, part)->place));
  }
}

void brs_seat_part(brs_world *world, brs_source *part, brs_frame place) {
  part->place = place;
  rebase(world, part, brs_frame_compose(brs_source_at(world, part->parent)->base, place));
}

// A part whose ship has gone from under it, and which is still dying, has no place to be given.
static bool relocate(brs_world *world, brs_ship ship, brs_pose pose, bool leaves_a_trail) {
  brs_source *source = find(world, ship);
  if (!source || source->is_part != brs_is_mounted(source) || !brs_accept_pose(world, pose))
    return false;
  brs_forget_ray_targets(world);
  if (source->is_part)
    brs_seat_part(world, source, (brs_frame){pose.position, pose.angle, source->place.scale, source->place.mirrored});
  else
    travel(world, source, pose, leaves_a_trail);
  return true;
}

bool brs_ship_move(brs_world *world, brs_ship ship, brs_pose pose) {
  return relocate(world, ship, pose, true);
}

bool brs_ship_teleport(brs_world *world, brs_ship ship, brs_pose pose) {
  return relocate(world, ship, pose, false);
}

bool brs_ship_set_mirrored(brs_world *world, brs_ship ship, bool mirrored) {
  brs_source *source = find(world, ship);
  if (!source)
    return false;
  brs_frame frame = brs_is_mounted(source) ? source->place : source->base;
  frame.mirrored = mirrored;
  (brs_is_mounted(source) ? brs_seat_part : rebase)(world, source, frame);
  return true;
}

brs_pose brs_ship_get_pose(const brs_world *world, brs_ship ship) {
  const brs_source *source = find(world, ship);
  brs_pose pose = source ? brs_source_pose(world, source) : (brs_pose){0};
  if (!source || !source->is_part)
    return pose;
  brs_frame frame = brs_frame_on(pose, source->base);
  return (brs_pose){frame.origin, frame.angle, brs_velocity_at(pose, frame.origin), pose.spin};
}

brs_vec2 brs_ship_to_local(const brs_world *world, brs_ship ship, brs_vec2 point) {
  const brs_source *source = find(world, ship);
  return source ? brs_frame_locate(brs_frame_on(brs_source_pose(world, source), source->base), point) : (brs_vec2){0};
}

brs_vec2 brs_ship_to_world(const brs_world *world, brs_ship ship, brs_vec2 place) {
  const brs_source *source = find(world, ship);
  return source ? brs_frame_point(brs_frame_on(brs_source_pose(world, source), source->base), place) : (brs_vec2){0};
}

// ---- Looks

static void paint(brs_world *world, brs_source *ship, brs_color tint) {
  ship->team = tint;
  BRS_EACH_OWNED (child, world->sources, ship->attached) {
    brs_source_at(world, child)->team = tint;
  }
  BRS_EACH_OWNED (part, world->sources, ship->parts) {
    paint(world, brs_source_at(world, part), tint);
  }
}

bool brs_ship_set_tint(brs_world *world, brs_ship ship, brs_color tint) {
  brs_source *source = find(world, ship);
  if (!source || !brs_accept_tint(world, tint))
    return false;
  paint(world, source, tint);
  return true;
}

bool brs_ship_set_hull(brs_world *world, brs_ship ship, const brs_hull *hull) {
  brs_source *source = find(world, ship);
  if (!source || source->start_us != BRS_NEVER || !brs_accept_effect(world, hull ? &hull->death : NULL))
    return false;
  source->hull = hull;
  source->effect = &hull->death;
  BRS_EACH_OWNED (child, world->sources, source->attached) {
    brs_source_at(world, child)->hull = hull;
  }
  return true;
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
  brs_drop_damage(world, source);
  BRS_EACH_OWNED (child, world->sources, source->attached) {
    if (!brs_source_at(world, child)->is_hosts)
      brs_source_stop(world, child);
  }
  brs_world_catch_up(world);
  return true;
}

// ---- Dying

bool brs_explode_at(brs_world *world, brs_ship ship, uint32_t seed, int tear, int64_t time_us) {
  brs_source *source = find(world, ship);
  if (!source || source->start_us != BRS_NEVER)
    return false;
  source->seed = brs_world_pick_seed(world, seed);
  source->tear = tear == BRS_NONE ? brs_choose_tear(world, source, NULL, source->seed) : (uint8_t)tear;
  source->start_us = time_us;
  brs_pool_requeue(&world->sources, (int)ship.index, BRS_DYING_SHIPS);
  brs_start_script(world, (int)ship.index);
  brs_source_release(world, (int)ship.index);
  brs_world_catch_up(world);
  return true;
}

bool brs_ship_explode(brs_world *world, brs_ship ship, uint32_t seed) {
  return brs_explode_at(world, ship, seed, BRS_NONE, brs_world_time(world));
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
    return BRS_FAILED_SHIP;
  brs_ship ship = create_at(world, &death->ship, death->time_us);
  brs_explode_at(world, ship, death->seed, BRS_NONE, death->time_us);
  return ship;
}
