// A fighter's death, from its files to the picture of its wreck.
#include "program.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "common/path.h"
#include "common/picture.h"
#include "common/report.h"

#define ATLAS_SIDE 4
#define SEEDS 8

// A BC1 file with a block to each cell, whose red is its column and whose green is its row.
static void write_atlas(const char *path) {
  uint8_t header[128] = {'D',      'D',        'S', ' ', 124, [12] = 4 * ATLAS_SIDE, [16] = 4 * ATLAS_SIDE, [76] = 32,
                         [80] = 4, [84] = 'D', 'X', 'T', '1'};
  FILE *file = fopen(path, "wb");
  fwrite(header, 1, sizeof header, file);
  for (int cell = 0; cell < ATLAS_SIDE * ATLAS_SIDE; cell++) {
    int color = (cell % ATLAS_SIDE * 10) << 11 | (cell / ATLAS_SIDE * 20) << 5 | 30;
    fwrite((uint8_t[8]){(uint8_t)color, (uint8_t)(color >> 8)}, 1, 8, file);
  }
  assert_int_equal(fclose(file), 0);
}

// Blue is the same in every cell, so it shows how the wreck is lit.
static int cell_shown(const char *path) {
  picture shot;
  assert_true(picture_load(&shot, path, terminal_logger(NULL)));
  keep(shot.rgba);
  const uint8_t *pixel = picture_at(&shot, shot.width / 2, shot.height / 2);
  assert_int_equal(pixel[3], 255);
  assert_true(pixel[2] > 60);
  return (3 * pixel[0] + pixel[2] / 2) / pixel[2] + ATLAS_SIDE * ((3 * pixel[1] + pixel[2] / 2) / pixel[2]);
}

static void a_fighter_leaves_one_wreck_from_its_cells_of_the_atlas(void **state) {
  (void)state;
  assert_int_equal(mkdir("hulls", 0777) | mkdir("art", 0777), 0);
  write_atlas("art/Wrecks.dds");
  write_text("hulls/crack.ini", "[breakup]\nhulk_speed = 0\nheat = 0\nshard_life = 100\nsmoulder = 0\n");
  write_text("hulls/fighter.ini", "[config]\nclassname = fighter\nsprite = wrecks.dds\nhulktexture = wrecks.dds\n"
                                  "width = 11\nheight = 11\nhulkUVstart = 6\nhulkUVend = 8\n"
                                  "[explosions]\n0 = 0,128,128,crack\n");
  const cJSON *bodies =
      member(parse_json(succeed("state", "hulls/fighter.ini", "--root", ".", "--at", "5000")), "bodies");
  assert_int_equal(cJSON_GetArraySize(bodies), 1);
  assert_string_equal(cJSON_GetStringValue(member(bodies->child, "kind")), "hulk");

  unsigned cells = 0;
  for (int seed = 1; seed <= SEEDS; seed++) {
    succeed("render", "hulls/fighter.ini", "--root", ".", "--at", "5000", "--size", "32x32", "--extent", "16",
            "--background", "transparent", "--seed", keep(format_text("%d", seed)), "-o", "wreck.png");
    cells |= 1u << cell_shown("wreck.png");
  }
  assert_int_equal(cells, 1 << 6 | 1 << 7 | 1 << 8);
}

int main(void) {
  const struct CMUnitTest tests[] = {scratch_test(a_fighter_leaves_one_wreck_from_its_cells_of_the_atlas)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
