// What an effect file's sections mean, and how one effect finds and plays another.
#include "fixture.h"

static void a_ninth_effect_is_added_by_a_file(void **state) {
  fixture *f = *state;
  put("effects/EXP_NINTH.ini", "[cue ninth]\ndelay = 7\n[debris]\ncount = 5\n");
  put("hulls/ship.ini", "[config]\nsprite = ../ship.tga\n" BREAKUP_AT_100 "1 = 20,1,2,exp_Ninth\n");
  assert_string_equal(play_hull(f, load_hull(f, "hulls/ship.ini")), "20 1 2 EXP_NINTH\n100 0 0 EXP_STARTBREAKUP\n");
  assert_quiet(f);
  assert_non_null(strstr(events_of(f, BRS_EVENT_CUE), "27 ninth\n"));
}

static const char *path_of_plumes(fixture *f) {
  start_over(f, (brs_assets_def){.root = "."});
  put("sub/main.ini", "[play EXP_PLUMES]\n");
  return brs_effect_get_path(load_effect(f, "sub/main.ini")->script->steps[0].play->effect);
}

static void an_effect_is_looked_for_beside_the_file_then_under_the_root_then_in_stock(void **state) {
  assert_string_equal(path_of_plumes(*state), "stock:effects/EXP_PLUMES.ini");
  put("effects/exp_plumes.ini", "[light]");
  assert_string_equal(path_of_plumes(*state), "effects/exp_plumes.ini");
  put("sub/EXP_PLUMES.ini", SMALL_ART); // a hull hides no effect
  assert_string_equal(path_of_plumes(*state), "effects/exp_plumes.ini");
  put("sub/EXP_PLUMES.ini", "[light]");
  assert_string_equal(path_of_plumes(*state), "sub/EXP_PLUMES.ini");
}

static void an_override_may_play_the_stock_effect_that_it_hides(void **state) {
  fixture *f = *state;
  put("effects/EXP_PLUMES.ini", "[play stock:effects/EXP_PLUMES.ini]\n[cue extra]\n");
  const brs_effect *effect = load_effect(f, "EXP_PLUMES");
  assert_quiet(f);
  assert_string_equal(brs_effect_get_path(effect->script->steps[0].play->effect), "stock:effects/EXP_PLUMES.ini");
}

static void steps_play_by_delay_then_in_file_order_and_empty_or_twin_sections_count(void **state) {
  fixture *f = *state;
  const brs_effect *effect = effect_from(f, "[cue b]\ndelay = 5\n[cue a]\n[cue a]\n[CUE \"two words\"]\n"
                                            "[cue label]\nname = named\ndelay = 5\n[effect]\ndescription = Hello\n");
  assert_quiet(f);
  assert_string_equal(play_effect(f, effect), "0 a\n0 a\n0 two words\n5 b\n5 named\n");
  assert_int_not_equal(effect->script->steps[0].key, effect->script->steps[1].key);
  assert_string_equal(brs_effect_get_info(effect).description, "Hello");
}

static void a_nested_effect_takes_the_delay_place_angle_and_scale_of_each_level(void **state) {
  fixture *f = *state;
  put("inner.ini", "[cue here]\ndelay = 1\nposition = 10, 0\n");
  put("parts/middle.ini", "[play]\neffect = ../inner\ndelay = 20\nscale = 2\nangle = 90\n");
  const brs_effect *effect = effect_from(f, "[play parts\\middle.ini]\ndelay = 300\nposition = 5, 5\nscale = 3\n");
  assert_string_equal(play_effect(f, effect), "321 here\n");
  assert_near(brs_world_get_events(f->world).items[0].position.x, 5, 1e-9);
  assert_near(brs_world_get_events(f->world).items[0].position.y, 65, 1e-9);
}

static void a_cycle_is_an_error_that_names_its_files(void **state) {
  fixture *f = *state;
  assert_effect_refused(f, "[play effect]\n",
                        "effect.ini:1: error: effects play each other in a cycle: "
                        "effect.ini -> effect.ini\n");
  put("a.ini", "[play b]\n");
  put("effects/b.ini", "[light]\n[pods]\ntrail = ../a.ini\n");
  assert_effect_refused(f, "[play a]\n", "cycle: a.ini -> effects/b.ini -> a.ini\n");
  assert_int_equal(f->log.errors, 1);
  assert_logged(&f->log, "a.ini:1: error: ");
  assert_hull_refused(f, SMALL_ART "[hulks]\n0 = 0,0,9,9,(emit-1-1-b)\n", "effects/b.ini -> a.ini -> effects/b.ini\n");
}

static void one_effect_played_by_two_routes_is_no_cycle(void **state) {
  fixture *f = *state;
  put("a.ini", "[play c]\n");
  put("b.ini", "[play c]\n[play a]\n");
  put("c.ini", "[cue c]\n");
  assert_string_equal(play_effect(f, effect_from(f, "[play a]\n[play b]\n")), "0 c\n0 c\n0 c\n");
}

