#include "bench/bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/headless.h"
#include "common/picture.h"
#include "common/report.h"
#include "system/system.h"

#define WARM_UP_FRAMES 2 // after the first

typedef struct figures {
  bench_time *frame_times, *prepare_times;
  int frames, steps;
  bench_time start;  // of the renderer: its creation, the preload and a first frame
  bench_time update; // in all
  brs_render_stats most;
} figures;

static double wall_ms(void) {
  return (double)g_get_monotonic_time() / 1e3;
}

// The processor's clock is the slower to read, so that is done outside the wall's interval.
bench_time bench_now(void) {
  double cpu_ms = system_cpu_ms();
  return (bench_time){wall_ms(), cpu_ms};
}

bench_time bench_since(bench_time start) {
  double ms = wall_ms() - start.ms;
  return (bench_time){ms, system_cpu_ms() - start.cpu_ms};
}

static void add_since(bench_time *total, bench_time start) {
  bench_time more = bench_since(start);
  total->ms += more.ms;
  total->cpu_ms += more.cpu_ms;
}

static void print_mean(const char *name, bench_time total, int count) {
  printf(" %s_ms=%.5f %s_cpu_ms=%.5f", name, total.ms / count, name, total.cpu_ms / count);
}

static int compare_times(const void *a, const void *b) {
  double first = ((const bench_time *)a)->ms, second = ((const bench_time *)b)->ms;
  return (first > second) - (first < second);
}

static int compare_cpu_times(const void *a, const void *b) {
  double first = ((const bench_time *)a)->cpu_ms, second = ((const bench_time *)b)->cpu_ms;
  return (first > second) - (first < second);
}

// The one at that place in each clock's own order.
static void print_ranked(const char *name, bench_time *times, int count, int place) {
  qsort(times, (size_t)count, sizeof *times, compare_times);
  double ms = times[place].ms;
  qsort(times, (size_t)count, sizeof *times, compare_cpu_times);
  print_mean(name, (bench_time){ms, times[place].cpu_ms}, 1);
}

void bench_print_median(const char *name, bench_time *times, int count) {
  print_ranked(name, times, count, count / 2);
}

// Keeps count of the bytes that the engine holds. Each block has its size before it.
static void *allocate(void *user, size_t size) {
  max_align_t *block = malloc(sizeof *block + size);
  if (!block)
    return NULL;
  *(size_t *)user += *(size_t *)block = size;
  return block + 1;
}

static void release(void *user, void *memory) {
  max_align_t *block = (max_align_t *)memory - 1;
  *(size_t *)user -= *(size_t *)block;
  free(block);
}

static void draw_prepared(bench *self) {
  glClear(GL_COLOR_BUFFER_BIT);
  brs_draw_wreckage(self->renderer);
  brs_draw_ships(self->renderer);
  brs_draw_effects(self->renderer);
  glFinish();
}

bench_time bench_draw(bench *self) {
  bench_time start = bench_now();
  brs_render_prepare(self->renderer, self->world, &self->camera);
  draw_prepared(self);
  return bench_since(start);
}

static bool play_step(bench *self, bool is_drawn, figures *out) {
  bench_time start = bench_now();
  brs_world_advance_seconds(self->world, 1.0 / 60);
  if (self->def.scene->step)
    self->def.scene->step(self);
  add_since(&out->update, start);
  if (!is_drawn)
    return true;
  bench_time updated = bench_now();
  if (!brs_render_prepare(self->renderer, self->world, &self->camera))
    return false;
  out->prepare_times[out->frames] = bench_since(updated);
  draw_prepared(self);
  out->frame_times[out->frames++] = bench_since(start);
  brs_render_stats stats = brs_renderer_get_stats(self->renderer);
  out->most.draws = stats.draws > out->most.draws ? stats.draws : out->most.draws;
  out->most.particles = stats.particles > out->most.particles ? stats.particles : out->most.particles;
  return true;
}

