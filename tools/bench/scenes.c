#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/bench.h"
#include "common/report.h"

#define DEATH_STEPS 240

// From a copy of the text, as from any file.
static brs_effect *effect_from(bench *self, const char *text) {
  brs_effect_def def = brs_default_effect_def();
  def.name = self->def.scene->name;
  def.text = text;
  return brs_effect_create(self->assets, &def);
}

// ---- The fountain: the workload that the peers run

// They add plain numbers, with no colour space. ffbc59 is their (1, 0.5, 0.1) as linear light.
#define FOUNTAIN                                                                                                       \
  "[emitter]\nrate = %.1f\nlife = 2000\nspeed = 50..300\nbraking = 20\nsize = %g\ncolor = ffbc59\nalpha = 1, 0\n"

static bool set_up_fountain(bench *self) {
  const int64_t filling_us = 2100 * BRS_MILLISECOND;
  char text[sizeof FOUNTAIN + 64];
  snprintf(text, sizeof text, FOUNTAIN, self->def.count / 2.0, self->def.particle_size);
  brs_effect *fountain = effect_from(self, text);
  self->world = brs_world_create(self->assets, NULL);
  if (!fountain || !self->world)
    return false;
  self->def.settings.bloom = 0;
  self->def.settings.linear = true;
  brs_effect_play(self->world, fountain, (brs_pose){0});
  return brs_world_advance(self->world, filling_us);
}

static void print_fountain(bench *self) {
  printf(" size=%g live=%" PRId64, self->def.particle_size, brs_world_count_particles(self->world));
}

// ---- One cruiser

static void seek(bench *self, int64_t time_us) {
  brs_world_reset(self->world);
  brs_ship_explode(self->world, brs_ship_add(self->world, self->hull, (brs_pose){0}), 1);
  brs_world_advance(self->world, time_us);
}

// Its fire and smoke fill the height of the screen.
static bool set_up_cruiser(bench *self) {
  self->hull = brs_hull_load(self->assets, "cruiser");
  self->world = brs_world_create(self->assets, NULL);
  if (!self->hull || !self->world)
    return false;
  self->camera.zoom = self->def.height / (2 * brs_hull_get_info(self->hull).reach);
  seek(self, 0);
  return true;
}

// Just after the breakup, when a death shows the most kinds of thing.
static bool set_up_start(bench *self) {
  if (!set_up_cruiser(self))
    return false;
  while (brs_world_get_stats(self->world).shards == 0 && brs_world_time(self->world) < 10 * BRS_SECOND)
    brs_world_advance(self->world, 200 * BRS_MILLISECOND);
  return true;
}

// The dearest seek of those from 50 ms to a minute, and the dearest as a share of drawing its frame: of them all, and
// of those that have particles.
static void print_seeks(bench *self) {
  const int tries = 5;
  double dearest_ms = 0, share = 0, lit_share = 0;
  for (int64_t time_us = 50 * BRS_MILLISECOND; time_us < 70 * BRS_SECOND; time_us += time_us * 2 / 3) {
    bench_time start = bench_now();
    for (int i = 0; i < tries; i++)
      seek(self, time_us);
    double seek_ms = bench_since(start).ms / tries;
    dearest_ms = fmax(dearest_ms, seek_ms);
    double own_share = seek_ms / bench_draw(self).ms;
    share = fmax(share, own_share);
    if (brs_renderer_get_stats(self->renderer).particles > 0)
      lit_share = fmax(lit_share, own_share);
  }
  printf(" seek_ms=%.3f seek_share=%.4f lit_seek_share=%.4f", dearest_ms, share, lit_share);
}

// ---- A fleet, in rows that fill the screen

#define BERTH 520.0 // units from one ship to the next
#define CROWDED_BERTH 200.0
#define STILL_SEGMENTS 256 // of path, for each ship and all that is on it
#define STAGGER_US (2 * BRS_SECOND)
#define SCATTERING 7919 // a prime, so that its multiples visit every ship

static brs_world *create_fleet_world(bench *self, int segments_each) {
  brs_world_def def = brs_default_world_def();
  int ships = self->def.count;
  def.max_ships += ships;
  def.max_instances += 64 * ships;
  def.max_emissions += 256 * ships;
  def.max_debris += 256 * ships;
  def.max_hulks += 8 * ships;
  def.max_pods += 24 * ships;
  def.max_blasts += ships;
  def.max_segments += segments_each * ships;
  def.max_events += 8 * ships;
  return brs_world_create(self->assets, &def);
}

