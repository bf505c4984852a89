// Making effects, and keeping them and the hulls that play them in step.
#include "fixture.h"

#include <string.h>

#include "editor/model/clipboard.h"
#include "editor/model/create.h"
#include "editor/model/cuts.h"
#include "editor/model/fields.h"
#include "editor/model/idle.h"
#include "editor/model/inputs.h"
#include "editor/model/pictures.h"
#include "editor/model/recovery.h"
#include "editor/model/uses.h"

#define BREAKUP "9 = 3000,0,0,EXP_STARTBREAKUP\n"
#define SHIP CONFIG "[explosions]\n0 = 61,1,1,pop\n1 = 499,192,128,pop\n" BREAKUP
#define FAMILY "[emitter smoke]\nparent = piece\n[light]\n[emitter piece]\ndelay = 40\n"

#define assert_has(text, part) assert_non_null(strstr((text)->str, part))

static int errors(fixture *f) {
  fixture_settle(f);
  return f->model.preview.validation.errors;
}

static int64_t particles_at(fixture *f, int ms) {
  fixture_settle(f);
  playback_seek(&f->model.playback, ms * BRS_MILLISECOND);
  fixture_settle(f);
  return brs_world_count_particles(f->model.preview.stage.world);
}

static void pencil(fixture *f, int lane_index, const char *name) {
  id_set_only(lanes_selection(&f->model), lanes_at(&f->model, lane_index)->id);
  assert_true(model_open_effect(&f->model, name));
  fixture_settle(f);
}

static void a_new_effect_plays_at_once_and_replaces_no_file(void **state) {
  fixture *f = *state;
  model_browse(&f->model, f->folder);
  g_autofree char *blank = create_effect_path(&f->model, " puff.ini ");
  assert_string_equal(blank, fixture_path(f, "puff.ini"));
  assert_true(create_effect(&f->model, blank, NULL));
  assert_true(particles_at(f, 100) > 0);
  assert_true(create_effect(&f->model, fixture_path(f, "rubble.ini"), "stock:effects/crystal_debris.ini"));
  assert_int_equal(errors(f), 0);
  assert_false(create_effect(&f->model, fixture_path(f, "pop.ini"), NULL));
  assert_file(f, "pop.ini", POP);
  assert_null(create_effect_path(&f->model, "../up"));
}

static void sub_emitters_lie_under_their_parents_and_go_with_them(void **state) {
  fixture *f = *state;
  document *doc = fixture_open(f, "tree.ini", FAMILY);
  assert_string_equal(lanes_at(&f->model, 1)->name, "piece");
  assert_int_equal(lanes_at(&f->model, 2)->depth, 1);
  assert_near(lanes_at(&f->model, 2)->start_ms, 40, 0);
  fixture_select(f, 1);
  selection_delete(&f->model);
  assert_string_equal(doc->text->str, "[light]\n");
  fixture_open(f, "cycle.ini", "[emitter a]\nparent = b\n[emitter b]\nparent = a\n[light]\n");
  fixture_select(f, 0);
  g_autofree char *copied = selection_copy(&f->model);
  assert_string_equal(copied, "[light]\n");
  assert_int_equal(f->model.lanes->len, 3);
}

static void emitters_paste_with_their_children_ramp_and_texture(void **state) {
  fixture *f = *state;
  fixture_open(f, "tree.ini", "[effect]\nramp = 0000ff\n" FAMILY "texture = hull.png\n");
  fixture_select(f, 1);
  g_autofree char *copied = selection_copy(&f->model);
  document *other = fixture_open(f, "far/other.ini", "[emitter piece]\n");
  assert_int_equal(selection_paste(&f->model, copied), 2);
  assert_string_equal(other->text->str, "[emitter piece]\n\n[emitter smoke]\nparent = piece_2\nramp = 0000ff\n\n"
                                        "[emitter piece_2]\ndelay = 40\ntexture = hull.png\nramp = 0000ff\n");
  assert_int_equal(errors(f), 0);
  assert_int_equal(selection_paste(&f->model, "[emitter orphan]\nparent = gone\n"), 1);
  assert_int_equal(errors(f), 0);
}

