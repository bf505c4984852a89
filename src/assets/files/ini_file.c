// Feeds a file to inih a cleaned line at a time.
//
// Left to itself, inih cuts long lines and names, joins an indented line to the one above, gives no line numbers and
// passes over empty sections. So the reader here counts lines, strips indentation and comments, takes section headers
// itself, and folds a long line into inih's continuation lines. A guard at each fold keeps inih from trimming there.
#include "assets/files/ini_file.h"

#include "assets/files/limits.h"
#include "assets/files/text.h"

#include <ini.h>

#include <stdio.h>
#include <string.h>

#define GUARD "|"
#define FOLD_BYTES 160

typedef struct reader {
  brs_report *report;
  brs_place place;
  char *next_line; // null at the end
  bool refused;

  const char *unfed; // of the current line
  brs_ini_entry *entry;
  char *value_end;

  brs_ini_section *first, *last;
  brs_ini_entry *last_entry;
  bool past_title;
} reader;

// A colour starts a value or a stop, so in "ff0000 #00ff00" the second is a comment. One with too few digits
// counts too, so that it is refused as a colour.
static bool is_color(const char *hash, char before) {
  size_t length = strspn(hash + 1, "0123456789abcdefABCDEF");
  char next = brs_lower(hash[1 + length]);
  return strchr("=:,\"'", before) && length >= 3 && (next < 'a' || next > 'z');
}

// As in "ship#2.png".
static bool is_within_file_name(const char *hash) {
  const char *end = hash + 1 + strcspn(hash + 1, " \t.#");
  return hash[-1] != ' ' && hash[-1] != '\t' && hash[-1] != ',' && *end == '.' && end[1] > ' ';
}

static void cut_comment(char *line) {
  bool in_value = false;
  char before = ' '; // the last that was not a blank
  for (char *at = line; *at; at += brs_skip_blanks(at + 1) - at) {
    bool is_text = *at == '#' && in_value && (is_color(at, before) || is_within_file_name(at));
    if (*at == ';' || (at[0] == '/' && at[1] == '/') || (*at == '#' && !is_text)) {
      *at = '\0';
      return;
    }
    before = *at;
    if (!in_value && (*at == '=' || *at == ':')) {
      in_value = true;
      const char *end = brs_skip_quotation(brs_skip_blanks(at + 1));
      at += end ? end - at - 1 : 0;
    }
  }
}

// The next line, trimmed and without its comment; null at the end. LF, CR, CRLF and CRCRLF each end a line.
static char *take_line(reader *r) {
  char *line = r->next_line;
  if (!line || !*line)
    return NULL;
  size_t length = strcspn(line, "\r\n");
  char *end = line + length;
  r->next_line = end + (brs_after(end, "\r\r\n") ? 3 : brs_after(end, "\r\n") ? 2 : *end != '\0');
  *end = '\0';
  r->place.line++;
  if (length > BRS_MAX_LINE_BYTES || r->place.line > BRS_MAX_LINES) {
    if (length > BRS_MAX_LINE_BYTES)
      brs_error(r->report, r->place, "the line is longer than the limit of %d bytes", BRS_MAX_LINE_BYTES);
    else
      brs_error(r->report, r->place, "the file has more than the limit of %d lines", BRS_MAX_LINES);
    r->refused = true;
    r->next_line = NULL;
    return NULL;
  }
  cut_comment(line);
  return brs_trim(line);
}

static void start_section(reader *r, char *header) {
  char *close = strchr(header, ']');
  if (!close)
    brs_error(r->report, r->place, "\"[%.60s\" has no closing ]", header);
  else if (close[1])
    brs_error(r->report, r->place, "\"%.60s\" needs a line of its own, or a ; to make it a comment",
              brs_skip_blanks(close + 1));
  if (close)
    *close = '\0';
  brs_ini_section *section = brs_arena_alloc(r->report->arena, 1, sizeof *section);
  if (!section)
    return;
  char *kind = brs_trim(header), *label = kind;
  while (*label && brs_skip_blanks(label) == label)
    label++;
  char *kind_end = label;
  *section = (brs_ini_section){.place = r->place, .kind = kind, .label = brs_unquote(label)};
  *kind_end = '\0';
  *(r->last ? &r->last->next : &r->first) = section;
  r->last = section;
  r->last_entry = NULL;
}

