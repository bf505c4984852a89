// Each pilot sums its urges, which are vectors about 1 long, and steers along the result.
#include "battle/pilot.h"

#include "battle/weapons.h"

#define RAIDER_SHARE 0.3 // of the fighters, at any time, go for big ships

static void pick_prey(game *state, ship *self) {
  bool wants_big = self->rank != FIGHTER || random_unit(&state->random) < RAIDER_SHARE;
  unsigned ranks = self->rank == CRUISER ? 1u << CRUISER : wants_big ? BIG_SHIPS : 1u << FIGHTER;
  self->prey = game_nearest_ship(state, self->pose.position, enemy_of(self), ranks, FIELD_SIZE.x);
  self->patience = random_between(&state->random, 2, 5);
}

// Dives at its prey, breaks away when it is close, and comes round again.
static brs_vec2 urge_to_strafe(game *state, ship *self, const ship *prey) {
  double distance = vec_distance(self->pose.position, prey->pose.position) - radius_of(prey);
  if (self->evading <= 0 && distance < class_of(self)->standoff)
    self->evading = random_between(&state->random, 0.7, 1.5);
  if (self->evading > 0)
    return vec_add(brs_launch(self->pose.angle, 1),
                   vec_scale(vec_unit(vec_sub(self->pose.position, prey->pose.position)), 0.8));
  brs_vec2 mark = lead_point(self->pose.position, prey, class_of(self)->mounts[0].weapon->speed);
  return vec_unit(vec_sub(mark, self->pose.position));
}

// Closes to its standoff, then circles with its broadside to the prey.
static brs_vec2 urge_to_circle(const ship *self, const ship *prey) {
  double bearing = heading_to(self->pose.position, prey->pose.position);
  double distance = vec_distance(self->pose.position, prey->pose.position) - radius_of(prey);
  double slant = clamp(2 - distance / class_of(self)->standoff, 0, 1.4) * QUARTER_TURN;
  return brs_launch(bearing + copysign(slant, angle_between(bearing, self->pose.angle)), 1);
}

// Grows from nothing at `margin` off the circle to 1 at its edge.
static brs_vec2 urge_away(brs_vec2 point, brs_circle obstacle, double margin) {
  if (!vec_within(point, obstacle.center, obstacle.radius + margin))
    return vec(0, 0);
  double height = vec_distance(point, obstacle.center) - obstacle.radius;
  return vec_scale(vec_unit(vec_sub(point, obstacle.center)), fmin(1 - height / margin, 1));
}

static brs_vec2 urge_to_keep_clear(const game *state, const ship *self) {
  double radius = radius_of(self);
  brs_vec2 ahead = pose_point(self->pose, vec(0.5 * radius + 0.25 * class_of(self)->speed, 0)), sum = {0, 0};
  for (int i = 0; i < ASTEROID_COUNT; i++)
    sum = vec_mul_add(sum, urge_away(ahead, state->asteroids[i], radius + 70), 3);
  for (int i = 0; i < SHIP_COUNT; i++) {
    const ship *other = &state->ships[i];
    if (other != self && other->alive && (other->rank == FIGHTER) == (self->rank == FIGHTER))
      sum = vec_add(sum, urge_away(self->pose.position, (brs_circle){other->pose.position, radius_of(other) + radius},
                                   2 * radius));
  }
  return sum;
}

static brs_vec2 urge_to_return(const ship *self) {
  const double near = 1100, far = 2000;
  return vec_scale(vec_unit(self->pose.position), -2 * smoothstep(near, far, vec_length(self->pose.position)));
}

void pilot_ship(game *state, ship *self) {
  self->patience -= TICKS_PER_THOUGHT * TICK;
  self->evading -= TICKS_PER_THOUGHT * TICK;
  if (self->patience <= 0 || self->prey == NOBODY || !state->ships[self->prey].alive)
    pick_prey(state, self);

  brs_vec2 urge = vec_add(urge_to_keep_clear(state, self), urge_to_return(self));
  if (self->prey != NOBODY) {
    const ship *prey = &state->ships[self->prey];
    urge = vec_add(urge, self->rank == FIGHTER ? urge_to_strafe(state, self, prey) : urge_to_circle(self, prey));
  }
  double heading = brs_heading_along(urge, self->pose.angle);
  double easing_off = 0.5 * fabs(angle_between(self->pose.angle, heading)) / BRS_PI; // to turn more tightly
  if (self->rank != FIGHTER && self->prey != NOBODY)                                 // to steady its guns
    easing_off += 0.45 * smoothstep(2, 1.2,
                                    vec_distance(self->pose.position, state->ships[self->prey].pose.position) /
                                        class_of(self)->standoff);
  self->orders = (orders){.heading = heading, .thrust = {1 - easing_off, 0}, .guns = true, .missiles = true};
}
