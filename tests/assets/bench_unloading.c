// Makes a thousand hulls from pixels, and blows up and unloads each. It counts the bytes that the assets hold.
#include <brisance/brisance.h>

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define ROUNDS 1000
#define LARGEST_SIDE 256

typedef union header {
  size_t size;
  max_align_t alignment;
} header;

static void *allocate(void *bytes, size_t size) {
  header *block = malloc(sizeof *block + size);
  if (!block)
    return NULL;
  block->size = size;
  *(size_t *)bytes += size;
  return block + 1;
}

static void release(void *bytes, void *memory) {
  header *block = (header *)memory - 1;
  *(size_t *)bytes -= block->size;
  free(block);
}

// A wedge, whose colour makes it a hull of its own.
static brs_hull *make_hull(brs_assets *assets, int side, int number) {
  static uint8_t pixels[LARGEST_SIDE * LARGEST_SIDE][4];
  for (int i = 0; i < side * side; i++) {
    pixels[i][0] = (uint8_t)number;
    pixels[i][1] = (uint8_t)(number >> 8);
    pixels[i][3] = abs(2 * (i % side) + 1 - side) <= i / side ? 255 : 0;
  }
  brs_hull_def def = brs_default_hull_def();
  def.sprite = (brs_pixels){pixels[0], side, side, {0}};
  brs_hull *hull = brs_hull_create(assets, &def);
  if (!hull)
    exit(EXIT_FAILURE);
  return hull;
}

static void measure(int side, int rounds) {
  size_t bytes = 0, one_hull = 0;
  brs_assets_def def = brs_default_assets_def();
  def.allocator = (brs_allocator){allocate, release, &bytes};
  brs_assets *assets = brs_assets_create(&def);
  brs_world *world = brs_world_create(assets, NULL);
  make_hull(assets, side, rounds); // it stays, and keeps the stock effects loaded
  size_t before = bytes;
  clock_t loading = 0;
  for (int round = 0; round < rounds; round++) {
    clock_t start = clock();
    brs_hull *hull = make_hull(assets, side, round);
    loading += clock() - start;
    one_hull = round == 0 ? bytes - before : one_hull;
    brs_ship_explode(world, brs_ship_add(world, hull, (brs_pose){0}), 1);
    brs_world_advance(world, 3 * BRS_SECOND);
    brs_hull_unload(assets, hull);
  }
  while (brs_assets_collect(assets) > 0)
    brs_world_advance(world, BRS_SECOND);
  printf("side=%d rounds=%d load_ms=%.2f hull_bytes=%zu bytes_left=%zu\n", side, rounds,
         1000.0 * (double)loading / CLOCKS_PER_SEC / rounds, one_hull, bytes - before);
  brs_world_destroy(world);
  brs_assets_destroy(assets);
}

// With an argument, it runs that many rounds.
int main(int argc, char **argv) {
  int rounds = argc > 1 ? (int)strtol(argv[1], NULL, 10) : ROUNDS;
  measure(16, rounds);
  for (int side = 32; side <= LARGEST_SIDE; side *= 2)
    measure(side, 1 + rounds / 50);
  return 0;
}
