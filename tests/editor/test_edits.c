// Edits change the bytes that they are about, and undo brings those back.
#include "bench.h"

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
  bench *b = *state;
  document *doc = bench_open(b, "ship.ini", TYPED_HULL);
  bench_select(b, 0);
  lanes_shift(&b->desk, 25);
  assert_string_equal(doc->text->str, TYPED_HEAD "\t7 = 125, 20.50, 30, pop, angle=30, // first\r\n# a note\r\n"
                                                 "\t3 : '300,128,128,EXP_STARTBREAKUP'");
}

static void a_new_event_takes_a_new_key_and_the_habits_of_the_file(void **state) {
  bench *b = *state;
  document *doc = bench_open(b, "ship.ini", TYPED_HULL);
  playback_seek(&b->desk.playback, 42 * BRS_MILLISECOND);
  selection_add_event(&b->desk, (brs_vec2){1, 2.5}, "pop");
  assert_string_equal(doc->text->str, TYPED_HULL "\r\n\t8 = 42,1,2.5,pop");
}

static void a_group_mirrors_stretches_and_stops_at_the_start(void **state) {
  bench *b = *state;
  document *doc = bench_open(b, "ship.ini", CONFIG "[explosions]\n0 = 100,10,20,pop,angle=30\n1 = 150,200,40,pop\n");
  lanes_select_all(&b->desk);
  selection_mirror(&b->desk, MIRROR_LEFT_RIGHT);
  lanes_stretch(&b->desk, 3);
  lanes_shift(&b->desk, -1000);
  assert_string_equal(doc->text->str, CONFIG "[explosions]\n0 = 0,246,20,pop,angle=150\n1 = 150,56,40,pop\n");
}

static void events_paste_into_another_hull(void **state) {
  bench *b = *state;
  bench_open(b, "ship.ini", TYPED_HULL);
  bench_select(b, 0);
  g_autofree char *copied = selection_copy(&b->desk);
  document *other = bench_open(b, "other.ini", CONFIG "[explosions]\n7 = 0,1,1,pop\n");
  assert_int_equal(selection_paste(&b->desk, "no events here"), 0);
  assert_int_equal(selection_paste(&b->desk, copied), 1);
  assert_string_equal(other->text->str, CONFIG "[explosions]\n7 = 0,1,1,pop\n8 = 100, 20.50, 30, pop, angle=30,\n");
}

static void an_inherited_event_is_overridden_and_its_file_left_alone(void **state) {
  bench *b = *state;
  bench_write(b, "base.ini", CONFIG "[explosions]\n0 = 0,1,1,pop\n1 = 50,2,2,pop\n2 = 90,0,0,EXP_STARTBREAKUP\n");
  document *doc = bench_open(b, "ship.ini", "[config]\ninherit = base.ini\n");
  bench_select(b, 0);
  selection_delete(&b->desk);
  bench_select(b, 1);
  lanes_shift(&b->desk, 5);
  bench_settle(b);
  assert_string_equal(doc->text->str, "[config]\ninherit = base.ini\n\n[explosions]\n0 = none\n1 = 55,2,2,pop\n");
  brs_hull_event first;
  assert_true(brs_hull_get_event(b->desk.preview.stage.hull, 0, &first));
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
  bench *b = *state;
  desk *d = &b->desk;
  document *doc = bench_open(b, "ship.ini", CONFIG "[explosions]\n0 = 0,0,0,EXP_STARTBREAKUP\n");
  desk_set_mode(d, MODE_HULK);
  selection_add_hulk(d, (brs_box){{-5, 10}, {200, 600}});
  desk_add_mount(d, g_intern_string("0/0"), (brs_vec2){20, 30});
  selection_add_target(d, (brs_vec2){40, 50});
  playback_seek(&d->playback, 0);
  bench_settle(b);
  assert_non_null(strstr(doc->text->str, "[hulks]\n0 = 0,10,200,512,(emit-20-30-hulk_emmiter)\n"));
  assert_non_null(strstr(doc->text->str, "[targets]\n0 = 40,50,1,0,SHIP_EMMITER_THIN,(damage_sprite_sparks-40-50)\n"));
  assert_int_equal(d->preview.survey.errors + d->preview.survey.warnings, 0);
  assert_int_equal(brs_world_get_stats(d->preview.stage.world).hulks, 1);
}

static void a_renamed_emitter_keeps_its_children(void **state) {
  (void)state;
  g_autoptr(GString) text = g_string_new("[emitter a] ; head\n[emitter b]\nparent = A\n");
  section head;
  assert_true(section_find(text, g_intern_string("emitter a/0"), &head));
  section_rename(text, &head, "head");
  assert_string_equal(text->str, "[emitter head] ; head\n[emitter b]\nparent = head\n");
}

static void a_german_locale_writes_the_same_bytes(void **state) {
  bench *b = *state;
  const char *command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", bench_path(b, "de_DE"), NULL};
  assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
  g_setenv("LOCPATH", b->folder, true);
  assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
  assert_string_equal(localeconv()->decimal_point, ",");
  bench_open(b, "ship.ini", CONFIG "[explosions]\n0 = 10.5,20.25,30,pop\n");
  bench_select(b, 0);
  selection_move(&b->desk, (brs_vec2){0.5, 0.5});
  bool saved = desk_save(&b->desk);
  setlocale(LC_NUMERIC, "C");
  assert_true(saved);
  assert_file(b, "ship.ini", CONFIG "[explosions]\n0 = 10.5,20.75,30.5,pop\n");
}

// ---- Random edits

