// What the host's calls on ships, their parts and their damage share.
#pragma once

#include "world/source.h"

// Stale, but not zeroed, which to brs_instance_create would mean no ship. Its generation is 0 as any failure's is.
#define BRS_FAILED_SHIP ((brs_ship){UINT32_MAX, 0})

// Puts a mounted part at `place` on its ship, with all that rides on it.
void brs_seat_part(brs_world *world, brs_source *part, brs_frame place);

// Starts a ship's script, unless it has started. With BRS_NONE for the tear, its damage and the seed choose.
bool brs_explode_at(brs_world *world, brs_ship ship, uint32_t seed, int tear, int64_t time_us);
