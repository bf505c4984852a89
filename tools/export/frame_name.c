#include "export/frame_name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/path.h"

#define MAX_WIDTH_DIGITS 2

char *frame_name(const char *pattern, int frame) {
  char *name = NULL;
  size_t size;
  FILE *out = open_memstream(&name, &size);
  if (!out)
    return NULL;
  fprintf(out, "%.*s", path_folder_length(pattern), pattern);
  int numbers = 0;
  for (const char *at = path_name(pattern); *at; at++) {
    size_t digits = strspn(at + 1, "0123456789");
    if (*at == '%' && digits <= MAX_WIDTH_DIGITS && at[1 + digits] == 'd') {
      fprintf(out, "%0*d", (int)strtol(at + 1, NULL, 10), frame);
      numbers++;
      at += digits + 1;
    } else {
      fputc(*at, out);
      at += at[0] == '%' && at[1] == '%';
    }
  }
  if (fclose(out) == 0 && numbers == 1)
    return name;
  free(name);
  return NULL;
}
