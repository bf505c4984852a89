#include "export/label.h"

#include <math.h>

#include <stb_truetype.h>

#include "common/fonts.h"
#include "common/report.h"

#define MAX_LETTERS 128
#define MIN_TEXT_PX 10.0f
#define TEXT_SHARE 0.05f // of the cell's shorter side
#define INK 235
#define RULE_GREY 44
#define PLATE_OPACITY 0.55f

// Lays grey over a pixel with straight alpha.
static void blend(picture *cell, int x, int y, int grey, float opacity) {
  if (x < 0 || y < 0 || x >= cell->width || y >= cell->height || opacity <= 0)
    return;
  uint8_t *pixel = picture_at(cell, x, y);
  float under = (1 - opacity) * (float)pixel[3] / 255, total = opacity + under;
  for (int channel = 0; channel < 3; channel++)
    pixel[channel] = (uint8_t)lroundf(((float)grey * opacity + (float)pixel[channel] * under) / total);
  pixel[3] = (uint8_t)lroundf(255 * total);
}

static float advance_of(const stbtt_fontinfo *font, gunichar letter, float scale) {
  int advance;
  stbtt_GetCodepointHMetrics(font, letter, &advance, NULL);
  return scale * (float)advance;
}

static void draw_letter(const stbtt_fontinfo *font, picture *cell, gunichar letter, float scale, float pen,
                        int baseline) {
  int width, height, left, top;
  unsigned char *coverage =
      stbtt_GetCodepointBitmapSubpixel(font, scale, scale, pen - floorf(pen), 0, letter, &width, &height, &left, &top);
  for (int y = 0; coverage && y < height; y++)
    for (int x = 0; x < width; x++)
      blend(cell, (int)pen + left + x, baseline + top + y, INK, (float)coverage[y * width + x] / 255);
  stbtt_FreeBitmap(coverage, NULL);
}

void label_draw(picture *cell, label_corner corner, const char *text) {
  stbtt_fontinfo font;
  stbtt_InitFont(&font, font_sans.data, 0);
  char escaped[MAX_LETTERS];
  glong count;
  g_autofree gunichar *letters = g_utf8_to_ucs4_fast(escape_text(text, escaped, sizeof escaped), -1, &count);
  float size = roundf(fmaxf(MIN_TEXT_PX, TEXT_SHARE * fminf((float)cell->width, (float)cell->height)));
  float scale = stbtt_ScaleForPixelHeight(&font, size), padding = roundf(0.4f * size), width = 2 * padding;
  for (int i = 0; i < count; i++)
    width += advance_of(&font, letters[i], scale);

  int height = (int)(size + padding), top = corner == LABEL_TOP_LEFT ? 0 : cell->height - height;
  for (int y = top; y < top + height; y++)
    for (int x = 0; x < (int)width; x++)
      blend(cell, x, y, 0, PLATE_OPACITY);

  int ascent;
  stbtt_GetFontVMetrics(&font, &ascent, NULL, NULL);
  int baseline = top + (int)lroundf(padding / 2 + scale * (float)ascent);
  float pen = padding;
  for (int i = 0; i < count; i++) {
    draw_letter(&font, cell, letters[i], scale, pen, baseline);
    pen += advance_of(&font, letters[i], scale);
  }
}

void label_rule(picture *cell) {
  for (int y = 0; y < cell->height; y++)
    blend(cell, cell->width - 1, y, RULE_GREY, 1);
  for (int x = 0; x < cell->width; x++)
    blend(cell, x, cell->height - 1, RULE_GREY, 1);
}