static bool line_up(bench *self, brs_world *world, double berth) {
  static const char *const names[] = {"cruiser", "lumen_cruiser", "brood_cruiser",
                                      "frigate", "lumen_frigate", "fighter"};
  int count = self->def.count, kinds = self->def.is_mixed ? (int)(sizeof names / sizeof *names) : 1;
  int columns = (int)ceil(sqrt((double)count * self->def.width / self->def.height)), rows = (count - 1) / columns + 1;
  self->camera.center = (brs_vec2){berth * (columns - 1) / 2, berth * (rows - 1) / 2};
  self->camera.zoom = fmin(self->def.width / (berth * columns), self->def.height / (berth * rows));
  self->world = world;
  self->ships = calloc((size_t)count, sizeof *self->ships);
  if (!self->ships)
    return report_error(self->def.logger, "", "out of memory");
  for (int i = 0; i < count && self->world; i++) {
    brs_hull *hull = brs_hull_load(self->assets, names[i % kinds]);
    if (!hull)
      return false;
    int column = i % columns, row = i / columns;
    self->ships[i] = brs_ship_add(self->world, hull, (brs_pose){{berth * column, berth * row}, i, {0, 0}, 0});
  }
  return self->world != NULL;
}

static bool set_up_fleet(bench *self) {
  return line_up(self, create_fleet_world(self, STILL_SEGMENTS), BERTH);
}

// Each blast reaches the wreckage of many neighbours.
static bool set_up_crowd(bench *self) {
  return line_up(self, create_fleet_world(self, STILL_SEGMENTS), CROWDED_BERTH);
}

static void explode_those_due(bench *self) {
  int64_t count = self->def.count, stride = count % SCATTERING ? SCATTERING : 1;
  for (; self->exploded < count && self->exploded * STAGGER_US / count <= brs_world_time(self->world); self->exploded++)
    brs_ship_explode(self->world, self->ships[self->exploded * stride % count], (uint32_t)self->exploded);
}

// ---- A rollback, once a fleet has died in a world of the default size

#define SNAPSHOTS 8
#define ROLLBACKS 15

static bool set_up_rollback(bench *self) {
  brs_world_limits limits = brs_default_world_limits();
  limits.max_snapshots = SNAPSHOTS;
  return line_up(self,
                 self->def.uses_snapshot ? brs_world_create_with(self->assets, NULL, &limits)
                                         : brs_world_create(self->assets, NULL),
                 BERTH);
}

static size_t keep(bench *self, int turn, void *bytes, size_t capacity) {
  if (!self->def.uses_snapshot)
    return brs_world_save(self->world, bytes, capacity);
  brs_world_take_snapshot(self->world, turn % SNAPSHOTS);
  return brs_world_get_stats(self->world).bytes / (SNAPSHOTS + 1);
}

static void play_steps(bench *self, int steps) {
  for (int i = 0; i < steps; i++)
    brs_world_advance(self->world, BRS_SECOND / 60);
}

// Each turn saves, plays four steps, takes them back, and plays one. The first turns only warm each slot.
static void print_rollback(bench *self) {
  const int steps_back = 4;
  size_t capacity = 2 * brs_world_save(self->world, NULL, 0), size = 0;
  void *bytes = malloc(capacity);
  bench_time saves[SNAPSHOTS + ROLLBACKS], restores[SNAPSHOTS + ROLLBACKS];
  uint64_t hash = 0;
  for (int turn = 0; turn < SNAPSHOTS + ROLLBACKS; turn++) {
    play_steps(self, 1);
    hash = brs_world_hash(self->world);
    bench_time start = bench_now();
    size = keep(self, turn, bytes, capacity);
    saves[turn] = bench_since(start);
    play_steps(self, steps_back);
    start = bench_now();
    if (self->def.uses_snapshot)
      brs_world_roll_back(self->world, turn % SNAPSHOTS);
    else
      brs_world_restore(self->world, bytes, size);
    restores[turn] = bench_since(start);
  }
  bench_print_median("save", saves + SNAPSHOTS, ROLLBACKS);
  bench_print_median("restore", restores + SNAPSHOTS, ROLLBACKS);
  printf(" saved_bytes=%zu restored=%d", size, brs_world_hash(self->world) == hash);
  free(bytes);
}

// ---- A battle: living, damaged ships that circle their berths with their engines on, and fire at each other

#define CIRCLE 120.0
#define LAP_SECONDS 8.0
#define RELOAD_STEPS 30
#define TURNING_SEGMENTS 2048

static void mount(bench *self, brs_ship ship, const char *effect, brs_pose place) {
  brs_instance_def def = brs_default_instance_def(brs_effect_load(self->assets, effect));
  def.ship = ship;
  def.pose = place;
  brs_instance_create(self->world, &def);
}

