// Each allocation in turn fails. The failure is reported, nothing crashes or leaks, and the next try works.
#include "fixture.h"

#define EVENTS "0 1 1 POP\n5 2 2 UNKNOWN\n50 0 0 TEAR\n"

static void put_mod(void) {
  put_picture("art/Bits.tga", 2, 2);
  put("base.ini", "[explosions]\n0 = 0,1,1,pop\n1 = 5,2,2,unknown\n2 = 50,0,0,tear\n");
  put("hull.ini", SMALL_ART "inherit = base.ini\nhulktexture = SHIP.tga\n[wreckage]\nshards = 4\nfilter = nearest\n"
                            "[hulks]\n0 = 0,0,512,512,(emit-1-1-smoke)\n[targets]\n0 = 1,1,1,0,smoke\n");
  put("effects/pop.ini", "[emitter a]\ntexture = bits.tga\n[emitter]\nparent = a\n[play smoke]\n[shockwave]\n");
  put("effects/smoke.ini", "[emitter]\nrate = 5\nduration = 100\n");
  put("effects/tear.ini", "[breakup]\n");
  put("effects/escape_pod.ini", "[cue pod]\n");
  put("effects/EXP_DESTRUCTION_PLACED.ini", "[light]\n");
}

static void fail_allocation(fixture *f, long nth) {
  f->heap.fail_at = f->heap.allocations + nth;
}

// Whether the failure came. None will after this.
static bool stop_failing(fixture *f) {
  bool failed = f->heap.allocations >= f->heap.fail_at;
  f->heap.fail_at = 0;
  if (failed)
    assert_logged(&f->log, "out of memory");
  return failed;
}

static void any_failed_allocation_in_a_load_and_a_play_is_reported(void **state) {
  fixture *f = *state;
  put_mod();
  long nth = 0;
  for (bool failed = true; failed;) {
    fail_allocation(f, ++nth);
    start_over(f, (brs_assets_def){.root = "."});
    const brs_hull *hull = f->assets ? brs_hull_load(f->assets, "hull.ini") : NULL;
    if (hull)
      new_world(f);
    long before_play = f->heap.allocations;
    if (f->world) {
      brs_ship_explode(f->world, brs_ship_add(f->world, hull, (brs_pose){0}), 1);
      brs_world_advance(f->world, 60 * BRS_SECOND);
    }
    assert_int_equal(f->heap.allocations, before_play);
    failed = stop_failing(f);
    assert_int_equal(failed, !f->world);
    if (f->assets)
      assert_string_equal(play_hull(f, load_hull(f, "hull.ini")), EVENTS);
  }
  assert_true(nth > 50);
}

static void any_failed_allocation_in_making_a_hull_from_memory_is_reported(void **state) {
  fixture *f = *state;
  put_mod();
  uint8_t pixels[6 * 4 * 4];
  memset(pixels, 255, sizeof pixels);
  brs_hull_def def = brs_default_hull_def();
  def.text = "[config]\ndamagetexture = ship.tga\n[explosions]\n0 = 0,0,0,tear\n[wreckage]\nfilter = nearest\n";
  def.sprite = def.hulk = (brs_pixels){.rgba = pixels, .width = 6, .height = 4};
  def.nose = BRS_NOSE_RIGHT;
  long nth = 0;
  for (bool failed = true; failed;) {
    start_over(f, (brs_assets_def){.root = "."});
    fail_allocation(f, ++nth);
    const brs_hull *hull = brs_hull_create(f->assets, &def);
    failed = stop_failing(f);
    assert_int_equal(failed, !hull);
  }
  assert_true(nth > 20);
}

static void after_any_failed_allocation_in_a_reload_the_hull_plays_and_the_next_reload_works(void **state) {
  fixture *f = *state;
  put_mod();
  const brs_hull *hull = load_hull(f, "hull.ini");
  long nth = 0;
  for (bool failed = true; failed;) {
    int width = 1 + (int)(++nth % 2);
    put_picture("art/Bits.tga", width, 3);
    put_picture("ship.tga", 4 + width, 8);
    f->log = (test_log){0};
    fail_allocation(f, nth);
    brs_assets_reload(f->assets);
    failed = stop_failing(f);
    assert_string_equal(play_hull(f, hull), EVENTS);
    brs_assets_reload(f->assets);
    assert_int_equal(brs_hull_get_pixels(hull, BRS_PICTURE_SPRITE).width, 4 + width);
    assert_int_equal(hull->death.script->steps[0].play->effect->script->steps[0].emitter->texture->width, width);
  }
  assert_true(nth > 20);
}

static void count_entry(void *count, const brs_hull_entry *entry) {
  assert_true(*entry->value);
  ++*(int *)count;
}

static void any_failed_allocation_in_a_list_of_files_or_entries_is_reported(void **state) {
  fixture *f = *state;
  put_mod();
  long nth = 0;
  for (bool failed = true; failed;) {
    start_over(f, (brs_assets_def){.root = "."});
    fail_allocation(f, ++nth);
    int count = 0;
    bool is_listed = brs_assets_set_file_list(f->assets, (const char *[]){"a.ini", "b/c.tga"}, 2);
    brs_hull_visit_entries(f->assets, &(brs_hull_def){.path = "hull.ini"}, "explosions", count_entry, &count);
    failed = stop_failing(f);
    assert_true(failed || (is_listed && count == 3));
  }
  assert_true(nth > 3);
}

int test_memory(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(any_failed_allocation_in_a_list_of_files_or_entries_is_reported),
      FIXTURE_TEST(any_failed_allocation_in_a_load_and_a_play_is_reported),
      FIXTURE_TEST(any_failed_allocation_in_making_a_hull_from_memory_is_reported),
      FIXTURE_TEST(after_any_failed_allocation_in_a_reload_the_hull_plays_and_the_next_reload_works),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
