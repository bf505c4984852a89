#include "editor/ui/theme.h"

#include <glib.h>
#include <math.h>

#include <brisance/authoring.h>

#include "common/fonts.h"

static const ui_face faces[FONT_COUNT] = {
    [FONT_TEXT] = {&font_regular, 16}, [FONT_STRONG] = {&font_bold, 16}, [FONT_SMALL] = {&font_medium, 14},
    [FONT_TITLE] = {&font_bold, 21},   [FONT_MONO] = {&font_mono, 15},
};

static const struct {
  const char *name;
  ui_color color;
} colors[] = {
    {"Text", COLOR_TEXT},
    {"TextDisabled", 0x7d879bff},
    {"TextSelectedBg", 0xffa24555},
    {"WindowBg", COLOR_PANEL},
    {"ChildBg", COLOR_WELL},
    {"PopupBg", COLOR_POPUP},
    {"MenuBarBg", COLOR_WELL},
    {"Border", COLOR_HOVER},
    {"Separator", COLOR_HOVER},
    {"FrameBg", COLOR_FIELD},
    {"FrameBgHovered", COLOR_HOVER},
    {"FrameBgActive", COLOR_HOVER},
    {"Header", COLOR_FIELD},
    {"HeaderHovered", COLOR_HOVER},
    {"HeaderActive", COLOR_HOVER},
    {"ScrollbarBg", COLOR_NONE},
    {"ScrollbarGrab", COLOR_HOVER},
    {"ScrollbarGrabHovered", COLOR_FAINT},
    {"ScrollbarGrabActive", COLOR_DIM},
    {"NavHighlight", COLOR_NONE},
    {"NavCursor", COLOR_NONE}, // its newer name
    {"ModalWindowDimBg", 0x05060999},
};

void theme_apply(double scale) {
  for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
    ui_set_color(colors[i].name, colors[i].color);
  ui_load_fonts(faces, font_icons, (brs_bytes[]){font_sans, font_chinese, {0}}, scale);
}

ui_color fade(ui_color color, double opacity) {
  return (color & ~0xffu) | (ui_color)lround((color & 0xff) * opacity);
}

ui_color color_of(brs_color color) {
  return (ui_color)(llroundf(color.r * 255) << 24 | llroundf(color.g * 255) << 16 | llroundf(color.b * 255) << 8 |
                    llroundf(color.a * 255));
}

ui_color palette_color(unsigned index) {
  static const ui_color palette[] = {0xff9d52ff, 0x7fc8a9ff, 0xf06f6fff, 0xf2d16bff, 0x6fb7ffff,
                                     0xc792eaff, 0xa9d66fff, 0x5fd4d9ff, 0xf58fc2ff, 0x9aa5ffff};
  return palette[index % G_N_ELEMENTS(palette)];
}

// Stock effects take the colours in turn, so that those of one death seldom share one.
ui_color effect_color(const char *name) {
  const char *stock;
  for (int i = 0; (stock = brs_stock_name(BRS_ASSET_EFFECT, i)); i++)
    if (g_ascii_strcasecmp(stock, name) == 0)
      return palette_color((unsigned)i);
  g_autofree char *lower = g_ascii_strdown(name, -1);
  return palette_color(g_str_hash(lower));
}
