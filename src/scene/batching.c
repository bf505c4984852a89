// Thins the runs of particles to the budget, and sorts them into as few draws as their order allows.
//
// Whatever is drawn up to the last smoke must keep its order, and so shares a canvas. What comes after only adds light,
// so each run there goes to the canvas that suits its size.
#include "scene/scene.h"

#define MOST_QUADS (1 << 28)

// With fewer splats than this makes, clearing and reading their buffer costs more than it saves.
#define PIXELS_PER_SPLAT 100

// ---- Thinning

// Powers of two, so that a particle which is left out at one stride stays out at the next.
static int64_t stride_for_budget(const brs_scene *scene) {
  double particles = 0, quads = 0, budget = (double)scene->settings.particle_budget;
  for (const brs_particle_run *run = scene->runs; run < scene->runs + scene->run_count; run++) {
    particles += (double)run->count * run->info->particles / run->detail;
    quads += (double)run->count * run->info->quads;
  }
  int64_t stride = 1;
  while (stride < MOST_QUADS &&
         (quads / (double)stride > MOST_QUADS || (budget > 0 && particles / (double)stride > budget)))
    stride *= 2;
  return stride;
}

static void write_run(brs_scene *scene, brs_batch *batch, brs_particle_run *run, int64_t stride) {
  if (run->stroke) {
    brs_write_stroke(scene, batch, run);
    return;
  }
  stride = brs_earlier(stride * run->detail, MOST_QUADS);
  int64_t skipped = (int64_t)((run->record.seed - (uint64_t)run->first) % (uint64_t)stride);
  int64_t count = (run->count - skipped + stride - 1) / stride;
  count = brs_earlier(count, (2 * MOST_QUADS - batch->first_quad - batch->quads) / run->info->quads);
  if (count <= 0)
    return;
  run->record.first_quad = batch->first_quad + batch->quads;
  run->record.first_particle = (uint32_t)(run->first + skipped);
  run->record.phase += (uint32_t)skipped;
  run->record.stride = (uint32_t)stride;
  run->record.tint.w *= (float)run->detail;
  brs_extend_batch(scene, batch, &run->record, sizeof run->record, (int)count * run->info->quads);
  scene->particles += count * run->info->particles;
  scene->splats += batch->target == BRS_SPLATS ? count * run->info->particles : 0;
}

// ---- Batching

// Each layer's blended particles come before its additive ones.
static int stage_of(int layer, bool is_additive) {
  return 2 * (layer - BRS_LOWEST_LAYER) + is_additive;
}

static bool is_shimmer(const brs_particle_run *run) {
  return run->needs & BRS_NEEDS_SHIMMER;
}

static brs_program program_for(unsigned needs, brs_surface canvas, brs_quality quality) {
  if (canvas == BRS_SPLATS)
    return needs == BRS_NEEDS_GLOWS     ? BRS_PROGRAM_SPLAT_PLAIN_GLOWS
           : needs & BRS_NEEDS_PICTURES ? BRS_PROGRAM_SPLAT_PICTURES
                                        : BRS_PROGRAM_SPLAT_DOTS;
  switch (needs) {
  case BRS_NEEDS_STROKES:
    return BRS_PROGRAM_STROKES;
  case BRS_NEEDS_SHIELDS:
    return BRS_PROGRAM_SHIELDS;
  case BRS_NEEDS_GLOWS:
    return BRS_PROGRAM_PLAIN_GLOWS;
  case BRS_NEEDS_DOTS:
    return BRS_PROGRAM_PLAIN_DOTS;
  case BRS_NEEDS_PICTURES:
    return BRS_PROGRAM_PLAIN_PICTURES;
  case BRS_NEEDS_GLOWS | BRS_NEEDS_FORCES:
  case BRS_NEEDS_DOTS | BRS_NEEDS_FORCES:
    return BRS_PROGRAM_DOTS;
  case BRS_NEEDS_CLOUDS:
  case BRS_NEEDS_CLOUDS | BRS_NEEDS_FORCES:
    return quality == BRS_QUALITY_LOW ? BRS_PROGRAM_COARSE_CLOUDS : BRS_PROGRAM_CLOUDS;
  case BRS_NEEDS_BOOKS:
  case BRS_NEEDS_BOOKS | BRS_NEEDS_FORCES:
    return BRS_PROGRAM_BOOKS;
  default:
    return needs & BRS_NEEDS_SHIMMER ? BRS_PROGRAM_SHIMMER
           : needs & BRS_NEEDS_BOOKS ? BRS_PROGRAM_ANY_WITH_BOOKS
                                     : BRS_PROGRAM_ANY_PARTICLE;
  }
}

// The part of a frame whose order matters.
typedef struct ordered_part {
  int last_stage;
  brs_surface canvas;
} ordered_part;

