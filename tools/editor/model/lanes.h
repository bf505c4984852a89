// The rows of the timeline, and the edits that are the same for a hull's events and an effect's sections.
#pragma once

#include "editor/model/events.h"
#include "editor/model/model.h"

void lanes_read(model *self);

// Whose lanes they are: the effect's in MODE_EFFECT, and otherwise the hull's. The document may be null.
id_set *lanes_selection(const model *self);
const lane *lanes_at(const model *self, int index);
const lane *lanes_first_selected(const model *self);      // null if none is
bool selected_section(const model *self, section *found); // the first; by the text, which the lanes may lag
void lanes_select_all(model *self);

// Of the selection. A group stops when its first reaches the start.
void lanes_shift(model *self, double ms);
void lanes_stretch(model *self, double factor);

// An event's name is the comment on its line, and a section's is its label. Selects the lane.
void lanes_rename(model *self, const char *id, const char *title);

// Adds the selection to `set`, the document's muted or soloed ones, or takes it out if it is all in already.
void lanes_toggle(model *self, id_set *set);

// These take the hulk's pieces and the targets too, in their modes.
void selection_delete(model *self);
void selection_duplicate(model *self);

// Adds an event at the playhead, and selects it.
void selection_add_event(model *self, brs_vec2 grid, const char *effect);
void selection_move(model *self, brs_vec2 offset);
void selection_mirror(model *self, mirror_axis axis);

// Each takes the grid of its own section, and selects what it adds. A new target smokes and sparks.
void selection_add_hulk(model *self, brs_box box);
void selection_add_target(model *self, brs_vec2 grid);

// Puts a stock emitter on a piece or a target, as the mode says.
void model_add_mount(model *self, const char *id, brs_vec2 grid);

// A hull with no events plays a stock script. This writes those events into it; any other is left alone.
void adopt_default_events(model *self);
