// Lays a grid over a picture, and finds the connected parts of its shape.
#include "assets/art/grid.h"

#include <string.h>

#define MAX_TEXELS (768 * 768)
#define MAX_SIDE 4096
#define SOLID_SHARE 0.35 // of the highest cover, so that a ghostly ship still has a hull

static void choose_resolution(brs_grid *grid, double texel_size) {
  brs_vec2 size = brs_box_size(grid->box);
  brs_vec2 wanted =
      texel_size > 0 ? brs_mul(size, 1 / texel_size) : (brs_vec2){grid->image->width, grid->image->height};
  double shrink = brs_min(1, sqrt(MAX_TEXELS / (wanted.x * wanted.y)));
  grid->width = (int)brs_clamp(wanted.x * shrink + 0.5, 1, MAX_SIDE);
  grid->height = (int)brs_clamp(wanted.y * shrink + 0.5, 1, MAX_SIDE);
  grid->count = grid->width * grid->height;
  grid->texel = (brs_vec2){size.x / grid->width, size.y / grid->height};
}

static void *take(char **room, size_t bytes) {
  *room += bytes;
  return *room - bytes;
}

static bool allocate_planes(const brs_context *context, brs_grid *grid) {
  size_t count = (size_t)grid->count, envelope_bytes = 2 * ((size_t)grid->width + 1) * sizeof(double);
  char *room =
      brs_alloc(context, 1, envelope_bytes + count * (4 * sizeof(int) + sizeof(float) + sizeof(brs_grid_point) + 3));
  if (!room)
    return false;
  grid->envelope = take(&room, envelope_bytes);
  grid->nearest = take(&room, count * sizeof(int));
  grid->part = take(&room, count * sizeof(int));
  grid->part_size = take(&room, count * sizeof(int));
  grid->queue = take(&room, count * sizeof(int));
  grid->distance = take(&room, count * sizeof(float));
  grid->texels = take(&room, count * sizeof(brs_grid_point));
  grid->cover = take(&room, count);
  grid->label = take(&room, count);
  grid->marks = take(&room, count);
  return true;
}

// The pixels whose centres lie in a texel, along one axis, or the pixel under its centre if it is the smaller.
static void find_span(int texel, int texels, int pixels, int *first, int *end) {
  if (texels >= pixels) {
    *first = (2 * texel + 1) * pixels / (2 * texels);
    *end = *first + 1;
  } else {
    *first = (2 * texel * pixels + texels - 1) / (2 * texels);
    *end = (2 * (texel + 1) * pixels + texels - 1) / (2 * texels);
  }
}

static void measure_cover(brs_grid *grid) {
  const brs_image *image = grid->image;
  int *lefts = grid->part, *rights = grid->queue, peak = 0;
  for (int x = 0; x < grid->width; x++)
    find_span(x, grid->width, image->width, &lefts[x], &rights[x]);
  for (int y = 0; y < grid->height; y++) {
    int top, bottom;
    find_span(y, grid->height, image->height, &top, &bottom);
    for (int x = 0; x < grid->width; x++) {
      int64_t sum = 0, pixels = (bottom - top) * (rights[x] - lefts[x]);
      for (int row = top; row < bottom; row++)
        for (int column = lefts[x]; column < rights[x]; column++)
          sum += brs_image_pixel(image, column, row)[3];
      int cover = sum ? (int)((double)(sum + pixels - 1) / (double)pixels) : 0;
      grid->cover[y * grid->width + x] = (uint8_t)cover;
      peak = cover > peak ? cover : peak;
    }
  }
  grid->solid = (int)(peak * SOLID_SHARE) + 1;
  for (int i = 0; i < grid->count; i++)
    grid->solid_count += grid->cover[i] >= grid->solid;
}

bool brs_grid_create(const brs_context *context, const brs_image *image, brs_box box, double texel_size,
                     brs_grid *grid) {
  *grid = (brs_grid){.image = image, .box = box};
  choose_resolution(grid, texel_size);
  if (!allocate_planes(context, grid))
    return false;
  measure_cover(grid);
  return true;
}

void brs_grid_free(const brs_context *context, brs_grid *grid) {
  brs_free(context, grid->envelope);
  *grid = (brs_grid){0};
}

static int find_root(int *parent, int run) {
  while (parent[run] != run)
    run = parent[run] = parent[parent[run]];
  return run;
}

// Numbers the runs of each row, and joins each with those above it. The earliest run of a part is its root.
static int join_runs(brs_grid *grid, int *parent) {
  int runs = 0, width = grid->width, *part = grid->part;
  const uint8_t *label = grid->label;
  for (int y = 0, i = 0; y < grid->height; y++)
    for (int x = 0, joined = -1; x < width; x++, i++) {
      if (grid->cover[i] < grid->solid) {
        part[i] = -1;
        continue;
      }
      if (x == 0 || part[i - 1] < 0 || label[i - 1] != label[i]) {
        parent[runs] = runs;
        runs++;
        joined = -1;
      }
      part[i] = runs - 1;
      if (y > 0 && part[i - width] > joined && label[i - width] == label[i]) {
        joined = part[i - width];
        int a = find_root(parent, joined), b = find_root(parent, runs - 1);
        parent[a > b ? a : b] = a > b ? b : a;
      }
    }
  return runs;
}

int brs_find_parts(brs_grid *grid) {
  int *parent = grid->queue;
  int runs = join_runs(grid, parent), count = 0;
  for (int run = 0; run < runs; run++) // parents come first, so each has become its part's number by now
    parent[run] = parent[run] == run ? count++ : parent[parent[run]];
  memset(grid->part_size, 0, count * sizeof(int));
  for (int i = 0; i < grid->count; i++)
    if (grid->part[i] >= 0) {
      grid->part[i] = parent[grid->part[i]];
      grid->part_size[grid->part[i]]++;
    }
  return count;
}

int brs_alpha_at(const brs_image *image, brs_box box, brs_vec2 point) {
  brs_vec2 size = brs_box_size(box);
  double x = (point.x - box.min.x) / size.x * image->width, y = (point.y - box.min.y) / size.y * image->height;
  return x >= 0 && y >= 0 && x < image->width && y < image->height ? brs_image_pixel(image, (int)x, (int)y)[3] : 0;
}

brs_box brs_box_of_pixels(const brs_image *image, brs_box box, brs_rect pixels) {
  brs_vec2 size = brs_box_size(box), pixel = {size.x / image->width, size.y / image->height};
  brs_vec2 corner = {box.min.x + pixels.x * pixel.x, box.min.y + pixels.y * pixel.y};
  return (brs_box){corner, {corner.x + pixels.width * pixel.x, corner.y + pixels.height * pixel.y}};
}
