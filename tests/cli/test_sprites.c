// `new` on pictures as they come, and the hull keys that it writes for them.
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <brisance/authoring.h>
#include <stb_image_write.h>
#ifdef HAVE_WEBP
#include <webp/encode.h>
#endif

#include "common/atomic_file.h"
#include "common/path.h"
#include "common/picture.h"
#include "program.h"

static const brs_logger quiet = {0};

static picture load(const char *path) {
  picture image;
  assert_true(picture_load(&image, path, quiet));
  keep(image.rgba);
  return image;
}

static picture blank(int width, int height, const uint8_t rgba[4]) {
  picture image = {keep(malloc(4 * (size_t)width * (size_t)height)), width, height};
  for (int i = 0; i < width * height; i++)
    memcpy(image.rgba + 4 * i, rgba, 4);
  return image;
}

static const uint8_t clear[4] = {0}, steel[4] = {150, 160, 180, 255};

static void save(picture image, const char *path) {
  assert_true(picture_save_png(&image, path, quiet));
}

// A hard-edged triangle, nose up.
static void draw_dart(picture image, brs_rect box, const uint8_t rgba[4]) {
  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      if (fabs(x + 0.5 - box.width / 2.0) <= (y + 1.0) / box.height * box.width / 2)
        memcpy(picture_at(&image, box.x + x, box.y + y), rgba, 4);
}

static picture flatten(picture ship, const uint8_t backdrop[4]) {
  picture flat = blank(ship.width, ship.height, backdrop);
  for (int i = 0; i < 4 * ship.width * ship.height; i++)
    if (i % 4 < 3)
      flat.rgba[i] = (uint8_t)((ship.rgba[i] * ship.rgba[i | 3] + flat.rgba[i] * (255 - ship.rgba[i | 3]) + 127) / 255);
  return flat;
}

static picture render(const char *hull, const char *ms, const char *size, const char *extent, const char *layers) {
  succeed("render", hull, "--at", ms, "--size", size, "--extent", extent, "--layers", layers, "--background",
          "transparent", "-o", "frame.png");
  return load("frame.png");
}

