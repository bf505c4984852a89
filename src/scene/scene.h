// What one camera sees of a world at one moment: records, and the passes that draw them. It knows no OpenGL.
#pragma once

#include "scene/budget.h"
#include "scene/catalog.h"
#include "scene/color.h"
#include "scene/damage_maps.h"
#include "scene/passes.h"
#include "scene/view.h"
#include "world/budget.h"
#include "world/emission.h"

// A layer takes a batch for what it blends, and one for each program and canvas of what it adds.
#define BRS_MAX_BATCHES 1024
#define BRS_MAX_PASSES (2 * BRS_MAX_BATCHES + 2 * BRS_MAX_BLOOM_LEVELS + 24)

// Memory that no frame of a spell of this many has needed is given back.
#define BRS_SPELL 256

// From the bottom up.
typedef enum brs_sprite_level { BRS_HULKS, BRS_DEBRIS_PIECES, BRS_SHARDS, BRS_PODS, BRS_SHIPS } brs_sprite_level;
#define BRS_SPRITE_LEVELS (BRS_SHIPS + 1)

// The effects go over the same records again, and the shader picks out the ones that are meant.
typedef struct brs_sprite_batch {
  brs_batch batch;
  bool is_near, is_torn, is_damaged, glows, is_in_front; // any of them
} brs_sprite_batch;

// How many items an array has room for, and how many it has needed in this spell.
typedef struct brs_room {
  int capacity, peak;
} brs_room;

typedef struct brs_size {
  int width, height;
} brs_size;

typedef struct brs_scene {
  brs_device device;
  const brs_assets *assets;
  uint64_t revision; // of the assets, plus 1, as the atlas and the catalog have them
  brs_atlas atlas;
  brs_books books;
  brs_catalog catalog;
  brs_damage_maps damage_maps;

  brs_render_settings settings;
  brs_view view;
  brs_size sizes[BRS_HOST]; // that this camera needs of each surface; 0 for the bloom's unused levels

  uint64_t frame;         // counts them, from 1
  uint64_t filling;       // counts the times that the table has been emptied, which a frame may do twice
  const brs_world *world; // only while it is being gathered
  double damping;         // from 0 to 1: how hard the flash limit presses
  brs_table table;
  brs_frame_budget budget;
  brs_sprite_batch sprites[BRS_SPRITE_LEVELS], *level; // and the one that is being gathered
  brs_program_set rehearsed_sprites;                   // each draws nothing, before the wreckage
  brs_batch lights;
  brs_batch effects[BRS_MAX_BATCHES]; // in the order of drawing
  brs_batch chosen[BRS_MAX_BATCHES];  // those of the layers that are being drawn
  int effect_count, chosen_count;
  brs_box lit, bent;   // all that the effects may touch, in screen space
  brs_surface ordered; // the one canvas that may hide what is behind it
  int64_t particles, splats;

  brs_pass passes[BRS_MAX_PASSES];
  int pass_count;

  // Scratch, kept so that a frame need not allocate.
  brs_sort_item *order;
  struct brs_particle_run *runs;
  struct brs_screen_front *fronts;
  const brs_emission **shining; // those that are not emitters
  brs_room order_room, run_room, front_room, shining_room;
  int run_count, front_count, shining_count;
  double longest_reach; // of the fronts
} brs_scene;

// `scene` starts zeroed, and must be destroyed even if this fails.
bool brs_scene_create(brs_scene *scene, const brs_assets *assets, brs_device device);
void brs_scene_destroy(brs_scene *scene);

// Uploads the assets that have been loaded or reloaded since the last call.
bool brs_scene_update_assets(brs_scene *scene, brs_quality quality);

// Empties the scene, and sets its view and sizes. The camera has some pixels. A null world has y down.
void brs_scene_begin(brs_scene *scene, const brs_world *world, const brs_camera *camera,
                     const brs_render_settings *settings);

// Gathers and uploads the records of what the camera sees.
bool brs_scene_gather(brs_scene *scene, const brs_world *world);

// ---- passes.c. Each adds to scene->passes.

void brs_plan_light_map(brs_scene *scene);
void brs_plan_sprites(brs_scene *scene, const brs_host_target *host, brs_sprite_level first, brs_sprite_level last);
void brs_plan_effects(brs_scene *scene, const brs_host_target *host, brs_layers layers);
brs_layers brs_layers_in_use(const brs_scene *scene);

// ---- rehearsal.c

brs_program_set brs_programs_in_use(const brs_scene *scene);

// Fills a scene that has just begun with a batch of nothing for each program that the assets need, so that a driver
// finishes them all.
bool brs_scene_rehearse(brs_scene *scene);

// ---- The steps of gathering, in their order

double brs_flash_damping(const brs_scene *scene);
void brs_gather_sprites(brs_scene *scene);
void brs_gather_fronts(brs_scene *scene);
void brs_gather_particles(brs_scene *scene);
void brs_gather_strokes(brs_scene *scene);
void brs_batch_particles(brs_scene *scene);
void brs_gather_flares(brs_scene *scene);

// ---- What those share

// The particles of one emitter in one span; or a stroke or a shield, which has no particles.
typedef struct brs_particle_run {
  brs_span_record record;
  int64_t first, count;
  const brs_emitter_info *info;
  unsigned needs; // of a program
  int layer;
  int particles;      // that are drawn of each family
  int detail;         // one in this many is drawn, and brighter
  double thinning;    // or, if it is more, one in this many, to keep within the budget
  brs_surface canvas; // that would suit it
  const brs_emission *stroke;
  int look; // the texel of that stroke's record
} brs_particle_run;

