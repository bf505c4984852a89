// Notices when a file changes, appears or goes, without reading it.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct watch {
  GHashTable *stamps; // by path
  bool stirred;
} watch;

watch watch_create(void);
void watch_destroy(watch *self);

// Call it before reading the file. Its folder is watched too, for a file that appears in another letter case.
void watch_add(watch *self, const char *path);

// Tells of a change one call late, which gives a program that writes in place the time to finish.
bool watch_poll(watch *self);
