// Blanks, quotes, lists, numbers, hashes of text, and the nearest spelling.
#include "assets/files/text.h"

#include "base/context.h"
#include "base/hash.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DIGITS 40
#define MAX_EXPONENT 100000
#define MINUS_SIGN "\xe2\x88\x92"

const char *brs_after(const char *text, const char *prefix) {
  for (; *prefix; text++, prefix++)
    if (brs_lower(*text) != brs_lower(*prefix))
      return NULL;
  return text;
}

size_t brs_blank_length(const char *text) {
  // No-break, narrow no-break and zero-width spaces, and the byte order mark.
  static const char wide[][4] = {"\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x8b", "\xef\xbb\xbf"};
  if ((unsigned char)*text < 0x80)
    return *text > 0 && *text <= ' ';
  for (int i = 0; i < BRS_COUNT(wide); i++)
    if (brs_after(text, wide[i]))
      return strlen(wide[i]);
  return 0;
}

const char *brs_skip_blanks(const char *text) {
  for (size_t length; (length = brs_blank_length(text)) > 0;)
    text += length;
  return text;
}

char *brs_trim(char *text) {
  text += brs_skip_blanks(text) - text;
  size_t length = 0;
  for (const char *at = text; *at; at = brs_skip_blanks(at + 1))
    length = (size_t)(at - text) + 1;
  text[length] = '\0';
  return text;
}

size_t brs_find_quotes(const char *text, const char *limit, const char **end) {
  static const char pairs[][2][4] = {{"\"", "\""}, {"'", "'"}, {"\xe2\x80\x9c", "\xe2\x80\x9d"}};
  for (int i = 0; i < BRS_COUNT(pairs); i++) {
    const char *inside = brs_after(text, pairs[i][0]);
    for (const char *at = inside; at && at < limit; at++)
      if (brs_after(at, pairs[i][1])) {
        *end = brs_after(at, pairs[i][1]);
        return (size_t)(inside - text);
      }
  }
  return 0;
}

char *brs_unquote(char *text) {
  text = brs_trim(text);
  const char *end = NULL;
  size_t quote = brs_find_quotes(text, text + strlen(text), &end);
  if (!quote || *end)
    return text;
  text[(size_t)(end - text) - quote] = '\0';
  return brs_trim(text + quote);
}

char *brs_next_field(char **list) {
  char *field = *list;
  const char *rest = brs_skip_blanks(field);
  while (*rest == ',')
    rest = brs_skip_blanks(rest + 1);
  if (!*rest)
    return NULL;
  size_t length = strcspn(field, ",=");
  const char *value = field[length] == '=' ? brs_skip_blanks(field + length + 1) : "";
  const char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
  length = closing ? (size_t)(closing - field) : length; // a value in quotes may hold commas
  length += strcspn(field + length, ",");
  *list = rest > field + length ? field + (rest - field) : field + length + (field[length] == ',');
  field[length] = '\0';
  return brs_unquote(field);
}

static const char *scan_exponent(const char *text, long *exponent) {
  if (brs_lower(*text) != 'e')
    return text;
  const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
  if (!brs_is_digit(*at))
    return text;
  long size = 0;
  for (; brs_is_digit(*at); at++)
    size = size < MAX_EXPONENT ? size * 10 + (*at - '0') : size;
  *exponent += text[1] == '-' ? -size : size;
  return at;
}

// strtod rounds correctly, but takes its decimal point from the locale. So it is given "125e-2" for "1.25".
const char *brs_scan_number(const char *text, double *number) {
  const char *at = brs_after(text, MINUS_SIGN);
  bool negative = at || *text == '-';
  if (!at)
    at = text + (*text == '-' || *text == '+');

  char digits[MAX_DIGITS + BRS_NUMBER_BYTES] = "0";
  size_t count = 1;
  long exponent = 0;
  bool any = false, in_fraction = false;
  for (; brs_is_digit(*at) || (*at == '.' && !in_fraction && at[1] != '.'); at++) {
    if (*at == '.') {
      in_fraction = true;
      continue;
    }
    any = true;
    exponent += (count == MAX_DIGITS) - in_fraction;
    if (count < MAX_DIGITS && (count > 1 || *at != '0'))
      digits[count++] = *at;
  }
  if (!any)
    return NULL;
  at = scan_exponent(at, &exponent);
  snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
  double size = strtod(digits, NULL);
  *number = negative && size > 0 ? -size : size;
  return isfinite(size) ? at : NULL;
}

