#include "bench/bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "common/headless.h"
#include "common/picture.h"
#include "common/report.h"

#define WARM_UP_FRAMES 3

typedef struct figures {
  double *frames_ms;
  int frames, steps;
  double update_ms, prepare_ms; // totals
  brs_render_stats most;
} figures;

double bench_clock_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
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

double bench_draw(bench *self) {
  double start_ms = bench_clock_ms();
  brs_render_prepare(self->renderer, self->world, &self->camera);
  draw_prepared(self);
  return bench_clock_ms() - start_ms;
}

static bool play_step(bench *self, bool is_drawn, figures *out) {
  double start_ms = bench_clock_ms();
  brs_world_advance_seconds(self->world, 1.0 / 60);
  if (self->def.scene->step)
    self->def.scene->step(self);
  double updated_ms = bench_clock_ms();
  out->update_ms += updated_ms - start_ms;
  if (!is_drawn)
    return true;
  if (!brs_render_prepare(self->renderer, self->world, &self->camera))
    return false;
  out->prepare_ms += bench_clock_ms() - updated_ms;
  draw_prepared(self);
  out->frames_ms[out->frames++] = bench_clock_ms() - start_ms;
  brs_render_stats stats = brs_renderer_get_stats(self->renderer);
  out->most.draws = stats.draws > out->most.draws ? stats.draws : out->most.draws;
  out->most.particles = stats.particles > out->most.particles ? stats.particles : out->most.particles;
  return true;
}

static bool play(bench *self, figures *out) {
  int frames = self->def.frames;
  out->steps = self->def.scene->steps > frames ? self->def.scene->steps : frames;
  for (int i = 0; i < WARM_UP_FRAMES; i++)
    bench_draw(self);
  for (int64_t step = 0; step < out->steps; step++) {
    bool is_due = 2 * (step + 1) * frames >= (2 * (int64_t)out->frames + 1) * out->steps;
    if (!play_step(self, is_due && out->frames < frames, out))
      return false;
  }
  return true;
}

static int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_figures(bench *self, figures *seen, size_t bytes) {
  const bench_def *def = &self->def;
  qsort(seen->frames_ms, (size_t)seen->frames, sizeof *seen->frames_ms, compare_times);
  printf("brisance %s n=%d frame_ms=%.3f update_ms=%.5f prepare_ms=%.3f slowest_ms=%.3f draws=%d particles=%" PRId64
         " evicted=%" PRIu64 " bytes=%zu",
         def->scene->name, def->count, seen->frames_ms[seen->frames / 2], seen->update_ms / seen->steps,
         seen->prepare_ms / seen->frames, seen->frames_ms[seen->frames - 1], seen->most.draws, seen->most.particles,
         brs_world_get_stats(self->world).evicted, bytes);
  if (def->scene->print_more)
    def->scene->print_more(self);
  printf(" renderer=\"%s\"\n", (const char *)glGetString(GL_RENDERER));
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
  if (!self->assets || !self->def.scene->set_up(self))
    return false;
  if (self->def.zoom > 0)
    self->camera.zoom = self->def.zoom;
  brs_renderer_def renderer = brs_default_renderer_def(headless_load);
  self->renderer = brs_renderer_create(self->assets, &renderer);
  if (!self->renderer)
    return false;
  brs_renderer_configure(self->renderer, &self->def.settings);
  return brs_renderer_preload(self->renderer, &self->camera);
}

static bool run_on(const bench_def *def, const target *screen) {
  size_t bytes = 0;
  bench self = {.def = *def};
  figures seen = {.frames_ms = calloc((size_t)def->frames, sizeof *seen.frames_ms)};
  if (!seen.frames_ms)
    return report_error(def->logger, "", "out of memory");
  glClearColor(0, 0, 0, 1);
  bool is_done = set_up(&self, (brs_allocator){allocate, release, &bytes}) && play(&self, &seen) &&
                 (!def->shot || save_shot(def, screen));
  if (is_done)
    print_figures(&self, &seen, bytes);
  free(seen.frames_ms);
  free(self.ships);
  brs_renderer_destroy(self.renderer);
  brs_world_destroy(self.world);
  brs_assets_destroy(self.assets);
  return is_done;
}

bool bench_run(const bench_def *def) {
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
