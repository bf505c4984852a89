// Who plays which effect, and the edits that point them at another.
#pragma once

#include "editor/model/model.h"

// Where the hull plays the active effect, itself or through others: at a selected event if one does, or else at the
// first.
effect_use uses_find(const model *self);

// The other hulls of the folder that play the active effect, as "a, b"; "" if there are none.
char *uses_name_sharers(const model *self);

// Gives the hull its own copy of the active effect, and of each effect that leads there, and opens that copy.
bool uses_make_unique(model *self);

// Points what the active effect was opened from at its new path.
void uses_follow_move(model *self, const char *old_path);

// Adds an event that plays the active effect, at the playhead and in the middle of the ship.
void uses_add_event(model *self);
