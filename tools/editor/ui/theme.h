// The editor's look: slate panels, so that fire is the brightest thing in the window, and one amber accent.
#pragma once

#include "editor/ui/ui.h"

#define COLOR_NONE 0x00000000u
#define COLOR_VOID 0x0c0e12ffu
#define COLOR_WELL 0x14171dffu
#define COLOR_PANEL 0x1b1f27ffu
#define COLOR_POPUP 0x222732ffu
#define COLOR_FIELD 0x2b313effu
#define COLOR_HOVER 0x384051ffu
#define COLOR_LINE 0x2e3442ffu
#define COLOR_FAINT 0x646e82ffu
#define COLOR_MUTED 0x828ca0ffu
#define COLOR_DIM 0x9aa4b7ffu
#define COLOR_TEXT 0xe6eaf1ffu
#define COLOR_WHITE 0xffffffffu
#define COLOR_ACCENT 0xffa245ffu
#define COLOR_BLUE 0x62b4ffffu
#define COLOR_GREEN 0x6fd6a0ffu
#define COLOR_WARNING 0xf2cf63ffu
#define COLOR_ERROR 0xff7a78ffu

// Of Font Awesome 4, which FONT_TEXT takes in.
#define ICON_ADD "\uf067"
#define ICON_BACK "\uf060"
#define ICON_BACKDROP "\uf03e"
#define ICON_CHECK "\uf00c"
#define ICON_CLOSE "\uf00d"
#define ICON_COPY "\uf0c5"
#define ICON_CLOSED "\uf105"
#define ICON_DEBRIS "\uf1b3"
#define ICON_DELETE "\uf014"
#define ICON_DUPLICATE "\uf24d"
#define ICON_EDIT "\uf040"
#define ICON_EFFECT "\uf06d"
#define ICON_ERROR "\uf057"
#define ICON_EVENT "\uf041"
#define ICON_EXPORT "\uf008"
#define ICON_FILE "\uf0f6"
#define ICON_FIT "\uf0b2"
#define ICON_FOLDER "\uf07b"
#define ICON_FORE_AFT "\uf07d"
#define ICON_FRAME_BACK "\uf04a"
#define ICON_FRAME_ON "\uf04e"
#define ICON_GRID "\uf00a"
#define ICON_HOME "\uf015"
#define ICON_HULK "\uf12e"
#define ICON_LEFT_RIGHT "\uf07e"
#define ICON_LIBRARY "\uf009"
#define ICON_LOOP "\uf079"
#define ICON_MS_BACK "\uf0d9"
#define ICON_MS_ON "\uf0da"
#define ICON_MUTE "\uf070"
#define ICON_OPEN "\uf107"
#define ICON_PALETTE "\uf1fc"
#define ICON_PASTE "\uf0ea"
#define ICON_PAUSE "\uf04c"
#define ICON_PLAY "\uf04b"
#define ICON_REACH "\uf140"
#define ICON_REDO "\uf01e"
#define ICON_REPAIR "\uf0ad"
#define ICON_SAVE "\uf0c7"
#define ICON_SEARCH "\uf002"
#define ICON_SEED "\uf074"
#define ICON_SHARDS "\uf219"
#define ICON_SHIP "\uf135"
#define ICON_SOLO "\uf06e"
#define ICON_SQUEEZE "\uf066"
#define ICON_STRETCH "\uf065"
#define ICON_START "\uf048"
#define ICON_TARGET "\uf05b"
#define ICON_UNDO "\uf0e2"
#define ICON_UP "\uf062"
#define ICON_WARNING "\uf071"
#define ICON_ZOOM_IN "\uf00e"
#define ICON_ZOOM_OUT "\uf010"

void theme_apply(double scale);

ui_color fade(ui_color color, double opacity);
ui_color color_of(brs_color color);

// Tell things apart.
ui_color palette_color(unsigned index);
ui_color effect_color(const char *name);
