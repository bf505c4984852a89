// The textures and the buffer that passes draw into. None ever shrinks, so cameras of any sizes can take turns.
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

static bool fit_splats(brs_renderer *renderer, GLint64 size) {
  const brs_gl *gl = &renderer->driver.gl;
  if (size <= renderer->sums_size || size > renderer->driver.max_storage)
    return size <= renderer->sums_size;
  if (!renderer->sums)
    gl->GenBuffers(1, &renderer->sums);
  gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, renderer->sums);
  gl->BufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
  gl->GetBufferParameteri64v(GL_SHADER_STORAGE_BUFFER, GL_BUFFER_SIZE, &renderer->sums_size);
  if (renderer->sums_size < size)
    brs_drop_option(&renderer->programs, BRS_OPTION_COMPUTE, &renderer->context, "it has no memory for their buffer");
  return renderer->sums_size >= size;
}

bool brs_fit_surfaces(brs_renderer *renderer) {
  brs_scene *scene = &renderer->scene;
  for (brs_surface surface = BRS_SHARP; surface < BRS_HOST; surface++)
    if (surface != BRS_SPLATS &&
        !brs_fit_framebuffer(&renderer->driver, &renderer->surfaces[surface], scene->sizes[surface], GL_RGBA16F))
      return brs_refuse(&renderer->context, "the driver has no room for a viewport of %dx%d",
                        scene->sizes[BRS_SHARP].width, scene->sizes[BRS_SHARP].height);
  scene->settings.compute = scene->settings.compute && fit_splats(renderer, brs_splat_bytes(scene->sizes[BRS_SPLATS]));
  return true;
}