static void a_paste_changes_only_what_is_being_edited(void **state) {
  fixture *f = *state;
  document *hull = fixture_open(f, "ship.ini", SHIP "[targets]\n0 = 9,9,0,0\n");
  fixture_select(f, 0);
  g_autofree char *an_event = selection_copy(&f->model);
  pencil(f, 0, "pop");
  assert_int_equal(selection_paste(&f->model, an_event), 0);
  fixture_select(f, 0);
  g_autofree char *an_emitter = selection_copy(&f->model);
  assert_int_equal(selection_paste(&f->model, an_emitter), 1);
  model_set_mode(&f->model, MODE_TARGETS);
  assert_int_equal(selection_paste(&f->model, an_event) + selection_paste(&f->model, an_emitter), 0);
  assert_false(document_is_dirty(hull));
  id_set_only(f->model.selected[MODE_TARGETS], g_intern_string("0/0"));
  g_autofree char *a_target = selection_copy(&f->model);
  assert_int_equal(selection_paste(&f->model, a_target), 1);
  assert_has(hull->text, "0 = 9,9,0,0\n1 = 9,9,0,0\n");
}

static void naming_a_lane_leaves_what_it_plays(void **state) {
  fixture *f = *state;
  fixture_write(f, "base.ini", SHIP);
  document *hull = fixture_open(f, "ship.ini", "[config]\ninherit = base.ini\n");
  lanes_rename(&f->model, lanes_at(&f->model, 1)->id, "bridge");
  lanes_rename(&f->model, lanes_at(&f->model, 1)->id, "the bridge");
  assert_int_equal(errors(f), 0);
  assert_has(hull->text, "1 = 499,192,128,pop ; the bridge\n");
  assert_string_equal(lanes_at(&f->model, 2)->title, "the bridge");
  document *outer = fixture_open(f, "outer.ini", "[play pop]\n");
  lanes_rename(&f->model, lanes_at(&f->model, 0)->id, "first");
  assert_string_equal(outer->text->str, "[play first]\neffect = pop\n");
}

static void an_effect_that_the_hull_does_not_use_still_plays_on_it(void **state) {
  fixture *f = *state;
  fixture_open(f, "ship.ini", SHIP);
  fixture_open(f, "guest.ini", "[emitter]\ncount = 7\n");
  f->model.effect_in_hull = true;
  assert_int_equal(particles_at(f, 100), 17);
  uses_add_event(&f->model);
  assert_int_equal(particles_at(f, 200), 17);
  assert_has(f->model.hull->text, "10 = 100,128,128,guest\n");
  assert_null(f->model.preview.options.guest);
}

static void an_effect_shows_at_the_event_that_it_was_opened_from(void **state) {
  fixture *f = *state;
  fixture_write(f, "outer.ini", "[play pop]\ndelay = 30\n");
  fixture_open(f, "ship.ini", SHIP "10 = 700,1,1,outer\n");
  pencil(f, 1, "pop");
  assert_near(lanes_at(&f->model, 0)->start_ms, 499, 0);
  assert_near(f->model.use.axes.origin.x, 4, 1e-9);
  model_set_mode(&f->model, MODE_EVENTS);
  fixture_settle(f);
  pencil(f, 3, "outer");
  pencil(f, 0, "pop");
  assert_near(lanes_at(&f->model, 0)->start_ms, 730, 0);
}

