// Where files come from: the root, the search for a texture, mods side by side, and the host's reader.
#include "fixture.h"

#include <sys/stat.h>
#include <unistd.h>

#define WIDEN "widen the root with --root, or with the def's `root`"

static const brs_hull *try_mod(fixture *f, const char *root, const char *text) {
  put("mod/hulls/ship.ini", text);
  start_over(f, (brs_assets_def){.root = root});
  return brs_hull_load(f->assets, "mod/hulls/ship.ini");
}

// The width of the picture that was found, or 0.
static int sprite_width(fixture *f, const char *root, const char *name) {
  const brs_hull *hull = try_mod(f, root, format("[config]\nsprite = %s\n" QUICK_FRACTURE BREAKUP_AT_100, name));
  return hull ? brs_hull_get_pixels(hull, BRS_PICTURE_SPRITE).width : 0;
}

static void dots_work_inside_the_root(void **state) {
  fixture *f = *state;
  put_picture("mod/art/a.tga", 3, 3);
  const char *roots[] = {"mod", "mod/", "./mod/hulls/..", ".", "", format("%s/mod", f->folder), "/"};
  for (int i = 0; i < BRS_COUNT(roots); i++) {
    assert_int_equal(sprite_width(f, roots[i], "../art/a.tga"), 3);
    assert_int_equal(sprite_width(f, roots[i], format("%s/mod/art/a.tga", f->folder)), 3);
  }
}

static void with_no_root_a_file_keeps_to_its_own_folder(void **state) {
  fixture *f = *state;
  put_picture("mod/art/a.tga", 3, 3);
  assert_int_equal(sprite_width(f, NULL, "../art/a.tga"), 0);
  assert_logged(&f->log, "mod/hulls/ship.ini:2: error: the texture \"mod/art/a.tga\" leads outside the root "
                         "\"mod/hulls\"; " WIDEN);
}

static void no_path_leads_out_of_the_root(void **state) {
  fixture *f = *state;
  put_picture("mod2/ship.tga", 3, 3);
  put("mod/hulls/ship.ini", "");
  assert_int_equal(symlink("../../ship.tga", "mod/hulls/link.tga"), 0);
  assert_int_equal(symlink("../..", "mod/hulls/folder"), 0);
  const char *paths[] = {"../../ship.tga",  "..\\..\\ship.tga",    "a/../../../ship.tga",
                         "link.tga",        "../../mod2/ship.tga", "LINK.TGA",
                         "folder/ship.tga", "FOLDER/Ship.tga",     format("%s/ship.tga", f->folder)};
  for (int i = 0; i < BRS_COUNT(paths); i++) {
    assert_int_equal(sprite_width(f, "mod", paths[i]), 0);
    assert_logged(&f->log, WIDEN);
    assert_int_not_equal(sprite_width(f, ".", paths[i]), 0);
  }
  assert_int_equal(sprite_width(f, "mod", "stock:../../ship.tga"), 0);
  assert_int_equal(sprite_width(f, "mod", "C:\\art\\ship.tga"), 0);
}

static void effects_and_parents_keep_to_the_root_too(void **state) {
  fixture *f = *state;
  put("secret.ini", "[light]\nradius = password\n");
  put("mod/hulls/fire.ini", "[emitter]\ntexture = ../../ship.tga\n");
  assert_int_equal(symlink("../../secret.ini", "mod/hulls/link.ini"), 0);
  const char *const texts[] = {"[config]\ninherit = ../../secret.ini\n", BREAKUP_AT_100 "1 = 0,0,0,../../secret.ini\n",
                               BREAKUP_AT_100 "1 = 0,0,0,link\n", BREAKUP_AT_100 "1 = 0,0,0,fire\n",
                               "[wreckage]\npod_texture = ../../ship.tga\n"};
  for (int i = 0; i < BRS_COUNT(texts); i++) {
    assert_null(try_mod(f, "mod", texts[i]));
    assert_logged(&f->log, WIDEN);
    assert_null(strstr(f->log.text, "password"));
  }
}

static void a_link_that_stays_inside_the_root_is_followed_and_the_root_may_be_one(void **state) {
  fixture *f = *state;
  put_picture("real/art/a.tga", 3, 3);
  assert_int_equal(symlink("real", "mod"), 0);
  assert_int_equal(symlink("art/a.tga", "real/link.tga"), 0);
  assert_int_equal(sprite_width(f, "mod", "../link.tga"), 3);
  assert_int_equal(sprite_width(f, "real", "../link.tga"), 3);
}

