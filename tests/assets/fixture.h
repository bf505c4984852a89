// Each test of the loaders gets a fixture: an empty current folder, and assets that must leave no memory behind.
#pragma once

#include "assets/assets.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct fixture {
  char folder[256];
  test_log log;
  test_heap heap;
  brs_assets *assets; // at first, its root is the current folder
  brs_world *world;   // or null
} fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define FIXTURE_TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)

// New assets and an empty log. The fixture fills in the def's allocator and logger.
void start_over(fixture *f, brs_assets_def def);

// The text lasts until the end of the test.
const char *format(const char *pattern, ...) BRS_PRINTF(1, 2);

// `head`, then `count` copies of `line`, in each of which an @ is the copy's number from 0.
const char *repeated(const char *head, const char *line, int count);

// ---- Files. These make any folder that is missing.

void put(const char *path, const char *text);
void put_bytes(const char *path, const void *bytes, size_t size);
void put_picture(const char *path, int width, int height); // opaque, and a TGA whatever it is called
brs_bytes picture_bytes(int width, int height);
const char *contents_of(const char *path);

// ---- Loading. Each clears the log, and the first four fail the test with it if the load fails.

// The start of a hull with art that is quick to load. It is two lines long; the fixture has the picture.
#define SMALL_ART "[config]\nsprite = ship.tga\n"
#define QUICK_FRACTURE "[wreckage]\nfilter = nearest\n" // for a test that loads many hulls
#define BREAKUP_AT_100 "[explosions]\n0 = 100,0,0,EXP_STARTBREAKUP\n"

brs_hull *load_hull(fixture *f, const char *path);
brs_effect *load_effect(fixture *f, const char *path);

// These first save the text as hull.ini or effect.ini, and start over with the current folder as the root.
brs_hull *hull_from(fixture *f, const char *text);
brs_effect *effect_from(fixture *f, const char *text);

// The same, but the load must fail with this among its messages.
#define assert_hull_refused(f, text, message) check_refused(f, BRS_ASSET_HULL, text, message, __FILE__, __LINE__)
#define assert_effect_refused(f, text, message) check_refused(f, BRS_ASSET_EFFECT, text, message, __FILE__, __LINE__)
void check_refused(fixture *f, brs_asset_kind kind, const char *text, const char *message, const char *file, int line);

#define assert_quiet(f) assert_string_equal((f)->log.text, "")

// ---- Playing, in a new world

void new_world(fixture *f);

// The events of that kind in the last step, a line each: "ms x y NAME" for a script's, and "ms name" for the rest.
const char *events_of(const fixture *f, brs_event_kind kind);
int count_events(const fixture *f, brs_event_kind kind);

// Each plays to the end in one step, which must come, and returns its scripted events or its cues.
const char *play_hull(fixture *f, const brs_hull *hull);
const char *play_effect(fixture *f, const brs_effect *effect);

// The groups, a file each.
int test_effects(void);
int test_files(void);
int test_german(void); // in test_typing.c
int test_hulls(void);
int test_inherit(void);
int test_limits(void);
int test_lines(void);
int test_memory(void);
int test_nulls(void);
int test_properties(void);
int test_reload(void);
int test_typing(void);
