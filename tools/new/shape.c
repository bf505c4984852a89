#include "new/shape.h"

#include <math.h>

#define GRID 256.0
#define SOLID_ALPHA 250
#define CANDIDATES 12   // for each place; more spread them more evenly, and push them to the wing tips
#define CORE_RADIUS 0.2 // as a share of the length
#define CORE_PULL 0.6

static int alpha_at(brs_pixels sprite, int x, int y) {
  bool inside = x >= 0 && y >= 0 && x < sprite.width && y < sprite.height;
  return inside ? sprite.rgba[4 * ((size_t)y * (size_t)sprite.width + (size_t)x) + 3] : 0;
}

// Higher is better: the alpha, up to solid, and one more where the pixel's neighbours are solid too.
static int footing_at(brs_pixels sprite, int x, int y) {
  if (alpha_at(sprite, x, y) < SOLID_ALPHA)
    return alpha_at(sprite, x, y);
  for (int i = 0; i < 9; i++)
    if (alpha_at(sprite, x + i % 3 - 1, y + i / 3 - 1) < SOLID_ALPHA)
      return SOLID_ALPHA;
  return SOLID_ALPHA + 1;
}

// The highest footing that a fair share of the hull has, so that one bright speck does not get every blast.
static int choose_footing(brs_pixels sprite, int64_t *count) {
  int64_t histogram[SOLID_ALPHA + 2] = {0};
  for (int y = 0; y < sprite.height; y++)
    for (int x = 0; x < sprite.width; x++)
      histogram[footing_at(sprite, x, y)]++;
  int best = SOLID_ALPHA + 1;
  while (best > 0 && histogram[best] == 0)
    best--;
  int64_t hull = 0;
  for (int footing = best / 2 + 1; footing <= best; footing++)
    hull += histogram[footing];
  for (*count = histogram[best]; *count < hull / 4;)
    *count += histogram[--best];
  return best;
}

// One sample from each equal share of the pixels with this footing, taken in reading order.
static void take_samples(shape *self, brs_pixels sprite, int footing, int64_t count, random_stream *random) {
  double share = (double)count / SHAPE_SAMPLES, next = share * random_unit(random), seen = 0;
  int taken = 0;
  for (int y = 0; y < sprite.height; y++)
    for (int x = 0; x < sprite.width; x++) {
      seen += footing_at(sprite, x, y) >= footing;
      while (taken < SHAPE_SAMPLES && next < seen) {
        self->samples[taken++] = (brs_vec2){x + 0.5, y + 0.5};
        next = share * (taken + 0.999 * random_unit(random));
      }
    }
}

static double distance(brs_vec2 a, brs_vec2 b) {
  return hypot(a.x - b.x, a.y - b.y);
}

static void measure_sides(shape *self, brs_pixels sprite, int min_alpha) {
  int left = sprite.width, top = sprite.height, right = 0, bottom = 0;
  for (int y = 0; y < sprite.height; y++)
    for (int x = 0; x < sprite.width; x++)
      if (alpha_at(sprite, x, y) >= min_alpha) {
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y;
      }
  self->length = 1 + (right - left > bottom - top ? right - left : bottom - top);
  self->breadth = 2 + right - left + bottom - top - self->length;
}

// The sample with the most hull about it, less a penalty for its distance from the centre of mass.
static brs_vec2 find_core(const shape *self) {
  brs_vec2 middle = {0}, core = self->samples[0];
  for (int i = 0; i < SHAPE_SAMPLES; i++)
    middle = (brs_vec2){middle.x + self->samples[i].x / SHAPE_SAMPLES, middle.y + self->samples[i].y / SHAPE_SAMPLES};
  double best = -INFINITY;
  for (int i = 0; i < SHAPE_SAMPLES; i++) {
    double score = -CORE_PULL * distance(self->samples[i], middle) / self->length;
    for (int j = 0; j < SHAPE_SAMPLES; j++)
      score += fmax(0, 1 - distance(self->samples[i], self->samples[j]) / (CORE_RADIUS * self->length)) / SHAPE_SAMPLES;
    if (score > best) {
      best = score;
      core = self->samples[i];
    }
  }
  return core;
}

bool shape_measure(shape *out, brs_pixels sprite, random_stream *random) {
  int64_t count;
  int footing = choose_footing(sprite, &count);
  if (footing == 0)
    return false;
  *out = (shape){.sprite = sprite};
  take_samples(out, sprite, footing, count, random);
  measure_sides(out, sprite, footing / 2 + 1);
  out->core = find_core(out);
  return true;
}

// Mitchell's best candidate (1991): of a few samples, the one farthest from the core and from those already chosen.
static brs_vec2 pick_apart(const shape *self, random_stream *random, const brs_vec2 *chosen, int count) {
  brs_vec2 best = self->core;
  double widest = -1;
  for (int i = 0; i < CANDIDATES; i++) {
    brs_vec2 candidate = self->samples[(int)random_between(random, 0, SHAPE_SAMPLES)];
    double gap = distance(candidate, self->core);
    for (int j = 0; j < count; j++)
      gap = fmin(gap, distance(candidate, chosen[j]));
    if (gap > widest) {
      widest = gap;
      best = candidate;
    }
  }
  return best;
}

void shape_spread(const shape *self, random_stream *random, brs_vec2 *places, int count) {
  for (int i = 0; i < count; i++) {
    brs_vec2 place = pick_apart(self, random, places, i);
    int at = i;
    for (; at > 1 && distance(places[at - 1], places[0]) > distance(place, places[0]); at--)
      places[at] = places[at - 1];
    places[at] = place;
  }
}

brs_vec2 shape_to_grid(const shape *self, brs_vec2 place) {
  brs_pixels sprite = self->sprite;
  double cell_x = sprite.width / GRID, cell_y = sprite.height / GRID;
  int footing = footing_at(sprite, (int)place.x, (int)place.y);
  for (int steps = 1;; steps *= 10) {
    brs_vec2 grid = {round(place.x / cell_x * steps) / steps, round(place.y / cell_y * steps) / steps};
    if (footing_at(sprite, (int)(grid.x * cell_x), (int)(grid.y * cell_y)) >= footing)
      return grid;
  }
}
