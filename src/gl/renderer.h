// The renderer's OpenGL objects, which run the passes of its scene.
#pragma once

#include "gl/host_state.h"
#include "gl/programs.h"
#include "scene/scene.h"

// A texture to draw into. A smaller camera uses its lower left corner.
typedef struct brs_framebuffer {
  GLuint texture, name;
  brs_size size;
} brs_framebuffer;

// Copies of host targets of one format.
typedef struct brs_host_copies {
  brs_framebuffer after, before;
  bool is_tried[2], is_refused[2]; // without and with multisampling
} brs_host_copies;

#define BRS_HOST_FORMATS 15

// A frame's records go to each in turn, so that an upload need not wait for the draws that read the last ones.
#define BRS_FRAME_TEXTURES 3

struct brs_renderer {
  brs_context context;
  brs_driver driver;
  brs_render_settings settings;
  brs_render_stats stats;
  brs_scene scene;
  bool is_prepared, has_light_map;
  bool has_warned_of_texture;
  unsigned borrowing;      // BRS_FOR_GOOD, or 0
  brs_layers hosts_layers; // that it has drawn by brs_draw_layers in this frame
  unsigned beneath_with;   // the part of this frame that has drawn the layers beneath ships, or 0

  brs_programs programs;
  GLuint vertex_array, buffers[2];
  GLuint smooth_sampler; // for a texture of the host's, whatever its own filter
  GLuint textures[BRS_TEXTURE_COUNT], frame_textures[BRS_FRAME_TEXTURES];
  int frame;

  brs_framebuffer surfaces[BRS_HOST];
  GLuint sums; // the buffer behind BRS_SPLATS
  int64_t sums_size;
  brs_size least[BRS_HOST], lately[BRS_HOST]; // of each: what preloads asked for, and what this spell's frames did
  brs_host_copies copies[BRS_HOST_FORMATS];
};

// ---- textures.c

void brs_create_textures(brs_renderer *renderer);
void brs_destroy_textures(brs_renderer *renderer);
void brs_upload_texture(void *user, brs_upload upload); // `user` is the renderer

// ---- surfaces.c

// Makes it at least this large, and then its pixels are undefined. False if the driver cannot draw into it.
bool brs_fit_framebuffer(const brs_driver *driver, brs_framebuffer *framebuffer, brs_size size, GLenum format);
void brs_destroy_framebuffer(const brs_gl *gl, brs_framebuffer *framebuffer);

// Makes room for the scene's camera. What a preload asks for is kept for good.
bool brs_fit_surfaces(brs_renderer *renderer, bool is_for_good);
void brs_fit_splats(brs_renderer *renderer); // or else drops the compute shaders
int64_t brs_splat_bytes(brs_size size);

// ---- host_target.c

#define BRS_MAX_DRAW_BUFFERS 16

// The framebuffer that the host has bound, while the renderer draws into it.
typedef struct brs_bound_target {
  brs_host_target traits;
  const brs_host_state *state;
  brs_host_copies *copies;
  GLenum draw_buffers[BRS_MAX_DRAW_BUFFERS];
  int draw_buffer_count;
} brs_bound_target;

// Leaves only its first draw buffer on. False if there is nothing to draw into, and then nothing to close.
bool brs_open_target(brs_renderer *renderer, const brs_host_state *host, brs_bound_target *target);
void brs_close_target(brs_renderer *renderer, const brs_bound_target *target);

// Finds out whether the scene's effects can read what they need of the host's picture.
void brs_prepare_reads(brs_renderer *renderer, brs_bound_target *target);

// Copies the viewport to the same place in `copy`.
void brs_copy_target(brs_renderer *renderer, const brs_bound_target *target, const brs_framebuffer *copy);

// ---- passes.c

void brs_create_quads(brs_renderer *renderer);

// Runs the scene's passes, and empties the list.
void brs_run_passes(brs_renderer *renderer, const brs_bound_target *target);
