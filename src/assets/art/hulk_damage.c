// Paints a wreck. One field, the depth into the hull from the nearest wound, decides each pixel: a hole with broken
// ribs jutting into it, then bare frames where the plating was stripped, then scorched plating, then soot.
//
// Lengths here are in 256ths of the opaque ship's size.
#include "assets/art/hulk.h"
#include "assets/art/noise.h"

#include <stdlib.h>

#define BITES 6
#define HOLES 5
#define HALF_GAP 2.0      // between torn pieces
#define RAGGED 4.0        // how far a wound's edge strays
#define STRIPPED 11.0     // the furthest from a wound that plating is lost
#define SCORCH 20.0       // how far its soot reaches
#define RIB_SPACING 5.5   // of the ribs, which run across the ship
#define BEAM_SPACING 13.0 // of the beams, which run along it
#define RIB_WIDTH 1.7
#define DOUSING 0.4         // how much more the most vivid pixels fade, so that lamps and engines go out
#define HIGHLIGHT 0.55      // what is brighter is dulled, so that no white paint comes through clean
#define COARSEST_PIXEL 14.0 // art with larger pixels has none to spare

enum { WOUND_SEED, RAGGED_SEED, PANEL_SEED, RIB_SEED, STRIP_SEED, SOOT_SEED, RUST_SEED, GRAIN_SEED, SEEDS };

typedef struct painter {
  uint32_t seeds[SEEDS];
  double pixel; // its width
  bool crisp;   // no pixel is partly covered
  double exposure;
} painter;

// How far the hull goes on from a point, up to `most`.
static double hull_ahead(const brs_grid *grid, brs_vec2 from, brs_vec2 direction, double most) {
  const int steps = 24;
  for (int i = 1; i <= steps; i++)
    if (brs_alpha_at(grid->image, grid->box, brs_mul_add(from, direction, most * i / steps)) < grid->solid)
      return most * (i - 1) / steps;
  return most;
}

// Takes an uneven polygon out of the depth field.
static void add_wound(brs_grid *grid, brs_vec2 center, double radius, double scale, uint32_t seed) {
  enum { SIDES = 6 };
  brs_vec2 normals[SIDES];
  double offsets[SIDES], turn = BRS_TAU * brs_random(seed, 0), reach = 1.5 * radius + SCORCH * scale;
  for (int k = 0; k < SIDES; k++) {
    normals[k] = brs_direction(turn + BRS_TAU * (k + 0.6 * brs_random(seed, 1 + 2 * k)) / SIDES);
    offsets[k] = radius * brs_lerp(0.55, 1, brs_random(seed, 2 + 2 * k));
  }
  brs_vec2 local = brs_sub(center, grid->box.min);
  int left = (int)brs_max((local.x - reach) / grid->texel.x, 0),
      top = (int)brs_max((local.y - reach) / grid->texel.y, 0);
  int right = (int)brs_min((local.x + reach) / grid->texel.x + 1, grid->width);
  int bottom = (int)brs_min((local.y + reach) / grid->texel.y + 1, grid->height);
  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++) {
      brs_vec2 at = brs_sub(brs_texel_center(grid, x, y), center);
      double depth = -radius;
      for (int k = 0; k < SIDES; k++)
        depth = brs_max(depth, brs_dot(at, normals[k]) - offsets[k]);
      float *field = &grid->distance[y * grid->width + x];
      *field = (float)brs_min(*field, depth);
    }
}

// A wound takes less than half the hull that is there, so that it seldom severs a wing.
static void add_wounds(const brs_hulk_job *job, brs_grid *grid, uint32_t seed) {
  int first = (int)(brs_random(seed, 0) * BRS_HULL_POINTS);
  for (int i = 0; i < BITES + HOLES; i++) {
    uint32_t own = brs_derive(seed, 1 + i);
    double radius =
        job->scale * (i < BITES ? brs_lerp(9, 22, brs_random(own, 20)) : brs_lerp(5, 14, brs_random(own, 20)));
    brs_hull_point at = (i < BITES ? job->silhouette->outline : job->silhouette->area)[(first + i) % BRS_HULL_POINTS];
    for (int k = 0; k < (i < BITES ? 3 : 8); k++) {
      brs_vec2 inward = brs_rotate(at.normal, brs_direction(BRS_PI + (k % 2 ? k + 1 : -k) * BRS_PI / 8));
      radius = brs_min(radius, 0.45 * hull_ahead(grid, at.position, inward, radius / 0.45));
    }
    if (radius > 2.5 * job->scale)
      add_wound(grid, at.position, radius, job->scale, own);
  }
}

