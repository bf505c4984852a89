#include "battle/director.h"

#define OPENING_ZOOM 0.42
#define ACTION_ZOOM 1.3
#define LINGER 6.5     // seconds on a ship after its loss
#define IN_DANGER 0.75 // of its hull, below which a ship is worth watching
#define LOOK_AHEAD 0.3 // of the way from the player's ship to the pointer

void director_start(director *self, lens *view) {
  *self = (director){.subject = NOBODY, .zoom = ACTION_ZOOM};
  *view = (lens){.zoom = OPENING_ZOOM};
}

// Higher for a ship that is bigger, nearer to death, and nearer to the camera.
static double interest_in(const ship *candidate, const lens *view) {
  if (!candidate->alive || candidate->rank == FIGHTER || candidate->hull > IN_DANGER)
    return 0;
  double remoteness = vec_distance(candidate->pose.position, view->center) / 1000;
  return (candidate->rank == CRUISER ? 5 : 1) / (candidate->hull + 0.1) / (1 + remoteness + candidate->since_hit);
}

// A new subject must be well ahead of the old, or the camera would dither between them.
static int pick_subject(const director *self, const game *state, const lens *view) {
  int best = self->subject;
  if (best != NOBODY && !state->ships[best].alive && state->ships[best].since_hit < LINGER)
    return best;
  double to_beat = best == NOBODY ? 0 : 2.5 * interest_in(&state->ships[best], view);
  for (int i = 0; i < SHIP_COUNT; i++) {
    double interest = interest_in(&state->ships[i], view);
    if (interest > to_beat) {
      best = i;
      to_beat = interest;
    }
  }
  return best;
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
      glide(self, view, state->ships[self->subject].pose.position, 1.1, seconds);
  }
}
