// A charge among blocks, on a deck with gravity. No OpenGL.
//
// The blast is the world's, and the blocks are Chipmunk's: one at distance d gets an impulse of force - d.
#pragma once

#include "sandbox/arena.h"

#define FIRST_FORCE 300.0
#define MOST_FORCE 1000.0
#define MAX_BLOCKS 200
#define BLOCK_SIDE 40.0
#define CHARGE_SIZE vec(44, 28)
#define DECK_Y 230.0 // y is down
#define WALL_X 610.0 // on either side

typedef enum material { WOOD, ICE, STONE, STEEL, MATERIALS } material;

typedef struct material_info {
  const char *name;
  double density; // the mass of a cube of BLOCK_SIDE
  double friction;
} material_info;

extern const material_info materials[MATERIALS];

typedef struct block {
  solid solid;
  material material;
  brs_vec2 size;
} block;

typedef struct tnt {
  arena arena;
  const brs_effect *fire;
  double force;
  block blocks[MAX_BLOCKS];
  int block_count;
  solid charge;        // with no body between a detonation and the next charge
  brs_vec2 last_place; // of the charge, where the next one appears
  double rearming;     // seconds until it does
  cpBody *hand;
  cpConstraint *grip; // of the hand on what it drags, or null
} tnt;

// Null after the assets' logger has said why.
tnt *tnt_create(brs_assets *assets);
void tnt_destroy(tnt *self);

void tnt_advance(tnt *self, int64_t elapsed_us);

void tnt_clear(tnt *self); // leaves only the charge
void tnt_reset(tnt *self); // builds the opening scene again, and keeps the force

// Within the walls. Null when there are MAX_BLOCKS.
block *tnt_add_block(tnt *self, material kind, brs_vec2 position, brs_vec2 size);

void tnt_set_force(tnt *self, double force);
void tnt_detonate(tnt *self);

// Grabs the charge or the block at `point`, if there is one; pulls it along; lets go.
bool tnt_grab(tnt *self, brs_vec2 point);
void tnt_drag(tnt *self, brs_vec2 point);
void tnt_release(tnt *self);
