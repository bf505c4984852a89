#include "viewer.h"

bool viewer_open(viewer *self, const brs_assets *assets) {
  brs_renderer_def def = brs_default_renderer_def(headless_load);
  *self = (viewer){.world = brs_world_create(assets, NULL), .renderer = brs_renderer_create(assets, &def)};
  return self->world && self->renderer && target_create(&self->canvas, VIEW_WIDTH, VIEW_HEIGHT) &&
         picture_create(&self->seen, VIEW_WIDTH, VIEW_HEIGHT, (brs_logger){0});
}

void viewer_close(viewer *self) {
  picture_free(&self->seen);
  target_destroy(&self->canvas);
  brs_renderer_destroy(self->renderer);
  brs_world_destroy(self->world);
}

#define PICTURE_ZOOM 0.4
#define COUNTING_ZOOM 4 // close enough that no speck is left out

static int prepare(viewer *self, double zoom) {
  brs_camera camera = brs_default_camera(VIEW_WIDTH, VIEW_HEIGHT);
  camera.zoom = zoom;
  brs_render_settings settings = brs_default_render_settings();
  settings.culling = false; // so that the count of sprites is of all
  brs_renderer_configure(self->renderer, &settings);
  target_bind(&self->canvas);
  glClearColor(0, 1, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  brs_render_prepare(self->renderer, self->world, &camera);
  return brs_renderer_get_stats(self->renderer).sprites;
}

int viewer_draw_bodies(viewer *self, brs_bytes save, brs_body_kind kind) {
  if (!brs_world_restore(self->world, save.data, save.size))
    return 0;
  brs_world_fade_bodies(self->world, NULL, BRS_ALL_BODIES & ~kind, 0, 0);
  int sprites = prepare(self, COUNTING_ZOOM);
  prepare(self, PICTURE_ZOOM);
  brs_draw_wreckage(self->renderer);
  target_read(&self->canvas, self->seen.rgba);
  brs_world_fade_bodies(self->world, NULL, kind, 0, 0);
  return sprites - prepare(self, COUNTING_ZOOM); // those are the ships'
}

void viewer_draw_world(viewer *self) {
  prepare(self, PICTURE_ZOOM);
  brs_draw_wreckage(self->renderer);
  brs_draw_ships(self->renderer);
  brs_draw_effects(self->renderer);
  target_read(&self->canvas, self->seen.rgba);
}
