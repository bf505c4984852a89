// Thins the runs of particles to the budget, and sorts them into as few draws as their order allows.
//
// Whatever is drawn up to the last smoke must keep its order, and so shares a canvas. What comes after only adds light,
// so each run there goes to the canvas that suits its size.
#include "scene/scene.h"

#define MOST_QUADS (1 << 28)

// With fewer splats than this makes, clearing and reading their buffer costs more than it saves.
#define PIXELS_PER_SPLAT 25

// ---- Thinning

// Powers of two, so that a particle which is left out at one stride stays out at the next.
static int64_t stride_for_budget(const brs_scene *scene) {
  double particles = 0, quads = 0, budget = (double)scene->settings.particle_budget;
  for (const brs_particle_run *run = scene->runs; run < scene->runs + scene->run_count; run++) {
    particles += (double)run->count * run->particles / run->detail;
    quads += (double)run->count * run->record.family_quads / brs_max(run->detail, run->thinning);
  }
  int64_t stride = 1;
  while (stride < MOST_QUADS &&
         (quads / (double)stride > MOST_QUADS || (budget > 0 && particles / (double)stride > budget)))
    stride *= 2;
  return stride;
}

static void write_run(brs_scene *scene, brs_batch *batch, brs_particle_run *run, int64_t budgets_stride) {
  if (run->stroke) {
    brs_write_stroke(scene, batch, run);
    return;
  }
  int64_t stride = run->detail, step = run->info->thinning;
  while ((double)stride < brs_max((double)budgets_stride * run->detail, run->thinning) && stride < MOST_QUADS)
    stride *= step;
  int64_t skipped = 0, count = run->count;
  run->record.lasting = (brs_gpu_vec2){1, 0};
  if (stride > 1 || run->record.fading > 0) { // those are drawn whose number is the seed, modulo the stride
    int64_t next = stride * step, to_lasting = (run->record.seed % next + next - run->first % next) % next;
    int64_t lasting_family = to_lasting / stride;
    skipped = to_lasting % stride;
    count = (count - skipped + stride - 1) / stride;
    run->record.lasting = (brs_gpu_vec2){(float)step, (float)(step - lasting_family)};
  }
  int room = 2 * MOST_QUADS - batch->first_quad - batch->quads;
  count = (double)count * run->record.family_quads > room ? room / (int)run->record.family_quads : count;
  if (count <= 0)
    return;
  run->record.first_quad = batch->first_quad + batch->quads;
  run->record.first_particle = (uint32_t)(run->first + skipped);
  run->record.phase += (uint32_t)skipped;
  run->record.stride = (uint32_t)stride;
  run->record.tint.w *= (float)run->detail;
  brs_extend_batch(scene, batch, &run->record, sizeof run->record, (int)(count * run->record.family_quads));
  scene->particles += count * run->particles;
  scene->splats += batch->target == BRS_SPLATS ? count * run->particles : 0;
}

// ---- Batching

// Each layer's blended particles come before its additive ones.
static int stage_of(int layer, bool is_additive) {
  return 2 * (layer - BRS_LOWEST_LAYER) + is_additive;
}

static bool is_shimmer(const brs_particle_run *run) {
  return run->needs & BRS_NEEDS_SHIMMER;
}

