// Draws a prepared scene. Sprites go straight to the host's target; effects gather as light, and are laid over it.
#include "render/renderer.h"

// Under the flash limit, fire that was clipped to white would dim to grey. With less exposure it keeps its hue.
#define CALM_EXPOSURE 0.15

#define STOCK_BLOOM 0.11 // the share of the light that a bloom of 1 spreads

void brs_begin_pass(brs_renderer *renderer, brs_host_state *host) {
  const brs_gl *gl = &renderer->gl;
  brs_borrow_context(gl, host);
  gl->BindVertexArray(renderer->quads);
  brs_bind(gl, BRS_UNIT_FRAME, renderer->scene.table.texture);
  brs_bind(gl, BRS_UNIT_CATALOG, renderer->catalog.table.texture);
  brs_bind(gl, BRS_UNIT_CURVES, renderer->catalog.curves);
  brs_bind(gl, BRS_UNIT_NOISE, renderer->noise);
  brs_bind(gl, BRS_UNIT_ATLAS, renderer->atlas.texture);
  brs_bind(gl, BRS_UNIT_LIGHT_MAP, renderer->light_map.texture);
}

const brs_program *brs_use_program(brs_renderer *renderer, brs_program_id id) {
  const brs_gl *gl = &renderer->gl;
  const brs_program *program = &renderer->programs[id];
  const brs_view *view = &renderer->scene.view;
  brs_vec2 turn = brs_mul(view->axes.x, 1 / view->camera.zoom);
  gl->UseProgram(program->name);
  gl->Uniform2f(program->to_clip, (float)(1 / view->screen.max.x),
                (float)((view->camera.flip_y ? 1 : -1) / view->screen.max.y));
  gl->Uniform2f(program->world_turn, (float)turn.x, (float)turn.y);
  return program;
}

void brs_cover(brs_renderer *renderer) {
  renderer->gl.DrawArrays(GL_TRIANGLES, 0, 3);
  renderer->stats.draws++;
}

void brs_enter_host(brs_renderer *renderer, const brs_host_state *host) {
  brs_rect viewport = renderer->scene.view.camera.viewport;
  renderer->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->draw_framebuffer);
  renderer->gl.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
}

brs_rect brs_pixels_of(const brs_view *view, brs_box box, double margin, brs_rect viewport) {
  brs_vec2 size = brs_box_size(view->screen);
  double low = view->camera.flip_y ? box.min.y : -box.max.y, high = view->camera.flip_y ? box.max.y : -box.min.y;
  int left = (int)floor(viewport.width * brs_clamp(0.5 + (box.min.x - margin) / size.x, 0, 1));
  int right = (int)ceil(viewport.width * brs_clamp(0.5 + (box.max.x + margin) / size.x, 0, 1));
  int bottom = (int)floor(viewport.height * brs_clamp(0.5 + (low - margin) / size.y, 0, 1));
  int top = (int)ceil(viewport.height * brs_clamp(0.5 + (high + margin) / size.y, 0, 1));
  return (brs_rect){viewport.x + left, viewport.y + bottom, (int)brs_later(right - left, 0),
                    (int)brs_later(top - bottom, 0)};
}

void brs_confine(const brs_gl *gl, brs_rect pixels) {
  gl->Enable(GL_SCISSOR_TEST);
  gl->Scissor(pixels.x, pixels.y, pixels.width, pixels.height);
}

// Into the surface that is bound, with the batch's program in use. A batch of no quads still takes one instance.
static void draw_quads(brs_renderer *renderer, const brs_batch *batch) {
  const brs_gl *gl = &renderer->gl;
  gl->Uniform3i(renderer->programs[batch->program].batch, batch->first, batch->records, batch->quads);
  gl->DrawElementsInstanced(GL_TRIANGLES, 6 * BRS_QUADS_PER_INSTANCE, GL_UNSIGNED_SHORT, NULL,
                            1 + (batch->quads - 1) / BRS_QUADS_PER_INSTANCE);
  renderer->stats.draws++;
}

void brs_draw_light_map(brs_renderer *renderer) {
  brs_bind(&renderer->gl, BRS_UNIT_LIGHT_MAP, 0);
  brs_surface_clear(&renderer->gl, &renderer->light_map);
  if (renderer->scene.lights.quads == 0)
    return;
  brs_use_program(renderer, BRS_PROGRAM_LIGHTS);
  draw_quads(renderer, &renderer->scene.lights);
}

