// Saving, and changes on disk: nothing is lost on either side.
#include "bench.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "editor/model/disk.h"

#define SHIP_AT(ms) "; mine\n" CONFIG "[slots]\n0 = 1\n[explosions]\n0 = " ms ",1,1,pop ; first\n"
#define BYTES(text)                                                                                                    \
  { text, sizeof(text) - 1 }

static document *open_and_edit(bench *b) {
  document *doc = bench_open(b, "ship.ini", SHIP_AT("10"));
  bench_select(b, 0);
  lanes_shift(&b->desk, 5);
  bench_settle(b);
  return doc;
}

static void opening_and_saving_gives_the_same_bytes(void **state) {
  static const brs_bytes files[] = {
      BYTES(""),
      BYTES("\xef\xbb\xbf"),
      BYTES("\xef\xbb\xbf" CONFIG "[explosions]\r\n\t0 = 1,2,3,pop ; caf\xe9"),
      BYTES("[config]\rsprite=hull.png\r\r\n[explosions]\n0=1,5,2,3,pop\r\n\n\n"),
      BYTES("\xff\xfe[\0c\0o\0n\0f\0i\0g\0]\0\r\0\n\0"),
      BYTES("\xfe\xff\0[\0c\0o\0n\0f\0i\0g\0]\0\n"),
      BYTES("[explosions\n= =\n\"\n[]\n0 = \"\n\x01\x7f"),
  };
  bench *b = *state;
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *name = g_strdup_printf("%zu.ini", i);
    const char *path = bench_path(b, name);
    assert_true(g_file_set_contents(path, files[i].data, (gssize)files[i].size, NULL));
    assert_true(desk_open(&b->desk, path));
    bench_settle(b);
    assert_int_equal(remove(path), 0);
    assert_true(disk_save(b->desk.work, b->desk.hull, b->desk.logger));
    g_autoptr(GString) saved = text_read_file(path, MAX_SCRIPT_BYTES, NULL);
    assert_int_equal(saved->len, files[i].size);
    assert_memory_equal(saved->str, files[i].data, files[i].size);
  }
}

static void a_utf16_file_is_named_as_such_and_takes_no_edits(void **state) {
  bench *b = *state;
  assert_true(g_file_set_contents(bench_path(b, "wide.ini"), "\xff\xfe[\0c\0", 6, NULL));
  assert_true(desk_open(&b->desk, bench_path(b, "wide.ini")));
  selection_add_event(&b->desk, (brs_vec2){1, 1}, "pop");
  bench_settle(b);
  assert_false(document_is_dirty(b->desk.hull));
  assert_non_null(strstr(g_array_index(b->desk.preview.survey.problems, problem, 0).text, "UTF-16"));
}

static void a_save_swaps_in_a_whole_file_with_its_comments_and_unknown_sections(void **state) {
  bench *b = *state;
  document *doc = open_and_edit(b);
  FILE *old = fopen(doc->path, "rb");
  assert_true(desk_save(&b->desk));
  assert_file(b, "ship.ini", SHIP_AT("15"));
  assert_false(document_is_dirty(doc));
  char untouched[sizeof SHIP_AT("10")] = "";
  assert_int_equal(fread(untouched, 1, sizeof untouched, old), sizeof untouched - 1);
  fclose(old);
  assert_string_equal(untouched, SHIP_AT("10"));
}

static void a_failed_save_says_so_and_leaves_the_old_file_and_the_edits(void **state) {
  bench *b = *state;
  document *doc = open_and_edit(b);
  struct rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, before.rlim_max});
  bool saved = desk_save(&b->desk);
  setrlimit(RLIMIT_FSIZE, &before);
  assert_false(saved);
  assert_logged(&b->log, "ship.ini");
  assert_logged(&b->log, "cannot write it");
  assert_file(b, "ship.ini", SHIP_AT("10"));
  assert_true(document_is_dirty(doc));
  assert_true(desk_save(&b->desk));
  assert_file(b, "ship.ini", SHIP_AT("15"));
}

static void a_change_on_disk_under_edits_waits_for_a_choice(void **state) {
  bench *b = *state;
  document *doc = open_and_edit(b);
  bench_write(b, "ship.ini", SHIP_AT("99"));
  assert_false(desk_save(&b->desk)); // even before the change has been noticed
  assert_non_null(doc->conflict);
  assert_file(b, "ship.ini", SHIP_AT("99"));

  disk_take_theirs(b->desk.work, doc);
  assert_string_equal(doc->text->str, SHIP_AT("99"));
  desk_undo(&b->desk);
  assert_string_equal(doc->text->str, SHIP_AT("15"));

  bench_write(b, "ship.ini", SHIP_AT("777"));
  bench_settle(b);
  assert_non_null(doc->conflict);
  disk_keep_mine(doc);
  assert_true(desk_save(&b->desk));
  assert_file(b, "ship.ini", SHIP_AT("15"));
}

