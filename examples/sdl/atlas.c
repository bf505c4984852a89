// Each ship is given down to its middle row; the rest is its mirror image, in shadow.
#include "atlas.h"

#include <stdbool.h>
#include <string.h>

// clang-format off
static const char *const freighter[] = {
    "  ########                              ",
    " b#oOOOOo##  ###### ###### ######       ",
    " b#oooooo+#  #YYYY# #GGGG# #RRRR#       ",
    "  ###++####  #yyyY# #gggG# #rrrR#  ###  ",
    "    #oo#     #y#yY# #g#gG# #r#rR# #OOO# ",
    " ####oo####  #yyyY# #gggG# #rrrR##OoooO#",
    "b#OOOOOOOOO# #yyyy# #gggg# #rrrr##oo+bo#",
    "b#ooo+RRooO####++#####++#####++##Ooo+bb#",
    " #+oo+rrooOOOOOOOOOOOOOOOOOOOOOOOOoo+bb#",
    "b#ooo+ooooo+o+o+o+o+o+o+o+o+o+o+oooo+bb#",
    "b#ooo+oYoooooooooooooooooooooooooYoo+bb#",
};

static const char *const corvette[] = {
    "   ###########                  ",
    "  b#RRRRRRRRr####               ",
    "   ##rrrrrr+++++#               ",
    "     #OOOO#######               ",
    "     #ooooO#                    ",
    "  ####+ooooO#######             ",
    " b#OOOO+ooooOOOOOOO######       ",
    " b#oooo+oRRoooo+ooooOOOOO####   ",
    "  #+++o+orro+Yo+o+bbbb+ooRRRR## ",
    " b#oooooooooooooo+bbbbb+orrrrrR#",
};
// clang-format on

static void paint_pixel(uint8_t rgba[4], char letter, double light) {
  static const char letters[] = "#+oOrRyYgGb";
  static const uint32_t colors[] = {0x20243a, 0x565e7c, 0x929cb4, 0xd0d8e4, 0xa83232, 0xe45a48,
                                    0xc08828, 0xf4c850, 0x34845c, 0x62bc78, 0x6cd4f8};
  const char *found = strchr(letters, letter);
  for (int channel = 0; found && channel < 3; channel++)
    rgba[channel] = (uint8_t)(light * (colors[found - letters] >> (16 - 8 * channel) & 255));
  rgba[3] = found ? 255 : 0;
}

static void paint_ship(uint8_t rgba[ATLAS_HEIGHT][ATLAS_WIDTH][4], sprite art, const char *const *rows) {
  for (int y = 0; y < art.height; y++) {
    bool is_mirrored = y > art.height / 2;
    const char *row = rows[is_mirrored ? art.height - 1 - y : y];
    for (int x = 0; x < art.width; x++)
      paint_pixel(rgba[art.y + y][art.x + x], row[x], is_mirrored ? 0.78 : 1);
  }
}

void atlas_paint(uint8_t rgba[ATLAS_HEIGHT][ATLAS_WIDTH][4]) {
  memset(rgba, 0, ATLAS_HEIGHT * sizeof *rgba);
  paint_ship(rgba, FREIGHTER_SPRITE, freighter);
  paint_ship(rgba, CORVETTE_SPRITE, corvette);
  paint_pixel(rgba[STAR_SPRITE.y][STAR_SPRITE.x], 'O', 0.8);
}