static void text_with_no_root_reads_only_stock(void **state) {
  fixture *f = *state;
  start_over(f, brs_default_assets_def());
  assert_non_null(brs_effect_create(f->assets, &(brs_effect_def){.text = "[debris]\n[play EXP_PLUMES]\n"}));
  brs_effect_def def = {.text = "[emitter]\ntexture = ship.tga\n"};
  assert_null(brs_effect_create(f->assets, &def));
  assert_logged(&f->log, "<text>:2: error: the texture \"ship.tga\" is not stock, and there is no root");
  def.root = ".";
  assert_non_null(brs_effect_create(f->assets, &def));
}

static void a_pipe_or_a_folder_is_refused_without_waiting(void **state) {
  assert_true(mkfifo("pipe.tga", 0666) == 0 && mkdir("folder.ini", 0777) == 0);
  assert_hull_refused(*state, "[config]\nsprite = pipe.tga\n", "\"pipe.tga\": it is not a regular file");
  assert_effect_refused(*state, "[play folder]\n", "\"folder.ini\": it is not a regular file");
}

static void a_texture_is_found_with_backslashes_and_in_any_letter_case(void **state) {
  put_picture("mod/Art/Red Ships/Cruiser.TGA", 3, 3);
  put_picture("mod/Art/Red Ships/cruiser.tga", 4, 4);
  assert_int_equal(sprite_width(*state, "mod", "..\\art\\RED SHIPS\\CRUISER.tga"), 3);
  assert_int_equal(sprite_width(*state, "mod", "../ART/red ships/cruiser.tga"), 4);
}

static void a_bare_texture_name_is_found_beside_the_file_or_else_least_deep_under_the_root(void **state) {
  fixture *f = *state;
  put_picture("far.tga", 9, 9);
  assert_int_equal(sprite_width(f, "mod", "far.tga"), 0);
  assert_logged(&f->log, "cannot find the texture \"mod/hulls/far.tga\"");
  assert_int_equal(symlink(".", "mod/loop"), 0);
  put_picture("mod/a/bitmaps/ships/FAR.tga", 3, 3);
  assert_int_equal(sprite_width(f, "mod", "far.tga"), 3);
  put_picture("mod/z/far.tga", 4, 4);
  assert_int_equal(sprite_width(f, "mod", "far.tga"), 4);
  put_picture("mod/hulls/far.tga", 5, 5);
  assert_int_equal(sprite_width(f, "mod", "far.tga"), 5);
  assert_int_equal(sprite_width(f, "mod", "ships/far.tga"), 0);
}

static void two_mods_effects_of_one_name_do_not_collide(void **state) {
  fixture *f = *state;
  const char *const mods[] = {"red", "blue"};
  const brs_hull *hulls[2];
  for (int i = 0; i < 2; i++) {
    put(format("%s/effects/boom.ini", mods[i]), format("[cue %s]\n", mods[i]));
    put(format("%s/hulls/ship.ini", mods[i]), SMALL_ART BREAKUP_AT_100 "1 = 3,0,0,boom\n");
    put_picture(format("%s/ship.tga", mods[i]), 4 + i, 4);
    brs_hull_def def = brs_default_hull_def();
    def.root = mods[i];
    def.path = "hulls/ship.ini";
    hulls[i] = brs_hull_create(f->assets, &def);
  }
  assert_quiet(f);
  for (int i = 0; i < 2; i++) {
    play_hull(f, hulls[i]);
    assert_non_null(strstr(events_of(f, BRS_EVENT_CUE), mods[i]));
    assert_null(strstr(events_of(f, BRS_EVENT_CUE), mods[1 - i]));
    assert_int_equal(brs_hull_get_pixels(hulls[i], BRS_PICTURE_SPRITE).width, 4 + i);
    assert_string_equal(brs_hull_get_info(hulls[i]).name, format("%s/hulls/ship.ini", mods[i]));
  }
  for (int i = 0; i < f->assets->effect_count; i++)
    assert_ptr_equal(brs_assets_find(f->assets, f->assets->effects[i]->name_hash), f->assets->effects[i]);
}

static void names_are_the_same_wherever_the_game_is_installed(void **state) {
  fixture *f = *state;
  const char *const roots[] = {"here", format("%s/far/away", f->folder)};
  const char *names[2] = {"", ""};
  for (int i = 0; i < 2; i++) {
    put(format("%s/mod/main.ini", roots[i]), "[play inner]\n[play EXP_PLUMES]\n");
    put(format("%s/mod/inner.ini", roots[i]), "[light]\n");
    start_over(f, (brs_assets_def){.root = roots[i]});
    load_effect(f, format("%s/mod/main.ini", roots[i]));
    for (int n = 0; n < f->assets->effect_count; n++)
      names[i] = format("%s%s;", names[i], f->assets->effects[n]->name);
  }
  assert_string_equal(names[0], names[1]);
  assert_non_null(strstr(names[0], "mod/main.ini;"));
}

