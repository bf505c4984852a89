// The host's rays.
#include "world/api/accept.h"
#include "world/metal.h"
#include "world/parts.h"

#include <brisance/damage.h>

#define NORMAL_REACH 4.0 // units

static bool start(const brs_world *world, brs_ray *ray) {
  if (!brs_accept_pointer(world, "a ray", ray))
    return false;
  if (ray->size < sizeof *ray)
    return brs_refuse(&world->context, "the ray has no size: start from brs_make_ray()");
  ray->point = ray->to;
  ray->normal = (brs_vec2){0, 0};
  ray->fraction = 1;
  ray->ship = (brs_ship){0};
  ray->body = (brs_body){0};
  ray->tag = 0;
  return brs_accept_vector(world, "a ray's start", ray->from) && brs_accept_vector(world, "a ray's end", ray->to) &&
         brs_accept_number(world, "a ray's pierce", ray->pierce, 0, BRS_FARTHEST);
}

static bool has_met(const brs_ray *ray) {
  return ray->ship.generation != 0 || ray->body.generation != 0;
}

// Keeps the nearer of this and what it has met before.
static bool meet(brs_ray *ray, const brs_metal *metal, uint64_t tag) {
  brs_vec2 from = brs_frame_locate(metal->frame, ray->from), to = brs_frame_locate(metal->frame, ray->to);
  double entry, end;
  if (!brs_trace_metal(metal, from, to, ray->pierce / metal->frame.scale, &entry, &end) ||
      (has_met(ray) && end >= ray->fraction))
    return false;
  brs_vec2 way = brs_sub(to, from), back = brs_unit_or(brs_mul(way, -1), (brs_vec2){1, 0});
  brs_vec2 out = brs_way_out(metal, brs_mul_add(from, way, entry), NORMAL_REACH);
  ray->normal = brs_unit_or(brs_frame_vector(metal->frame, brs_dot(out, back) > 0 ? out : back), back);
  ray->point = brs_mul_add(ray->from, brs_sub(ray->to, ray->from), end);
  ray->fraction = end;
  ray->ship = (brs_ship){0};
  ray->body = (brs_body){0};
  ray->tag = tag;
  return true;
}

// ---- All that it may meet

// A part's path is its ship's.
static brs_box box_of_ship(const brs_world *world, const brs_source *ship) {
  const brs_hull_data *data = ship->hull->data;
  double reach = data->breakables.reach * data->unit * ship->base.scale + brs_length(ship->base.origin);
  return brs_box_around(brs_source_pose(world, ship).position, reach);
}

static const brs_ray_targets *list_targets(const brs_world *world) {
  brs_ray_targets *targets = world->ray_targets;
  if (targets->time_us == world->now_us && targets->revision == world->assets->revision)
    return targets;
  *targets = (brs_ray_targets){world->now_us, world->assets->revision, 0};
  for (int queue = BRS_LIVING_SHIPS; queue <= BRS_DYING_SHIPS; queue++)
    BRS_EACH_IN_QUEUE (index, world->sources, queue) {
      targets->items[targets->count++] =
          (struct brs_ray_target){box_of_ship(world, brs_source_at(world, index)),
                                  .ship = {(uint32_t)index, world->sources.slots[index].generation}};
    }
  for (int queue = BRS_HULK_QUEUE; queue <= BRS_HULK_QUEUE + 1; queue++)
    BRS_EACH_IN_QUEUE (index, world->bodies, queue) {
      const brs_body_record *hulk = brs_body_at(world, index);
      targets->items[targets->count++] = (struct brs_ray_target){
          brs_box_around(brs_body_position(hulk, world->now_us), hulk->radius), .body = brs_body_handle(world, index)};
    }
  return targets;
}

// ---- Casting

static void try_ship(const brs_world *world, int index, brs_ray *ray) {
  const brs_source *ship = brs_source_at(world, index);
  if (!brs_is_whole(ship))
    return;
  brs_metal metal = brs_metal_of_ship(world, ship);
  if (meet(ray, &metal, ship->tag))
    ray->ship = (brs_ship){(uint32_t)index, world->sources.slots[index].generation};
}

static bool ignores(const brs_world *world, const brs_ray *ray, brs_ship handle) {
  int index = brs_ship_find(world, handle), ignored = brs_ship_find(world, ray->ignored);
  if (index == BRS_NONE || brs_source_at(world, index)->tag & ray->ignored_tags)
    return true;
  while (index != ignored && brs_is_mounted(brs_source_at(world, index)))
    index = brs_source_at(world, index)->parent;
  return index == ignored;
}

static void try_hulk(const brs_world *world, brs_body handle, brs_ray *ray) {
  int index = brs_pool_find(&world->bodies, handle.index, handle.generation);
  const brs_body_record *hulk = index == BRS_NONE ? NULL : brs_body_at(world, index);
  if (!hulk || ray->ignores_hulks || hulk->tag & ray->ignored_tags || !brs_body_breakable(hulk))
    return;
  brs_metal metal = brs_metal_of_hulk(world, hulk);
  if (meet(ray, &metal, hulk->tag))
    ray->body = handle;
}

bool brs_world_cast_ray(const brs_world *world, brs_ray *ray) {
  if (!start(world, ray))
    return false;
  const brs_ray_targets *targets = list_targets(world);
  brs_box area = brs_box_union(brs_box_around(ray->from, 0), brs_box_around(ray->to, 0));
  for (const struct brs_ray_target *target = targets->items; target < targets->items + targets->count; target++) {
    double first, last;
    if (!brs_boxes_touch(target->box, area) || !brs_clip_line(ray->from, ray->to, target->box, &first, &last) ||
        first > ray->fraction)
      continue;
    if (target->body.generation != 0)
      try_hulk(world, target->body, ray);
    else if (!ignores(world, ray, target->ship))
      try_ship(world, (int)target->ship.index, ray);
  }
  return has_met(ray);
}

static void try_with_parts(const brs_world *world, int index, brs_ray *ray) {
  BRS_EACH_OWNED (part, world->sources, brs_source_at(world, index)->parts) {
    try_with_parts(world, part, ray);
  }
  try_ship(world, index, ray);
}

bool brs_ship_cast_ray(const brs_world *world, brs_ship ship, brs_ray *ray) {
  if (!start(world, ray) || brs_ship_find(world, ship) == BRS_NONE)
    return false;
  try_with_parts(world, (int)ship.index, ray);
  return has_met(ray);
}
