// Copies the selection as the lines that a file would have, and pastes such lines into what is being edited.
#pragma once

#include "editor/model/model.h"

char *selection_copy(const model *self);

// Takes any text, and adds what suits the mode: sections, events, or the lines of its list. Selects and counts them.
int selection_paste(model *self, const char *text);