// ---- The host's reader

typedef struct archive {
  const char *paths[12];
  brs_bytes contents[12];
  int count, open;
  const char *asked;
} archive;

static void add_file(archive *a, const char *path, brs_bytes contents) {
  a->paths[a->count] = path;
  a->contents[a->count++] = contents;
}

static void add_text(archive *a, const char *path, const char *text) {
  add_file(a, path, (brs_bytes){text, strlen(text)});
}

// A copy with no zero after it, so that a sanitizer sees any use past its end or after its close.
static bool open_entry(void *user, const char *path, brs_bytes *contents) {
  archive *a = user;
  a->asked = format("%s[%s]", a->asked ? a->asked : "", path);
  for (int i = 0; i < a->count; i++)
    if (strcmp(a->paths[i], path) == 0) {
      size_t size = a->contents[i].size;
      *contents = (brs_bytes){memcpy(malloc(size), a->contents[i].data, size), size};
      a->open++;
      return true;
    }
  return false;
}

static void close_entry(void *user, brs_bytes contents) {
  ((archive *)user)->open--;
  free((void *)contents.data);
}

static void a_hosts_reader_serves_every_file_and_the_disk_none(void **state) {
  fixture *f = *state;
  archive a = {.count = 0};
  add_text(&a, "pak/hulls/a.ini", "[config]\nsprite = ..\\art\\.\\a.tga\n" BREAKUP_AT_100 "1 = 3,0,0,Boom");
  add_text(&a, "pak/effects/boom.ini", "[cue archive]");
  add_file(&a, "pak/art/a.tga", picture_bytes(5, 5));
  put("pak/hulls/Boom.ini", "[cue disk]");
  start_over(f, (brs_assets_def){.root = "pak", .reader = {open_entry, close_entry, &a, false}});
  play_hull(f, load_hull(f, "pak/hulls/a.ini"));
  assert_quiet(f);
  assert_non_null(strstr(events_of(f, BRS_EVENT_CUE), "3 archive\n"));
  assert_null(brs_effect_load(f->assets, "pak/hulls/Boom.ini"));
  assert_int_equal(a.open, 0);
}

// On disk and in an archive alike. Each wrong picture has another width.
static void put_mod(archive *a) {
  add_text(a, "mod/hulls/a.ini",
           "[config]\nsprite = raider.tga\nhulktexture = ../ART/wreck.tga\n" BREAKUP_AT_100
           "1 = 3,0,0,bigboom\n2 = 4,0,0,bigbom\n");
  add_text(a, "mod/effects/BigBoom.ini", "[cue boom]");
  add_file(a, "mod/art/deep/er/raider.tga", picture_bytes(3, 5));
  add_file(a, "mod/ships/z/raider.tga", picture_bytes(4, 5));
  add_file(a, "mod/ships/b/Raider.TGA", picture_bytes(5, 5));
  add_file(a, "mod/.backup/raider.tga", picture_bytes(6, 5));
  add_file(a, "raider.tga", picture_bytes(7, 5));
  add_file(a, "mod/art/Wreck.tga", picture_bytes(8, 5));
  for (int i = 0; i < a->count; i++)
    put_bytes(a->paths[i], a->contents[i].data, a->contents[i].size);
}

static void an_archive_with_a_list_of_its_files_loads_as_its_folder_does(void **state) {
  fixture *f = *state;
  archive a = {.count = 0};
  put_mod(&a);
  start_over(f, (brs_assets_def){.root = "mod"});
  const brs_hull *hull = load_hull(f, "mod/hulls/a.ini");
  uint64_t content_hash = hull->death.content_hash;
  const char *log = format("%s", f->log.text);
  assert_logged(&f->log, "did you mean \"BigBoom\"?");
  assert_int_equal(rename("mod", "gone"), 0);

  start_over(f, (brs_assets_def){.root = "mod", .reader = {open_entry, close_entry, &a, false}});
  a.paths[a.count] = "mod/raider.tga/";
  assert_true(brs_assets_set_file_list(f->assets, a.paths, a.count + 1));
  hull = load_hull(f, "mod/hulls/a.ini");
  assert_int_equal(brs_hull_get_pixels(hull, BRS_PICTURE_SPRITE).width, 5);
  assert_int_equal(hull->death.content_hash, content_hash);
  assert_string_equal(f->log.text, log);
  assert_int_equal(brs_assets_reload(f->assets).reloaded, 0);
  assert_int_equal(a.open, 0);
}

