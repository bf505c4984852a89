#include "world/contact.h"

// These two bound the bounces of a body that is wedged.
#define SHORTEST_FLIGHT_US 250
#define SLOWEST_APPROACH 1e-3 // in radii a second

bool brs_is_pressing(const brs_body_record *body, brs_pose pose, brs_capsule shape, brs_vec2 *normal) {
  return shape.radius >= 0 && brs_capsule_gap(shape, pose.position, normal) <= body->radius &&
         brs_dot(pose.velocity, *normal) < -SLOWEST_APPROACH * body->radius;
}

// How far it gets before it meets any surface within `most`.
static double free_way(const brs_world *world, const brs_body_record *body, brs_pose pose, double most) {
  brs_vec2 heading = brs_mul(pose.velocity, 1 / brs_length(pose.velocity)), normal;
  brs_box area = brs_box_around(pose.position, most + body->radius);
  double way = INFINITY;
  for (int track = 0; track < brs_track_count(world->surface_count, world->wall_count); track++) {
    brs_capsule shape = brs_surface_now(world, track);
    if (shape.radius < 0 || !brs_boxes_touch(area, brs_capsule_box(shape)))
      continue;
    if (brs_is_pressing(body, pose, shape, &normal))
      return 0;
    shape.radius += body->radius;
    if (brs_capsule_gap(shape, pose.position, &normal) > 0)
      way = brs_min(way, brs_capsule_cast(shape, pose.position, heading));
  }
  return way;
}

// The inverse of brs_motion_travel, short of the stop.
static double seconds_to_travel(const brs_motion *motion, double travel) {
  double left = sqrt(sqrt(brs_max(1 - 4 * motion->slowing * travel, 0)));
  return 4 * travel / ((1 + left) * (1 + left * left));
}

int64_t brs_next_contact_us(const brs_world *world, const brs_body_record *body) {
  if (!brs_is_solid(world, body))
    return BRS_NEVER;
  brs_motion motion = brs_motion_from(&body->motion, brs_later(world->now_us, body->motion.start_us));
  double speed = brs_length(motion.pose.velocity);
  if (speed <= SLOWEST_APPROACH * body->radius)
    return BRS_NEVER;
  double most = speed * brs_motion_travel(&motion, brs_seconds(BRS_CONTACT_TICK_US));
  double way = free_way(world, body, motion.pose, most);
  if (way >= most)
    return motion.start_us + BRS_CONTACT_TICK_US;
  return motion.start_us + brs_later((int64_t)ceil(1e6 * seconds_to_travel(&motion, way / speed)), SHORTEST_FLIGHT_US);
}
