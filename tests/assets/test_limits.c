// Past each limit, a quick refusal that names it. With CAP_RESOURCES set, the system enforces "quick".
#include "fixture.h"

#include "assets/files/limits.h"

#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define MEMORY_CAP (256 * BRS_MIB)
#define SECONDS_CAP 5 // of processor time, for each test

static void cap(int resource, rlim_t most) {
  struct rlimit limit;
  assert_int_equal(getrlimit(resource, &limit), 0);
  limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
  assert_int_equal(setrlimit(resource, &limit), 0);
}

static int open_capped_fixture(void **state) {
  if (getenv("CAP_RESOURCES")) {
    cap(RLIMIT_AS, MEMORY_CAP);
    cap(RLIMIT_CPU, (rlim_t)(clock() / CLOCKS_PER_SEC + 1 + SECONDS_CAP));
  }
  return fixture_set_up(state);
}

#undef FIXTURE_TEST
#define FIXTURE_TEST(function) cmocka_unit_test_setup_teardown(function, open_capped_fixture, fixture_tear_down)

static const char *limit_of(int limit, const char *what) {
  return format("limit of %d%s%s", limit, *what ? " " : "", what);
}

static void a_file_that_is_too_big_is_refused_unread(void **state) {
  put("huge.ini", "");
  assert_int_equal(truncate("huge.ini", (off_t)8 << 30), 0);
  assert_effect_refused(*state, "[play huge]\n", "\"huge.ini\" is larger than the limit of 4 MiB");
  assert_hull_refused(*state, "[config]\nsprite = huge.ini\n", "\"huge.ini\" is larger than the limit of 128 MiB");
  fixture *f = *state;
  assert_null(brs_effect_create(f->assets, &(brs_effect_def){.text = repeated("", "\n", BRS_MAX_SCRIPT_BYTES + 1)}));
  assert_logged(&f->log, "\"<text>\" is larger than the limit of 4 MiB");
}

static void lines_are_limited_in_length_and_number(void **state) {
  effect_from(*state, repeated("[light]\n", ";", BRS_MAX_LINE_BYTES));
  assert_effect_refused(*state, repeated("[light]\n", ";", BRS_MAX_LINE_BYTES + 1),
                        "effect.ini:2: error: the line is longer than the limit of 65536 bytes");
  effect_from(*state, repeated("", "\n", BRS_MAX_LINES));
  assert_effect_refused(*state, repeated("", "\r", BRS_MAX_SCRIPT_BYTES), limit_of(BRS_MAX_LINES, "lines"));
}

static void values_and_names_are_limited(void **state) {
  const char *name = repeated("", "n", 300);
  assert_effect_refused(*state, "[emitter]\ncount = 1e9\n", "count: 1000000000 is outside the limits of 0 to ");
  assert_effect_refused(*state, "[emitter]\nrate = 1e9\n", "rate: 1000000000 is outside the limits of 0 to ");
  assert_effect_refused(*state, repeated("[emitter]\nalpha = ", "1,", 9), limit_of(BRS_MAX_STOPS, "stops"));
  assert_effect_refused(*state, repeated("[emitter]\ncount = ", "0", 2000), limit_of(1023, "bytes"));
  assert_effect_refused(*state, format("[cue %s]\n", name), limit_of(BRS_MAX_CUE_NAME, "bytes"));
  assert_effect_refused(*state, format("[play %s]\n", name), limit_of(BRS_MAX_TEXT - 1, "bytes"));
  assert_hull_refused(*state, format("[config]\nsprite = %s\n", name), limit_of(BRS_MAX_TEXT - 1, "bytes"));
  assert_hull_refused(*state, SMALL_ART "[explosions]\n0 = 1e300,0,0,a\n", limit_of(3600000, "ms"));
  assert_hull_refused(*state, SMALL_ART "[explosions]\n0 = 0,1e300,0,a\n", limit_of(100000, ""));
  assert_hull_refused(*state, SMALL_ART "escapepods = 1e9\n", "outside the limits of 0 to 50000");
  assert_hull_refused(*state, SMALL_ART "width = 1e300\n", "outside the limits of 0.001 to 1000000");
}

static void a_picture_that_is_too_large_is_refused_undecoded(void **state) {
  const uint8_t header[18] = {[2] = 10, [12] = 255, 255, 255, 255, 32, 0x28};
  put_bytes("vast.tga", header, sizeof header);
  assert_hull_refused(*state, "[config]\nsprite = vast.tga\n", "8192");
}

