// Turns emissions into the span records of shaders/particle.glsl, and sorts those into as few draws as their order
// allows.
//
// Whatever is drawn up to the last smoke must keep its order, and so shares a canvas. What comes after only adds light,
// so each emitter there goes to the canvas that suits its size.
#include "assets/script/measure.h"
#include "render/color.h"
#include "render/scene.h"
#include "world/births.h"

enum { COUNTS, BURST, TIMES, MOTION, TURNING, AXES, TINT, HULL_AXES, HULL, FRONTS, SPAN_TEXELS };

#define LOWEST_LAYER (-8)
#define MOST_QUADS (1 << 28)
#define LARGEST_SPLAT 8 // pixels
#define SOFT_PIXELS 7   // across a glow on the soft canvas, for it to lose nothing there

// With fewer splats than this makes, clearing and reading their buffer costs more than it saves.
#define PIXELS_PER_SPLAT 100

// Particles far smaller than a pixel are drawn as fewer and brighter ones, but never fewer than a crowd.
#define FINEST_DETAIL 0.3 // pixels
#define CROWD 24

// The particles of one emitter in one span.
typedef struct brs_flock {
  brs_texel record[SPAN_TEXELS];
  int64_t first, count;
  const brs_listing *listing;
  int layer;
  int detail;        // one in this many is drawn
  brs_canvas canvas; // that would suit it
} brs_flock;

// What the emitters of one emission share.
typedef struct family {
  const brs_emission *emission;
  const brs_source *source;
  const brs_step *root;
  brs_frame offset; // of its axes on the path
  brs_color tint;
  int hull_points;
  brs_frame hull; // within its axes
  double hull_reach;
} family;

bool brs_reserve_flocks(brs_scene *scene, int count) {
  return brs_scene_reserve(scene, &scene->flocks, &scene->flock_capacity, count, sizeof(brs_flock));
}

// ---- Gathering

static void find_hull(const brs_scene *scene, family *kin) {
  const brs_hull *hull = kin->source->hull;
  brs_frame on_path = brs_frame_compose(kin->source->base, brs_hull_place(scene->world, hull));
  double angle = on_path.angle - kin->offset.angle;
  kin->hull_points = brs_hull_listing(scene->catalog, hull)->hull_points;
  kin->hull = (brs_frame){brs_frame_locate(kin->offset, on_path.origin), kin->offset.mirrored ? -angle : angle,
                          on_path.scale / kin->offset.scale, on_path.mirrored != kin->offset.mirrored};
  const brs_footprint *whole = &hull->data->breakables.items[0].whole;
  kin->hull_reach = brs_length(kin->hull.origin) + (brs_length(whole->center) + whole->radius) * kin->hull.scale;
}

static brs_texel tint_of(const family *kin, const brs_step *step) {
  brs_color tint = step == kin->root ? kin->tint : brs_color_mul(kin->tint, step->tint), team = kin->source->team;
  double share = step->emitter->team_tint;
  tint = brs_color_mul(tint, (brs_color){(float)brs_lerp(1, team.r, share), (float)brs_lerp(1, team.g, share),
                                         (float)brs_lerp(1, team.b, share), 1});
  tint = brs_light_of(tint, 1);
  return brs_floats(tint.r, tint.g, tint.b, tint.a);
}

// How many times its own scale the widest of a lineage spreads a hull's shape.
static double hull_spread(const brs_script *script, const brs_step *step) {
  double spread = 0;
  for (;; step = &script->steps[step->emitter->parent]) {
    bool is_root = step->emitter->parent < 0;
    if (step->emitter->shape >= BRS_SHAPE_HULL)
      spread += is_root ? 1 : brs_curve_peak(&step->emitter->taper);
    if (is_root)
      return spread;
  }
}

static int detail_for(const family *kin, const brs_step *step, const brs_listing *listing, double zoom) {
  const brs_emitter *emitter = step->emitter;
  if (step != kin->root || listing->next >= 0 || !listing->is_additive || emitter->clusters > 0)
    return 1;
  double alive = emitter->rate > 0 ? emitter->rate * listing->life_ms / 1000 : emitter->count;
  int detail = 1;
  while (listing->largest * zoom * detail < FINEST_DETAIL && alive / (2 * detail) >= CROWD)
    detail *= 2;
  return detail;
}