static void a_deleted_file_counts_as_unsaved(void **state) {
  bench *b = *state;
  document *doc = bench_open(b, "ship.ini", SHIP_AT("10"));
  assert_int_equal(remove(doc->path), 0);
  bench_settle(b);
  assert_ptr_equal(workspace_first_dirty(b->desk.work), doc);
  assert_true(desk_save(&b->desk));
  assert_file(b, "ship.ini", SHIP_AT("10"));
}

static void a_stock_effect_is_saved_beside_the_hull_once_it_is_edited(void **state) {
  bench *b = *state;
  bench_open(b, "ship.ini", CONFIG "[explosions]\n0 = 0,1,1,flak\n");
  assert_true(desk_open_effect(&b->desk, "FLAK"));
  assert_true(desk_save(&b->desk));
  assert_file(b, "flak.ini", NULL);
  g_string_append(b->desk.effect->text, "\n[cue mine]\n");
  assert_true(desk_save(&b->desk));
  assert_file(b, "flak.ini", b->desk.effect->text->str);
  bench_settle(b);
  assert_int_equal(b->desk.preview.survey.errors, 0);
}

static void every_stock_file_plays_as_an_untitled_copy(void **state) {
  bench *b = *state;
  const char *name;
  for (int i = 0; (name = brs_stock_name(BRS_ASSET_EFFECT, i)); i++) {
    assert_true(desk_open(&b->desk, name));
    desk_update(&b->desk, true);
    assert_non_null(b->desk.preview.stage.effect);
  }
  assert_true(desk_open(&b->desk, "fighter"));
  desk_update(&b->desk, true);
  assert_non_null(b->desk.preview.stage.hull);
}

static void an_untitled_hull_takes_its_edited_effects_along(void **state) {
  bench *b = *state;
  assert_true(desk_open(&b->desk, "fighter"));
  assert_true(desk_open_effect(&b->desk, "flak"));
  g_string_append(b->desk.effect->text, "\n[cue mine]\n");
  document *effect = b->desk.effect;
  assert_false(desk_save(&b->desk));
  assert_ptr_equal(desk_owner_of(&b->desk, effect), b->desk.hull);
  assert_true(desk_save_as(&b->desk, b->desk.hull, bench_path(b, "mine.ini")));
  assert_file(b, "mine.ini", b->desk.hull->text->str);
  assert_file(b, "flak.ini", effect->text->str);
  assert_null(workspace_first_dirty(b->desk.work));
}

static void saving_into_another_folder_brings_what_the_hull_needs(void **state) {
  bench *b = *state;
  document *doc = open_and_edit(b);
  assert_int_equal(mkdir(bench_path(b, "mod"), 0777), 0);
  assert_true(desk_save_as(&b->desk, doc, bench_path(b, "mod/copy.ini")));
  bench_settle(b);
  assert_file(b, "ship.ini", SHIP_AT("10"));
  assert_file(b, "mod/copy.ini", SHIP_AT("15"));
  assert_file(b, "mod/pop.ini", POP);
  assert_true(preview_is_playable(&b->desk.preview));
}

int run_file_tests(void) {
  const struct CMUnitTest files[] = {
      BENCH_TEST(opening_and_saving_gives_the_same_bytes),
      BENCH_TEST(a_utf16_file_is_named_as_such_and_takes_no_edits),
      BENCH_TEST(a_save_swaps_in_a_whole_file_with_its_comments_and_unknown_sections),
      BENCH_TEST(a_failed_save_says_so_and_leaves_the_old_file_and_the_edits),
      BENCH_TEST(a_change_on_disk_under_edits_waits_for_a_choice),
      BENCH_TEST(a_deleted_file_counts_as_unsaved),
      BENCH_TEST(a_stock_effect_is_saved_beside_the_hull_once_it_is_edited),
      BENCH_TEST(every_stock_file_plays_as_an_untitled_copy),
      BENCH_TEST(an_untitled_hull_takes_its_edited_effects_along),
      BENCH_TEST(saving_into_another_folder_brings_what_the_hull_needs),
  };
  return cmocka_run_group_tests(files, NULL, NULL);
}
