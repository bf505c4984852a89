// The games' own renderer: smooth shapes, pictures and text, as batches of quads in the framebuffer that is bound.
#pragma once

#include "common/gl.h"
#include "kit/font.h"
#include "kit/ink.h"

typedef struct canvas canvas;

typedef struct quad {
  brs_vec2 center, size;
  double angle;
} quad;

// A box with round corners, which also makes a disc, a ring or a line.
typedef struct shape {
  quad box;
  double corner; // its radius; at most half the shorter side is used
  double stroke; // above 0, only an outline this wide
  double glow;   // above 0, it fades away over this distance outside
} shape;

// Null after logging why.
canvas *canvas_create(brs_logger logger);
void canvas_destroy(canvas *self);

const font *canvas_font(const canvas *self);

// What is drawn from here on is measured as this camera sees it.
void canvas_look(canvas *self, const brs_camera *camera);
double canvas_pixel(const canvas *self); // how long one is
bool canvas_sees(const canvas *self, brs_vec2 center, double radius);

// The ink runs from `tail` to `head` along the shape's own x.
void canvas_shape(canvas *self, shape form, ink tail, ink head);
void canvas_picture(canvas *self, GLuint texture, brs_box part, quad place, ink tint);

// Sends what is waiting to OpenGL. Call it before anything else draws, and at the end of the frame.
void canvas_flush(canvas *self);