static brs_canvas canvas_for(const brs_scene *scene, const brs_emitter *emitter, const brs_listing *listing,
                             double zoom) {
  brs_quality quality = scene->settings.quality;
  if (listing->needs & BRS_NEEDS_SHIMMER)
    return BRS_BENDING;
  if (listing->needs & BRS_NEEDS_CLOUDS)
    return quality == BRS_QUALITY_HIGH ? BRS_SHARP : BRS_SOFT;
  if (emitter->ribbon_ms > 0)
    return BRS_SHARP;
  if (!emitter->texture && emitter->look == BRS_LOOK_GLOW &&
      listing->least * zoom >= SOFT_PIXELS * brs_softness(quality))
    return BRS_SOFT;
  return listing->largest * zoom <= LARGEST_SPLAT ? BRS_SPLATS : BRS_SHARP;
}

static void add_flock(brs_scene *scene, const family *kin, const brs_step *step, const brs_listing *listing,
                      const brs_span *span) {
  const brs_view *view = &scene->view;
  const brs_script *script = kin->emission->effect->script;
  brs_motion motion = span->motion;
  if (kin->root->emitter->space == BRS_SPACE_LOCAL) {
    brs_pose now = brs_source_pose(scene->world, kin->source);
    motion.pose = (brs_pose){.position = now.position, .angle = now.angle};
  }
  brs_axes path = brs_axes_on_screen(view, (brs_frame){.angle = motion.pose.angle, .scale = 1});
  brs_vec2 position = brs_on_screen(view, motion.pose.position), arm = brs_apply(path, kin->offset.origin);
  brs_vec2 velocity = brs_apply(view->axes, motion.pose.velocity), center = brs_add(position, arm);
  double age = brs_seconds(scene->world->now_us - motion.start_us), zoom = kin->offset.scale * view->camera.zoom;
  double spin = view->is_mirrored ? -motion.pose.spin : motion.pose.spin, inherit = kin->root->emitter->inherit;

  const double thinnest = 2.0 * brs_softness(scene->settings.quality); // no quad is narrower than a few pixels
  double carried = (brs_length(velocity) + fabs(spin) * brs_length(arm)) * age * brs_max(fabs(inherit), 1);
  double spread = brs_particle_reach(script, step, 1000 * age) + kin->hull_reach * hull_spread(script, step);
  double radius = carried + spread * zoom + thinnest, shoved = 0;
  brs_texel fronts = brs_words(-1, -1, -1, -1);
  if (step->emitter->shove > 0)
    fronts = brs_strongest_fronts(scene, center, radius, age, &shoved);
  radius += shoved * step->emitter->shove;
  if (!brs_may_show(view, center, radius) || !brs_reserve_flocks(scene, scene->flock_count + 1))
    return;
  brs_include(listing->needs & BRS_NEEDS_SHIMMER ? &scene->bent : &scene->lit, center, radius);

  brs_axes axes = brs_chain(path, brs_axes_of(kin->offset)), hull_axes = brs_axes_of(kin->hull);
  brs_flock *flock = &scene->flocks[scene->flock_count++];
  *flock = (brs_flock){
      .record = {[COUNTS] = brs_words(0, 0, kin->emission->seed, listing->texel),
                 [BURST] = brs_words(span->burst, span->phase, listing->quads, 1),
                 [TIMES] = brs_floats(span->period, span->spacing, span->age, age),
                 [MOTION] = brs_pair(position, velocity),
                 [TURNING] = brs_floats(arm.x, arm.y, spin, motion.slowing),
                 [AXES] = brs_pair(axes.x, axes.y),
                 [TINT] = tint_of(kin, step),
                 [HULL_AXES] = brs_pair(hull_axes.x, hull_axes.y),
                 [HULL] = brs_floats(kin->hull.origin.x, kin->hull.origin.y, inherit, 0),
                 [FRONTS] = fronts},
      .first = span->first,
      .count = span->count,
      .listing = listing,
      .layer = (int)step->emitter->layer,
      .detail = detail_for(kin, step, listing, zoom),
      .canvas = canvas_for(scene, step->emitter, listing, zoom),
  };
  flock->record[HULL].u[3] = (uint32_t)kin->hull_points;
}

static bool is_wanted(const brs_scene *scene, const brs_listing *listing) {
  if (listing->needs & BRS_NEEDS_SHIMMER)
    return scene->settings.refraction && scene->settings.quality != BRS_QUALITY_LOW;
  return listing->needs != 0;
}

