// Tells a sprite sheet by its repeats: shapes that are alike, on an even grid or with clear lanes between them.
#include "new/art.h"

#include <math.h>

#define INK 96 // the alpha from which a pixel is part of a shape
#define LEAST_SIDE 8
#define MOST_ACROSS 64
#define MOST_SHAPES 1024
#define SAMPLES 32 // each way, to compare two shapes

static bool has_ink(const picture *image, int x, int y) {
  return picture_at(image, x, y)[3] >= INK;
}

static int count_ink(const picture *image, brs_rect area) {
  int count = 0;
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      count += has_ink(image, x, y);
  return count;
}

// Intersection over union, with their middles together. Below 0 if `b` is empty.
static double likeness(const picture *image, brs_rect a, brs_rect b) {
  double width = fmax(a.width, b.width), height = fmax(a.height, b.height);
  int both = 0, either = 0, second = 0;
  for (int i = 0; i < SAMPLES * SAMPLES; i++) {
    int column = i % SAMPLES, row = i / SAMPLES;
    bool inked[2];
    for (int k = 0; k < 2; k++) {
      brs_rect r = k ? b : a;
      double x = r.width / 2.0 + ((column + 0.5) / SAMPLES - 0.5) * width;
      double y = r.height / 2.0 + ((row + 0.5) / SAMPLES - 0.5) * height;
      inked[k] = x >= 0 && y >= 0 && x < r.width && y < r.height && has_ink(image, r.x + (int)x, r.y + (int)y);
    }
    both += inked[0] && inked[1];
    either += inked[0] || inked[1];
    second += inked[1];
  }
  return second > 0 ? (double)both / either : -1;
}

// A ship may have two or three parts that float apart, so so few shapes must be much alike.
static double likeness_needed(int count) {
  return count == 2 ? 0.8 : count == 3 ? 0.6 : 0.4;
}

// ---- An even grid

// The share of a shape's breadth that runs on over the lines between cells, at the worst of them.
static double find_crossing(const picture *image, brs_rect cell) {
  double worst = 0;
  for (int x = cell.width; x < image->width; x += cell.width) {
    int crossing = 0;
    for (int y = 0; y < image->height; y++)
      crossing += has_ink(image, x - 1, y) && has_ink(image, x, y);
    worst = fmax(worst, (double)crossing / image->height);
  }
  for (int y = cell.height; y < image->height; y += cell.height) {
    int crossing = 0;
    for (int x = 0; x < image->width; x++)
      crossing += has_ink(image, x, y - 1) && has_ink(image, x, y);
    worst = fmax(worst, (double)crossing / image->width);
  }
  return worst;
}

// Frames that touch, as wing tips do, must be all but the same. The last cells may be empty.
static int count_cells(const picture *image, brs_rect first) {
  const double most_crossing = 0.3, touching_likeness = 0.85;
  double crossing = find_crossing(image, first), sum = 0, least = 1;
  int columns = image->width / first.width, cells = columns * (image->height / first.height), count = 0;
  for (int i = 0; crossing <= most_crossing && i < cells; i++) {
    brs_rect cell = {i % columns * first.width, i / columns * first.height, first.width, first.height};
    double alike = likeness(image, first, cell);
    if (alike < 0 && i < columns && cells > columns)
      return 1;
    if (alike < 0)
      continue;
    sum += count++ > 0 ? alike : 0;
    least = fmin(least, alike);
  }
  bool are_alike = crossing > 0 ? least >= touching_likeness : sum >= likeness_needed(count) * (count - 1);
  return count > 1 && count > cells / 2 && are_alike ? count : 1;
}

// The grid with the most frames.
static int find_grid(const picture *image, brs_rect *frame) {
  int most = 1;
  for (int rows = 1; rows <= MOST_ACROSS && image->height / rows >= LEAST_SIDE; rows++)
    for (int columns = 1; columns <= MOST_ACROSS && image->width / columns >= LEAST_SIDE; columns++) {
      brs_rect first = {0, 0, image->width / columns, image->height / rows};
      int count = image->width % columns == 0 && image->height % rows == 0 ? count_cells(image, first) : 1;
      if (count > most) {
        most = count;
        *frame = first;
      }
    }
  return most;
}

// ---- Lanes

typedef struct shapes {
  brs_rect boxes[MOST_SHAPES];
  int count;
} shapes;

// Cuts an area along its clear rows or columns, and each part the other way, `cuts` times over.
static void cut_apart(const picture *image, brs_rect area, bool by_rows, int cuts, shapes *found) {
  if (cuts == 0 && found->count < MOST_SHAPES)
    found->boxes[found->count++] = area;
  int length = by_rows ? area.height : area.width;
  for (int at = 0, start = 0; cuts > 0 && at <= length; at++) {
    brs_rect line =
        by_rows ? (brs_rect){area.x, area.y + at, area.width, 1} : (brs_rect){area.x + at, area.y, 1, area.height};
    if (at < length && count_ink(image, line) > 0)
      continue;
    brs_rect part = by_rows ? (brs_rect){area.x, area.y + start, area.width, at - start}
                            : (brs_rect){area.x + start, area.y, at - start, area.height};
    if (at - start >= LEAST_SIDE)
      cut_apart(image, part, !by_rows, cuts - 1, found);
    start = at + 1;
  }
}

static int find_lanes(const picture *image, brs_rect *frame) {
  shapes found = {.count = 0};
  cut_apart(image, (brs_rect){0, 0, image->width, image->height}, true, 4, &found);
  int largest = 0, count = 0;
  for (int i = 0; i < found.count; i++)
    largest = (int)fmax(largest, count_ink(image, found.boxes[i]));
  for (int i = 0; i < found.count; i++)
    if (count_ink(image, found.boxes[i]) >= largest / 3)
      found.boxes[count++] = found.boxes[i];
  double sum = 0;
  for (int i = 1; i < count; i++)
    sum += fmax(likeness(image, found.boxes[0], found.boxes[i]), 0);
  if (count < 2 || sum < likeness_needed(count) * (count - 1))
    return 1;
  // With a pixel about it, which is clear of ink, for its smoothed edge.
  brs_rect box = found.boxes[0];
  int left = box.x > 0, top = box.y > 0;
  *frame = (brs_rect){box.x - left, box.y - top, box.width + left + (box.x + box.width < image->width),
                      box.height + top + (box.y + box.height < image->height)};
  return count;
}

int find_first_frame(const picture *image, brs_rect *frame) {
  brs_rect cell = {0, 0, image->width, image->height}, shape = cell;
  int cells = find_grid(image, &cell), shape_count = find_lanes(image, &shape);
  *frame = cells >= shape_count ? cell : shape; // a cell keeps the ship's pivot
  return cells >= shape_count ? cells : shape_count;
}
