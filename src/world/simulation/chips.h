// A chip is a piece that a hit knocks off the edge of a ship. It is a shard that shows the cells with its label.
#pragma once

#include "world/simulation/hits.h"

// Labels the cells of the bite, and of whatever that severs, and launches them. The ship has a map. False, with nothing
// changed, if the mark is not on an edge or the ship would lose too much, or the seat of a part.
bool brs_chip_off(brs_world *world, int ship, const brs_mark *mark, uint32_t seed);
