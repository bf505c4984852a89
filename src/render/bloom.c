// A pyramid of blurs. Each level's weight follows from its height and not from its place in the pyramid, so that the
// glow has the same shape at any resolution.
#include "render/renderer.h"

#define LOWEST_HEIGHT 6
#define TALL_SCREEN 540 // from here on, the pyramid starts at a quarter of the size rather than half
#define OCTAVES 4.2     // about what the weights add up to

static double weight_of(const brs_surface *level) {
  return brs_smoothstep(LOWEST_HEIGHT, 2 * LOWEST_HEIGHT, level->height) * brs_smoothstep(360, 120, level->height) /
         OCTAVES;
}

bool brs_fit_bloom(brs_renderer *renderer, int width, int height) {
  int divisor = height >= TALL_SCREEN ? 4 : 2, count = 0;
  for (; count < 2 || (count < BRS_MAX_BLOOM_LEVELS && height / divisor > LOWEST_HEIGHT); count++, divisor *= 2)
    if (!brs_surface_fit(&renderer->gl, &renderer->bloom[count], (width + divisor - 1) / divisor,
                         (height + divisor - 1) / divisor, GL_RGBA16F))
      return false;
  renderer->bloom_levels = count;
  return true;
}

// `reach` is in texels of `to`.
static void blur(brs_renderer *renderer, brs_program_id program, const brs_surface *to, double reach, double weight,
                 double kept) {
  const brs_gl *gl = &renderer->gl;
  brs_surface_enter(gl, to);
  gl->Uniform4f(brs_use_program(renderer, program)->blur, (float)(reach / to->width), (float)(reach / to->height),
                (float)weight, (float)kept);
  brs_cover(renderer);
}

double brs_spread_bloom(brs_renderer *renderer, double strength) {
  const brs_gl *gl = &renderer->gl;
  const brs_surface *levels = renderer->bloom;
  const brs_view *view = &renderer->scene.view;
  int last = renderer->bloom_levels - 1;
  double pixel = 2 * view->screen.max.y / levels[0].height;

  gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ZERO); // bloom hides nothing
  brs_surface_clear(gl, &levels[0]);
  brs_confine(gl,
              brs_pixels_of(view, renderer->scene.lit, 2 * pixel, (brs_rect){0, 0, levels[0].width, levels[0].height}));
  blur(renderer, BRS_PROGRAM_GATHER, &levels[0], 1 / pixel, strength, 0);
  gl->Disable(GL_SCISSOR_TEST);
  for (int i = 1; i <= last; i++) {
    brs_bind(gl, BRS_UNIT_SOURCE, levels[i - 1].texture);
    blur(renderer, BRS_PROGRAM_BLUR, &levels[i], 0.4, i == last ? weight_of(&levels[i]) : 1, 0);
  }
  for (int i = last - 1; i >= 0; i--) {
    brs_bind(gl, BRS_UNIT_SOURCE, levels[i + 1].texture);
    blur(renderer, BRS_PROGRAM_BLUR, &levels[i], 1.1, 1, weight_of(&levels[i]));
  }
  gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  const double widest = 4.5; // in texels of the last level, over all the steps down and up
  return widest * 2 * view->screen.max.y / levels[last].height;
}
