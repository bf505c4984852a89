// The preview's picture, in a texture. It is drawn again only when it would differ.
#pragma once

#include "common/backdrop.h"
#include "common/target.h"
#include "editor/model/preview.h"

typedef struct scene_look {
  brs_camera camera;
  unsigned layers; // an export's
  bool has_backdrop;
  brs_rect frame; // in pixels from the top left. Its edges fade
  double fade;    // by this much, as an export's do
} scene_look;

typedef struct scene {
  brs_gl_loader load;
  brs_logger logger;
  brs_renderer *renderer; // for the preview's assets, and made again when they are replaced
  bool failed;            // there can be none
  backdrop *backdrop;
  char *backdrop_name;
  target target;

  bool current;
  unsigned revision;
  int64_t time_us;
  scene_look look;
  double draw_ms;
  int64_t particles;

  GLuint hulk_texture;
  unsigned hulk_revision;
} scene;

void scene_init(scene *self, preview *shown, brs_gl_loader load, brs_logger logger);
void scene_close(scene *self);

// Null after logging why, once.
brs_renderer *scene_renderer(scene *self, const preview *shown);

// Takes a name as backdrop_create does. The old one stays after a failure.
void scene_set_backdrop(scene *self, const char *name);

void scene_draw(scene *self, const preview *shown, scene_look look);

// The picture that the hull's [hulks] cut up.
GLuint scene_hulk_texture(scene *self, const preview *shown);
