// The rows of the timeline, and the edits that are the same for a hull's events and an effect's sections.
#pragma once

#include "editor/model/desk.h"
#include "editor/model/events.h"

void lanes_read(desk *self);

// Whose lanes they are: the effect's in MODE_EFFECT, and otherwise the hull's. The document may be null.
id_set *lanes_selection(const desk *self);
const lane *lanes_at(const desk *self, int index);
const lane *lanes_first_selected(const desk *self); // null if none is
void lanes_select_all(desk *self);

// Of the selection. A group stops when its first reaches the start.
void lanes_shift(desk *self, double ms);
void lanes_stretch(desk *self, double factor);

// Adds the selection to `set`, the document's muted or soloed ones, or takes it out if it is all in already.
void lanes_toggle(desk *self, id_set *set);

// These take the hulk's pieces and the targets too, in their modes.
void selection_delete(desk *self);
void selection_duplicate(desk *self);

// Adds an event at the playhead, and selects it.
void selection_add_event(desk *self, brs_vec2 grid, const char *effect);
void selection_move(desk *self, brs_vec2 offset);
void selection_mirror(desk *self, mirror_axis axis);
char *selection_copy(const desk *self);
int selection_paste(desk *self, const char *text); // returns how many events it found

// Each takes the grid of its own section, and selects what it adds. A new target smokes and sparks.
void selection_add_hulk(desk *self, brs_box box);
void selection_add_target(desk *self, brs_vec2 grid);

// Puts a stock emitter on a piece or a target, as the mode says.
void desk_add_mount(desk *self, const char *id, brs_vec2 grid);

// A hull with no events plays a stock script. This writes those events into it.
void adopt_default_events(desk *self);
