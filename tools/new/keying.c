// Takes a ship off a flat backdrop: finds the colour at the picture's edge, clears what has it, and then unmixes that
// colour from the ship's outline, where smoothing or a JPEG's blocks have blended the two.
#include "new/art.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EDGE_SHARE 0.55 // of the picture's edge that a backdrop must take
#define EDGE_TOLERANCE 12
#define VIVID 150           // between the channels of a colour that was chosen because no ship has it
#define TILE_FILL 0.9       // a rectangle that fills this much is a framed picture, and no ship
#define NOISY_SHARE 0.25    // of the backdrop beside the ship, that is not quite its colour in a lossy file
#define RINGING 0.3         // of the contrast of an edge near by
#define LEAST_HOLE 16       // pixels; a smaller patch of a plain backdrop's colour is a highlight
#define SPECK 24            // pixels
#define MOST_HARD_COLORS 64 // in art whose edges were never smoothed
#define DEEPEST 4           // pixels that a JPEG's colour bleeds in by
#define CHINK_DEPTH 8       // pixels
#define TINGE 24
#define OWN_TINGE 0.05 // of the ship

// RIM + n lies n pixels further in.
enum { SHIP, LIKE_BACKDROP, BACKDROP, SEEN, RIM };

typedef struct keying {
  picture *image;
  plane plane;
  int count; // of pixels
  int color[3];
  bool is_vivid, is_lossy;
} keying;

static uint8_t *pixel_of(const keying *self, int pixel) {
  return self->image->rgba + 4 * (size_t)pixel;
}

static int contrast(const keying *self, int pixel) {
  int most = 0;
  for (int c = 0; c < 3; c++) {
    int gap = abs(pixel_of(self, pixel)[c] - self->color[c]);
    most = gap > most ? gap : most;
  }
  return most;
}

bool is_opaque(const picture *image) {
  for (const uint8_t *pixel = image->rgba; pixel < picture_at(image, 0, image->height); pixel += 4)
    if (pixel[3] < 250)
      return false;
  return true;
}

// ---- Finding the backdrop

// Top and bottom by turns, and then left and right.
static int edge_pixel(const picture *image, int index) {
  int across = index / 2, down = across - image->width, far = index % 2;
  return down < 0 ? far * (image->height - 1) * image->width + across : down * image->width + far * (image->width - 1);
}

// The median of each channel about the edge. False unless most of the edge is of that colour.
static bool find_color(keying *self) {
  int length = 2 * (self->image->width + self->image->height), alike = 0, least = 255, most = 0;
  for (int c = 0; c < 3; c++) {
    int histogram[256] = {0}, median = 0;
    for (int i = 0; i < length; i++)
      histogram[pixel_of(self, edge_pixel(self->image, i))[c]]++;
    for (int seen = histogram[0]; seen <= length / 2;)
      seen += histogram[++median];
    self->color[c] = median;
    least = median < least ? median : least;
    most = median > most ? median : most;
  }
  self->is_vivid = most - least >= VIVID;
  for (int i = 0; i < length; i++)
    alike += contrast(self, edge_pixel(self->image, i)) <= (self->is_vivid ? 3 : 1) * EDGE_TOLERANCE;
  return alike >= EDGE_SHARE * length;
}

static void mark_backdrop(keying *self, int tolerance) {
  for (int i = 0; i < self->count; i++)
    self->plane.marks[i] = contrast(self, i) <= tolerance ? LIKE_BACKDROP : SHIP;
  plane_flood_from_edges(&self->plane, LIKE_BACKDROP, BACKDROP);
}

// By the noise a little way out from the ship, and not by the format, since a PNG may once have been a JPEG.
static bool is_lossy(keying *self) {
  mark_backdrop(self, 2 * EDGE_TOLERANCE);
  int beside = 0, noisy = 0;
  for (int i = 0; i < self->count; i++)
    if (self->plane.marks[i] == BACKDROP && plane_has_near(&self->plane, i, 4, SHIP) &&
        !plane_has_near(&self->plane, i, 2, SHIP)) {
      beside++;
      noisy += contrast(self, i) > 0;
    }
  return noisy > NOISY_SHARE * beside;
}

static bool holds_a_ship(const keying *self) {
  int left = self->plane.width, right = 0, top = -1, bottom = 0, area = 0;
  for (int i = 0; i < self->count; i++)
    if (self->plane.marks[i] != BACKDROP) {
      int x = i % self->plane.width;
      left = x < left ? x : left;
      right = x > right ? x : right;
      bottom = i / self->plane.width;
      top = top < 0 ? bottom : top;
      area++;
    }
  int box = (right - left + 1) * (bottom - top + 1);
  return area > 0 && (self->is_vivid || area < TILE_FILL * box || box < self->count / 2);
}

