// The renderer's life, and the preparing of a frame.
#include "render/renderer.h"

#include "render/noise.h"

#define LIGHT_MAP_HEIGHT 96

// Enough for a few dying cruisers, so that the first of them allocates nothing.
#define FIRST_TEXELS (32 * BRS_TABLE_WIDTH)
#define FIRST_FLOCKS 1024
#define FIRST_FRONTS 64

brs_renderer_def brs_default_renderer_def(brs_gl_loader load) {
  return (brs_renderer_def){.load = load};
}

brs_render_settings brs_default_render_settings(void) {
  return (brs_render_settings){
      .quality = BRS_QUALITY_HIGH, .exposure = 1, .bloom = 1, .refraction = true, .culling = true, .compute = true};
}

brs_camera brs_default_camera(int width, int height) {
  return (brs_camera){.viewport = {0, 0, width, height}, .zoom = 1};
}

void brs_renderer_configure(brs_renderer *renderer, const brs_render_settings *settings) {
  if (!(isfinite(settings->exposure) && settings->exposure >= 0 && isfinite(settings->bloom) && settings->bloom >= 0))
    brs_refuse(&renderer->context, "exposure and bloom must be finite, and 0 or more");
  else if ((unsigned)settings->quality > BRS_QUALITY_HIGH)
    brs_refuse(&renderer->context, "%d is not a quality", (int)settings->quality);
  else
    renderer->settings = *settings;
}

brs_render_stats brs_renderer_get_stats(const brs_renderer *renderer) {
  return renderer->stats;
}

// ---- Life

