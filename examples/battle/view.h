// Draws the battle. It reads the state, and never changes it.
#pragma once

#include "battle/battle.h"
#include "kit/studio.h"

void view_draw(const battle *scene, studio *tools, const brs_camera *camera);
