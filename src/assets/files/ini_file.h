// A hull's or an effect's file as sections of entries, from the lines that brs_line_next finds.
#pragma once

#include "assets/files/report.h"

#include <brisance/authoring.h>

typedef struct brs_ini_entry {
  struct brs_ini_entry *next;
  brs_place place;
  const char *key;   // null if the line is not "key = value"
  const char *value; // without its comment, but with its quotes
} brs_ini_entry;

typedef struct brs_ini_section {
  struct brs_ini_section *next;
  brs_place place;
  const char *kind, *label; // [kind label]; the label may be ""
  brs_ini_entry *entries;
} brs_ini_section;

// The sections in file order, in the report's arena; `file` must last as long. False if it is not text that can be read
// to its end. Lesser errors are only reported.
bool brs_ini_parse(brs_report *report, const char *file, brs_bytes bytes, const brs_ini_section **sections);

// Whether the entry is "key = value". If not, it is an error.
bool brs_ini_has_key(brs_report *report, const brs_ini_entry *entry);
