#include "canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) {
    fputs("brisance-art: out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  return memory;
}

Canvas canvas_create(int width_px, int height_px) {
  Canvas canvas = {width_px * SUPERSAMPLE, height_px * SUPERSAMPLE, NULL, {.x_axis = {1, 0}, .scale = 1}};
  canvas.texels = allocate(canvas_size(&canvas), sizeof(Texel));
  return canvas;
}

Canvas canvas_copy(const Canvas *canvas) {
  Canvas copy = canvas_create(canvas->width / SUPERSAMPLE, canvas->height / SUPERSAMPLE);
  memcpy(copy.texels, canvas->texels, canvas_size(canvas) * sizeof(Texel));
  return copy;
}

void canvas_destroy(Canvas *canvas) {
  free(canvas->texels);
  *canvas = (Canvas){0};
}

static Point texel_centre(const Canvas *canvas, int x, int y) {
  int middle = canvas->width / 2;
  return point(((float)(x - middle) + 0.5f) / SUPERSAMPLE, ((float)y + 0.5f) / SUPERSAMPLE);
}

Point canvas_position(const Canvas *canvas, int index) {
  return texel_centre(canvas, index % canvas->width, index / canvas->width);
}

static int column_at(const Canvas *canvas, float x) {
  return (int)clamp(x * SUPERSAMPLE + (float)canvas->width / 2, 0, (float)canvas->width - 1);
}

static int row_at(const Canvas *canvas, float y) {
  return (int)clamp(y * SUPERSAMPLE, 0, (float)canvas->height - 1);
}

void canvas_mirror(Canvas *canvas) {
  for (int y = 0; y < canvas->height; y++) {
    Texel *row = &canvas->texels[y * canvas->width];
    for (int x = 0; x < canvas->width / 2; x++)
      row[x] = row[canvas->width - 1 - x];
  }
}

static Point rotate(Point p, Point x_axis) {
  return point(p.x * x_axis.x - p.y * x_axis.y, p.x * x_axis.y + p.y * x_axis.x);
}

static Point from_frame(const Frame *frame, Point p) {
  p = rotate(p, frame->x_axis);
  return point(frame->origin.x + p.x * frame->scale, frame->origin.y + p.y * frame->scale);
}

static Point to_frame(const Frame *frame, Point p) {
  p = rotate(minus(p, frame->origin), point(frame->x_axis.x, -frame->x_axis.y));
  return point(p.x / frame->scale, p.y / frame->scale);
}

Frame canvas_enter(Canvas *canvas, Point at, float degrees, float scale) {
  Frame outer = canvas->frame;
  Point origin = from_frame(&outer, at);
  float z = canvas->texels[row_at(canvas, origin.y) * canvas->width + column_at(canvas, origin.x)].z;
  canvas->frame = (Frame){origin, rotate(polar(degrees + 90, 1), outer.x_axis), outer.scale * scale, z};
  return outer;
}

void canvas_leave(Canvas *canvas, Frame outer) {
  canvas->frame = outer;
}

Scan scan(Canvas *canvas, const Shape *shape) {
  Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  for (int i = 0; i < 4; i++) {
    Point corner = {i & 1 ? shape->low.x : shape->high.x, i & 2 ? shape->low.y : shape->high.y};
    corner = from_frame(&canvas->frame, corner);
    low = point(smaller(low.x, corner.x), smaller(low.y, corner.y));
    high = point(larger(high.x, corner.x), larger(high.y, corner.y));
  }
  int left = column_at(canvas, low.x);
  return (Scan){.canvas = canvas,
                .shape = shape,
                .x = left - 1,
                .y = row_at(canvas, low.y),
                .left = left,
                .right = column_at(canvas, high.x),
                .bottom = row_at(canvas, high.y)};
}

bool scan_next(Scan *s) {
  do {
    if (++s->x > s->right) {
      s->x = s->left;
      if (++s->y > s->bottom)
        return false;
    }
    s->at = to_frame(&s->canvas->frame, texel_centre(s->canvas, s->x, s->y));
    s->depth = shape_depth(s->shape, s->at);
  } while (s->depth <= 0);
  s->texel = &s->canvas->texels[s->y * s->canvas->width + s->x];
  return true;
}
