// The computer's pilots.
#pragma once

#include "battle/game.h"

#define TICKS_PER_THOUGHT 4

// Writes the ship's orders, which stand until its pilot's next thought.
void pilot_ship(game *state, ship *self);
