// Each test gets a scene: the fleet's assets and a world, which must leave no memory behind.
#pragma once

#include "base/context.h"
#include "base/maths.h"
#include "battle.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MS BRS_MILLISECOND
#define MAX_HEARD 4096
#define MAX_SEEN 2048
#define AT_REST ((brs_pose){0})

typedef struct scene {
  test_log log;
  test_heap heap;
  own_files own;
  char paths[MAX_OWN_FILES][32], texts[MAX_OWN_FILES][1024];
  brs_assets *assets;
  brs_world *world;

  brs_event heard[MAX_HEARD]; // every event since the world was made
  int heard_count;
  brs_event picked[MAX_HEARD];  // by events()
  brs_body handles[MAX_SEEN];   // by look()
  brs_body_info seen[MAX_SEEN]; // likewise
} scene;

int scene_open(void **state);
int scene_close(void **state);
#define scene_test(function) cmocka_unit_test_setup_teardown(function, scene_open, scene_close)

// ---- Assets. Each must load without a word.

void put(scene *s, const char *path, const char *text); // adds or edits a file
const brs_effect *effect_of(scene *s, const char *text);
const brs_hull *hull_of(scene *s, const char *text);
const brs_hull *hull_with(scene *s, const char *text, brs_hull_def def); // from fleet_hull_def
fleet fleet_of(scene *s);

// A file of the tree, as text or bytes. The caller frees it.
char *read_source_file(const char *path, size_t *size);

// ---- Playing

void new_world(scene *s, const brs_world_def *def); // null: the defaults
void run_to(scene *s, double ms);                   // in one step
void run_by(scene *s, double ms, int64_t step_us);

static inline brs_pose at(double x, double y) {
  return (brs_pose){.position = {x, y}};
}

brs_instance play(scene *s, const brs_effect *effect, brs_pose pose, uint32_t seed);
brs_ship blow_up(scene *s, const brs_hull *hull, brs_pose pose, uint32_t seed);

// These two play at the origin of a new world, with seed 1.
brs_instance start_effect(scene *s, const char *text);
brs_ship start_death(scene *s, const char *text);

// ---- Looking

int events(scene *s, brs_event_kind kind); // fills `picked` from `heard`, and returns how many
int look(scene *s, unsigned kinds);        // fills `handles` and `seen`, oldest first, and returns how many
brs_body_info info_of(const scene *s, brs_body body);
uint64_t hash_of_bodies(scene *s, unsigned kinds); // of all that the host can see of them

static inline int64_t particles(const scene *s) {
  return brs_world_count_particles(s->world);
}

static inline brs_world_stats stats(const scene *s) {
  return brs_world_get_stats(s->world);
}

static inline double speed_of(const brs_body_info *body) {
  return brs_length(body->pose.velocity);
}

static inline double degrees_between(double a, double b) {
  return fabs(remainder(a - b, BRS_TAU)) / BRS_DEGREE;
}

static inline double heading_of(brs_vec2 v) {
  return atan2(v.y, v.x);
}

#define assert_at(point, x, y) check_at(point, (brs_vec2){x, y}, #point, __FILE__, __LINE__)

static inline void check_at(brs_vec2 actual, brs_vec2 expected, const char *text, const char *file, int line) {
  check_near(actual.x, expected.x, 1e-6, text, file, line);
  check_near(actual.y, expected.y, 1e-6, text, file, line);
}

// Requires a measure of each body that look() finds, written in terms of `body`, to lie in a range and to fill most of
// it. With `low` equal to `high`, each must be just that.
#define assert_spans(s, kinds, measure, low, high)                                                                     \
  do {                                                                                                                 \
    double least = INFINITY, most = -INFINITY, slack = ((high) - (low)) / 4.0 + 1e-6;                                  \
    for (const brs_body_info *body = (s)->seen, *end = body + look(s, kinds); body < end; body++) {                    \
      assert_between(measure, -1e-6 + (low), 1e-6 + (high));                                                           \
      least = fmin(least, measure);                                                                                    \
      most = fmax(most, measure);                                                                                      \
    }                                                                                                                  \
    assert_near(least, low, slack);                                                                                    \
    assert_near(most, high, slack);                                                                                    \
  } while (0)

// The groups, a file each.
int test_blasts(void);
int test_breakup(void);
int test_budgets(void);
int test_clock(void);
int test_damage(void);
int test_debris(void);
int test_determinism(void);
int test_edits(void);
int test_guest(void);
int test_messages(void);
int test_parts(void);
int test_pods(void);
int test_rays(void);
int test_saves(void);
int test_ships(void);
int test_slabs(void);
int test_snapshots(void);
int test_steps(void);
int test_surfaces(void);
int test_unloading(void);
int test_weapons(void);
