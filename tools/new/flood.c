#include "new/art.h"

#include <stdlib.h>

bool plane_create(plane *out, const picture *image) {
  size_t count = (size_t)image->width * (size_t)image->height;
  *out = (plane){image->width, image->height, calloc(count, 1), calloc(count, sizeof(int))};
  if (!out->marks || !out->queue)
    plane_free(out);
  return out->marks != NULL;
}

void plane_free(plane *self) {
  free(self->marks);
  free(self->queue);
  *self = (plane){0};
}

int plane_flood(plane *self, int start, uint8_t to) {
  uint8_t from = self->marks[start];
  int count = 0;
  self->marks[self->queue[count++] = start] = to;
  for (int i = 0; i < count; i++) {
    int at = self->queue[i], x = at % self->width;
    const int next[] = {x > 0 ? at - 1 : -1, x + 1 < self->width ? at + 1 : -1, at - self->width, at + self->width};
    for (int k = 0; k < 4; k++)
      if (next[k] >= 0 && next[k] < self->width * self->height && self->marks[next[k]] == from)
        self->marks[self->queue[count++] = next[k]] = to;
  }
  return count;
}

void plane_flood_from_edges(plane *self, uint8_t from, uint8_t to) {
  for (int y = 0; y < self->height; y++)
    for (int x = 0; x < self->width; x++)
      if ((x == 0 || y == 0 || x == self->width - 1 || y == self->height - 1) &&
          self->marks[y * self->width + x] == from)
        plane_flood(self, y * self->width + x, to);
}

brs_rect plane_window(const plane *self, int pixel, int reach) {
  int x = pixel % self->width, y = pixel / self->width;
  int left = x > reach ? x - reach : 0, right = x + reach < self->width ? x + reach : self->width - 1;
  int top = y > reach ? y - reach : 0, bottom = y + reach < self->height ? y + reach : self->height - 1;
  return (brs_rect){left, top, right - left + 1, bottom - top + 1};
}

bool plane_has_near(const plane *self, int pixel, int reach, uint8_t mark) {
  brs_rect window = plane_window(self, pixel, reach);
  FOR_WINDOW (self, window, near)
    if (self->marks[near] == mark)
      return true;
  return false;
}
