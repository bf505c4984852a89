#include "export/label.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <stb_truetype.h>

#include "common/report.h"

#define MAX_LETTERS 128
#define MIN_TEXT_PX 10.0f
#define TEXT_SHARE 0.05f // of the cell's shorter side
#define INK 235
#define RULE_GREY 44
#define PLATE_OPACITY 0.55f

struct label_font {
  stbtt_fontinfo info;
  unsigned char bytes[];
};

static label_font *read_font(FILE *file) {
  long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  label_font *font = size > 0 ? malloc(sizeof *font + (size_t)size) : NULL;
  rewind(file);
  if (font && fread(font->bytes, (size_t)size, 1, file) == 1 && stbtt_InitFont(&font->info, font->bytes, 0))
    return font;
  free(font);
  return NULL;
}

label_font *label_font_open(brs_logger logger) {
  FILE *file = fopen(FONT_PATH, "rbe");
  label_font *font = file ? read_font(file) : NULL;
  if (file)
    fclose(file);
  if (!font)
    report_error(logger, FONT_PATH, "cannot read the font for a sheet's labels; install fonts-dejavu-core");
  return font;
}

void label_font_close(label_font *font) {
  free(font);
}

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

static int decode(const char *text, wchar_t letters[MAX_LETTERS]) {
  char escaped[MAX_LETTERS];
  escape_text(text, escaped, sizeof escaped);
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
  locale_t before = uselocale(utf8);
  int count = (int)mbstowcs(letters, escaped, MAX_LETTERS);
  uselocale(before);
  if (utf8)
    freelocale(utf8);
  return count;
}

static float advance_of(const label_font *font, wchar_t letter, float scale) {
  int advance;
  stbtt_GetCodepointHMetrics(&font->info, letter, &advance, NULL);
  return scale * (float)advance;
}

static void draw_letter(const label_font *font, picture *cell, wchar_t letter, float scale, float pen, int baseline) {
  int width, height, left, top;
  unsigned char *coverage = stbtt_GetCodepointBitmapSubpixel(&font->info, scale, scale, pen - floorf(pen), 0, letter,
                                                             &width, &height, &left, &top);
  for (int y = 0; coverage && y < height; y++)
    for (int x = 0; x < width; x++)
      blend(cell, (int)pen + left + x, baseline + top + y, INK, (float)coverage[y * width + x] / 255);
  stbtt_FreeBitmap(coverage, NULL);
}

void label_draw(const label_font *font, picture *cell, label_corner corner, const char *text) {
  wchar_t letters[MAX_LETTERS];
  int count = decode(text, letters);
  float size = roundf(fmaxf(MIN_TEXT_PX, TEXT_SHARE * fminf((float)cell->width, (float)cell->height)));
  float scale = stbtt_ScaleForPixelHeight(&font->info, size), padding = roundf(0.4f * size), width = 2 * padding;
  for (int i = 0; i < count; i++)
    width += advance_of(font, letters[i], scale);

  int height = (int)(size + padding), top = corner == LABEL_TOP_LEFT ? 0 : cell->height - height;
  for (int y = top; y < top + height; y++)
    for (int x = 0; x < (int)width; x++)
      blend(cell, x, y, 0, PLATE_OPACITY);

  int ascent;
  stbtt_GetFontVMetrics(&font->info, &ascent, NULL, NULL);
  int baseline = top + (int)lroundf(padding / 2 + scale * (float)ascent);
  float pen = padding;
  for (int i = 0; i < count; i++) {
    draw_letter(font, cell, letters[i], scale, pen, baseline);
    pen += advance_of(font, letters[i], scale);
  }
}

void label_rule(picture *cell) {
  for (int y = 0; y < cell->height; y++)
    blend(cell, cell->width - 1, y, RULE_GREY, 1);
  for (int x = 0; x < cell->width; x++)
    blend(cell, x, cell->height - 1, RULE_GREY, 1);
}