static void what_an_effect_was_opened_from_plays_its_saved_copy(void **state) {
  fixture *f = *state;
  model *m = &f->model;
  document *hull = fixture_open(f, "ship.ini", SHIP "[targets]\n0 = 9,9,1,0,flak\n");
  pencil(f, 1, "pop");
  assert_true(model_save_as(m, m->effect, fixture_path(f, "bang.ini")));
  ini_set(m->effect->text, INI_AT(0), "count", "3");
  assert_int_equal(particles_at(f, 600), 13);
  assert_has(hull->text, "0 = 61,1,1,pop\n1 = 499,192,128,bang\n");

  model_set_mode(m, MODE_TARGETS);
  id_set_only(m->selected[MODE_TARGETS], g_intern_string("0/0"));
  assert_true(model_open_effect(m, "flak"));
  assert_true(model_save_as(m, m->effect, fixture_path(f, "wound.v2.ini")));
  assert_has(hull->text, "0 = 9,9,1,0,wound.v2.ini\n");

  fixture_open(f, "outer.ini", "[play pop]\n");
  pencil(f, 0, "pop");
  assert_true(model_save_as(m, m->effect, fixture_path(f, "inner.ini")));
  assert_file(f, "outer.ini", "[play pop]\neffect = inner\n");
}

static void a_unique_copy_leaves_the_other_ships_alone(void **state) {
  fixture *f = *state;
  fixture_write(f, "outer.ini", "[play pop]\n");
  fixture_write(f, "sister.ini", CONFIG "[explosions]\n0 = 0,1,1,outer\n");
  fixture_write(f, "stranger.ini", CONFIG "[explosions]\n" BREAKUP);
  fixture_open(f, "ship.ini", SHIP "10 = 0,1,1,outer\n");
  pencil(f, 0, "pop");
  assert_string_equal(model_sharers(&f->model), "sister");
  ini_set(f->model.effect->text, INI_AT(0), "count", "1");
  assert_true(uses_make_unique(&f->model));
  assert_int_equal(particles_at(f, 600), 3);
  assert_string_equal(model_sharers(&f->model), "");
  assert_true(model_save_all(&f->model));
  assert_file(f, "pop.ini", POP);
  assert_file(f, "outer.ini", "[play pop]\n");
  assert_file(f, "ship_outer.ini", "[play pop]\neffect = ship_pop\n");
}

static void restyling_replaces_the_death_and_keeps_the_ship(void **state) {
  fixture *f = *state;
  document *hull = fixture_open(f, "ship.ini", SHIP "[targets]\n0 = 9,9,0,0 ; mine\n");
  assert_true(create_death(&f->model, NEW_REACTOR, 1));
  assert_int_equal(errors(f), 0);
  assert_has(hull->text, "plasma_arcs");
  assert_has(hull->text, "0 = 9,9,0,0 ; mine\n");
  assert_null(strstr(hull->text->str, ",pop"));
}

static void another_tools_particles_open_as_an_import(void **state) {
  fixture *f = *state;
  fixture_write(f, "pop.pex",
                "<particleEmitterConfig><texture name=\"hull.png\"/><maxParticles value=\"50\"/>"
                "<particleLifeSpan value=\"1\"/><startParticleSize value=\"9\"/><duration value=\"-1\"/>"
                "<startColor red=\"1\" green=\"1\" blue=\"1\" alpha=\"1\"/></particleEmitterConfig>");
  for (int i = 0; i < 2; i++) {
    assert_true(model_open(&f->model, fixture_path(f, "pop.pex")));
    assert_string_equal(document_name(f->model.effect), "pop_2.ini");
  }
  assert_true(particles_at(f, 500) > 0);
  assert_file(f, "pop.ini", POP);
  fixture_write(f, "junk.plist", "junk");
  assert_false(model_open(&f->model, fixture_path(f, "junk.plist")));
}

