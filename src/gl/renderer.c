// The renderer's life, and its frames.
#include "gl/renderer.h"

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
  if (!renderer)
    return;
  if (!settings)
    renderer->settings = brs_default_render_settings();
  else if (!(isfinite(settings->exposure) && settings->exposure >= 0 && isfinite(settings->bloom) &&
             settings->bloom >= 0))
    brs_refuse(&renderer->context, "exposure and bloom must be finite, and 0 or more");
  else if ((unsigned)settings->quality > BRS_QUALITY_HIGH)
    brs_refuse(&renderer->context, "%d is not a quality", (int)settings->quality);
  else
    renderer->settings = *settings;
}

void brs_renderer_set_budget(brs_renderer *renderer, int records, double overdraw) {
  if (renderer && !(records >= 0 && overdraw >= 0))
    brs_refuse(&renderer->context, "a budget's records and overdraw must be 0 or more");
  else if (renderer) {
    brs_frame_budget *budget = &renderer->scene.budget;
    budget->has_warned &= records == budget->records && overdraw == budget->overdraw;
    budget->records = records;
    budget->overdraw = overdraw;
  }
}

void brs_renderer_set_keeps_state(brs_renderer *renderer, bool keeps) {
  if (renderer)
    renderer->borrowing = keeps ? 0 : BRS_FOR_GOOD;
}

brs_render_stats brs_renderer_get_stats(const brs_renderer *renderer) {
  return renderer ? renderer->stats : (brs_render_stats){0};
}

// ---- Life

