// Editors for colours, and for the stops of curves and gradients.
//
// A click adds a stop, a drag moves one, and the right button takes one away.
#pragma once

#include <brisance/authoring.h>

// Each returns true on a change.
bool color_swatch(brs_color *color, double width);
bool curve_editor(brs_curve *curve, double highest, brs_vec2 size);      // a tall one has a grid and figures
bool gradient_presets(brs_gradient *gradient, bool opens, bool is_ramp); // hangs from the last widget
bool gradient_editor(brs_gradient *gradient, double width);
