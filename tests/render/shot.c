#include "shot.h"

#include <stdlib.h>
#include <string.h>

#define FAINTEST 1e-4

typedef struct block {
  struct block *next;
  brs_color pixels[];
} block;

static block *blocks;

shot make_shot(int width, int height) {
  block *fresh = calloc(1, sizeof *fresh + (size_t)width * height * sizeof(brs_color));
  if (!fresh)
    abort();
  fresh->next = blocks;
  blocks = fresh;
  return (shot){width, height, fresh->pixels};
}

void free_shots(void) {
  for (block *next; blocks; blocks = next) {
    next = blocks->next;
    free(blocks);
  }
}

double decoded(double value) {
  return value > 0.04045 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92;
}

double light_of(brs_color color) {
  return (color.r + color.g + color.b) / 3;
}

brs_color color_at(shot picture, double x, double y) {
  int column = (int)floor(x + picture.width / 2.0), row = (int)floor(y + picture.height / 2.0);
  assert_in_range(column, 0, picture.width - 1);
  assert_in_range(row, 0, picture.height - 1);
  return picture.pixels[row * picture.width + column];
}

double light_at(shot picture, double x, double y) {
  return light_of(color_at(picture, x, y));
}

// ---- Blobs

typedef struct sums {
  blob whole;
  double x, y, xx, xy, yy;
} sums;

static bool is_lit(shot picture, int index) {
  return !(light_of(picture.pixels[index]) < FAINTEST); // a NaN counts, and spoils the sums
}

static void add_pixel(sums *sum, shot picture, int index) {
  int column = index % picture.width, row = index / picture.width;
  brs_color color = picture.pixels[index], *total = &sum->whole.color;
  double light = light_of(color), x = column + 0.5 - picture.width / 2.0, y = row + 0.5 - picture.height / 2.0;
  double radius = sqrt(x * x + y * y);
  sum->whole.nearest = sum->whole.area++ ? brs_min(sum->whole.nearest, radius) : radius;
  sum->whole.farthest = brs_max(sum->whole.farthest, radius);
  sum->whole.peak = brs_max(sum->whole.peak, light);
  sum->whole.light += light;
  *total = (brs_color){total->r + color.r, total->g + color.g, total->b + color.b, 1};
  sum->x += light * x;
  sum->y += light * y;
  sum->xx += light * x * x;
  sum->xy += light * x * y;
  sum->yy += light * y * y;
}

static blob blob_of(const sums *sum) {
  blob found = sum->whole;
  double x = sum->x / found.light, y = sum->y / found.light;
  double xx = sum->xx / found.light - x * x, xy = sum->xy / found.light - x * y, yy = sum->yy / found.light - y * y;
  double lean = hypot(xx - yy, 2 * xy);
  found.center = (brs_vec2){x, y};
  found.deviation = (brs_vec2){sqrt(fabs(xx)), sqrt(fabs(yy))};
  found.angle = atan2(2 * xy, xx - yy) / 2 / BRS_DEGREE;
  found.length = sqrt(8 * fabs(xx + yy + lean));
  found.width = sqrt(8 * fabs(xx + yy - lean));
  return found;
}

blob measure(shot picture) {
  sums sum = {0};
  for (int i = 0; i < picture.width * picture.height; i++)
    if (is_lit(picture, i))
      add_pixel(&sum, picture, i);
  return blob_of(&sum);
}

// Takes the patch that holds pixel `first` out of the picture.
static blob lift_patch(shot picture, int first, int *stack) {
  sums sum = {0};
  int count = 0;
  for (stack[count++] = first; count > 0;) {
    int index = stack[--count], x = index % picture.width, y = index / picture.width;
    if (!is_lit(picture, index))
      continue;
    add_pixel(&sum, picture, index);
    picture.pixels[index] = (brs_color){0};
    for (int row = y - (y > 0); row <= y + (y + 1 < picture.height); row++)
      for (int column = x - (x > 0); column <= x + (x + 1 < picture.width); column++)
        stack[count++] = row * picture.width + column;
  }
  return blob_of(&sum);
}