brs_program brs_program_for(unsigned needs, brs_surface canvas, brs_quality quality) {
  if (needs & BRS_NEEDS_BOOKS)
    return needs & BRS_NEEDS_DETAIL ? BRS_PROGRAM_BOOKS : BRS_PROGRAM_FAR_BOOKS;
  if (needs & BRS_NEEDS_POINTS)
    return needs == (BRS_NEEDS_POINTS | BRS_NEEDS_GLOWS) ? BRS_PROGRAM_POINT_PLAIN_GLOWS
           : needs & BRS_NEEDS_PICTURES                  ? BRS_PROGRAM_POINT_PICTURES
                                                         : BRS_PROGRAM_POINT_DOTS;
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
    return BRS_PROGRAM_SMALL_VEILS;
  case BRS_NEEDS_CLOUDS | BRS_NEEDS_DETAIL:
  case BRS_NEEDS_CLOUDS | BRS_NEEDS_DETAIL | BRS_NEEDS_FORCES:
    return quality == BRS_QUALITY_LOW ? BRS_PROGRAM_COARSE_CLOUDS : BRS_PROGRAM_CLOUDS;
  default:
    return needs & BRS_NEEDS_SHIMMER ? BRS_PROGRAM_SHIMMER : BRS_PROGRAM_ANY_PARTICLE;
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

bool brs_is_worth_splatting(const brs_scene *scene, double particles) {
  brs_rect viewport = scene->view.camera.viewport;
  return scene->settings.compute && particles * PIXELS_PER_SPLAT >= (double)viewport.width * viewport.height;
}

static double count_splats(const brs_scene *scene, ordered_part ordered) {
  double splats = 0;
  for (const brs_particle_run *run = scene->runs; run < scene->runs + scene->run_count; run++)
    if (run->canvas == BRS_SPLATS && is_free(run, ordered))
      splats += (double)run->count * run->particles / brs_max(run->detail, run->thinning);
  return splats;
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
  bool is_point = run->canvas == BRS_SPLATS && canvas == BRS_SHARP && scene->device.has_points;
  uint64_t program = run->needs & BRS_NEEDS_BOOKS ? BRS_PROGRAM_BOOKS : 0; // they cover their layer's other particles
  if (stage % 2 || run->stroke)
    program = brs_program_for(run->needs | (is_point ? BRS_NEEDS_POINTS : 0), canvas, scene->settings.quality);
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
      if (*next + BRS_LOOK_AHEAD < scene->run_count)
        brs_prefetch(&scene->runs[order[*next + BRS_LOOK_AHEAD].index], sizeof *scene->runs);
      needs |= scene->runs[order[*next].index].needs;
      batch.has_paint |= scene->runs[order[*next].index].info->is_paint;
      write_run(scene, &batch, &scene->runs[order[*next].index], stride);
    }
    batch.program = batch.covers ? brs_program_for(needs, batch.target, scene->settings.quality)
                                 : (brs_program)(key >> LAYER_BITS & ((1 << PROGRAM_BITS) - 1));
    quads = batch.first_quad + batch.quads;
    brs_queue_batch(scene, batch);
  }
}

// A ship hides the glow of the wreckage under it, even when it has none of its own.
static void queue_sprites(brs_scene *scene, int layer, bool in_front) {
  bool is_any = false;
  for (const brs_sprite_batch *level = scene->sprites; level < scene->sprites + BRS_SPRITE_LEVELS; level++) {
    brs_batch batch = level->batch;
    batch.program += BRS_FOR_GLOW;
    batch.target = scene->ordered;
    batch.layer = layer;
    batch.is_in_front = in_front;
    is_any |= level->glows;
    if (in_front ? level->is_in_front : level->glows || (is_any && level == &scene->sprites[BRS_SHIPS]))
      brs_queue_batch(scene, batch);
  }
}

void brs_batch_particles(brs_scene *scene) {
  if (!brs_reserve_order(scene, scene->run_count))
    return;
  ordered_part ordered = find_ordered_part(scene);
  int64_t stride = stride_for_budget(scene);
  bool splats = brs_is_worth_splatting(scene, count_splats(scene, ordered) / (double)stride);
  for (int i = 0; i < scene->run_count; i++)
    scene->order[i] = (brs_sort_item){key_of(scene, &scene->runs[i], ordered, splats), i};
  brs_sort(scene->order, scene->run_count);

  int next = 0;
  scene->ordered = ordered.canvas;
  write_batches(scene, &next, stage_of(BRS_BENEATH_SHIPS, true), stride);
  int beneath = next;
  queue_sprites(scene, BRS_BENEATH_SHIPS + 1, false);
  write_batches(scene, &next, stage_of(0, false), stride);
  if (next > beneath)
    queue_sprites(scene, 0, true);
  write_batches(scene, &next, INT32_MAX, stride);
}
