// Turns a finished ship into its shot-up and its burnt-out selves.
#pragma once

#include "canvas.h"

// What shows when the skin is gone.
typedef enum Anatomy { ANATOMY_DECKS, ANATOMY_BONES } Anatomy;

// The room that one piece of a hulk may fill, on the 512 grid of a hull file. Pieces tile the grid.
typedef struct Piece {
  float left, top, right, bottom;
} Piece;

// Scorches and holes all over, within the same silhouette.
void shoot_up(Canvas *canvas, Anatomy anatomy, uint32_t seed);

// Chars the ship and tears it apart, so that each piece stays clear of the sides of its rectangle.
void burn_out(Canvas *canvas, Anatomy anatomy, uint32_t seed, const Piece *pieces, int count);

// Chars a fighter and breaks a different part off for each seed.
void wreck_fighter(Canvas *canvas, Anatomy anatomy, uint32_t seed);
