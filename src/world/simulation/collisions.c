#include "world/simulation/collisions.h"

#include "world/broadphase.h"
#include "world/simulation/dynamics.h"
#include "world/simulation/emitters.h"

bool brs_bounce_body(brs_world *world, int index) {
  const brs_body_record *body = brs_body_at(world, index);
  if (!brs_is_solid(world, body))
    return false;
  brs_pose pose = brs_body_pose(body, world->now_us);
  bool bounces = false;
  for (int track = 0; track < brs_track_count(world->surface_count, world->wall_count); track++) {
    brs_vec2 normal;
    if (!brs_is_pressing(body, pose, brs_surface_now(world, track), &normal))
      continue;
    pose.velocity = brs_mul_add(pose.velocity, normal, -(1 + world->bounciness) * brs_dot(pose.velocity, normal));
    bounces = true;
  }
  if (body->aligned)
    pose.angle = brs_heading_along(pose.velocity, pose.angle);
  if (bounces)
    brs_set_body_motion(world, index, world->now_us, pose);
  return bounces;
}

// A body gives way by no more than the surface has moved, so one that was made inside it is not thrown out.
static void sweep(brs_world *world, int index, brs_capsule shape, double moved) {
  const brs_body_record *body = brs_body_at(world, index);
  brs_pose pose = brs_body_pose(body, world->now_us);
  brs_vec2 normal;
  double gap = brs_capsule_gap(shape, pose.position, &normal) - body->radius;
  if (gap < 0 && moved > 0) {
    pose.position = brs_mul_add(pose.position, normal, brs_min(-gap, moved));
    brs_set_body_motion(world, index, world->now_us, pose);
  } else if (gap < brs_length(pose.velocity) * brs_seconds(BRS_CONTACT_TICK_US)) {
    brs_schedule_body(world, index);
  }
}

void brs_surface_was_set(brs_world *world, int track, brs_capsule was) {
  brs_capsule shape = brs_surface_now(world, track);
  double moved =
      brs_max(brs_distance(was.from, shape.from), brs_distance(was.to, shape.to)) + fabs(shape.radius - was.radius);
  if (moved == 0)
    return;
  brs_review_surface_memory(world);
  if (world->surface_memory_us > 0)
    brs_remember_surface(world, (brs_past_surface){track, world->now_us, was});
  if (shape.radius < 0 || !world->solid_kinds)
    return;
  double ahead = brs_bound_on(world, BRS_TOP_SPEED) * brs_seconds(BRS_CONTACT_TICK_US);
  brs_box area = brs_capsule_box((brs_capsule){shape.from, shape.to, shape.radius + ahead});
  int count = brs_find_bodies(world, &area, world->solid_kinds, world->found);
  for (int i = 0; i < count; i++)
    if (!brs_body_at(world, world->found[i].index)->driven)
      sweep(world, world->found[i].index, shape, was.radius < 0 ? 0 : moved);
}
