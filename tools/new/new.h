// Writes a first hull script for a ship picture, fitted to its shape.
#pragma once

#include <brisance/base.h>

typedef enum new_style { NEW_FIRE, NEW_REACTOR, NEW_ORGANIC, NEW_STYLE_COUNT } new_style;

const char *new_style_name(new_style choice);

typedef struct new_def {
  const char *sprite;
  const char *output;
  const char *root; // null: the output's folder. A picture outside it is copied to lie beside the output.
  new_style style;
  uint32_t seed;
  bool overwrite;
  brs_logger logger;
} new_def;

// False after logging why.
bool new_hull_write(const new_def *def);
