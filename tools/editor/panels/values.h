// A widget for any key of the key table.
#pragma once

#include "editor/app.h"

#define MAX_VALUE_TEXT 512
#define SMALL_BUTTON 24.0
#define RESET_WIDTH 16.0 // of the button at the end of a key's row

typedef struct key_edit {
  bool changed;
  const char *text; // what to write, or null to take the key out; lasts for the frame
} key_edit;

// A row with the key's name, help and value. `written` is what the file has, and `fallback` what counts without it;
// both may be null.
key_edit key_row(app *self, const brs_key *key, const char *written, const char *fallback);

// A list of the effects that the hull can play. `none`, unless it is null, labels an entry that gives "".
bool effect_field(app *self, const char *id, double width, char name[BRS_MAX_TEXT], const char *none);

// The same, and a button that opens the effect. Takes the rest of the row.
bool effect_field_with_button(app *self, char name[BRS_MAX_TEXT], const char *none);

// Both continue the row.
bool small_button(const char *icon, const char *label, bool on, const char *title);
bool reset_button(void);

bool picture_field(app *self, const brs_key *key, double width, char name[BRS_MAX_TEXT]);
void book_preview(app *self, const char *name);
void picture_preview(app *self, const char *name, brs_vec2 frames); // with the grid of its frames
