// The textures that a scene uploads to.
#include "gl/renderer.h"

static const struct {
  GLint format, filter;
  GLenum layout, type;
  int texel_size; // as it is uploaded
} kinds[BRS_TEXTURE_COUNT] = {
    [BRS_TEXTURE_FRAME] = {GL_RGBA32UI, GL_NEAREST, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    [BRS_TEXTURE_CATALOG] = {GL_RGBA32UI, GL_NEAREST, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    [BRS_TEXTURE_CURVES] = {GL_RGBA16F, GL_LINEAR, GL_RGBA, GL_FLOAT, 16},
    [BRS_TEXTURE_NOISE] = {GL_RGBA16F, GL_LINEAR, GL_RGBA, GL_FLOAT, 16},
    [BRS_TEXTURE_DAMAGE] = {GL_RGBA8, GL_NEAREST, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [BRS_TEXTURE_ATLAS] = {GL_RGBA8, GL_LINEAR_MIPMAP_LINEAR, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [BRS_TEXTURE_BOOKS] = {GL_RGBA8, GL_LINEAR_MIPMAP_LINEAR, GL_RGBA, GL_UNSIGNED_BYTE, 4},
};

void brs_create_textures(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->driver.gl;
  for (int i = 0; i < BRS_FRAME_TEXTURES; i++)
    renderer->frame_textures[i] = brs_make_texture(gl, BRS_UNIT_FRAME, kinds[BRS_TEXTURE_FRAME].filter);
  for (brs_texture texture = BRS_TEXTURE_FRAME + 1; texture < BRS_TEXTURE_COUNT; texture++) {
    GLenum target = brs_units[BRS_UNIT_FRAME + texture].target;
    renderer->textures[texture] = brs_make_texture(gl, BRS_UNIT_FRAME + texture, kinds[texture].filter);
    if (kinds[texture].filter == GL_LINEAR_MIPMAP_LINEAR)
      gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, BRS_ATLAS_TOP_LEVEL);
    if (texture == BRS_TEXTURE_NOISE) {
      gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_REPEAT);
      gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_REPEAT);
    }
  }
}

void brs_destroy_textures(brs_renderer *renderer) {
  const brs_gl *gl = &renderer->driver.gl;
  renderer->textures[BRS_TEXTURE_FRAME] = 0; // it is one of the others
  gl->DeleteTextures(BRS_FRAME_TEXTURES, renderer->frame_textures);
  gl->DeleteTextures(BRS_TEXTURE_COUNT, renderer->textures);
}

static void send(brs_renderer *renderer, brs_upload upload) {
  const brs_gl *gl = &renderer->driver.gl;
  brs_unit unit = BRS_UNIT_FRAME + upload.texture;
  GLenum target = brs_units[unit].target, layout = kinds[upload.texture].layout, type = kinds[upload.texture].type;
  GLint format = kinds[upload.texture].format;
  brs_rect area = upload.area;
  brs_bind(gl, unit, renderer->textures[upload.texture]);
  if (target == GL_TEXTURE_2D && upload.pixels)
    gl->TexSubImage2D(target, upload.level, area.x, area.y, area.width, area.height, layout, type, upload.pixels);
  else if (target == GL_TEXTURE_2D)
    gl->TexImage2D(target, upload.level, format, area.width, area.height, 0, layout, type, NULL);
  else if (upload.pixels)
    gl->TexSubImage3D(target, upload.level, area.x, area.y, upload.first_page, area.width, area.height, upload.pages,
                      layout, type, upload.pixels);
  else
    gl->TexImage3D(target, upload.level, format, area.width, area.height, upload.pages, 0, layout, type, NULL);
}

void brs_upload_texture(void *user, brs_upload upload) {
  brs_renderer *renderer = user;
  bool is_frame = upload.texture == BRS_TEXTURE_FRAME;
  for (int turns = is_frame && !upload.pixels ? BRS_FRAME_TEXTURES : 1; turns > 0; turns--) {
    renderer->frame = (renderer->frame + is_frame) % BRS_FRAME_TEXTURES;
    renderer->textures[BRS_TEXTURE_FRAME] = renderer->frame_textures[renderer->frame];
    send(renderer, upload);
  }
  if (upload.pixels)
    renderer->stats.bytes_uploaded += (size_t)kinds[upload.texture].texel_size * upload.area.width *
                                      upload.area.height * (upload.pages > 0 ? upload.pages : 1);
}
