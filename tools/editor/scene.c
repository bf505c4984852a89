#include "editor/scene.h"

#include <string.h>

#include "export/fade.h"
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

static bool same_look(const scene_look *a, const scene_look *b) {
  const brs_camera *first = &a->camera, *second = &b->camera;
  return first->viewport.width == second->viewport.width && first->viewport.height == second->viewport.height &&
         first->zoom == second->zoom && first->center.x == second->center.x && first->center.y == second->center.y &&
         a->layers == b->layers && a->has_backdrop == b->has_backdrop && a->fade == b->fade &&
         memcmp(&a->frame, &b->frame, sizeof a->frame) == 0;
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
  draw_layers(self->renderer, shown, &self->look.camera, self->look.layers);
  glFinish();
  self->draw_ms = (double)(g_get_monotonic_time() - start_us) / BRS_MILLISECOND;
  int64_t sent = brs_renderer_get_stats(self->renderer).particles;
  self->particles = sent > MAX_COUNTED_PARTICLES ? sent : brs_world_count_particles(shown->world);
}

static void draw_backdrop(scene *self) {
  target_bind(&self->target);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (self->look.has_backdrop)
    backdrop_draw(self->backdrop, self->look.camera.viewport);
}

static void fade_edges(scene *self) {
  int width = self->target.width, height = self->target.height;
  picture drawn = {0}, bare = {0};
  if (picture_create(&drawn, width, height, self->logger) && picture_create(&bare, width, height, self->logger)) {
    target_read(&self->target, drawn.rgba);
    draw_backdrop(self);
    target_read(&self->target, bare.rgba);
    fade_into(&drawn, &bare, self->look.frame, 1, self->look.fade);
    glBindTexture(GL_TEXTURE_2D, self->target.texture);
    for (int y = 0; y < height; y++)
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                      picture_at(&drawn, 0, y));
  }
  picture_free(&drawn);
  picture_free(&bare);
}

void scene_draw(scene *self, const preview *shown, scene_look look) {
  if (self->current && self->revision == shown->revision && self->time_us == shown->stage.time_us &&
      same_look(&self->look, &look))
    return;
  self->current = true;
  self->revision = shown->revision;
  self->time_us = shown->stage.time_us;
  self->look = look;
  if (!size_target(self, look.camera.viewport))
    return;
  draw_backdrop(self);
  if (preview_is_playable(shown) && scene_renderer(self, shown))
    draw_world(self, &shown->stage);
  if (look.fade > 0)
    fade_edges(self);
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