static void fly_and_fire(bench *self) {
  const double spin = 2 * BRS_PI / LAP_SECONDS, dt = 1.0 / 60;
  int count = self->def.count, step = (int)((brs_world_time(self->world) * 60 + BRS_SECOND / 2) / BRS_SECOND);
  for (int i = 0; i < count; i++) {
    brs_pose pose = brs_ship_get_pose(self->world, self->ships[i]);
    pose.velocity = brs_launch(pose.angle - BRS_PI / 2 + spin * dt / 2, CIRCLE * spin);
    pose.spin = spin;
    brs_ship_move(self->world, self->ships[i], pose);
    if ((step + i) % RELOAD_STEPS != 0)
      continue;
    mount(self, self->ships[i], "muzzle_flash", (brs_pose){.position = {0, -60}, .angle = -BRS_PI / 2});
    mount(self, self->ships[(i + step) % count], "impact", (brs_pose){brs_launch(step, 30), step, {0, 0}, 0});
  }
}

static bool set_up_battle(bench *self) {
  const int wounds = 3, warm_up_steps = 120;
  if (!line_up(self, create_fleet_world(self, TURNING_SEGMENTS), BERTH))
    return false;
  for (int i = 0; i < self->def.count; i++) {
    brs_vec2 at = brs_ship_get_pose(self->world, self->ships[i]).position;
    for (int n = 0; n < wounds; n++) {
      brs_vec2 side = brs_launch(i + n, 60);
      brs_ship_damage(self->world, self->ships[i], (brs_vec2){at.x + side.x, at.y + side.y});
    }
    for (int side = -1; side <= 1; side += 2)
      mount(self, self->ships[i], "engine_plume", (brs_pose){.position = {30 * side, 135}, .angle = -BRS_PI / 2});
  }
  for (int i = 0; i < warm_up_steps; i++) {
    brs_world_advance_seconds(self->world, 1.0 / 60);
    fly_and_fire(self);
  }
  return true;
}

// ---- Resting debris, in patches of one density. The camera sees the first of them.

#define PATCH_PIECES 1000
#define PATCH_SIDE 1000.0
#define PATCH "[debris]\ncount = 1000\nradius = 500\nspeed = 10\n"

static bool set_up_debris(bench *self) {
  int patches = (self->def.count - 1) / PATCH_PIECES + 1, columns = (int)ceil(sqrt(patches));
  brs_world_def def = brs_default_world_def();
  def.max_debris = self->def.count = patches * PATCH_PIECES;
  brs_effect *patch = effect_from(self, PATCH);
  self->world = brs_world_create(self->assets, &def);
  if (!patch || !self->world)
    return false;
  for (int i = 0; i < patches; i++) {
    int column = i % columns, row = i / columns;
    brs_effect_play(self->world, patch, (brs_pose){.position = {PATCH_SIDE * column, PATCH_SIDE * row}});
    brs_world_advance(self->world, 1);
  }
  return brs_world_advance(self->world, 10 * BRS_SECOND);
}

static void print_blast(bench *self) {
  brs_blast_def blast = brs_default_blast_def((brs_vec2){0, 0}, 300);
  bench_time start = bench_now();
  brs_world_blast(self->world, &blast);
  brs_world_advance(self->world, BRS_SECOND);
  printf(" blast_ms=%.3f", bench_since(start).ms);
}

#define MOST_PIECES 40000000
#define MOST_SHIPS 10000

const bench_scene bench_scenes[] = {
    {"fountain", 100000, MOST_PIECES, 60, 1280, 720, 0, set_up_fountain, NULL, print_fountain},
    {"cruiser", 1, 1, DEATH_STEPS, 1280, 720, DEATH_STEPS, set_up_cruiser, NULL, print_seeks},
    {"start", 1, 1, 1, 1280, 720, 0, set_up_start, NULL, NULL},
    {"fleet", 200, MOST_SHIPS, 24, 1920, 1080, DEATH_STEPS, set_up_fleet, explode_those_due, NULL},
    {"battle", 200, MOST_SHIPS, 24, 1920, 1080, 120, set_up_battle, fly_and_fire, NULL},
    {"crowd", 1000, MOST_SHIPS, 0, 1920, 1080, DEATH_STEPS, set_up_crowd, explode_those_due, NULL},
    {"rollback", 420, 512, 0, 1920, 1080, 600, set_up_rollback, explode_those_due, print_rollback},
    {"debris", 100000, MOST_PIECES, 10, 1280, 720, 100000, set_up_debris, NULL, print_blast},
    {0},
};