static void add_emission(brs_scene *scene, const brs_emission *emission) {
  const brs_world *world = scene->world;
  const brs_source *source = brs_source_at(world, emission->source);
  const brs_script *script = emission->effect->script;
  const brs_listing *listings = brs_listings_of(scene->catalog, emission->effect);
  family kin = {
      .emission = emission,
      .source = source,
      .root = brs_find_step(emission->effect, emission->step, BRS_SECTION_EMITTER),
      .offset = brs_frame_compose(brs_source_offset(world, source), emission->frame),
      .tint = brs_color_mul(emission->tint, source->tint),
      .hull_points = -1,
  };
  kin.tint.a *= (float)brs_emission_opacity(world, emission);
  for (int i = (int)(kin.root - script->steps); i >= 0; i = listings[i].next) {
    if (!is_wanted(scene, &listings[i]))
      continue;
    if (source->hull && kin.hull_points < 0 && hull_spread(script, &script->steps[i]) > 0)
      find_hull(scene, &kin);
    brs_span_cursor cursor = brs_spans_of(world, emission, kin.root, listings[i].life_ms);
    for (brs_span span; brs_next_span(&cursor, &span);)
      add_flock(scene, &kin, &script->steps[i], &listings[i], &span);
  }
}

static void gather_flocks(brs_scene *scene) {
  const brs_world *world = scene->world;
  int count = 0;
  scene->flock_count = 0;
  if (!brs_reserve_order(scene, brs_pool_count(&world->emissions)))
    return;
  for (int queue = BRS_FADING_EMISSIONS; queue >= BRS_EMISSIONS; queue--)
    BRS_EACH_IN_QUEUE (index, world->emissions, queue) {
      const brs_emission *emission = brs_emission_at(world, index);
      const brs_step *root = brs_find_step(emission->effect, emission->step, BRS_SECTION_EMITTER);
      if (root && root->emitter->parent < 0)
        scene->order[count++] = (brs_sort_item){(uint64_t)(emission->start_us + BRS_LATEST_US), index};
    }
  brs_sort(scene->order, count);
  for (int i = 0; i < count; i++)
    add_emission(scene, brs_emission_at(world, scene->order[i].index));
}

// ---- Thinning

// Powers of two, so that a particle which is left out at one stride stays out at the next.
static int64_t stride_for_budget(const brs_scene *scene) {
  double particles = 0, quads = 0, budget = (double)scene->settings.particle_budget;
  for (const brs_flock *flock = scene->flocks; flock < scene->flocks + scene->flock_count; flock++) {
    particles += (double)flock->count * flock->listing->particles / flock->detail;
    quads += (double)flock->count * flock->listing->quads;
  }
  int64_t stride = 1;
  while (stride < MOST_QUADS &&
         (quads / (double)stride > MOST_QUADS || (budget > 0 && particles / (double)stride > budget)))
    stride *= 2;
  return stride;
}

static void write_flock(brs_scene *scene, brs_batch *batch, brs_flock *flock, int64_t stride) {
  stride = brs_earlier(stride * flock->detail, MOST_QUADS);
  int64_t skipped = (int64_t)((flock->record[COUNTS].u[2] - (uint64_t)flock->first) % (uint64_t)stride);
  int64_t count = (flock->count - skipped + stride - 1) / stride;
  count = brs_earlier(count, (2 * MOST_QUADS - batch->quads) / flock->listing->quads);
  if (count <= 0)
    return;
  flock->record[COUNTS].u[0] = batch->quads;
  flock->record[COUNTS].u[1] = (uint32_t)(flock->first + skipped);
  flock->record[BURST].u[1] += (uint32_t)skipped;
  flock->record[BURST].u[3] = (uint32_t)stride;
  flock->record[TINT].f[3] *= (float)flock->detail;
  brs_extend_batch(scene, batch, flock->record, SPAN_TEXELS, (int)count * flock->listing->quads);
  scene->particles += count * flock->listing->particles;
  scene->splats += batch->canvas == BRS_SPLATS ? count * flock->listing->particles : 0;
}

// ---- Batching

// Each layer's blended particles come before its additive ones.
static int stage_of(int layer, bool is_additive) {
  return 2 * (layer - LOWEST_LAYER) + is_additive;
}

static bool is_shimmer(const brs_flock *flock) {
  return flock->listing->needs & BRS_NEEDS_SHIMMER;
}

static brs_program_id program_for(unsigned needs, brs_canvas canvas, brs_quality quality) {
  if (canvas == BRS_SPLATS)
    return needs == BRS_NEEDS_GLOWS     ? BRS_PROGRAM_SPLAT_PLAIN_GLOWS
           : needs & BRS_NEEDS_PICTURES ? BRS_PROGRAM_SPLAT_PICTURES
                                        : BRS_PROGRAM_SPLAT_DOTS;
  switch (needs) {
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
  default:
    return needs & BRS_NEEDS_SHIMMER ? BRS_PROGRAM_SHIMMER : BRS_PROGRAM_ANY_PARTICLE;
  }
}

