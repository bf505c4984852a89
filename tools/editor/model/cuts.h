// The lines of [cuts]: runs of points on the grid of events, along which the ship comes apart.
#pragma once

#include "editor/model/list.h"

#define CUTS_SECTION "cuts"
#define MAX_CUT_POINTS 32

int cut_read(const GString *value, brs_vec2 points[MAX_CUT_POINTS]); // returns how many
void cut_move_point(GString *value, int index, brs_vec2 offset);

// Keeps the corners of a stroke of the mouse. Null if it is too short to be a cut.
list_entry *cuts_add(list *cuts, const brs_vec2 *stroke, int count);
