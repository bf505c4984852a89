// What must hold for any input, tried on seeded ones. The fuzzers take the same checks much further.
#include "fixture.h"

#include "assets/files/path.h"
#include "assets/files/text.h"
#include "generate.h"
#include "mod.h"

#include <math.h>

static void every_default_parses_and_any_value_comes_back_from_its_text(void **state) {
  (void)state;
  uint32_t seed = 1;
  const brs_key *key;
  for (brs_section section = 0; brs_section_name(section); section++)
    for (int i = 0; (key = brs_key_at(section, i)); i++) {
      brs_value parsed;
      char text[BRS_MAX_TEXT], error[BRS_MAX_TEXT];
      if (!brs_value_parse(key, key->default_text, &parsed, error))
        fail_msg("the default of %s: %s", key->name, error);
      for (int n = 0; n < 30; n++) {
        brs_value value = generate_value(&seed, key);
        brs_value_format(key, &value, text, sizeof text);
        if (!brs_value_parse(key, text, &parsed, error))
          fail_msg("%s = %s: %s", key->name, text, error);
        assert_memory_equal(&parsed, &value, sizeof value);
      }
    }
}

static void a_number_is_read_as_the_c_library_reads_it(void **state) {
  (void)state;
  uint32_t seed = 2;
  for (int i = 0; i < 5000; i++) {
    double number = ldexp(generate_index(&seed, 2000000001) - 1e9, generate_index(&seed, 120) - 90), read;
    const char *text = format(i % 2 ? "%.*f" : "%.*e", generate_index(&seed, 25), number);
    assert_true(brs_parse_number(text, &read));
    assert_near(read, strtod(text, NULL), 0);
  }
}

// A path is inside the root if its depth, counted part by part, ends at 0 or more without having gone below.
static void a_joined_path_is_within_the_root_unless_it_climbs_out(void **state) {
  fixture *f = *state;
  static const char *const parts[] = {"..", "..", ".", "", "a", "...", "..b"};
  static const int steps[] = {-1, -1, 0, 0, 1, 1, 1};
  brs_arena arena = {.context = &f->assets->context};
  uint32_t seed = 3;
  for (int i = 0; i < 2000; i++) {
    const char *path = ".";
    bool left = false;
    for (int n = generate_index(&seed, 8), depth = 1; n > 0; n--) {
      int part = generate_index(&seed, BRS_COUNT(parts));
      path = format("%s%c%s", path, "/\\"[generate_index(&seed, 2)], parts[part]);
      depth += steps[part];
      left |= depth < 0;
    }
    assert_int_equal(brs_path_within("root", brs_path_join(&arena, "root/hulls", path)) == NULL, left);
  }
  brs_arena_free(&arena);
}

static const char *written(uint32_t *seed, const char *head, void (*write)(uint32_t *seed, char *text)) {
  char text[GENERATED_BYTES] = "";
  for (int i = generate_index(seed, 4); i >= 0; i--)
    write(seed, text);
  return format("%s%s", head, text);
}

static const char *made_up_mod(uint32_t *seed, brs_asset_kind kind) {
  const char *text = kind == BRS_ASSET_HULL ? written(seed, QUICK_FRACTURE "[explosions]\n", generate_event)
                                            : written(seed, "", generate_section);
  return written(seed, format("%s=== a.ini\n", written(seed, format("%s=== a.ini\n", text), generate_section)),
                 generate_section);
}

static void a_made_up_script_is_refused_with_a_reason_or_plays_to_its_end(void **state) {
  (void)state;
  uint32_t seed = 4;
  int played = 0;
  for (int i = 0; i < 150; i++) {
    brs_asset_kind kind = i % 10 ? BRS_ASSET_EFFECT : BRS_ASSET_HULL;
    const char *text = made_up_mod(&seed, kind);
    played += fuzz_mod(kind, (const uint8_t *)text, strlen(text));
  }
  assert_between(played, 75, 149);
}

static void a_script_that_is_cut_short_anywhere_is_refused_with_a_reason_or_plays(void **state) {
  (void)state;
  const char *text = contents_of(SOURCE_DIR "/tests/fuzz/corpus/effect/every-section.ini");
  int played = 0, cuts = 0;
  for (size_t size = 0; size < strlen(text); size += 3, cuts++)
    played += fuzz_mod(BRS_ASSET_EFFECT, (const uint8_t *)text, size);
  assert_between(played, 1, cuts - 1);
}

static void events_in_any_order_fire_by_time_and_then_by_line(void **state) {
  fixture *f = *state;
  enum { EVENTS = 60, TIMES = 12 };
  put("tear.ini", "[breakup]\n");
  uint32_t seed = 5;
  for (int round = 0; round < 5; round++) {
    const char *text = SMALL_ART "escapepods = 0\n[explosions]\n", *lines[TIMES], *expected = "";
    for (int time = 0; time < TIMES; time++)
      lines[time] = "";
    for (int i = 0; i < EVENTS; i++) {
      int time = generate_index(&seed, TIMES);
      text = format("%s%d = %d,%d,0,tear\n", text, generate_index(&seed, 100), time, i);
      lines[time] = format("%s%d %d 0 TEAR\n", lines[time], time, i);
    }
    for (int time = 0; time < TIMES; time++)
      expected = format("%s%s", expected, lines[time]);
    assert_string_equal(play_hull(f, hull_from(f, text)), expected);
  }
}

int test_properties(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(every_default_parses_and_any_value_comes_back_from_its_text),
      FIXTURE_TEST(a_number_is_read_as_the_c_library_reads_it),
      FIXTURE_TEST(a_joined_path_is_within_the_root_unless_it_climbs_out),
      FIXTURE_TEST(a_made_up_script_is_refused_with_a_reason_or_plays_to_its_end),
      FIXTURE_TEST(a_script_that_is_cut_short_anywhere_is_refused_with_a_reason_or_plays),
      FIXTURE_TEST(events_in_any_order_fire_by_time_and_then_by_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
