#include "common/path.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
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
  return strcasecmp(path_extension(path), extension) == 0;
}

char *format_text(const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0) {
    perror("brisance");
    exit(EXIT_FAILURE);
  }
  return text;
}
