// The hulls and effects that there are to open: those in a mod's folders, and the stock ones.
#pragma once

#include "editor/model/workspace.h"

typedef struct catalog_entry {
  char *name; // without its extension
  char *path; // starts with "stock:" for a stock one
  char *description;
  brs_asset_kind kind;
  bool stock;
  unsigned version; // changes with its text
} catalog_entry;

// Of catalog_entry: each folder's in order of name, then those not yet saved, and the stock ones. A null ends
// `folders`.
GArray *catalog_scan(const workspace *work, const char *const *folders);

// False for text that has the sections of neither kind.
bool script_kind(const GString *text, brs_asset_kind *kind);

// The names in a folder, in the order of a file manager, without the hidden ones.
GPtrArray *folder_list(const char *folder);

bool names_a_picture(const char *path);
bool names_a_book(const char *path);
bool names_a_script(const char *path);
bool names_a_design(const char *path); // another tool's particles
