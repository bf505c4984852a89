// The computer's pilots.
#pragma once

#include "battle/game.h"

// Writes the ship's orders for this tick.
void pilot_ship(game *state, ship *self);
