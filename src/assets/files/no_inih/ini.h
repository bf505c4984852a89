// Stands in for inih on a target that has none. It reads only what ini_line.c feeds it: whole "name=value" lines, with
// no blanks, comments or sections.
#pragma once

#include <string.h>

static inline int ini_parse_stream(char *(*read)(char *line, int capacity, void *stream), void *stream,
                                   int (*take)(void *user, const char *section, const char *name, const char *value),
                                   void *user) {
  for (char line[200]; read(line, (int)sizeof line, stream);) {
    line[strcspn(line, "\n")] = '\0';
    char *separator = line + strcspn(line, "=:");
    *separator = '\0';
    take(user, "", line, separator + 1);
  }
  return 0;
}