static bool play(bench *self, figures *out) {
  int frames = self->def.frames;
  out->steps = self->def.scene->steps > frames ? self->def.scene->steps : frames;
  for (int i = 0; frames > 0 && i < WARM_UP_FRAMES; i++)
    bench_draw(self);
  for (int64_t step = 0; step < out->steps; step++) {
    bool is_due = 2 * (step + 1) * frames >= (2 * (int64_t)out->frames + 1) * out->steps;
    if (!play_step(self, is_due && out->frames < frames, out))
      return false;
  }
  return true;
}

static void print_figures(bench *self, figures *seen, size_t bytes) {
  const bench_def *def = &self->def;
  printf("brisance %s n=%d", def->scene->name, def->count);
  print_mean("update", seen->update, seen->steps);
  if (seen->frames > 0) {
    bench_print_median("prepare", seen->prepare_times, seen->frames);
    bench_print_median("frame", seen->frame_times, seen->frames);
    print_ranked("slowest", seen->frame_times, seen->frames, seen->frames - 1);
    print_mean("start", seen->start, 1);
    printf(" draws=%d particles=%" PRId64, seen->most.draws, seen->most.particles);
  }
  printf(" evicted=%" PRIu64 " bytes=%zu", brs_world_get_stats(self->world).evicted, bytes);
  if (def->scene->print_more)
    def->scene->print_more(self);
  if (seen->frames > 0)
    printf(" renderer=\"%s\"", (const char *)glGetString(GL_RENDERER));
  putchar('\n');
}

static bool save_shot(const bench_def *def, const target *screen) {
  picture shot;
  if (!picture_create(&shot, screen->width, screen->height, def->logger))
    return false;
  target_read(screen, shot.rgba);
  bool is_saved = picture_save_png(&shot, def->shot, def->logger);
  picture_free(&shot);
  return is_saved;
}

static bool set_up(bench *self, brs_allocator allocator) {
  brs_assets_def assets = brs_default_assets_def();
  assets.allocator = allocator;
  assets.logger = self->def.logger;
  self->assets = brs_assets_create(&assets);
  self->camera = brs_default_camera(self->def.width, self->def.height);
  return self->assets && self->def.scene->set_up(self);
}

static bool start_renderer(bench *self, figures *out) {
  if (self->def.zoom > 0)
    self->camera.zoom = self->def.zoom;
  glClearColor(0, 0, 0, 1);
  bench_time start = bench_now();
  brs_renderer_def renderer = brs_default_renderer_def(headless_load);
  self->renderer = brs_renderer_create(self->assets, &renderer);
  if (!self->renderer)
    return false;
  brs_renderer_configure(self->renderer, &self->def.settings);
  if (!brs_renderer_preload(self->renderer, &self->camera))
    return false;
  bench_draw(self);
  out->start = bench_since(start);
  return true;
}

// With no screen, nothing is drawn.
static bool run_on(const bench_def *def, const target *screen) {
  size_t bytes = 0;
  bench self = {.def = *def};
  figures seen = {.frame_times = calloc(2 * (size_t)def->frames + 1, sizeof *seen.frame_times)};
  if (!seen.frame_times)
    return report_error(def->logger, "", "out of memory");
  seen.prepare_times = seen.frame_times + def->frames;
  bool is_done = set_up(&self, (brs_allocator){allocate, release, &bytes}) &&
                 (!screen || start_renderer(&self, &seen)) && play(&self, &seen) &&
                 (!screen || !def->shot || save_shot(def, screen));
  if (is_done)
    print_figures(&self, &seen, bytes);
  free(seen.frame_times);
  free(self.ships);
  brs_renderer_destroy(self.renderer);
  brs_world_destroy(self.world);
  brs_assets_destroy(self.assets);
  return is_done;
}

bool bench_run(const bench_def *def) {
  if (def->frames == 0)
    return run_on(def, NULL);
  headless *context = headless_open(def->is_gles ? HEADLESS_GLES : HEADLESS_GL, def->logger);
  if (!context)
    return false;
  target screen;
  bool is_done = target_create(&screen, def->width, def->height)
                     ? run_on(def, &screen)
                     : report_error(def->logger, "", "the driver cannot draw %dx%d pixels", def->width, def->height);
  target_destroy(&screen);
  headless_close(context);
  return is_done;
}
