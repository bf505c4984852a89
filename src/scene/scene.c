// A scene's life, and the start of its frames.
#include "scene/scene.h"

#include <string.h>

#define LIGHT_MAP_HEIGHT 96
#define TALL_SCREEN 540 // from here on, the bloom starts at a quarter of the size rather than half

// Enough for a few dying cruisers, so that the first of them allocates nothing.
#define FIRST_TEXELS 65536
#define FIRST_RUNS 1024
#define FIRST_FRONTS 64

bool brs_scene_create(brs_scene *scene, const brs_assets *assets, brs_device device) {
  scene->device = device;
  scene->assets = assets;
  scene->catalog.layout = brs_lay_out_emitter();
  int emitter_texels = scene->catalog.layout.texels;
  return brs_table_create(&scene->table, &scene->device, BRS_TEXTURE_FRAME, 1, FIRST_TEXELS) &&
         brs_table_create(&scene->catalog.table, &scene->device, BRS_TEXTURE_CATALOG, emitter_texels, emitter_texels) &&
         brs_reserve_order(scene, FIRST_RUNS) && brs_reserve_runs(scene, FIRST_RUNS) &&
         brs_reserve_fronts(scene, FIRST_FRONTS) &&
         brs_scene_reserve(scene, &scene->shining, &scene->shining_room, FIRST_RUNS, sizeof(const brs_emission *)) &&
         brs_upload_noise(&scene->device) && brs_scene_update_assets(scene, BRS_QUALITY_HIGH);
}

void brs_scene_destroy(brs_scene *scene) {
  const void *blocks[] = {
      scene->atlas.cells,  scene->catalog.scripts, scene->catalog.steps, scene->catalog.table.texels,
      scene->table.texels, scene->order,           scene->runs,          scene->fronts,
      scene->shining,      scene->books.shelved,   scene->catalog.ramps, scene->damage_maps.copies};
  for (int i = 0; i < BRS_COUNT(blocks) && scene->device.context; i++)
    brs_free(scene->device.context, blocks[i]);
}

bool brs_scene_update_assets(brs_scene *scene, brs_quality quality) {
  const brs_assets *assets = scene->assets;
  int halvings = quality == BRS_QUALITY_LOW;
  if (scene->revision == assets->revision + 1 && (halvings == scene->books.halvings || scene->books.count == 0))
    return true;
  scene->revision = 0;
  if (!brs_atlas_update(&scene->atlas, &scene->device, &assets->images) ||
      !brs_books_update(&scene->books, &scene->device, &assets->images, halvings) ||
      !brs_catalog_update(&scene->catalog, assets, &scene->atlas, &scene->books))
    return false;
  scene->revision = assets->revision + 1;
  return true;
}

static brs_size divided(brs_rect viewport, int divisor) {
  return (brs_size){(viewport.width + divisor - 1) / divisor, (viewport.height + divisor - 1) / divisor};
}

static void size_surfaces(brs_scene *scene, brs_rect viewport) {
  brs_size *sizes = scene->sizes;
  int map_height = (int)brs_earlier(viewport.height, LIGHT_MAP_HEIGHT);
  sizes[BRS_BLANK] = (brs_size){1, 1};
  sizes[BRS_SHARP] = sizes[BRS_SPLATS] = divided(viewport, 1);
  sizes[BRS_SOFT] = sizes[BRS_BENDING] = divided(viewport, brs_softness(scene->settings.quality));
  sizes[BRS_PAINT] = scene->catalog.has_paint ? sizes[BRS_SHARP] : (brs_size){0, 0};
  sizes[BRS_LIGHT_MAP] = (brs_size){(viewport.width * map_height + viewport.height - 1) / viewport.height, map_height};
  for (int level = 0, divisor = viewport.height >= TALL_SCREEN ? 4 : 2; level < BRS_MAX_BLOOM_LEVELS; level++) {
    bool is_used = level < 2 || viewport.height / (divisor << level) > BRS_LOWEST_BLOOM;
    sizes[BRS_BLOOM + level] = is_used ? divided(viewport, divisor << level) : (brs_size){0, 0};
  }
}

// Returns the items, or null if it has freed them, for the next frame to take as much as it needs.
static void *trimmed(const brs_scene *scene, void *items, brs_room *room) {
  bool is_wasteful = room->capacity > 2 * FIRST_RUNS && room->capacity / 4 > room->peak;
  *room = (brs_room){is_wasteful ? 0 : room->capacity, 0};
  if (is_wasteful)
    brs_free(scene->device.context, items);
  return is_wasteful ? NULL : items;
}

static void end_spell(brs_scene *scene) {
  brs_table_trim(&scene->table, FIRST_TEXELS);
  scene->order = trimmed(scene, scene->order, &scene->order_room);
  scene->runs = trimmed(scene, scene->runs, &scene->run_room);
  scene->fronts = trimmed(scene, scene->fronts, &scene->front_room);
  scene->shining = trimmed(scene, scene->shining, &scene->shining_room);
}

static void empty(brs_scene *scene) {
  scene->filling++;
  scene->effect_count = 0;
  scene->rehearsed_sprites = 0;
  scene->lights = (brs_batch){0};
  memset(scene->sprites, 0, sizeof scene->sprites);
  scene->lit = scene->bent = BRS_NO_BOX;
  scene->ordered = BRS_SHARP;
  scene->particles = scene->splats = 0;
  brs_table_reset(&scene->table);
}

void brs_scene_begin(brs_scene *scene, const brs_world *world, const brs_camera *camera,
                     const brs_render_settings *settings) {
  brs_frame frame = brs_frame_compose(world ? brs_world_axes(world) : BRS_IDENTITY,
                                      (brs_frame){.angle = -camera->angle, .scale = camera->zoom});
  brs_vec2 corner = {camera->viewport.width / 2.0, camera->viewport.height / 2.0};
  scene->settings = *settings;
  scene->view =
      (brs_view){*camera, brs_axes_of(frame), frame.mirrored, {brs_mul(corner, -1), corner}, settings->culling};
  size_surfaces(scene, camera->viewport);
  scene->damping = 0;
  if (++scene->frame % BRS_SPELL == 0)
    end_spell(scene);
  empty(scene);
}

bool brs_scene_gather(brs_scene *scene, const brs_world *world) {
  scene->world = world;
  if (scene->settings.reduced_flash)
    scene->damping = brs_flash_damping(scene);
  double texels = (double)scene->device.max_side * brs_texture_side(&scene->device);
  brs_open_budget(&scene->budget, scene->view.camera.viewport, scene->settings.particle_budget,
                  texels / (2 * BRS_TEXELS(sizeof(brs_sprite_record))));
  do {
    empty(scene);
    brs_gather_sprites(scene);
    brs_gather_fronts(scene);
    brs_gather_particles(scene);
    brs_gather_strokes(scene);
    brs_batch_particles(scene);
    brs_gather_flares(scene);
  } while (!scene->table.has_failed && brs_start_thinning(&scene->budget, scene->device.context));
  scene->world = NULL;
  return brs_table_upload(&scene->table);
}
