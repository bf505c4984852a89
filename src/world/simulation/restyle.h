// Carries what the host does to an instance on to its bodies, its rings and its pods' trails.
#pragma once

#include "world/source.h"

// Gives them its tint and its layer, and multiplies their drawn size by `growth`.
void brs_restyle(brs_world *world, int instance, double growth);
void brs_hide_rings(brs_world *world, int instance);
void brs_erase_bodies_and_fronts(brs_world *world, int instance);

// `visit` may destroy the trail.
void brs_each_trail(brs_world *world, int instance, void (*visit)(brs_world *, int));
