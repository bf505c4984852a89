// Edits change the bytes that they are about, and undo brings those back.
#include "fixture.h"

#include "editor/model/clipboard.h"
#include <locale.h>
#include <string.h>

#include "common/random.h"
#include "editor/model/parts.h"
#include "editor/model/sections.h"

#define TYPED_HEAD                                                                                                     \
  "\xef\xbb\xbfMy ship\r\n[Config]\r\nsprite = \"hull.png\" ; caf\xe9\r\ncost: 12\r\n\r\n[slots]\r\n0 = 1,2,3\r\n"     \
  "[hulks]\r\n0 = 0,0,512,200,(emit-20-30-pop),\r\n[targets]\r\n0 = 80,60,1,1,66,45,98,86,pop,(pop-80.00-60.00),\r\n"  \
  "[wreckage]\r\nhulk = no\r\n[EXPLOSIONS]\r\n"
#define TYPED_HULL                                                                                                     \
  TYPED_HEAD "\t7 = 100, 20.50, 30, pop, angle=30, // first\r\n# a note\r\n\t3 : '300,128,128,EXP_STARTBREAKUP'"

static void a_move_in_time_changes_one_number(void **state) {
  fixture *f = *state;
  document *doc = fixture_open(f, "ship.ini", TYPED_HULL);
  fixture_select(f, 0);
  lanes_shift(&f->model, 25);
  assert_string_equal(doc->text->str, TYPED_HEAD "\t7 = 125, 20.50, 30, pop, angle=30, // first\r\n# a note\r\n"
                                                 "\t3 : '300,128,128,EXP_STARTBREAKUP'");
}

static void a_new_event_takes_a_new_key_and_the_habits_of_the_file(void **state) {
  fixture *f = *state;
  document *doc = fixture_open(f, "ship.ini", TYPED_HULL);
  playback_seek(&f->model.playback, 42 * BRS_MILLISECOND);
  selection_add_event(&f->model, (brs_vec2){1, 2.5}, "pop");
  assert_string_equal(doc->text->str, TYPED_HULL "\r\n\t8 = 42,1,2.5,pop");
}

static void a_group_mirrors_stretches_and_stops_at_the_start(void **state) {
  fixture *f = *state;
  document *doc = fixture_open(f, "ship.ini", CONFIG "[explosions]\n0 = 100,10,20,pop,angle=30\n1 = 150,200,40,pop\n");
  lanes_select_all(&f->model);
  selection_mirror(&f->model, MIRROR_LEFT_RIGHT);
  lanes_stretch(&f->model, 3);
  lanes_shift(&f->model, -1000);
  assert_string_equal(doc->text->str, CONFIG "[explosions]\n0 = 0,246,20,pop,angle=150\n1 = 150,56,40,pop\n");
}

static void events_paste_into_another_hull(void **state) {
  fixture *f = *state;
  fixture_open(f, "ship.ini", TYPED_HULL);
  fixture_select(f, 0);
  g_autofree char *copied = selection_copy(&f->model);
  document *other = fixture_open(f, "other.ini", CONFIG "[explosions]\n7 = 0,1,1,pop\n");
  assert_int_equal(selection_paste(&f->model, "no events here"), 0);
  assert_int_equal(selection_paste(&f->model, copied), 1);
  assert_string_equal(other->text->str, CONFIG "[explosions]\n7 = 0,1,1,pop\n8 = 100, 20.50, 30, pop, angle=30,\n");
}

static void an_inherited_event_is_overridden_and_its_file_left_alone(void **state) {
  fixture *f = *state;
  fixture_write(f, "base.ini", CONFIG "[explosions]\n0 = 0,1,1,pop\n1 = 50,2,2,pop\n2 = 90,0,0,EXP_STARTBREAKUP\n");
  document *doc = fixture_open(f, "ship.ini", "[config]\ninherit = base.ini\n");
  fixture_select(f, 0);
  selection_delete(&f->model);
  fixture_select(f, 1);
  lanes_shift(&f->model, 5);
  fixture_settle(f);
  assert_string_equal(doc->text->str, "[config]\ninherit = base.ini\n\n[explosions]\n0 = none\n1 = 55,2,2,pop\n");
  brs_hull_event first;
  assert_true(brs_hull_get_event(f->model.preview.stage.hull, 0, &first));
  assert_int_equal(first.time_us, 55 * BRS_MILLISECOND);
}

