#include "shade.h"

#include <stdlib.h>

typedef struct Direction {
  float x, y, z;
} Direction;

// The key light lies on the texel diagonal, so that one sweep of the canvas finds every shadow.
static const Direction KEY = {-0.53f, -0.53f, 0.662f};
static const Direction KEY_HALFWAY = {-0.291f, -0.291f, 0.911f};
static const Direction FILL = {0.75f, 0.55f, 0.367f};
static const Colour KEY_COLOUR = {1.5f, 1.42f, 1.28f};
static const Colour FILL_COLOUR = {0.10f, 0.14f, 0.21f};
static const Colour AMBIENT_COLOUR = {0.23f, 0.26f, 0.32f};

// Shadows are kept short: long ones swallow detail, and look wrong once the ship turns.
static const float SHADOW_SLOPE = 1.05f;
static const float BULK_STRENGTH = 0.75f;
static const float SPILL_STRENGTH = 1.5f;

// One float for each texel.
typedef struct Lighting {
  float *shadow, *occlusion, *bulk, *spill[3];
} Lighting;

static float *create_layer(const Canvas *canvas) {
  return allocate(canvas_size(canvas), sizeof(float));
}

// A box filter along rows that writes columns, so two calls filter both ways.
static void blur_and_transpose(const float *from, float *to, int width, int height, int radius) {
  for (int y = 0; y < height; y++) {
    const float *row = &from[y * width];
    double sum = 0;
    for (int x = -radius; x < width; x++) {
      sum += x + radius < width ? row[x + radius] : 0;
      sum -= x - radius > 0 ? row[x - radius - 1] : 0;
      if (x >= 0)
        to[x * height + y] = (float)sum / (float)(2 * radius + 1);
    }
  }
}

static void blur(const Canvas *canvas, float *layer, int radius, int passes) {
  float *scratch = create_layer(canvas);
  for (int pass = 0; pass < passes; pass++) {
    blur_and_transpose(layer, scratch, canvas->width, canvas->height, radius);
    blur_and_transpose(scratch, layer, canvas->height, canvas->width, radius);
  }
  free(scratch);
}

static float *find_shadow(const Canvas *canvas) {
  float *shadow = create_layer(canvas), *ceiling = create_layer(canvas);
  float drop = SHADOW_SLOPE * sqrtf(2) / SUPERSAMPLE;
  for (int i = canvas->width + 1; i < canvas_size(canvas); i++) {
    const Texel *texel = &canvas->texels[i];
    ceiling[i] = ceiling[i - canvas->width - 1] - drop;
    if (texel->solid) {
      shadow[i] = ramp(0, 1.6f, ceiling[i] - texel->z);
      ceiling[i] = larger(ceiling[i], texel->z);
    }
  }
  free(ceiling);
  blur(canvas, shadow, 1, 1);
  return shadow;
}

// A texel is occluded by as much as it lies below the average of its surroundings, at two scales.
static float *find_occlusion(const Canvas *canvas) {
  static const int radii_px[] = {2, 7};
  float *occlusion = create_layer(canvas), *average = create_layer(canvas);
  for (int scale = 0; scale < COUNT_OF(radii_px); scale++) {
    for (int i = 0; i < canvas_size(canvas); i++)
      average[i] = canvas->texels[i].z;
    blur(canvas, average, radii_px[scale] * SUPERSAMPLE, 1);
    for (int i = 0; i < canvas_size(canvas); i++)
      occlusion[i] += 0.42f * clamp((average[i] - canvas->texels[i].z) / (0.8f * (float)radii_px[scale]), 0, 1);
  }
  free(average);
  return occlusion;
}

// The relief with its detail blurred away. Tilting normals by it makes a stack of flat slabs read as one rounded body.
static float *find_bulk(const Canvas *canvas) {
  float *bulk = create_layer(canvas);
  for (int i = 0; i < canvas_size(canvas); i++)
    bulk[i] = canvas->texels[i].z;
  blur(canvas, bulk, 8 * SUPERSAMPLE, 2);
  return bulk;
}

static float *find_spill(const Canvas *canvas, Colour channel) {
  float *spill = create_layer(canvas);
  for (int i = 0; i < canvas_size(canvas); i++) {
    Colour light = tinted(canvas->texels[i].light, channel);
    float value = light.r + light.g + light.b;
    spill[i] = value * value;
  }
  blur(canvas, spill, 3 * SUPERSAMPLE, 2);
  return spill;
}

