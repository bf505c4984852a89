#include <brisance/steering.h>

#include "base/maths.h"

double brs_heading_along(brs_vec2 velocity, double last_heading) {
  return brs_dot(velocity, velocity) > 0 ? brs_atan2(velocity.y, velocity.x) : last_heading;
}

brs_vec2 brs_launch(double heading, double speed) {
  return brs_mul(brs_direction(heading), speed);
}

double brs_turn_towards(double heading, double target, double max_turn) {
  return brs_wrap_angle(heading + brs_clamp(brs_wrap_angle(target - heading), -max_turn, max_turn));
}

int brs_nearest_surface(brs_vec2 position, const brs_circle *surfaces, int count, double range) {
  int nearest = -1;
  for (int i = 0; surfaces && i < count; i++) {
    brs_vec2 gap = brs_sub(position, surfaces[i].center);
    if (brs_max(fabs(gap.x), fabs(gap.y)) - surfaces[i].radius > range)
      continue; // spares most of the square roots
    double height = brs_length(gap) - surfaces[i].radius;
    if (nearest < 0 ? height <= range : height < range) {
      nearest = i;
      range = height;
    }
  }
  return nearest;
}

double brs_stand_on(brs_vec2 position, double up, const brs_circle *surfaces, int count, double range,
                    double max_turn) {
  int nearest = brs_nearest_surface(position, surfaces, count, range);
  if (nearest < 0)
    return up;
  return brs_turn_towards(up, brs_heading_along(brs_sub(position, surfaces[nearest].center), up), max_turn);
}
