// Saving, and changes on disk: nothing is lost on either side.
#include "fixture.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "editor/model/disk.h"

#define SHIP_AT(ms) "; mine\n" CONFIG "[slots]\n0 = 1\n[explosions]\n0 = " ms ",1,1,pop ; first\n"
#define BYTES(text)                                                                                                    \
  { text, sizeof(text) - 1 }

static document *open_and_edit(fixture *f) {
  document *doc = fixture_open(f, "ship.ini", SHIP_AT("10"));
  fixture_select(f, 0);
  lanes_shift(&f->model, 5);
  fixture_settle(f);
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
  fixture *f = *state;
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *name = g_strdup_printf("%zu.ini", i);
    const char *path = fixture_path(f, name);
    assert_true(g_file_set_contents(path, files[i].data, (gssize)files[i].size, NULL));
    assert_true(model_open(&f->model, path));
    fixture_settle(f);
    assert_int_equal(remove(path), 0);
    assert_true(disk_save(f->model.work, f->model.hull, f->model.logger));
    g_autoptr(GString) saved = text_read_file(path, MAX_SCRIPT_BYTES, NULL);
    assert_int_equal(saved->len, files[i].size);
    assert_memory_equal(saved->str, files[i].data, files[i].size);
  }
}

static void a_utf16_file_is_named_as_such_and_takes_no_edits(void **state) {
  fixture *f = *state;
  assert_true(g_file_set_contents(fixture_path(f, "wide.ini"), "\xff\xfe[\0c\0", 6, NULL));
  assert_true(model_open(&f->model, fixture_path(f, "wide.ini")));
  selection_add_event(&f->model, (brs_vec2){1, 1}, "pop");
  fixture_settle(f);
  assert_false(document_is_dirty(f->model.hull));
  assert_non_null(strstr(g_array_index(f->model.preview.validation.problems, problem, 0).text, "UTF-16"));
}

static void a_save_swaps_in_a_whole_file_with_its_comments_and_unknown_sections(void **state) {
  fixture *f = *state;
  document *doc = open_and_edit(f);
  FILE *old = fopen(doc->path, "rb");
  assert_true(model_save(&f->model));
  assert_file(f, "ship.ini", SHIP_AT("15"));
  assert_false(document_is_dirty(doc));
  char untouched[sizeof SHIP_AT("10")] = "";
  assert_int_equal(fread(untouched, 1, sizeof untouched, old), sizeof untouched - 1);
  fclose(old);
  assert_string_equal(untouched, SHIP_AT("10"));
}

static void a_failed_save_says_so_and_leaves_the_old_file_and_the_edits(void **state) {
  fixture *f = *state;
  document *doc = open_and_edit(f);
  struct rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, before.rlim_max});
  bool saved = model_save(&f->model);
  setrlimit(RLIMIT_FSIZE, &before);
  assert_false(saved);
  assert_logged(&f->log, "ship.ini");
  assert_logged(&f->log, "cannot write it");
  assert_file(f, "ship.ini", SHIP_AT("10"));
  assert_true(document_is_dirty(doc));
  assert_true(model_save(&f->model));
  assert_file(f, "ship.ini", SHIP_AT("15"));
}

static void a_change_on_disk_under_edits_waits_for_a_choice(void **state) {
  fixture *f = *state;
  document *doc = open_and_edit(f);
  fixture_write(f, "ship.ini", SHIP_AT("99"));
  assert_false(model_save(&f->model)); // even before the change has been noticed
  assert_non_null(doc->conflict);
  assert_file(f, "ship.ini", SHIP_AT("99"));

  disk_take_theirs(f->model.work, doc);
  assert_string_equal(doc->text->str, SHIP_AT("99"));
  model_undo(&f->model);
  assert_string_equal(doc->text->str, SHIP_AT("15"));

  fixture_write(f, "ship.ini", SHIP_AT("777"));
  fixture_settle(f);
  assert_non_null(doc->conflict);
  disk_keep_mine(doc);
  assert_true(model_save(&f->model));
  assert_file(f, "ship.ini", SHIP_AT("15"));
}

