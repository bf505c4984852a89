// The textures and the buffer that passes draw into. They shrink only after a spell of frames, so cameras can take
// turns.
#include "gl/renderer.h"

bool brs_fit_framebuffer(const brs_driver *driver, brs_framebuffer *framebuffer, brs_size size, GLenum format) {
  const brs_gl *gl = &driver->gl;
  if (size.width <= framebuffer->size.width && size.height <= framebuffer->size.height)
    return true;
  if (size.width > driver->max_side || size.height > driver->max_side)
    return false;
  size.width = (int)brs_later(size.width, framebuffer->size.width);
  size.height = (int)brs_later(size.height, framebuffer->size.height);
  brs_destroy_framebuffer(gl, framebuffer);

  // OpenGL ES need not filter 32-bit floats, and wants TexImage2D's layout to suit the format even with no pixels.
  bool is_es = !brs_has(driver, BRS_HAS_DESKTOP);
  framebuffer->texture = brs_make_texture(gl, BRS_UNIT_SOURCE, is_es && format == GL_RGBA32F ? GL_NEAREST : GL_LINEAR);
  if (is_es)
    gl->TexStorage2D(GL_TEXTURE_2D, 1, format, size.width, size.height);
  else
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, size.width, size.height, 0, GL_RGBA, GL_FLOAT, NULL);
  gl->GenFramebuffers(1, &framebuffer->name);
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer->name);
  gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, framebuffer->texture, 0);
  framebuffer->size = size;
  if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    brs_destroy_framebuffer(gl, framebuffer);
  return framebuffer->name != 0;
}

void brs_destroy_framebuffer(const brs_gl *gl, brs_framebuffer *framebuffer) {
  gl->DeleteFramebuffers(1, &framebuffer->name);
  gl->DeleteTextures(1, &framebuffer->texture);
  *framebuffer = (brs_framebuffer){0};
}

int64_t brs_splat_bytes(brs_size size) {
  const int64_t tile_bytes = 256; // 16 pixels of 4 words
  return tile_bytes * ((size.width + 3) / 4) * ((size.height + 3) / 4);
}

static brs_size larger(brs_size a, brs_size b) {
  return (brs_size){(int)brs_later(a.width, b.width), (int)brs_later(a.height, b.height)};
}

void brs_fit_splats(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->driver.gl;
  GLint64 size = brs_splat_bytes(renderer->scene.sizes[BRS_SPLATS]);
  renderer->lately[BRS_SPLATS] = larger(renderer->lately[BRS_SPLATS], renderer->scene.sizes[BRS_SPLATS]);
  if (size <= renderer->sums_size)
    return;
  if (!renderer->sums)
    gl->GenBuffers(1, &renderer->sums);
  gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, renderer->sums);
  gl->BufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
  gl->GetBufferParameteri64v(GL_SHADER_STORAGE_BUFFER, GL_BUFFER_SIZE, &renderer->sums_size);
  if (renderer->sums_size < size)
    brs_drop_option(&renderer->programs, BRS_OPTION_COMPUTE, &renderer->context, "it has no memory for their buffer");
}

static bool is_wasteful(brs_size size, brs_size needed) {
  return (int64_t)size.width * size.height > 2 * (int64_t)needed.width * needed.height;
}

// Frees what is over twice as large as any frame of this spell has needed.
static void end_spell(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->driver.gl;
  for (brs_surface surface = BRS_SHARP; surface < BRS_HOST; surface++) {
    brs_size needed = larger(renderer->least[surface], renderer->lately[surface]);
    renderer->lately[surface] = (brs_size){0, 0};
    if (surface == BRS_SPLATS && renderer->sums_size > 2 * brs_splat_bytes(needed)) {
      gl->DeleteBuffers(1, &renderer->sums);
      renderer->sums_size = renderer->sums = 0;
    }
    if (!is_wasteful(renderer->surfaces[surface].size, needed))
      continue;
    brs_destroy_framebuffer(gl, &renderer->surfaces[surface]);
    for (int i = 0; i < BRS_HOST_FORMATS && surface == BRS_SHARP; i++) {
      brs_destroy_framebuffer(gl, &renderer->copies[i].after);
      brs_destroy_framebuffer(gl, &renderer->copies[i].before);
    }
  }
}

bool brs_fit_surfaces(brs_renderer *renderer, bool is_for_good) {
  const brs_scene *scene = &renderer->scene;
  if (scene->frame % BRS_SPELL == 0)
    end_spell(renderer);
  for (brs_surface surface = BRS_SHARP; surface < BRS_HOST; surface++) {
    if (surface == BRS_SPLATS)
      continue;
    brs_size size = larger(scene->sizes[surface], renderer->least[surface]);
    if (!brs_fit_framebuffer(&renderer->driver, &renderer->surfaces[surface], size, GL_RGBA16F))
      return brs_refuse(&renderer->context, "the driver has no room for a viewport of %dx%d",
                        scene->sizes[BRS_SHARP].width, scene->sizes[BRS_SHARP].height);
    brs_size *noted = is_for_good ? &renderer->least[surface] : &renderer->lately[surface];
    *noted = larger(*noted, size);
  }
  return true;
}
