// The effects at the far end of a beam or a bolt.
//
// Until the host sets an end, they play from the beam's own source, as a [play] would. After that they play from a
// second source, which has the end's path, no script of its own, and the first source's settings.
#pragma once

#include "world/simulation/firing.h"

void brs_play_far_end(brs_world *world, const brs_task *task, const brs_firing *firing);

// Each is for after a change to the source: of its `end`, or of anything else that the host can set.
void brs_move_far_end(brs_world *world, const brs_source *source);
void brs_match_far_end(brs_world *world, const brs_source *source);
