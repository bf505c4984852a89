// Opens a release's saved battle and draws it. It uses only the API of 0.1, so that any release can run it.
#pragma once

#include "common/headless.h"
#include "common/picture.h"

#include <brisance/brisance.h>

#define VIEW_WIDTH 640
#define VIEW_HEIGHT 400
#define BODY_KINDS 4 // the nth is 1 << n

typedef struct viewer {
  brs_world *world;
  brs_renderer *renderer;
  target canvas;
  picture seen;
} viewer;

// Needs a current context.
bool viewer_open(viewer *self, const brs_assets *assets);
void viewer_close(viewer *self);

// Both fill `seen`, over a backdrop that is_backdrop knows. The first returns how many sprites it drew.
int viewer_draw_bodies(viewer *self, brs_bytes save, brs_body_kind kind); // restores the save, and fades out the rest
void viewer_draw_world(viewer *self);

static inline bool is_backdrop(const uint8_t *pixel) {
  return pixel[0] == 0 && pixel[1] == 255 && pixel[2] == 0;
}
