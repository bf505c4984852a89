#include "pictures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int open_bench(void **state) {
  bench *b = calloc(1, sizeof *b);
  assert_non_null(b);
  b->context = (brs_context){test_allocator(&b->heap), test_logger(&b->log)};
  *state = b;
  return 0;
}

int close_bench(void **state) {
  bench *b = *state;
  for (int i = 0; i < b->table.count; i++)
    assert_null(b->table.slots[i]);
  brs_free(&b->context, b->table.slots);
  assert_int_equal(b->heap.live, 0);
  free(b);
  return 0;
}

uint8_t *read_whole_file(const char *path, size_t *size) {
  const size_t capacity = 1 << 20;
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  uint8_t *bytes = malloc(capacity);
  *size = fread(bytes, 1, capacity, file);
  fclose(file);
  assert_in_range(*size, 1, capacity - 1);
  return bytes;
}

brs_image *decode(bench *b, const void *bytes, size_t size) {
  void *exact = malloc(size + !size); // so that a sanitiser sees any read beyond the end
  memcpy(exact, bytes, size);
  b->error[0] = 0;
  brs_image *image = brs_image_decode(&b->context, &b->table, exact, size, b->error, sizeof b->error);
  free(exact);
  return image;
}

brs_image *load_picture(bench *b, const char *path) {
  size_t size;
  uint8_t *bytes = read_whole_file(path, &size);
  brs_image *image = decode(b, bytes, size);
  free(bytes);
  assert_string_equal(b->error, "");
  return image;
}

void release(bench *b, const brs_image *image) {
  brs_image_release(&b->context, &b->table, image);
}

void assert_refused(bench *b, const void *bytes, size_t size, const char *cause) {
  assert_null(decode(b, bytes, size));
  if (!strstr(b->error, cause))
    fail_msg("\"%s\" does not say \"%s\"", b->error, cause);
}

int slab(double x, double y) {
  return fabs(x) <= 1 && fabs(y) <= 1 ? 255 : 0;
}

int disc(double x, double y) {
  return x * x + y * y < 1 ? 255 : 0;
}

int ring(double x, double y) {
  return disc(x, y) - disc(2 * x, 2 * y);
}

int three_islands(double x, double y) {
  return x < -0.4 || (x > -0.3 && x < 0.5) || (x > 0.6 && y > 0.3) ? 255 : 0;
}

brs_image *draw_shape(bench *b, shape *alpha, int width, int height) {
  brs_image *image = brs_image_create(&b->context, &b->table, width, height);
  assert_non_null(image);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      uint8_t pixel[4] = {40, 120, 240, (uint8_t)alpha((2 * x + 1.0) / width - 1, (2 * y + 1.0) / height - 1)};
      memcpy(brs_image_pixel(image, x, y), pixel, 4);
    }
  return image;
}

brs_breakables_def breakables_def_for(const brs_image *sprite) {
  double aspect = sqrt((double)sprite->width / sprite->height);
  brs_vec2 half = {128 * aspect, 128 / aspect};
  return (brs_breakables_def){
      .sprite = sprite, .box = {brs_mul(half, -1), half}, .seed = 1, .shard_count = 70, .hulk_pieces = 3};
}

brs_breakables build(bench *b, const brs_breakables_def *def) {
  brs_breakables breakables;
  assert_true(brs_breakables_build(&b->context, &b->table, def, &breakables));
  return breakables;
}

void discard(bench *b, brs_breakables *breakables) {
  brs_breakables_free(&b->context, &b->table, breakables);
}

brs_vec2 pixel_center(const brs_image *image, brs_box box, double x, double y) {
  return (brs_vec2){brs_lerp(box.min.x, box.max.x, (x + 0.5) / image->width),
                    brs_lerp(box.min.y, box.max.y, (y + 0.5) / image->height)};
}

// In pixels from the first one's centre.
static brs_vec2 locate(const brs_image *image, brs_box box, brs_vec2 point) {
  brs_vec2 size = brs_box_size(box);
  return (brs_vec2){(point.x - box.min.x) / size.x * image->width - 0.5,
                    (point.y - box.min.y) / size.y * image->height - 0.5};
}

