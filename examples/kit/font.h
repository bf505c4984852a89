// The printable ASCII letters of the build's font, in one texture.
#pragma once

#include <stb_truetype.h>

#include "common/gl.h"

#define FONT_FIRST ' '
#define FONT_LETTERS 95
#define FONT_HEIGHT 32 // pixels, in the texture
#define FONT_SHEET 512

typedef struct font {
  GLuint texture;
  stbtt_packedchar letters[FONT_LETTERS];
} font;

// False after logging why.
bool font_load(font *self, brs_logger logger);
