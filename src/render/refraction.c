// Shockwaves and heat bend the host's own picture, which is read from a copy of its target or from its texture.
#include "render/renderer.h"

// The copy keeps the target's format and positions, which is the only way that OpenGL ES resolves multisampling.
bool brs_copy_host(brs_renderer *renderer, const brs_host_state *host, GLenum format, brs_surface *copy) {
  const brs_gl *gl = &renderer->gl;
  brs_rect area = renderer->scene.view.camera.viewport;
  int right = area.x + area.width, top = area.y + area.height;
  gl->Disable(GL_SCISSOR_TEST);
  if (right <= 0 || top <= 0 ||
      !brs_surface_fit(gl, copy, (int)brs_later(right, copy->width), (int)brs_later(top, copy->height), format))
    return false;
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->draw_framebuffer);
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, host->draw_framebuffer);
  GLenum read_buffer = brs_gl_integer(gl, GL_READ_BUFFER);
  gl->ReadBuffer(brs_gl_integer(gl, GL_DRAW_BUFFER0));
  brs_surface_enter(gl, copy);
  gl->BlitFramebuffer(area.x, area.y, right, top, area.x, area.y, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl->ReadBuffer(read_buffer);
  return true;
}

void brs_refract(brs_renderer *renderer, const brs_host_state *host, GLenum format) {
  const brs_gl *gl = &renderer->gl;
  const brs_scene *scene = &renderer->scene;
  brs_rect viewport = scene->view.camera.viewport;
  GLuint source = scene->settings.scene_texture;
  brs_texel within = brs_floats(0, 0, 1, 1);
  if (!source) {
    if (!brs_copy_host(renderer, host, format, &renderer->backdrop))
      return;
    source = renderer->backdrop.texture;
    double width = renderer->backdrop.width, height = renderer->backdrop.height;
    within = brs_floats(viewport.x / width, viewport.y / height, viewport.width / width, viewport.height / height);
  }
  brs_bind(gl, BRS_UNIT_SOURCE, source);
  gl->BindSampler(BRS_UNIT_SOURCE, renderer->smooth_sampler);
  brs_bind(gl, BRS_UNIT_SECOND_SOURCE, renderer->canvases[BRS_BENDING].texture);

  // Reading an sRGB texture decodes it, and only OpenGL ES is sure to encode it again.
  const brs_program *program = brs_use_program(renderer, BRS_PROGRAM_REFRACT);
  gl->Uniform4fv(program->scene, 1, within.f);
  gl->Uniform1i(program->encode, format == GL_SRGB8_ALPHA8 && !brs_gl_is_es(gl));
  brs_enter_host(renderer, host);
  brs_confine(gl, brs_pixels_of(&scene->view, scene->bent, 0, viewport));
  gl->Disable(GL_BLEND);
  brs_cover(renderer);
  gl->Enable(GL_BLEND);
  gl->Disable(GL_SCISSOR_TEST);
  gl->BindSampler(BRS_UNIT_SOURCE, 0);
}
