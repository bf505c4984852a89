#include "fleet.h"

#include <math.h>
#include <string.h>

#define PIXELS 32
#define SIZE 256.0

static const text_file files[] = {
    // ---- The names in the reference script
    {"EXP_DESTRUCTION_PLACED.ini", "[emitter]\ncount = 10\nrate = 0\nduration = 0\nlife = 200..400\n"},
    {"EXP_FRIGATE.ini", "[play EXP_DESTRUCTION_PLACED]\nscale = 2\n[light]\nlife = 300\n"
                        "[cue boom]\nstrength = 2\nduration = 100\nradius = 500\n"},
    {"EXP_FRIGATEBREAKUP.ini", "[play EXP_FRIGATE]\nrepeat = 3\ninterval = 30\njitter = 40\nchance = 0.8\n"
                               "scatter = area\n"},
    {"EXP_STARTBREAKUP.ini", "[breakup]\nshards = 12\nfocus = 0.7\nshard_speed = 40..260\nshard_spin = 40..420\n"
                             "shard_life = 1000..3000\nshard_drag = 0.7\nhulk = yes\nhulk_pieces = 3\n"
                             "crossfade = 300\nhulk_speed = 5..11\nhulk_spin = 2..7\nhulk_drag = 0.15\n"
                             "hulk_mass = 120\nsmoulder = 4000\n"},
    {"EXP_CRUISERDEBRIS.ini", "[debris]\ncount = 30\npermanent = yes\nsource = area\nradius = 0\ndirection = 0\n"
                              "spread = 360\nspeed = 20..100 ^2\ndrag = 0.8..1.2\nspin = -360..360\nmass = 1..2\n"
                              "size = 4..10\nstretch = 0\n"},
    {"EXP_PLUMES.ini", "[emitter]\nrate = 100\nduration = 500\nlife = 1000\n"},
    {"EXP_BLASTGLARE.ini", "[glare]\nlife = 400\n"
                           "[shockwave]\nforce = 300\nreach = 0\nspeed = 900\nrandomness = 0.2\n"},
    {"EXP_ANGLED_DEBRIS.ini", "[debris]\ncount = 8\npermanent = no\nlife = 500..1500\nsource = none\nradius = 20\n"
                              "direction = 0\nspread = 360\nspeed = 100..300\ndrag = 1\nspin = 0\nmass = 1\n"
                              "size = 3\nstretch = 40\n"},
    {"escape_pod.ini", "[pods]\ncount = 1\nspeed = 50..90\nlife = 5000..8000\nspread = 100\nsize = 10\nmass = 8\n"
                       "landing_range = 120\ntrail = trail\n"},

    // ---- The battle's
    {"trail.ini", "[emitter]\nrate = 100\nduration = endless\nlife = 500\n"},
    {"hull_breach.ini", "[play trail]\n"},
    {"bomb.ini", "[play EXP_FRIGATE]\n[play EXP_ANGLED_DEBRIS]\ndelay = 20\n[play EXP_BLASTGLARE]\ndelay = 90\n"
                 "scale = 0.7\n"},
    {"warship.ini", "[config]\nescapepods = 3\n"
                    "[explosions]\n1 = 0,128,80,EXP_FRIGATE\n2 = 120,60,200,EXP_FRIGATEBREAKUP\n"
                    "3 = 210,0,0,EXP_STARTBREAKUP\n4 = 270,128,128,EXP_CRUISERDEBRIS\n5 = 400,128,175,EXP_PLUMES\n"
                    "6 = 400,128,128,EXP_BLASTGLARE\n7 = 900,128,128,EXP_ANGLED_DEBRIS\n"
                    "[hulks]\n0 = 0,0,512,256,(emit-256-128-trail)\n1 = 0,256,512,512,(emit-256-400-trail)\n"
                    "[targets]\n0 = 128,64,1,0,trail\n1 = 128,192,1,0,trail\n"},
    {"boat.ini", "[config]\nclassname = fighter\n"
                 "[explosions]\n1 = 0,128,128,bomb\n2 = 30,0,0,EXP_STARTBREAKUP\n[wreckage]\nshards = 4\nhulk = no\n"},
    {NULL, NULL},
};

static const text_file *find(const text_file *file, const char *path) {
  for (; file->path; file++)
    if (strcmp(file->path, path) == 0)
      return file;
  return NULL;
}

static bool open_file(void *user, const char *path, brs_bytes *contents) {
  const text_file *file = user ? find(((const own_files *)user)->items, path) : NULL;
  if (!file)
    file = find(files, path);
  if (file)
    *contents = (brs_bytes){file->text, strlen(file->text)};
  return file != NULL;
}

brs_assets *fleet_assets(own_files *own, brs_allocator allocator, brs_logger logger) {
  return brs_assets_create(&(brs_assets_def){
      .root = "", .allocator = allocator, .logger = logger, .reader = {.open = open_file, .user = own}});
}

static bool is_opaque_pixel(double x, double y) {
  bool is_hole = x >= 12 && x < 16 && y >= 20 && y < 24;
  return y >= 0 && y < PIXELS && fabs(2 * x + 1 - PIXELS) <= y + 1 && !is_hole;
}

bool fleet_is_opaque(brs_vec2 point) {
  return is_opaque_pixel(floor((point.x / SIZE + 0.5) * PIXELS), floor((point.y / SIZE + 0.5) * PIXELS));
}

brs_hull_def fleet_hull_def(const char *path) {
  static uint8_t rgba[PIXELS][PIXELS][4];
  for (int y = 0; y < PIXELS; y++)
    for (int x = 0; x < PIXELS; x++)
      memset(rgba[y][x], is_opaque_pixel(x, y) ? 255 : 0, 4);
  brs_hull_def def = brs_default_hull_def();
  def.path = path;
  def.sprite = (brs_pixels){.rgba = &rgba[0][0][0], .width = PIXELS, .height = PIXELS};
  def.size = (brs_vec2){SIZE, SIZE};
  return def;
}

bool fleet_load(brs_assets *assets, fleet *ships) {
  brs_hull_def warship = fleet_hull_def("warship.ini"), boat = fleet_hull_def("boat.ini");
  warship.hulk = warship.sprite;
  boat.size = (brs_vec2){40, 60};
  boat.nose = BRS_NOSE_RIGHT;
  ships->warship = brs_hull_create(assets, &warship);
  ships->boat = brs_hull_create(assets, &boat);
  ships->trail = brs_effect_load(assets, "trail.ini");
  ships->bomb = brs_effect_load(assets, "bomb.ini");
  return ships->warship && ships->boat && ships->trail && ships->bomb;
}
