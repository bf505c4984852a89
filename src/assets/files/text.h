// Words and numbers, read as people type them and whatever the process's locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline char brs_lower(char c) {
  return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline char brs_upper(char c) {
  return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

static inline bool brs_is_digit(char c) {
  return c >= '0' && c <= '9';
}

// From 0 to 15, or -1.
static inline int brs_hex_digit(char c) {
  return brs_is_digit(c) ? c - '0' : brs_lower(c) >= 'a' && brs_lower(c) <= 'f' ? brs_lower(c) - 'a' + 10 : -1;
}

// Equal but for ASCII letter case.
static inline bool brs_same_word(const char *a, const char *b) {
  for (; *a && brs_lower(*a) == brs_lower(*b); a++)
    b++;
  return brs_lower(*a) == brs_lower(*b);
}

// What follows a prefix, in any letter case; null if the text does not start with it.
const char *brs_after(const char *text, const char *prefix);

// Blanks include those that come with text pasted from a web page, such as the no-break space.
size_t brs_blank_length(const char *text); // of the one that it starts with, or 0
const char *brs_skip_blanks(const char *text);
char *brs_trim(char *text);

// If the text opens a quotation that closes before `limit`, the length of either quote, and `end` is set past the
// closing one. Otherwise 0.
size_t brs_find_quotes(const char *text, const char *limit, const char **end);

// Trims the text, and takes off quotes that enclose all of it.
char *brs_unquote(char *text);

// Cuts the next field from a list with commas, and unquotes it. Null at the end, which may have commas to spare.
// Empty fields in a row count as one.
char *brs_next_field(char **list);

// Reads a finite decimal number and returns what follows it, or null. It stops before the ".." of a range.
const char *brs_scan_number(const char *text, double *number);
bool brs_parse_number(const char *text, double *number);

#define BRS_NUMBER_BYTES 32

// With up to 15 digits, so that what was typed comes back as typed. Returns `text`.
const char *brs_format_number(double number, char text[BRS_NUMBER_BYTES]);

// These continue a hash, and are the same on every platform. A word is hashed in lower case.
uint64_t brs_hash_word(uint64_t hash, const char *word);
uint64_t brs_hash_text(uint64_t hash, const char *text);
uint64_t brs_hash_integer(uint64_t hash, uint64_t integer);
uint64_t brs_hash_number(uint64_t hash, double number);
uint64_t brs_hash_contents(uint64_t hash, const void *bytes, size_t size); // quick enough for whole pictures

#define BRS_SPELLING_BYTES 64

// Finds the nearest to `typed` among the names that it is shown. The rest starts as zero.
typedef struct brs_speller {
  const char *typed;
  char nearest[BRS_SPELLING_BYTES];
  int distance;
} brs_speller;

void brs_speller_consider(brs_speller *speller, const char *name, size_t length);

// The same, but only if the name is so near that it was surely meant.
void brs_speller_suspect(brs_speller *speller, const char *name);
