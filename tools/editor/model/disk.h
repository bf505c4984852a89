// Keeps documents in step with their files. No change on either side is overwritten unasked.
#pragma once

#include "editor/model/workspace.h"

// Takes up a change on disk as a step that can be undone or, under unsaved edits, as the document's `conflict`.
void disk_sync(workspace *work, document *doc);

// The two ways to settle a conflict. After the second, a save replaces what is on disk.
void disk_take_theirs(workspace *work, document *doc);
void disk_keep_mine(document *doc);

// Atomic. False after logging why, or on finding a conflict.
bool disk_save(workspace *work, document *doc, brs_logger logger);

// Replaces whatever is at `path`, where no other document may be open. Of the `inputs` that the document reads, those
// under its old folder come along, but replace nothing.
bool disk_save_as(workspace *work, document *doc, const char *path, GPtrArray *inputs, brs_logger logger);

// ---- Paths

char *path_from(const char *folder, const char *path); // relative, unless on another drive; both are absolute

// "stem.ini" for number 1, and then "stem_2.ini" and so on; and the first of those that is neither open nor on disk.
char *numbered_path(const char *folder, const char *stem, int number, const char *extension);
char *unused_path(const workspace *work, const char *folder, const char *stem, const char *extension);

// What follows `folder` and its slash; null for a path outside it.
const char *path_within(const char *folder, const char *path);
