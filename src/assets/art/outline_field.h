// A coarse map of the distance to a hull's outline, out to some way around it, for the shield that follows it.
#pragma once

#include "assets/art/breakable.h"

// A texel's channels have a mean of 0 this far inside the outline, and of 255 this far outside. The mean of four
// channels has finer steps than one, and still filters truly.
#define BRS_OUTLINE_RANGE 64.0

// The part of hull space that the map is stretched over.
brs_box brs_outline_field_box(const brs_breakables *breakables);

// Null if memory ran out.
brs_image *brs_outline_field_create(const brs_context *context, brs_image_table *table,
                                    const brs_breakables *breakables);
