#include "palette.h"

#include "canvas.h"
#include "noise.h"

#include <stdlib.h>

enum {
  ALPHA = 3,
  OPAQUE = 255,
  CLEAR_INDEX = 0,
  RELAXATIONS = 3,
  VIVID_CONTRAST = 110,
  TRAINING_PIXELS = 40000,
  MISMATCH = 1 << 20
};

// A visible pixel and the palette entry nearest to it.
typedef struct Sample {
  Pixel colour;
  int entry, error;
} Sample;

static int difference(Pixel a, Pixel b) {
  if ((a.channels[ALPHA] == OPAQUE) != (b.channels[ALPHA] == OPAQUE))
    return MISMATCH;
  int r = a.channels[0] - b.channels[0], g = a.channels[1] - b.channels[1], blue = a.channels[2] - b.channels[2];
  int alpha = a.channels[ALPHA] - b.channels[ALPHA];
  // A wrong hue shows as a blotch, while a wrong brightness is lost in the detail.
  int hue = (r - g) * (r - g) + (blue - g) * (blue - g);
  return r * r + g * g + blue * blue + hue + alpha * alpha;
}

static bool is_vivid(Pixel p) {
  return abs(p.channels[0] - p.channels[1]) > VIVID_CONTRAST;
}

static void offer(Sample *sample, const Palette *palette, int entry) {
  // Green alone rules out most entries.
  int green = sample->colour.channels[1] - palette->colours[entry].channels[1];
  if (green * green >= sample->error)
    return;
  int error = difference(sample->colour, palette->colours[entry]);
  if (error < sample->error) {
    sample->entry = entry;
    sample->error = error;
  }
}

// The worst-served sample of the worst-served entry.
static Pixel neediest_colour(const Sample *samples, int count) {
  int64_t totals[PALETTE_SIZE] = {0};
  int worst_samples[PALETTE_SIZE] = {0}, worst_errors[PALETTE_SIZE] = {0}, worst = 0;
  for (int i = 0; i < count; i++) {
    int entry = samples[i].entry;
    totals[entry] += samples[i].error;
    if (samples[i].error > worst_errors[entry]) {
      worst_errors[entry] = samples[i].error;
      worst_samples[entry] = i;
    }
  }
  for (int entry = 1; entry < PALETTE_SIZE; entry++)
    if (totals[entry] > totals[worst])
      worst = entry;
  return samples[worst_samples[worst]].colour;
}

static Sample match(const Palette *palette, Pixel colour) {
  Sample sample = {colour, CLEAR_INDEX, MISMATCH};
  for (int entry = CLEAR_INDEX + 1; entry < PALETTE_SIZE && colour.channels[ALPHA] > 0; entry++)
    offer(&sample, palette, entry);
  return sample;
}

static void relax(Palette *palette, Sample *samples, int count) {
  int sums[PALETTE_SIZE][4] = {{0}}, members[PALETTE_SIZE] = {0};
  for (int i = 0; i < count; i++) {
    members[samples[i].entry]++;
    for (int c = 0; c < 4; c++)
      sums[samples[i].entry][c] += samples[i].colour.channels[c];
  }
  for (int entry = CLEAR_INDEX + 1; entry < PALETTE_SIZE; entry++)
    for (int c = 0; c < 4 && members[entry] > 0; c++)
      palette->colours[entry].channels[c] = (uint8_t)((sums[entry][c] + members[entry] / 2) / members[entry]);
  for (int i = 0; i < count; i++)
    samples[i] = match(palette, samples[i].colour);
}

Palette palette_fit(const Image *image, uint8_t *indices) {
  int size = image->width * image->height, count = 0;
  Sample *samples = allocate(size, sizeof(Sample));
  for (int i = 0; i < size; i++) {
    // A share of the pixels is enough to train on, but small lamps are too vivid to leave to chance.
    Pixel pixel = image->pixels[i];
    bool chosen = hash(0, i) % size < TRAINING_PIXELS || is_vivid(pixel);
    if (pixel.channels[ALPHA] > 0 && chosen)
      samples[count++] = (Sample){pixel, CLEAR_INDEX, MISMATCH};
  }
  Palette palette = {0};
  for (int entry = CLEAR_INDEX + 1; entry < PALETTE_SIZE; entry++) {
    palette.colours[entry] = neediest_colour(samples, count);
    for (int i = 0; i < count; i++)
      offer(&samples[i], &palette, entry);
  }
  for (int pass = 0; pass < RELAXATIONS; pass++)
    relax(&palette, samples, count);
  for (int i = 0; i < size; i++)
    indices[i] = (uint8_t)match(&palette, image->pixels[i]).entry;
  free(samples);
  return palette;
}