static void a_part_moves_with_its_emitters(void **state) {
  (void)state;
  g_autoptr(GString) hulk = g_string_new("10,10,100,100,(emit-20-30-my-fire),");
  part_move(PART_HULK, hulk, (brs_vec2){5, -50});
  assert_string_equal(hulk->str, "15,0,105,90,(emit-25-20-my-fire),");

  g_autoptr(GString) target = g_string_new("80,60,0,0,66,45,98,86,pop,(pop-80.00-60.00)");
  part_set_emitter(target, "fire");
  part_set_box(PART_TARGET, target, &(brs_box){{9, 9}, {1, 1}});
  assert_string_equal(target->str, "80,60,1,1,1,1,9,9,fire,(pop-80.00-60.00)");
  part_set_box(PART_TARGET, target, NULL);
  assert_string_equal(target->str, "80,60,1,0,fire,(pop-80.00-60.00)");
}

static void new_pieces_and_targets_are_lines_that_the_library_takes(void **state) {
  fixture *f = *state;
  model *m = &f->model;
  document *doc = fixture_open(f, "ship.ini", CONFIG "[explosions]\n0 = 0,0,0,EXP_STARTBREAKUP\n");
  model_set_mode(m, MODE_HULK);
  selection_add_hulk(m, (brs_box){{-5, 10}, {200, 600}});
  model_add_mount(m, g_intern_string("0/0"), (brs_vec2){20, 30});
  selection_add_target(m, (brs_vec2){40, 50});
  playback_seek(&m->playback, 0);
  fixture_settle(f);
  assert_non_null(strstr(doc->text->str, "[hulks]\n0 = 0,10,200,512,(emit-20-30-hulk_emmiter)\n"));
  assert_non_null(strstr(doc->text->str, "[targets]\n0 = 40,50,1,0,SHIP_EMMITER_THIN,(damage_sprite_sparks-40-50)\n"));
  assert_int_equal(m->preview.validation.errors + m->preview.validation.warnings, 0);
  assert_int_equal(brs_world_get_stats(m->preview.stage.world).hulks, 1);
}

static void a_renamed_emitter_keeps_its_children(void **state) {
  (void)state;
  g_autoptr(GString) text = g_string_new("[emitter a] ; head\n[emitter b]\nparent = A\n");
  section head;
  assert_true(section_find(text, g_intern_string("emitter a/0"), &head));
  section_rename(text, &head, "head");
  assert_string_equal(text->str, "[emitter head] ; head\n[emitter b]\nparent = head\n");
}