// The part of a frame whose order matters.
typedef struct stack {
  int last_stage;
  brs_canvas canvas;
} stack;

static stack find_stack(const brs_scene *scene) {
  stack found = {-1, BRS_SHARP};
  for (const brs_flock *flock = scene->flocks; flock < scene->flocks + scene->flock_count; flock++) {
    if (flock->listing->is_additive || is_shimmer(flock))
      continue;
    found.last_stage = (int)brs_later(found.last_stage, stage_of(flock->layer, false));
    if ((flock->listing->needs & BRS_NEEDS_CLOUDS) && flock->canvas == BRS_SOFT)
      found.canvas = BRS_SOFT;
  }
  return found;
}

static bool is_free(const brs_flock *flock, stack ordered) {
  return stage_of(flock->layer, flock->listing->is_additive) > ordered.last_stage || is_shimmer(flock);
}

static bool is_worth_splatting(const brs_scene *scene, stack ordered, int64_t stride) {
  brs_rect viewport = scene->view.camera.viewport;
  double splats = 0;
  for (const brs_flock *flock = scene->flocks; flock < scene->flocks + scene->flock_count; flock++)
    if (flock->canvas == BRS_SPLATS && is_free(flock, ordered))
      splats += (double)flock->count * flock->listing->particles / flock->detail / (double)stride;
  return scene->settings.compute && splats * PIXELS_PER_SPLAT >= (double)viewport.width * viewport.height;
}

// Flocks with the same key share a batch: a stage, a canvas and, where their order is free, a program.
enum { PROGRAM_BITS = 5, CANVAS_BITS = 2, STAGE_SHIFT = PROGRAM_BITS + CANVAS_BITS };

static uint64_t key_of(const brs_scene *scene, const brs_flock *flock, stack ordered, bool splats) {
  int stage = stage_of(flock->layer, flock->listing->is_additive);
  brs_canvas canvas = ordered.canvas;
  if (is_free(flock, ordered)) {
    stage = stage_of(-LOWEST_LAYER + 1, true);
    canvas = flock->canvas == BRS_SPLATS && !splats ? BRS_SHARP : flock->canvas;
  }
  uint64_t program = stage % 2 ? program_for(flock->listing->needs, canvas, scene->settings.quality) : 0;
  return (uint64_t)stage << STAGE_SHIFT | (uint64_t)canvas << PROGRAM_BITS | program;
}

// Writes the flocks from `*next` on, up to the end of `last_stage`.
static void write_batches(brs_scene *scene, int *next, int last_stage, int64_t stride) {
  const brs_sort_item *order = scene->order;
  while (*next < scene->flock_count && (int)(order[*next].key >> STAGE_SHIFT) <= last_stage) {
    uint64_t key = order[*next].key;
    brs_batch batch = brs_begin_batch(scene, 0, (brs_canvas)(key >> PROGRAM_BITS & ((1 << CANVAS_BITS) - 1)));
    unsigned needs = 0;
    for (; *next < scene->flock_count && order[*next].key == key; ++*next) {
      needs |= scene->flocks[order[*next].index].listing->needs;
      write_flock(scene, &batch, &scene->flocks[order[*next].index], stride);
    }
    batch.program = program_for(needs, batch.canvas, scene->settings.quality);
    brs_queue_batch(scene, batch);
  }
}

void brs_gather_particles(brs_scene *scene) {
  gather_flocks(scene);
  if (!brs_reserve_order(scene, scene->flock_count))
    return;
  stack ordered = find_stack(scene);
  int64_t stride = stride_for_budget(scene);
  bool splats = is_worth_splatting(scene, ordered, stride);
  for (int i = 0; i < scene->flock_count; i++)
    scene->order[i] = (brs_sort_item){key_of(scene, &scene->flocks[i], ordered, splats), i};
  brs_sort(scene->order, scene->flock_count);

  int next = 0;
  scene->smoky = scene->glowing.canvas = scene->in_front.canvas = ordered.canvas;
  brs_queue_batch(scene, scene->glowing);
  write_batches(scene, &next, stage_of(0, false), stride);
  if (next > 0)
    brs_queue_batch(scene, scene->in_front);
  write_batches(scene, &next, INT32_MAX, stride);
}
