// Aiming and firing, and the flight of shots.
#pragma once

#include "battle/game.h"

#define PLAYER_MISSILE_RELOAD 1.5 // seconds

// Where to shoot from `origin` to hit a ship that holds its course.
brs_vec2 lead_point(brs_vec2 origin, const ship *prey, double shot_speed);

// The enemy near the player's pointer, which guns lean towards and missiles chase; or NOBODY.
int player_lock(const game *state);

// The share of its flight that a shot has left.
double shot_fuel(const shot *self);

void fire_weapons(game *state, int berth);
void move_shots(game *state);
