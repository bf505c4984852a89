// A grid is a picture's shape at the resolution of its map, with all the room that working on it takes. So the
// algorithms that are declared here cannot fail.
#pragma once

#include "assets/art/breakable.h"
#include "base/maths.h"

#define BRS_NO_LABEL 255

typedef struct brs_grid_point {
  uint16_t x, y;
} brs_grid_point;

typedef struct brs_grid {
  const brs_image *image;
  brs_box box;
  int width, height, count;
  brs_vec2 texel; // the size of one

  uint8_t *cover; // mean alpha, rounded up
  int solid;      // the cover from which a texel is hull rather than glow or fringe
  int solid_count;
  uint8_t *label; // the shard that takes each texel

  uint8_t *marks;  // what brs_measure_distances() reads,
  int *nearest;    // and what it writes: the nearest marked texel,
  float *distance; // and how far away that is

  int *part, *part_size; // what brs_find_parts() writes

  int *queue; // scratch
  brs_grid_point *texels;
  double *envelope;
} brs_grid;

// grid.c

// Texels are about `texel_size` units wide, or as much more as keeps the work bounded. At 0 they are the pixels.
bool brs_grid_create(const brs_context *context, const brs_image *image, brs_box box, double texel_size,
                     brs_grid *grid);
void brs_grid_free(const brs_context *context, brs_grid *grid);

// Numbers the connected parts of solid texels that share a label, and counts their texels. Other texels get -1.
int brs_find_parts(brs_grid *grid);

// The alpha of the pixel under a point, for a picture stretched over `box`; 0 outside it.
int brs_alpha_at(const brs_image *image, brs_box box, brs_vec2 point);

// Where some of a picture's pixels lie, when it is stretched over `box`.
brs_box brs_box_of_pixels(const brs_image *image, brs_box box, brs_rect pixels);

static inline bool brs_is_solid(const brs_grid *grid, int x, int y) {
  return x >= 0 && y >= 0 && x < grid->width && y < grid->height && grid->cover[y * grid->width + x] >= grid->solid;
}

static inline brs_vec2 brs_texel_center(const brs_grid *grid, double x, double y) {
  return (brs_vec2){grid->box.min.x + (x + 0.5) * grid->texel.x, grid->box.min.y + (y + 0.5) * grid->texel.y};
}

// The index of the texel under a point, or of the nearest, in a map that is stretched over `box`.
static inline int brs_texel_at(int width, int height, brs_box box, brs_vec2 point) {
  brs_vec2 size = brs_box_size(box), local = brs_sub(point, box.min);
  return (int)brs_clamp(local.y / size.y * height, 0, height - 1) * width +
         (int)brs_clamp(local.x / size.x * width, 0, width - 1);
}

// distance_field.c

// With nothing marked, every nearest texel is -1 and every distance is huge.
void brs_measure_distances(brs_grid *grid);

// Measures from the solid texels that touch a solid one with another label: those on both sides of each crack, or
// only those above and to the left of it.
void brs_measure_cracks(brs_grid *grid, bool one_sided);

// fracture.c

typedef struct brs_fracture_def {
  uint32_t seed;
  int count;      // to aim for; there are more if there are more islands
  int limit;      // never more than this
  double speck;   // an island with less than this share of the area goes with the nearest shard
  double variety; // 0: chunks of like size; 1: slivers, chips and big slabs
  double focus;
  const brs_vec2 *blasts;
  int blast_count;
  bool crosswise;    // every crack crosses its piece
  bool keeps_labels; // the grid's labels are the first cracks
} brs_fracture_def;

// Labels every texel of a grid that is not wholly clear. Returns the number of shards.
int brs_fracture(brs_grid *grid, const brs_fracture_def *def);

// Gives each texel with no label that of a piece which it touches, or else of the nearest.
void brs_spread_labels(brs_grid *grid);

// cuts.c

// Labels every texel of a grid that is not wholly clear. Returns the number of pieces, the largest of which is 0.
int brs_label_by_cuts(brs_grid *grid, const brs_cut *cuts, int count);

// footprint.c

// Fills in the breakable's `whole`, and its `shards` from the labels. False if memory ran out.
bool brs_measure_footprints(const brs_context *context, brs_grid *grid, brs_breakable *breakable);

// silhouette.c

void brs_trace_silhouette(brs_grid *grid, brs_vec2 middle, brs_silhouette *silhouette);
