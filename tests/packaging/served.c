// Plays a death of each stock hull, and prints the world's hash. Given a folder, it serves the stock files from there,
// with the reader of the embedding guide.
#include "embedding.h"

#include <brisance/authoring.h>

#include <inttypes.h>

int main(int argc, char **argv) {
  assets = argc > 1 ? assets_with_stock_in(argv[1]) : assets_that_report_to(stderr);
  world = brs_world_create(assets, NULL);
  const char *name;
  for (int i = 0; (name = brs_stock_name(BRS_ASSET_HULL, i)); i++)
    if (!brs_ship_explode(world, brs_ship_add(world, brs_hull_load(assets, name), (brs_pose){0}), 1))
      return 1;
  brs_world_advance(world, 2 * BRS_SECOND);
  printf("%016" PRIx64 "\n", brs_world_hash(world));
  stop();
  return 0;
}
