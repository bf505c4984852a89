// Films a battle with no display.
#pragma once

#include "battle/battle.h"

typedef struct recording {
  const char *folder; // gets 0000.png, 0001.png and so on; it is made if need be
  int frames, fps;
  int width, height;
} recording;

// False after logging why.
bool record_battle(battle *scene, const brs_assets *assets, recording plan);