bool brs_parse_number(const char *text, double *number) {
  const char *end = brs_scan_number(text, number);
  return end && !*end;
}

const char *brs_format_number(double number, char text[BRS_NUMBER_BYTES]) {
  char local[BRS_NUMBER_BYTES];
  snprintf(local, sizeof local, "%.15g", number == 0 ? 0 : number);
  size_t length = 0;
  for (const char *at = local; *at; at++) {
    if (brs_is_digit(*at) || strchr("+-einfa", *at))
      text[length++] = *at;
    else if (length == 0 || text[length - 1] != '.') // the locale's point may take several bytes
      text[length++] = '.';
  }
  text[length] = '\0';
  return text;
}

uint64_t brs_hash_word(uint64_t hash, const char *word) {
  for (; *word; word++)
    hash = brs_hash_bytes(hash, &(char){brs_lower(*word)}, 1);
  return hash;
}

uint64_t brs_hash_text(uint64_t hash, const char *text) {
  return brs_hash_bytes(hash, text, strlen(text) + 1);
}

uint64_t brs_hash_integer(uint64_t hash, uint64_t integer) {
  hash = (hash ^ integer) * UINT64_C(0x9e3779b97f4a7c15);
  return (hash ^ (hash >> 32)) + 1;
}

uint64_t brs_hash_number(uint64_t hash, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return brs_hash_integer(hash, bits);
}

uint64_t brs_hash_contents(uint64_t hash, const void *bytes, size_t size) {
  const uint8_t *b = bytes;
  hash = brs_hash_integer(hash, size);
  for (; size >= sizeof hash; size -= sizeof hash, b += sizeof hash)
    hash = brs_hash_integer(hash, (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
                                      (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
                                      (uint64_t)b[7] << 56);
  return brs_hash_bytes(hash, b, size);
}

static int least(int a, int b) {
  return a < b ? a : b;
}

// The optimal string alignment distance: insertions, deletions, changes, and swaps of neighbours.
static int edit_distance(const char *a, const char *b, int b_length) {
  int rows[3][BRS_SPELLING_BYTES] = {{0}};
  for (int j = 0; j <= b_length; j++)
    rows[0][j] = j;
  int i = 0;
  while (i < BRS_SPELLING_BYTES && a[i]) {
    i++;
    int *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (int j = 1; j <= b_length; j++) {
      char x = brs_lower(a[i - 1]), y = brs_lower(b[j - 1]);
      row[j] = least(least(row[j - 1], above[j]) + 1, above[j - 1] + (x != y));
      if (i > 1 && j > 1 && x == brs_lower(b[j - 2]) && y == brs_lower(a[i - 2]))
        row[j] = least(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[i % 3][b_length];
}

void brs_speller_consider(brs_speller *speller, const char *name, size_t length) {
  if (length == 0 || length >= BRS_SPELLING_BYTES)
    return;
  int distance = edit_distance(speller->typed, name, (int)length);
  if (speller->nearest[0] && distance >= speller->distance)
    return;
  speller->distance = distance;
  memcpy(speller->nearest, name, length);
  speller->nearest[length] = '\0';
}

void brs_speller_suspect(brs_speller *speller, const char *name) {
  enum { LONG_NAME = 7 };
  int length = (int)strlen(name), slips = length >= LONG_NAME ? 2 : 1;
  if (abs((int)strlen(speller->typed) - length) <= slips && edit_distance(speller->typed, name, length) <= slips)
    brs_speller_consider(speller, name, (size_t)length);
}
