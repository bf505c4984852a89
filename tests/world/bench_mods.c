// Plays mods that are made to stop a game, each on a turning ship in a default world, for ten seconds at 60 steps each.
#include <brisance/brisance.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

#define STEPS 600
#define CLUMP "[debris]\nspeed = 0\nradius = 10\nmass = 1000000\n"
#define SLOW_FRONT "force = 1\nreach = 100\nspeed = 10\n"

static const struct {
  const char *name, *text;
} mods[] = {
    {"bodies", "[debris]\ncount = 100000\nrepeat = 20"},
    {"fronts", CLUMP "count = 32000\n[shockwave]\n" SLOW_FRONT "repeat = 500\n"
                     "[shockwave b]\n" SLOW_FRONT "repeat = 10000\ninterval = 20"},
    {"trails", "[emitter]\nrate = 60\nlife = 60000\nrepeat = 10000"},
    {"beams", "[beam]\nrepeat = 10000\nend_effect = laser_burn"},
    {"pods", "[pods]\ncount = 1000\nrepeat = 900\ninterval = 10"},
    {"short_of_heavy", CLUMP "count = 1900\nrepeat = 16\ninterval = 1001\n"
                             "[shockwave]\nforce = 1\nreach = 20\nspeed = 11\nrepeat = 5000\ninterval = 125"},
};

static double ms_since(clock_t start) {
  return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static bool measure(brs_assets *assets, const char *name, const char *text) {
  brs_world *world = brs_world_create(assets, NULL);
  brs_instance_def def = brs_default_instance_def(brs_effect_create(assets, &(brs_effect_def){.text = text}));
  def.ship = brs_ship_add(world, brs_hull_load(assets, "fighter"), (brs_pose){0});
  clock_t start = clock();
  bool plays = brs_instance_create(world, &def).generation != 0;
  double start_ms = ms_since(start), total_ms = 0, slowest_ms = 0;
  for (int step = 0; step < STEPS; step++) {
    start = clock();
    brs_world_advance(world, BRS_SECOND / 60);
    brs_ship_move(world, def.ship, (brs_pose){.angle = 0.02 * step});
    double ms = ms_since(start);
    total_ms += ms;
    slowest_ms = fmax(slowest_ms, ms);
  }
  printf("%s start_ms=%.1f mean_ms=%.2f slowest_ms=%.1f\n", name, start_ms, total_ms / STEPS, slowest_ms);
  brs_world_destroy(world);
  return plays;
}

int main(void) {
  brs_assets *assets = brs_assets_create(NULL);
  bool all_play = true;
  for (size_t i = 0; i < sizeof mods / sizeof *mods; i++)
    all_play &= measure(assets, mods[i].name, mods[i].text);
  brs_assets_destroy(assets);
  return !all_play;
}
