#include "editor/model/ini.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

char *span_copy(const GString *text, span part) {
  return g_strndup(text->str + part.start, (size_t)(part.end - part.start));
}

span span_trim(const GString *text, span part) {
  while (part.start < part.end && g_ascii_isspace(text->str[part.start]))
    part.start++;
  while (part.end > part.start && g_ascii_isspace(text->str[part.end - 1]))
    part.end--;
  return part;
}

void span_replace(GString *text, span part, const char *replacement) {
  g_string_erase(text, part.start, part.end - part.start);
  g_string_insert(text, part.start, replacement);
}

bool span_is(const GString *text, span part, const char *word) {
  size_t length = strlen(word);
  return (size_t)(part.end - part.start) == length && g_ascii_strncasecmp(text->str + part.start, word, length) == 0;
}

// ---- Reading

GArray *ini_scan(const GString *text) {
  GArray *lines = g_array_new(false, false, sizeof(ini_line));
  for (ini_line line = {.parts.size = sizeof line.parts, .section = -1}; brs_line_next(text->str, &line.parts);) {
    if (line.parts.kind == BRS_LINE_HEADER)
      line = (ini_line){line.parts, line.section + 1, line.parts.name, line.parts.whole.start};
    g_array_append_val(lines, line);
  }
  return lines;
}

bool ini_line_is_in(const GString *text, const ini_line *line, ini_section section) {
  return section.name ? span_is(text, line->title, section.name) : line->section == section.index;
}

// The last entry with this key; with a null key, the section's last entry or header.
static bool find_last(const GString *text, ini_section section, const char *key, ini_line *found) {
  g_autoptr(GArray) lines = ini_scan(text);
  for (int i = (int)lines->len - 1; i >= 0; i--) {
    *found = g_array_index(lines, ini_line, i);
    bool fits = key ? found->parts.kind == BRS_LINE_ENTRY && span_is(text, found->parts.name, key)
                    : found->parts.kind == BRS_LINE_ENTRY || found->parts.kind == BRS_LINE_HEADER;
    if (fits && ini_line_is_in(text, found, section))
      return true;
  }
  return false;
}

char *ini_get(const GString *text, ini_section section, const char *key) {
  ini_line line;
  return find_last(text, section, key, &line) ? span_copy(text, line.parts.value) : NULL;
}

static int first_line_start(const GString *text) {
  return g_str_has_prefix(text->str, BYTE_ORDER_MARK) ? (int)strlen(BYTE_ORDER_MARK) : 0;
}

span ini_section_span(const GString *text, int index) {
  ini_line last;
  if (!find_last(text, INI_AT(index), NULL, &last))
    return (span){0, 0};
  return (span){MAX(last.title_start, first_line_start(text)), last.parts.whole.end};
}

// ---- Writing

static const char *line_end(const GString *text) {
  const char *first = text->str + strcspn(text->str, "\r\n");
  return first[0] != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

static bool starts_line(const GString *text, int at) {
  return at == 0 || text->str[at - 1] == '\n' || text->str[at - 1] == '\r';
}

// A file with no last line end still has none afterwards.
static void insert_lines(GString *text, int at, const char *indent, const char *lines) {
  const char *end = line_end(text);
  bool open = !starts_line(text, at);
  g_autoptr(GString) block = g_string_new("");
  for (const char *line = lines; *line;) {
    int length = (int)strcspn(line, "\n");
    g_string_append_printf(block, "%s%s%.*s%s", open ? end : "", indent, length, line, open ? "" : end);
    line += length + (line[length] == '\n');
  }
  g_string_insert(text, at, block->str);
}

void ini_append_section(GString *text, const char *header, const char *lines) {
  g_autoptr(GArray) old = ini_scan(text);
  span last = old->len > 0 ? span_trim(text, g_array_index(old, ini_line, old->len - 1).parts.whole) : (span){0, 0};
  bool spaced = last.end <= MAX(last.start, first_line_start(text));
  g_autofree char *block = g_strdup_printf("%s[%s]\n%s", spaced ? "" : "\n", header, lines);
  insert_lines(text, (int)text->len, "", block);
}

void ini_append_entries(GString *text, ini_section section, const char *lines) {
  ini_line last;
  if (find_last(text, section, NULL, &last)) {
    const char *start = text->str + last.parts.whole.start;
    g_autofree char *indent = g_strndup(start, strspn(start, " \t"));
    insert_lines(text, last.parts.whole.end, indent, lines);
  } else if (section.name) {
    ini_append_section(text, section.name, lines);
  }
}

static bool reads_as(const char *entry, const char *value) {
  brs_line line = {.size = sizeof line};
  g_autofree char *wanted = g_strstrip(g_strdup(value));
  return brs_line_next(entry, &line) && line.value.end - line.value.start == (int)strlen(wanted) &&
         g_str_has_prefix(entry + line.value.start, wanted);
}

// The plainest way to write the value between a line's head and its tail, starting with the quotes that it had.
static char *spell_entry(const char *head, const char *open, const char *value, const char *close, const char *tail) {
  const char *forms[][3] = {
      {open, close, ""}, {open, close, " ;"}, {"\"", "\"", ""}, {"\"", "\"", " ;"}, {"'", "'", ""}};
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_autofree char *entry = g_strconcat(head, forms[i][0], value, forms[i][1], forms[i][2], tail, NULL);
    if (reads_as(entry, value))
      return g_steal_pointer(&entry);
  }
  return g_strconcat(head, open, value, close, tail, NULL);
}

char *ini_format_entry(const char *key, const char *value) {
  g_autofree char *head = g_strconcat(key, " = ", NULL);
  return spell_entry(head, "", value, "", "\n");
}

void ini_replace_value(GString *text, const brs_line *line, const char *value) {
  span written = line->written;
  g_autofree char *head = span_copy(text, (span){line->whole.start, written.start});
  g_autofree char *open = span_copy(text, (span){written.start, line->value.start});
  g_autofree char *close = span_copy(text, (span){line->value.end, written.end});
  g_autofree char *rest = span_copy(text, (span){written.end, line->whole.end});
  bool touches_comment = written.start == written.end && strcspn(rest, "\r\n") > 0;
  g_autofree char *tail = g_strconcat(touches_comment ? " " : "", rest, NULL);
  g_autofree char *entry = spell_entry(head, open, value, close, tail);
  span_replace(text, line->whole, entry);
}

void ini_set(GString *text, ini_section section, const char *key, const char *value) {
  ini_line line;
  if (!value) {
    while (find_last(text, section, key, &line))
      span_replace(text, line.parts.whole, "");
  } else if (find_last(text, section, key, &line)) {
    ini_replace_value(text, &line.parts, value);
  } else {
    g_autofree char *entry = ini_format_entry(key, value);
    ini_append_entries(text, section, entry);
  }
}

void ini_remove_section(GString *text, int index) {
  span section = ini_section_span(text, index);
  const char *end = line_end(text);
  if (section.end > section.start && g_str_has_prefix(text->str + section.end, end))
    section.end += (int)strlen(end);
  span_replace(text, section, "");
}

char *ini_get_comment(const GString *text, const brs_line *line) {
  span comment = span_trim(text, (span){line->content.end, line->whole.end});
  return span_copy(text, span_trim(text, (span){MIN(comment.start + 1, comment.end), comment.end}));
}

void ini_set_comment(GString *text, const brs_line *line, const char *comment) {
  g_autofree char *tail = *comment ? g_strconcat(" ; ", comment, NULL) : g_strdup("");
  int start = line->content.end;
  span_replace(text, (span){start, start + (int)strcspn(text->str + start, "\r\n")}, tail);
}
