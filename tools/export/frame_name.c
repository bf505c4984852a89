#include "export/frame_name.h"

#include <stdlib.h>
#include <string.h>

#include "common/path.h"

#define MAX_WIDTH_DIGITS 2

char *frame_name(const char *pattern, int frame) {
  GString *name = g_string_new_len(pattern, path_folder_length(pattern));
  int numbers = 0;
  for (const char *at = path_name(pattern); *at; at++) {
    size_t digits = strspn(at + 1, "0123456789");
    if (*at == '%' && digits <= MAX_WIDTH_DIGITS && at[1 + digits] == 'd') {
      g_string_append_printf(name, "%0*d", (int)strtol(at + 1, NULL, 10), frame);
      numbers++;
      at += digits + 1;
    } else {
      g_string_append_c(name, *at);
      at += at[0] == '%' && at[1] == '%';
    }
  }
  return g_string_free(name, numbers != 1);
}
