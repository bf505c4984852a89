// Files that change while they are in use.
#include "fixture.h"

#define assert_reload(f, reloaded_, failed_)                                                                           \
  do {                                                                                                                 \
    (f)->log = (test_log){0};                                                                                          \
    brs_reload_result result = brs_assets_reload((f)->assets);                                                         \
    assert_int_equal(result.reloaded, reloaded_);                                                                      \
    assert_int_equal(result.failed, failed_);                                                                          \
  } while (0)

static int64_t particles_after(fixture *f, int64_t elapsed_us) {
  assert_true(brs_world_advance(f->world, elapsed_us));
  return brs_world_count_particles(f->world);
}

static void a_reload_with_no_edit_changes_nothing_and_repeats_no_warning(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, SMALL_ART "[explosions]\n0 = 0,0,0,unknown\n");
  const brs_hull_data *data = hull->data;
  uint64_t revision = f->assets->revision;
  put("hull.ini", contents_of("hull.ini"));
  assert_reload(f, 0, 0);
  assert_quiet(f);
  assert_true(hull->data == data && f->assets->revision == revision);
}

static void a_live_instance_shows_an_edit_to_a_nested_effect_on_the_next_step(void **state) {
  fixture *f = *state;
  put("inner.ini", "[emitter]\ncount = 10\n");
  const brs_effect *effect = effect_from(f, "[play inner]\n");
  new_world(f);
  brs_effect_play(f->world, effect, (brs_pose){0});
  assert_int_equal(particles_after(f, 1000), 10);
  put("inner.ini", "[light]\n[emitter]\ncount = 25\n");
  assert_reload(f, 2, 0);
  assert_int_equal(particles_after(f, 0), 25);
  assert_ptr_equal(load_effect(f, "effect.ini"), effect);
}

static void an_emitter_with_a_life_of_0_works_once_it_is_given_one(void **state) {
  fixture *f = *state;
  const brs_effect *effect = effect_from(f, "[emitter]\nrate = 100\nlife = 0\n");
  new_world(f);
  brs_effect_play(f->world, effect, (brs_pose){0});
  assert_int_equal(particles_after(f, BRS_SECOND), 0);
  put("effect.ini", "[emitter]\nrate = 100\nlife = 500\n");
  assert_reload(f, 1, 0);
  assert_between((double)particles_after(f, BRS_SECOND), 49, 51);
}

static void a_broken_file_keeps_its_last_good_version_and_is_reported_once_for_each_edit(void **state) {
  fixture *f = *state;
  const brs_effect *effect = effect_from(f, "[cue good]\n");
  const char *const edits[] = {"[cue bad]\ndelay = x\n", "[cue bad]\ndelay = y\n"};
  for (int i = 0; i < BRS_COUNT(edits); i++) {
    put("effect.ini", edits[i]);
    assert_reload(f, 0, 1);
    assert_logged(&f->log, "effect.ini:2: error: delay");
    assert_reload(f, 0, 0);
    assert_quiet(f);
    assert_string_equal(play_effect(f, effect), "0 good\n");
  }
  put("effect.ini", "[cue mended]\n");
  assert_reload(f, 1, 0);
  assert_string_equal(play_effect(f, effect), "0 mended\n");
  put("effect.ini", edits[1]);
  assert_reload(f, 0, 1);
}

static void a_broken_nested_file_is_reported_once_however_many_play_it(void **state) {
  fixture *f = *state;
  put("inner.ini", "[cue good]\n");
  put("other.ini", "[play inner]\n");
  const brs_effect *effect = effect_from(f, "[play inner]\n");
  load_effect(f, "other.ini");
  put("inner.ini", "[cue]\ndelay = x\n");
  assert_reload(f, 0, 3);
  assert_int_equal(f->log.errors, 1);
  assert_reload(f, 0, 0);
  assert_quiet(f);
  assert_string_equal(play_effect(f, effect), "0 good\n");
}

static void a_file_that_goes_and_comes_back_is_kept_meanwhile(void **state) {
  fixture *f = *state;
  const brs_effect *effect = effect_from(f, "[cue old]\n");
  assert_int_equal(remove("effect.ini"), 0);
  assert_reload(f, 0, 1);
  assert_logged(&f->log, "cannot find the file \"effect.ini\"");
  assert_reload(f, 0, 0);
  assert_string_equal(play_effect(f, effect), "0 old\n");
  put("effect.ini", "[cue new]\n");
  assert_reload(f, 1, 0);
  assert_string_equal(play_effect(f, effect), "0 new\n");
}

static void a_new_file_takes_the_place_of_a_stand_in_or_of_stock(void **state) {
  fixture *f = *state;
  const brs_effect *effect = effect_from(f, "[play mine]\n[play EXP_PLUMES]\ndelay = 1\n");
  put("effects/mine.ini", "[cue mine]\n");
  put("exp_plumes.ini", "[cue plumes]\n");
  assert_reload(f, 2, 0);
  assert_string_equal(play_effect(f, effect), "0 mine\n1 plumes\n");
}

