// A model in a folder of its own, for each test of the editing model.
#pragma once

#include "support.h"

#include "editor/model/lanes.h"

typedef struct fixture {
  model model;
  test_log log;
  char *folder;
} fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

// Names are within the folder, which starts with hull.png, an opaque square, and the effect pop.ini.
const char *fixture_path(const fixture *self, const char *name);
void fixture_write(const fixture *self, const char *name, const char *text);
void fixture_write_square(const fixture *self, const char *name, int side);
void assert_file(const fixture *self, const char *name, const char *text); // null: there is none

// Writes the file and opens it.
document *fixture_open(fixture *self, const char *name, const char *text);

// Takes in the edits, and the changes on disk, as the window's next frames would.
void fixture_settle(fixture *self);

void fixture_select(fixture *self, int lane_index);

#define CONFIG "[config]\nsprite = hull.png\nescapepods = 0\n"
#define POP "[emitter]\ncount = 10\nlife = 1000\n"

int run_edit_tests(void);
int run_effect_tests(void);
int run_file_tests(void);
int run_hit_tests(void);
int run_preview_tests(void);
