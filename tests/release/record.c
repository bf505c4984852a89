// Writes a release's fixtures into the current folder: a death message, a saved battle, and a picture of each kind of
// its bodies. Run it once, at the release, and copy that release's effects/*.ini and hulls/*.ini beside them.
#include "viewer.h"

#include <brisance/authoring.h>

#include <stdlib.h>

static bool write_file(const char *path, const void *bytes, size_t size) {
  FILE *file = fopen(path, "wb");
  bool is_written = file && fwrite(bytes, 1, size, file) == size;
  return file && fclose(file) == 0 && is_written;
}

static bool record_death(brs_assets *assets) {
  brs_ship_def ship = {
      brs_hull_load(assets, "frigate"), {{120, -45}, 0.75, {8, -3}, 0.25}, 1.5, true, {1, 0.5f, 0.25f, 1}, 77};
  uint8_t message[BRS_DEATH_SIZE];
  brs_death_encode(&(brs_death){ship, 2 * BRS_SECOND, 12345}, message);
  return write_file("death.message", message, sizeof message);
}

// Ends with old wrecks, ships in each stage of dying, a damaged one that lives, and every stock effect just begun.
static void play_battle(brs_assets *assets, brs_world *world) {
  static const struct {
    const char *hull;
    brs_vec2 position;
    int dies_ms;
  } ships[] = {{"cruiser", {-520, -230}, 0},         {"fighter", {-150, -380}, 3000}, {"brood_cruiser", {0, 220}, 1000},
               {"lumen_frigate", {520, 260}, 3500},  {"frigate", {-540, 270}, 4900},  {"cruiser", {420, -200}, 5000},
               {"brood_fighter", {-60, -120}, 5700}, {"frigate", {-260, 60}, 5900}};
  brs_world_set_surfaces(world, &(brs_circle){{-330, -330}, 50}, 1);
  brs_ship living = brs_ship_add(world, brs_hull_load(assets, "frigate"), (brs_pose){.position = {100, -360}});
  brs_ship_damage(world, living, (brs_vec2){100, -360});
  for (uint32_t i = 0; i < sizeof ships / sizeof *ships; i++) {
    brs_death death = {brs_default_ship_def(brs_hull_load(assets, ships[i].hull)), ships[i].dies_ms * BRS_MILLISECOND,
                       i};
    death.ship.pose = (brs_pose){.position = ships[i].position, .angle = i};
    death.ship.mirrored = i % 2;
    brs_death_play(world, &death);
  }
  brs_world_advance(world, 5990 * BRS_MILLISECOND);
  const char *name;
  for (int i = 0; (name = brs_stock_name(BRS_ASSET_EFFECT, i)); i++) {
    brs_instance_def def = brs_default_instance_def(brs_effect_load(assets, name));
    def.pose.position = (brs_vec2){35.0 * i - 700, 450};
    def.scale = 0.25;
    brs_instance_create(world, &def);
  }
  brs_world_advance(world, 10 * BRS_MILLISECOND);
}

static bool record_battle(viewer *view) {
  size_t size = brs_world_save(view->world, NULL, 0);
  void *bytes = malloc(size);
  picture sheet = {0};
  bool ok = bytes && write_file("battle.save", bytes, brs_world_save(view->world, bytes, size)) &&
            picture_create(&sheet, VIEW_WIDTH, BODY_KINDS * VIEW_HEIGHT, (brs_logger){0});
  for (int n = 0; ok && n < BODY_KINDS; n++) {
    ok = viewer_draw_bodies(view, (brs_bytes){bytes, size}, 1 << n) > 0;
    picture_paste(&sheet, &view->seen, 0, n * VIEW_HEIGHT);
  }
  ok = ok && picture_save_png(&sheet, "bodies.png", (brs_logger){0});
  picture_free(&sheet);
  free(bytes);
  return ok;
}

int main(void) {
  headless *context = headless_open(HEADLESS_GL, (brs_logger){0});
  brs_assets *assets = brs_assets_create(NULL);
  viewer view;
  if (!context || !assets || !viewer_open(&view, assets))
    return 1;
  play_battle(assets, view.world);
  brs_world_stats stats = brs_world_get_stats(view.world);
  printf("%d ships, %d instances, %d emissions, %d blasts, %d shards, %d hulks, %d debris, %d pods\n", stats.ships,
         stats.instances, stats.emissions, stats.blasts, stats.shards, stats.hulks, stats.debris, stats.pods);
  bool ok = record_death(assets) && record_battle(&view);
  viewer_close(&view);
  brs_assets_destroy(assets);
  headless_close(context);
  return !ok;
}
