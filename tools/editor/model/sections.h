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

GArray *sections_read(const GString *text); // of section
bool section_find(const GString *text, const char *id, section *found);

// The value that the file gives, or the key's default if it gives none or a wrong one.
brs_value section_value(const GString *text, const section *step, const char *name);

// Roughly how long it plays after its delay. A [play] counts only its repeats.
double section_length_ms(const GString *text, const section *step);

// Keeps it from showing, and leaves the rest as it was: a hidden emitter's children still play.
void section_silence(GString *text, const section *step);

// Each returns the id of the section that it leaves.
const char *section_add(GString *text, brs_section kind);
const char *section_duplicate(GString *text, const section *step);
const char *section_rename(GString *text, const section *step, const char *label); // its sub-emitters follow