static void stock_and_sample_sprites_are_left_as_they_are(void **state) {
  (void)state;
  glob_t found;
  assert_int_equal(glob(SOURCE_DIR "/hulls/*.png", 0, NULL, &found), 0);
  assert_int_equal(glob(keep(format_text("%s/*.png", test_sample("sprites"))), GLOB_APPEND, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    const char *path = found.gl_pathv[i];
    if (!strstr(path, "_hulk.png") && !strstr(path, "_wrecks.png") && !strstr(path, "_damage.png")) {
      save(load(path), "ship.png");
      assert_string_equal(assert_outcome(run("new", "ship.png", "--force"), 0, "").err, "");
    }
  }
  globfree(&found);
}

static void a_backdrop_is_keyed_out_in_a_copy_and_leaves_no_fringe(void **state) {
  (void)state;
  picture ship = load(SOURCE_DIR "/hulls/frigate.png");
  const uint8_t backdrops[][4] = {{255, 0, 255, 255}, {255, 255, 255, 255}, {192, 192, 192, 255}};
  for (int i = 0; i < 6; i++) {
    picture flat = flatten(ship, backdrops[i / 2]);
    const char *name = i % 2 ? "ship.jpg" : "ship.png";
    if (i % 2)
      assert_true(stbi_write_jpg(name, flat.width, flat.height, 4, flat.rgba, 85));
    else
      save(flat, name);
    picture before = load(name);
    assert_outcome(run("new", name, "--force"), 0, "is keyed out in a copy, ship-keyed.png");
    assert_memory_equal(load(name).rgba, before.rgba, 4 * (size_t)ship.width * (size_t)ship.height);
    assert_non_null(strstr(read_text("ship.ini"), "\nsprite = ship-keyed.png\n"));

    picture keyed = load("ship-keyed.png");
    int area = 0, wrong = 0, pink = 0;
    for (int k = 0; k < 4 * ship.width * ship.height; k += 4) {
      const uint8_t *pixel = keyed.rgba + k;
      area += ship.rgba[k + 3] > 128;
      wrong += abs(pixel[3] - ship.rgba[k + 3]) > 160;
      pink += pixel[3] > 64 && pixel[0] > pixel[1] + 40 && pixel[2] > pixel[1] + 40;
    }
    assert_between(wrong, 0, 0.02 * area);
    assert_between(pink, 0, 0.001 * area);
    assert_int_equal(remove("ship-keyed.png"), 0);
  }
  assert_string_equal(assert_outcome(run("new", "ship.jpg", "--force", "--as-is"), 0, "").err, "");
  assert_string_equal(list_folder("."), "ship.ini ship.jpg ship.png ");
}

static void a_hole_shows_through_a_key_colour_but_white_paint_stays(void **state) {
  (void)state;
  const uint8_t backdrops[][4] = {{255, 0, 255, 255}, {255, 255, 255, 255}};
  for (int is_white = 0; is_white < 2; is_white++) {
    picture image = blank(64, 64, backdrops[is_white]);
    draw_dart(image, (brs_rect){2, 2, 60, 60}, steel);
    draw_dart(image, (brs_rect){24, 36, 16, 16}, backdrops[is_white]);
    save(image, "ship.png");
    succeed("new", "ship.png", "--force");
    picture keyed = load("ship-keyed.png");
    assert_int_equal(picture_at(&keyed, 32, 48)[3], is_white ? 255 : 0);
    assert_memory_equal(picture_at(&keyed, 32, 61), steel, 4);
    assert_int_equal(remove("ship-keyed.png"), 0);
  }
}

static void a_framed_tile_is_not_keyed(void **state) {
  (void)state;
  picture tile = blank(32, 32, (uint8_t[]){0, 0, 0, 255}), face = blank(28, 28, steel);
  picture_paste(&tile, &face, 2, 2);
  save(tile, "crate.png");
  assert_outcome(run("new", "crate.png"), 0, "dies as a rectangle");
  assert_string_equal(list_folder("."), "crate.ini crate.png ");
}

static void one_frame_of_a_sheet_is_taken(void **state) {
  (void)state;
  const struct {
    int width, height, pitch, margin, columns, count;
    const char *said;
  } sheets[] = {{288, 48, 48, 4, 6, 6, "6 frames, and the script takes the first, 0,0,48,48"},
                {144, 96, 48, 4, 3, 5, "5 frames, and the script takes the first, 0,0,48,48"},
                {160, 40, 40, 0, 4, 4, "4 frames, and the script takes the first, 0,0,40,40"},
                {149, 53, 43, 7, 3, 3, "3 frames, and the script takes the first, 6,6,42,42"}};
  for (int i = 0; i < 4; i++) {
    picture sheet = blank(sheets[i].width, sheets[i].height, clear);
    for (int k = 0; k < sheets[i].count; k++)
      draw_dart(sheet,
                (brs_rect){sheets[i].margin + k % sheets[i].columns * sheets[i].pitch,
                           sheets[i].margin + k / sheets[i].columns * sheets[i].pitch, 40, 40},
                steel);
    save(sheet, "sheet.png");
    assert_outcome(run("new", "sheet.png", "--force"), 0, sheets[i].said);
    brs_assets *assets = brs_assets_create(NULL);
    brs_box bounds = brs_hull_get_info(brs_hull_load(assets, "sheet.ini")).bounds;
    assert_near(bounds.max.x - bounds.min.x, 40, 1e-6);
    brs_assets_destroy(assets);
  }
  assert_outcome(run("new", "sheet.png", "--force", "--region", "120,0,40,40"), 1, "within its 149 x 53 pixels");
  write_text("typed.ini", "[config]\ninherit = sheet.ini\nregion = 120, 0, 40, 40\n");
  assert_outcome(run("check", "typed.ini"), 1, "typed.ini:3: error: region: it does not lie within");
  write_text("typed.ini", "[config]\ninherit = sheet.ini\nregion = 0, 0, 40\n");
  assert_outcome(run("check", "typed.ini"), 1, "is not x, y, width and height");
}

static void a_ship_with_parts_that_float_apart_is_no_sheet(void **state) {
  (void)state;
  picture image = blank(144, 96, clear);
  draw_dart(image, (brs_rect){46, 2, 52, 92}, steel);
  draw_dart(image, (brs_rect){10, 44, 28, 50}, steel);
  draw_dart(image, (brs_rect){106, 44, 28, 50}, steel);
  save(image, "ship.png");
  succeed("new", "ship.png");
  assert_null(strstr(read_text("ship.ini"), "region"));
}

static void a_ship_that_points_sideways_is_shown_as_drawn_and_dies_as_its_upright_twin(void **state) {
  (void)state;
  picture upright = blank(40, 64, clear), sheet = blank(100, 50, clear);
  draw_dart(upright, (brs_rect){0, 0, 40, 64}, steel);
  for (int y = 0; y < 64; y++)
    for (int x = 0; x < 40; x++)
      memcpy(picture_at(&sheet, 30 + 63 - y, 5 + x), picture_at(&upright, x, y), 4);
  save(upright, "upright.png");
  save(sheet, "sheet.png");
  succeed("new", "upright.png");
  succeed("new", "sheet.png", "--nose", "right", "--region", "30,5,64,40");
  assert_string_equal(succeed("timeline", "sheet.ini"), succeed("timeline", "upright.ini"));

  write_text("wide.ini", "[config]\ninherit = sheet.ini\nwidth = 128\n");
  picture shown = render("wide.ini", "-1", "64x40", "128", "ship");
  for (int y = 0; y < 40; y++)
    for (int x = 0; x < 64; x++)
      assert_near(picture_at(&shown, x, y)[3], picture_at(&sheet, 30 + x, 5 + y)[3], 8);
}

static int count_flame(picture image) {
  int count = 0;
  for (const uint8_t *pixel = image.rgba; pixel < picture_at(&image, 0, image.height); pixel += 4)
    count += pixel[3] > 30 && pixel[1] > pixel[0] + 40 && pixel[1] > pixel[2] + 40;
  return count;
}

static void a_painted_flame_shows_on_the_living_ship_and_leaves_no_wreckage(void **state) {
  (void)state;
  picture image = blank(128, 192, clear);
  draw_dart(image, (brs_rect){20, 10, 100, 130}, (uint8_t[]){0, 0, 0, 100});
  for (int y = 130; y < 192; y++)
    for (int x = 30; x < 80; x++)
      memcpy(picture_at(&image, x, y), (uint8_t[]){0, 255, 0, (uint8_t)(3 * (192 - y))}, 4);
  draw_dart(image, (brs_rect){4, 0, 100, 130}, steel);
  draw_dart(image, (brs_rect){44, 70, 20, 20}, (uint8_t[]){0, 0, 255, 100});
  save(image, "ship.png");
  assert_outcome(run("new", "ship.png"), 0, "painted shadow or glow");
  assert_true(count_flame(render("ship.ini", "-1", "96x96", "288", "ship")) > 200);
  write_text("kept.ini", "[config]\ninherit = ship.ini\nsolid = 0\n");
  brs_assets *assets = brs_assets_create(NULL);
  const brs_hull *hull = brs_hull_load(assets, "ship.ini"), *kept = brs_hull_load(assets, "kept.ini");
  const brs_vec2 flame = {110, 200}, shadow = {222, 180}, canopy = {108, 112};
  assert_true(brs_hull_shard_at(kept, flame) >= 0 && brs_hull_shard_at(kept, shadow) >= 0);
  assert_true(brs_hull_shard_at(hull, flame) < 0 && brs_hull_shard_at(hull, shadow) < 0);
  assert_true(brs_hull_shard_at(hull, canopy) >= 0);
  brs_assets_destroy(assets);
  assert_int_equal(count_flame(render("ship.ini", "5000", "96x96", "500", "wreck")), 0);
}

static void pixel_art_stays_sharp(void **state) {
  (void)state;
  picture image = blank(16, 16, clear);
  draw_dart(image, (brs_rect){1, 1, 14, 14}, steel);
  save(image, "ship.png");
  assert_outcome(run("new", "ship.png"), 0, "pixel art");
  picture shown = render("ship.ini", "-1", "128x128", "16", "ship");
  for (int y = 0; y < 128; y++)
    for (int x = 0; x < 128; x++)
      assert_in_range(abs(picture_at(&shown, x, y)[3] - picture_at(&image, x / 8, y / 8)[3]), 0, 8);
}

static void a_webp_becomes_a_png_beside_the_script(void **state) {
  (void)state;
  write_text("cut.webp", "RIFF....WEBPVP8L");
  assert_outcome(run("new", "cut.webp"), 1, "it is a WebP");
#ifdef HAVE_WEBP
  picture image = blank(40, 30, clear);
  draw_dart(image, (brs_rect){0, 0, 40, 30}, steel);
  uint8_t *webp;
  size_t size = WebPEncodeLosslessRGBA(image.rgba, 40, 30, 4 * 40, &webp);
  assert_true(atomic_write("ship.webp", webp, size, quiet));
  WebPFree(webp);
  assert_outcome(run("new", "ship.webp"), 0, "a copy, ship.png");
  succeed("check", "--strict", "ship.ini");
  picture copy = load("ship.png");
  for (int i = 0; i < 4 * 40 * 30; i++)
    assert_true(copy.rgba[i] == image.rgba[i] || (i % 4 < 3 && image.rgba[i | 3] == 0));
#endif
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(stock_and_sample_sprites_are_left_as_they_are),
      scratch_test(a_backdrop_is_keyed_out_in_a_copy_and_leaves_no_fringe),
      scratch_test(a_hole_shows_through_a_key_colour_but_white_paint_stays),
      scratch_test(a_framed_tile_is_not_keyed),
      scratch_test(one_frame_of_a_sheet_is_taken),
      scratch_test(a_ship_with_parts_that_float_apart_is_no_sheet),
      scratch_test(a_ship_that_points_sideways_is_shown_as_drawn_and_dies_as_its_upright_twin),
      scratch_test(a_painted_flame_shows_on_the_living_ship_and_leaves_no_wreckage),
      scratch_test(pixel_art_stays_sharp),
      scratch_test(a_webp_becomes_a_png_beside_the_script),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
