// Finds a file in any letter case, checks that it is under the root, and reads it.
#include "assets/files/files.h"

#include "assets/files/disk.h"
#include "assets/files/text.h"
#include "base/embedded.h"
#include "base/hash.h"

#include <string.h>

#define SCRIPT_EXTENSION ".ini"

static const char *stock_folder(brs_asset_kind kind) {
  return kind == BRS_ASSET_HULL ? "hulls/" : "effects/";
}

static const brs_embedded_file *find_stock(const char *path) {
  const char *inside = brs_path_is_stock(path) ? path + strlen(BRS_STOCK) : path;
  for (const brs_embedded_file *file = brs_stock_files; file->path; file++)
    if (brs_same_word(file->path, inside))
      return file;
  return NULL;
}

brs_bytes brs_stock_file(const char *path) {
  const brs_embedded_file *file = path ? find_stock(path) : NULL;
  return file ? (brs_bytes){file->data, file->size} : (brs_bytes){NULL, 0};
}

// The length of a script's name without its extension; 0 for any other file.
static size_t script_stem(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot && brs_same_word(dot, SCRIPT_EXTENSION) && !strchr(name, '/') ? (size_t)(dot - name) : 0;
}

const char *brs_stock_name(brs_asset_kind kind, int index) {
  for (const brs_embedded_file *file = brs_stock_files; file->path; file++) {
    const char *name = brs_after(file->path, stock_folder(kind));
    if (name && script_stem(name) && index-- == 0)
      return file->stem;
  }
  return NULL;
}

const char *brs_stock_file_at(int index) {
  const brs_embedded_file *file = brs_stock_files;
  for (; file->path && index != 0; index--)
    file++;
  return file->path;
}

const char *brs_stock_path(brs_arena *arena, brs_asset_kind kind, const char *name) {
  return brs_arena_format(arena, BRS_STOCK "%s%s" SCRIPT_EXTENSION, stock_folder(kind), name);
}

const char *brs_script_path(brs_arena *arena, const char *folder, const char *name) {
  return brs_path_join(arena, folder, brs_arena_format(arena, "%s" SCRIPT_EXTENSION, name));
}

void brs_consider_stock(brs_speller *speller, brs_asset_kind kind) {
  const char *name;
  for (int i = 0; (name = brs_stock_name(kind, i)); i++)
    brs_speller_consider(speller, name, strlen(name));
}

static bool uses_disk(const brs_files *files) {
  return files->root && (!files->reader->open || files->reader->overlay);
}

bool brs_files_are_unlisted(const brs_files *files) {
  return files->root && !uses_disk(files) && !files->list->paths;
}

static bool really_outside(const brs_files *files, const char *path) {
  char root[BRS_MAX_PATH], real[BRS_MAX_PATH];
  return !brs_disk_real_path(files->root, root) || (brs_disk_real_path(path, real) && !brs_path_within(root, real));
}

static bool consider_entry(void *speller, const char *name) {
  if (((brs_speller *)speller)->distance != 1) // nothing misspelt is nearer
    brs_speller_consider(speller, name, script_stem(name));
  return true;
}

void brs_consider_folder(brs_speller *speller, const brs_files *files, const char *folder) {
  if (uses_disk(files) && !really_outside(files, folder))
    brs_disk_list(folder, consider_entry, speller);
  for (int i = 0; i < files->list->count; i++) {
    const char *name = brs_path_within(folder, files->list->paths[i]);
    if (name)
      consider_entry(speller, name);
  }
}

const char *brs_path_under_root(const brs_files *files, const char *path) {
  if (brs_path_is_stock(path) || (files->root && brs_path_within(files->root, path)))
    return path;
  // A server's name is never looked up, since on Windows that alone would connect to it.
  if (!uses_disk(files) || brs_after(path, "//"))
    return NULL;
  char root[BRS_MAX_PATH], folder[BRS_MAX_PATH];
  if (!brs_disk_real_path(files->root, root) || !brs_disk_real_path(brs_path_folder(files->arena, path), folder))
    return NULL;
  const char *rest = brs_path_within(root, folder);
  if (!rest)
    return NULL;
  path = brs_path_join(files->arena, brs_path_join(files->arena, files->root, rest), brs_path_file_name(path));
  return brs_path_within(files->root, path) ? path : NULL;
}

// ---- Letter case

typedef struct listing {
  brs_listings *all;
  uint64_t folder;
} listing;

// Of names that differ only in case it keeps the first in byte order, so that every machine picks the same.
static void note_spelling(brs_map *spellings, brs_arena *arena, uint64_t seed, const char *name) {
  brs_map_value *known = brs_map_insert(spellings, arena, brs_hash_word(seed, name));
  if (!known->pointer || strcmp(name, known->pointer) < 0)
    known->pointer = name;
}

