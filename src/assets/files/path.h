// Paths as text. A clean path has forward slashes, no ".", and ".." only at its start; "" is the current folder.
#pragma once

#include "base/arena.h"

#define BRS_STOCK "stock:"

// No dot and no slash, as in "cruiser".
bool brs_is_bare_name(const char *text);
bool brs_path_is_stock(const char *path);
bool brs_path_is_absolute(const char *path); // as a stock one is

// The clean form of `path`, which starts from the clean `folder` unless it is absolute.
const char *brs_path_join(brs_arena *arena, const char *folder, const char *path);

// These take clean paths.
const char *brs_path_folder(brs_arena *arena, const char *path);
const char *brs_path_file_name(const char *path);

// The part of `path` below `folder`, or null if it is not inside.
const char *brs_path_within(const char *folder, const char *path);
