#include "shape.h"

#include <assert.h>
#include <stdbool.h>

enum { CURVE_POINTS = 14 };

Shape polygon(const Point *points, int count) {
  assert(count >= 2 && count <= SHAPE_MAX_POINTS);
  Shape shape = {.kind = SHAPE_POLYGON, .low = points[0], .high = points[0], .count = count};
  for (int i = 0; i < count; i++) {
    shape.points[i] = points[i];
    shape.low = point(smaller(shape.low.x, points[i].x), smaller(shape.low.y, points[i].y));
    shape.high = point(larger(shape.high.x, points[i].x), larger(shape.high.y, points[i].y));
  }
  return shape;
}

Shape symmetric(const Point *right_half, int count) {
  assert(2 * count <= SHAPE_MAX_POINTS);
  Point points[SHAPE_MAX_POINTS] = {0};
  for (int i = 0; i < count; i++) {
    points[i] = right_half[i];
    points[2 * count - 1 - i] = point(-right_half[i].x, right_half[i].y);
  }
  return polygon(points, 2 * count);
}

static Point bezier(Point from, Point bend, Point to, float t) {
  return between(between(from, bend, t), between(bend, to, t), t);
}

// A quadratic B-spline, sampled as finely as a shape has room for.
Shape smoothed(Shape outline) {
  Point points[SHAPE_MAX_POINTS] = {0};
  int count = outline.count, steps = SHAPE_MAX_POINTS / count;
  for (int i = 0; i < count; i++) {
    Point corner = outline.points[i];
    Point from = between(outline.points[(i + count - 1) % count], corner, 0.5f);
    Point to = between(corner, outline.points[(i + 1) % count], 0.5f);
    for (int step = 0; step < steps; step++)
      points[i * steps + step] = bezier(from, corner, to, (float)step / (float)steps);
  }
  return polygon(points, count * steps);
}

Shape box(float left, float top, float right, float bottom, float chamfer) {
  return (Shape){.kind = SHAPE_BOX, .low = {left, top}, .high = {right, bottom}, .radius = chamfer};
}

static Shape limb_through(const Point *points, int count, float radius, float end_radius) {
  Shape shape = polygon(points, count);
  float reach = larger(radius, end_radius);
  shape.kind = SHAPE_LIMB;
  shape.low = point(shape.low.x - reach, shape.low.y - reach);
  shape.high = point(shape.high.x + reach, shape.high.y + reach);
  shape.radius = radius;
  shape.end_radius = end_radius;
  return shape;
}

Shape limb(Point from, Point to, float radius, float end_radius) {
  return limb_through(POINTS(from, to), radius, end_radius);
}

Shape curved_limb(Point from, Point bend, Point to, float radius, float end_radius) {
  Point points[CURVE_POINTS];
  for (int i = 0; i < CURVE_POINTS; i++)
    points[i] = bezier(from, bend, to, (float)i / (CURVE_POINTS - 1));
  return limb_through(points, CURVE_POINTS, radius, end_radius);
}

Shape line(float x0, float y0, float x1, float y1, float radius) {
  return limb(point(x0, y0), point(x1, y1), radius, radius);
}

Shape disc(float x, float y, float radius) {
  return line(x, y, x, y, radius);
}

Shape oval(float x, float y, float half_width, float half_height) {
  return (Shape){
      .kind = SHAPE_OVAL, .low = {x - half_width, y - half_height}, .high = {x + half_width, y + half_height}};
}

Shape ring(float x, float y, float inner, float outer) {
  return (Shape){.kind = SHAPE_ARC,
                 .low = {x - outer, y - outer},
                 .high = {x + outer, y + outer},
                 .radius = (inner + outer) / 2,
                 .half_width = (outer - inner) / 2,
                 .half_angle = 2 * PI,
                 .points = {{x, y}}};
}

Shape arc(float inner, float outer, float degrees) {
  Shape shape = ring(0, 0, inner, outer);
  shape.half_angle = degrees * PI / 360;
  if (degrees < 180) {
    shape.high = point(polar(degrees / 2, outer).x, polar(degrees / 2, inner).y);
    shape.low.x = -shape.high.x;
  }
  return shape;
}

Shape contour(Shape shape, float inset, float width) {
  shape.inset = inset;
  shape.band = width;
  return shape;
}

// How far along the segment, from 0 to 1, its nearest point to p lies.
static float project(Point p, Point a, Point b) {
  Point edge = minus(b, a);
  return clamp(dot(minus(p, a), edge) / larger(dot(edge, edge), 1e-6f), 0, 1);
}

static float polygon_depth(const Shape *shape, Point p) {
  float nearest = INFINITY;
  bool inside = false;
  Point a = shape->points[shape->count - 1];
  for (int i = 0; i < shape->count; i++) {
    Point b = shape->points[i];
    Point offset = minus(p, between(a, b, project(p, a, b)));
    nearest = smaller(nearest, dot(offset, offset));
    if ((a.y > p.y) != (b.y > p.y) && p.x < mix(a.x, b.x, (p.y - a.y) / (b.y - a.y)))
      inside = !inside;
    a = b;
  }
  return inside ? sqrtf(nearest) : -sqrtf(nearest);
}

static float box_depth(const Shape *shape, Point p) {
  float x = smaller(p.x - shape->low.x, shape->high.x - p.x);
  float y = smaller(p.y - shape->low.y, shape->high.y - p.y);
  return smaller(smaller(x, y), (x + y - shape->radius) * sqrtf(0.5f));
}

static float limb_depth(const Shape *shape, Point p) {
  float deepest = -INFINITY;
  for (int i = 0; i + 1 < shape->count; i++) {
    Point a = shape->points[i], b = shape->points[i + 1];
    float t = project(p, a, b);
    float radius = mix(shape->radius, shape->end_radius, ((float)i + t) / (float)(shape->count - 1));
    deepest = larger(deepest, radius - length(minus(p, between(a, b, t))));
  }
  return deepest;
}

// Exact only across the short axis, but free of the crease that a true distance has along the long one.
static float oval_depth(const Shape *shape, Point p) {
  Point centre = between(shape->low, shape->high, 0.5f), half = minus(shape->high, centre);
  return (1 - length(point((p.x - centre.x) / half.x, (p.y - centre.y) / half.y))) * smaller(half.x, half.y);
}

static float arc_depth(const Shape *shape, Point p) {
  p = minus(p, shape->points[0]);
  float radius = length(p), across = shape->half_width - fabsf(radius - shape->radius);
  return across < 0 ? across : smaller(across, (shape->half_angle - atan2f(fabsf(p.x), -p.y)) * radius);
}

static float outline_depth(const Shape *shape, Point p) {
  switch (shape->kind) {
  case SHAPE_POLYGON:
    return polygon_depth(shape, p);
  case SHAPE_BOX:
    return box_depth(shape, p);
  case SHAPE_LIMB:
    return limb_depth(shape, p);
  case SHAPE_OVAL:
    return oval_depth(shape, p);
  case SHAPE_ARC:
    return arc_depth(shape, p);
  }
  return 0;
}

float shape_depth(const Shape *shape, Point p) {
  float depth = outline_depth(shape, p) - shape->inset;
  return shape->band > 0 ? smaller(depth, shape->band - depth) : depth;
}
