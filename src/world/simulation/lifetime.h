// Makes, stops and destroys sources, and attaches them to ships and bodies.
#pragma once

#include "world/source.h"

// With one reference to it, evicting if need be. Only a ship can be refused, with BRS_NONE.
int brs_source_create(brs_world *world, bool is_ship, brs_motion motion);

// Moves a source from the pool of ships to that of effects.
void brs_join_effects(brs_world *world, int index);

// Frees nothing at once: it sets timers for this instant, so it is safe in the middle of other work.
void brs_source_stop(brs_world *world, int index);

void brs_drop_part(brs_world *world, int index); // as safe; it goes without a word to the host

void brs_source_destroy(brs_world *world, int index);
void brs_source_finish(brs_world *world, int index); // tells the host first

// ---- Attachments: effects whose paths copy that of a ship or a body

void brs_attach(brs_world *world, int index, brs_parent_kind parent_kind, int parent);
int brs_create_on_ship(brs_world *world, int ship); // makes a source there; the ship must be whole
void brs_detach(brs_world *world, int index);
void brs_move_attached(brs_world *world, const brs_list *attached, brs_pose pose);
void brs_jump_attached(brs_world *world, const brs_list *attached, brs_motion motion);
void brs_detach_all(brs_world *world, const brs_list *attached); // they stop, and coast on by themselves
