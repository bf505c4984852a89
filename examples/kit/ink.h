// Colours. They are written as 0xRRGGBB.
#pragma once

#include <brisance/base.h>

#define WHITE 0xffffffu
#define BLACK 0x000000u

// Premultiplied by its alpha, so that one blend serves both for what covers and for what shines.
typedef struct ink {
  float r, g, b, a;
} ink;

static inline brs_color color_of(uint32_t rgb) {
  return (brs_color){(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255, 1};
}

// Covers what is behind it.
static inline ink paint(uint32_t rgb, double opacity) {
  brs_color color = color_of(rgb);
  float share = (float)opacity;
  return (ink){color.r * share, color.g * share, color.b * share, share};
}

// Adds to what is behind it.
static inline ink light(uint32_t rgb, double strength) {
  ink result = paint(rgb, strength);
  result.a = 0;
  return result;
}

static inline ink ink_add(ink a, ink b) {
  return (ink){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}
