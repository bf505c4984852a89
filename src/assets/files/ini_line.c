// The one reader of INI text: finds the parts of a line, for the loader and for editors.
//
// inih splits each entry into its key and its value. What it would get wrong is done here: it cuts long lines and
// names, joins an indented line to the one above, passes over empty sections, and takes a colour for a comment.
#include "assets/files/text.h"

#include <brisance/authoring.h>

#include <ini.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

// ---- Spans

// The first byte from `at` that is not a blank, or `end`.
static int skip_blanks(const char *text, int at, int end) {
  for (size_t length; at < end && (length = brs_blank_length(text + at)) > 0;)
    at += (int)length;
  return at;
}

static brs_text_span trim(const char *text, int start, int end) {
  start = skip_blanks(text, start, end);
  brs_text_span span = {start, start};
  for (int at = start; at < end; at = skip_blanks(text, at + 1, end))
    span.end = at + 1;
  return span;
}

static brs_text_span unquote(const char *text, brs_text_span span) {
  const char *end = NULL;
  int quote = (int)brs_find_quotes(text + span.start, text + span.end, &end);
  return end == text + span.end ? trim(text, span.start + quote, span.end - quote) : span;
}

// ---- Comments

// A colour starts a value or a stop, so in "ff0000 #00ff00" the second is a comment. One with too few digits
// counts too, so that it is refused as a colour.
static bool is_color(const char *hash, char before) {
  size_t length = strspn(hash + 1, "0123456789abcdefABCDEF");
  char next = brs_lower(hash[1 + length]);
  return strchr("=:,\"'", before) && length >= 3 && (next < 'a' || next > 'z');
}

// As in "ship#2.png".
static bool is_within_file_name(const char *hash) {
  const char *end = hash + 1 + strcspn(hash + 1, " \t.#\r\n");
  return hash[-1] != ' ' && hash[-1] != '\t' && hash[-1] != ',' && *end == '.' && end[1] > ' ';
}

// Where the comment starts, or `end`.
static int find_comment(const char *text, int start, int end) {
  bool in_value = false;
  char before = ' '; // the last that was not a blank
  for (int i = start; i < end; i = skip_blanks(text, i + 1, end)) {
    const char *at = text + i, *closed = NULL;
    bool is_text = *at == '#' && in_value && (is_color(at, before) || is_within_file_name(at));
    if (*at == ';' || (at[0] == '/' && at[1] == '/') || (*at == '#' && !is_text))
      return i;
    before = *at;
    if (!in_value && (*at == '=' || *at == ':')) {
      in_value = true;
      if (brs_find_quotes(text + skip_blanks(text, i + 1, end), text + end, &closed))
        i = (int)(closed - text) - 1;
    }
  }
  return end;
}

// ---- Entries
//
// Debian's inih has process-wide options, which the host may have set. So it is fed only what they all read alike:
// pieces of the line that fit its buffer, each with a "=" after it to make it an entry. A mask stands before each piece
// and for each blank, so that nothing is a comment or a continuation.

#define MASK '\x01'
#define PIECE_OVERHEAD ((int)sizeof "m=\n")

typedef struct splitter {
  const char *text;
  brs_text_span piece;
  int end;
  int separator; // -1 until it is found
} splitter;

static char *feed_piece(char *buffer, int capacity, void *user) {
  splitter *s = user;
  if (s->separator >= 0 || s->piece.end == s->end || capacity <= PIECE_OVERHEAD)
    return NULL;
  char *out = buffer;
  *out++ = MASK;
  s->piece.start = s->piece.end;
  for (; s->piece.end < s->end && s->piece.end - s->piece.start < capacity - PIECE_OVERHEAD; s->piece.end++) {
    unsigned char byte = (unsigned char)s->text[s->piece.end];
    *out++ = byte > ' ' && byte < 0x80 ? (char)byte : MASK; // in some locales, 8-bit bytes are blanks
  }
  memcpy(out, "=\n", sizeof "=\n");
  return buffer;
}

static int take_entry(void *user, const char *section, const char *name, const char *value) {
  (void)section, (void)value;
  splitter *s = user;
  int name_end = s->piece.start + (int)strlen(name) - 1;
  if (name_end < s->piece.end)
    s->separator = name_end;
  return 1;
}

static void read_entry(const char *text, int comment, brs_line *line) {
  int start = line->content.start;
  splitter s = {text, {start, start}, line->content.end, -1};
  ini_parse_stream(feed_piece, &s, take_entry, &s);
  if (s.separator <= start)
    return;
  line->kind = BRS_LINE_ENTRY;
  line->name = unquote(text, trim(text, start, s.separator));
  line->written = trim(text, s.separator + 1, comment);
}

// ---- Lines

static void read_header(const char *text, brs_line *line) {
  int start = line->content.start + 1;
  const char *close = memchr(text + start, ']', (size_t)(line->content.end - start));
  brs_text_span inside = trim(text, start, close ? (int)(close - text) : line->content.end);
  line->kind = BRS_LINE_HEADER;
  line->name = (brs_text_span){inside.start, inside.start};
  while (line->name.end < inside.end && !brs_blank_length(text + line->name.end))
    line->name.end++;
  line->written = trim(text, line->name.end, inside.end);
}

// LF, CR, CRLF and CRCRLF each end a line.
static int line_end_length(const char *end) {
  return brs_after(end, "\r\r\n") ? 3 : brs_after(end, "\r\n") ? 2 : *end != '\0';
}

bool brs_line_next(const char *text, brs_line *line) {
  if (!text || !line || line->size < sizeof *line || !text[line->whole.end])
    return false;
  int start = line->whole.end;
  size_t length = strcspn(text + start, "\r\n");
  if (start + length > INT_MAX - sizeof "\r\r\n")
    return false;
  int end = start + (int)length, comment = find_comment(text, start, end);
  brs_text_span content = trim(text, start, comment), none = {content.end, content.end};
  *line = (brs_line){.size = line->size,
                     .number = line->number + 1,
                     .kind = content.end > content.start ? BRS_LINE_OTHER : BRS_LINE_EMPTY,
                     .whole = {start, end + line_end_length(text + end)},
                     .content = content,
                     .name = none,
                     .written = none};
  if (line->kind != BRS_LINE_EMPTY && text[content.start] == '[')
    read_header(text, line);
  else if (line->kind != BRS_LINE_EMPTY)
    read_entry(text, comment, line);
  line->value = unquote(text, line->written);
  return true;
}