static void a_hulls_lists_are_limited(void **state) {
  put("a.ini", "[breakup]\n");
  const char *events = SMALL_ART "[explosions]\n";
  hull_from(*state, repeated(events, "@ = @,0,0,a\n", BRS_MAX_EVENTS));
  assert_hull_refused(*state, repeated(events, "@ = @,0,0,a\n", BRS_MAX_EVENTS + 1), limit_of(BRS_MAX_EVENTS, "lines"));
  assert_hull_refused(*state, repeated(SMALL_ART "[hulks]\n", "@ = 0,0,9,9\n", BRS_MAX_CUTOUTS + 1),
                      limit_of(BRS_MAX_CUTOUTS, "lines"));
  assert_hull_refused(*state, repeated(SMALL_ART "[targets]\n", "@ = 0,0,0,0\n", BRS_MAX_TARGETS + 1),
                      limit_of(BRS_MAX_TARGETS, "lines"));
  assert_hull_refused(*state, repeated(SMALL_ART "[targets]\n0 = 0,0,0,0,", "(a-1-1),", BRS_MAX_MOUNTS + 1),
                      limit_of(BRS_MAX_MOUNTS, "emitters"));
}

// Files 1.ini to `depth`.ini. Each but the last is `link` with the next one's number for its @.
static void put_chain(int depth, const char *link, const char *last) {
  const char *mark = strchr(link, '@');
  for (int i = 1; i <= depth; i++)
    put(format("%d.ini", i), i == depth ? last : format("%.*s%d%s", (int)(mark - link), link, i + 1, mark + 1));
}

static void nesting_inheritance_and_generations_are_limited(void **state) {
  fixture *f = *state;
  put_chain(BRS_MAX_NESTING, "[play @]", "[cue deep]");
  assert_string_equal(play_effect(f, effect_from(f, "[play 1]")), "0 deep\n");
  put("outer.ini", "[play effect]");
  assert_null(brs_effect_load(f->assets, "outer.ini")); // though all that it plays is loaded
  assert_logged(&f->log, "nested deeper than the limit of 8");
  put_chain(100, "[play @]", "[cue deep]");
  assert_effect_refused(f, "[play 1]", "nested deeper than the limit of 8");

  put_chain(BRS_MAX_INHERITANCE, "[config]\ninherit = @.ini", BREAKUP_AT_100);
  hull_from(f, SMALL_ART "inherit = 1.ini");
  put_chain(BRS_MAX_INHERITANCE + 1, "[config]\ninherit = @.ini", BREAKUP_AT_100);
  assert_hull_refused(f, SMALL_ART "inherit = 1.ini", "inheritance goes deeper than the limit of 8");

  assert_effect_refused(f, "[emitter a]\n[emitter b]\nparent=a\n[emitter c]\nparent=b\n[emitter d]\nparent=c\n",
                        "effect.ini:6: error: sub-emitters go past the limit of 3 generations");
}

static void what_nesting_multiplies_up_to_is_limited(void **state) {
  for (int i = 1; i < 8; i++)
    put(format("%d.ini", i), repeated("", format("[play %d]\n", i + 1), 100));
  put("8.ini", "[cue laugh]");
  assert_effect_refused(*state, "[play 1]", limit_of(BRS_MAX_TOTAL_STEPS, "steps"));

  put("a.ini", "[emitter]\ncount = 10000\n");
  effect_from(*state, "[play a]\nrepeat = 5000\n");
  assert_effect_refused(*state, "[play a]\nrepeat = 5001\n", limit_of(BRS_MAX_TOTAL_PARTICLES, "particles"));
  assert_effect_refused(*state, "[pods]\ncount = 1000\nrepeat = 6\ntrail = a\n", "particles");
  assert_hull_refused(*state, SMALL_ART "[explosions]\n0 = 0,0,0,a,repeat=5001\n", "hull.ini:4: error: with nesting");
  put("a.ini", "[emitter]\ncount = 1e7\n");
  assert_hull_refused(*state, repeated(SMALL_ART "[targets]\n0 = 0,0,0,0,", "(a-1-1),", 6), "particles");
  put("a.ini", "[debris]\ncount = 100000\n");
  assert_effect_refused(*state, "[play a]\nrepeat = 21\n", limit_of(BRS_MAX_TOTAL_BODIES, "bodies"));
  put("a.ini", "[shockwave]\nrepeat = 10000\n");
  assert_effect_refused(*state, "[play a]\nrepeat = 3\n", limit_of(BRS_MAX_TOTAL_FRONTS, "shockwave fronts"));
}

