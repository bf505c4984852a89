// Turns a Particle Designer .plist or .pex into an effect file and its texture.
#pragma once

#include "import/design.h"

typedef enum import_y_axis { IMPORT_Y_AUTO, IMPORT_Y_UP, IMPORT_Y_DOWN } import_y_axis;

typedef struct import_def {
  const char *path;
  const char *texture; // a picture to use in place of the file's own, or null
  import_y_axis y_axis;
  bool overwrite; // an effect file that says something else
  brs_logger logger;
} import_def;

// An effect that the library accepts, not yet on disk.
typedef struct imported {
  const import_def *def;
  char *text;
  texture_file texture;
  char *texture_path; // where it belongs, or null with no texture
  bool texture_saved; // an identical file is there already
  brs_assets *assets;
  brs_effect *effect;
} imported;

// Converts `xml`, the contents of the def's file, for saving as `output`. Free the result even after a failure.
bool import_convert(imported *out, const import_def *def, brs_bytes xml, const char *output);
void imported_free(imported *self);

// Writes both files or neither. The texture is named after `output`, and never replaces another picture.
bool import_file(const import_def *def, const char *output);
