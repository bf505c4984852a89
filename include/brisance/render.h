// Draws a world with OpenGL 3.3 core, or OpenGL ES 3.0 with a float colour buffer.
//
// Each call needs the renderer's context to be current, and leaves its state as it found it. Of that state only the
// framebuffer and the scissor have a say in the picture. A renderer remembers
// nothing from earlier frames, so after a lost context a new one carries on with the same picture.
#ifndef BRISANCE_RENDER_H
#define BRISANCE_RENDER_H

#include <brisance/world.h>

typedef struct brs_renderer brs_renderer;

typedef void (*brs_gl_function)(void);
typedef brs_gl_function (*brs_gl_loader)(const char *name); // glfwGetProcAddress and eglGetProcAddress fit as they are

typedef struct brs_renderer_def {
  brs_gl_loader load;
  brs_allocator allocator; // null functions: those of the assets
  brs_logger logger;       // likewise
} brs_renderer_def;

BRS_API brs_renderer_def brs_default_renderer_def(brs_gl_loader load);

// Uploads the assets that are loaded so far. Shaders are compiled by brs_renderer_preload, or else when a frame first
// needs them. If the driver refuses those of compute, refraction or bloom, that is a warning, and it does without.
BRS_API brs_renderer *brs_renderer_create(const brs_assets *assets, const brs_renderer_def *def);
BRS_API void brs_renderer_destroy(brs_renderer *renderer);

// Frees a renderer whose context is gone, with no OpenGL call.
BRS_API void brs_renderer_abandon(brs_renderer *renderer);

typedef enum brs_quality { BRS_QUALITY_LOW, BRS_QUALITY_MEDIUM, BRS_QUALITY_HIGH } brs_quality;

typedef struct brs_render_settings {
  brs_quality quality;
  float exposure;          // multiplies the light of effects
  float bloom;             // 0 is off, and 1 is the stock look
  bool linear;             // write linear light, with no tone curve, encoding or dither, for the host's own post chain
  bool refraction;         // shockwaves and heat bend what is behind them
  unsigned scene_texture;  // for refraction, a 2D texture that shows what the viewport does; 0: copy the target
  bool reduced_flash;      // keeps the whole scene within the flash limit of WCAG 2.3.1
  int64_t particle_budget; // above this many on screen, all emitters thin out evenly; 0: 16,777,216
  bool culling;            // skip what is off screen; the picture is the same
  bool compute;            // use compute shaders where there are any; see below
} brs_render_settings;

// The picture is the same with and without `compute`, but for two things. Points add up in half floats, which lose a
// share of each small addition: up to 5% where 100 particles overlap, and all that comes after the first 1,000 or so.
// Compute shaders add exactly. And light saturates near 16,384, gradually as points and at once with compute.
BRS_API brs_render_settings brs_default_render_settings(void);
BRS_API void brs_renderer_configure(brs_renderer *renderer, const brs_render_settings *settings); // null: the defaults

// Bounds a frame, whatever the files ask for. `records` counts sprites, glares, lights, rings, shields, the nodes of
// strokes and the runs of particles; 0 is 262,144. `overdraw` is what they may cover, in viewports of at least 640x360;
// 0 is 256. Over either, the steps that take the most thin out, and the first such frame logs a warning.
BRS_API void brs_renderer_set_budget(brs_renderer *renderer, int records, double overdraw);

// For a host that sets all of its own state before it draws. With false, the renderer asks for and keeps only the bound
// draw framebuffer and the scissor, and cannot pause transform feedback. The picture is the same.
BRS_API void brs_renderer_set_keeps_state(brs_renderer *renderer, bool keeps);

typedef struct brs_camera {
  brs_rect viewport; // within the framebuffer, as for glViewport
  brs_vec2 center;
  double zoom;  // pixels to a world unit
  double angle; // the world's heading that points to the right of the screen
  bool flip_y;  // upside down, for a render texture that is read top row first
} brs_camera;

// Looks at the origin, with one pixel to a unit.
BRS_API brs_camera brs_default_camera(int width, int height);

// Uploads the assets loaded or reloaded since, compiles the shaders that they need at the zoom of `camera`, and sizes
// the buffers for it, so that no frame has to. They never shrink below that, so any number of cameras can take turns.
BRS_API bool brs_renderer_preload(brs_renderer *renderer, const brs_camera *camera);

// Takes what the camera sees of the world. After a failure, which is logged, the draws do nothing.
BRS_API bool brs_render_prepare(brs_renderer *renderer, const brs_world *world, const brs_camera *camera);

// Each draws into the framebuffer that is bound. The host draws its own things between them.
BRS_API void brs_draw_wreckage(brs_renderer *renderer);
BRS_API void brs_draw_ships(brs_renderer *renderer);
BRS_API void brs_draw_effects(brs_renderer *renderer);

// Draws the effects of these layers, both included, and takes them from the calls above until the next prepare.
// Otherwise those up to BRS_BENEATH_SHIPS go with brs_draw_ships, or with brs_draw_effects if that comes first.
BRS_API void brs_draw_layers(brs_renderer *renderer, int first, int last);

// Prepares, then draws all three.
BRS_API bool brs_render(brs_renderer *renderer, const brs_world *world, const brs_camera *camera);

// Since the last brs_render_prepare.
typedef struct brs_render_stats {
  int draws;
  int sprites;
  int64_t particles;     // sent to the GPU, where some turn out to be dead or unborn
  int64_t splats;        // those of them that went through a compute shader
  size_t bytes_uploaded; // records and textures
} brs_render_stats;

BRS_API brs_render_stats brs_renderer_get_stats(const brs_renderer *renderer);

#endif
