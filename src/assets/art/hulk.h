// How a hulk's pieces are made, for breakable.c to turn into breakables.
#pragma once

#include "assets/art/grid.h"

typedef struct brs_hulk_job {
  const brs_context *context;
  brs_image_table *table;
  const brs_breakables_def *def;
  const brs_silhouette *silhouette;
  double scale; // the size of the opaque ship, over 256
} brs_hulk_job;

// The side of a map's texel in hull space, for one that is `finest` units on a large ship.
static inline double brs_map_texel(const brs_hulk_job *job, double finest) {
  return job->scale * brs_max(finest, job->def->coarseness);
}

// hulk.c

// Adds the pieces to `breakables`, which has room for them, with only their images and boxes. False if memory ran out.
bool brs_cut_hulk(const brs_hulk_job *job, brs_breakables *breakables);

// A copy of the hulk's art, in the table, for slabs to char into. Null if memory ran out.
const brs_image *brs_copy_wreck(const brs_hulk_job *job);

// tears.c

// Adds the tears and their slabs to `breakables`, which has the sprite and room for them. `plates` is the sprite's map.
bool brs_prepare_tears(const brs_hulk_job *job, brs_breakables *breakables, brs_image *plates);

// hulk_damage.c

// Opens gaps along the cracks between the grid's labels, in the picture that the grid was made from. With `charring`,
// it also burns the picture and blows holes in it.
void brs_damage_hulk(const brs_hulk_job *job, brs_grid *grid, brs_image *image, bool charring);
