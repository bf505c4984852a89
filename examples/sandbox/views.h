// One frame of each scene: takes the input, moves it on, and draws it.
#pragma once

#include "kit/window.h"
#include "sandbox/asteroids.h"
#include "sandbox/tnt.h"

void tnt_frame(tnt *scene, const input *now, studio *tools);
void asteroids_frame(asteroids *scene, const input *now, studio *tools);
