// Runs the timers. All that happens by itself happens from here.
#pragma once

#include "world/world.h"

void brs_run_until(brs_world *world, int64_t time_us);

// Runs every timer that is due by the present.
void brs_world_catch_up(brs_world *world);

// After a reload: points the bodies at the new files, and runs every live script again from its start, so that its
// emissions are theirs.
void brs_follow_reload(brs_world *world);

// Runs one source's script again from its start, for its emissions alone.
void brs_replay_source(brs_world *world, int index);
