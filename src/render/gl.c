// glad's loader is private to this file, so that it cannot clash with the host's own.
#define GLAD_API_CALL static inline
#define GLAD_GL_IMPLEMENTATION
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include "render/gl.h"
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

#include <string.h>

bool brs_gl_load(brs_gl *gl, brs_gl_loader load, const brs_context *context) {
  PFNGLGETSTRINGPROC get_string = load ? (PFNGLGETSTRINGPROC)load("glGetString") : NULL;
  const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
  if (!version)
    return brs_refuse(context, "a renderer needs a loader of OpenGL functions, and a current context");
  bool is_loaded = strstr(version, "OpenGL ES") ? gladLoadGLES2Context(gl, load) : gladLoadGLContext(gl, load);
  if (is_loaded && (gl->VERSION_3_3 || gl->ES_VERSION_3_0))
    return true;
  return brs_refuse(context, "a renderer needs OpenGL 3.3 or OpenGL ES 3.0, and this context is %s", version);
}

void brs_bind(const brs_gl *gl, brs_unit unit, GLuint texture) {
  gl->ActiveTexture(GL_TEXTURE0 + unit);
  gl->BindTexture(brs_unit_target(unit), texture);
}

GLuint brs_make_texture(const brs_gl *gl, brs_unit unit, GLint filter) {
  GLuint texture = 0;
  GLenum target = brs_unit_target(unit);
  gl->GenTextures(1, &texture);
  brs_bind(gl, unit, texture);
  gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
  gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
  gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

// OpenGL ES wants the layout of the pixels to suit the format, even when there are none.
static GLenum component_type_of(GLenum format) {
  if (format == GL_RGB10_A2)
    return GL_UNSIGNED_INT_2_10_10_10_REV;
  return format == GL_RGBA16F || format == GL_RGBA32F || format == GL_R11F_G11F_B10F ? GL_FLOAT : GL_UNSIGNED_BYTE;
}

bool brs_surface_fit(const brs_gl *gl, brs_surface *surface, int width, int height, GLenum format) {
  if (surface->width == width && surface->height == height && surface->format == format)
    return true;
  brs_surface_destroy(gl, surface);
  *surface = (brs_surface){brs_make_texture(gl, BRS_UNIT_SOURCE, GL_LINEAR), 0, width, height, format};
  bool has_alpha = format != GL_RGB8 && format != GL_RGB565 && format != GL_R11F_G11F_B10F;
  gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, has_alpha ? GL_RGBA : GL_RGB,
                 component_type_of(format), NULL);
  gl->GenFramebuffers(1, &surface->framebuffer);
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
  gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface->texture, 0);
  if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    brs_surface_destroy(gl, surface);
    return false;
  }
  brs_surface_clear(gl, surface);
  return true;
}

void brs_surface_destroy(const brs_gl *gl, brs_surface *surface) {
  gl->DeleteFramebuffers(1, &surface->framebuffer);
  gl->DeleteTextures(1, &surface->texture);
  *surface = (brs_surface){0};
}

void brs_surface_enter(const brs_gl *gl, const brs_surface *surface) {
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
  gl->Viewport(0, 0, surface->width, surface->height);
}

void brs_surface_clear(const brs_gl *gl, const brs_surface *surface) {
  brs_surface_enter(gl, surface);
  gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
}