brs_program brs_program_for(unsigned needs, brs_surface canvas, brs_quality quality);
bool brs_is_worth_splatting(const brs_scene *scene, double particles);
void brs_write_stroke(brs_scene *scene, brs_batch *batch, const brs_particle_run *run);

static inline brs_color brs_recolored(const brs_scene *scene, brs_color color, uint32_t ramp_id) {
  const brs_ramp *ramp = brs_find_ramp(&scene->catalog, ramp_id);
  return ramp ? brs_recolor(color, ramp->gradient) : color;
}

// Smooth noise in time, from 1 - depth to 1.
static inline double brs_flicker(uint32_t seed, double place, double depth) {
  uint32_t beat = (uint32_t)(uint64_t)place;
  return 1 - depth * brs_lerp(brs_random(seed, beat), brs_random(seed, beat + 1),
                              brs_smoothstep(0, 1, place - floor(place)));
}

// From 0 to 1. A detail fades out as it shrinks to `least` pixels, but only in a view that is zoomed well out.
static inline double brs_detail_left(double pixels, double least, double zoom) {
  return brs_max(brs_smoothstep(least, 1.6 * least, pixels), brs_smoothstep(0.2, 0.3, zoom));
}

// What is left of a flash under the flash limit.
static inline double brs_flash_allowance(const brs_scene *scene) {
  return scene->settings.reduced_flash ? 0.35 * (1 - scene->damping) * (1 - scene->damping) : 1;
}

typedef struct brs_screen_front {
  brs_vec2 position;
  double reach, force, speed;
  double age, since_end;
  int texel; // or 0 until a particle needs it
} brs_screen_front;

// The fronts, up to four, that shove the most what has been within `radius` of `center` for the last `age` seconds, as
// their texels and then -1. `farthest` is how far they can move it, with a shove of 1.
brs_gpu_ivec4 brs_strongest_fronts(brs_scene *scene, brs_vec2 center, double radius, double age, double *farthest);

// Like brs_reserve, but a failure is the table's too, and so the frame's.
static inline bool brs_scene_reserve(brs_scene *scene, void *items, brs_room *room, int needed, size_t size) {
  brs_table *table = &scene->table;
  room->peak = needed > room->peak ? needed : room->peak;
  if (needed > room->capacity && !table->has_failed)
    table->has_failed = !brs_reserve(scene->device.context, items, &room->capacity, needed, size);
  return !table->has_failed;
}

// Room to sort this many.
static inline bool brs_reserve_order(brs_scene *scene, int count) {
  return brs_scene_reserve(scene, &scene->order, &scene->order_room, 2 * count, sizeof *scene->order);
}

static inline bool brs_reserve_runs(brs_scene *scene, int count) {
  return brs_scene_reserve(scene, &scene->runs, &scene->run_room, count, sizeof *scene->runs);
}

static inline bool brs_reserve_fronts(brs_scene *scene, int count) {
  return brs_scene_reserve(scene, &scene->fronts, &scene->front_room, count, sizeof *scene->fronts);
}

static inline brs_batch brs_begin_batch(const brs_scene *scene, brs_program program, brs_surface target) {
  return (brs_batch){program, target, .first = scene->table.count, .layer = BRS_HIGHEST_LAYER};
}

static inline void brs_extend_batch(brs_scene *scene, brs_batch *batch, const void *record, size_t size, int quads) {
  brs_table_add(&scene->table, record, size);
  batch->records++;
  batch->quads += quads;
}

static inline int brs_count_sprites(const brs_scene *scene, brs_sprite_level first, brs_sprite_level last) {
  int count = 0;
  for (brs_sprite_level level = first; level <= last; level++)
    count += scene->sprites[level].batch.quads;
  return count;
}

// The spenders of the steps follow those of the sprites. `source` may be BRS_NONE.
static inline bool brs_admit_step(brs_scene *scene, const brs_effect *effect, const brs_step *step, int source,
                                  uint64_t serial) {
  int spender =
      BRS_SPRITE_LEVELS + 1 + scene->catalog.scripts[effect->index].first + (int)(step - effect->script->steps);
  if (!brs_admit(&scene->budget, spender, effect->name, serial, step->kind == BRS_SECTION_EMITTER))
    return false;
  if (scene->catalog.has_heavy_effects && (effect->script->peaks.is_heavy || brs_heavy_effect(scene->world, source)))
    scene->budget.weight = BRS_HEAVY_WEIGHT;
  return true;
}

// One record, whose quads cover this area.
static inline void brs_bill_area(brs_scene *scene, double area) {
  brs_bill(&scene->budget, 1, brs_clipped(&scene->budget, area), 0);
}

static inline void brs_queue_batch(brs_scene *scene, brs_batch batch) {
  if (batch.quads > 0)
    scene->effects[scene->effect_count++] = batch;
}

static inline int brs_layer_of(const brs_source *source, double own_layer) {
  return source->has_layer ? source->layer : (int)own_layer;
}

// The side of a pixel of the soft canvas, in those of the screen.
static inline int brs_softness(brs_quality quality) {
  return quality == BRS_QUALITY_LOW ? 3 : 2;
}

// ---- noise.c

// The tiling cell noise that fire, smoke, rays and rings are carved from. See cells_at in shaders/common.glsl.
bool brs_upload_noise(const brs_device *device);
