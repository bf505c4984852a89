#include "world/parts.h"

#include <string.h>

int brs_part_depth(const brs_world *world, const brs_source *ship) {
  int depth = 0;
  for (; brs_is_mounted(ship) && depth <= BRS_MAX_PART_DEPTH; depth++)
    ship = brs_source_at(world, ship->parent);
  return depth;
}

brs_body_record brs_part_as_body(const brs_world *world, const brs_source *part, brs_pose on_path) {
  const brs_hull_data *data = part->hull->data;
  const brs_footprint *whole = &data->breakables.items[0].whole;
  brs_frame frame = brs_frame_on(on_path, brs_source_offset(world, part));
  brs_vec2 position = brs_frame_point(frame, whole->center);
  brs_body_record body = brs_make_body(world, BRS_HULK, part->seed);
  body.motion.pose = (brs_pose){position, frame.angle, brs_velocity_at(on_path, position), on_path.spin};
  body.mirrored = frame.mirrored;
  body.scale = frame.scale;
  body.radius = whole->radius * frame.scale;
  body.mass = data->breakup.hulk_mass;
  body.drag = data->breakup.hulk_drag;
  body.tag = part->tag;
  body.tint = part->team;
  body.hull = part->hull;
  body.piece_center = whole->center;
  body.damage = part->damage;
  memcpy(body.damaged, part->damaged, sizeof body.damaged);
  return body;
}