static bool note_entry(void *user, const char *name) {
  const listing *l = user;
  note_spelling(&l->all->names, &l->all->arena, l->folder, brs_arena_text(&l->all->arena, name));
  return !l->all->arena.failed;
}

bool brs_file_list_set(brs_file_list *list, const brs_context *context, const char *const *paths, int count) {
  brs_file_list made = {.arena = {.context = context}};
  made.paths = brs_arena_alloc(&made.arena, (size_t)count + 1, sizeof *made.paths);
  for (int i = 0; i < count && !made.arena.failed; i++) {
    if (!paths[i] || !*paths[i] || strchr("/\\", paths[i][strlen(paths[i]) - 1])) // an archive lists its folders too
      continue;
    made.paths[made.count] = brs_path_join(&made.arena, "", paths[i]);
    note_spelling(&made.spellings, &made.arena, BRS_HASH_START, made.paths[made.count++]);
  }
  bool failed = made.arena.failed;
  brs_arena_free(failed ? &made.arena : &list->arena);
  if (!failed)
    *list = made;
  return !failed;
}

// Gives `name`, the last part of `path`, the letter case that it has on disk.
static bool respell(const brs_files *files, const char *path, char *name) {
  const char *folder = brs_path_folder(files->arena, path);
  listing l = {files->listings, brs_hash_text(BRS_HASH_START, folder)};
  if (brs_map_insert(&l.all->names, &l.all->arena, l.folder)->number++ == 0)
    brs_disk_list(folder, note_entry, &l);
  files->arena->failed |= l.all->arena.failed;
  const brs_map_value *known = brs_map_find(&l.all->names, brs_hash_word(l.folder, name));
  if (files->arena->failed || !*name || !known || !brs_same_word(name, known->pointer))
    return false;
  memcpy(name, known->pointer, strlen(name) + 1);
  return true;
}

// Respells each part of the path below the root as it is on disk. Null if one is not there.
static const char *find_on_disk(const brs_files *files, const char *path) {
  if (brs_disk_kind_of(path) != BRS_DISK_NOTHING)
    return path;
  char *found = brs_arena_copy(files->arena, path, strlen(path));
  for (char *part = found ? found + (brs_path_within(files->root, path) - path) : NULL; part;) {
    char *slash = strchr(part, '/');
    if (slash)
      *slash = '\0';
    if (brs_disk_kind_of(found) == BRS_DISK_NOTHING && !respell(files, found, part))
      return NULL;
    if (slash)
      *slash = '/';
    part = slash ? slash + 1 : NULL;
  }
  return found;
}

// ---- Reading

static bool ask_reader(const brs_files *files, brs_file *file) {
  const brs_file_reader *reader = files->reader;
  brs_bytes bytes = {NULL, 0};
  if (!reader->open || !reader->open(reader->user, file->path, &bytes))
    return false;
  *file = (brs_file){.status = BRS_FILE_READ, .path = file->path, .bytes = bytes, .owner = BRS_OWNER_READER};
  return true;
}

// Asks for the path as it is, and then as the reader's list spells it.
static bool read_from_reader(const brs_files *files, brs_file *file) {
  if (ask_reader(files, file))
    return true;
  const brs_map_value *known = brs_map_find(&files->list->spellings, brs_hash_word(BRS_HASH_START, file->path));
  if (!known || strcmp(known->pointer, file->path) == 0 || !brs_path_within(files->root, known->pointer))
    return false;
  brs_file respelt = {.path = known->pointer};
  if (!ask_reader(files, &respelt))
    return false;
  *file = respelt;
  return true;
}

static void read_stock(const brs_files *files, brs_file *file) {
  const brs_embedded_file *stock = find_stock(file->path);
  if (!stock)
    return;
  file->path = brs_arena_format(files->arena, BRS_STOCK "%s", stock->path);
  if ((!files->reader->overlay && stock->data) || !ask_reader(files, file))
    *file = (brs_file){.status = stock->data ? BRS_FILE_READ : BRS_FILE_UNREADABLE,
                       .path = file->path,
                       .bytes = {stock->data, stock->size}};
}

static brs_file_status read_whole(const brs_files *files, FILE *stream, size_t size, brs_file *file) {
  void *data = brs_alloc(files->arena->context, size, 1);
  files->arena->failed |= !data;
  file->bytes = (brs_bytes){data, data ? fread(data, 1, size, stream) : 0};
  file->owner = BRS_OWNER_LIBRARY;
  return data && !ferror(stream) ? BRS_FILE_READ : BRS_FILE_UNREADABLE;
}

