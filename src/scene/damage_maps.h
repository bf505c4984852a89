// The world's maps of damage, side by side in one texture. Each is sent when it differs from what is there.
#pragma once

#include "scene/upload.h"
#include "world/damage.h"

typedef struct brs_damage_copy {
  uint64_t frame; // in which it was last compared, or 0 if the texture does not have it
  brs_damage_cell cells[BRS_DAMAGE_CELLS];
} brs_damage_copy;

typedef struct brs_damage_maps {
  brs_damage_copy *copies; // by index in the world's pool
  int capacity;
  int room; // in the texture
} brs_damage_maps;

// Before a frame's first map is sent.
bool brs_fit_damage_maps(brs_damage_maps *maps, const brs_device *device, int count);

void brs_send_damage_map(brs_damage_maps *maps, const brs_device *device, const brs_world *world, int number,
                         uint64_t frame);
