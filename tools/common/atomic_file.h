// Writes a file whole or not at all: the bytes go to a hidden file beside it, which then takes its name.
//
// A file that is replaced keeps its permissions, and a symbolic link stays one. Every failure is logged.
#pragma once

#include <stdio.h>

#include <brisance/base.h>

typedef struct atomic_file {
  FILE *stream;
  char *path;
  char *temporary; // for a child process to write to; null if `path` is a device or a pipe
  brs_logger logger;
} atomic_file;

bool atomic_open(atomic_file *out, const char *path, brs_logger logger);

// Puts all that was written on the disk, still under the hidden name. A failure closes it.
bool atomic_flush(atomic_file *self);

// Both close it. Committing fails if any write did, and then the old file stays. Aborting a closed one does nothing.
bool atomic_commit(atomic_file *self);
void atomic_abort(atomic_file *self);

bool atomic_write(const char *path, const void *bytes, size_t size, brs_logger logger);