// OpenGL ES cannot be kept from encoding what it writes to an sRGB target.
static bool driver_encodes(const brs_gl *gl, GLenum format) {
  return brs_gl_is_es(gl) && format == GL_SRGB8_ALPHA8;
}

// ---- Sprites

static void draw_sprites(brs_renderer *renderer, const brs_host_state *host, const brs_batch *batch) {
  const brs_gl *gl = &renderer->gl;
  bool is_linear = renderer->scene.settings.linear || driver_encodes(gl, brs_host_format(gl, host));
  brs_enter_host(renderer, host);
  gl->Uniform1i(brs_use_program(renderer, BRS_PROGRAM_SPRITES)->decode, is_linear);
  draw_quads(renderer, batch);
}

static void run_sprite_pass(brs_renderer *renderer, const brs_batch *batch) {
  if (!renderer->is_prepared || batch->quads == 0)
    return;
  brs_host_state host;
  brs_begin_pass(renderer, &host);
  draw_sprites(renderer, &host, batch);
  brs_return_context(&renderer->gl, &host);
}

void brs_draw_wreckage(brs_renderer *renderer) {
  run_sprite_pass(renderer, &renderer->scene.wreckage);
}

void brs_draw_ships(brs_renderer *renderer) {
  run_sprite_pass(renderer, &renderer->scene.ships);
}

// ---- Effects

