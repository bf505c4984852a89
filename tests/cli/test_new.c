// `new`: a first script for any ship picture.
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/path.h"
#include "common/picture.h"
#include "new/new.h"
#include "program.h"

static const char fighter[] = SOURCE_DIR "/hulls/fighter.png";

// Against the picture as stb decodes it, rather than the hull's own copy.
static void assert_fitted(const char *script, const char *sprite_path) {
  test_log log = {0};
  brs_assets_def def = brs_default_assets_def();
  def.logger = test_logger(&log);
  brs_assets *assets = brs_assets_create(&def);
  brs_hull *hull = brs_hull_load(assets, script);
  assert_string_equal(log.text, "");
  picture sprite;
  assert_true(picture_load(&sprite, sprite_path, def.logger));

  int count = 0, before_breakup = 0;
  for (brs_hull_event event; brs_hull_get_event(hull, count, &event); count++) {
    assert_between(event.grid.x, 0, 255.999);
    assert_between(event.grid.y, 0, 255.999);
    assert_between(
        picture_at(&sprite, (int)(event.grid.x * sprite.width / 256), (int)(event.grid.y * sprite.height / 256))[3],
        128, 255);
    before_breakup += event.time_us < brs_hull_get_info(hull).breakup_us;
  }
  assert_true(before_breakup >= 3);

  brs_world *world = brs_world_create(assets, NULL);
  brs_ship_explode(world, brs_ship_add(world, hull, (brs_pose){0}), 1);
  brs_world_advance(world, 5 * BRS_SECOND);
  brs_world_stats stats = brs_world_get_stats(world);
  assert_true(stats.hulks > 0 && stats.debris > 0 && stats.pods > 0);
  int blasts = 0;
  brs_events events = brs_world_get_events(world);
  for (int i = 0; i < events.count; i++)
    blasts += events.items[i].kind == BRS_EVENT_BLAST;
  assert_true(blasts > 0);
  brs_world_destroy(world);
  picture_free(&sprite);
  brs_assets_destroy(assets);
}

static void every_sample_sprite_gets_a_clean_script_with_its_blasts_on_the_hull(void **state) {
  (void)state;
  glob_t found;
  assert_int_equal(glob(keep(format_text("%s/*.png", test_sample("sprites"))), 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    succeed("new", found.gl_pathv[i], "-o", "ship.ini", "--force", "--style", new_style_name(i % NEW_STYLE_COUNT));
    succeed("check", "--strict", "ship.ini");
    assert_fitted("ship.ini", found.gl_pathv[i]);
  }
  globfree(&found);
}

static void styles_and_seeds_vary_it_and_the_same_ones_repeat_it(void **state) {
  (void)state;
  const char *timelines[NEW_STYLE_COUNT];
  for (new_style style = 0; style < NEW_STYLE_COUNT; style++) {
    succeed("new", fighter, "-o", "ship.ini", "--force", "--style", new_style_name(style));
    assert_fitted("ship.ini", fighter);
    timelines[style] = succeed("timeline", "ship.ini");
    for (new_style other = 0; other < style; other++)
      assert_string_not_equal(timelines[style], timelines[other]);
  }
  succeed("new", fighter, "-o", "same.ini");
  succeed("new", fighter, "-o", "other.ini", "--seed", "2");
  assert_string_equal(succeed("timeline", "same.ini"), timelines[NEW_FIRE]);
  assert_string_not_equal(succeed("timeline", "other.ini"), timelines[NEW_FIRE]);
}

static void save_line(const char *path, int width, int height, uint8_t alpha) {
  picture line;
  assert_true(picture_create(&line, width, height, (brs_logger){0}));
  for (int y = 0; y < height; y++)
    memset(picture_at(&line, width / 2 + 1, y), alpha, 4);
  assert_true(picture_save_png(&line, path, (brs_logger){0}));
  picture_free(&line);
}

static void a_hull_thinner_than_the_grid_is_still_hit(void **state) {
  (void)state;
  save_line("needle.png", 1500, 40, 255);
  assert_string_equal(succeed("new", "needle.png"), "needle.ini\n");
  assert_fitted("needle.ini", "needle.png");
}

static void it_overwrites_nothing_unasked(void **state) {
  (void)state;
  write_text("ship.ini", "my work");
  write_text("fighter.png", "another picture");
  assert_outcome(run("new", fighter, "-o", "ship.ini"), 1, "ship.ini: error: it exists already");
  assert_string_equal(read_text("ship.ini"), "my work");

  succeed("new", fighter, "-o", "ship.ini", "--force");
  assert_string_equal(read_text("fighter.png"), "another picture");
  assert_fitted("ship.ini", fighter);
  assert_outcome(run("new", "fighter-2.png", "-o", "./fighter-2.png", "--force"), 1, "the picture itself");
  assert_string_equal(list_folder("."), "fighter-2.png fighter.png ship.ini ");
}

static void a_picture_inside_the_root_stays_where_it_is(void **state) {
  (void)state;
  assert_int_equal(mkdir("art", 0777), 0);
  copy_file(fighter, "art/Red One.png");
  copy_file(fighter, "art/blue.png");
  assert_string_equal(succeed("new", "art/Red One.png", "art/blue.png", "-o", "hulls/", "--root", "."),
                      "hulls/Red One.ini\nhulls/blue.ini\n");
  assert_string_equal(list_folder("hulls"), "Red One.ini blue.ini ");
  assert_non_null(strstr(read_text("hulls/blue.ini"), "\nsprite = ../art/blue.png\n"));
  succeed("check", "--strict", "--root", ".", "hulls/Red One.ini", "hulls/blue.ini");
}

static void a_name_cannot_add_lines_to_the_script(void **state) {
  (void)state;
  const char *name = " a\n[hulks]\n0 = x ; \"%s\".png";
  copy_file(fighter, name);
  succeed("new", name, "-o", "ship.ini");
  assert_fitted("ship.ini", fighter);
}

static void a_bad_picture_is_named_and_leaves_nothing(void **state) {
  (void)state;
  assert_int_equal(mkdir("out", 0777), 0);
  write_text("text.png", "not a picture");
  save_line("clear.png", 8, 8, 0);
  outcome result = run("new", "text.png", "clear.png", "absent.png", "-o", "out");
  assert_outcome(result, 1, "text.png: error: it is not a PNG");
  assert_outcome(result, 1, "clear.png: error: ");
  assert_outcome(result, 1, "absent.png: error: cannot read it");
  assert_outcome(run("new", fighter, "-o", "nowhere/ship.ini"), 1, "nowhere/ship.ini: error: cannot write it");
  assert_string_equal(list_folder("out"), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(every_sample_sprite_gets_a_clean_script_with_its_blasts_on_the_hull),
      scratch_test(styles_and_seeds_vary_it_and_the_same_ones_repeat_it),
      scratch_test(a_hull_thinner_than_the_grid_is_still_hit),
      scratch_test(it_overwrites_nothing_unasked),
      scratch_test(a_picture_inside_the_root_stays_where_it_is),
      scratch_test(a_name_cannot_add_lines_to_the_script),
      scratch_test(a_bad_picture_is_named_and_leaves_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
