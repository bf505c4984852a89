// A copy on disk of all unsaved edits, kept current, so that the next start can offer them back however this one ends.
//
// Each running editor has a journal of its own, and holds a lock beside it. A journal with no holder is an orphan.
#pragma once

#include "editor/model/model.h"

typedef struct journal {
  char *path;
  int lock;       // a file descriptor, or -1
  char *contents; // as last written or read; may be null
} journal;

journal journal_create(const char *folder); // writes nothing yet

// Does nothing if the edits are as they were. A failure is logged once.
void journal_update(journal *self, const workspace *work, brs_logger logger);

// Takes up an orphan of that folder. False if there is none.
bool journal_adopt(journal *out, const char *folder);

GStrv journal_paths(const journal *self); // of the files that it has edits to

// Each edit comes back as a step that can be undone. A file that has changed on disk since then is in conflict.
void journal_restore(const journal *self, model *into);

void journal_close(journal *self, bool keep); // takes a zeroed one
