// Edits to a selection of a hull's [explosions]. Lines that cannot be read as events are left alone.
#pragma once

#include "editor/model/list.h"

#define EVENT_GRID 256.0

typedef struct event {
  double ms;
  brs_vec2 grid;
  char effect[BRS_MAX_TEXT];
} event;

bool event_read(const list_entry *entry, event *read);

// The times of the first and the last, and the box around their places.
typedef struct event_extent {
  int count;
  double first_ms, last_ms;
  brs_box box;
} event_extent;

event_extent events_measure(const list *events, id_set *ids);

// Returns the new event's id.
const char *events_add(list *events, double ms, brs_vec2 grid, const char *effect);

// A group keeps its rhythm: it stops when its first event reaches 0 ms.
void events_shift(list *events, id_set *ids, double ms);
void events_stretch(list *events, id_set *ids, double factor); // from its first event
void events_move(list *events, id_set *ids, brs_vec2 offset);

typedef enum mirror_axis { MIRROR_LEFT_RIGHT, MIRROR_FORE_AFT } mirror_axis;
void events_mirror(list *events, id_set *ids, mirror_axis axis);

void events_set_effect(list *events, id_set *ids, const char *effect);
void events_set_option(list *events, id_set *ids, const char *name, const char *setting); // null removes it

// Lines that a hull file takes as they are.
char *events_copy(const list *events, id_set *ids);

// Takes any text with lines of events in it, and keeps their times. Leaves the new events in `ids`, and counts them.
int events_paste(list *events, id_set *ids, const char *text);
