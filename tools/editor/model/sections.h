// The sections of an effect file that are steps: its emitters, glares, cues and so on.
#pragma once

#include "editor/model/ini.h"
#include "editor/model/workspace.h"

typedef struct section {
  const char *id; // interned: its header, and which occurrence of that it is
  int index;      // among all the file's headers
  brs_section kind;
  char label[BRS_MAX_TEXT];
} section;

// Where something lies in the world, how it is turned, in degrees, and how long its unit is.
typedef struct axes {
  brs_vec2 origin;
  double angle, scale;
} axes;

brs_vec2 axes_to_world(axes place, brs_vec2 point);
brs_vec2 axes_from_world(axes place, brs_vec2 point);

GArray *sections_read(const GString *text);                      // of section
GArray *sections_of_kind(const GString *text, brs_section kind); // BRS_SECTION_STEP takes every step
bool section_find(const GString *text, const char *id, section *found);

GArray *sections_with_children(const GString *text, id_set *ids);                     // in the file's order
int section_parent(const GString *text, const GArray *sections, const section *step); // its place among them, or -1

const brs_key *section_key(const section *step, const char *name); // null if it takes none of that name
GStrv split_follower(const char *name); // the key and the input of "KEY by INPUT"; one string for any other name
bool key_names_a_file(const brs_key *key);
bool key_takes_label(const section *step, const char *name); // as its default

// The value that the file gives, or the key's default if it gives none or a wrong one.
brs_value section_value(const GString *text, const section *step, const char *name);

void section_set(GString *text, const section *step, const char *name, brs_value value);
axes section_axes(const GString *text, const section *step, axes effect);

// Keeps each relative path of a picture true when the text changes folder. A null `to` makes them absolute.
void sections_move_paths(GString *text, const char *from, const char *to);

// Roughly how long it plays after its delay. A [play] counts only its repeats.
double section_length_ms(const GString *text, const section *step);

// Keeps it from showing, and leaves the rest as it was: a hidden emitter's children still play.
void section_silence(GString *text, const section *step);

// Each returns the id of the section that it leaves.
const char *section_add(GString *text, brs_section kind);
const char *section_add_child(GString *text, const section *parent);
const char *section_copy(GString *text, const GString *source, const section *step); // `source` may be `text`
const char *section_rename(GString *text, const section *step, const char *label);   // its sub-emitters follow