// inih must meet the "=" in the first fold, however far it has been lined up from its key.
static char *close_gap(char *line) {
  size_t before = strcspn(line, "=:"), key = before;
  while (key > 0 && (line[key - 1] == ' ' || line[key - 1] == '\t'))
    key--;
  return before < FOLD_BYTES ? line : memmove(line + before - key, line, key);
}

// The entry has no key until inih finds one.
static bool start_entry(reader *r, const char *line) {
  r->entry = brs_arena_alloc(r->report->arena, 1, sizeof *r->entry);
  if (!r->entry)
    return false;
  *r->entry = (brs_ini_entry){.place = r->place, .value = line};
  *(r->last_entry ? &r->last_entry->next : &r->last->entries) = r->entry;
  r->last_entry = r->entry;
  r->unfed = line;
  return true;
}

static void skip_title(reader *r, const char *line) {
  if (!r->past_title || strchr(line, '='))
    brs_warn(r->report, r->place, "\"%.60s\" is above the first [section], and is ignored", line);
  r->past_title = true;
}

static bool next_entry(reader *r) {
  for (char *line; !r->report->arena->failed && (line = take_line(r));) {
    if (*line == '[')
      start_section(r, line + 1);
    else if (*line && r->last)
      return start_entry(r, close_gap(line));
    else if (*line)
      skip_title(r, line);
  }
  return false;
}

static char *feed(char *buffer, int capacity, void *user) {
  reader *r = user;
  bool continues = r->entry && r->entry->key && *r->unfed;
  if (!continues && !next_entry(r))
    return NULL;
  size_t length = 1; // a semicolon that is left is in quotes: it starts a fold, where the guard hides it from inih
  while (length < FOLD_BYTES && r->unfed[length] && r->unfed[length] != ';')
    length++;
  snprintf(buffer, (size_t)capacity, "%s%.*s" GUARD "\n", continues ? " " GUARD : "", (int)length, r->unfed);
  r->unfed += length;
  return buffer;
}

static bool take_key(reader *r, const char *name) {
  char *key = brs_arena_copy(r->report->arena, name, strlen(name));
  r->value_end = brs_arena_alloc(r->report->arena, strlen(r->entry->value) + 1, 1);
  if (!key || !r->value_end)
    return false;
  r->entry->key = brs_unquote(key);
  r->entry->value = r->value_end;
  return true;
}

static int receive(void *user, const char *section, const char *name, const char *value) {
  (void)section;
  reader *r = user;
  if (r->entry->key)
    value += strlen(GUARD);
  else if (!*name || !take_key(r, name))
    return 1;
  size_t length = *value ? strlen(value) - strlen(GUARD) : 0;
  memcpy(r->value_end, value, length);
  r->value_end += length;
  return 1;
}

static bool check_is_text(brs_report *report, const char *file, brs_bytes bytes) {
  const char *text = bytes.data;
  const char *zero = bytes.size ? memchr(text, 0, bytes.size) : NULL;
  bool has_mark = bytes.size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0);
  if (has_mark || (zero && zero < text + 2))
    return brs_error(report, (brs_place){file, 1}, "the file is UTF-16, or is not text; save it as UTF-8");
  if (!zero)
    return true;
  brs_place place = {file, 1};
  for (; text < zero; text++)
    place.line += *text == '\n';
  return brs_error(report, place, "the file is not text: it has a zero byte");
}

bool brs_ini_parse(brs_report *report, const char *file, brs_bytes bytes, const brs_ini_section **sections) {
  *sections = NULL;
  if (!check_is_text(report, file, bytes))
    return false;
  reader r = {.report = report, .place = {file, 0}, .next_line = brs_arena_copy(report->arena, bytes.data, bytes.size)};
  ini_parse_stream(feed, &r, receive, &r); // its errors are the entries that got no key
  if (r.refused || report->arena->failed)
    return false;
  if (r.past_title && !r.first)
    return brs_error(report, (brs_place){file, 1}, "the file has no [section], so it is neither a hull nor an effect");
  *sections = r.first;
  return true;
}

bool brs_ini_has_key(brs_report *report, const brs_ini_entry *entry) {
  return entry->key || brs_error(report, entry->place, "\"%.60s\" is not \"key = value\"", entry->value);
}
