// Runs the timers. All that happens by itself happens from here.
#pragma once

#include "world/world.h"

void brs_run_until(brs_world *world, int64_t time_us);

// Runs every timer that is due by the present.
void brs_world_catch_up(brs_world *world);

// After a reload: runs every live script again from its start, so that its emissions are those of the new files.
void brs_replay_scripts(brs_world *world);
