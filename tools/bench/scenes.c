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

// The dearest seek of those from 50 ms to a minute, and the dearest as a share of drawing its frame: of them all, and
// of those that have particles.
static void print_seeks(bench *self) {
  const int tries = 5;
  double dearest_ms = 0, share = 0, lit_share = 0;
  for (int64_t time_us = 50 * BRS_MILLISECOND; time_us < 70 * BRS_SECOND; time_us += time_us * 2 / 3) {
    double start_ms = bench_clock_ms();
    for (int i = 0; i < tries; i++)
      seek(self, time_us);
    double seek_ms = (bench_clock_ms() - start_ms) / tries;
    dearest_ms = fmax(dearest_ms, seek_ms);
    double own_share = seek_ms / bench_draw(self);
    share = fmax(share, own_share);
    if (brs_renderer_get_stats(self->renderer).particles > 0)
      lit_share = fmax(lit_share, own_share);
  }
  printf(" seek_ms=%.3f seek_share=%.4f lit_seek_share=%.4f", dearest_ms, share, lit_share);
}

// ---- A fleet, in rows that fill the screen

#define BERTH 520.0 // units from one ship to the next
#define STAGGER_US (2 * BRS_SECOND)
#define SCATTERING 7919 // a prime, so that its multiples visit every ship

static brs_world *create_fleet_world(bench *self) {
  brs_world_def def = brs_default_world_def();
  int ships = self->def.count;
  def.max_ships += ships;
  def.max_instances += 64 * ships;
  def.max_emissions += 256 * ships;
  def.max_debris += 256 * ships;
  def.max_hulks += 8 * ships;
  def.max_pods += 24 * ships;
  def.max_blasts += ships;
  def.max_segments += 256 * ships;
  def.max_events += 8 * ships;
  return brs_world_create(self->assets, &def);
}

static bool set_up_fleet(bench *self) {
  static const char *const names[] = {"cruiser", "lumen_cruiser", "brood_cruiser",
                                      "frigate", "lumen_frigate", "fighter"};
  int count = self->def.count, kinds = self->def.is_mixed ? (int)(sizeof names / sizeof *names) : 1;
  int columns = (int)ceil(sqrt((double)count * self->def.width / self->def.height)), rows = (count - 1) / columns + 1;
  self->camera.center = (brs_vec2){BERTH * (columns - 1) / 2, BERTH * (rows - 1) / 2};
  self->camera.zoom = fmin(self->def.width / (BERTH * columns), self->def.height / (BERTH * rows));
  self->world = create_fleet_world(self);
  self->ships = calloc((size_t)count, sizeof *self->ships);
  if (!self->ships)
    return report_error(self->def.logger, "", "out of memory");
  for (int i = 0; i < count && self->world; i++) {
    brs_hull *hull = brs_hull_load(self->assets, names[i % kinds]);
    if (!hull)
      return false;
    int column = i % columns, row = i / columns;
    self->ships[i] = brs_ship_add(self->world, hull, (brs_pose){{BERTH * column, BERTH * row}, i, {0, 0}, 0});
  }
  return self->world != NULL;
}

static void explode_those_due(bench *self) {
  int64_t count = self->def.count, stride = count % SCATTERING ? SCATTERING : 1;
  for (; self->exploded < count && self->exploded * STAGGER_US / count <= brs_world_time(self->world); self->exploded++)
    brs_ship_explode(self->world, self->ships[self->exploded * stride % count], (uint32_t)self->exploded);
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
  double start_ms = bench_clock_ms();
  brs_world_blast(self->world, &blast);
  brs_world_advance(self->world, BRS_SECOND);
  printf(" blast_ms=%.3f", bench_clock_ms() - start_ms);
}

const bench_scene bench_scenes[] = {
    {"fountain", 100000, 60, 1280, 720, 0, set_up_fountain, NULL, print_fountain},
    {"cruiser", 1, DEATH_STEPS, 1280, 720, DEATH_STEPS, set_up_cruiser, NULL, print_seeks},
    {"fleet", 200, 24, 1920, 1080, DEATH_STEPS, set_up_fleet, explode_those_due, NULL},
    {"debris", 100000, 10, 1280, 720, 100000, set_up_debris, NULL, print_blast},
    {0},
};
