// The stock files of release 0.1 as a user's own copies, which a test may edit on their way in.
#pragma once

#include "support.h"

// Puts `text` in place of the first `find` in each file of a folder that has it. An empty `find` is the file's start.
typedef struct edit {
  const char *folder, *find, *text;
} edit;

// `edits` ends with a null folder. The hulls' pictures are today's, since they are too large to keep twice.
brs_assets *assets_with_copies(const edit *edits, test_log *log);
brs_hull *load_copied_hull(brs_assets *assets, const char *name);

// The caller frees `data`. Text is followed by a zero that `size` does not count. Null if there is no such file.
brs_bytes read_fixture(const char *folder, const char *name);
