// The score, the map and the pilot's instruments.
#pragma once

#include "battle/battle.h"
#include "kit/draw.h"

// `camera` is the one that the battle was drawn with. Leaves the canvas looking at the overlay.
void hud_draw(const battle *scene, canvas *on, const brs_camera *camera, double time_rate);