static void a_picture_outside_the_folder_can_be_copied_in(void **state) {
  fixture *f = *state;
  fixture_write_square(f, "Größe 戦艦 #2.png", 4);
  document *doc = fixture_open(f, "mod/spark.ini", "[emitter]\ntexture = ../hull.png\n");
  fixture_write_square(f, "mod/hull.png", 8);
  assert_int_equal(errors(f), 1);
  assert_true(picture_fetch(&f->model, &g_array_index(f->model.preview.validation.problems, problem, 0)));
  assert_string_equal(doc->text->str, "[emitter]\ntexture = hull_2.png\n");
  assert_int_equal(errors(f), 0);
  for (int i = 0; i < 2; i++) {
    g_autofree char *name = picture_bring_in(&f->model, doc, fixture_path(f, "Größe 戦艦 #2.png"));
    assert_string_equal(name, "Größe 戦艦 #2.png");
    ini_set(doc->text, INI_AT(0), "texture", name);
    assert_int_equal(errors(f), 0);
  }
}

static void a_key_with_no_effect_says_why(void **state) {
  (void)state;
  static const char *const cases[][3] = {{"heat = 1", "color", "Heat"},
                                         {"heat = 1\nlook = puff", "color", NULL},
                                         {"heat = 1\nbook = a.book", "color", NULL},
                                         {"", "color", NULL},
                                         {"rate = 5", "count", "rate"},
                                         {"", "extent", "shape"},
                                         {"shape = box", "extent", NULL},
                                         {"", "interval", "repeat"},
                                         {"repeat = 2", "interval", NULL},
                                         {"parent = a", "delay", "parent"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = g_string_append(g_string_new("[emitter]\n"), cases[i][0]);
    const char *reason = key_idle_reason(text, &(section){.kind = BRS_SECTION_EMITTER}, cases[i][1]);
    assert_true(cases[i][2] ? reason && strstr(reason, cases[i][2]) : !reason);
  }
}

static void a_stroke_becomes_a_cut_through_its_corners(void **state) {
  fixture *f = *state;
  document *hull = fixture_open(f, "ship.ini", SHIP);
  const brs_vec2 stroke[] = {{-9, 60}, {60, 61}, {128, 60}, {196, 131}, {900, 200}};
  list cuts = model_read_list(&f->model, CUTS_SECTION);
  assert_null(cuts_add(&cuts, (const brs_vec2[]){{5, 5}, {6, 6}}, 2));
  cut_move_point(cuts_add(&cuts, stroke, 5)->value, 1, (brs_vec2){0, 10});
  list_write(&cuts);
  assert_has(hull->text, "[cuts]\n0 = -9,60, 128,70, 196,131, 384,200\n");
  assert_int_equal(errors(f) + f->model.preview.validation.warnings, 0);
}

static void an_events_ramp_is_one_option_for_all_its_commas(void **state) {
  (void)state;
  g_autoptr(GString) value = g_string_new("0,1,1,pop");
  option_set(value, "ramp", "0000ff, ffffff");
  option_set(value, "scale", "2");
  option_set(value, "ramp", "00ff00, ffffff");
  assert_string_equal(value->str, "0,1,1,pop,ramp=\"00ff00, ffffff\", scale=2");
  option_set(value, "ramp", NULL);
  assert_string_equal(value->str, "0,1,1,pop, scale=2");
}

static void edits_come_back_only_from_an_editor_that_has_gone(void **state) {
  fixture *f = *state;
  const char *folder = fixture_path(f, "unsaved");
  journal running = journal_create(folder), found;
  ini_set(fixture_open(f, "pop.ini", POP)->text, INI_AT(0), "count", "3 ; caf\xe9");
  g_autoptr(GString) edited = text_copy(f->model.effect->text);
  journal_update(&running, f->model.work, f->model.logger);
  assert_false(journal_adopt(&found, folder));
  journal_close(&running, true);

  model_close(&f->model);
  model_init(&f->model, NULL, 1, test_logger(&f->log));
  fixture_write(f, "pop.ini", "[light]\n");
  fixture_write(f, "unsaved/0.edits", "[torn");
  assert_true(journal_adopt(&found, folder));
  journal_restore(&found, &f->model);
  assert_string_equal(f->model.effect->text->str, edited->str);
  assert_string_equal(f->model.effect->conflict->str, "[light]\n");
  journal_close(&found, false);
  assert_false(journal_adopt(&found, folder));
}

static void an_input_is_tried_in_the_preview_and_travels_with_its_followers(void **state) {
  fixture *f = *state;
  document *doc = fixture_open(f, "jet.ini", "[input gas]\n[emitter]\ncount = 100\ncount  by gas = 0, 1\n");
  g_autoptr(GArray) inputs = inputs_read(doc->text);
  assert_int_equal(particles_at(f, 100), 100);
  input_try(doc, &g_array_index(inputs, section, 0), 0.25);
  f->model.work->touched = true;
  assert_int_equal(particles_at(f, 100), 25);
  assert_false(document_is_dirty(doc));

  input_rename(doc->text, &g_array_index(inputs, section, 0), "fuel");
  fixture_select(f, 0);
  g_autofree char *copied = selection_copy(&f->model);
  doc = fixture_open(f, "other.ini", "[light]\n");
  selection_paste(&f->model, copied);
  assert_string_equal(doc->text->str, "[light]\n\n[emitter]\ncount = 100\ncount  by fuel = 0, 1\n\n[input fuel]\n");
  g_autoptr(GArray) pasted = inputs_read(doc->text);
  input_rename(doc->text, &g_array_index(pasted, section, 0), NULL);
  assert_null(strstr(doc->text->str, "fuel"));
  assert_true(key_can_follow(BRS_SECTION_EMITTER, brs_key_find(BRS_SECTION_EMITTER, "speed")));
  assert_false(key_can_follow(BRS_SECTION_EMITTER, brs_key_find(BRS_SECTION_EMITTER, "layer")));
}

static void every_stock_file_is_listed_for_the_pickers(void **state) {
  (void)state;
  int pictures = 0;
  for (int i = 0; brs_stock_file_at(i); i++) {
    assert_non_null(brs_stock_file(brs_stock_file_at(i)).data);
    pictures += strcmp(brs_stock_file_at(i), "effects/art/debris.png") == 0;
  }
  assert_int_equal(pictures, 1);
  assert_null(brs_stock_file_at(-1));
}

int run_effect_tests(void) {
  const struct CMUnitTest effects[] = {
      FIXTURE_TEST(a_new_effect_plays_at_once_and_replaces_no_file),
      FIXTURE_TEST(sub_emitters_lie_under_their_parents_and_go_with_them),
      FIXTURE_TEST(emitters_paste_with_their_children_ramp_and_texture),
      FIXTURE_TEST(a_paste_changes_only_what_is_being_edited),
      FIXTURE_TEST(naming_a_lane_leaves_what_it_plays),
      FIXTURE_TEST(an_effect_that_the_hull_does_not_use_still_plays_on_it),
      FIXTURE_TEST(an_effect_shows_at_the_event_that_it_was_opened_from),
      FIXTURE_TEST(what_an_effect_was_opened_from_plays_its_saved_copy),
      FIXTURE_TEST(a_unique_copy_leaves_the_other_ships_alone),
      FIXTURE_TEST(restyling_replaces_the_death_and_keeps_the_ship),
      FIXTURE_TEST(another_tools_particles_open_as_an_import),
      FIXTURE_TEST(a_picture_outside_the_folder_can_be_copied_in),
      FIXTURE_TEST(an_input_is_tried_in_the_preview_and_travels_with_its_followers),
      cmocka_unit_test(every_stock_file_is_listed_for_the_pickers),
      FIXTURE_TEST(a_key_with_no_effect_says_why),
      FIXTURE_TEST(a_stroke_becomes_a_cut_through_its_corners),
      FIXTURE_TEST(an_events_ramp_is_one_option_for_all_its_commas),
      FIXTURE_TEST(edits_come_back_only_from_an_editor_that_has_gone),
  };
  return cmocka_run_group_tests(effects, NULL, NULL);
}