static void a_hull_follows_its_parent_and_its_pictures(void **state) {
  fixture *f = *state;
  put("base.ini", BREAKUP_AT_100);
  const brs_hull *hull = hull_from(f, SMALL_ART "inherit = base.ini\n");
  put("base.ini", "[explosions]\n0 = 250,0,0,EXP_STARTBREAKUP\n");
  assert_reload(f, 1, 0);
  assert_int_equal(brs_hull_get_info(hull).breakup_us, 250000);
  put_picture("ship.tga", 5, 7);
  assert_reload(f, 1, 0);
  assert_int_equal(brs_hull_get_pixels(hull, BRS_PICTURE_SPRITE).width, 5);
  put("ship.tga", "half saved");
  assert_reload(f, 0, 1);
  assert_int_equal(brs_hull_get_pixels(hull, BRS_PICTURE_SPRITE).width, 5);
}

static void an_edit_that_leaves_the_fracture_alone_decodes_and_fractures_nothing(void **state) {
  fixture *f = *state;
  put("pop.ini", "[light]\n");
  const brs_hull *hull = hull_from(f, SMALL_ART BREAKUP_AT_100 "1 = 0,9,9,pop\n");
  uint64_t pictures_made = f->assets->images.last_serial;
  put("pop.ini", "[glare]\n");
  put("hull.ini", SMALL_ART BREAKUP_AT_100 "1 = 5,9,9,pop,scale=2\n2 = 300,1,1,pop\n");
  assert_reload(f, 2, 0);
  assert_int_equal(f->assets->images.last_serial, pictures_made);
  assert_string_equal(play_hull(f, hull), "5 9 9 POP\n100 0 0 EXP_STARTBREAKUP\n300 1 1 POP\n");
}

static void an_edit_that_makes_a_cycle_or_passes_a_limit_is_not_swapped_in(void **state) {
  fixture *f = *state;
  put("inner.ini", "[cue good]\n");
  const brs_effect *effect = effect_from(f, "[play inner]\nrepeat = 200\n");
  const char *const edits[][2] = {{"[play effect.ini]\n", "cycle"}, {"[cue many]\nrepeat = 10000\n", "limit"}};
  for (int i = 0; i < BRS_COUNT(edits); i++) {
    put("inner.ini", edits[i][0]);
    f->log = (test_log){0};
    assert_int_equal(brs_assets_reload(f->assets).reloaded, 0);
    assert_logged(&f->log, edits[i][1]);
    assert_reload(f, 0, 0);
    assert_string_equal(play_effect(f, effect), repeated("", "0 good\n", 200));
  }
}

// The outer file's last good version would multiply the edit, though its new one cannot be built to find that out.
static void a_limit_holds_for_the_last_good_version_of_a_broken_file(void **state) {
  fixture *f = *state;
  put("inner.ini", "[cue good]\n");
  const brs_effect *effect = effect_from(f, "[play inner]\nrepeat = 200\n");
  put("effect.ini", "[play inner]\nrepeat = x\n");
  assert_reload(f, 0, 1);
  put("inner.ini", "[cue fine]\n");
  assert_int_equal(brs_assets_reload(f->assets).reloaded, 1);
  put("inner.ini", "[cue many]\nrepeat = 10000\n");
  assert_int_equal(brs_assets_reload(f->assets).reloaded, 0);
  assert_logged(&f->log, "limit of 1000000 steps");
  assert_string_equal(play_effect(f, effect), repeated("", "0 fine\n", 200));
}

static void many_edits_hold_memory_flat(void **state) {
  fixture *f = *state;
  hull_from(f, SMALL_ART BREAKUP_AT_100);
  long live = 0;
  for (int i = 0; i < 20; i++) {
    put_picture("art.tga", 1 + i, 1);
    put("pop.ini", format("[emitter]\ncount = %d\ntexture = art.tga\n", i));
    put("hull.ini", format(SMALL_ART QUICK_FRACTURE BREAKUP_AT_100 "1 = 0,%d,9,pop\n", i));
    assert_int_not_equal(brs_assets_reload(f->assets).reloaded, 0);
    live = i == 1 ? f->heap.live : live;
  }
  assert_int_equal(f->heap.live, live);
}

int test_reload(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_reload_with_no_edit_changes_nothing_and_repeats_no_warning),
      FIXTURE_TEST(a_live_instance_shows_an_edit_to_a_nested_effect_on_the_next_step),
      FIXTURE_TEST(an_emitter_with_a_life_of_0_works_once_it_is_given_one),
      FIXTURE_TEST(a_broken_file_keeps_its_last_good_version_and_is_reported_once_for_each_edit),
      FIXTURE_TEST(a_broken_nested_file_is_reported_once_however_many_play_it),
      FIXTURE_TEST(a_file_that_goes_and_comes_back_is_kept_meanwhile),
      FIXTURE_TEST(a_new_file_takes_the_place_of_a_stand_in_or_of_stock),
      FIXTURE_TEST(a_hull_follows_its_parent_and_its_pictures),
      FIXTURE_TEST(an_edit_that_leaves_the_fracture_alone_decodes_and_fractures_nothing),
      FIXTURE_TEST(an_edit_that_makes_a_cycle_or_passes_a_limit_is_not_swapped_in),
      FIXTURE_TEST(a_limit_holds_for_the_last_good_version_of_a_broken_file),
      FIXTURE_TEST(many_edits_hold_memory_flat),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
