// A supersampled relief that ships are built on before they are lit.
//
// Drawing is in pixels of the final picture, with x from the centre line, y down from the top and z towards the viewer.
#pragma once

#include "shape.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SUPERSAMPLE = 3 };

typedef struct Texel {
  Colour albedo, light;
  float z, gloss;
  uint32_t plate; // Which plate this belongs to, so that damage can strip plates whole.
  bool solid;
} Texel;

// The placement of whatever is being drawn, so that a turret is described once and mounted anywhere.
typedef struct Frame {
  Point origin, x_axis;
  float scale, z;
} Frame;

typedef struct Canvas {
  int width, height; // In texels.
  Texel *texels;
  Frame frame;
} Canvas;

// Walks the texels inside a shape: for (Scan s = scan(canvas, &shape); scan_next(&s);)
typedef struct Scan {
  Texel *texel;
  Point at;    // In the current frame.
  float depth; // Inside the shape.

  Canvas *canvas;
  const Shape *shape;
  int x, y, left, right, bottom;
} Scan;

void *allocate(size_t count, size_t size); // Zeroed. Exits when memory runs out.

Canvas canvas_create(int width_px, int height_px);
Canvas canvas_copy(const Canvas *canvas);
void canvas_destroy(Canvas *canvas);

static inline int canvas_size(const Canvas *canvas) {
  return canvas->width * canvas->height;
}
Point canvas_position(const Canvas *canvas, int index);

// Replaces the left half with a reflection of the right.
void canvas_mirror(Canvas *canvas);

// Moves the origin to a point on the surface, and returns the frame to go back to.
Frame canvas_enter(Canvas *canvas, Point at, float degrees, float scale);
void canvas_leave(Canvas *canvas, Frame outer);

Scan scan(Canvas *canvas, const Shape *shape);
bool scan_next(Scan *s);
