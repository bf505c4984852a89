// What a shot meets, and what it does there. The world knows what is left of each hull, so the rays are its.
#pragma once

#include "battle/game.h"

typedef struct blow {
  const weapon *weapon;
  int owner;
  int mount, shot; // that a beam comes from, or that has landed; the other is NOBODY
  double heading, damage;
} blow;

// The first rock, enemy or, if asked, enemy hulk on the way.
contact trace(const game *state, int owner, brs_vec2 from, brs_vec2 to, bool meets_hulks);

// Moves a contact with a ship on to the last of its metal before `goal`.
contact sink_in(const game *state, contact met, brs_vec2 goal);

static inline bool is_bare(const game *state, int berth) {
  return berth != NOBODY && state->ships[berth].shield == 0;
}

void strike(game *state, contact met, blow cause);
