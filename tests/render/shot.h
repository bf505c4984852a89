// A frame that has been read back, and the ways to measure it. Places are in pixels from its middle, with y down.
#pragma once

#include "support.h"

#include "base/context.h"
#include "base/maths.h"

typedef struct shot {
  int width, height;
  brs_color *pixels; // top row first
} shot;

// Blank. Each lasts until free_shots.
shot make_shot(int width, int height);
void free_shots(void);

// Of the pixel that holds this place.
brs_color color_at(shot picture, double x, double y);
double light_at(shot picture, double x, double y);

// The mean of red, green and blue.
double light_of(brs_color color);

// Light, taken as a mass.
typedef struct blob {
  double light;
  brs_color color; // summed
  double peak;
  int area; // pixels with any light
  brs_vec2 center;
  brs_vec2 deviation;
  double nearest, farthest; // of those pixels, from the middle of the shot
  double angle;             // of its long axis, in degrees from -90 to 90
  double length, width;     // of the even ellipse with the same moments
} blob;

blob measure(shot picture);

// Each patch of light that touches no other, from left to right.
typedef struct dots {
  int count;
  blob at[128];
} dots;

dots find_dots(shot picture);

// The size of the difference in each channel.
shot difference(shot a, shot b);

// The largest difference in any channel, alpha included.
double worst_gap(shot a, shot b);

// The light of the difference, as a share of the light of `a`, which must have some.
double share_changed(shot a, shot b);

shot crop(shot picture, brs_rect part);
shot upside_down(shot picture);
shot halved(shot picture);

#define assert_at(place, ex, ey, tolerance)                                                                            \
  check_place(place, (brs_vec2){ex, ey}, tolerance, #place, __FILE__, __LINE__)
void check_place(brs_vec2 actual, brs_vec2 expected, double tolerance, const char *text, const char *file, int line);

#define assert_color(color, red, green, blue, tolerance)                                                               \
  check_color(color, red, green, blue, tolerance, #color, __FILE__, __LINE__)
void check_color(brs_color color, double red, double green, double blue, double tolerance, const char *text,
                 const char *file, int line);

#define assert_above(actual, low) assert_between(actual, nextafter((double)(low), INFINITY), INFINITY)
#define assert_below(actual, high) assert_between(actual, -INFINITY, nextafter((double)(high), -INFINITY))
#define assert_blank(picture) assert_int_equal(measure(picture).area, 0)

// From an sRGB value to linear light.
double decoded(double value);
