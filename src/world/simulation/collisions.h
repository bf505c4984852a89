// Keeps solid bodies out of the host's circles and walls.
#pragma once

#include "world/contact.h"

// Turns it away from each surface that it is pressing on. False if there is none.
bool brs_bounce_body(brs_world *world, int index);

// Call when a track's shape has been set. If it has changed, sparks remember the old one, and it sweeps bodies aside.
void brs_surface_was_set(brs_world *world, int track, brs_capsule was);
