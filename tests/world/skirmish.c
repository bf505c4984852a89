// Half of a skirmish of stock ships, which tests/ports/web/node.test.js also plays through the npm package.
//
// skirmish OUT [IN] plays the first half, or from the save IN the second. It saves to OUT, and prints the hash.
#include <brisance/brisance.h>

#include <inttypes.h>
#include <stdio.h>

static uint8_t bytes[16 << 20];

static void begin(brs_world *world, const brs_hull *hull, const brs_effect *flak) {
  brs_ship_def def = brs_default_ship_def(hull);
  def.pose = (brs_pose){{10, -20}, 0.5, {12, 3}, 0.1};
  def.scale = 1.25;
  def.tint = (brs_color){1, 0.5f, 0.25f, 1};
  def.tag = UINT64_MAX - 1;
  brs_ship ship = brs_ship_create(world, &def);
  brs_hit hit = brs_make_hit(def.pose.position, (brs_vec2){1, 0}, 14);
  brs_ship_hit(world, ship, &hit);
  brs_effect_play(world, flak, (brs_pose){.position = {200, 0}});
  brs_world_advance(world, 250 * BRS_MILLISECOND);
  brs_ship_kill(world, ship, def.pose.position, 7);
}

static bool restore(brs_world *world, const char *path) {
  FILE *file = fopen(path, "rb");
  size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
  return file && fclose(file) == 0 && brs_world_restore(world, bytes, size);
}

static bool save(const brs_world *world, const char *path) {
  size_t size = brs_world_save(world, bytes, sizeof bytes);
  FILE *file = size <= sizeof bytes ? fopen(path, "wb") : NULL;
  bool written = file && fwrite(bytes, 1, size, file) == size;
  return file && fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
  brs_assets *assets = brs_assets_create(NULL);
  const brs_hull *hull = brs_hull_load(assets, "cruiser");
  const brs_effect *flak = brs_effect_load(assets, "flak");
  brs_world *world = brs_world_create(assets, NULL);
  if (argc == 2)
    begin(world, hull, flak);
  bool passed = (argc == 2 || (argc == 3 && restore(world, argv[2]))) && brs_world_advance(world, 2 * BRS_SECOND) &&
                save(world, argv[1]);
  printf("%016" PRIx64 "\n", brs_world_hash(world));
  brs_world_destroy(world);
  brs_assets_destroy(assets);
  return !passed;
}
