// Files and hosts give colours in sRGB, and light adds up linearly. shaders/common.glsl has the twins of these.
#pragma once

#include "base/maths.h"
#include "scene/records.h"

static inline float brs_decode_srgb(float c) {
  if (c == 1) // as most tints are
    return 1;
  return c > 0.04045f ? powf((c + 0.055f) / 1.055f, 2.4f) : c / 12.92f;
}

// Multiplied by `gain`. Alpha stays as it is.
static inline brs_color brs_light_of(brs_color color, double gain) {
  float factor = (float)gain;
  return (brs_color){factor * brs_decode_srgb(color.r), factor * brs_decode_srgb(color.g),
                     factor * brs_decode_srgb(color.b), color.a};
}

// The colour of the ramp that is as pale as `color`, and as bright.
static inline brs_color brs_recolor(brs_color color, const brs_gradient *ramp) {
  float most = fmaxf(color.r, fmaxf(color.g, color.b)), least = fminf(color.r, fminf(color.g, color.b));
  return brs_color_mul(brs_gradient_at(ramp, sqrtf(least / fmaxf(most, 1e-6f))),
                       (brs_color){most, most, most, color.a});
}

static inline brs_color brs_heat_light(const brs_gradient *ramp, double heat) {
  return brs_light_of(brs_gradient_at(ramp, heat), BRS_HEAT_LIGHT * heat * heat * heat);
}