static int pick(random_stream *random, int count) {
  return (int)(random_unit(random) * count);
}

static brs_vec2 pick_point(random_stream *random, double reach) {
  return (brs_vec2){random_between(random, -reach, reach), random_between(random, -reach, reach)};
}

static void edit_part(desk *d, random_stream *random) {
  part_kind kind = (part_kind)pick(random, 2);
  list parts = desk_read_list(d, part_section(kind));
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

static void edit_hull(desk *d, random_stream *random) {
  g_autofree char *copied = selection_copy(d);
  switch (pick(random, 5)) {
  case 0:
    selection_add_event(d, pick_point(random, 256), "pop");
    break;
  case 1:
    selection_move(d, pick_point(random, 30));
    break;
  case 2:
    selection_mirror(d, (mirror_axis)pick(random, 2));
    break;
  case 3:
    selection_paste(d, copied);
    break;
  default:
    edit_part(d, random);
  }
}

static void edit_effect(desk *d, random_stream *random) {
  static const char *const settings[][2] = {{"tint", "#ff8000"}, {"tint", NULL}, {"scale", "1.5"}, {"delay", NULL}};
  const char *const *setting = settings[pick(random, G_N_ELEMENTS(settings))];
  const lane *chosen = lanes_first_selected(d);
  section step;
  if (chosen && pick(random, 2) && section_find(d->effect->text, chosen->id, &step))
    ini_set(d->effect->text, INI_AT(step.index), setting[0], setting[1]);
  else
    section_add(d->effect->text, pick(random, 2) ? BRS_SECTION_EMITTER : BRS_SECTION_CUE);
}

static void edit_at_random(bench *b, random_stream *random) {
  desk *d = &b->desk;
  desk_set_mode(d, pick(random, 3) ? MODE_EVENTS : MODE_EFFECT);
  desk_update(d, true);
  id_set_only(lanes_selection(d), NULL);
  for (int i = 0; i < 2 && d->lanes->len > 0; i++)
    bench_select(b, pick(random, (int)d->lanes->len));
  switch (pick(random, 9)) {
  case 0:
    lanes_shift(d, random_between(random, -200, 200));
    break;
  case 1:
    lanes_stretch(d, random_between(random, 0, 2));
    break;
  case 2:
    selection_duplicate(d);
    break;
  case 3:
    selection_delete(d);
    break;
  case 4:
    workspace_undo(d->work);
    break;
  default:
    (d->mode == MODE_EFFECT ? edit_effect : edit_hull)(d, random);
  }
  desk_update(d, true);
}

static void random_edits_stay_valid_and_undo_to_the_original_bytes(void **state) {
  static const char effect[] = "; mine\n[effect]\n\n  [Emitter a]  \n  count=3 ; few\n[cue thud]";
  bench *b = *state;
  desk *d = &b->desk;
  bench_write(b, "pop.ini", effect);
  document *hull = bench_open(b, "ship.ini", TYPED_HULL);
  assert_true(desk_open_effect(d, "pop"));
  for (uint64_t seed = 1; seed <= 4; seed++) {
    random_stream random = {seed};
    for (int i = 0; i < 40; i++) {
      edit_at_random(b, &random);
      assert_int_equal(d->preview.survey.errors, 0);
    }
    g_autofree char *edited_hull = g_strdup(hull->text->str), *edited_effect = g_strdup(d->effect->text->str);
    assert_string_not_equal(edited_hull, TYPED_HULL);
    assert_non_null(strstr(edited_hull, "cost: 12\r\n\r\n[slots]\r\n0 = 1,2,3\r\n"));
    int steps = d->work->steps_done;
    while (workspace_undo(d->work))
      ;
    for (int i = 0; i < steps; i++)
      assert_non_null(workspace_redo(d->work));
    assert_string_equal(hull->text->str, edited_hull);
    assert_string_equal(d->effect->text->str, edited_effect);
    while (workspace_undo(d->work))
      ;
    assert_string_equal(hull->text->str, TYPED_HULL);
    assert_string_equal(d->effect->text->str, effect);
    assert_null(workspace_first_dirty(d->work));
  }
}

static void a_drag_is_one_step(void **state) {
  bench *b = *state;
  document *doc = bench_open(b, "ship.ini", TYPED_HULL);
  bench_select(b, 0);
  for (int ms = 1; ms <= 3; ms++) {
    lanes_shift(&b->desk, 1);
    desk_update(&b->desk, ms == 3);
  }
  desk_undo(&b->desk);
  assert_string_equal(doc->text->str, TYPED_HULL);
}

int run_edit_tests(void) {
  const struct CMUnitTest edits[] = {
      BENCH_TEST(a_move_in_time_changes_one_number),
      BENCH_TEST(a_new_event_takes_a_new_key_and_the_habits_of_the_file),
      BENCH_TEST(a_group_mirrors_stretches_and_stops_at_the_start),
      BENCH_TEST(events_paste_into_another_hull),
      BENCH_TEST(an_inherited_event_is_overridden_and_its_file_left_alone),
      cmocka_unit_test(a_part_moves_with_its_emitters),
      BENCH_TEST(new_pieces_and_targets_are_lines_that_the_library_takes),
      cmocka_unit_test(a_renamed_emitter_keeps_its_children),
      BENCH_TEST(a_german_locale_writes_the_same_bytes),
      BENCH_TEST(random_edits_stay_valid_and_undo_to_the_original_bytes),
      BENCH_TEST(a_drag_is_one_step),
  };
  return cmocka_run_group_tests(edits, NULL, NULL);
}
