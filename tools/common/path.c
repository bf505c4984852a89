#include "common/path.h"

#include <glib/gstdio.h>
#include <stdarg.h>
#include <string.h>

#include "system/system.h"

const char *path_name(const char *path) {
  const char *name = path + strlen(path);
  while (name > path && !G_IS_DIR_SEPARATOR(name[-1]))
    name--;
  return name;
}

const char *path_extension(const char *path) {
  const char *dot = strrchr(path_name(path), '.');
  return dot ? dot : path + strlen(path);
}

int path_stem_length(const char *path) {
  return (int)(path_extension(path) - path_name(path));
}

int path_folder_length(const char *path) {
  return (int)(path_name(path) - path);
}

bool path_has_extension(const char *path, const char *extension) {
  return g_ascii_strcasecmp(path_extension(path), extension) == 0;
}

char *path_absolute(const char *path, const char *folder) {
  return g_strdelimit(g_canonicalize_filename(path, folder), G_DIR_SEPARATOR_S, '/');
}

bool is_same_file(const char *path, const char *other) {
  file_stamp first = system_stamp(path), second = system_stamp(other);
  return first.number != 0 && first.device == second.device && first.number == second.number;
}

bool is_taken(const char *path) {
  return g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

bool file_holds(const char *path, const void *wanted, size_t wanted_size) {
  GStatBuf status;
  g_autofree char *bytes = NULL;
  size_t size = 0;
  return g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size == wanted_size &&
         g_file_get_contents(path, &bytes, &size, NULL) && size == wanted_size && memcmp(bytes, wanted, size) == 0;
}

char *format_text(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return text;
}
