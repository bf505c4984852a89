// Times scenes through the public API, as docs/performance.md describes them.
#pragma once

#include <brisance/brisance.h>

typedef struct bench bench;

typedef struct bench_scene {
  const char *name;
  int count, frames; // by default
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
  bool is_mixed, is_gles;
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

double bench_clock_ms(void);

// Clears, draws, and waits for the picture. Returns the time that took.
double bench_draw(bench *self);