static void a_deleted_file_counts_as_unsaved(void **state) {
  fixture *f = *state;
  document *doc = fixture_open(f, "ship.ini", SHIP_AT("10"));
  assert_int_equal(remove(doc->path), 0);
  fixture_settle(f);
  assert_ptr_equal(workspace_first_dirty(f->model.work), doc);
  assert_true(model_save(&f->model));
  assert_file(f, "ship.ini", SHIP_AT("10"));
}

static void a_stock_effect_is_saved_beside_the_hull_once_it_is_edited(void **state) {
  fixture *f = *state;
  fixture_open(f, "ship.ini", CONFIG "[explosions]\n0 = 0,1,1,flak\n");
  assert_true(model_open_effect(&f->model, "FLAK"));
  assert_true(model_save(&f->model));
  assert_file(f, "flak.ini", NULL);
  g_string_append(f->model.effect->text, "\n[cue mine]\n");
  assert_true(model_save(&f->model));
  assert_file(f, "flak.ini", f->model.effect->text->str);
  fixture_settle(f);
  assert_int_equal(f->model.preview.validation.errors, 0);
}

static void every_stock_file_plays_as_an_untitled_copy(void **state) {
  fixture *f = *state;
  const char *name;
  for (int i = 0; (name = brs_stock_name(BRS_ASSET_EFFECT, i)); i++) {
    assert_true(model_open(&f->model, name));
    model_update(&f->model, true);
    assert_non_null(f->model.preview.stage.effect);
  }
  assert_true(model_open(&f->model, "fighter"));
  model_update(&f->model, true);
  assert_non_null(f->model.preview.stage.hull);
}

static void an_untitled_hull_takes_its_edited_effects_along(void **state) {
  fixture *f = *state;
  assert_true(model_open(&f->model, "fighter"));
  assert_true(model_open_effect(&f->model, "flak"));
  g_string_append(f->model.effect->text, "\n[cue mine]\n");
  document *effect = f->model.effect;
  assert_false(model_save(&f->model));
  assert_ptr_equal(model_owner_of(&f->model, effect), f->model.hull);
  assert_true(model_save_as(&f->model, f->model.hull, fixture_path(f, "mine.ini")));
  assert_file(f, "mine.ini", f->model.hull->text->str);
  assert_file(f, "flak.ini", effect->text->str);
  assert_null(workspace_first_dirty(f->model.work));
}

static void saving_into_another_folder_brings_what_the_hull_needs(void **state) {
  fixture *f = *state;
  document *doc = open_and_edit(f);
  assert_int_equal(mkdir(fixture_path(f, "mod"), 0777), 0);
  assert_true(model_save_as(&f->model, doc, fixture_path(f, "mod/copy.ini")));
  fixture_settle(f);
  assert_file(f, "ship.ini", SHIP_AT("10"));
  assert_file(f, "mod/copy.ini", SHIP_AT("15"));
  assert_file(f, "mod/pop.ini", POP);
  assert_true(preview_is_playable(&f->model.preview));
}

int run_file_tests(void) {
  const struct CMUnitTest files[] = {
      FIXTURE_TEST(opening_and_saving_gives_the_same_bytes),
      FIXTURE_TEST(a_utf16_file_is_named_as_such_and_takes_no_edits),
      FIXTURE_TEST(a_save_swaps_in_a_whole_file_with_its_comments_and_unknown_sections),
      FIXTURE_TEST(a_failed_save_says_so_and_leaves_the_old_file_and_the_edits),
      FIXTURE_TEST(a_change_on_disk_under_edits_waits_for_a_choice),
      FIXTURE_TEST(a_deleted_file_counts_as_unsaved),
      FIXTURE_TEST(a_stock_effect_is_saved_beside_the_hull_once_it_is_edited),
      FIXTURE_TEST(every_stock_file_plays_as_an_untitled_copy),
      FIXTURE_TEST(an_untitled_hull_takes_its_edited_effects_along),
      FIXTURE_TEST(saving_into_another_folder_brings_what_the_hull_needs),
  };
  return cmocka_run_group_tests(files, NULL, NULL);
}
