#include "common/backdrop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image_resize.h>

#include "common/report.h"
#include "common/sky.h"
#include "common/target.h"

#define HEX_DIGITS 6

typedef enum backdrop_kind { BACKDROP_COLOR, BACKDROP_SKY, BACKDROP_IMAGE } backdrop_kind;

struct backdrop {
  backdrop_kind kind;
  brs_color color;
  sky_kind sky;
  picture image;
  target painted; // top row first
  brs_logger logger;
};

static bool parse_color(const char *text, brs_color *color) {
  text += *text == '#';
  if (strlen(text) != HEX_DIGITS || strspn(text, "0123456789abcdefABCDEF") != HEX_DIGITS)
    return false;
  unsigned long bits = strtoul(text, NULL, 16);
  *color = (brs_color){(float)(bits >> 16) / 255, (float)(bits >> 8 & 255) / 255, (float)(bits & 255) / 255, 1};
  return true;
}

static void flatten_over_black(picture *image) {
  for (uint8_t *pixel = image->rgba; pixel < picture_at(image, 0, image->height); pixel += 4) {
    for (int channel = 0; channel < 3; channel++)
      pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
    pixel[3] = 255;
  }
}

static bool choose(backdrop *self, const char *name) {
  if (strcmp(name, "transparent") == 0 || parse_color(name, &self->color))
    return true;
  if (strcmp(name, "stars") == 0 || strcmp(name, "nebula") == 0) {
    self->kind = BACKDROP_SKY;
    self->sky = strcmp(name, "stars") == 0 ? SKY_STARS : SKY_NEBULA;
    return true;
  }
  if (!g_file_test(name, G_FILE_TEST_EXISTS))
    return report_error(self->logger, name,
                        "no such picture; a background is RRGGBB, transparent, stars, nebula or a file");
  self->kind = BACKDROP_IMAGE;
  if (!picture_load(&self->image, name, self->logger))
    return false;
  flatten_over_black(&self->image);
  return true;
}

backdrop *backdrop_create(const char *name, brs_logger logger) {
  backdrop *self = calloc(1, sizeof *self);
  if (!self) {
    report_error(logger, "", "out of memory");
    return NULL;
  }
  self->logger = logger;
  if (choose(self, name))
    return self;
  free(self);
  return NULL;
}

void backdrop_destroy(backdrop *self) {
  if (!self)
    return;
  target_destroy(&self->painted);
  picture_free(&self->image);
  free(self);
}

bool backdrop_is_transparent(const backdrop *self) {
  return self->kind == BACKDROP_COLOR && self->color.a == 0;
}

// Takes the largest part of the image's middle that has the canvas's shape.
static bool paint_image(picture *canvas, const picture *image) {
  double step = fmin((double)image->width / canvas->width, (double)image->height / canvas->height);
  int width = (int)fmax(1, round(canvas->width * step)), height = (int)fmax(1, round(canvas->height * step));
  const uint8_t *corner = picture_at(image, (image->width - width) / 2, (image->height - height) / 2);
  // Catmull-Rom leaves an image of the right size exactly as it is.
  return stbir_resize_uint8_generic(corner, width, height, 4 * image->width, canvas->rgba, canvas->width,
                                    canvas->height, 0, 4, STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                                    STBIR_FILTER_CATMULLROM, STBIR_COLORSPACE_LINEAR, NULL);
}

static bool repaint(backdrop *self, int width, int height) {
  picture canvas;
  if (!picture_create(&canvas, width, height, self->logger))
    return false;
  target_destroy(&self->painted);
  bool painted = self->kind == BACKDROP_SKY ? sky_paint(&canvas, self->sky) : paint_image(&canvas, &self->image);
  painted = painted && target_create(&self->painted, width, height);
  if (painted) {
    glBindTexture(GL_TEXTURE_2D, self->painted.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, canvas.rgba);
    glBindTexture(GL_TEXTURE_2D, 0);
  }
  picture_free(&canvas);
  return painted || report_error(self->logger, "", "no memory for a background of %d x %d", width, height);
}

static bool copy_painted(backdrop *self, brs_rect area) {
  GLint drawing, reading, viewport[4];
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawing);
  glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &reading);
  glGetIntegerv(GL_VIEWPORT, viewport);
  bool ready = (self->painted.width == area.width && self->painted.height == area.height) ||
               repaint(self, area.width, area.height);
  glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)drawing);
  if (ready) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->painted.framebuffer);
    glBlitFramebuffer(0, 0, area.width, area.height, area.x, area.y + area.height, area.x + area.width, area.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)reading);
  return ready;
}

bool backdrop_draw(backdrop *self, brs_rect viewport) {
  glDisable(GL_SCISSOR_TEST);
  if (viewport.width <= 0 || viewport.height <= 0)
    return true;
  if (self->kind != BACKDROP_COLOR)
    return copy_painted(self, viewport);
  glEnable(GL_SCISSOR_TEST);
  glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
  glClearColor(self->color.r, self->color.g, self->color.b, self->color.a);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
  return true;
}
