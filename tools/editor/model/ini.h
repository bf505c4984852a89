// Finds and changes the keys and sections of INI text in place. Every byte that an edit is not about stays as it was.
#pragma once

#include <brisance/authoring.h>

#include <glib.h>

typedef brs_text_span span;

typedef struct ini_line {
  brs_line parts;
  int section;     // counts headers from 0; -1 above the first
  span title;      // the name in that header
  int title_start; // where that header's line starts
} ini_line;

// All the sections of a name, or with a null name the one at `index`.
typedef struct ini_section {
  const char *name;
  int index;
} ini_section;

#define INI_NAMED(name) ((ini_section){name, 0})
#define INI_AT(index) ((ini_section){NULL, index})

GArray *ini_scan(const GString *text); // of ini_line
bool ini_line_is_in(const GString *text, const ini_line *line, ini_section section);

char *span_copy(const GString *text, span part);
span span_trim(const GString *text, span part);
bool span_is(const GString *text, span part, const char *word); // in any letter case
void span_replace(GString *text, span part, const char *replacement);

// Null if the key is not there.
char *ini_get(const GString *text, ini_section section, const char *key);

// Adds the key, and a named section, if need be. A null value removes the key.
void ini_set(GString *text, ini_section section, const char *key, const char *value);

// Each adds quotes or a ";" where the library would otherwise read another value.
void ini_replace_value(GString *text, const brs_line *line, const char *value);
char *ini_format_entry(const char *key, const char *value);

// The comment at the end of a line, without its mark. An empty one takes it away.
char *ini_get_comment(const GString *text, const brs_line *line);
void ini_set_comment(GString *text, const brs_line *line, const char *comment);

// Both take lines that end in \n, and write them with the file's own line ends.
void ini_append_entries(GString *text, ini_section section, const char *lines);
void ini_append_section(GString *text, const char *header, const char *lines);

// From the header to the end of the last entry.
span ini_section_span(const GString *text, int index);
void ini_remove_section(GString *text, int index);
