// The lines of [hulks] and [targets]: a rectangle of a picture, and the emitters that are mounted on it.
#pragma once

#include "editor/model/list.h"

#define NEW_PATCH_REACH 16.0 // from a target to the sides of its first damage patch

typedef enum part_kind { PART_HULK, PART_TARGET } part_kind;

const char *part_section(part_kind kind);
double part_grid(part_kind kind); // the size of the grid that its numbers are on

typedef struct part {
  brs_vec2 point; // where a target is hit
  bool has_box;   // a hulk always has one; a target's is the patch of damage that it shows
  brs_box box;
  char emitter[BRS_MAX_TEXT]; // a target's own, or "" if it is off
  int mount_count;
} part;

typedef struct mount {
  brs_vec2 point;
  char effect[BRS_MAX_TEXT];
} mount;

bool part_read(part_kind kind, const GString *value, part *read);
bool part_read_mount(part_kind kind, const GString *value, int index, mount *read);

list_entry *parts_add_hulk(list *hulks, brs_box box);
list_entry *parts_add_target(list *targets, brs_vec2 point);

// These take a value that part_read accepts, and keep its numbers on the grid.
void part_move(part_kind kind, GString *value, brs_vec2 offset);       // with all that is on it
void part_set_box(part_kind kind, GString *value, const brs_box *box); // null takes a target's patch away
void part_set_emitter(GString *target, const char *effect);            // "" turns it off
void part_set_mount(part_kind kind, GString *value, int index, const mount *changed); // one past the last adds one
void part_remove_mount(GString *value, int index);
