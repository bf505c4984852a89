// Loads a DDS file as an effect's texture and as a ship's art, and plays both.
#include "fuzz.h"
#include "play.h"

#include <string.h>

#define EFFECT "[emitter]\ntexture = art.dds\n[debris]\ntexture = art.dds\ncount = 2\n"
#define HULL                                                                                                           \
  "[config]\nsprite = art.dds\nhulktexture = art.dds\n%s\n"                                                            \
  "[wreckage]\nfilter = nearest\nshards = 6\n"                                                                         \
  "[explosions]\n0 = 10,128,128,crack\n"
#define CRACK "[breakup]\n"

static bool open_file(void *user, const char *path, brs_bytes *contents) {
  bool is_art = strcmp(path, "art.dds") == 0;
  *contents = is_art ? *(const brs_bytes *)user : (brs_bytes){CRACK, strlen(CRACK)};
  return is_art || strcmp(path, "crack.ini") == 0;
}

static void count_errors(void *user, const brs_diagnostic *diagnostic) {
  require(diagnostic->severity != BRS_ERROR || strstr(diagnostic->text, "art.dds"));
  *(int *)user += diagnostic->severity == BRS_ERROR;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 4 || memcmp(data, "DDS ", 4) != 0)
    return 0;
  brs_bytes file = {data, size};
  int errors = 0;
  brs_assets_def def = brs_default_assets_def();
  def.root = "";
  def.logger = (brs_logger){count_errors, &errors};
  def.reader = (brs_file_reader){.open = open_file, .user = &file};
  brs_assets *assets = brs_assets_create(&def);

  brs_effect_def effect_def = brs_default_effect_def();
  effect_def.path = "effect.ini";
  effect_def.text = EFFECT;
  brs_effect *effect = brs_effect_create(assets, &effect_def);
  require(!effect == (errors > 0));
  if (effect) {
    fuzz_play_effect(assets, effect, NULL);
    char text[256];
    snprintf(text, sizeof text, HULL, size % 2 ? "hulkUVstart = 0\nhulkUVend = 15" : "");
    brs_hull_def hull_def = brs_default_hull_def();
    hull_def.path = "hull.ini";
    hull_def.text = text;
    brs_hull *hull = brs_hull_create(assets, &hull_def); // refused if the picture is wholly clear
    require(!hull == (errors > 0));
    if (hull)
      fuzz_play_hull(assets, hull, NULL);
  }
  brs_assets_destroy(assets);
  return 0;
}
