// The one table of keys. The parser, the editor's widgets and the manual's reference all read it.
#pragma once

#include "assets/script/emitter.h"

typedef struct brs_field {
  brs_key key;
  size_t offset; // within the section's struct: brs_emitter, say, or brs_step, brs_script or brs_wreckage_art
  brs_cost cost; // of an emitter's key, when it is not zero
} brs_field;

typedef struct brs_section_table {
  const char *name;
  const brs_field *fields;
  int field_count;
  bool is_step;
  size_t size; // of the struct
} brs_section_table;

// Null past the last.
const brs_section_table *brs_section_table_of(brs_section section);