static void the_files_ramp_goes_to_each_section_that_has_none(void **state) {
  const brs_step *steps =
      effect_from(*state, "[emitter]\n[debris]\n[emitter]\nramp = 00ff00\n[effect]\nramp = 0000ff\n")->script->steps;
  assert_true(steps[0].emitter->ramp.color[0].b == 1 && steps[1].debris->ramp.color[0].b == 1);
  assert_true(steps[2].emitter->ramp.color[0].b == 0 && steps[2].emitter->ramp.color[0].g == 1);
}

static int64_t duration_of(fixture *f, const char *text) {
  return brs_effect_get_info(effect_from(f, text)).duration_us;
}

static void a_rate_with_no_duration_and_an_endless_repeat_are_endless(void **state) {
  assert_int_equal(duration_of(*state, "[emitter]\nrate = 5\nduration = 100\nlife = 20..50\n"), 150000);
  assert_int_equal(duration_of(*state, "[emitter]\nrate = 5\n"), BRS_ENDLESS);
  assert_int_equal(duration_of(*state, "[emitter]\nrepeat = endless\ninterval = 10\n"), BRS_ENDLESS);
}

static void a_sub_emitter_finds_its_parent_by_label_and_adds_its_life(void **state) {
  fixture *f = *state;
  const brs_effect *effect =
      effect_from(f, "[emitter]\nparent = MID\nlife = 3\n[emitter top]\ndelay = 1000\nlife = 100\n"
                     "[emitter mid]\nparent = top\nlife = 20\n");
  const brs_step *steps = effect->script->steps;
  assert_string_equal(steps[steps[0].emitter->parent].label, "mid");
  assert_string_equal(steps[steps[1].emitter->parent].label, "top");
  assert_int_equal(brs_effect_get_info(effect).duration_us, 1123000);
}

#define PUFF "[emitter]\nlook = puff\nsize = 20\nlife = 5000\n"

static void the_reach_holds_an_orbit_and_ends_where_a_pull_turns_particles_back(void **state) {
  assert_near(brs_effect_get_info(effect_from(*state, PUFF "orbit_radius = 300\n")).reach, 310, 1);
  double apex = 100 * 100 / (2 * 50.0);
  assert_near(brs_effect_get_info(effect_from(*state, PUFF "speed = 100\nradial = -50\n")).reach, apex + 10, 5);
}

static void keys_that_do_not_go_together_are_refused_with_the_cause(void **state) {
  static const char *const cases[][2] = {
      {"[emitter a]\nparent = a\n", ":1: error: the emitter \"a\" is its own parent"},
      {"[emitter a]\nparent = b\n[emitter b]\nparent = a\n", ":3: error: the emitter \"b\" is its own parent"},
      {"[emitter fire]\n[emitter]\nparent = fier\n", ":2: error: the parent \"fier\" is not the label of an emitter"},
      {"[emitter a]\n[emitter a]\n[emitter]\nparent = a\n", ":3: error: several emitters have the parent's label"},
      {"[emitter a]\n[emitter]\nparent = a\nrate = 1\n", ":4: error: a sub-emitter cannot have a rate"},
      {"[emitter]\nduration = endless\n", ":2: error: an endless duration needs a rate"},
      {"[debris]\nrepeat = endless\n", ":2: error: only an emitter's burst can have an endless repeat"},
      {"[emitter]\nrepeat = endless\n", ":2: error: an endless repeat needs an interval"},
      {"[play]\n", ":1: error: [play] names no effect"},
      {SMALL_ART, ":0: error: this is a hull, not an effect"},
  };
  for (int i = 0; i < BRS_COUNT(cases); i++)
    assert_effect_refused(*state, cases[i][0], format("effect.ini%s", cases[i][1]));
}

static void an_empty_effect_loads_with_a_warning_and_finishes(void **state) {
  fixture *f = *state;
  assert_string_equal(play_effect(f, effect_from(f, "")), "");
  assert_logged(&f->log, "warning: the effect does nothing");
}

static void a_steps_randomness_is_kept_when_other_lines_change(void **state) {
  fixture *f = *state;
  const char *kept = "[cue kept]\njitter = 1000\n";
  const char *alone = play_effect(f, effect_from(f, kept));
  assert_string_not_equal(alone, "0 kept\n");
  assert_string_equal(play_effect(f, effect_from(f, format("[light]\n[cue new]\nchance = 0\n%s", kept))), alone);

  put("pop.ini", "[cue pop]\n");
  alone = play_hull(f, hull_from(f, SMALL_ART BREAKUP_AT_100 "7 = 200,1,1,pop,jitter=999\n"));
  const char *more = SMALL_ART BREAKUP_AT_100 "3 = 0,1,1,pop,chance=0\n7 = 200,1,1,pop,jitter=999\n";
  assert_string_equal(play_hull(f, hull_from(f, more)), alone);
}

static void a_files_kind_is_told_by_its_sections(void **state) {
  fixture *f = *state;
  put("a.txt", "[emitter]\n");
  put("b.ini", BREAKUP_AT_100);
  put("effects/mine.ini", "[effect]\n");
  assert_int_equal(brs_asset_kind_of(f->assets, "a.txt"), BRS_ASSET_EFFECT);
  assert_int_equal(brs_asset_kind_of(f->assets, "b.ini"), BRS_ASSET_HULL);
  assert_int_equal(brs_asset_kind_of(f->assets, "MINE"), BRS_ASSET_EFFECT);
  assert_int_equal(brs_asset_kind_of(f->assets, "lost.ini"), BRS_ASSET_HULL);
  assert_quiet(f);
}

