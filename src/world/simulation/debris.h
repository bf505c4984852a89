// The [debris] step.
#pragma once

#include "world/simulation/firing.h"

void brs_spawn_debris(brs_world *world, const brs_firing *firing);