// The gentler of the two one-sided slopes, so that a wall does not tilt the floor at its foot.
static float slope(const Canvas *canvas, const float *bulk, int index, int step) {
  if (index < step || index + step >= canvas_size(canvas))
    return 0;
  const Texel *texel = &canvas->texels[index];
  float before = texel->z - texel[-step].z, after = texel[step].z - texel->z;
  float detail = fabsf(before) < fabsf(after) ? before : after;
  return SUPERSAMPLE * (detail + BULK_STRENGTH * (bulk[index + step] - bulk[index]));
}

static Direction normal_at(const Canvas *canvas, const float *bulk, int index) {
  float x = slope(canvas, bulk, index, 1), y = slope(canvas, bulk, index, canvas->width);
  float z = 1 / sqrtf(x * x + y * y + 1);
  return (Direction){-x * z, -y * z, z};
}

static float facing(Direction a, Direction b) {
  return larger(a.x * b.x + a.y * b.y + a.z * b.z, 0);
}

// A gamma of 2 is near enough, and cheap both ways.
static Colour to_linear(Colour c) {
  return tinted(c, c);
}

static Colour shade_texel(const Canvas *canvas, const Lighting *lighting, int i) {
  const Texel *texel = &canvas->texels[i];
  Direction normal = normal_at(canvas, lighting->bulk, i);
  float lit = 1 - 0.92f * lighting->shadow[i], open = 1 - lighting->occlusion[i];
  Colour spill = {lighting->spill[0][i], lighting->spill[1][i], lighting->spill[2][i]};

  Colour light = scaled(KEY_COLOUR, lit * facing(normal, KEY));
  light = added(light, scaled(FILL_COLOUR, facing(normal, FILL)));
  light = added(light, scaled(AMBIENT_COLOUR, open * (0.4f + 0.6f * normal.z)));
  light = added(scaled(light, open), scaled(spill, SPILL_STRENGTH));

  Colour albedo = to_linear(texel->albedo);
  float highlight = lit * texel->gloss * powf(facing(normal, KEY_HALFWAY), mix(20, 60, texel->gloss));
  Colour colour = added(tinted(albedo, light), scaled(added(albedo, grey(0.3f)), highlight));
  return added(colour, added(to_linear(texel->light), scaled(spill, 0.35f)));
}

// Rolls highlights off instead of clipping them.
static float to_display(float linear) {
  const float knee = 0.6f;
  return sqrtf(linear < knee ? larger(linear, 0) : 1 - (1 - knee) * expf((knee - linear) / (1 - knee)));
}

static uint8_t to_byte(float value) {
  return (uint8_t)(255 * value + 0.5f);
}

// A dark rim one texel wide keeps the silhouette crisp against a bright nebula.
static float rim_tone(const Canvas *canvas, int index) {
  if (index < canvas->width || index + canvas->width >= canvas_size(canvas))
    return 1;
  const Texel *texel = &canvas->texels[index];
  return texel[-1].solid && texel[1].solid && texel[-canvas->width].solid && texel[canvas->width].solid ? 1 : 0.3f;
}

static Pixel shade_pixel(const Canvas *canvas, const Lighting *lighting, int x, int y) {
  Colour sum = {0};
  float covered = 0;
  for (int sample = 0; sample < SUPERSAMPLE * SUPERSAMPLE; sample++) {
    int i = (y * SUPERSAMPLE + sample / SUPERSAMPLE) * canvas->width + x * SUPERSAMPLE + sample % SUPERSAMPLE;
    if (!canvas->texels[i].solid)
      continue;
    Colour colour = scaled(shade_texel(canvas, lighting, i), rim_tone(canvas, i));
    sum = added(sum, (Colour){to_display(colour.r), to_display(colour.g), to_display(colour.b)});
    covered++;
  }
  sum = scaled(sum, 1 / larger(covered, 1));
  return (Pixel){{to_byte(sum.r), to_byte(sum.g), to_byte(sum.b), to_byte(covered / (SUPERSAMPLE * SUPERSAMPLE))}};
}

Image shade(const Canvas *canvas) {
  Lighting lighting = {find_shadow(canvas),
                       find_occlusion(canvas),
                       find_bulk(canvas),
                       {find_spill(canvas, (Colour){1, 0, 0}), find_spill(canvas, (Colour){0, 1, 0}),
                        find_spill(canvas, (Colour){0, 0, 1})}};
  Image image = image_create(canvas->width / SUPERSAMPLE, canvas->height / SUPERSAMPLE);
  for (int y = 0; y < image.height; y++)
    for (int x = 0; x < image.width; x++)
      image.pixels[y * image.width + x] = shade_pixel(canvas, &lighting, x, y);
  free(lighting.shadow);
  free(lighting.occlusion);
  free(lighting.bulk);
  for (int c = 0; c < COUNT_OF(lighting.spill); c++)
    free(lighting.spill[c]);
  return image;
}
