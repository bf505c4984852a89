// What the host's calls on ships and on their parts share.
#pragma once

#include "world/source.h"

// Stale, but not zeroed, which to brs_instance_create would mean no ship. Its generation is 0 as any failure's is.
#define BRS_FAILED_SHIP ((brs_ship){UINT32_MAX, 0})

// Puts a mounted part at `place` on its ship, with all that rides on it.
void brs_seat_part(brs_world *world, brs_source *part, brs_frame place);
