// glad's loader is private to this file, so that it cannot clash with the host's own.
#define GLAD_API_CALL static inline
#define GLAD_GL_IMPLEMENTATION
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include "gl/driver.h"
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

#include "scene/upload.h"

#include <string.h>

// OpenGL ES 3.1 promises less than the splats take: no buffer at all in a fragment shader.
static bool can_splat(const brs_gl *gl) {
  return gl->VERSION_4_3 || (gl->ES_VERSION_3_1 && brs_gl_integer(gl, GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS) > 0);
}

static bool has_wide_points(const brs_gl *gl) {
  GLfloat range[2] = {0};
  gl->GetFloatv(gl->VERSION_3_3 ? GL_POINT_SIZE_RANGE : GL_ALIASED_POINT_SIZE_RANGE, range);
  return range[1] >= BRS_WIDEST_POINT;
}

static unsigned features_of(const brs_gl *gl) {
  bool is_desktop = gl->VERSION_3_3;
  bool is_old = is_desktop && (brs_gl_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
  return (is_desktop ? BRS_HAS_DESKTOP : 0) | (is_old ? BRS_HAS_FIXED_FUNCTION : 0) |
         (can_splat(gl) ? BRS_HAS_COMPUTE : 0) | (has_wide_points(gl) ? BRS_HAS_WIDE_POINTS : 0) |
         (is_desktop || gl->EXT_sRGB_write_control ? BRS_HAS_SRGB_SWITCH : 0) |
         (is_desktop || gl->ES_VERSION_3_1 ? BRS_HAS_SAMPLE_MASK : 0) |
         (gl->MinSampleShading ? BRS_HAS_SAMPLE_SHADING : 0) |
         (is_desktop || gl->EXT_clip_cull_distance ? BRS_HAS_CLIP_DISTANCES : 0) |
         (gl->EXT_depth_bounds_test ? BRS_HAS_DEPTH_BOUNDS : 0) |
         (gl->NV_conservative_raster ? BRS_HAS_CONSERVATIVE_RASTER : 0) |
         (strstr((const char *)gl->GetString(GL_RENDERER), "llvmpipe") ? BRS_HAS_LLVMPIPE : 0);
}

bool brs_driver_load(brs_driver *driver, brs_gl_loader load, const brs_context *context) {
  brs_gl *gl = &driver->gl;
  PFNGLGETSTRINGPROC get_string = load ? (PFNGLGETSTRINGPROC)load("glGetString") : NULL;
  const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
  if (!version)
    return brs_refuse(context, "a renderer needs a loader of OpenGL functions, and a current context");
#ifdef __EMSCRIPTEN__ // a page need not download the loader of desktop OpenGL
  bool is_loaded = gladLoadGLES2Context(gl, load);
#else
  bool is_loaded = strstr(version, "OpenGL ES") ? gladLoadGLES2Context(gl, load) : gladLoadGLContext(gl, load);
#endif
  if (!is_loaded || !(gl->VERSION_3_3 || gl->ES_VERSION_3_0))
    return brs_refuse(context, "a renderer needs OpenGL 3.3 or OpenGL ES 3.0, and this context is %s", version);
  driver->has = features_of(gl);
  driver->max_side = brs_gl_integer(gl, GL_MAX_TEXTURE_SIZE);
  driver->max_pages = brs_gl_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
  driver->max_draw_buffers = brs_gl_integer(gl, GL_MAX_DRAW_BUFFERS);
  if (brs_has(driver, BRS_HAS_COMPUTE))
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &driver->max_storage);
  return true;
}

const brs_unit_info brs_units[BRS_UNIT_COUNT] = {
    [BRS_UNIT_SOURCE] = {"u_source", GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [BRS_UNIT_SECOND_SOURCE] = {"u_second_source", GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [BRS_UNIT_LIGHT_MAP] = {"u_light_map", GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [BRS_UNIT_FRAME] = {"u_frame", GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [BRS_UNIT_CATALOG] = {"u_catalog", GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [BRS_UNIT_CURVES] = {"u_curves", GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [BRS_UNIT_NOISE] = {"u_noise", GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    [BRS_UNIT_DAMAGE] = {"u_damage", GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [BRS_UNIT_ATLAS] = {"u_atlas", GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    [BRS_UNIT_BOOKS] = {"u_books", GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
};

void brs_bind(const brs_gl *gl, brs_unit unit, GLuint texture) {
  gl->ActiveTexture(GL_TEXTURE0 + unit);
  gl->BindTexture(brs_units[unit].target, texture);
}

GLuint brs_make_texture(const brs_gl *gl, brs_unit unit, GLint filter) {
  GLuint texture = 0;
  GLenum target = brs_units[unit].target;
  gl->GenTextures(1, &texture);
  brs_bind(gl, unit, texture);
  gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
  gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
  gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

void brs_gl_switch(const brs_gl *gl, GLenum name, bool is_on) {
  if ((name == GL_BLEND && gl->ColorMaski) || (name == GL_SCISSOR_TEST && gl->ScissorIndexed))
    (is_on ? gl->Enablei : gl->Disablei)(name, 0);
  else
    (is_on ? gl->Enable : gl->Disable)(name);
}

void brs_gl_blend(const brs_gl *gl, const GLint factors[4]) {
  if (gl->BlendFuncSeparatei)
    gl->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
  else
    gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
}

void brs_gl_viewport(const brs_gl *gl, const GLfloat box[4]) {
  if (gl->ViewportIndexedfv)
    gl->ViewportIndexedfv(0, box);
  else
    gl->Viewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
}

void brs_gl_scissor(const brs_gl *gl, brs_rect box) {
  if (gl->ScissorIndexed)
    gl->ScissorIndexed(0, box.x, box.y, box.width, box.height);
  else
    gl->Scissor(box.x, box.y, box.width, box.height);
}
