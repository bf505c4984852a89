// Pictures to test with, and the checks that every breakable must pass.
#pragma once

#include "support.h"

#include "assets/art/breakable.h"
#include "base/maths.h"

// A heap and a table, which must both be empty again when a test ends.
typedef struct bench {
  test_heap heap;
  test_log log;
  brs_context context;
  brs_image_table table;
  char error[256];
} bench;

int open_bench(void **state);
int close_bench(void **state);
#define bench_test(test) cmocka_unit_test_setup_teardown(test, open_bench, close_bench)

// The caller frees the bytes.
uint8_t *read_whole_file(const char *path, size_t *size);

// Null, with the cause in the bench's `error`, if it is refused.
brs_image *decode(bench *b, const void *bytes, size_t size);
brs_image *load_picture(bench *b, const char *path);
void release(bench *b, const brs_image *image);
void assert_refused(bench *b, const void *bytes, size_t size, const char *cause);

// A shape is an alpha for each point from (-1, -1) to (1, 1).
typedef int shape(double x, double y);
int slab(double x, double y);
int disc(double x, double y);
int ring(double x, double y);
int three_islands(double x, double y);
brs_image *draw_shape(bench *b, shape *alpha, int width, int height);

// 70 shards and no hulk, in a box whose mean size is 256.
brs_breakables_def breakables_def_for(const brs_image *sprite);
brs_breakables build(bench *b, const brs_breakables_def *def);
void discard(bench *b, brs_breakables *breakables);

brs_vec2 pixel_center(const brs_image *image, brs_box box, double x, double y);
// A channel of the map's texel at a point.
int map_at(const brs_breakable *breakable, brs_vec2 point, int channel);

// Every opaque pixel has one shard, no shard is empty, and each one's bounds, area, centre and outline fit it.
void check_breakable(const brs_breakable *breakable);
