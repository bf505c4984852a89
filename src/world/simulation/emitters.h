// Starts and ends emissions.
#pragma once

#include "world/emission.h"
#include "world/simulation/firing.h"

void brs_emit(brs_world *world, const brs_firing *firing);
void brs_emission_schedule_end(brs_world *world, int index);
void brs_emission_end(brs_world *world, int index);
void brs_drop_emissions(brs_world *world, int source); // with their references, but without finishing the source

// Lets the world's memory of surfaces shorten when the sparks that needed it have gone. Call before adding to it.
void brs_review_surface_memory(brs_world *world);