static void an_edit_keeps_the_comment_and_reads_back_as_it_was_set(void **state) {
  (void)state;
  static const char *const cases[][3] = {
      {"k = ff0000 #00ff00", "0000ff", "k = 0000ff #00ff00"},
      {"k = #ff0000, #00ff00 # two", "0000ff", "k = 0000ff # two"},
      {"k = 1,2,pop #add more", "1,2,pop,", "k = 1,2,pop, ; #add more"},
      {"k = a #bad", "a;b", "k = \"a;b\" ; #bad"},
      {"k = 'a' // one", "b", "k = 'b' // one"},
      {"k = 'a'", "it's", "k = \"it's\""},
      {"k = ; none yet", "ship#2.png", "k = ship#2.png ; none yet"},
      {"", "say \"a\"; b", "k = 'say \"a\"; b'\n"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = g_string_append(g_string_new("[s]\n"), cases[i][0]);
    ini_set(text, INI_AT(0), "k", cases[i][1]);
    assert_string_equal(text->str + strlen("[s]\n"), cases[i][2]);
    g_autofree char *value = ini_get(text, INI_AT(0), "k");
    assert_string_equal(value, cases[i][1]);
  }
}

static void a_parent_is_found_as_the_library_finds_it_with_its_unsaved_edits(void **state) {
  fixture *f = *state;
  document *base = fixture_open(f, "Base.ini", CONFIG "[explosions]\n0 = 0,1,1,pop\n");
  g_string_append(base->text, "1 = 90,0,0,EXP_STARTBREAKUP\n");
  document *doc = fixture_open(f, "ship.ini", "[config]\ninherit = base.INI,\n");
  assert_int_equal(f->model.lanes->len, 2);
  g_autofree char *pods = inherited_value(f->model.work, f->folder, doc->path, doc->text, "config", "escapepods");
  assert_string_equal(pods, "0");
}

static void a_german_locale_writes_the_same_bytes(void **state) {
  fixture *f = *state;
  const char *command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", fixture_path(f, "de_DE"), NULL};
  assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
  g_setenv("LOCPATH", f->folder, true);
  assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
  assert_string_equal(localeconv()->decimal_point, ",");
  fixture_open(f, "ship.ini", CONFIG "[explosions]\n0 = 10.5,20.25,30,pop\n");
  fixture_select(f, 0);
  selection_move(&f->model, (brs_vec2){0.5, 0.5});
  bool saved = model_save(&f->model);
  setlocale(LC_NUMERIC, "C");
  assert_true(saved);
  assert_file(f, "ship.ini", CONFIG "[explosions]\n0 = 10.5,20.75,30.5,pop\n");
}

// ---- Random edits

static int pick(random_stream *random, int count) {
  return (int)(random_unit(random) * count);
}

static brs_vec2 pick_point(random_stream *random, double reach) {
  return (brs_vec2){random_between(random, -reach, reach), random_between(random, -reach, reach)};
}

static void edit_part(model *m, random_stream *random) {
  part_kind kind = (part_kind)pick(random, 2);
  list parts = model_read_list(m, part_section(kind));
  GString *value = list_at(&parts, pick(random, list_count(&parts)))->value;
  brs_box box = {pick_point(random, 100), {200, 200}};
  switch (pick(random, 5)) {
  case 0:
    kind == PART_HULK ? parts_add_hulk(&parts, box) : parts_add_target(&parts, box.min);
    break;
  case 1:
    part_set_box(kind, value, kind == PART_TARGET && pick(random, 2) ? NULL : &box);
    break;
  case 2:
    part_set_mount(kind, value, pick(random, 3), &(mount){box.min, "pop"});
    break;
  case 3:
    part_remove_mount(value, pick(random, 3));
    break;
  default:
    part_move(kind, value, box.min);
  }
  list_write(&parts);
}

static void edit_hull(model *m, random_stream *random) {
  g_autofree char *copied = selection_copy(m);
  switch (pick(random, 5)) {
  case 0:
    selection_add_event(m, pick_point(random, 256), "pop");
    break;
  case 1:
    selection_move(m, pick_point(random, 30));
    break;
  case 2:
    selection_mirror(m, (mirror_axis)pick(random, 2));
    break;
  case 3:
    selection_paste(m, copied);
    break;
  default:
    edit_part(m, random);
  }
}

static void edit_effect(model *m, random_stream *random) {
  static const char *const settings[][2] = {{"tint", "#ff8000"}, {"tint", NULL}, {"scale", "1.5"}, {"delay", NULL}};
  const char *const *setting = settings[pick(random, G_N_ELEMENTS(settings))];
  const lane *chosen = lanes_first_selected(m);
  section step;
  if (chosen && pick(random, 2) && section_find(m->effect->text, chosen->id, &step))
    ini_set(m->effect->text, INI_AT(step.index), setting[0], setting[1]);
  else
    section_add(m->effect->text, pick(random, 2) ? BRS_SECTION_EMITTER : BRS_SECTION_CUE);
}

static void edit_at_random(fixture *f, random_stream *random) {
  model *m = &f->model;
  model_set_mode(m, pick(random, 3) ? MODE_EVENTS : MODE_EFFECT);
  model_update(m, true);
  id_set_only(lanes_selection(m), NULL);
  for (int i = 0; i < 2 && m->lanes->len > 0; i++)
    fixture_select(f, pick(random, (int)m->lanes->len));
  switch (pick(random, 9)) {
  case 0:
    lanes_shift(m, random_between(random, -200, 200));
    break;
  case 1:
    lanes_stretch(m, random_between(random, 0, 2));
    break;
  case 2:
    selection_duplicate(m);
    break;
  case 3:
    selection_delete(m);
    break;
  case 4:
    workspace_undo(m->work);
    break;
  default:
    (m->mode == MODE_EFFECT ? edit_effect : edit_hull)(m, random);
  }
  model_update(m, true);
}

static void random_edits_stay_valid_and_undo_to_the_original_bytes(void **state) {
  static const char effect[] = "; mine\n[effect]\n\n  [Emitter a]  \n  count=3 ; few\n[cue thud]";
  fixture *f = *state;
  model *m = &f->model;
  fixture_write(f, "pop.ini", effect);
  document *hull = fixture_open(f, "ship.ini", TYPED_HULL);
  assert_true(model_open_effect(m, "pop"));
  for (uint64_t seed = 1; seed <= 4; seed++) {
    random_stream random = {seed};
    for (int i = 0; i < 40; i++) {
      edit_at_random(f, &random);
      assert_int_equal(m->preview.validation.errors, 0);
    }
    g_autofree char *edited_hull = g_strdup(hull->text->str), *edited_effect = g_strdup(m->effect->text->str);
    assert_string_not_equal(edited_hull, TYPED_HULL);
    assert_non_null(strstr(edited_hull, "cost: 12\r\n\r\n[slots]\r\n0 = 1,2,3\r\n"));
    int steps = m->work->steps_done;
    while (workspace_undo(m->work))
      ;
    for (int i = 0; i < steps; i++)
      assert_non_null(workspace_redo(m->work));
    assert_string_equal(hull->text->str, edited_hull);
    assert_string_equal(m->effect->text->str, edited_effect);
    while (workspace_undo(m->work))
      ;
    assert_string_equal(hull->text->str, TYPED_HULL);
    assert_string_equal(m->effect->text->str, effect);
    assert_null(workspace_first_dirty(m->work));
  }
}

static void a_drag_is_one_step(void **state) {
  fixture *f = *state;
  document *doc = fixture_open(f, "ship.ini", TYPED_HULL);
  fixture_select(f, 0);
  for (int ms = 1; ms <= 3; ms++) {
    lanes_shift(&f->model, 1);
    model_update(&f->model, ms == 3);
  }
  model_undo(&f->model);
  assert_string_equal(doc->text->str, TYPED_HULL);
}

int run_edit_tests(void) {
  const struct CMUnitTest edits[] = {
      FIXTURE_TEST(a_move_in_time_changes_one_number),
      FIXTURE_TEST(a_new_event_takes_a_new_key_and_the_habits_of_the_file),
      FIXTURE_TEST(a_group_mirrors_stretches_and_stops_at_the_start),
      FIXTURE_TEST(events_paste_into_another_hull),
      FIXTURE_TEST(an_inherited_event_is_overridden_and_its_file_left_alone),
      cmocka_unit_test(a_part_moves_with_its_emitters),
      FIXTURE_TEST(new_pieces_and_targets_are_lines_that_the_library_takes),
      cmocka_unit_test(a_renamed_emitter_keeps_its_children),
      cmocka_unit_test(an_edit_keeps_the_comment_and_reads_back_as_it_was_set),
      FIXTURE_TEST(a_parent_is_found_as_the_library_finds_it_with_its_unsaved_edits),
      FIXTURE_TEST(a_german_locale_writes_the_same_bytes),
      FIXTURE_TEST(random_edits_stay_valid_and_undo_to_the_original_bytes),
      FIXTURE_TEST(a_drag_is_one_step),
  };
  return cmocka_run_group_tests(edits, NULL, NULL);
}
