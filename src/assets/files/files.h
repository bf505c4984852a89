// Reads files from stock, from the host's reader or from disk, and only under a root. All paths are clean.
#pragma once

#include "assets/files/path.h"

#include <brisance/authoring.h>

// The names in the folders that have been listed, so that a load lists each only once.
typedef struct brs_listings {
  brs_arena arena;
  brs_map names; // from a folder and a name in any letter case, to the name on disk
} brs_listings;

// The files that the host's reader has, since a reader cannot be listed as a folder can.
typedef struct brs_file_list {
  brs_arena arena;
  const char **paths; // null until the host gives them
  int count;
  brs_map spellings; // from a path in any letter case, to the reader's
} brs_file_list;

// A failure changes nothing.
bool brs_file_list_set(brs_file_list *list, const brs_context *context, const char *const *paths, int count);

typedef struct brs_files {
  const brs_file_reader *reader;
  const brs_file_list *list;
  brs_arena *arena; // for paths
  const char *root; // null: only stock files may be read
  brs_listings *listings;
} brs_files;

typedef enum brs_file_status {
  BRS_FILE_READ,
  BRS_FILE_MISSING,
  BRS_FILE_OUTSIDE,
  BRS_FILE_UNREADABLE,
  BRS_FILE_TOO_BIG
} brs_file_status;

typedef struct brs_file {
  brs_file_status status;
  const char *path; // in the letter case that it really has
  brs_bytes bytes;
  uint64_t hash; // of the bytes
  enum { BRS_OWNER_NONE, BRS_OWNER_READER, BRS_OWNER_LIBRARY } owner;
} brs_file;

// A lack of memory shows as a failed arena.
brs_file brs_file_read(const brs_files *files, const char *path, size_t max_size);
void brs_file_close(const brs_files *files, brs_file *file);

// A hash of what a look for a file found.
uint64_t brs_file_state(const brs_file *file);

// The same place as a path that starts with the root, even if only one of the two is absolute; null if it is outside.
const char *brs_path_under_root(const brs_files *files, const char *path);

// The file of that name that lies least deep under the root, or null. `entries` counts what has been looked at.
const char *brs_search_root(const brs_files *files, const char *name, int *entries);

// Whether files come only from a reader that has no list, so that none can be searched for.
bool brs_files_are_unlisted(const brs_files *files);

// Shows the speller the names of a kind's stock files, or those of the .ini files in a folder.
struct brs_speller;
void brs_consider_stock(struct brs_speller *speller, brs_asset_kind kind);
void brs_consider_folder(struct brs_speller *speller, const brs_files *files, const char *folder);

// As in "stock:hulls/cruiser.ini".
const char *brs_stock_path(brs_arena *arena, brs_asset_kind kind, const char *name);

// As in "mods/red/flak.ini".
const char *brs_script_path(brs_arena *arena, const char *folder, const char *name);