static ordered_part find_ordered_part(const brs_scene *scene) {
  ordered_part found = {-1, BRS_SHARP};
  for (const brs_particle_run *run = scene->runs; run < scene->runs + scene->run_count; run++) {
    if (run->info->is_additive || is_shimmer(run))
      continue;
    found.last_stage = (int)brs_later(found.last_stage, stage_of(run->layer, false));
    if ((run->needs & (BRS_NEEDS_CLOUDS | BRS_NEEDS_BOOKS)) && run->canvas == BRS_SOFT)
      found.canvas = BRS_SOFT;
  }
  return found;
}

static bool is_free(const brs_particle_run *run, ordered_part ordered) {
  return stage_of(run->layer, run->info->is_additive) > ordered.last_stage || is_shimmer(run);
}

static bool is_worth_splatting(const brs_scene *scene, ordered_part ordered, int64_t stride) {
  brs_rect viewport = scene->view.camera.viewport;
  double splats = 0;
  for (const brs_particle_run *run = scene->runs; run < scene->runs + scene->run_count; run++)
    if (run->canvas == BRS_SPLATS && is_free(run, ordered))
      splats += (double)run->count * run->info->particles / run->detail / (double)stride;
  return scene->settings.compute && splats * PIXELS_PER_SPLAT >= (double)viewport.width * viewport.height;
}

// Runs with the same key share a batch: a stage, a canvas, where their order is free a program, and a layer. Batches
// that differ in the layer alone share a draw, unless the host draws those layers apart.
enum { LAYER_BITS = 5, PROGRAM_BITS = 6, CANVAS_BITS = 3 };
enum { CANVAS_SHIFT = LAYER_BITS + PROGRAM_BITS, STAGE_SHIFT = CANVAS_SHIFT + CANVAS_BITS };

static uint64_t key_of(const brs_scene *scene, const brs_particle_run *run, ordered_part ordered, bool splats) {
  int stage = stage_of(run->layer, run->info->is_additive);
  brs_surface canvas = ordered.canvas;
  if (is_free(run, ordered)) {
    stage = stage_of(BRS_HIGHEST_LAYER + 1, true);
    canvas = run->canvas == BRS_SPLATS && !splats ? BRS_SHARP : run->canvas;
  }
  uint64_t program = stage % 2 || run->stroke ? program_for(run->needs, canvas, scene->settings.quality) : 0;
  return (uint64_t)stage << STAGE_SHIFT | (uint64_t)canvas << CANVAS_SHIFT | program << LAYER_BITS |
         (uint64_t)(run->layer - BRS_LOWEST_LAYER);
}

// Writes the runs from `*next` on, up to the end of `last_stage`.
static void write_batches(brs_scene *scene, int *next, int last_stage, int64_t stride) {
  const brs_sort_item *order = scene->order;
  int quads = 0; // of the draw so far
  while (*next < scene->run_count && (int)(order[*next].key >> STAGE_SHIFT) <= last_stage) {
    uint64_t key = order[*next].key;
    brs_batch batch = brs_begin_batch(scene, 0, (brs_surface)(key >> CANVAS_SHIFT & ((1 << CANVAS_BITS) - 1)));
    batch.layer = scene->runs[order[*next].index].layer;
    batch.first_quad = *next > 0 && order[*next - 1].key >> LAYER_BITS == key >> LAYER_BITS ? quads : 0;
    batch.covers = (key >> STAGE_SHIFT) % 2 == 0;
    unsigned needs = 0;
    for (; *next < scene->run_count && order[*next].key == key; ++*next) {
      needs |= scene->runs[order[*next].index].needs;
      batch.has_paint |= scene->runs[order[*next].index].info->is_paint;
      write_run(scene, &batch, &scene->runs[order[*next].index], stride);
    }
    batch.program = program_for(needs, batch.target, scene->settings.quality);
    quads = batch.first_quad + batch.quads;
    brs_queue_batch(scene, batch);
  }
}

void brs_batch_particles(brs_scene *scene) {
  if (!brs_reserve_order(scene, scene->run_count))
    return;
  ordered_part ordered = find_ordered_part(scene);
  int64_t stride = stride_for_budget(scene);
  bool splats = is_worth_splatting(scene, ordered, stride);
  for (int i = 0; i < scene->run_count; i++)
    scene->order[i] = (brs_sort_item){key_of(scene, &scene->runs[i], ordered, splats), i};
  brs_sort(scene->order, scene->run_count);

  int next = 0;
  scene->ordered = scene->glowing.target = scene->in_front.target = ordered.canvas;
  scene->glowing.layer = BRS_BENEATH_SHIPS + 1;
  scene->in_front.layer = 0;
  write_batches(scene, &next, stage_of(BRS_BENEATH_SHIPS, true), stride);
  int beneath = next;
  brs_queue_batch(scene, scene->glowing);
  write_batches(scene, &next, stage_of(0, false), stride);
  if (next > beneath)
    brs_queue_batch(scene, scene->in_front);
  write_batches(scene, &next, INT32_MAX, stride);
}
