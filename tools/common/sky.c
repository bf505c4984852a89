// Clouds are warped fractal noise, painted small and scaled up. Stars are Gaussian spots on top, at full resolution.
#include "common/sky.h"

#include <math.h>
#include <stdlib.h>

#include <stb_image_resize.h>
#include <stb_perlin.h>

#include "common/random.h"

#define NEBULA_SIDE 640 // the most pixels along which clouds are worked out
#define HAZE_SIDE 160
#define PIXELS_PER_STAR 170
#define SHARP_SIDE 900.0f // in a larger picture the stars grow, rather than multiply

typedef struct rgb {
  float r, g, b;
} rgb;

static rgb mix(rgb a, rgb b, float share) {
  return (rgb){a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share, a.b + (b.b - a.b) * share};
}

static float smoothstep(float low, float high, float value) {
  float t = fminf(fmaxf((value - low) / (high - low), 0), 1);
  return t * t * (3 - 2 * t);
}

static float fractal(float x, float y, float layer, int octaves) {
  return stb_perlin_fbm_noise3(x, y, layer, 2.03f, 0.6f, octaves);
}

// In both of these, x and y are about the middle of the picture, whose longer side is 1.
static rgb haze_at(float x, float y) {
  const rgb space = {0.008f, 0.010f, 0.022f}, blue = {0.030f, 0.046f, 0.095f}, violet = {0.062f, 0.036f, 0.080f};
  float from_band = y + 0.45f * x + 0.12f * fractal(2 * x, 2 * y, 0.4f, 3);
  float density = expf(-9 * from_band * from_band) * smoothstep(-0.7f, 0.7f, fractal(4 * x, 4 * y, 5.3f, 4));
  return mix(space, mix(blue, violet, smoothstep(-0.4f, 0.4f, fractal(2 * x, 2 * y, 9.6f, 2))), density);
}

// No orange and no grey, so that neither fire nor smoke can be mistaken for it.
static rgb nebula_at(float x, float y) {
  const rgb deep = {0.08f, 0.12f, 0.33f}, teal = {0.16f, 0.58f, 0.78f}, violet = {0.55f, 0.33f, 0.76f};
  const rgb core = {0.86f, 0.93f, 1.00f}, dust = {0.10f, 0.12f, 0.36f};
  float u = 2.6f * x + 0.11f * fractal(3 * x, 3 * y, 1.7f, 4);
  float v = 2.6f * y + 0.11f * fractal(3 * x, 3 * y, 7.4f, 4);
  float from_band = y + 0.5f * x + 0.02f;
  float density = 0.36f + 0.5f * expf(-9 * from_band * from_band) + 0.36f * fractal(u, v, 3.3f, 8);

  rgb gas = mix(teal, violet, smoothstep(-0.6f, 0.6f, 1.1f * x + 0.6f * fractal(0.7f * u, 0.7f * v, 12.5f, 4)));
  rgb color = mix(mix(deep, gas, smoothstep(-0.1f, 0.85f, density)), core, 0.85f * smoothstep(0.5f, 1.35f, density));
  return mix(color, dust, 0.55f * smoothstep(-0.1f, 1, fractal(2.1f * u, 2.1f * v, 21.6f, 7)));
}

static uint8_t to_byte(float value) {
  return (uint8_t)fminf(value, 255);
}

// Dithered, since slow dark gradients band in eight bits.
static void quantise(picture *canvas, const rgb *colors) {
  random_stream random = {0};
  uint8_t *pixel = canvas->rgba;
  for (int i = 0; i < canvas->width * canvas->height; i++, pixel += 4) {
    float dither = (float)random_unit(&random);
    pixel[0] = to_byte(255 * colors[i].r + dither);
    pixel[1] = to_byte(255 * colors[i].g + dither);
    pixel[2] = to_byte(255 * colors[i].b + dither);
    pixel[3] = 255;
  }
}

static bool paint_clouds(picture *canvas, rgb (*color_at)(float x, float y), int max_side) {
  float longer = fmaxf((float)canvas->width, (float)canvas->height), side = fminf(longer, (float)max_side);
  int width = (int)ceilf((float)canvas->width * side / longer);
  int height = (int)ceilf((float)canvas->height * side / longer);
  rgb *small = malloc(sizeof(rgb) * (size_t)width * (size_t)height);
  rgb *full = malloc(sizeof(rgb) * (size_t)canvas->width * (size_t)canvas->height);
  bool painted = small && full;
  for (int y = 0; painted && y < height; y++)
    for (int x = 0; x < width; x++)
      small[y * width + x] =
          color_at(((float)x - 0.5f * (float)width) / side, ((float)y - 0.5f * (float)height) / side);
  painted = painted && stbir_resize_float(&small->r, width, height, 0, &full->r, canvas->width, canvas->height, 0, 3);
  if (painted)
    quantise(canvas, full);
  free(small);
  free(full);
  return painted;
}

static void add_spot(picture *canvas, float center_x, float center_y, float sigma, float peak, rgb color) {
  int reach = (int)ceilf(3 * sigma);
  for (int y = (int)center_y - reach; y <= (int)center_y + reach; y++)
    for (int x = (int)center_x - reach; x <= (int)center_x + reach; x++) {
      if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        continue;
      float dx = (float)x + 0.5f - center_x, dy = (float)y + 0.5f - center_y;
      float light = 255 * peak * expf(-(dx * dx + dy * dy) / (2 * sigma * sigma));
      uint8_t *pixel = picture_at(canvas, x, y);
      pixel[0] = to_byte(pixel[0] + light * color.r + 0.5f);
      pixel[1] = to_byte(pixel[1] + light * color.g + 0.5f);
      pixel[2] = to_byte(pixel[2] + light * color.b + 0.5f);
    }
}

// As in a real sky, the faint far outnumber the bright.
static void paint_stars(picture *canvas) {
  const rgb hot = {0.68f, 0.80f, 1}, cool = {1, 0.86f, 0.68f};
  float scale = fmaxf(1, fminf((float)canvas->width, (float)canvas->height) / SHARP_SIDE);
  int count = (int)((float)canvas->width * (float)canvas->height / (PIXELS_PER_STAR * scale * scale));
  random_stream random = {1};
  for (int i = 0; i < count; i++) {
    float x = (float)random_between(&random, 0, canvas->width), y = (float)random_between(&random, 0, canvas->height);
    float brightness = 0.11f * powf((float)random_between(&random, 0.004, 1), -0.6f);
    rgb color = mix(hot, cool, powf((float)random_unit(&random), 1.5f));
    add_spot(canvas, x, y, scale * (0.52f + 0.1f * brightness), brightness, color);
    if (brightness > 1)
      add_spot(canvas, x, y, scale * (1.4f + 0.6f * brightness), 0.05f * brightness, color);
  }
}

bool sky_paint(picture *canvas, sky_kind kind) {
  if (!(kind == SKY_NEBULA ? paint_clouds(canvas, nebula_at, NEBULA_SIDE) : paint_clouds(canvas, haze_at, HAZE_SIDE)))
    return false;
  paint_stars(canvas);
  return true;
}
