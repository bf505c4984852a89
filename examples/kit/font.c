#include "kit/font.h"

#include "common/fonts.h"
#include "common/report.h"
#include "kit/texture.h"

#define PADDING 4 // keeps neighbours out of the smaller mipmaps

static ink coverage_at(const void *sheet, brs_vec2 uv) {
  return paint(WHITE,
               ((const uint8_t *)sheet)[(int)(uv.y * FONT_SHEET) * FONT_SHEET + (int)(uv.x * FONT_SHEET)] / 255.0);
}

static bool bake(font *self, const uint8_t *file) {
  static uint8_t sheet[FONT_SHEET * FONT_SHEET];
  stbtt_pack_context packer;
  if (stbtt_GetFontOffsetForIndex(file, 0) < 0 ||
      !stbtt_PackBegin(&packer, sheet, FONT_SHEET, FONT_SHEET, 0, PADDING, NULL))
    return false;
  bool fits = stbtt_PackFontRange(&packer, file, 0, FONT_HEIGHT, FONT_FIRST, FONT_LETTERS, self->letters);
  stbtt_PackEnd(&packer);
  self->texture = texture_paint(FONT_SHEET, FONT_SHEET, coverage_at, sheet);
  return fits;
}

bool font_load(font *self, brs_logger logger) {
  return bake(self, font_sans.data) || report_error(logger, "", "the font does not fit its texture");
}
