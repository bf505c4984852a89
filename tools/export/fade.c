#include "export/fade.h"

#include <math.h>

// From 0 on the outermost pixels to 1 at `depth` pixels in.
static double edge_weight(int at, int side, double depth) {
  double along = depth > 0 ? fmin(1, fmin(at, side - 1 - at) / depth) : 1;
  return along * along * (3 - 2 * along);
}

void fade_into(picture *self, const picture *under, brs_rect frame, double share, double fade) {
  double depth = fade * fmin(frame.width, frame.height);
  for (int y = (int)fmax(0, frame.y); y < fmin(self->height, frame.y + frame.height); y++)
    for (int x = (int)fmax(0, frame.x); x < fmin(self->width, frame.x + frame.width); x++) {
      double kept =
          share * edge_weight(x - frame.x, frame.width, depth) * edge_weight(y - frame.y, frame.height, depth);
      uint8_t *pixel = picture_at(self, x, y), *below = picture_at(under, x, y);
      for (int channel = 0; kept < 1 && channel < 4; channel++)
        pixel[channel] = (uint8_t)lround(kept * pixel[channel] + (1 - kept) * below[channel]);
    }
}