static const uint8_t *clamped_pixel(const brs_image *image, double x, double y) {
  return brs_image_pixel(image, (int)brs_clamp(x, 0, image->width - 1), (int)brs_clamp(y, 0, image->height - 1));
}

int map_at(const brs_breakable *breakable, brs_vec2 point, int channel) {
  brs_vec2 at = locate(breakable->map, breakable->box, point);
  return clamped_pixel(breakable->map, at.x + 0.5, at.y + 0.5)[channel];
}

// One of the four pixels that a bilinear filter reads.
static const uint8_t *tap(const brs_image *image, brs_box box, brs_vec2 point, int corner) {
  brs_vec2 at = locate(image, box, point);
  return clamped_pixel(image, floor(at.x) + (corner & 1), floor(at.y) + (corner >> 1));
}

static bool holds(brs_box box, brs_vec2 point) {
  return brs_boxes_touch(box, (brs_box){point, point});
}

// Wherever the filtered picture shows, any shard with a vote may win it.
static void check_bounds_at(const brs_breakable *breakable, brs_vec2 point) {
  int alpha = 0;
  for (int corner = 0; corner < 4; corner++)
    alpha += tap(breakable->image, breakable->box, point, corner)[3];
  for (int corner = 0; corner < 4; corner++) {
    int shard = tap(breakable->map, breakable->box, point, corner)[0];
    assert_in_range(shard, 0, breakable->shard_count - 1);
    assert_true(alpha == 0 || (holds(breakable->shards[shard].bounds, point) && holds(breakable->whole.bounds, point)));
  }
}

static void check_footprint(const brs_footprint *footprint) {
  const brs_outline *outline = &footprint->outline;
  assert_in_range(outline->count, 3, BRS_MAX_OUTLINE);
  for (int i = 0; i < outline->count; i++) {
    brs_vec2 a = outline->points[i], b = outline->points[(i + 1) % outline->count];
    assert_true(holds(footprint->bounds, a));
    for (int k = 2; k < outline->count; k++)
      assert_true(brs_cross(brs_sub(b, a), brs_sub(outline->points[(i + k) % outline->count], a)) > 0);
  }
  assert_true(footprint->area > 0 && holds(footprint->bounds, footprint->center));
  assert_between(brs_distance(footprint->center, footprint->bounds.min), 0, footprint->radius + 1e-9);
  assert_between(brs_distance(footprint->center, footprint->bounds.max), 0, footprint->radius + 1e-9);
}

static void check_pixels_have_shards(const brs_breakable *breakable) {
  const brs_image *image = breakable->image;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++) {
      brs_vec2 point = pixel_center(image, breakable->box, x, y);
      int shard = brs_breakable_shard_at(breakable, point);
      assert_int_equal(shard >= 0, brs_image_pixel(image, x, y)[3] > 0);
      assert_true(shard < breakable->shard_count && (shard < 0 || holds(breakable->shards[shard].bounds, point)));
    }
}

void check_breakable(const brs_breakable *breakable) {
  const brs_image *map = breakable->map;
  assert_true(map->is_data && map->slot >= 0 && breakable->image->slot >= 0);
  assert_in_range(breakable->shard_count, 1, BRS_MAX_SHARDS);
  check_pixels_have_shards(breakable);

  int opaque_texels[BRS_MAX_SHARDS] = {0};
  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width; x++) {
      double nudge = (x + y) % 2 ? 0.02 : -0.02;
      check_bounds_at(breakable, pixel_center(map, breakable->box, x + nudge, y + (y % 2 ? nudge : -nudge)));
      int shard = brs_breakable_shard_at(breakable, pixel_center(map, breakable->box, x, y));
      if (shard >= 0)
        opaque_texels[shard]++;
    }

  double area = 0;
  brs_vec2 moment = {0, 0};
  for (int i = 0; i < breakable->shard_count; i++) {
    assert_true(opaque_texels[i] > 0);
    check_footprint(&breakable->shards[i]);
    area += breakable->shards[i].area;
    moment = brs_mul_add(moment, breakable->shards[i].center, breakable->shards[i].area);
  }
  check_footprint(&breakable->whole);
  assert_near(area, breakable->whole.area, 1e-6 * area);
  assert_near(brs_distance(brs_mul(moment, 1 / area), breakable->whole.center), 0, 1e-6);
}
