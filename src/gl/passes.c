// Runs a scene's passes.
#include "gl/renderer.h"

#include <string.h>

#define SLICE 8192 // particles
#define WIDEST_DISPATCH 32768

// A vertex has nothing but its number. gl_VertexID would do, but some drivers draw nothing without an attribute 0.
void brs_create_quads(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->driver.gl;
  static const int corners[6] = {0, 1, 2, 2, 1, 3};
  uint16_t indices[6 * BRS_QUADS_PER_INSTANCE];
  int32_t numbers[BRS_POINTS_PER_INSTANCE];
  for (int i = 0; i < BRS_COUNT(indices); i++)
    indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
  for (int i = 0; i < BRS_COUNT(numbers); i++)
    numbers[i] = i;
  GLuint hosts_buffer = brs_gl_integer(gl, GL_ARRAY_BUFFER_BINDING);
  gl->GenVertexArrays(1, &renderer->vertex_array);
  gl->BindVertexArray(renderer->vertex_array);
  gl->GenBuffers(BRS_COUNT(renderer->buffers), renderer->buffers);
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[0]);
  gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
  gl->BindBuffer(GL_ARRAY_BUFFER, renderer->buffers[1]);
  gl->BufferData(GL_ARRAY_BUFFER, sizeof numbers, numbers, GL_STATIC_DRAW);
  gl->VertexAttribIPointer(0, 1, GL_INT, 0, NULL);
  gl->EnableVertexAttribArray(0);
  gl->BindBuffer(GL_ARRAY_BUFFER, hosts_buffer);
}

static const brs_framebuffer *framebuffer_of(const brs_renderer *renderer, const brs_bound_target *target,
                                             brs_surface surface) {
  return surface == BRS_HOST_COPY     ? &target->copies->after
         : surface == BRS_HOST_BEFORE ? &target->copies->before
                                      : &renderer->surfaces[surface == BRS_SPLATS ? BRS_BLANK : surface];
}

// Returns its area, as brs_uniforms has them.
static brs_gpu_vec4 bind_source(const brs_renderer *renderer, const brs_bound_target *target, brs_unit unit,
                                brs_surface surface) {
  const brs_scene *scene = &renderer->scene;
  brs_framebuffer source = surface == BRS_HOST_TEXTURE
                               ? (brs_framebuffer){scene->settings.scene_texture, 0, scene->sizes[BRS_SHARP]}
                               : *framebuffer_of(renderer, target, surface);
  brs_size used = scene->sizes[surface < BRS_HOST ? surface : BRS_SHARP];
  brs_bind(&renderer->driver.gl, unit, source.texture);
  return brs_to_vec4(used.width, used.height, 1.0 / source.size.width, 1.0 / source.size.height);
}

static void use_program(brs_renderer *renderer, const brs_bound_target *target, const brs_pass *pass) {
  const brs_gl *gl = &renderer->driver.gl;
  brs_surface light_map = pass->batch.target == BRS_LIGHT_MAP ? BRS_BLANK : BRS_LIGHT_MAP;
  brs_uniforms uniforms = pass->uniforms;
  uniforms.source_area = bind_source(renderer, target, BRS_UNIT_SOURCE, pass->source);
  uniforms.second_source_area = bind_source(renderer, target, BRS_UNIT_SECOND_SOURCE, pass->second_source);
  uniforms.light_map_area = bind_source(renderer, target, BRS_UNIT_LIGHT_MAP, light_map);
  GLuint words[4 * BRS_TEXELS(sizeof uniforms)] = {0};
  memcpy(words, &uniforms, sizeof uniforms);
  brs_use_program(gl, &renderer->programs, pass->batch.program);
  gl->Uniform4uiv(renderer->programs.uniforms[pass->batch.program], BRS_TEXELS(sizeof uniforms), words);
}

static brs_rect overlap(brs_rect a, brs_rect b) {
  int64_t left = brs_later(a.x, b.x), right = brs_earlier((int64_t)a.x + a.width, (int64_t)b.x + b.width);
  int64_t bottom = brs_later(a.y, b.y), top = brs_earlier((int64_t)a.y + a.height, (int64_t)b.y + b.height);
  return (brs_rect){(int)left, (int)bottom, (int)brs_later(right - left, 0), (int)brs_later(top - bottom, 0)};
}

static void enter(const brs_renderer *renderer, const brs_bound_target *target, const brs_pass *pass) {
  const brs_gl *gl = &renderer->driver.gl;
  brs_surface surface = pass->batch.target;
  brs_rect viewport = renderer->scene.view.camera.viewport, scissor = pass->scissor;
  bool is_whole = false; // a driver clears a whole texture much faster than a part
  if (surface == BRS_HOST) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->state->draw_framebuffer);
    scissor = target->state->is_scissored ? overlap(scissor, target->state->scissor) : scissor;
  } else {
    const brs_framebuffer *framebuffer = &renderer->surfaces[surface];
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer->name);
    viewport = (brs_rect){0, 0, renderer->scene.sizes[surface].width, renderer->scene.sizes[surface].height};
    is_whole = scissor.width == framebuffer->size.width && scissor.height == framebuffer->size.height;
  }
  brs_gl_viewport(
      gl, (const GLfloat[]){(float)viewport.x, (float)viewport.y, (float)viewport.width, (float)viewport.height});
  brs_gl_scissor(gl, scissor);
  brs_gl_switch(gl, GL_SCISSOR_TEST, !is_whole);
}

