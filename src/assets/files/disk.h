// The little that ISO C cannot do with files. Paths are UTF-8 with forward slashes, and "" is the current folder.
#pragma once

#include "assets/files/limits.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum brs_disk_kind { BRS_DISK_NOTHING, BRS_DISK_FOLDER, BRS_DISK_OTHER } brs_disk_kind;

// A symbolic link to a folder is not a folder.
brs_disk_kind brs_disk_kind_of(const char *path);

// The absolute path, with links followed.
bool brs_disk_real_path(const char *path, char real[BRS_MAX_PATH]);

// Null unless it is a regular file that may be read. It never waits, as opening a pipe would.
FILE *brs_disk_open(const char *path, uint64_t *size);

// Visits each name in a folder but "." and "..", until `visit` returns false.
void brs_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user);
