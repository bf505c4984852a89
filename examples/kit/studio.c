#include "kit/studio.h"

#include "common/report.h"

bool studio_open(studio *self, const brs_assets *assets, brs_gl_loader load) {
  brs_renderer_def def = brs_default_renderer_def(load);
  self->scenery = scenery_create();
  self->canvas = canvas_create(terminal_logger(NULL));
  self->renderer = brs_renderer_create(assets, &def);
  if (self->canvas && self->renderer)
    return true;
  studio_close(self);
  return false;
}

void studio_close(studio *self) {
  brs_renderer_destroy(self->renderer);
  canvas_destroy(self->canvas);
  scenery_destroy(&self->scenery);
}

void studio_pass(studio *self, void (*pass)(brs_renderer *)) {
  canvas_flush(self->canvas);
  pass(self->renderer);
}