// Into the canvas that is bound. A sprite is in the host's picture already, so here it hides light but never the host:
// its glow leaves alpha alone, and a shard in front of the smoke cuts a hole in it.
static void draw_effect(brs_renderer *renderer, const brs_batch *batch) {
  const brs_gl *gl = &renderer->gl;
  bool is_glow = batch->program == BRS_PROGRAM_GLOWING_SPRITES, cuts = batch->program == BRS_PROGRAM_SHARDS_IN_FRONT;
  double pixel = 2 * renderer->scene.view.screen.max.y / renderer->canvases[batch->canvas].height;
  gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, is_glow || cuts ? GL_ZERO : GL_ONE,
                        is_glow ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
  gl->Uniform1f(brs_use_program(renderer, batch->program)->pixel, (float)pixel);
  draw_quads(renderer, batch);
  gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

// Which canvases have anything on them.
typedef struct painted {
  bool on[BRS_SPLATS + 1];
} painted;

static painted paint(brs_renderer *renderer) {
  const brs_scene *scene = &renderer->scene;
  painted done = {0};
  for (brs_canvas canvas = 0; canvas <= BRS_SPLATS; canvas++)
    for (const brs_batch *batch = scene->effects; batch < scene->effects + scene->effect_count; batch++) {
      if (batch->canvas != canvas)
        continue;
      if (!done.on[canvas] && canvas == BRS_SPLATS)
        brs_clear_splats(renderer);
      else if (!done.on[canvas])
        brs_surface_clear(&renderer->gl, &renderer->canvases[canvas]);
      done.on[canvas] = true;
      (canvas == BRS_SPLATS ? brs_splat : draw_effect)(renderer, batch);
    }
  return done;
}

// Enters a surface, or the host's target if that is null, and keeps draws within `margin` of the effects.
static void enter_lit_part(brs_renderer *renderer, const brs_host_state *host, const brs_surface *surface,
                           double margin) {
  const brs_scene *scene = &renderer->scene;
  brs_rect viewport = surface ? (brs_rect){0, 0, surface->width, surface->height} : scene->view.camera.viewport;
  if (surface)
    brs_surface_enter(&renderer->gl, surface);
  else
    brs_enter_host(renderer, host);
  brs_confine(&renderer->gl, brs_pixels_of(&scene->view, scene->lit, margin, viewport));
}

static void lay(brs_renderer *renderer, const brs_surface *source, float gain) {
  brs_bind(&renderer->gl, BRS_UNIT_SOURCE, source->texture);
  renderer->gl.Uniform1f(brs_use_program(renderer, BRS_PROGRAM_LAY)->gain, gain);
  brs_cover(renderer);
}

// Plain linear light adds up in the host's target as well as anywhere, so each canvas can go straight there.
static void lay_each(brs_renderer *renderer, const brs_host_state *host, painted done) {
  const brs_scene *scene = &renderer->scene;
  brs_canvas order[] = {scene->smoky, scene->smoky == BRS_SHARP ? BRS_SOFT : BRS_SHARP};
  enter_lit_part(renderer, host, NULL, 0);
  for (int i = 0; i < BRS_COUNT(order); i++)
    if (done.on[order[i]])
      lay(renderer, &renderer->canvases[order[i]], scene->settings.exposure);
  if (done.on[BRS_SPLATS])
    brs_resolve_splats(renderer, scene->settings.exposure);
}

static void composite(brs_renderer *renderer, const brs_host_state *host, GLenum format, painted done) {
  const brs_gl *gl = &renderer->gl;
  const brs_render_settings *settings = &renderer->scene.settings;
  const brs_surface *sharp =
      done.on[BRS_SHARP] || done.on[BRS_SPLATS] ? &renderer->canvases[BRS_SHARP] : &renderer->blank;
  const brs_surface *soft = done.on[BRS_SOFT] ? &renderer->canvases[BRS_SOFT] : &renderer->blank;
  if (done.on[BRS_SPLATS]) {
    if (!done.on[BRS_SHARP])
      brs_surface_clear(gl, sharp);
    enter_lit_part(renderer, host, sharp, 0);
    brs_resolve_splats(renderer, 1);
    gl->Disable(GL_SCISSOR_TEST);
  }

  // The bloom joins the soft canvas, which leaves two pictures to read for each of the host's pixels.
  double margin = 0;
  if (settings->bloom > 0) {
    brs_bind(gl, BRS_UNIT_SOURCE, sharp->texture);
    brs_bind(gl, BRS_UNIT_SECOND_SOURCE, soft->texture);
    margin = brs_spread_bloom(renderer, STOCK_BLOOM * settings->bloom);
    if (done.on[BRS_SOFT]) {
      brs_bind(gl, BRS_UNIT_SECOND_SOURCE, 0);
      enter_lit_part(renderer, host, soft, margin);
      lay(renderer, &renderer->bloom[0], 1);
    } else {
      soft = &renderer->bloom[0];
    }
  }

  brs_bind(gl, BRS_UNIT_SOURCE, sharp->texture);
  brs_bind(gl, BRS_UNIT_SECOND_SOURCE, soft->texture);
  const brs_program *program = brs_use_program(renderer, BRS_PROGRAM_COMPOSITE);
  gl->Uniform1f(program->gain, settings->exposure * (float)pow(CALM_EXPOSURE, renderer->scene.calm));
  gl->Uniform1i(program->tone, !settings->linear);
  gl->Uniform1i(program->decode, driver_encodes(gl, format));
  enter_lit_part(renderer, host, NULL, margin);
  brs_cover(renderer);
}

static void finish(brs_renderer *renderer, const brs_host_state *host, painted done) {
  const brs_scene *scene = &renderer->scene;
  GLenum format = brs_host_format(&renderer->gl, host);
  if (format == GL_NONE || (scene->calm > 0 && !brs_copy_host(renderer, host, format, &renderer->unlit)))
    return;
  if (done.on[BRS_BENDING])
    brs_refract(renderer, host, format);
  if (scene->settings.linear && scene->settings.bloom == 0)
    lay_each(renderer, host, done);
  else if (done.on[BRS_SHARP] || done.on[BRS_SOFT] || done.on[BRS_SPLATS])
    composite(renderer, host, format, done);
  if (scene->calm > 0)
    brs_limit_flashes(renderer, host, format);
}

void brs_draw_effects(brs_renderer *renderer) {
  if (!renderer->is_prepared || renderer->scene.effect_count == 0)
    return;
  brs_host_state host;
  brs_begin_pass(renderer, &host);
  finish(renderer, &host, paint(renderer));
  brs_return_context(&renderer->gl, &host);
}

void brs_warm_programs(brs_renderer *renderer, const brs_host_state *host) {
  brs_scene *scene = &renderer->scene;
  for (brs_program_id id = 0; id < BRS_PROGRAM_COUNT; id++) {
    brs_batch nothing = {.program = id, .canvas = brs_is_compute_shader(id) ? BRS_SPLATS : id % BRS_CANVAS_SURFACES};
    if (brs_is_compute_shader(id) ? scene->settings.compute : id < BRS_PROGRAM_GATHER && id != BRS_PROGRAM_SPRITES)
      scene->effects[scene->effect_count++] = nothing;
  }
  scene->lit = scene->bent = scene->view.screen;
  scene->calm = scene->settings.reduced_flash;
  painted done = paint(renderer);
  done.on[BRS_BENDING] = scene->settings.refraction;
  if (brs_host_format(&renderer->gl, host) != GL_NONE)
    draw_sprites(renderer, host, &(brs_batch){.program = BRS_PROGRAM_SPRITES});
  finish(renderer, host, done);
}
