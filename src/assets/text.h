// Words, compared as people type them and whatever the process's locale.
#pragma once

#include <stdbool.h>

static inline char brs_lower(char c) {
  return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

// Equal but for ASCII letter case.
static inline bool brs_same_word(const char *a, const char *b) {
  for (; *a && brs_lower(*a) == brs_lower(*b); a++)
    b++;
  return brs_lower(*a) == brs_lower(*b);
}