static void read_disk(const brs_files *files, brs_file *file, size_t max_size) {
  const char *found = find_on_disk(files, file->path);
  if (!found)
    return;
  bool respelt = found != file->path;
  file->path = found;
  if (respelt && ask_reader(files, file))
    return;
  if (really_outside(files, found)) {
    file->status = BRS_FILE_OUTSIDE;
    return;
  }
  uint64_t size = 0;
  FILE *stream = brs_disk_open(found, &size);
  if (!stream) {
    file->status = BRS_FILE_UNREADABLE;
    return;
  }
  file->status = size > max_size ? BRS_FILE_TOO_BIG : read_whole(files, stream, (size_t)size, file);
  fclose(stream);
}

brs_file brs_file_read(const brs_files *files, const char *path, size_t max_size) {
  const char *inside = brs_path_under_root(files, path);
  brs_file file = {.status = inside ? BRS_FILE_MISSING : BRS_FILE_OUTSIDE, .path = inside ? inside : path};
  if (!inside || files->arena->failed)
    return file;
  if (brs_path_is_stock(inside))
    read_stock(files, &file);
  else if (!read_from_reader(files, &file) && uses_disk(files))
    read_disk(files, &file, max_size);
  if (file.bytes.size > max_size)
    file.status = BRS_FILE_TOO_BIG;
  if (file.status == BRS_FILE_READ)
    file.hash = brs_hash_contents(BRS_HASH_START, file.bytes.data, file.bytes.size);
  else
    brs_file_close(files, &file);
  return file;
}

void brs_file_close(const brs_files *files, brs_file *file) {
  if (file->owner == BRS_OWNER_LIBRARY)
    brs_free(files->arena->context, file->bytes.data);
  else if (file->owner == BRS_OWNER_READER && files->reader->close)
    files->reader->close(files->reader->user, file->bytes);
  file->owner = BRS_OWNER_NONE;
  file->bytes = (brs_bytes){NULL, 0};
}

uint64_t brs_file_state(const brs_file *file) {
  return brs_hash_text(brs_hash_integer(file->hash, file->status), file->path);
}

// ---- Searching

typedef struct search {
  const char *name;
  int *entries;
  int depth, best_depth;
  char path[BRS_MAX_PATH], best[BRS_MAX_PATH];
} search;

static void consider_path(search *s, const char *path, int depth) {
  bool is_better = depth < s->best_depth || (depth == s->best_depth && (!*s->best || strcmp(path, s->best) < 0));
  if (is_better && brs_same_word(brs_path_file_name(path), s->name) && strlen(path) < sizeof s->best) {
    memcpy(s->best, path, strlen(path) + 1);
    s->best_depth = depth;
  }
}

static bool search_entry(void *user, const char *name) {
  search *s = user;
  size_t length = strlen(s->path);
  const char *slash = length > 0 && s->path[length - 1] != '/' ? "/" : "";
  bool fits =
      (size_t)snprintf(s->path + length, sizeof s->path - length, "%s%s", slash, name) < sizeof s->path - length;
  if (fits && *name != '.' && brs_disk_kind_of(s->path) == BRS_DISK_FOLDER) {
    if (++s->depth <= s->best_depth)
      brs_disk_list(s->path, search_entry, s);
    s->depth--;
  } else if (fits) {
    consider_path(s, s->path, s->depth);
  }
  s->path[length] = '\0';
  return ++*s->entries < BRS_MAX_SEARCH_ENTRIES;
}

// As on disk, it passes over folders whose names start with a dot.
static void search_list(search *s, const brs_files *files) {
  for (int i = 0; i < files->list->count && *s->entries < BRS_MAX_SEARCH_ENTRIES; i++) {
    const char *path = files->list->paths[i], *part = brs_path_within(files->root, path);
    if (!part)
      continue;
    int depth = 0;
    for (; *part != '.' && strchr(part, '/'); part = strchr(part, '/') + 1)
      depth++;
    if (!strchr(part, '/'))
      consider_path(s, path, depth);
    ++*s->entries;
  }
}

const char *brs_search_root(const brs_files *files, const char *name, int *entries) {
  search s = {.name = name, .best_depth = BRS_MAX_SEARCH_DEPTH};
  s.entries = entries;
  search_list(&s, files);
  if (uses_disk(files) && strlen(files->root) < sizeof s.path && *entries < BRS_MAX_SEARCH_ENTRIES) {
    memcpy(s.path, files->root, strlen(files->root));
    brs_disk_list(files->root, search_entry, &s);
  }
  return *s.best ? brs_arena_text(files->arena, s.best) : NULL;
}