// A white or black patch inside a ship is most likely paint. One that is just the backdrop's other colour is a hole.
static void open_holes(keying *self) {
  int brightness = self->color[0] + self->color[1] + self->color[2];
  bool is_paint = brightness > 3 * 240 || brightness < 3 * 15;
  for (int i = 0; i < self->count; i++) {
    if (self->plane.marks[i] != LIKE_BACKDROP)
      continue;
    int size = plane_flood(&self->plane, i, SEEN), exact = 0;
    for (int k = 0; k < size; k++)
      exact += contrast(self, self->plane.queue[k]) <= (self->is_lossy ? EDGE_TOLERANCE / 2 : 0);
    bool is_hole = self->is_vivid || (!is_paint && size >= LEAST_HOLE && exact >= 0.7 * size);
    plane_flood(&self->plane, i, is_hole ? BACKDROP : SHIP);
  }
}

// ---- Cleaning the outline

// Of the pixels within reach, the one that is least like the backdrop.
static int boldest_near(const keying *self, int pixel, int reach) {
  brs_rect window = plane_window(&self->plane, pixel, reach);
  int boldest = pixel;
  FOR_WINDOW (&self->plane, window, near)
    if (contrast(self, near) > contrast(self, boldest))
      boldest = near;
  return boldest;
}

static void replace_marks(keying *self, uint8_t from, uint8_t to) {
  for (int i = 0; i < self->count; i++)
    if (self->plane.marks[i] == from)
      self->plane.marks[i] = to;
}

// A JPEG has faint echoes of an edge beside it, and specks of them further out.
static void clear_ringing(keying *self) {
  for (int i = 0; i < self->count; i++)
    if (self->plane.marks[i] == SHIP && plane_has_near(&self->plane, i, 1, BACKDROP) &&
        contrast(self, i) < RINGING * contrast(self, boldest_near(self, i, 2)))
      self->plane.marks[i] = SEEN;
  replace_marks(self, SEEN, BACKDROP);
  for (int i = 0; i < self->count; i++)
    if (self->plane.marks[i] == SHIP && plane_flood(&self->plane, i, SEEN) < SPECK &&
        contrast(self, i) < (self->is_vivid ? 130 : 60))
      plane_flood(&self->plane, i, BACKDROP);
  replace_marks(self, SEEN, SHIP);
}

// Takes a pixel of the outline to be a mix of the backdrop and its boldest neighbour, if it lies between the two.
static void unmix(const keying *self, int pixel, uint8_t *out) {
  const uint8_t *mixed = pixel_of(self, pixel), *pure = pixel_of(self, boldest_near(self, pixel, 1));
  double along = 0, length = 0, astray = 0;
  for (int c = 0; c < 3; c++) {
    along += (mixed[c] - self->color[c]) * (pure[c] - self->color[c]);
    length += (pure[c] - self->color[c]) * (pure[c] - self->color[c]);
  }
  double alpha = fmin(fmax(along / fmax(length, 1), 0), 1);
  for (int c = 0; c < 3; c++)
    astray += pow(mixed[c] - self->color[c] - alpha * (pure[c] - self->color[c]), 2);
  if (alpha < 0.9 && astray < 0.1 * length) {
    memcpy(out, pure, 3);
    out[3] = (uint8_t)lround(255 * alpha);
  }
}

// How far a colour leans towards the backdrop's hue, which is given with no brightness and a length of 1.
static double lean_of(const uint8_t *rgb, const double hue[3]) {
  return rgb[0] * hue[0] + rgb[1] * hue[1] + rgb[2] * hue[2];
}

// Colour bleeds further than brightness does. From the inside out, no pixel may lean more than those within it.
static void remove_spill(keying *self, int depth) {
  double hue[3], luma = 0.299 * self->color[0] + 0.587 * self->color[1] + 0.114 * self->color[2];
  double mean = (self->color[0] + self->color[1] + self->color[2]) / 3.0;
  double length = hypot(hypot(self->color[0] - mean, self->color[1] - mean), self->color[2] - mean);
  for (int c = 0; c < 3; c++)
    hue[c] = (self->color[c] - mean) / length;
  for (int rim = RIM + depth - 1; rim >= RIM; rim--)
    for (int i = 0; i < self->count; i++) {
      if (self->plane.marks[i] != rim)
        continue;
      brs_rect window = plane_window(&self->plane, i, 1);
      double allowed = 0;
      FOR_WINDOW (&self->plane, window, near)
        if (self->plane.marks[near] == SHIP || self->plane.marks[near] > rim)
          allowed = fmax(allowed, lean_of(pixel_of(self, near), hue));
      uint8_t *pixel = pixel_of(self, i);
      double spill = fmax(lean_of(pixel, hue) - allowed, 0) / length;
      for (int c = 0; c < 3; c++)
        pixel[c] = (uint8_t)lround(fmin(fmax(pixel[c] - spill * (self->color[c] - luma), 0), 255));
    }
}

