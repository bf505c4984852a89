// Writes a first hull script for a ship picture, fitted to its shape.
#pragma once

#include <brisance/assets.h>

typedef enum new_style { NEW_FIRE, NEW_REACTOR, NEW_ORGANIC, NEW_STYLE_COUNT } new_style;

const char *new_style_name(new_style choice);

typedef struct new_def {
  const char *sprite;
  const char *output;
  const char *root; // null: the output's folder. A picture outside it is copied to lie beside the output.
  new_style style;
  uint32_t seed;
  bool overwrite;
  brs_nose nose;
  brs_rect region;   // the ship's part of the picture. Empty: all of it, or the first frame of a sheet
  bool as_is;        // looks for no backdrop, sheet, shadow or pixel art
  brs_logger logger; // warned of each of those that it finds
} new_def;

// False after logging why.
bool new_hull_write(const new_def *def);
