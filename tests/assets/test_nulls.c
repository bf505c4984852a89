// Every function of assets.h and authoring.h takes a null.
#include "fixture.h"

static void never_visit(void *user, const brs_hull_entry *entry) {
  (void)user, (void)entry;
  fail();
}

static void null_assets_load_nothing(void **state) {
  (void)state;
  brs_hull_def hull = brs_default_hull_def();
  hull.path = "cruiser";
  assert_null(brs_hull_load(NULL, "cruiser"));
  assert_null(brs_hull_create(NULL, &hull));
  assert_null(brs_effect_load(NULL, "flak"));
  assert_null(brs_effect_create(NULL, &(brs_effect_def){.path = "flak"}));
  assert_int_equal(brs_assets_reload(NULL).reloaded, 0);
  assert_false(brs_assets_set_file_list(NULL, (const char *[]){"a.ini"}, 1));
  assert_int_equal(brs_asset_kind_of(NULL, "flak"), BRS_ASSET_HULL);
  brs_hull_visit_entries(NULL, &hull, "config", never_visit, NULL);
  brs_assets_destroy(NULL);
}

static void a_null_def_or_path_is_an_error(void **state) {
  fixture *f = *state;
  assert_null(brs_hull_create(f->assets, NULL));
  assert_null(brs_effect_create(f->assets, NULL));
  assert_null(brs_hull_load(f->assets, NULL));
  assert_null(brs_effect_load(f->assets, NULL));
  brs_hull_visit_entries(f->assets, NULL, "config", never_visit, NULL);
  assert_false(brs_assets_set_file_list(f->assets, NULL, 1));
  assert_int_equal(f->log.errors, 6);
  assert_logged(&f->log, "needs a path or text");
  assert_int_equal(brs_asset_kind_of(f->assets, NULL), BRS_ASSET_HULL);
  brs_hull_visit_entries(f->assets, &(brs_hull_def){.path = "cruiser"}, NULL, never_visit, NULL);
  brs_hull_visit_entries(f->assets, &(brs_hull_def){.path = "cruiser"}, "config", NULL, NULL);
}

static void a_failed_load_has_zeros_and_empty_strings(void **state) {
  fixture *f = *state;
  const brs_hull *hull = brs_hull_load(f->assets, "missing.ini");
  const brs_effect *effect = brs_effect_load(f->assets, "missing.ini");
  brs_hull_info of_hull = brs_hull_get_info(hull);
  brs_effect_info of_effect = brs_effect_get_info(effect);
  assert_string_equal(format("%s%s%s%s%s%s%s", of_hull.name, of_hull.title, of_hull.race, of_effect.name,
                             of_effect.description, brs_hull_get_path(hull), brs_effect_get_path(effect)),
                      "");
  assert_true(of_hull.duration_us == 0 && of_effect.duration_us == 0);
  assert_false(brs_hull_get_event(hull, 0, &(brs_hull_event){0}));
  assert_true(brs_hull_from_grid(hull, (brs_vec2){1, 1}).x == 0 && brs_hull_to_grid(hull, (brs_vec2){1, 1}).x == 0);
  assert_null(brs_hull_get_pixels(hull, BRS_PICTURE_SPRITE).rgba);
  assert_int_equal(brs_hull_shard_at(hull, (brs_vec2){128, 128}), -1);
  assert_false(brs_hull_get_event(hull_from(f, SMALL_ART BREAKUP_AT_100), 0, NULL));
}

static void a_null_key_has_no_value(void **state) {
  (void)state;
  const brs_key *unknown = brs_key_find(BRS_SECTION_STEP, "unknown"), *delay = brs_key_find(BRS_SECTION_STEP, "delay");
  brs_value value = {.number = 7};
  char text[BRS_MAX_TEXT];
  assert_false(brs_value_parse(unknown, "1", &value, text));
  assert_string_equal(text, "has no key");
  assert_false(brs_value_parse(delay, NULL, &value, text));
  assert_false(brs_value_parse(delay, "1", NULL, text));
  assert_false(brs_value_parse(delay, "soon", &value, NULL));
  assert_true(value.number == 7);
  brs_value_format(unknown, &value, text, sizeof text);
  assert_string_equal(text, "");
  brs_value_format(delay, NULL, text, sizeof text);
  brs_value_format(delay, &value, NULL, sizeof text);
  assert_true(brs_curve_at(NULL, 0) == 0 && brs_gradient_at(NULL, 0).a == 0);
  assert_null(brs_key_find(BRS_SECTION_STEP, NULL));
  assert_null(brs_config_key_find(NULL));
  assert_null(brs_stock_file(NULL).data);
  assert_false(brs_line_next(NULL, &(brs_line){.size = sizeof(brs_line)}));
  assert_false(brs_line_next("a = b", NULL));
}

int test_nulls(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(null_assets_load_nothing),
      FIXTURE_TEST(a_null_def_or_path_is_an_error),
      FIXTURE_TEST(a_failed_load_has_zeros_and_empty_strings),
      FIXTURE_TEST(a_null_key_has_no_value),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
