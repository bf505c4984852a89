// The renderer's OpenGL objects, and the passes that use them.
#pragma once

#include "render/host_state.h"
#include "render/scene.h"

#define BRS_MAX_BLOOM_LEVELS 12

struct brs_renderer {
  brs_context context;
  brs_gl gl;
  const brs_assets *assets;
  uint64_t revision; // of the assets, plus 1, as the atlas and the catalog have them
  brs_render_settings settings;
  brs_render_stats stats;

  brs_program programs[BRS_PROGRAM_COUNT];
  GLuint quads, quad_indices;
  GLuint noise;
  GLuint smooth_sampler; // for a texture of the host's, whatever its own filter
  brs_atlas atlas;
  brs_catalog catalog;

  brs_surface canvases[BRS_CANVAS_SURFACES];
  GLuint sums; // the buffer behind BRS_SPLATS
  int64_t sums_size;
  brs_surface light_map;
  brs_surface blank; // one clear pixel, to read in place of what a frame does not have
  brs_surface bloom[BRS_MAX_BLOOM_LEVELS];
  int bloom_levels;
  brs_surface backdrop; // a copy of the host's target, for refraction
  brs_surface unlit;    // another, from before the effects, for the flash limit

  brs_scene scene;
  bool is_prepared;
};

// ---- passes.c

// Borrows the context, and binds all that the programs read.
void brs_begin_pass(brs_renderer *renderer, brs_host_state *host);

void brs_draw_light_map(brs_renderer *renderer);

// Has the driver finish each program for the target that it is used on, with draws that show nothing.
void brs_warm_programs(brs_renderer *renderer, const brs_host_state *host);

const brs_program *brs_use_program(brs_renderer *renderer, brs_program_id id);

// Runs the program in use over the viewport.
void brs_cover(brs_renderer *renderer);

// Binds the host's target and the camera's viewport.
void brs_enter_host(brs_renderer *renderer, const brs_host_state *host);

// Where a box in screen space falls in a viewport that shows the whole screen.
brs_rect brs_pixels_of(const brs_view *view, brs_box box, double margin, brs_rect viewport);
void brs_confine(const brs_gl *gl, brs_rect pixels); // until GL_SCISSOR_TEST is turned off

// ---- bloom.c

bool brs_fit_bloom(brs_renderer *renderer, int width, int height);

// Blurs the two source textures into bloom[0], times `strength`. Returns how far that spreads light, in pixels.
double brs_spread_bloom(brs_renderer *renderer, double strength);

// ---- splats.c

// False if there are no compute shaders, or no room for the sums of so many pixels.
bool brs_fit_splats(brs_renderer *renderer, int width, int height);
void brs_clear_splats(brs_renderer *renderer);
void brs_splat(brs_renderer *renderer, const brs_batch *batch);

// Adds their light to the target that is bound, times `gain`.
void brs_resolve_splats(brs_renderer *renderer, float gain);

// ---- refraction.c

// Copies the viewport of the host's target to the same place in `copy`. False if there is nothing to copy, or no room.
bool brs_copy_host(brs_renderer *renderer, const brs_host_state *host, GLenum format, brs_surface *copy);

// Bends the host's picture by the BRS_BENDING canvas.
void brs_refract(brs_renderer *renderer, const brs_host_state *host, GLenum format);

// ---- flash_limit.c

// Takes the host's picture back towards `unlit`, as far as the scene's calm asks.
void brs_limit_flashes(brs_renderer *renderer, const brs_host_state *host, GLenum format);
