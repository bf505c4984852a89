// A hull that takes another's script, and overrides some of it.
#include "fixture.h"

#define BASE                                                                                                           \
  "[config]\nsprite = base.tga\nwidth = 500\nguiname = Base\nracename = Navy\nclassname = frigate\n"                   \
  "[explosions]\n0 = 0,1,1,EXP_FRIGATE\n1 = 10,2,2,EXP_PLUMES\n2 = 20,0,0,EXP_STARTBREAKUP\n"                          \
  "[targets]\n0 = 1,1,0,0\n[wreckage]\ncrossfade = 11\nsmoulder = 22\n"

static void put_base(void) {
  put("fleet/base.ini", BASE);
  put_picture("fleet/base.tga", 4, 4);
}

static void a_child_replaces_removes_and_adds_lines_by_key(void **state) {
  fixture *f = *state;
  put_base();
  const brs_hull *hull = hull_from(f, "[config]\ninherit = fleet\\base.ini\n"
                                      "[explosions]\n0 = 5,9,9,EXP_PLUMES\n1 = none\n9 = 20,3,3,EXP_FRIGATE\n");
  assert_quiet(f);
  assert_string_equal(play_hull(f, hull), "5 9 9 EXP_PLUMES\n20 0 0 EXP_STARTBREAKUP\n20 3 3 EXP_FRIGATE\n");
  brs_hull_event event;
  assert_true(brs_hull_get_event(hull, 1, &event));
  assert_string_equal(format("%s:%d", event.file, event.line), "fleet/base.ini:10");
}

static void a_child_takes_the_keys_that_it_does_not_set(void **state) {
  put_base();
  const brs_hull *hull =
      hull_from(*state, "[config]\ninherit = fleet/base.ini\nname = Child\n[wreckage]\nsmoulder = 33\n");
  brs_hull_info info = brs_hull_get_info(hull);
  assert_string_equal(format("%s %s %g", info.title, info.race, info.size.x), "Child Navy 500");
  assert_true(info.hull_class == BRS_FRIGATE && hull->data->target_count == 1);
  assert_true(hull->data->breakup.crossfade_ms == 11 && hull->data->breakup.smoulder_ms == 33);
}

static void a_child_with_its_own_sprite_takes_nothing_that_was_fitted_to_the_parents(void **state) {
  fixture *f = *state;
  put("base.ini", BASE "[config]\nhulktexture = lost.tga\n[hulks]\n0 = 0,0,9,9,(emit-1-1-hulk_emmiter)\n");
  const brs_hull *hull = hull_from(f, SMALL_ART "inherit = base.ini\n");
  assert_quiet(f);
  assert_near(brs_hull_get_info(hull).size.x, 8, 1e-9);
  assert_true(!hull->data->hulk && hull->data->target_count == 0 && hull->data->hulk_mount_count == 0);
  assert_string_equal(play_hull(f, hull), "0 1 1 EXP_FRIGATE\n10 2 2 EXP_PLUMES\n20 0 0 EXP_STARTBREAKUP\n");
}

static void a_grandchild_may_bring_back_a_line_that_its_parent_removed(void **state) {
  fixture *f = *state;
  put_base();
  put("fleet/middle.ini", "[config]\ninherit = base.ini\n[explosions]\n0 = none\n1 = NONE,\n");
  const brs_hull *hull = hull_from(f, "[config]\ninherit = fleet/middle.ini\n[explosions]\n1 = 7,7,7,EXP_PLUMES\n");
  assert_string_equal(play_hull(f, hull), "7 7 7 EXP_PLUMES\n20 0 0 EXP_STARTBREAKUP\n");
}

static void an_inherited_line_plays_the_effect_beside_the_child_before_the_one_beside_the_parent(void **state) {
  fixture *f = *state;
  put_base();
  put("fleet/EXP_FRIGATE.ini", "[light]");
  put("fleet/EXP_PLUMES.ini", "[light]");
  put("EXP_PLUMES.ini", "[light]");
  const brs_hull *hull = hull_from(f, "[config]\ninherit = fleet/base.ini\n");
  brs_hull_event first = {0}, second = {0};
  assert_true(brs_hull_get_event(hull, 0, &first) && brs_hull_get_event(hull, 1, &second));
  assert_string_equal(brs_effect_get_path(first.effect), "fleet/EXP_FRIGATE.ini");
  assert_string_equal(brs_effect_get_path(second.effect), "EXP_PLUMES.ini");
}

static void a_bare_name_inherits_from_stock(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, SMALL_ART "inherit = Generic\n");
  assert_quiet(f);
  brs_hull_event event;
  assert_true(brs_hull_get_event(hull, 0, &event));
  assert_string_equal(event.file, "stock:hulls/generic.ini");
  assert_hull_refused(f, "[config]\ninherit = generik\n",
                      "hull.ini:2: error: there is no stock hull called \"generik\"; did you mean \"generic\"");
}

