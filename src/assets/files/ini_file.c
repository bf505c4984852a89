// Gathers a file's lines into sections of entries, and reports those that are neither.
#include "assets/files/ini_file.h"

#include "assets/files/limits.h"
#include "assets/files/text.h"

#include <string.h>

typedef struct reader {
  brs_report *report;
  brs_place place;
  const char *text;
  brs_line line;
  brs_ini_section *first, *last;
  brs_ini_entry *last_entry;
  bool past_title;
} reader;

static const char *copy(const reader *r, brs_text_span span) {
  const char *text = brs_arena_copy(r->report->arena, r->text + span.start, (size_t)(span.end - span.start));
  return text ? text : "";
}

static bool check_limits(const reader *r) {
  if (strcspn(r->text + r->line.whole.start, "\r\n") > BRS_MAX_LINE_BYTES)
    return brs_error(r->report, r->place, "the line is longer than the limit of %d bytes", BRS_MAX_LINE_BYTES);
  return r->line.number <= BRS_MAX_LINES ||
         brs_error(r->report, r->place, "the file has more than the limit of %d lines", BRS_MAX_LINES);
}

static void add_section(reader *r) {
  const char *header = copy(r, r->line.content), *close = strchr(header, ']');
  if (!close)
    brs_error(r->report, r->place, "\"%.61s\" has no closing ]", header);
  else if (close[1])
    brs_error(r->report, r->place, "\"%.60s\" needs a line of its own, or a ; to make it a comment",
              brs_skip_blanks(close + 1));
  brs_ini_section *section = brs_arena_alloc(r->report->arena, 1, sizeof *section);
  if (!section)
    return;
  *section = (brs_ini_section){.place = r->place, .kind = copy(r, r->line.name), .label = copy(r, r->line.value)};
  *(r->last ? &r->last->next : &r->first) = section;
  r->last = section;
  r->last_entry = NULL;
}

static void add_entry(reader *r) {
  brs_ini_entry *entry = brs_arena_alloc(r->report->arena, 1, sizeof *entry);
  if (!entry)
    return;
  bool has_key = r->line.kind == BRS_LINE_ENTRY;
  *entry = (brs_ini_entry){.place = r->place,
                           .key = has_key ? copy(r, r->line.name) : NULL,
                           .value = copy(r, has_key ? r->line.written : r->line.content)};
  *(r->last_entry ? &r->last_entry->next : &r->last->entries) = entry;
  r->last_entry = entry;
}

static void skip_title(reader *r) {
  const char *line = copy(r, r->line.content);
  if (!r->past_title || strchr(line, '='))
    brs_warn(r->report, r->place, "\"%.60s\" is above the first [section], and is ignored", line);
  r->past_title = true;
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
  reader r = {
      .report = report, .text = brs_arena_copy(report->arena, bytes.data, bytes.size), .line = {.size = sizeof r.line}};
  while (!report->arena->failed && brs_line_next(r.text, &r.line)) {
    r.place = (brs_place){file, r.line.number};
    if (!check_limits(&r))
      return false;
    if (r.line.kind == BRS_LINE_HEADER)
      add_section(&r);
    else if (r.line.kind != BRS_LINE_EMPTY && r.last)
      add_entry(&r);
    else if (r.line.kind != BRS_LINE_EMPTY)
      skip_title(&r);
  }
  if (report->arena->failed)
    return false;
  if (r.past_title && !r.first)
    return brs_error(report, (brs_place){file, 1}, "the file has no [section], so it is neither a hull nor an effect");
  *sections = r.first;
  return true;
}

bool brs_ini_has_key(brs_report *report, const brs_ini_entry *entry) {
  return entry->key || brs_error(report, entry->place, "\"%.60s\" is not \"key = value\"", entry->value);
}
