// What becomes of parts: they are shot off, and when their ship breaks up they fly off or stay on its hulk.
#pragma once

#include "world/parts.h"

// Makes a body of a living part, and returns it. Its own parts stay on that.
int brs_throw_part(brs_world *world, int part, brs_vec2 velocity, uint32_t seed);

// Of a ship that has just broken up, into the hulk pieces whose serials are above `serial`.
void brs_scatter_parts(brs_world *world, int ship, uint64_t serial, uint32_t seed);

// The parts that had stayed on a hulk piece fly off it. They may evict it.
void brs_shake_off_parts(brs_world *world, int body);