// How far a colour's channels are apart in the way that the backdrop's are. Red and blue are not at all like magenta.
static int keyness(const keying *self, const uint8_t *rgb) {
  int high = 255, low = 0;
  for (int c = 0; c < 3; c++)
    if (self->color[c] >= 128)
      high = rgb[c] < high ? rgb[c] : high;
    else
      low = rgb[c] > low ? rgb[c] : low;
  return high - low;
}

// The backdrop also shows through gaps that are narrower than a pixel, unless the ship has such a colour of its own.
static void open_chinks(keying *self) {
  int inner = 0, tinged = 0;
  for (int i = 0; i < self->count; i++) {
    inner += self->plane.marks[i] == SHIP;
    tinged += self->plane.marks[i] == SHIP && keyness(self, pixel_of(self, i)) > TINGE;
  }
  int full = keyness(self, (uint8_t[]){(uint8_t)self->color[0], (uint8_t)self->color[1], (uint8_t)self->color[2]});
  for (int i = 0; full >= VIVID && tinged < OWN_TINGE * inner && i < self->count; i++) {
    uint8_t *pixel = pixel_of(self, i);
    if (self->plane.marks[i] == BACKDROP || keyness(self, pixel) <= TINGE ||
        !plane_has_near(&self->plane, i, CHINK_DEPTH, RIM))
      continue;
    double through = fmin((double)keyness(self, pixel) / full, 0.99);
    for (int c = 0; c < 3; c++)
      pixel[c] = (uint8_t)lround(fmin(fmax((pixel[c] - through * self->color[c]) / (1 - through), 0), 255));
    pixel[3] = (uint8_t)lround(pixel[3] * (1 - through));
  }
}

static void soften_outline(keying *self) {
  int depth = !self->is_vivid ? 1 : self->is_lossy ? DEEPEST : 2, rim_count = 0;
  for (int i = 0; i < 2 * (self->image->width + self->image->height); i++)
    if (self->plane.marks[edge_pixel(self->image, i)] == SHIP)
      self->plane.marks[edge_pixel(self->image, i)] = RIM;
  for (int step = 0; step < depth; step++)
    for (int i = 0; i < self->count; i++)
      if (self->plane.marks[i] == SHIP &&
          plane_has_near(&self->plane, i, 1, step == 0 ? BACKDROP : (uint8_t)(RIM + step - 1)))
        self->plane.marks[i] = (uint8_t)(RIM + step);
  // The queue holds the new pixels until all have been worked out from the old.
  for (int i = 0; i < self->count; i++)
    if (self->plane.marks[i] == RIM)
      unmix(self, i, memcpy(&self->plane.queue[rim_count++], pixel_of(self, i), 4));
  for (int i = 0, next = 0; i < self->count; i++)
    if (self->plane.marks[i] == RIM)
      memcpy(pixel_of(self, i), &self->plane.queue[next++], 4);
  if (self->is_vivid) {
    open_chinks(self);
    remove_spill(self, depth);
  }
}

static bool key_out(keying *self) {
  self->is_lossy = is_lossy(self);
  bool is_hard = !self->is_lossy && has_few_colors(self->image, MOST_HARD_COLORS);
  mark_backdrop(self, is_hard ? 0 : self->is_vivid ? (self->is_lossy ? 64 : 32) : self->is_lossy ? EDGE_TOLERANCE : 2);
  if (!holds_a_ship(self))
    return false;
  open_holes(self);
  if (self->is_lossy)
    clear_ringing(self);
  if (!is_hard)
    soften_outline(self);
  for (int i = 0; i < self->count; i++)
    if (self->plane.marks[i] == BACKDROP)
      memset(pixel_of(self, i), 0, 4);
  return true;
}

bool key_out_backdrop(picture *image, uint32_t *color) {
  keying self = {.image = image, .count = image->width * image->height};
  bool keyed = is_opaque(image) && find_color(&self) && plane_create(&self.plane, image) && key_out(&self);
  *color = (uint32_t)(self.color[0] << 16 | self.color[1] << 8 | self.color[2]);
  plane_free(&self.plane);
  return keyed;
}