static void an_archive_with_no_list_says_why_a_name_is_not_found(void **state) {
  fixture *f = *state;
  archive a = {.count = 0};
  put_mod(&a);
  start_over(f, (brs_assets_def){.root = "mod", .reader = {open_entry, close_entry, &a, false}});
  assert_null(brs_hull_load(f->assets, "mod/hulls/a.ini"));
  assert_logged(&f->log, "a.ini:2: error: cannot find the texture \"mod/hulls/raider.tga\"; give its folder");
  assert_logged(&f->log, "brs_assets_set_file_list");
}

static void a_list_of_files_leads_into_no_other_root(void **state) {
  fixture *f = *state;
  archive a = {.count = 0};
  add_text(&a, "MOD/a.ini", "[cue other]");
  start_over(f, (brs_assets_def){.root = "mod", .reader = {open_entry, close_entry, &a, false}});
  assert_true(brs_assets_set_file_list(f->assets, a.paths, a.count));
  assert_null(brs_effect_load(f->assets, "mod/a.ini"));
  assert_null(strstr(a.asked, "MOD"));
}

static void a_hosts_reader_is_never_asked_for_a_file_outside_the_root(void **state) {
  fixture *f = *state;
  archive a = {.count = 0};
  add_text(&a, "pak/a.ini", "[play ../secret.ini]\n[emitter]\ntexture = /secret.tga\n");
  start_over(f, (brs_assets_def){.root = "pak", .reader = {open_entry, close_entry, &a, false}});
  assert_null(brs_effect_load(f->assets, "pak/a.ini"));
  assert_int_equal(f->log.errors, 2);
  assert_string_equal(a.asked, "[pak/a.ini]");
  assert_int_equal(a.open, 0);
}

static void an_overlay_comes_before_the_disk_and_before_stock(void **state) {
  fixture *f = *state;
  archive a = {.count = 0};
  put("main.ini", "[play Edited]\n[play saved]\n[play EXP_PLUMES]\n");
  put("eDited.ini", "[cue old]\n");
  put("saved.ini", "[cue saved]\ndelay = 1\n");
  add_text(&a, "eDited.ini", "[cue new]\n");
  add_text(&a, "stock:effects/EXP_PLUMES.ini", "[cue stock]\ndelay = 2\n");
  start_over(f, (brs_assets_def){.reader = {open_entry, close_entry, &a, true}});
  const brs_effect *effect = load_effect(f, "main.ini");
  assert_string_equal(play_effect(f, effect), "0 new\n1 saved\n2 stock\n");
  add_text(&a, "saved.ini", "[cue typed]\ndelay = 1\n");
  assert_int_equal(brs_assets_reload(f->assets).reloaded, 2);
  assert_string_equal(play_effect(f, effect), "0 new\n1 typed\n2 stock\n");
  assert_int_equal(a.open, 0);
}

int test_files(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(dots_work_inside_the_root),
      FIXTURE_TEST(with_no_root_a_file_keeps_to_its_own_folder),
      FIXTURE_TEST(no_path_leads_out_of_the_root),
      FIXTURE_TEST(effects_and_parents_keep_to_the_root_too),
      FIXTURE_TEST(a_link_that_stays_inside_the_root_is_followed_and_the_root_may_be_one),
      FIXTURE_TEST(text_with_no_root_reads_only_stock),
      FIXTURE_TEST(a_pipe_or_a_folder_is_refused_without_waiting),
      FIXTURE_TEST(a_texture_is_found_with_backslashes_and_in_any_letter_case),
      FIXTURE_TEST(a_bare_texture_name_is_found_beside_the_file_or_else_least_deep_under_the_root),
      FIXTURE_TEST(two_mods_effects_of_one_name_do_not_collide),
      FIXTURE_TEST(names_are_the_same_wherever_the_game_is_installed),
      FIXTURE_TEST(a_hosts_reader_serves_every_file_and_the_disk_none),
      FIXTURE_TEST(an_archive_with_a_list_of_its_files_loads_as_its_folder_does),
      FIXTURE_TEST(an_archive_with_no_list_says_why_a_name_is_not_found),
      FIXTURE_TEST(a_list_of_files_leads_into_no_other_root),
      FIXTURE_TEST(a_hosts_reader_is_never_asked_for_a_file_outside_the_root),
      FIXTURE_TEST(an_overlay_comes_before_the_disk_and_before_stock),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
