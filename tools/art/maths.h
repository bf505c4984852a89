// Points, colours and the scalar helpers that every part of the art generator uses.
#pragma once

#include <math.h>

#define PI 3.14159265f
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct Point {
  float x, y;
} Point;

// Gamma-encoded, as a painter would pick it. Lights may exceed 1.
typedef struct Colour {
  float r, g, b;
} Colour;

static inline float clamp(float x, float low, float high) {
  return x < low ? low : x > high ? high : x;
}
static inline float larger(float a, float b) {
  return a > b ? a : b;
}
static inline float smaller(float a, float b) {
  return a < b ? a : b;
}
static inline float mix(float a, float b, float t) {
  return a + (b - a) * t;
}

// Eases from 0 at `from` to 1 at `to`, which may come in either order.
static inline float ramp(float from, float to, float x) {
  float t = clamp((x - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

// The distance from x to the nearest multiple of the period.
static inline float off_beat(float x, float period) {
  return fabsf(x - period * floorf(x / period + 0.5f));
}

static inline Point point(float x, float y) {
  return (Point){x, y};
}
static inline Point minus(Point a, Point b) {
  return (Point){a.x - b.x, a.y - b.y};
}
static inline float dot(Point a, Point b) {
  return a.x * b.x + a.y * b.y;
}
static inline float length(Point a) {
  return sqrtf(dot(a, a));
}
static inline Point between(Point a, Point b, float t) {
  return (Point){mix(a.x, b.x, t), mix(a.y, b.y, t)};
}

// Angles are in degrees, clockwise from straight up.
static inline Point polar(float degrees, float radius) {
  return (Point){radius * sinf(degrees * PI / 180), -radius * cosf(degrees * PI / 180)};
}

static inline Colour grey(float value) {
  return (Colour){value, value, value};
}
static inline Colour scaled(Colour c, float k) {
  return (Colour){c.r * k, c.g * k, c.b * k};
}
static inline Colour added(Colour a, Colour b) {
  return (Colour){a.r + b.r, a.g + b.g, a.b + b.b};
}
static inline Colour tinted(Colour a, Colour b) {
  return (Colour){a.r * b.r, a.g * b.g, a.b * b.b};
}
static inline float luma(Colour c) {
  return 0.3f * c.r + 0.59f * c.g + 0.11f * c.b;
}

static inline Colour blend(Colour a, Colour b, float t) {
  return (Colour){mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t)};
}
