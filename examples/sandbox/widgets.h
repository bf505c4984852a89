// Buttons and sliders that are drawn and read in one call. The canvas must be looking at the overlay.
#pragma once

#include "kit/window.h"

// `key` presses it too. Its caption may be null.
bool button(canvas *on, const input *now, quad box, int key, const char *label, const char *caption, uint32_t color);

// Returns the share, from 0 to 1, which follows the pointer during a drag that began on the box.
double slider(canvas *on, const input *now, quad box, double share);

// Whether the left button last went down on this box of the overlay.
bool pressed_on(const input *now, quad box);
