// The fonts that the build puts into the program. meson.build says which each is.
#pragma once

#include <brisance/assets.h>

extern const brs_bytes font_regular, font_medium, font_bold, font_icons, font_sans, font_mono;
extern const brs_bytes font_chinese; // with Japanese; empty if the build found none
