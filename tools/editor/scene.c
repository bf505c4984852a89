#include "editor/scene.h"

#include "export/framing.h"

// Counting visits each particle, so above this the renderer's own figure stands in.
#define MAX_COUNTED_PARTICLES 200000

static void retire_renderer(void *user) {
  scene *self = user;
  g_clear_pointer(&self->renderer, brs_renderer_destroy);
}

void scene_init(scene *self, preview *shown, brs_gl_loader load, brs_logger logger) {
  *self = (scene){.load = load, .logger = logger};
  shown->before_new_assets = retire_renderer;
  shown->user = self;
  scene_set_backdrop(self, "stars");
}

void scene_close(scene *self) {
  retire_renderer(self);
  backdrop_destroy(self->backdrop);
  target_destroy(&self->target);
  glDeleteTextures(1, &self->hulk_texture);
  g_free(self->backdrop_name);
}

brs_renderer *scene_renderer(scene *self, const preview *shown) {
  if (!self->renderer && !self->failed) {
    brs_renderer_def def = brs_default_renderer_def(self->load);
    def.logger = self->logger;
    self->renderer = brs_renderer_create(shown->assets, &def);
    self->failed = !self->renderer;
  }
  return self->renderer;
}

void scene_set_backdrop(scene *self, const char *name) {
  backdrop *chosen = backdrop_create(name, self->logger);
  if (!chosen)
    return;
  backdrop_destroy(self->backdrop);
  g_free(self->backdrop_name);
  self->backdrop = chosen;
  self->backdrop_name = g_strdup(name);
  self->current = false;
}

static bool same_view(const brs_camera *a, const brs_camera *b) {
  return a->viewport.width == b->viewport.width && a->viewport.height == b->viewport.height && a->zoom == b->zoom &&
         a->center.x == b->center.x && a->center.y == b->center.y;
}

static bool size_target(scene *self, brs_rect size) {
  if (self->target.width == size.width && self->target.height == size.height)
    return true;
  target_destroy(&self->target);
  return size.width > 0 && size.height > 0 && target_create(&self->target, size.width, size.height);
}

static void draw_world(scene *self, const stage *shown) {
  gint64 start_us = g_get_monotonic_time();
  brs_render_settings settings = brs_default_render_settings();
  brs_renderer_configure(self->renderer, &settings);
  draw_layers(self->renderer, shown, &self->camera, self->layers);
  glFinish();
  self->draw_ms = (double)(g_get_monotonic_time() - start_us) / BRS_MILLISECOND;
  int64_t sent = brs_renderer_get_stats(self->renderer).particles;
  self->particles = sent > MAX_COUNTED_PARTICLES ? sent : brs_world_count_particles(shown->world);
}

void scene_draw(scene *self, const preview *shown, brs_camera camera, unsigned layers, bool has_backdrop) {
  if (self->current && self->revision == shown->revision && self->time_us == shown->stage.time_us &&
      same_view(&self->camera, &camera) && self->layers == layers && self->has_backdrop == has_backdrop)
    return;
  self->current = true;
  self->revision = shown->revision;
  self->time_us = shown->stage.time_us;
  self->camera = camera;
  self->layers = layers;
  self->has_backdrop = has_backdrop;
  if (!size_target(self, camera.viewport))
    return;
  target_bind(&self->target);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (has_backdrop)
    backdrop_draw(self->backdrop, camera.viewport);
  if (preview_is_playable(shown) && scene_renderer(self, shown))
    draw_world(self, &shown->stage);
}

GLuint scene_hulk_texture(scene *self, const preview *shown) {
  if (self->hulk_texture && self->hulk_revision == shown->revision)
    return self->hulk_texture;
  brs_pixels pixels = brs_hull_get_pixels(shown->stage.hull, BRS_PICTURE_HULK);
  if (!pixels.rgba)
    pixels = brs_hull_get_pixels(shown->stage.hull, BRS_PICTURE_SPRITE);
  if (!self->hulk_texture)
    glGenTextures(1, &self->hulk_texture);
  glBindTexture(GL_TEXTURE_2D, self->hulk_texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.width, pixels.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.rgba);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  self->hulk_revision = shown->revision;
  return self->hulk_texture;
}
