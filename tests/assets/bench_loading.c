// Times the loading and playing of hulls with more and more events, and reloads. Each figure is the best of five runs.
#include <brisance/brisance.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define RUNS 5
#define MOST_EVENTS 10000
#define LINE_BYTES 48

static char script[MOST_EVENTS * LINE_BYTES];

static bool open_script(void *user, const char *path, brs_bytes *contents) {
  (void)user;
  *contents = (brs_bytes){script, strlen(script)};
  return strcmp(path, "bench.ini") == 0;
}

// On the stock cruiser's art, with one blast each millisecond after the breakup.
static void write_script(int events) {
  char *end = script + sprintf(script, "[explosions]\n0 = 0,0,0,EXP_STARTBREAKUP\n");
  for (int i = 1; i < events; i++)
    end += sprintf(end, "%d = %d,%d,%d,EXP_DESTRUCTION_PLACED\n", i, i, i * 37 % 256, i * 101 % 256);
}

// Keeps the least processor time that has passed since the last call, in milliseconds.
static void lap(double *best) {
  static clock_t last;
  clock_t now = clock();
  if (best)
    *best = fmin(*best, 1000.0 * (double)(now - last) / CLOCKS_PER_SEC);
  last = now;
}

static void measure(int events) {
  double load = INFINITY, play = INFINITY, idle = INFINITY, edit = INFINITY;
  for (int run = 0; run < RUNS; run++) {
    brs_assets_def def = brs_default_assets_def();
    def.reader.open = open_script;
    brs_assets *assets = brs_assets_create(&def);
    brs_world *world = brs_world_create(assets, NULL);
    write_script(events);
    lap(NULL);
    const brs_hull *hull = brs_hull_load(assets, "bench.ini");
    lap(&load);
    if (!hull) {
      fprintf(stderr, "the hull of %d events was refused\n", events);
      exit(EXIT_FAILURE);
    }
    brs_ship ship = brs_ship_add(world, hull, (brs_pose){0});
    brs_ship_explode(world, ship, 1);
    while (brs_ship_get_state(world, ship) != BRS_SHIP_GONE)
      brs_world_advance(world, BRS_SECOND / 60);
    lap(&play);
    brs_assets_reload(assets);
    lap(&idle);
    write_script(events - 1);
    lap(NULL);
    brs_assets_reload(assets);
    lap(&edit);
    brs_world_destroy(world);
    brs_assets_destroy(assets);
  }
  printf("events=%d load_ms=%.1f play_ms=%.1f reload_ms=%.1f edit_ms=%.1f\n", events, load, play, idle, edit);
}

int main(void) {
  const int counts[] = {17, 1000, 10000};
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
    measure(counts[i]);
  return 0;
}
