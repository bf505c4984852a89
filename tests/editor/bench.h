// A desk in a folder of its own, for each test of the editing model.
#pragma once

#include "support.h"

#include "editor/model/lanes.h"

typedef struct bench {
  desk desk;
  test_log log;
  char *folder;
} bench;

int bench_set_up(void **state);
int bench_tear_down(void **state);
#define BENCH_TEST(test) cmocka_unit_test_setup_teardown(test, bench_set_up, bench_tear_down)

// Names are within the folder, which starts with hull.png, an opaque square, and the effect pop.ini.
const char *bench_path(const bench *self, const char *name);
void bench_write(const bench *self, const char *name, const char *text);
void bench_write_square(const bench *self, const char *name, int side);
void assert_file(const bench *self, const char *name, const char *text); // null: there is none

// Writes the file and opens it.
document *bench_open(bench *self, const char *name, const char *text);

// Takes in the edits, and the changes on disk, as the window's next frames would.
void bench_settle(bench *self);

void bench_select(bench *self, int lane_index);

#define CONFIG "[config]\nsprite = hull.png\nescapepods = 0\n"
#define POP "[emitter]\ncount = 10\nlife = 1000\n"

int run_edit_tests(void);
int run_file_tests(void);
int run_preview_tests(void);
