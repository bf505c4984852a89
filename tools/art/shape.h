// Flat shapes, described by how deep inside them a point lies. Bevels, trims and glows all follow that depth.
#pragma once

#include "maths.h"

enum { SHAPE_MAX_POINTS = 128 };

typedef enum ShapeKind { SHAPE_POLYGON, SHAPE_BOX, SHAPE_LIMB, SHAPE_OVAL, SHAPE_ARC } ShapeKind;

typedef struct Shape {
  ShapeKind kind;
  Point low, high; // Bounds.
  float radius, end_radius;
  float half_width, half_angle;
  float inset, band; // Set by `contour`.
  int count;
  Point points[SHAPE_MAX_POINTS];
} Shape;

#define POINTS(...) (const Point[]){__VA_ARGS__}, COUNT_OF(((const Point[]){__VA_ARGS__}))
#define POLYGON(...) polygon(POINTS(__VA_ARGS__))
#define SYMMETRIC(...) symmetric(POINTS(__VA_ARGS__))

Shape polygon(const Point *points, int count);
Shape symmetric(const Point *right_half, int count); // Completed by its reflection in x = 0.
Shape smoothed(Shape outline);                       // Rounds a polygon's corners; a doubled point stays sharp.

Shape box(float left, float top, float right, float bottom, float chamfer);
// A limb is a round-ended stroke whose radius changes along it.
Shape limb(Point from, Point to, float radius, float end_radius);
Shape line(float x0, float y0, float x1, float y1, float radius);
Shape curved_limb(Point from, Point bend, Point to, float radius, float end_radius);
Shape disc(float x, float y, float radius);
Shape oval(float x, float y, float half_width, float half_height);
Shape ring(float x, float y, float inner, float outer);
Shape arc(float inner, float outer, float degrees); // About the origin, centred on straight up.

// A band of the given width that follows the outline, `inset` inside it.
Shape contour(Shape shape, float inset, float width);

// Positive inside.
float shape_depth(const Shape *shape, Point p);
