// Loads a document afresh, as `brisance check` would, to list all that is wrong with it and all the files that it
// reads.
//
// A reload cannot serve for this, since it reports only on what has changed.
#pragma once

#include "editor/model/workspace.h"

typedef struct problem {
  brs_severity severity;
  char *file;
  int line;
  char *text;
  char *source; // the line itself, or ""
} problem;

typedef struct validation {
  GArray *problems;  // of problem, errors first
  GPtrArray *inputs; // paths, those that were looked for in vain too
  int errors, warnings;
} validation;

validation validation_run(const workspace *work, const document *doc, const char *root);
void validation_free(validation *self); // takes a zeroed one
