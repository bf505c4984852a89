// Files that the build puts into the library. Each table is in alphabetical order, and ends with a null path.
#pragma once

#include <stddef.h>

typedef struct brs_embedded_file {
  const char *path;
  const unsigned char *data; // followed by a zero; null for a stock file that the build leaves out
  size_t size;
  const char *stem; // the path without its folder and extension
} brs_embedded_file;

extern const brs_embedded_file brs_stock_files[];  // "effects/flak.ini", "hulls/cruiser.png"
extern const brs_embedded_file brs_shader_files[]; // "common.glsl"
