// Lettering for the cells of a sheet.
#pragma once

#include "common/picture.h"

typedef enum label_corner { LABEL_TOP_LEFT, LABEL_BOTTOM_LEFT } label_corner;

// One line of UTF-8, light on a dark plate, sized to suit the cell and cut off at its edge.
void label_draw(picture *cell, label_corner corner, const char *text);

// Rules the cell's right and bottom edges, to part it from its neighbours.
void label_rule(picture *cell);
