// Everyday things to draw on a canvas.
#pragma once

#include "kit/canvas.h"
#include "kit/vec.h"

#define TEXT_COLOR 0xdfe8f5u
#define DIM_TEXT_COLOR 0x8fa0b8u
#define ACCENT_COLOR 0xffd070u
#define MARGIN 16.0 // between the overlay's edge and its panels

void draw_box(canvas *on, quad box, double corner, ink fill);
void draw_outline(canvas *on, quad box, double corner, double stroke, ink fill);
void draw_disc(canvas *on, brs_vec2 center, double radius, ink fill);
void draw_ring(canvas *on, brs_vec2 center, double radius, double stroke, ink fill);
void draw_glow(canvas *on, brs_vec2 center, double radius, ink fill);
void draw_line(canvas *on, brs_vec2 from, brs_vec2 to, double width, ink fill);

// The upright box with this top left corner.
quad box_at(double left, double top, double width, double height);

// A part of something that moves: `center` is given about its pose.
quad box_on(brs_pose pose, brs_vec2 center, brs_vec2 size);

// With its tail at the pose, where a trail starts.
void draw_missile(canvas *on, brs_pose pose, double scale, uint32_t color);

// ---- For the overlay

typedef enum alignment { FROM_LEFT, CENTERED, FROM_RIGHT } alignment;

// One line, with the middle of its capitals at `at.y`.
void draw_text(canvas *on, brs_vec2 at, alignment align, double height, ink fill, const char *format, ...)
    __attribute__((format(printf, 6, 7)));

void draw_panel(canvas *on, quad box);
void draw_gauge(canvas *on, quad box, double share, uint32_t color);

typedef struct key_help {
  const char *keys, *action;
} key_help;

// In the bottom left corner.
void draw_key_help(canvas *on, const key_help *lines, int count);
