// A height field of a dome, craters and grit, lit from the top left as the stock hulls are.
#include "kit/asteroid.h"

#include "common/random.h"
#include "kit/noise.h"
#include "kit/texture.h"
#include "kit/vec.h"

#define SIDE 320
#define TEXEL (2 * ASTEROID_FRAME / SIDE)
#define CRATERS 36
#define LUMPINESS 0.09

typedef struct rock {
  int seed;
  brs_circle craters[CRATERS];
  float relief[SIDE + 1][SIDE + 1];
} rock;

static brs_vec2 point_of(brs_vec2 uv) {
  return vec_scale(vec_sub(uv, vec(0.5, 0.5)), 2 * ASTEROID_FRAME);
}

static double edge_towards(const rock *self, brs_vec2 point) {
  return 1 + LUMPINESS * smoothstep(-0.6, 0.9, noise_at(vec_scale(vec_unit(point), 0.9), 10 + self->seed, 4));
}

// A bowl with a raised rim.
static double crater_depth(brs_circle crater, brs_vec2 point) {
  if (!vec_within(point, crater.center, 1.5 * crater.radius))
    return 0;
  double out = vec_distance(point, crater.center) / crater.radius;
  return crater.radius * (0.32 * (1 - smoothstep(0.35, 1, out)) - 0.1 * (1 - smoothstep(0.9, 1.5, out)));
}

static double relief_at(const rock *self, brs_vec2 point) {
  point = vec_scale(point, 1 + 0.25 * pow(vec_dot(point, point), 2)); // crowds the features at the limb, as on a ball
  double grit = noise_at(vec_scale(point, 1.7), 20 + self->seed, 6), height = 0.13 * grit;
  for (int i = 0; i < CRATERS; i++)
    height -= crater_depth(self->craters[i], vec_mul_add(point, vec(grit, -grit), 0.07));
  return height;
}

static ink rock_at(const void *subject, brs_vec2 uv) {
  static const uint32_t stones[] = {0xa09282, 0x8c8c90, 0xa08870, 0x86807c};
  const rock *self = subject;
  brs_vec2 point = point_of(uv);
  double edge = edge_towards(self, point), out = vec_length(point) / edge;
  double opacity = clamp((1 - out) * edge / TEXEL + 0.5, 0, 1);
  if (opacity == 0)
    return (ink){0};

  int x = (int)(uv.x * SIDE), y = (int)(uv.y * SIDE);
  double height = self->relief[y][x], bulge = sqrt(fmax(1 - out * out, 0.02));
  brs_vec2 slope = vec(self->relief[y][x + 1] - height, self->relief[y + 1][x] - height);
  brs_vec2 tilt = vec_mul_add(vec_scale(point, 0.8 / (edge * bulge)), slope, -1 / TEXEL);
  double length = sqrt(vec_dot(tilt, tilt) + 1);
  double sun = fmax((0.52 - vec_dot(tilt, vec(0.56, 0.64))) / length, 0);
  double skylight = fmax(vec_dot(tilt, vec(0.7, 0.6)) / length, 0);
  double albedo = clamp(0.85 + 1.6 * height, 0.5, 1);
  ink lit = light(stones[self->seed % COUNT(stones)], opacity * albedo * (0.09 + 0.9 * sun));
  return ink_add(ink_add(paint(0x05070c, opacity), lit), light(0x1c2c48, opacity * pow(skylight, 3)));
}

GLuint asteroid_paint(int seed) {
  static rock self;
  random_stream random = {(uint64_t)seed};
  self.seed = seed;
  for (int i = 0; i < CRATERS; i++) {
    double heading = FULL_TURN * random_unit(&random);
    self.craters[i].center = brs_launch(heading, 1.4 * sqrt(random_unit(&random)));
    self.craters[i].radius = mix(0.04, 0.34, pow(random_unit(&random), 3.5));
  }
  for (int y = 0; y <= SIDE; y++)
    for (int x = 0; x <= SIDE; x++)
      self.relief[y][x] = (float)relief_at(&self, point_of(vec((double)x / SIDE, (double)y / SIDE)));
  return texture_paint(SIDE, SIDE, rock_at, &self);
}
