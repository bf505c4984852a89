// Escape pods. They coast nose first, and land on the host's surfaces. A pod's angle is the heading of its nose.
#pragma once

#include "world/wreckage.h"

void brs_launch_pods(brs_world *world, const brs_firing *firing);

// When a body next looks for somewhere to land: BRS_NEVER for all but a flying pod in a world with surfaces.
int64_t brs_pod_next_tick_us(const brs_world *world, const brs_wreck *wreck);
void brs_steer_pod(brs_world *world, int index);
