// What one camera sees of a world at one moment, as records and the batches that draw them. It needs no OpenGL to make.
#pragma once

#include "render/catalog.h"
#include "render/programs.h"
#include "render/view.h"
#include "world/emission.h"

#define BRS_QUADS_PER_INSTANCE 64 // as in shaders/records.glsl

// Where effects gather before they reach the host's target.
typedef enum brs_canvas {
  BRS_SHARP,   // light, at full size
  BRS_SOFT,    // light, at a fraction of the size, which costs far less to fill
  BRS_BENDING, // how far each pixel looks aside, at the size of BRS_SOFT
  BRS_SPLATS   // light, as sums in a buffer: see shaders/splat.glsl
} brs_canvas;

#define BRS_CANVAS_SURFACES BRS_SPLATS // those before it are surfaces

// One draw: a run of records of one kind.
typedef struct brs_batch {
  brs_program_id program;
  brs_canvas canvas;
  int first, records, quads;
} brs_batch;

// A layer takes a batch for what it blends and one for each program and canvas of what it adds.
#define BRS_MAX_BATCHES 256

typedef struct brs_scene {
  const brs_world *world; // only while it is being gathered
  const brs_catalog *catalog;
  const brs_atlas *atlas;
  brs_render_settings settings; // with `compute` off where there is none
  brs_view view;
  double calm; // from 0 to 1: how hard the flash limit presses

  brs_table table;
  brs_batch wreckage, ships, lights;
  brs_batch glowing, in_front;        // of the wreckage and ships; with no quads if none of them is
  brs_batch effects[BRS_MAX_BATCHES]; // in the order of drawing
  int effect_count;
  brs_box lit, bent; // all that the effects may touch, in screen space
  brs_canvas smoky;  // the one canvas that may hide what is behind it
  int64_t particles, splats;

  // Scratch, kept so that a frame need not allocate.
  brs_sort_item *order;
  struct brs_flock *flocks;
  struct brs_screen_front *fronts;
  int order_capacity, flock_capacity, front_capacity;
  int flock_count, front_count;
  double longest_reach; // of the fronts
} brs_scene;

// In this order.
double brs_calm_for(const brs_scene *scene);
void brs_gather_sprites(brs_scene *scene);
void brs_gather_fronts(brs_scene *scene);
void brs_gather_particles(brs_scene *scene);
void brs_gather_flares(brs_scene *scene);

bool brs_reserve_flocks(brs_scene *scene, int count);
bool brs_reserve_fronts(brs_scene *scene, int count);

// The fronts, up to four, that shove the most what has been within `radius` of `center` for the last `age` seconds, as
// their texels and then -1. `farthest` is how far they can move it, with a shove of 1.
brs_texel brs_strongest_fronts(brs_scene *scene, brs_vec2 center, double radius, double age, double *farthest);

// Like brs_reserve, but a failure spoils the table, and so the frame.
static inline bool brs_scene_reserve(brs_scene *scene, void *items, int *capacity, int needed, size_t size) {
  brs_table *table = &scene->table;
  table->is_spoilt = table->is_spoilt || !brs_reserve(table->context, items, capacity, needed, size);
  return !table->is_spoilt;
}

// Room to sort this many.
static inline bool brs_reserve_order(brs_scene *scene, int count) {
  return brs_scene_reserve(scene, &scene->order, &scene->order_capacity, 2 * count, sizeof *scene->order);
}

static inline brs_batch brs_begin_batch(const brs_scene *scene, brs_program_id program, brs_canvas canvas) {
  return (brs_batch){program, canvas, scene->table.count, 0, 0};
}

static inline void brs_extend_batch(brs_scene *scene, brs_batch *batch, const brs_texel *record, int texels,
                                    int quads) {
  brs_table_add(&scene->table, record, texels);
  batch->records++;
  batch->quads += quads;
}

static inline void brs_queue_batch(brs_scene *scene, brs_batch batch) {
  if (batch.quads > 0)
    scene->effects[scene->effect_count++] = batch;
}

// The side of a pixel of the soft canvas, in those of the screen.
static inline int brs_softness(brs_quality quality) {
  return quality == BRS_QUALITY_LOW ? 3 : 2;
}