static void make_sampler(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->driver.gl;
  gl->GenSamplers(1, &renderer->smooth_sampler);
  gl->SamplerParameteri(renderer->smooth_sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  gl->SamplerParameteri(renderer->smooth_sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->SamplerParameteri(renderer->smooth_sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static bool build(brs_renderer *renderer, brs_program_set wanted) {
  return brs_build_programs(&renderer->driver, &renderer->programs, wanted, brs_texture_side(&renderer->scene.device),
                            &renderer->context);
}

static bool set_up(brs_renderer *renderer, const brs_assets *assets) {
  const brs_driver *driver = &renderer->driver;
  if (!brs_fit_framebuffer(driver, &renderer->surfaces[BRS_BLANK], (brs_size){1, 1}, GL_RGBA16F))
    return brs_refuse(&renderer->context, "this context cannot draw to half floats: it needs EXT_color_buffer_float");
  driver->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, (const GLfloat[4]){0});
  brs_create_quads(renderer);
  brs_create_textures(renderer);
  make_sampler(renderer);
  brs_device device = {&renderer->context, driver->max_side, driver->max_pages,
                       brs_upload_texture, renderer,         brs_has(driver, BRS_HAS_WIDE_POINTS)};
  renderer->programs.options = brs_has(driver, BRS_HAS_COMPUTE) ? ~0u : ~(unsigned)BRS_OPTION_COMPUTE;
  return brs_scene_create(&renderer->scene, assets, device) &&
         build(renderer, brs_one_program(BRS_PROGRAM_COMPOSITE) | brs_one_program(BRS_PROGRAM_OVERLAY) |
                             brs_one_program(BRS_PROGRAM_MAGNIFY));
}

brs_renderer *brs_renderer_create(const brs_assets *assets, const brs_renderer_def *def) {
  brs_renderer_def given = def ? *def : brs_default_renderer_def(NULL);
  brs_context context = brs_make_context(given.allocator, given.logger, assets ? &assets->context : NULL);
  if (!assets) {
    brs_refuse(&context, "a renderer needs assets");
    return NULL;
  }
  brs_renderer *renderer = brs_alloc(&context, 1, sizeof *renderer);
  if (!renderer)
    return NULL;
  renderer->context = context;
  renderer->settings = brs_default_render_settings();
  if (!brs_driver_load(&renderer->driver, given.load, &context)) {
    brs_renderer_abandon(renderer);
    return NULL;
  }
  brs_host_state host;
  brs_borrow_context(&renderer->driver, BRS_FOR_UPLOADS | BRS_FOR_DRAWS, &host);
  bool is_ready = set_up(renderer, assets);
  brs_return_context(&renderer->driver, &host);
  if (is_ready)
    return renderer;
  brs_renderer_destroy(renderer);
  return NULL;
}

void brs_renderer_destroy(brs_renderer *renderer) {
  if (!renderer)
    return;
  const brs_gl *gl = &renderer->driver.gl;
  brs_destroy_textures(renderer);
  gl->DeleteSamplers(1, &renderer->smooth_sampler);
  gl->DeleteVertexArrays(1, &renderer->vertex_array);
  gl->DeleteBuffers(BRS_COUNT(renderer->buffers), renderer->buffers);
  gl->DeleteBuffers(1, &renderer->sums);
  for (int i = 0; i < BRS_PROGRAM_COUNT; i++)
    gl->DeleteProgram(renderer->programs.names[i]);
  for (int i = 0; i < BRS_COUNT(renderer->surfaces); i++)
    brs_destroy_framebuffer(gl, &renderer->surfaces[i]);
  for (int i = 0; i < BRS_HOST_FORMATS; i++) {
    brs_destroy_framebuffer(gl, &renderer->copies[i].after);
    brs_destroy_framebuffer(gl, &renderer->copies[i].before);
  }
  brs_renderer_abandon(renderer);
}

void brs_renderer_abandon(brs_renderer *renderer) {
  if (!renderer)
    return;
  brs_context context = renderer->context;
  brs_scene_destroy(&renderer->scene);
  brs_free(&context, renderer);
}

// ---- Frames

static bool accept_camera(const brs_renderer *renderer, const brs_camera *camera) {
  const int widest = 1 << 16;
  if (!camera)
    return brs_refuse(&renderer->context, "there is no camera");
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

static bool begin_scene(brs_renderer *renderer, const brs_world *world, const brs_camera *camera) {
  brs_render_settings settings = renderer->settings;
  unsigned options = renderer->programs.options;
  settings.compute =
      settings.compute && (options & BRS_OPTION_COMPUTE) &&
      brs_splat_bytes((brs_size){camera->viewport.width, camera->viewport.height}) <= renderer->driver.max_storage;
  settings.refraction = settings.refraction && (options & BRS_OPTION_REFRACTION);
  settings.bloom = options & BRS_OPTION_BLOOM ? settings.bloom : 0;
  brs_scene_begin(&renderer->scene, world, camera, &settings);
  renderer->has_light_map = false;
  renderer->hosts_layers = renderer->beneath_with = 0;
  return brs_fit_surfaces(renderer, !world);
}

// Gathers a scene, or with no world rehearses one, and makes all that it takes to draw. If the driver refuses an option
// on the way, it starts again without.
static bool fill_scene(brs_renderer *renderer, const brs_world *world, const brs_camera *camera) {
  brs_scene *scene = &renderer->scene;
  unsigned options;
  do {
    options = renderer->programs.options;
    if (!begin_scene(renderer, world, camera) || !(world ? brs_scene_gather(scene, world) : brs_scene_rehearse(scene)))
      return false;
    brs_program_set wanted = brs_programs_in_use(scene);
    if (wanted & brs_one_program(BRS_PROGRAM_RESOLVE_SPLATS))
      brs_fit_splats(renderer);
    if (brs_has(&renderer->driver, BRS_HAS_DESKTOP))
      wanted &= ~brs_one_program(BRS_PROGRAM_CLEAR_SPLATS);
    if (!build(renderer, wanted))
      return false;
  } while (options != renderer->programs.options);
  return true;
}

static bool accept_frame(brs_renderer *renderer, const brs_world *world, const brs_camera *camera) {
  renderer->is_prepared = false;
  renderer->stats = (brs_render_stats){0};
  if (!world)
    return brs_refuse(&renderer->context, "there is no world to draw");
  if (world->assets != renderer->scene.assets)
    return brs_refuse(&renderer->context, "this world has other assets than the renderer");
  return accept_camera(renderer, camera);
}

static bool prepare(brs_renderer *renderer, const brs_world *world, const brs_camera *camera) {
  brs_scene *scene = &renderer->scene;
  if (!brs_scene_update_assets(scene, renderer->settings.quality) || !fill_scene(renderer, world, camera))
    return false;
  renderer->stats.sprites = brs_count_sprites(scene, BRS_HULKS, BRS_SHIPS);
  renderer->stats.particles = scene->particles;
  renderer->stats.splats = scene->splats;
  return true;
}

enum { WRECKAGE = 1, SHIPS = 2, EFFECTS = 4 };

// What one call draws, in this order.
typedef struct drawing {
  bool wreckage;
  brs_layers beneath;
  bool ships;
  brs_layers above;
} drawing;

static bool is_empty(drawing what) {
  return !what.wreckage && !what.beneath && !what.ships && !what.above;
}

// Leaves out what has nothing in it.
static drawing drawing_of(brs_renderer *renderer, unsigned parts) {
  if (!renderer || !renderer->is_prepared)
    return (drawing){0};
  const brs_scene *scene = &renderer->scene;
  if (!renderer->beneath_with)
    renderer->beneath_with = parts & SHIPS ? SHIPS : parts & EFFECTS;
  brs_layers left = brs_layers_in_use(scene) & ~renderer->hosts_layers;
  brs_layers beneath = left & brs_layer_range(BRS_LOWEST_LAYER, BRS_BENEATH_SHIPS);
  brs_layers with_ships = renderer->beneath_with == SHIPS ? beneath : 0;
  return (drawing){.wreckage = (parts & WRECKAGE) && brs_count_sprites(scene, BRS_HULKS, BRS_PODS) > 0,
                   .beneath = parts & SHIPS ? with_ships : 0,
                   .ships = (parts & SHIPS) && brs_count_sprites(scene, BRS_SHIPS, BRS_SHIPS) > 0,
                   .above = parts & EFFECTS ? left & ~with_ships : 0};
}

static void draw_layers(brs_renderer *renderer, brs_bound_target *target, brs_layers layers) {
  if (layers) {
    brs_prepare_reads(renderer, target);
    brs_plan_effects(&renderer->scene, &target->traits, layers);
  }
  if (renderer->scene.pass_count > 0)
    brs_run_passes(renderer, target);
}

static void draw(brs_renderer *renderer, const brs_host_state *host, drawing what) {
  brs_scene *scene = &renderer->scene;
  brs_bound_target target;
  if (is_empty(what) || !brs_open_target(renderer, host, &target))
    return;
  if (!renderer->has_light_map)
    brs_plan_light_map(scene);
  renderer->has_light_map = true;
  if (what.wreckage)
    brs_plan_sprites(scene, &target.traits, BRS_HULKS, BRS_PODS);
  if (what.beneath)
    draw_layers(renderer, &target, what.beneath);
  if (what.ships)
    brs_plan_sprites(scene, &target.traits, BRS_SHIPS, BRS_SHIPS);
  draw_layers(renderer, &target, what.above);
  brs_close_target(renderer, &target);
}

bool brs_renderer_preload(brs_renderer *renderer, const brs_camera *camera) {
  if (!renderer || !accept_camera(renderer, camera))
    return false;
  renderer->is_prepared = false;
  brs_host_state host;
  brs_borrow_context(&renderer->driver, renderer->borrowing | BRS_FOR_UPLOADS | BRS_FOR_DRAWS, &host);
  bool is_ready = brs_scene_update_assets(&renderer->scene, renderer->settings.quality) &&
                  (has_no_pixels(camera) || fill_scene(renderer, NULL, camera));
  if (is_ready && !has_no_pixels(camera))
    draw(renderer, &host, (drawing){.wreckage = true, .ships = true, .above = brs_layers_in_use(&renderer->scene)});
  brs_return_context(&renderer->driver, &host);
  return is_ready;
}

// Borrows the context once for the two.
static bool prepare_and_draw(brs_renderer *renderer, const brs_world *world, const brs_camera *camera, unsigned parts) {
  if (!renderer || !accept_frame(renderer, world, camera))
    return false;
  if (has_no_pixels(camera))
    return true;
  brs_host_state host;
  brs_borrow_context(&renderer->driver, renderer->borrowing | BRS_FOR_UPLOADS | (parts ? BRS_FOR_DRAWS : 0), &host);
  renderer->is_prepared = prepare(renderer, world, camera);
  draw(renderer, &host, drawing_of(renderer, parts));
  brs_return_context(&renderer->driver, &host);
  return renderer->is_prepared;
}

bool brs_render_prepare(brs_renderer *renderer, const brs_world *world, const brs_camera *camera) {
  return prepare_and_draw(renderer, world, camera, 0);
}

bool brs_render(brs_renderer *renderer, const brs_world *world, const brs_camera *camera) {
  return prepare_and_draw(renderer, world, camera, WRECKAGE | SHIPS | EFFECTS);
}

static void borrow_and_draw(brs_renderer *renderer, drawing what) {
  if (is_empty(what))
    return;
  brs_host_state host;
  brs_borrow_context(&renderer->driver, renderer->borrowing | BRS_FOR_DRAWS, &host);
  draw(renderer, &host, what);
  brs_return_context(&renderer->driver, &host);
}

void brs_draw_wreckage(brs_renderer *renderer) {
  borrow_and_draw(renderer, drawing_of(renderer, WRECKAGE));
}

void brs_draw_ships(brs_renderer *renderer) {
  borrow_and_draw(renderer, drawing_of(renderer, SHIPS));
}

void brs_draw_effects(brs_renderer *renderer) {
  borrow_and_draw(renderer, drawing_of(renderer, EFFECTS));
}

void brs_draw_layers(brs_renderer *renderer, int first, int last) {
  if (!renderer || !renderer->is_prepared)
    return;
  brs_layers layers = brs_layer_range(first, last);
  renderer->hosts_layers |= layers;
  borrow_and_draw(renderer, (drawing){.above = layers & brs_layers_in_use(&renderer->scene)});
}
