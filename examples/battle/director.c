#include "battle/director.h"

#define OPENING_ZOOM 0.42
#define ACTION_ZOOM 1.6
#define CRUISER_LINGER 5.0 // seconds on a ship after its loss
#define FRIGATE_LINGER 3.0
#define FOE_RANGE 700.0
#define LEAN 0.22      // of the way from the subject to its nearest big foe
#define LOOK_AHEAD 0.3 // of the way from the player's ship to the pointer

void director_start(director *self, lens *view) {
  *self = (director){.subject = NOBODY, .zoom = ACTION_ZOOM};
  *view = (lens){.zoom = OPENING_ZOOM};
}

// Higher for a ship that is bigger, under fire, nearer to death, and nearer to the camera.
static double interest_in(const ship *candidate, const lens *view) {
  if (!candidate->alive || candidate->rank == FIGHTER)
    return 0;
  double remoteness = vec_distance(candidate->pose.position, view->center) / 1000;
  double peril = 1 / (candidate->hull + 0.15);
  return (candidate->rank == CRUISER ? 30 : 1) * peril * peril / (1 + remoteness + candidate->since_hit / 2);
}

// A new subject must be well ahead of the old, or the camera would dither between them.
static int pick_subject(const director *self, const game *state, const lens *view) {
  int best = self->subject;
  const ship *held = best == NOBODY ? NULL : &state->ships[best];
  if (held && !held->alive && held->since_hit < (held->rank == CRUISER ? CRUISER_LINGER : FRIGATE_LINGER))
    return best;
  double to_beat = held ? 2.2 * interest_in(held, view) : 0;
  for (int i = 0; i < SHIP_COUNT; i++) {
    double interest = interest_in(&state->ships[i], view);
    if (interest > to_beat) {
      best = i;
      to_beat = interest;
    }
  }
  return best;
}

// A living subject is framed with the fire that comes at it.
static brs_vec2 framing_of(const game *state, const ship *subject) {
  brs_vec2 at = subject->pose.position;
  int foe = subject->alive ? game_nearest_ship(state, at, enemy_of(subject), BIG_SHIPS, FOE_RANGE) : NOBODY;
  return foe == NOBODY ? at : vec_mix(at, state->ships[foe].pose.position, LEAN);
}

// A critically damped spring: it starts and stops gently.
static void glide(director *self, lens *view, brs_vec2 goal, double rate, double seconds) {
  brs_vec2 wanted = vec_scale(vec_sub(goal, view->center), rate);
  self->velocity = vec_mix(self->velocity, wanted, easing(4 * rate, seconds));
  view->center = vec_mul_add(view->center, self->velocity, seconds);
  view->zoom = mix(view->zoom, self->zoom, easing(rate / 2, seconds));
}

void director_film(director *self, const game *state, lens *view, double seconds) {
  if (state->player != NOBODY) {
    const ship *player = &state->ships[state->player];
    glide(self, view, vec_mix(player->pose.position, player->orders.aim, player->alive ? LOOK_AHEAD : 0), 5, seconds);
  } else if (!self->is_off) {
    self->subject = pick_subject(self, state, view);
    if (self->subject != NOBODY)
      glide(self, view, framing_of(state, &state->ships[self->subject]), 1.4, seconds);
  }
}
