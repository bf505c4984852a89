// Which way to point. A heading is an angle with 0 along +x. These give the same bits on every platform.
#ifndef BRISANCE_STEERING_H
#define BRISANCE_STEERING_H

#include <brisance/base.h>

typedef struct brs_circle {
  brs_vec2 center;
  double radius;
} brs_circle;

// The heading of `velocity`, or `last_heading` at rest.
BRS_API double brs_heading_along(brs_vec2 velocity, double last_heading);

// The velocity of something launched on `heading`.
BRS_API brs_vec2 brs_launch(double heading, double speed);

// Turns the short way, by at most `max_turn`. The result lies in [-pi, pi].
BRS_API double brs_turn_towards(double heading, double target, double max_turn);

// The index of the circle whose surface, not whose centre, is nearest and within `range`; or -1.
BRS_API int brs_nearest_surface(brs_vec2 position, const brs_circle *surfaces, int count, double range);

// Turns `up`, the heading from feet to head, to stand on the nearest surface. With none in range it is left alone.
BRS_API double brs_stand_on(brs_vec2 position, double up, const brs_circle *surfaces, int count, double range,
                            double max_turn);

#endif
