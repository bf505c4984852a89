#include "kit/scenery.h"

#include "common/random.h"
#include "kit/asteroid.h"
#include "kit/draw.h"
#include "kit/lens.h"
#include "kit/noise.h"
#include "kit/texture.h"

#define NEBULA_PARALLAX 0.00002 // of its texture, for each unit that the camera moves
#define STAR_DENSITY 360        // to a square as high as the overlay

// Clouds of two colours, their edges drawn out by a second noise, behind lanes of dust.
static ink nebula_at(const void *unused, brs_vec2 uv) {
  (void)unused;
  brs_vec2 point = vec(3.2 * uv.x, 2 * uv.y);
  point = vec_mul_add(point, vec(noise_at(point, 1, 3), noise_at(point, 2, 3)), 0.16);
  double band = exp(-7 * pow(uv.y - 0.75 + 0.5 * uv.x, 2));
  double cloud = smoothstep(-0.55, 0.9, noise_at(point, 3, 6) + 0.5 * band - 0.2);
  double warmth = smoothstep(-0.35, 0.45, noise_at(vec_scale(point, 0.6), 4, 2));
  double shine = 0.6 * cloud * cloud * mix(1, 0.3, smoothstep(0, 0.45, noise_at(vec_scale(point, 1.9), 5, 5)));
  ink gas = ink_add(light(0x14486e, shine * (1 - warmth)), light(0x5c2258, shine * warmth));
  return ink_add(ink_add(paint(0x04060d, 1), light(0x0a0e24, cloud)), ink_add(gas, light(0x50483c, pow(shine, 3))));
}

scenery scenery_create(void) {
  scenery self = {.nebula = texture_paint(512, 320, nebula_at, NULL)};
  for (int i = 0; i < ASTEROID_LOOKS; i++)
    self.asteroids[i] = asteroid_paint(i);
  return self;
}

void scenery_destroy(scenery *self) {
  glDeleteTextures(1, &self->nebula);
  glDeleteTextures(ASTEROID_LOOKS, self->asteroids);
}

static double wrap(double value, double period) {
  return value - period * floor(value / period);
}

// The nearer a star, the brighter it is and the faster it slides by.
static void draw_stars(canvas *on, brs_vec2 viewpoint, double width) {
  static const uint32_t colors[] = {0xa8c4ff, 0xdce6ff, WHITE, 0xffe2b8};
  random_stream random = {7};
  for (int i = 0; i < STAR_DENSITY * width / OVERLAY_HEIGHT; i++) {
    double x = random_unit(&random), y = random_unit(&random), nearness = pow(random_unit(&random), 5);
    brs_vec2 slid = vec_mul_add(vec(x * width, y * OVERLAY_HEIGHT), viewpoint, -mix(0.035, 0.14, nearness));
    brs_vec2 at = vec(wrap(slid.x, width), wrap(slid.y, OVERLAY_HEIGHT));
    uint32_t color = colors[i % COUNT(colors)];
    draw_disc(on, at, mix(0.55, 1.1, nearness), light(color, mix(0.3, 0.9, nearness)));
    if (nearness > 0.5)
      draw_glow(on, at, 9 * nearness, light(color, 0.3));
  }
}

void draw_sky(canvas *on, const scenery *art, const brs_camera *camera) {
  brs_camera overlay = overlay_camera(camera->viewport.width, camera->viewport.height);
  double width = overlay_width(camera);
  brs_vec2 middle = vec_mul_add(vec(0.5, 0.5), camera->center, NEBULA_PARALLAX);
  brs_vec2 reach = vec(0.27 * width / OVERLAY_HEIGHT, 0.43);
  canvas_look(on, &overlay);
  canvas_picture(on, art->nebula, (brs_box){vec_sub(middle, reach), vec_add(middle, reach)},
                 box_at(0, 0, width, OVERLAY_HEIGHT), paint(WHITE, 1));
  draw_stars(on, camera->center, width);
  canvas_look(on, camera);
}

void draw_asteroids(canvas *on, const scenery *art, const brs_circle *asteroids, int count) {
  for (int look = 0; look < ASTEROID_LOOKS; look++)
    for (int i = look; i < count; i += ASTEROID_LOOKS) {
      double side = 2 * ASTEROID_FRAME * asteroids[i].radius;
      quad place = {asteroids[i].center, {side, side}, 0.4 * sin(i)}; // no more, or the light would come from all sides
      canvas_picture(on, art->asteroids[look], WHOLE_TEXTURE, place, paint(WHITE, 1));
    }
}
