// Editors for colours, and for the stops of curves and gradients.
//
// A click adds a stop, a drag moves one, and the right button takes one away.
#pragma once

#include <brisance/authoring.h>

// Each returns true on a change.
bool color_swatch(brs_color *color, double width);
bool curve_editor(brs_curve *curve, double highest, double width);
bool gradient_editor(brs_gradient *gradient, double width);