static void what_streams_ribbons_and_sub_emitters_multiply_up_to_is_limited(void **state) {
  const char *const texts[] = {
      "[emitter]\nrate = 1e7\nlife = 6000\n",
      "[emitter]\ncount = 1e6\nrepeat = endless\ninterval = 10\n",
      "[emitter]\ncount = 1e6\nribbon = 100\nribbon_segments = 64\n",
      "[emitter a]\ncount = 400\n[emitter b]\nparent = a\ncount = 400\n[emitter]\nparent = b\ncount = 400\n",
      "[emitter a]\nrate = 1000\nlife = 1\n[emitter]\nparent = a\ncount = 1000\nlife = 60000\n",
  };
  for (int i = 0; i < BRS_COUNT(texts); i++)
    assert_effect_refused(*state, texts[i], limit_of(BRS_MAX_TOTAL_PARTICLES, "particles"));
}

static void what_one_load_brings_in_is_limited(void **state) {
  fixture *f = *state;
  assert_effect_refused(f, repeated("", "[light]\n", BRS_MAX_LOAD_SECTIONS + 1),
                        limit_of(BRS_MAX_LOAD_SECTIONS, "sections"));
  assert_effect_refused(f, repeated("", "[emitter]\ntexture = @/../ship.tga\n", BRS_MAX_LOAD_TEXTURES + 1),
                        limit_of(BRS_MAX_LOAD_TEXTURES, "textures"));
  put("small.ini", "[light]");
  for (int i = 0; i <= BRS_MAX_LOAD_EFFECTS; i++)
    assert_int_equal(link("small.ini", format("e%d.ini", i)), 0);
  assert_effect_refused(f, repeated("", "[play e@]\n", BRS_MAX_LOAD_EFFECTS + 1),
                        limit_of(BRS_MAX_LOAD_EFFECTS, "different effects"));
  put("b0.ini", repeated("[light]\n", repeated("\n", ";", 60000), 60));
  for (int i = 1; i < 5; i++)
    assert_int_equal(link("b0.ini", format("b%d.ini", i)), 0);
  assert_effect_refused(f, repeated("", "[play b@]\n", 5), limit_of(BRS_MAX_LOAD_SCRIPT_BYTES, "bytes of scripts"));
}

static void the_bytes_of_pictures_that_one_load_reads_are_limited(void **state) {
  assert_int_equal(truncate("ship.tga", BRS_MAX_LOAD_PICTURE_BYTES / 256), 0);
  assert_effect_refused(*state, repeated("", "[emitter]\ntexture = @/../ship.tga\n", 257),
                        limit_of(BRS_MAX_LOAD_PICTURE_BYTES, "bytes of picture files"));
}

static void a_flood_of_messages_is_cut_short(void **state) {
  fixture *f = *state;
  assert_effect_refused(f, repeated("[light]\n", "?\nkey@ = 1\n", 50000), "effect.ini:2: error: ");
  assert_int_equal(f->log.errors, BRS_MAX_LOAD_MESSAGES + 1);
  assert_int_equal(f->log.warnings, BRS_MAX_LOAD_MESSAGES + 1);
}

// Each of these would take minutes if some part of loading or playing went back over what it had passed.
static void files_that_are_within_the_limits_but_perverse_load_and_play_quickly(void **state) {
  fixture *f = *state;
  const char *commas = format("@ = 0,0,0,EXP_STARTBREAKUP%sscale=1\n", repeated("", ",", 60000));
  play_hull(f, hull_from(f, repeated(SMALL_ART "[explosions]\n", commas, 8)));
  hull_from(f, repeated(SMALL_ART, "a_long_key_of_the_games_own_that_is_not_like_any_of_ours_@ = 1\n", 20000));
  put("wide.ini", repeated("", "[emitter]\n", 10000));
  play_effect(f, effect_from(f, "[play wide]\nrepeat = 10\n"));
}

int test_limits(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_file_that_is_too_big_is_refused_unread),
      FIXTURE_TEST(lines_are_limited_in_length_and_number),
      FIXTURE_TEST(values_and_names_are_limited),
      FIXTURE_TEST(a_picture_that_is_too_large_is_refused_undecoded),
      FIXTURE_TEST(a_hulls_lists_are_limited),
      FIXTURE_TEST(nesting_inheritance_and_generations_are_limited),
      FIXTURE_TEST(what_nesting_multiplies_up_to_is_limited),
      FIXTURE_TEST(what_streams_ribbons_and_sub_emitters_multiply_up_to_is_limited),
      FIXTURE_TEST(what_one_load_brings_in_is_limited),
      FIXTURE_TEST(the_bytes_of_pictures_that_one_load_reads_are_limited),
      FIXTURE_TEST(a_flood_of_messages_is_cut_short),
      FIXTURE_TEST(files_that_are_within_the_limits_but_perverse_load_and_play_quickly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