// The field between texels, at a place given in texels from the first one's centre.
static double depth_at(const brs_grid *grid, double x, double y) {
  x = brs_clamp(x, 0, grid->width - 1);
  y = brs_clamp(y, 0, grid->height - 1);
  int column = (int)x, row = (int)y, right = column + 1 < grid->width, down = row + 1 < grid->height ? grid->width : 0;
  const float *field = grid->distance + row * grid->width + column;
  return brs_lerp(brs_lerp(field[0], field[right], x - column), brs_lerp(field[down], field[down + right], x - column),
                  y - row);
}

// How much of a pixel lies inside an edge, when its centre is `depth` inside.
static double coverage(const painter *p, double depth) {
  return p->crisp ? depth > 0 : brs_clamp(depth / p->pixel + 0.5, 0, 1);
}

// A number for each panel of plating, laid like bricks.
static double panel_noise(const painter *p, brs_vec2 at) {
  int column = brs_floor(at.x / 6.5);
  return brs_cell_noise(p->seeds[PANEL_SEED], column, brs_floor(at.y / 9 + 0.37 * column));
}

// How far the plating has been eaten back from a wound.
static double raggedness(const painter *p, brs_vec2 at) {
  return RAGGED * brs_max(1.5 * brs_cloud_noise(p->seeds[RAGGED_SEED], brs_mul(at, 1 / 7.0)) - 0.4, 0);
}

typedef struct girder {
  double cover, shade;
} girder;

// One of a set of parallel girders, each of which is broken off at a depth of its own.
static girder find_girder(const painter *p, double across, double spacing, double depth, int set) {
  spacing = brs_max(spacing, 2 * p->pixel);
  int index = brs_floor(across / spacing);
  double luck = brs_cell_noise(p->seeds[RIB_SEED], index, set), offset = across - (index + 0.5) * spacing;
  double half_width = brs_max(RIB_WIDTH, p->pixel) / 2, end = brs_lerp(2.5, -7, luck * luck);
  return (girder){coverage(p, brs_min(half_width - fabs(offset), depth - end)),
                  (0.3 + 0.14 * luck) * (1 - 0.4 * brs_clamp(offset / half_width, -1, 1))};
}

typedef struct paint {
  double r, g, b, a; // premultiplied
} paint;

static paint over(paint under, double r, double g, double b, double cover) {
  return (paint){brs_lerp(under.r, r, cover), brs_lerp(under.g, g, cover), brs_lerp(under.b, b, cover),
                 brs_lerp(under.a, 1, cover)};
}

// What lies under the plating: a dark deck, where that is left, then beams and ribs.
static paint paint_frames(const painter *p, brs_vec2 at, double depth, double deck_depth, double luma, double shadow) {
  double deck = (0.07 + 0.13 * luma) * shadow;
  paint result = over((paint){0}, 1.1 * deck, deck, 0.95 * deck, coverage(p, deck_depth));
  girder beam = find_girder(p, at.x, BEAM_SPACING, depth, 0), rib = find_girder(p, at.y, RIB_SPACING, depth, 1);
  beam.shade *= 0.75 * shadow;
  rib.shade *= shadow;
  result = over(result, 1.05 * beam.shade, beam.shade, 0.95 * beam.shade, beam.cover);
  return over(result, 1.08 * rib.shade, rib.shade, 0.92 * rib.shade, rib.cover);
}

