// Times scenes through the public API, as docs/performance.md describes them.
#pragma once

#include <brisance/brisance.h>

typedef struct bench bench;

typedef struct bench_scene {
  const char *name;
  int count, most; // by default, and at most
  int frames;      // by default; 0: it draws nothing, and needs no OpenGL
  int width, height;
  int steps; // of 1/60 s, among which the frames are spread; 0: a step for each frame
  bool (*set_up)(bench *self);
  void (*step)(bench *self);       // may be null; the game's own calls after each advance
  void (*print_more)(bench *self); // may be null; measures and prints what is the scene's own
} bench_scene;

extern const bench_scene bench_scenes[]; // ends with a null name

typedef struct bench_def {
  const bench_scene *scene;
  int count, frames;
  int width, height;
  double particle_size;
  double zoom; // 0: as the scene has it
  bool is_mixed, is_gles, uses_snapshot;
  brs_render_settings settings;
  const char *shot; // may be null
  brs_logger logger;
} bench_def;

struct bench {
  bench_def def;
  brs_assets *assets;
  brs_world *world;
  brs_renderer *renderer;
  brs_camera camera;
  brs_hull *hull;
  brs_ship *ships; // from malloc, or null
  int exploded;
};

// Prints one line of figures. False after logging why not.
bool bench_run(const bench_def *def);

// As a clock on the wall has it, and as the processor time of all threads, which a busy machine changes less.
typedef struct bench_time {
  double ms, cpu_ms;
} bench_time;

bench_time bench_now(void);
bench_time bench_since(bench_time start);

// Prints " NAME_ms=... NAME_cpu_ms=..." for the median. The times change places.
void bench_print_median(const char *name, bench_time *times, int count);

// Clears, draws, and waits for the picture. Returns the time that took.
bench_time bench_draw(bench *self);
