// All the image tests share one context, one renderer, one effect and one hull, since shaders are slow to compile. A
// test rewrites the files of the two, which are in memory, and they are reloaded.
//
// Each test starts with an empty world, and a frame of 128 x 128 pixels that holds linear light with no bloom, so that
// light can be added up. It fails if it leaves a GL error or a message in the log, or breaks a rule of the strict
// driver.
#pragma once

#include "base/hash.h"
#include "common/headless.h"
#include "strict.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 128

extern struct lab {
  headless *context;
  test_log log;
  test_heap heap; // the renderer's
  brs_assets *assets;
  brs_renderer *renderer;
  brs_effect *effect;
  brs_hull *hull;

  brs_world *world;
  brs_instance_def instance; // what `play` starts
  brs_ship_def ship;         // what `add_ship` adds
  brs_render_settings settings;
  brs_camera camera;
  easel target;
  brs_color background;
  bool is_striped; // with light grey
} lab;

bool open_lab(headless_api api);
void close_lab(void);
void open_context(void); // a new one, with a new renderer, in place of one that is lost
brs_renderer *make_renderer(void);

int set_up(void **state);
int tear_down(void **state);
#define lab_test(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)
#define TEST(name) static void name(void **state __attribute__((unused)))

void use_world(bool y_up, int64_t time_us);
void restore_into_a_new_world(void);                                // with y down
void use_target(int width, int height, GLenum format, int samples); // and a viewport over all of it
void use_stock_settings(void);                                      // and an 8-bit target

// ---- Files. In their text, "; " stands for the end of a line.

// The text lasts until the end of the test.
const char *format(const char *pattern, ...) BRS_PRINTF(1, 2);

// Ends the life of all texts and shots, for a test that makes very many.
void forget(void);

void put_text(const char *path, const char *text);

void put_bytes(const char *path, const void *bytes, size_t size);

typedef uint32_t painter(int x, int y); // 0xRRGGBBAA
void put_picture(const char *path, int width, int height, painter *paint);

// An [emitter] section with these keys. Unless they say otherwise, its particles are white discs 6 wide that never fade
// and launch to the right.
const char *emitter(const char *keys);
const char *labelled_emitter(const char *label, const char *keys);

// Replaces the effect, and leaves the world alone.
void edit_effect(const char *text);

// Empties the world, and plays this effect.
brs_instance play(const char *text);

// Empties the world, and adds a ship 256 units across, with its picture in ship.tga. `config` goes on from its [config]
// section. It has one event, at BREAKUP_MS, whose effect is `death`. The camera zooms out, so it is 64 pixels across.
#define BREAKUP_MS 500
brs_ship add_ship(const char *config, const char *death);

// A ship.tga of four colours, with a hole and a notch; and what each test starts with, a square of mid grey.
uint32_t paint_motley(int x, int y);
uint32_t paint_grey(int x, int y);

// ---- Frames

void advance_to(double ms);
void clear_target(void);
shot draw(void);
shot draw_at(double ms);

// Plays an emitter with these keys, and looks at it then.
shot emitted(double ms, const char *keys);
blob particle(double ms, const char *keys);

// A little of everything, for the tests that compare two frames. Plays it beside a ship that is dying.
void start_medley(brs_vec2 place);
#define MEDLEY_MS 700

// The groups, a file each.
int test_births(void);
int test_books(void);
int test_collisions(void);
int test_colors(void);
int test_compute(void);
int test_culling(void);
int test_detail(void);
int test_families(void);
int test_flares(void);
int test_flashes(void);
int test_forces(void);
int test_frames(void);
int test_guest(void);
int test_hits(void);
int test_keys(void);
int test_layers(void);
int test_light(void);
int test_parts(void);
int test_pictures(void);
int test_ramps(void);
int test_refusals(void);
int test_slabs(void);
int test_setters(void);
int test_state(void);
int test_targets(void);
int test_unloading(void);
int test_weapons(void);
int test_wreckage(void);
