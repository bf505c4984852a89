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

static bool span_is(const GString *text, span part, const char *word) {
  size_t length = strlen(word);
  return (size_t)(part.end - part.start) == length && g_ascii_strncasecmp(text->str + part.start, word, length) == 0;
}

// The first of `marks` in `part`, or its end.
static int span_find(const GString *text, span part, const char *marks) {
  int at = part.start;
  while (at < part.end && !(text->str[at] && strchr(marks, text->str[at])))
    at++;
  return at;
}

// ---- Reading

static bool is_comment_mark(const char *at) {
  return at[0] == ';' || at[0] == '#' || (at[0] == '/' && at[1] == '/');
}

static bool is_color(const char *at) {
  size_t digits = at[0] == '#' ? strspn(at + 1, "0123456789abcdefABCDEF") : 0;
  return (digits == 6 || digits == 8) && !g_ascii_isalnum(at[1 + digits]);
}

// As in "ship#2.png".
static bool is_within_file_name(const char *at) {
  const char *end = at + 1 + strcspn(at + 1, " \t.#\r\n");
  return at[0] == '#' && !strchr(" \t,", at[-1]) && end[0] == '.' && end[1] > ' ';
}

static bool starts_comment(const char *in_value) {
  return is_comment_mark(in_value) && !is_color(in_value) && !is_within_file_name(in_value);
}

span span_unquote(const GString *text, span part) {
  static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
  for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
    int start = part.start + (int)strlen(quotes[i][0]);
    if (start >= part.end || !g_str_has_prefix(text->str + part.start, quotes[i][0]))
      continue;
    const char *close = g_strstr_len(text->str + start, part.end - start, quotes[i][1]);
    if (!close)
      continue;
    span rest = span_trim(text, (span){(int)(close - text->str + strlen(quotes[i][1])), part.end});
    if (rest.start == rest.end || is_comment_mark(text->str + rest.start))
      return (span){start, (int)(close - text->str)};
  }
  return part;
}

static span find_value(const GString *text, span rest, bool *quoted) {
  span value = span_trim(text, rest), inside = span_unquote(text, value);
  *quoted = inside.start != value.start;
  if (*quoted)
    return inside;
  int end = value.start;
  while (end < value.end && !starts_comment(text->str + end))
    end++;
  return span_trim(text, (span){value.start, end});
}

static ini_line read_line(const GString *text, span content) {
  span words = span_trim(text, content);
  if (words.start == words.end)
    return (ini_line){.kind = INI_BLANK};
  if (is_comment_mark(text->str + words.start))
    return (ini_line){.kind = INI_NOTE};
  bool header = text->str[words.start] == '[';
  int mark = span_find(text, words, header ? "]" : "=:");
  if (mark == words.end)
    return (ini_line){.kind = INI_NOTE};
  if (header)
    return (ini_line){.kind = INI_HEADER, .name = span_trim(text, (span){words.start + 1, mark})};
  ini_line entry = {.kind = INI_ENTRY, .name = span_unquote(text, span_trim(text, (span){words.start, mark}))};
  entry.value = find_value(text, (span){mark + 1, content.end}, &entry.quoted);
  return entry;
}

GArray *ini_scan(const GString *text) {
  GArray *lines = g_array_new(false, false, sizeof(ini_line));
  int size = (int)text->len;
  int section = -1;
  span title = {0, 0};
  for (int at = g_str_has_prefix(text->str, BYTE_ORDER_MARK) ? (int)strlen(BYTE_ORDER_MARK) : 0; at < size;) {
    int end = span_find(text, (span){at, size}, "\r\n");
    ini_line line = read_line(text, (span){at, end});
    if (line.kind == INI_HEADER) {
      section++;
      title = line.name;
    }
    int returns = (int)strspn(text->str + end, "\r");
    end += text->str[end + returns] == '\n' ? returns + 1 : returns > 0;
    line.whole = (span){at, end};
    line.section = section;
    line.title = title;
    g_array_append_val(lines, line);
    at = end;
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
    bool fits = key ? found->kind == INI_ENTRY && span_is(text, found->name, key)
                    : found->kind == INI_ENTRY || found->kind == INI_HEADER;
    if (fits && ini_line_is_in(text, found, section))
      return true;
  }
  return false;
}

char *ini_get(const GString *text, ini_section section, const char *key) {
  ini_line line;
  return find_last(text, section, key, &line) ? span_copy(text, line.value) : NULL;
}

span ini_section_span(const GString *text, int index) {
  ini_line last;
  if (!find_last(text, INI_AT(index), NULL, &last))
    return (span){0, 0};
  int start = last.title.start;
  while (start > 0 && text->str[start] != '[')
    start--;
  while (start > 0 && (text->str[start - 1] == ' ' || text->str[start - 1] == '\t'))
    start--;
  return (span){start, last.whole.end};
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
  bool spaced = old->len == 0 || g_array_index(old, ini_line, old->len - 1).kind == INI_BLANK;
  g_autofree char *block = g_strdup_printf("%s[%s]\n%s", spaced ? "" : "\n", header, lines);
  insert_lines(text, (int)text->len, "", block);
}

void ini_append_entries(GString *text, ini_section section, const char *lines) {
  ini_line last;
  if (find_last(text, section, NULL, &last)) {
    const char *start = text->str + last.whole.start;
    g_autofree char *indent = g_strndup(start, strspn(start, " \t"));
    insert_lines(text, last.whole.end, indent, lines);
  } else if (section.name) {
    ini_append_section(text, section.name, lines);
  }
}

// In quotes, if part of it would otherwise be read as a comment.
static char *protect(const char *value) {
  for (const char *at = value; *at; at++)
    if (is_comment_mark(at) && !is_color(at))
      return g_strdup_printf("\"%s\"", value);
  return g_strdup(value);
}

void ini_replace_value(GString *text, const ini_line *line, const char *value) {
  g_autofree char *written = line->quoted ? g_strdup(value) : protect(value);
  if (line->value.start == line->value.end && is_comment_mark(text->str + line->value.end))
    g_string_insert_c(text, line->value.end, ' ');
  span_replace(text, line->value, written);
}

void ini_set(GString *text, ini_section section, const char *key, const char *value) {
  ini_line line;
  if (!value) {
    while (find_last(text, section, key, &line))
      span_replace(text, line.whole, "");
  } else if (find_last(text, section, key, &line)) {
    ini_replace_value(text, &line, value);
  } else {
    g_autofree char *written = protect(value);
    g_autofree char *entry = g_strdup_printf("%s = %s\n", key, written);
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
