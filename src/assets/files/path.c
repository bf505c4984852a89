// Cleans, joins and compares paths, without asking the disk.
#include "assets/files/path.h"

#include "assets/files/text.h"

#include <string.h>

static bool is_slash(char c) {
  return c == '/' || c == '\\';
}

// The length of what ".." cannot climb out of: "stock:", "C:/", "/", or on Windows the "//" of a server.
static size_t anchor_length(const char *path) {
  if (brs_path_is_stock(path))
    return strlen(BRS_STOCK);
  if (brs_lower(path[0]) >= 'a' && brs_lower(path[0]) <= 'z' && path[1] == ':')
    return 2 + is_slash(path[2]);
#ifdef _WIN32
  if (is_slash(path[0]) && is_slash(path[1]))
    return 2;
#endif
  return is_slash(path[0]);
}

bool brs_is_bare_name(const char *text) {
  return *text && !strpbrk(text, "./\\:");
}

bool brs_path_is_stock(const char *path) {
  return brs_after(path, BRS_STOCK) != NULL;
}

bool brs_path_is_absolute(const char *path) {
  return anchor_length(path) > 0;
}

static bool climbs(const char *path) {
  return path[0] == '.' && path[1] == '.' && (!path[2] || is_slash(path[2]));
}

// Adds one part to the path that runs from `start` to `end`, and returns its new end.
static char *append(const char *start, char *end, bool is_absolute, const char *part, size_t length) {
  if (length == 0 || (length == 1 && *part == '.'))
    return end;
  if (climbs(part)) {
    char *last = end;
    while (last > start && last[-1] != '/')
      last--;
    if (end > start && !climbs(last)) {
      end = last - (last > start);
      *end = '\0';
      return end;
    }
    if (is_absolute)
      return end;
  }
  if (end > start)
    *end++ = '/';
  memcpy(end, part, length);
  end[length] = '\0';
  return end + length;
}

const char *brs_path_join(brs_arena *arena, const char *folder, const char *path) {
  if (*folder && !brs_path_is_absolute(path))
    path = brs_arena_format(arena, "%s%s%s", folder, folder[anchor_length(folder)] ? "/" : "", path);
  char *clean = brs_arena_alloc(arena, strlen(path) + 1, 1);
  if (!clean)
    return "";
  size_t anchor = anchor_length(path);
  for (size_t i = 0; i < anchor; i++)
    clean[i] = is_slash(path[i]) ? '/' : path[i];
  char *end = clean + anchor;
  for (path += anchor; *path;) {
    size_t length = strcspn(path, "/\\");
    end = append(clean + anchor, end, anchor > 0, path, length);
    path += length + (path[length] != '\0');
  }
  return clean;
}

const char *brs_path_file_name(const char *path) {
  path += anchor_length(path);
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *brs_path_folder(brs_arena *arena, const char *path) {
  size_t length = (size_t)(brs_path_file_name(path) - path);
  const char *folder = brs_arena_copy(arena, path, length - (length > anchor_length(path)));
  return folder ? folder : "";
}

const char *brs_path_within(const char *folder, const char *path) {
  size_t length = strlen(folder);
  if (anchor_length(folder) != anchor_length(path) || strncmp(folder, path, length) != 0)
    return NULL;
  const char *rest = path + length;
  if (length > anchor_length(folder) && *rest && *rest++ != '/')
    return NULL;
  return climbs(rest) ? NULL : rest;
}
