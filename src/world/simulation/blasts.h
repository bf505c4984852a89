// Starts fronts, and has them push the bodies that they cross.
#pragma once

#include "world/front.h"
#include "world/simulation/firing.h"

// Gives it its serial and its times, and raises `event` with its measures.
void brs_start_front(brs_world *world, brs_front front, double crossing_ms, brs_event event);

void brs_fire_shockwave(brs_world *world, const brs_firing *firing);
void brs_front_wake(brs_world *world, int index);
void brs_remove_front(brs_world *world, int index); // one that is spreading
void brs_forget_old_fronts(brs_world *world);