static void draw(brs_renderer *renderer, const brs_bound_target *target, const brs_pass *pass) {
  static const GLint factors[][4] = {
      [BRS_BLEND_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
      [BRS_BLEND_KEEP_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
      [BRS_BLEND_NO_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ZERO},
      [BRS_REPLACE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}};
  const brs_gl *gl = &renderer->driver.gl;
  enter(renderer, target, pass);
  use_program(renderer, target, pass);
  brs_gl_switch(gl, GL_BLEND, pass->blend != BRS_REPLACE);
  brs_gl_blend(gl, factors[pass->blend]);
  if (pass->source == BRS_SPLATS)
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
  if (pass->source == BRS_HOST_TEXTURE)
    gl->BindSampler(BRS_UNIT_SOURCE, renderer->smooth_sampler);

  if (pass->action == BRS_COVER)
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
  else if (brs_draws_points(pass->batch.program))
    gl->DrawArraysInstanced(GL_POINTS, 0, BRS_POINTS_PER_INSTANCE,
                            1 + (pass->batch.quads - 1) / BRS_POINTS_PER_INSTANCE);
  else // a batch of no quads still takes one instance
    gl->DrawElementsInstanced(GL_TRIANGLES, 6 * BRS_QUADS_PER_INSTANCE, GL_UNSIGNED_SHORT, NULL,
                              1 + (pass->batch.quads - 1) / BRS_QUADS_PER_INSTANCE);
  if (pass->source == BRS_HOST_TEXTURE)
    gl->BindSampler(BRS_UNIT_SOURCE, 0);
}

// So that llvmpipe's rasteriser works on one slice of particles while the next is placed.
static void draw_in_slices(brs_renderer *renderer, const brs_bound_target *target, const brs_pass *pass) {
  brs_pass slice = *pass;
  for (int first = 0; first < pass->batch.quads; first += SLICE) {
    slice.uniforms.first_quad = pass->uniforms.first_quad + first;
    slice.uniforms.quads = slice.batch.quads = (int)brs_earlier(pass->batch.quads - first, SLICE);
    draw(renderer, target, &slice);
    renderer->driver.gl.Flush();
  }
}

static void dispatch(brs_renderer *renderer, const brs_bound_target *target, const brs_pass *pass, int invocations) {
  int groups = 1 + (invocations - 1) / BRS_SPLAT_GROUP, rows = 1 + (groups - 1) / WIDEST_DISPATCH;
  use_program(renderer, target, pass);
  renderer->driver.gl.DispatchCompute(1 + (groups - 1) / rows, rows, 1);
}

static void clear(brs_renderer *renderer, const brs_bound_target *target, const brs_pass *pass) {
  const brs_gl *gl = &renderer->driver.gl;
  if (pass->batch.target == BRS_SPLATS) {
    GLsizeiptr size = (GLsizeiptr)brs_splat_bytes(renderer->scene.sizes[BRS_SPLATS]);
    gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, renderer->sums, 0, size);
    if (brs_has(&renderer->driver, BRS_HAS_DESKTOP)) {
      gl->ClearBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, 0, size, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    } else {
      gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
      dispatch(renderer, target, pass, (int)(size / BRS_TEXEL_SIZE));
      gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
  } else {
    enter(renderer, target, pass);
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
  }
}

void brs_run_passes(brs_renderer *renderer, const brs_bound_target *target) {
  const brs_gl *gl = &renderer->driver.gl;
  brs_scene *scene = &renderer->scene;
  gl->BindVertexArray(renderer->vertex_array);
  for (brs_texture texture = 0; texture < BRS_TEXTURE_COUNT; texture++)
    brs_bind(gl, BRS_UNIT_FRAME + texture, renderer->textures[texture]);
  for (const brs_pass *pass = scene->passes; pass < scene->passes + scene->pass_count; pass++) {
    if (pass->action == BRS_COPY)
      brs_copy_target(renderer, target, framebuffer_of(renderer, target, pass->batch.target));
    else if (pass->action == BRS_CLEAR)
      clear(renderer, target, pass);
    else if (pass->batch.target == BRS_SPLATS)
      dispatch(renderer, target, pass, pass->batch.quads);
    else if (pass->batch.program <= BRS_PROGRAM_POINT_PICTURES && pass->batch.quads > SLICE &&
             brs_has(&renderer->driver, BRS_HAS_LLVMPIPE))
      draw_in_slices(renderer, target, pass);
    else
      draw(renderer, target, pass);
    renderer->stats.draws += pass->action == BRS_DRAW || pass->action == BRS_COVER;
  }
  scene->pass_count = 0;
}
