// The viewer and editor, from opening its window to closing it.
#pragma once

#include <brisance/base.h>

typedef struct editor_def {
  const char *path; // a hull, an effect, a stock name, or a picture to start a hull from
  const char *root; // may be null
  uint32_t seed;
  int width, height; // in pixels; 0: to suit the screen
  double scale;      // pixels to a point; 0: as the display says
  bool paused;
  brs_logger logger;
} editor_def;

// False after logging why it could not start.
bool editor_run(const editor_def *def);
