// The host's rays.
#include "world/api/accept.h"
#include "world/broadphase.h"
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

// Whether a circle touches what is left of the ray.
static bool passes_near(const brs_ray *ray, brs_vec2 center, double radius) {
  brs_vec2 way = brs_sub(ray->point, ray->from), offset = brs_sub(center, ray->from);
  double along = brs_dot(offset, way), square = brs_dot(way, way);
  offset = along <= 0 ? offset : along >= square ? brs_sub(offset, way) : brs_mul_add(offset, way, -along / square);
  return brs_dot(offset, offset) <= radius * radius;
}

static bool rides_on(const brs_world *world, int index, int carrier) {
  while (index != carrier && brs_is_mounted(brs_source_at(world, index)))
    index = brs_source_at(world, index)->parent;
  return index == carrier;
}

static void try_ship(const brs_world *world, int index, int ignored, brs_ray *ray) {
  const brs_source *ship = brs_source_at(world, index);
  const brs_hull_data *data = ship->hull->data;
  const brs_motion *motion = &brs_path_segment_at(&world->segments, &ship->path, world->now_us)->motion;
  double radius = data->breakables.reach * data->unit * ship->base.scale;
  radius += fabs(ship->base.origin.x) + fabs(ship->base.origin.y); // a part's path is its ship's
  if (!passes_near(ray, brs_motion_position(motion, world->now_us), radius) || !brs_is_whole(ship) ||
      rides_on(world, index, ignored))
    return;
  brs_metal metal = brs_metal_of_ship(world, ship);
  if (meet(ray, &metal, ship->tag))
    ray->ship = (brs_ship){(uint32_t)index, world->sources.slots[index].generation};
}

static void try_hulks(const brs_world *world, brs_ray *ray) {
  brs_box area = brs_box_union(brs_box_around(ray->from, 0), brs_box_around(ray->point, 0));
  int count = brs_find_bodies(world, &area, BRS_HULK, world->found);
  for (int i = 0; i < count; i++) {
    const brs_body_record *hulk = brs_body_at(world, world->found[i].index);
    if (hulk->tag & ray->ignored_tags || !passes_near(ray, brs_body_position(hulk, world->now_us), hulk->radius) ||
        !brs_body_breakable(hulk))
      continue;
    brs_metal metal = brs_metal_of_hulk(world, hulk);
    if (meet(ray, &metal, hulk->tag))
      ray->body = brs_body_handle(world, world->found[i].index);
  }
}

bool brs_world_cast_ray(const brs_world *world, brs_ray *ray) {
  if (!start(world, ray))
    return false;
  int ignored = brs_ship_find(world, ray->ignored);
  for (int queue = BRS_LIVING_SHIPS; queue <= BRS_DYING_SHIPS; queue++)
    BRS_EACH_IN_QUEUE (index, world->sources, queue) {
      if (!(brs_source_at(world, index)->tag & ray->ignored_tags))
        try_ship(world, index, ignored, ray);
    }
  if (!ray->ignores_hulks &&
      world->bodies.queues[BRS_HULK_QUEUE].count + world->bodies.queues[BRS_HULK_QUEUE + 1].count > 0)
    try_hulks(world, ray);
  return has_met(ray);
}

static void try_with_parts(const brs_world *world, int index, brs_ray *ray) {
  BRS_EACH_OWNED (part, world->sources, brs_source_at(world, index)->parts) {
    try_with_parts(world, part, ray);
  }
  try_ship(world, index, BRS_NONE, ray);
}

bool brs_ship_cast_ray(const brs_world *world, brs_ship ship, brs_ray *ray) {
  if (!start(world, ray) || brs_ship_find(world, ship) == BRS_NONE)
    return false;
  try_with_parts(world, (int)ship.index, ray);
  return has_met(ray);
}