static int by_x(const void *a, const void *b) {
  double gap = ((const blob *)a)->center.x - ((const blob *)b)->center.x;
  return (gap > 0) - (gap < 0);
}

dots find_dots(shot picture) {
  shot left = crop(picture, (brs_rect){0, 0, picture.width, picture.height});
  int *stack = malloc(9 * sizeof *stack * picture.width * picture.height);
  dots found = {0};
  for (int i = 0; stack && i < left.width * left.height && found.count < BRS_COUNT(found.at); i++)
    if (is_lit(left, i))
      found.at[found.count++] = lift_patch(left, i, stack);
  free(stack);
  qsort(found.at, found.count, sizeof *found.at, by_x);
  return found;
}

// ---- Comparing

shot difference(shot a, shot b) {
  assert_true(a.width == b.width && a.height == b.height);
  shot gap = make_shot(a.width, a.height);
  for (int i = 0; i < a.width * a.height; i++) {
    brs_color p = a.pixels[i], q = b.pixels[i];
    gap.pixels[i] = (brs_color){fabsf(p.r - q.r), fabsf(p.g - q.g), fabsf(p.b - q.b), fabsf(p.a - q.a)};
  }
  return gap;
}

double worst_gap(shot a, shot b) {
  shot gap = difference(a, b);
  double worst = 0;
  for (const brs_color *p = gap.pixels; p < gap.pixels + gap.width * gap.height; p++) {
    if (isnan(p->r + p->g + p->b + p->a))
      return NAN;
    worst = brs_max(brs_max(worst, p->a), brs_max(p->r, brs_max(p->g, p->b)));
  }
  return worst;
}

double share_changed(shot a, shot b) {
  double light = measure(a).light;
  assert_above(light, 0);
  return measure(difference(a, b)).light / light;
}

shot crop(shot picture, brs_rect part) {
  shot piece = make_shot(part.width, part.height);
  for (int y = 0; y < part.height; y++)
    memcpy(piece.pixels + y * part.width, picture.pixels + (part.y + y) * picture.width + part.x,
           part.width * sizeof(brs_color));
  return piece;
}

shot upside_down(shot picture) {
  shot turned = make_shot(picture.width, picture.height);
  for (int y = 0; y < picture.height; y++)
    memcpy(turned.pixels + y * picture.width, picture.pixels + (picture.height - 1 - y) * picture.width,
           picture.width * sizeof(brs_color));
  return turned;
}

shot halved(shot picture) {
  shot half = make_shot(picture.width / 2, picture.height / 2);
  for (int y = 0; y < 2 * half.height; y++)
    for (int x = 0; x < 2 * half.width; x++) {
      brs_color from = picture.pixels[y * picture.width + x], *to = &half.pixels[y / 2 * half.width + x / 2];
      *to = (brs_color){to->r + from.r / 4, to->g + from.g / 4, to->b + from.b / 4, to->a + from.a / 4};
    }
  return half;
}

void check_place(brs_vec2 actual, brs_vec2 expected, double tolerance, const char *text, const char *file, int line) {
  if (brs_distance(actual, expected) <= tolerance)
    return;
  print_error("%s is (%g, %g), not within %g of (%g, %g)\n", text, actual.x, actual.y, tolerance, expected.x,
              expected.y);
  _fail(file, line);
}

void check_color(brs_color color, double red, double green, double blue, double tolerance, const char *text,
                 const char *file, int line) {
  if (fabs(color.r - red) <= tolerance && fabs(color.g - green) <= tolerance && fabs(color.b - blue) <= tolerance)
    return;
  print_error("%s is (%g, %g, %g), not within %g of (%g, %g, %g)\n", text, color.r, color.g, color.b, tolerance, red,
              green, blue);
  _fail(file, line);
}