static void char_pixel(const painter *p, brs_vec2 at, double depth, uint8_t *pixel) {
  double chroma = brs_max(abs(pixel[0] - pixel[1]), brs_max(abs(pixel[1] - pixel[2]), abs(pixel[2] - pixel[0]))) / 255;
  double gain = p->exposure / 255 * (1 - DOUSING * chroma);
  gain /= 1 + brs_max(gain * brs_max(pixel[0], brs_max(pixel[1], pixel[2])) - HIGHLIGHT, 0);
  double r = pixel[0] * gain, g = pixel[1] * gain, b = pixel[2] * gain;
  double luma = 0.3 * r + 0.55 * g + 0.15 * b, plating_depth = depth - 0.5 * STRIPPED;
  paint result = {0};
  if (depth < STRIPPED + RAGGED + 2) {
    double deck_depth = depth - raggedness(p, at);
    double strip = brs_smoothstep(0.3, 0.75, brs_noise(p->seeds[STRIP_SEED], brs_mul(at, 1 / 24.0)));
    plating_depth = deck_depth - STRIPPED * strip * (0.35 + 0.65 * panel_noise(p, at));
    if (plating_depth < p->pixel)
      result = paint_frames(p, at, depth, deck_depth - 2 * strip, luma, brs_clamp(0.5 - plating_depth / 4, 0.5, 1));
  }
  double cover = coverage(p, plating_depth);
  if (cover > 0) {
    double cloud = brs_cloud_noise(p->seeds[SOOT_SEED], (brs_vec2){at.x / 20, at.y / 30});
    double grain = brs_noise(p->seeds[GRAIN_SEED], (brs_vec2){at.x / 2.2, at.y / 4.5}) - 0.5;
    double scorch = 1 - brs_smoothstep(0, SCORCH, depth);
    double soot = brs_smoothstep(0.38, 0.85, cloud + 0.16 * grain + 0.3 * scorch);
    double rust = 4 * soot * (1 - soot) * brs_noise(p->seeds[RUST_SEED], brs_mul(at, 1 / 31.0)); // about the soot
    double lip = 0.16 * brs_clamp(1.4 - plating_depth, 0, 1);                                    // torn metal is bright
    double light = brs_lerp(1, 0.36, soot) * (1 + 0.14 * grain), hue = brs_lerp(0.36, 0.1, soot);
    result = over(result, (brs_lerp(luma, r, hue) * light + 0.035) * (1 + 0.2 * rust) + lip,
                  (brs_lerp(luma, g, hue) * light + 0.032) * (1 - 0.04 * rust) + 0.9 * lip,
                  (brs_lerp(luma, b, hue) * light + 0.03) * (1 - 0.22 * rust) + 0.8 * lip, cover);
  }
  double scale = result.a > 0 ? 255 / result.a : 0;
  pixel[0] = (uint8_t)brs_min(result.r * scale, 255);
  pixel[1] = (uint8_t)brs_min(result.g * scale, 255);
  pixel[2] = (uint8_t)brs_min(result.b * scale, 255);
  pixel[3] = (uint8_t)(pixel[3] * result.a + 0.5);
}

// Brings a white ship well down and a black one a little up, so that every wreck reads against space.
static double choose_exposure(brs_color mean) {
  double luma = brs_max(0.3 * mean.r + 0.55 * mean.g + 0.15 * mean.b, 0.05);
  return brs_min((0.25 + 0.33 * luma) / luma, 1.5);
}

void brs_damage_hulk(const brs_hulk_job *job, brs_grid *grid, brs_image *image, bool charring) {
  brs_vec2 size = brs_mul(brs_box_size(grid->box), 1 / job->scale), corner = brs_mul(grid->box.min, 1 / job->scale);
  brs_vec2 pixel = {size.x / image->width, size.y / image->height};
  painter p = {.pixel = brs_max(pixel.x, pixel.y),
               .crisp = job->def->pixel_art,
               .exposure = choose_exposure(job->silhouette->mean_color)};
  for (int i = 0; i < SEEDS; i++)
    p.seeds[i] = brs_derive(job->def->seed, 100 + i);

  brs_measure_cracks(grid, p.crisp);
  double gap = p.pixel < COARSEST_PIXEL ? HALF_GAP : -(STRIPPED + RAGGED + 2);
  for (int i = 0; i < grid->count; i++)
    grid->distance[i] = (float)brs_min(grid->distance[i] - gap * job->scale, SCORCH * job->scale);
  if (charring && p.pixel < COARSEST_PIXEL)
    add_wounds(job, grid, p.seeds[WOUND_SEED]);

  brs_vec2 texels = {(double)grid->width / image->width, (double)grid->height / image->height};
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++) {
      uint8_t *rgba = brs_image_pixel(image, x, y);
      if (!rgba[3])
        continue;
      brs_vec2 at = {corner.x + (x + 0.5) * pixel.x, corner.y + (y + 0.5) * pixel.y};
      double depth = depth_at(grid, (x + 0.5) * texels.x - 0.5, (y + 0.5) * texels.y - 0.5) / job->scale;
      if (charring)
        char_pixel(&p, at, depth, rgba);
      else if (depth < RAGGED + p.pixel)
        rgba[3] = (uint8_t)(rgba[3] * coverage(&p, depth + 0.5 * (HALF_GAP - raggedness(&p, at))));
    }
}