static void a_parents_fault_is_reported_in_the_parents_file(void **state) {
  put("base.ini", "[explosions]\n\n0 = x\n");
  assert_hull_refused(*state, SMALL_ART "inherit = base.ini\n", "base.ini:3: error: ");
  assert_hull_refused(*state, SMALL_ART "inherit = lost.ini\n", "hull.ini:3: error: cannot find the hull \"lost.ini\"");
}

static void a_cycle_of_hulls_is_an_error_that_names_its_files(void **state) {
  put("a.ini", "[config]\ninherit = HULL.INI\n");
  assert_hull_refused(*state, "[config]\ninherit = a.ini\n",
                      "a.ini:2: error: hulls inherit from each other in a cycle: hull.ini -> a.ini -> hull.ini");
}

static void count_entry(void *user, const brs_hull_entry *entry) {
  *(int *)user += entry->key == 3;
}

static void the_generic_death_follows_the_ships_size_and_its_stated_class(void **state) {
  static const struct {
    const char *keys;
    brs_hull_class hull_class;
    double least_ms, most_ms; // of its breakup
  } ships[] = {{"height = 33", BRS_FIGHTER, 0, 200},
               {"height = 150", BRS_FRIGATE, 500, 1000},
               {"height = 500", BRS_CRUISER, 1500, 3000},
               {"height = 1000000", BRS_CRUISER, 1500, 3000},
               {"height = 500\nclassname = fighter", BRS_FIGHTER, 0, 200},
               {"height = 3\nclassname = cruiser", BRS_CRUISER, 1000, 2000}};
  fixture *f = *state;
  for (int i = 0; i < BRS_COUNT(ships); i++) {
    const brs_hull *hull = hull_from(f, format(SMALL_ART "inherit = generic\n%s\n", ships[i].keys));
    brs_hull_info info = brs_hull_get_info(hull);
    assert_int_equal(info.hull_class, ships[i].hull_class);
    assert_between((double)info.breakup_us / 1000, ships[i].least_ms, ships[i].most_ms);
    play_hull(f, hull);
    assert_int_equal(count_events(f, BRS_EVENT_POD) == 0, info.hull_class == BRS_FIGHTER);
    int breakups = 0;
    brs_hull_def def = brs_default_hull_def();
    def.path = "hull.ini";
    brs_hull_visit_entries(f->assets, &def, "explosions", count_entry, &breakups);
    assert_int_equal(breakups, 1);
    assert_quiet(f);
  }
}

static void a_hull_with_its_own_hulk_tears_only_if_it_says_so_itself(void **state) {
  static const struct {
    const char *keys;
    bool tears;
  } ships[] = {{"inherit = generic\n", true},
               {"inherit = generic\n[hulks]\n0 = 0,0,512,200\n", false},
               {"inherit = frigate\n[hulks]\n0 = 0,0,512,200\n", false},
               {"inherit = generic\nhulktexture = ship.tga\nhulkUVstart = 3\n", false},
               {"inherit = generic\n[hulks]\n0 = 0,0,512,200\n[wreckage]\nstyle = tear\n", true},
               {"inherit = generic\n[hulks]\n0 = 0,0,512,200\n[explosions]\n3 = 900,0,0,hull_tear\n", true}};
  fixture *f = *state;
  for (int i = 0; i < BRS_COUNT(ships); i++) {
    const brs_hull *hull = hull_from(f, format(SMALL_ART "height = 300\n%s", ships[i].keys));
    assert_int_equal(hull->data->breakables.tear_count > 0, ships[i].tears);
    play_hull(f, hull);
    assert_between(brs_world_get_stats(f->world).hulks, ships[i].tears ? 2 : 1, ships[i].tears ? 3 : 1);
  }
}

int test_inherit(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_child_replaces_removes_and_adds_lines_by_key),
      FIXTURE_TEST(a_child_takes_the_keys_that_it_does_not_set),
      FIXTURE_TEST(a_child_with_its_own_sprite_takes_nothing_that_was_fitted_to_the_parents),
      FIXTURE_TEST(a_grandchild_may_bring_back_a_line_that_its_parent_removed),
      FIXTURE_TEST(an_inherited_line_plays_the_effect_beside_the_child_before_the_one_beside_the_parent),
      FIXTURE_TEST(the_generic_death_follows_the_ships_size_and_its_stated_class),
      FIXTURE_TEST(a_hull_with_its_own_hulk_tears_only_if_it_says_so_itself),
      FIXTURE_TEST(a_bare_name_inherits_from_stock),
      FIXTURE_TEST(a_parents_fault_is_reported_in_the_parents_file),
      FIXTURE_TEST(a_cycle_of_hulls_is_an_error_that_names_its_files),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
