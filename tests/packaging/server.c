// A dedicated server: plays a death with no OpenGL, and succeeds if it leaves a hulk.
#include <brisance/brisance.h>

int main(void) {
  brs_assets *assets = brs_assets_create(NULL);
  brs_world *world = brs_world_create(assets, NULL);
  brs_ship_explode(world, brs_ship_add(world, brs_hull_load(assets, "cruiser"), (brs_pose){0}), 1);
  brs_world_advance(world, 10 * BRS_SECOND);
  int hulks = brs_world_get_stats(world).hulks;
  brs_world_destroy(world);
  brs_assets_destroy(assets);
  return hulks > 0 ? 0 : 1;
}