static void make_quads(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->gl;
  static const int corners[6] = {0, 1, 2, 2, 1, 3};
  uint16_t indices[6 * BRS_QUADS_PER_INSTANCE];
  for (int i = 0; i < BRS_COUNT(indices); i++)
    indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
  gl->GenVertexArrays(1, &renderer->quads);
  gl->BindVertexArray(renderer->quads);
  gl->GenBuffers(1, &renderer->quad_indices);
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->quad_indices);
  gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static void make_sampler(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->gl;
  gl->GenSamplers(1, &renderer->smooth_sampler);
  gl->SamplerParameteri(renderer->smooth_sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  gl->SamplerParameteri(renderer->smooth_sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->SamplerParameteri(renderer->smooth_sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static bool update_assets(brs_renderer *renderer) {
  const brs_assets *assets = renderer->assets;
  size_t *bytes = &renderer->stats.bytes_uploaded;
  if (renderer->revision == assets->revision + 1)
    return true;
  if (!brs_atlas_update(&renderer->gl, &renderer->atlas, &assets->images, &renderer->context, bytes) ||
      !brs_catalog_update(&renderer->gl, &renderer->catalog, assets, &renderer->atlas, bytes))
    return false;
  renderer->revision = assets->revision + 1;
  return true;
}

static bool set_up(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->gl;
  brs_scene *scene = &renderer->scene;
  if (!brs_surface_fit(gl, &renderer->blank, 1, 1, GL_RGBA16F))
    return brs_refuse(&renderer->context, "this context cannot draw to half floats: it needs EXT_color_buffer_float");
  if (!brs_table_create(&scene->table, &renderer->context, FIRST_TEXELS) ||
      !brs_table_create(&renderer->catalog.table, &renderer->context, BRS_TABLE_WIDTH) ||
      !brs_reserve_order(scene, FIRST_FLOCKS) || !brs_reserve_flocks(scene, FIRST_FLOCKS) ||
      !brs_reserve_fronts(scene, FIRST_FRONTS))
    return false;
  make_quads(renderer);
  make_sampler(renderer);
  renderer->noise = brs_make_noise(gl, &renderer->context);
  return renderer->noise && update_assets(renderer) &&
         brs_table_upload(gl, &scene->table, BRS_UNIT_FRAME, &renderer->stats.bytes_uploaded) &&
         brs_build_programs(gl, renderer->programs, &renderer->context);
}

brs_renderer *brs_renderer_create(const brs_assets *assets, const brs_renderer_def *def) {
  brs_context context = brs_make_context(def->allocator, def->logger, &assets->context);
  brs_renderer *renderer = brs_alloc(&context, 1, sizeof *renderer);
  if (!renderer)
    return NULL;
  renderer->context = context;
  renderer->assets = assets;
  renderer->settings = brs_default_render_settings();
  renderer->scene.catalog = &renderer->catalog;
  renderer->scene.atlas = &renderer->atlas;
  if (!brs_gl_load(&renderer->gl, def->load, &context)) {
    brs_renderer_abandon(renderer);
    return NULL;
  }
  brs_host_state host;
  brs_borrow_context(&renderer->gl, &host);
  bool is_ready = set_up(renderer);
  brs_return_context(&renderer->gl, &host);
  if (is_ready)
    return renderer;
  brs_renderer_destroy(renderer);
  return NULL;
}

void brs_renderer_destroy(brs_renderer *renderer) {
  if (!renderer)
    return;
  const brs_gl *gl = &renderer->gl;
  const GLuint textures[] = {renderer->noise, renderer->atlas.texture, renderer->catalog.curves,
                             renderer->catalog.table.texture, renderer->scene.table.texture};
  gl->DeleteTextures(BRS_COUNT(textures), textures);
  gl->DeleteSamplers(1, &renderer->smooth_sampler);
  gl->DeleteVertexArrays(1, &renderer->quads);
  gl->DeleteBuffers(1, &renderer->quad_indices);
  gl->DeleteBuffers(1, &renderer->sums);
  for (int i = 0; i < BRS_PROGRAM_COUNT; i++)
    gl->DeleteProgram(renderer->programs[i].name);
  for (int i = 0; i < BRS_CANVAS_SURFACES; i++)
    brs_surface_destroy(gl, &renderer->canvases[i]);
  for (int i = 0; i < BRS_MAX_BLOOM_LEVELS; i++)
    brs_surface_destroy(gl, &renderer->bloom[i]);
  brs_surface_destroy(gl, &renderer->light_map);
  brs_surface_destroy(gl, &renderer->blank);
  brs_surface_destroy(gl, &renderer->backdrop);
  brs_surface_destroy(gl, &renderer->unlit);
  brs_renderer_abandon(renderer);
}

void brs_renderer_abandon(brs_renderer *renderer) {
  if (!renderer)
    return;
  brs_context context = renderer->context;
  const void *blocks[] = {renderer->atlas.cells,          renderer->catalog.scripts,    renderer->catalog.steps,
                          renderer->catalog.table.texels, renderer->scene.table.texels, renderer->scene.order,
                          renderer->scene.flocks,         renderer->scene.fronts,       renderer};
  for (int i = 0; i < BRS_COUNT(blocks); i++)
    brs_free(&context, blocks[i]);
}

// ---- Frames

static bool accept_camera(const brs_renderer *renderer, const brs_camera *camera) {
  const int widest = 1 << 16;
  brs_rect viewport = camera->viewport;
  if (!(fabs(camera->center.x) <= BRS_FARTHEST && fabs(camera->center.y) <= BRS_FARTHEST &&
        fabs(camera->angle) <= BRS_FARTHEST))
    return brs_refuse(&renderer->context, "a camera's centre and angle must be finite, and within %g", BRS_FARTHEST);
  if (!(camera->zoom >= BRS_SMALLEST_SCALE && camera->zoom <= BRS_LARGEST_SCALE))
    return brs_refuse(&renderer->context, "a camera's zoom must be from %g to %g", BRS_SMALLEST_SCALE,
                      BRS_LARGEST_SCALE);
  if (viewport.width < 0 || viewport.height < 0 || viewport.width > widest || viewport.height > widest ||
      fabs((double)viewport.x) > widest || fabs((double)viewport.y) > widest)
    return brs_refuse(&renderer->context, "a viewport of %dx%d at %d,%d is out of range", viewport.width,
                      viewport.height, viewport.x, viewport.y);
  return true;
}

// As that of a minimised window has.
static bool has_no_pixels(const brs_camera *camera) {
  return camera->viewport.width == 0 || camera->viewport.height == 0;
}

static bool fit_surfaces(brs_renderer *renderer, int width, int height) {
  const brs_gl *gl = &renderer->gl;
  int softness = brs_softness(renderer->settings.quality), most = brs_gl_integer(gl, GL_MAX_TEXTURE_SIZE);
  int soft_width = (width + softness - 1) / softness, soft_height = (height + softness - 1) / softness;
  int map_height = (int)brs_earlier(height, LIGHT_MAP_HEIGHT), map_width = (width * map_height + height - 1) / height;
  if (width <= most && height <= most &&
      brs_surface_fit(gl, &renderer->canvases[BRS_SHARP], width, height, GL_RGBA16F) &&
      brs_surface_fit(gl, &renderer->canvases[BRS_SOFT], soft_width, soft_height, GL_RGBA16F) &&
      brs_surface_fit(gl, &renderer->canvases[BRS_BENDING], soft_width, soft_height, GL_RGBA16F) &&
      brs_surface_fit(gl, &renderer->light_map, map_width, map_height, GL_RGBA16F) &&
      brs_fit_bloom(renderer, width, height))
    return true;
  return brs_refuse(&renderer->context, "the driver has no room for a viewport of %dx%d", width, height);
}

// `world_axes` takes the world's axes to those with y down.
static void begin_scene(brs_renderer *renderer, const brs_camera *camera, brs_frame world_axes) {
  brs_scene *scene = &renderer->scene;
  brs_frame frame = brs_frame_compose(world_axes, (brs_frame){.angle = -camera->angle, .scale = camera->zoom});
  brs_vec2 corner = {camera->viewport.width / 2.0, camera->viewport.height / 2.0};
  scene->settings = renderer->settings;
  scene->settings.compute =
      scene->settings.compute && brs_fit_splats(renderer, camera->viewport.width, camera->viewport.height);
  scene->view =
      (brs_view){*camera, brs_axes_of(frame), frame.mirrored, {brs_mul(corner, -1), corner}, scene->settings.culling};
  scene->calm = 0;
  scene->effect_count = 0;
  scene->lit = scene->bent = BRS_NO_BOX;
  scene->particles = scene->splats = 0;
  brs_table_reset(&scene->table);
}

static void gather_scene(brs_scene *scene, const brs_world *world) {
  scene->world = world;
  if (scene->settings.reduced_flash)
    scene->calm = brs_calm_for(scene);
  brs_gather_sprites(scene);
  brs_gather_fronts(scene);
  brs_gather_particles(scene);
  brs_gather_flares(scene);
  scene->world = NULL;
}

bool brs_renderer_preload(brs_renderer *renderer, const brs_camera *camera) {
  if (!accept_camera(renderer, camera))
    return false;
  renderer->is_prepared = false;
  brs_host_state host;
  brs_begin_pass(renderer, &host);
  bool is_ready = update_assets(renderer) &&
                  (has_no_pixels(camera) || fit_surfaces(renderer, camera->viewport.width, camera->viewport.height));
  if (is_ready && !has_no_pixels(camera)) {
    begin_scene(renderer, camera, BRS_IDENTITY);
    brs_bind(&renderer->gl, BRS_UNIT_LIGHT_MAP, renderer->light_map.texture);
    brs_warm_programs(renderer, &host);
  }
  brs_return_context(&renderer->gl, &host);
  return is_ready;
}

bool brs_render_prepare(brs_renderer *renderer, const brs_world *world, const brs_camera *camera) {
  brs_scene *scene = &renderer->scene;
  renderer->is_prepared = false;
  renderer->stats = (brs_render_stats){0};
  if (world->assets != renderer->assets)
    return brs_refuse(&renderer->context, "this world has other assets than the renderer");
  if (!accept_camera(renderer, camera))
    return false;
  if (has_no_pixels(camera))
    return true;

  brs_host_state host;
  brs_begin_pass(renderer, &host);
  if (update_assets(renderer) && fit_surfaces(renderer, camera->viewport.width, camera->viewport.height)) {
    begin_scene(renderer, camera, brs_world_axes(world));
    gather_scene(scene, world);
    renderer->stats.sprites = scene->wreckage.quads + scene->ships.quads;
    renderer->stats.particles = scene->particles;
    renderer->stats.splats = scene->splats;
    renderer->is_prepared =
        brs_table_upload(&renderer->gl, &scene->table, BRS_UNIT_FRAME, &renderer->stats.bytes_uploaded);
  }
  if (renderer->is_prepared)
    brs_draw_light_map(renderer);
  brs_return_context(&renderer->gl, &host);
  return renderer->is_prepared;
}

bool brs_render(brs_renderer *renderer, const brs_world *world, const brs_camera *camera) {
  bool is_prepared = brs_render_prepare(renderer, world, camera);
  brs_draw_wreckage(renderer);
  brs_draw_ships(renderer);
  brs_draw_effects(renderer);
  return is_prepared;
}
