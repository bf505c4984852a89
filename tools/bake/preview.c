// A contact sheet of a book, shaded as docs/books.md says, with no need of OpenGL.
#include "bake/book.h"
#include "common/picture.h"
#include "common/report.h"
#include "common/sky.h"

#define SMOKE 0.09F // as linear light, when fully lit

static float to_linear(float shown) {
  return shown < 0.04045F ? shown / 12.92F : powf((shown + 0.055F) / 1.055F, 2.4F);
}

static float to_shown(float linear) {
  return linear < 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

// The light of each byte of heat, through an emitter's default ramp.
static void tabulate_fire(quad light[256]) {
  const brs_key *key = brs_key_find(BRS_SECTION_EMITTER, "ramp");
  brs_value ramp;
  brs_value_parse(key, key->default_text, &ramp, (char[BRS_MAX_TEXT]){0});
  for (int i = 0; i < 256; i++) {
    float heat = (float)i / 255;
    brs_color hue = brs_gradient_at(&ramp.gradient, heat);
    light[i] = scaled(xyz(to_linear(hue.r), to_linear(hue.g), to_linear(hue.b)), 22 * heat * heat * heat);
  }
}

static void paint_frame(const book *self, int frame, const quad fire_light[256], const picture *sky, picture *sheet) {
  int left = frame % self->columns * sky->width, top = frame / self->columns * sky->height;
  for (int y = 0; y < sky->height; y++)
    for (int x = 0; x < sky->width; x++) {
      const uint8_t *light = book_texel(self, PLANE_LIGHT, frame, x / 2, y / 2);
      float cover = (float)*book_texel(self, PLANE_COVER, frame, x, y) / 255;
      float lean = -0.7071F * (float)(light[1] + light[2] - 256) / 127;
      float smoke = SMOKE * cover * (float)light[0] / 255 * (0.15F + greater(1 + 1.5F * lean, 0));
      quad shine = fire_light[*book_texel(self, PLANE_HEAT, frame, x, y)];
      uint8_t *on_black = picture_at(sheet, left + x, top + y);
      uint8_t *on_sky = picture_at(sheet, left + x, top + y + sheet->height / 2);
      for (int i = 0; i < 3; i++) {
        float shown = to_shown(1 - expf(-shine.at[i] - smoke));
        on_black[i] = unsigned_byte(shown);
        on_sky[i] = unsigned_byte(shown + (1 - cover) * (float)picture_at(sky, x, y)[i] / 255);
      }
      on_black[3] = on_sky[3] = 255;
    }
}

bool preview_save(const book *self, const char *path, brs_logger logger) {
  const plane *heat = &self->planes[PLANE_HEAT];
  picture sky = {0}, sheet = {0};
  bool made = picture_create(&sky, heat->width, heat->height, logger) &&
              picture_create(&sheet, self->columns * heat->width, 2 * self->rows * heat->height, logger);
  bool painted = made && sky_paint(&sky, SKY_NEBULA);
  quad fire_light[256];
  tabulate_fire(fire_light);
  for (int frame = 0; painted && frame < self->frames; frame++)
    paint_frame(self, frame, fire_light, &sky, &sheet);
  bool written = made && (painted ? picture_save_png(&sheet, path, logger) : report_error(logger, "", "out of memory"));
  picture_free(&sky);
  picture_free(&sheet);
  return written;
}
