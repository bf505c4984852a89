// The compute path for small additive particles. shaders/splat.glsl says how it works.
#include "render/renderer.h"

#define GROUP_SIZE 256 // as in the shader
#define WIDEST_DISPATCH 32768

static int64_t bytes_for(int width, int height) {
  const int64_t tile_bytes = 256; // 16 pixels of 4 words
  return tile_bytes * ((width + 3) / 4) * ((height + 3) / 4);
}

bool brs_fit_splats(brs_renderer *renderer, int width, int height) {
  const brs_gl *gl = &renderer->gl;
  if (!brs_gl_can_compute(gl))
    return false;
  GLint64 size = bytes_for(width, height), most = 0;
  gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most);
  if (size > most || size == renderer->sums_size)
    return size <= most;
  if (!renderer->sums)
    gl->GenBuffers(1, &renderer->sums);
  gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, renderer->sums);
  gl->BufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
  renderer->sums_size = size;
  return true;
}

void brs_clear_splats(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->gl;
  gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, renderer->sums);
  gl->ClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

static const brs_program *use(brs_renderer *renderer, brs_program_id id) {
  const brs_program *program = brs_use_program(renderer, id);
  brs_rect viewport = renderer->scene.view.camera.viewport;
  renderer->gl.Uniform2i(program->pixels, viewport.width, viewport.height);
  return program;
}

void brs_splat(brs_renderer *renderer, const brs_batch *batch) {
  const brs_gl *gl = &renderer->gl;
  const brs_program *program = use(renderer, batch->program);
  int groups = 1 + (batch->quads - 1) / GROUP_SIZE, rows = 1 + (groups - 1) / WIDEST_DISPATCH;
  gl->Uniform1f(program->pixel, 1);
  gl->Uniform3i(program->batch, batch->first, batch->records, batch->quads);
  gl->DispatchCompute(1 + (groups - 1) / rows, rows, 1);
  renderer->stats.draws++;
}

void brs_resolve_splats(brs_renderer *renderer, float gain) {
  renderer->gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
  renderer->gl.Uniform1f(use(renderer, BRS_PROGRAM_RESOLVE_SPLATS)->gain, gain);
  brs_cover(renderer);
}