static void inputs_are_listed_and_a_key_follows_one_however_it_is_typed(void **state) {
  fixture *f = *state;
  const brs_effect *effect = effect_from(f, "[emitter]\nSize \tBY  Charge=1, 3\n[input charge]\nmax = 100\n"
                                            "description = Stored\n[input steer]\nmin = -1\ndefault = 0\n");
  assert_quiet(f);
  assert_int_equal(effect->script->steps[0].follower_count, 1);
  brs_input_info info = {.size = sizeof info};
  assert_true(brs_effect_get_input(effect, 0, &info));
  assert_string_equal(format("%s %s %g %g %g", info.name, info.description, info.min, info.max, info.default_value),
                      "charge Stored 0 100 100");
  assert_true(brs_effect_get_input(effect, 1, &info) && info.min == -1 && info.default_value == 0);
  assert_false(brs_effect_get_input(effect, 2, &info) || brs_effect_get_input(effect, -1, &info) ||
               brs_effect_get_input(NULL, 0, &info) || brs_effect_get_input(effect, 0, NULL) ||
               brs_effect_get_input(effect, 0, &(brs_input_info){0}));
}

static void a_wrong_input_or_frame_count_is_refused_with_its_cause(void **state) {
  static const char *const cases[][2] = {
      {"[input]\n[light]", "the input has no name"},
      {"[input a]\n[input A]\n[light]", "already an input"},
      {"[input a]\n[input b]\n[input c]\n[input d]\n[input e]\n[light]", "limit of 4 inputs"},
      {"[input a]\nmin = 1\n[light]", "min must be below"},
      {"[input a]\ndefault = 2\n[light]", "default must be from"},
      {"[light]\nradius by a = 1", "there is no [input a]"},
      {"[input a]\n[emitter]\ncolor by a = ff0000", "\"tint\" can"},
      {"[input a]\n[emitter]\nlook by a = 1", "not a number or a colour"},
      {"[input a]\n[emitter]\ndelay by a = 1", "it sets the timeline"},
      {"[input a]\n[emitter]\nalpha by a = 0, 2", "past its limit of 1"},
      {"[input a]\n[emitter]\ndrag by a = -1, 1", "drag by a: "},
      {"[emitter]\nframes = 2, 2\nframe_count = 5", "only 4 cells"},
  };
  for (int i = 0; i < BRS_COUNT(cases); i++)
    assert_effect_refused(*state, cases[i][0], cases[i][1]);
}

static void a_force_that_would_bend_a_colliding_path_is_dropped_with_a_warning(void **state) {
  fixture *f = *state;
  const brs_effect *effect = effect_from(f, "[emitter]\ncollide = die\ngravity = 0, 9\nwander = 0\ndrag = 2");
  assert_int_equal(f->log.warnings, 1);
  assert_logged(&f->log, "effect.ini:3: warning: \"gravity\" has no effect with collide");
  assert_near(effect->script->steps[0].emitter->gravity.y, 0, 0);
}

int test_effects(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(inputs_are_listed_and_a_key_follows_one_however_it_is_typed),
      FIXTURE_TEST(a_wrong_input_or_frame_count_is_refused_with_its_cause),
      FIXTURE_TEST(a_force_that_would_bend_a_colliding_path_is_dropped_with_a_warning),
      FIXTURE_TEST(a_ninth_effect_is_added_by_a_file),
      FIXTURE_TEST(an_effect_is_looked_for_beside_the_file_then_under_the_root_then_in_stock),
      FIXTURE_TEST(an_override_may_play_the_stock_effect_that_it_hides),
      FIXTURE_TEST(steps_play_by_delay_then_in_file_order_and_empty_or_twin_sections_count),
      FIXTURE_TEST(a_nested_effect_takes_the_delay_place_angle_and_scale_of_each_level),
      FIXTURE_TEST(a_cycle_is_an_error_that_names_its_files),
      FIXTURE_TEST(one_effect_played_by_two_routes_is_no_cycle),
      FIXTURE_TEST(the_files_ramp_goes_to_each_section_that_has_none),
      FIXTURE_TEST(a_rate_with_no_duration_and_an_endless_repeat_are_endless),
      FIXTURE_TEST(a_sub_emitter_finds_its_parent_by_label_and_adds_its_life),
      FIXTURE_TEST(the_reach_holds_an_orbit_and_ends_where_a_pull_turns_particles_back),
      FIXTURE_TEST(keys_that_do_not_go_together_are_refused_with_the_cause),
      FIXTURE_TEST(an_empty_effect_loads_with_a_warning_and_finishes),
      FIXTURE_TEST(a_steps_randomness_is_kept_when_other_lines_change),
      FIXTURE_TEST(a_files_kind_is_told_by_its_sections),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
