// Files as people type and save them: each gives what the clean file gives, or a message that says why not.
#include "fixture.h"

#include "assets/files/limits.h"

#include <glob.h>
#include <locale.h>

#define REFERENCE_EVENTS                                                                                               \
  "0 128 80 EXP_FRIGATE\n11 97 149 EXP_DESTRUCTION_PLACED\n20 199 205 EXP_DESTRUCTION_PLACED\n"                        \
  "20 196 238 EXP_DESTRUCTION_PLACED\n101 108 41 EXP_DESTRUCTION_PLACED\n120 143 163 EXP_DESTRUCTION_PLACED\n"         \
  "200 47 189 EXP_FRIGATEBREAKUP\n210 0 0 EXP_STARTBREAKUP\n270 128 128 EXP_CRUISERDEBRIS\n"                           \
  "274 53 226 EXP_DESTRUCTION_PLACED\n290 59 229 EXP_DESTRUCTION_PLACED\n310 171 209 EXP_DESTRUCTION_PLACED\n"         \
  "388 61 204 EXP_DESTRUCTION_PLACED\n400 128 175 EXP_FRIGATEBREAKUP\n400 128 175 EXP_PLUMES\n"                        \
  "400 128 128 EXP_BLASTGLARE\n900 128 128 EXP_ANGLED_DEBRIS\n"

#define CLEAN_HULL                                                                                                     \
  "[config]\nsprite = ship.tga\nwidth = 20.5\n[explosions]\n1 = 0,128,80.5,EXP_FRIGATE,scale=1.5\n"                    \
  "2 = 12.5,0,0,EXP_STARTBREAKUP\n" QUICK_FRACTURE
#define CLEAN_EVENTS "0 128 80.5 EXP_FRIGATE\n12.5 0 0 EXP_STARTBREAKUP\n"

#define CLEAN_EFFECT                                                                                                   \
  "[emitter]\ncount = 12\nlife = 200.5..900 ^2\nshape = ring\nextent = 10,-0\ngravity = -2.5,4\nalign = yes\n"         \
  "color = #ff8020,0040ff80\nalpha = 0:0,0.25:1,1:0\ntexture = ship.tga\ndelay = 12.5\n"

// A way of saving a file: every `from` becomes `to`.
typedef struct habit {
  const char *from, *to;
} habit;

static const habit habits[] = {
    {"\n", "\r\n"},
    {"\n", "\r"},
    {"\n", "\r\r\n"},
    {"\n", "\n\n \t\n"},
    {"\n", "\n    "},
    {"\n", "\n\t"},
    {"\n", " \t\n"},
    {"\n", " ; a = comment\n"},
    {"\n", ";comment\n"},
    {"\n", " # comment\n"},
    {"\n", "#comment\n"},
    {"\n", " #00ff00\n"},
    {"\n", " // it's \"so\"\n"},
    {"\n", "\n; 3 = 1,1,1,OFF\n# [off]\n// caf\xe9\n"},
    {"\n", "\n\xef\xbb\xbf"},
    {" = ", "="},
    {" = ", "\t=\t"},
    {" = ", ": "},
    {" ", "\xc2\xa0"},
    {",", " , "},
    {",", ",\t"},
    {"-", "\xe2\x88\x92"},
    {".5", ".50000"},
    {"12.5", "+1.25E1"},
    {"12.5", "012.5"},
    {"[", "[ "},
    {"]", " ]"},
    {"ship.tga", "'ship.tga'"},
    {"ship.tga", "\xe2\x80\x9cship.tga\xe2\x80\x9d"},
    {"ship.tga", ".\\SHIP.TGA"},
};

static const char *replaced(const char *text, const char *from, const char *to) {
  const char *at = strstr(text, from);
  return at ? format("%.*s%s%s", (int)(at - text), text, to, replaced(at + strlen(from), from, to)) : text;
}

static const char *recased(const char *text, char from, char to) {
  char *copy = (char *)format("%s", text);
  for (char *at = copy; *at; at++)
    if (*at >= from && *at < from + 26)
      *at = (char)(*at - from + to);
  return copy;
}

static const char *with_values_in(const char *text, const char *before, const char *after) {
  const char *marked = replaced(replaced(text, " = ", format(" = %s", before)), "\n", format("%s\n", after));
  return replaced(marked, format("]%s", after), "]");
}

// Null past the last.
static const char *retyped(const char *clean, int index) {
  if (index < BRS_COUNT(habits))
    return replaced(clean, habits[index].from, habits[index].to);
  switch (index - BRS_COUNT(habits)) {
  case 0:
    return format("\xef\xbb\xbf%s", clean);
  case 1:
    return format("%.*s", (int)strlen(clean) - 1, clean);
  case 2:
    return format("%s\x1a", clean);
  case 3:
    return recased(clean, 'a', 'A');
  case 4:
    return recased(clean, 'A', 'a');
  case 5:
    return with_values_in(clean, "\"", "\"");
  case 6:
    return with_values_in(clean, "", ",");
  case 7:
    return with_values_in(clean, "", repeated(" ; ", "long ", 13000));
  case 8:
    return with_values_in(clean, repeated("", " ", 65000), "");
  case 9:
    return replaced(clean, " = ", format("%s= ", repeated("", " ", 300)));
  case 10:
    return with_values_in(clean, "", ",,,");
  default:
    return NULL;
  }
}

static void each_way_of_typing_a_hull_gives_the_same_events(void **state) {
  fixture *f = *state;
  const char *text;
  for (int i = 0; (text = retyped(CLEAN_HULL, i)); i++) {
    const brs_hull *hull = hull_from(f, text);
    assert_quiet(f);
    assert_string_equal(play_hull(f, hull), CLEAN_EVENTS);
    assert_near(brs_hull_get_info(hull).size.x, 20.5, 1e-9);
    assert_near(hull->death.script->steps[0].scale, 1.5, 0);
  }
}

static void assert_is_clean_effect(const brs_effect *effect) {
  assert_int_equal(effect->script->step_count, 1);
  const brs_emitter *e = effect->script->steps[0].emitter;
  assert_near(effect->script->steps[0].delay_ms, 12.5, 0);
  assert_true(e->count == 12 && e->shape == BRS_SHAPE_RING && e->align && e->texture->height == 16);
  assert_true(e->life_ms.min == 200.5 && e->life_ms.max == 900 && e->life_ms.skew == 2);
  assert_true(e->extent.x == 10 && e->extent.y == 0 && e->gravity.x == -2.5 && e->gravity.y == 4);
  assert_true(e->alpha.count == 3 && e->alpha.at[1] == 0.25 && e->alpha.value[1] == 1);
  assert_true(e->color.count == 2 && e->color.color[0].g == 128 / 255.f && e->color.color[1].a == 128 / 255.f);
}

static void each_way_of_typing_an_effect_gives_the_same_values(void **state) {
  fixture *f = *state;
  const char *text;
  for (int i = 0; (text = retyped(CLEAN_EFFECT, i)); i++) {
    assert_is_clean_effect(effect_from(f, text));
    assert_quiet(f);
  }
}

static void the_reference_and_each_typed_sample_give_the_seventeen_events(void **state) {
  fixture *f = *state;
  start_over(f, brs_default_assets_def());
  assert_string_equal(play_hull(f, load_hull(f, SOURCE_DIR "/tests/data/reference.ini")), REFERENCE_EVENTS);
  assert_quiet(f);
  glob_t found;
  assert_int_equal(glob(SOURCE_DIR "/tests/data/typed/*", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++)
    assert_string_equal(play_hull(f, load_hull(f, found.gl_pathv[i])), REFERENCE_EVENTS);
  globfree(&found);
}

static void each_broken_sample_is_refused_at_line_3(void **state) {
  fixture *f = *state;
  glob_t found;
  assert_int_equal(glob(SOURCE_DIR "/tests/data/broken/*", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    start_over(f, brs_default_assets_def());
    assert_null(brs_hull_load(f->assets, found.gl_pathv[i]));
    assert_logged(&f->log, format("%s:3: error: ", found.gl_pathv[i]));
    assert_int_equal(f->log.errors, 1);
  }
  globfree(&found);
}

static void keys_may_have_gaps_and_any_order_and_ties_keep_file_order(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, SMALL_ART "[explosions]\n40 = 30,1,1,EXP_STARTBREAKUP\n7 = 5,2,2,EXP_PLUMES\n"
                                                "0 = 5,3,3,EXP_FRIGATE,\n");
  assert_string_equal(play_hull(f, hull), "5 2 2 EXP_PLUMES\n5 3 3 EXP_FRIGATE\n30 1 1 EXP_STARTBREAKUP\n");
  assert_quiet(f);
}

// inih takes a line in parts, so each field in turn is made to straddle a join.
static void a_long_line_is_read_whole_wherever_its_fields_fall(void **state) {
  fixture *f = *state;
  const char *text = SMALL_ART "[explosions]\n";
  for (int i = 0; i < 400; i++)
    text = format("%s%d = %d.5,%*s123.25 , 45,EXP_STARTBREAKUP\n", text, i, i, i, "");
  const char *start = "400 = 400.5,", *end = "123.25,45,EXP_STARTBREAKUP";
  const brs_hull *hull = hull_from(f, format("%s%s%*s", text, start, BRS_MAX_LINE_BYTES - (int)strlen(start), end));
  brs_hull_event event;
  for (int i = 0; i <= 400; i++) {
    assert_true(brs_hull_get_event(hull, i, &event));
    assert_true(event.time_us == 1000 * i + 500 && event.grid.x == 123.25 && event.grid.y == 45);
    assert_int_equal(event.line, 4 + i);
  }
  assert_quiet(f);
}

static void names_keep_their_bytes_and_quotes_keep_comment_marks(void **state) {
  fixture *f = *state;
  const char *names[] = {"L\xe9gion", "L\xc3\xa9gion \xe2\x85\xa1", "O'Neill's \"Pride\"", "a = b: c", "100%s"};
  for (int i = 0; i < BRS_COUNT(names); i++)
    assert_string_equal(brs_hull_get_info(hull_from(f, format(SMALL_ART "name = %s\n", names[i]))).title, names[i]);
  assert_string_equal(brs_hull_get_info(hull_from(f, SMALL_ART "name = \"a ; b # c // d\" ; e\n")).title,
                      "a ; b # c // d");
  put_picture("Red ship#2.tga", 5, 3);
  assert_near(brs_hull_get_info(hull_from(f, "[config]\nsprite = Red ship#2.tga # art\n")).size.x, 5, 1e-9);
}

static void a_title_above_the_first_section_is_only_a_warning(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, "Heavy cruiser\nsecond draft\n\n" CLEAN_HULL);
  assert_string_equal(f->log.text,
                      "hull.ini:1: warning: \"Heavy cruiser\" is above the first [section], and is ignored\n");
  assert_string_equal(play_hull(f, hull), CLEAN_EVENTS);
  assert_is_clean_effect(effect_from(f, "Sparks\n" CLEAN_EFFECT));
}

static void text_with_no_section_at_all_is_refused(void **state) {
  assert_hull_refused(*state, "0 = 0,128,80,EXP_FRIGATE\n", "hull.ini:1: error: the file has no [section]");
  assert_effect_refused(*state, "<html>\n", "effect.ini:1: error: the file has no [section]");
}

static void a_repeated_key_in_a_list_plays_both_with_a_warning(void **state) {
  fixture *f = *state;
  const brs_hull *hull = hull_from(f, SMALL_ART BREAKUP_AT_100 "1 = 5,1,1,EXP_PLUMES\n1 = 6,1,1,EXP_PLUMES\n");
  assert_string_equal(f->log.text, "hull.ini:6: warning: the key 1 is also on line 5; both lines count\n");
  assert_string_equal(play_hull(f, hull), "5 1 1 EXP_PLUMES\n6 1 1 EXP_PLUMES\n100 0 0 EXP_STARTBREAKUP\n");
}

static void a_key_that_is_set_twice_takes_the_later_value_with_a_warning(void **state) {
  fixture *f = *state;
  assert_near(effect_from(f, "[emitter]\ncount = 1\ncount = 2\n")->script->steps[0].emitter->count, 2, 0);
  assert_logged(&f->log, "effect.ini:3: warning: \"count\" is also set on line 2");
}

static void a_misspelt_name_gets_a_warning_with_the_nearest(void **state) {
  fixture *f = *state;
  hull_from(f, SMALL_ART "hulktextrue = a.tga\n" BREAKUP_AT_100
                         "1 = 0,0,0,EXP_PLUMS,scael=2\n[hulk]\n[wreckage]\nshard = 3");
  assert_logged(&f->log, "hull.ini:3: warning: unknown key \"hulktextrue\"; did you mean \"hulktexture\"?");
  assert_logged(&f->log, "hull.ini:6: warning: unknown effect \"EXP_PLUMS\"; did you mean \"EXP_PLUMES\"?");
  assert_logged(&f->log, "hull.ini:6: warning: unknown key \"scael\"; did you mean \"scale\"?");
  assert_logged(&f->log, "hull.ini:7: warning: unknown section [hulk]; did you mean [hulks]?");
  assert_logged(&f->log, "hull.ini:9: warning: unknown key \"shard\"; did you mean \"shards\"?");
  put("my_sparks.ini", "[emitter]");
  effect_from(f, "[emiter]\n[emitter]\ncolour = ff0000\n[play my_spakrs]\n");
  assert_logged(&f->log, "effect.ini:1: warning: unknown section [emiter]; did you mean [emitter]?");
  assert_logged(&f->log, "effect.ini:3: warning: unknown key \"colour\"; did you mean \"color\"?");
  assert_logged(&f->log, "effect.ini:4: warning: unknown effect \"my_spakrs\"; did you mean \"my_sparks\"?");
}

static void the_games_own_keys_and_sections_are_ignored_in_silence(void **state) {
  fixture *f = *state;
  hull_from(f, SMALL_ART "cost = 180\npowerproduced = lots\nweight = 3\n[slots]\n0 = 70,44,TURRET,\nnot a key\n"
                         "[engineglows]\n[runninglights]\n[bonuses]\n[hulks]\n[targets]\n" BREAKUP_AT_100);
  assert_quiet(f);
}

#define EIGHT_POINTS "1,1, 2,2, 3,3, 4,4, 5,5, 6,6, 7,7, 8,8, "

static void a_wrong_line_of_a_hull_is_refused_with_its_place_and_cause(void **state) {
  static const char *const cases[][3] = {
      {"explosions", "1 = 210,0,EXP_PLUMES", "y is missing"},
      {"explosions", "1 = 210,,0,EXP_PLUMES", "x is missing"},
      {"explosions", "1 = 210,0,0", "the effect's name is missing"},
      {"explosions", "1 =", "the time is missing"},
      {"explosions", "1 = 21O,0,0,EXP_PLUMES", "the time \"21O\" is not a finite number"},
      {"explosions", "1 = soon,0,0,EXP_PLUMES", "the time is missing, or \"soon\" is not a finite number"},
      {"explosions", "1 = nan,0,0,EXP_PLUMES", "the time is missing, or \"nan\" is not a finite number"},
      {"explosions", "1 = 0,inf,0,EXP_PLUMES", "x is missing, or \"inf\" is not a finite number"},
      {"explosions", "1 = 1e999,0,0,EXP_PLUMES", "the time \"1e999\" is not a finite number"},
      {"explosions", "1 = 0x10,0,0,EXP_PLUMES", "the time \"0x10\" is not a finite number"},
      {"explosions", "1 = -0.5,0,0,EXP_PLUMES", "the time -0.5 is negative"},
      {"explosions", "1 = 400,128,5,175,EXP_PLUMES", "\"175\" is a number too many; decimals take a point"},
      {"explosions", "1 = 0,0,0,EXP_PLUMES,scale=1,5", "\"5\" is a number too many; decimals take a point"},
      {"explosions", "1 = 0,0,0,EXP_PLUMES scale=2", "\"EXP_PLUMES scale=2\" is not an effect's name; a comma"},
      {"explosions", "1 = 0,0,0,EXP_PLUMES,chance=2", "chance: 2 is outside the limits of 0 to 1"},
      {"explosions", "1 = 0,0,0,EXP_PLUMES,repeat=endless", "an event cannot have an endless repeat"},
      {"explosions", "1 = 0;128;80;EXP_PLUMES",
       "x is missing; a line is \"key = ms, x, y, EFFECT\", and a ; starts a comment"},
      {"explosions", "1 = 0 1 2 flak", "the time \"0 1 2 flak\" is not a finite number; commas go between"},
      {"explosions", "one = 0,0,0,EXP_PLUMES", "the key \"one\" is not a whole number"},
      {"explosions", "0,0,0,EXP_PLUMES", "\"0,0,0,EXP_PLUMES\" is not \"key = value\""},
      {"explosions", "[hulks", "\"[hulks\" has no closing ]"},
      {"hulks", "0 = 1,2,3", "y is missing"},
      {"hulks", "0 = 0,0,10,5,20", "\"20\" does not fit"},
      {"hulks", "0 = 0,0,9,9,(emit-1-hulk_emmiter)", "\"emit-1-hulk_emmiter\" does not fit"},
      {"cuts", "0 = 0,60", "x is missing; a line is \"key = x1, y1, x2, y2, ...\""},
      {"cuts", "0 = 0,60, 256,200, 9", "y is missing"},
      {"cuts", "0 = 5,5, 5,5", "the cut has no length"},
      {"cuts", "0 = 0,60, 900,60", "a point of the cut is further than the limit of 256 off"},
      {"cuts", "0 = " EIGHT_POINTS EIGHT_POINTS EIGHT_POINTS EIGHT_POINTS "9,9",
       "the cut has more than the limit of 32 points"},
      {"targets", "0 = 80,5,60,1,1", "the emitter flag must be 0 or 1; decimals take a point"},
      {"targets", "0 = 80,60,0,1,66,45", "x is missing"},
      {"config", "width = wide", "width: \"wide\" is not a number"},
      {"config", "width = 20,5", "width: \"20,5\" is not a number; decimals take a point"},
      {"config", "hulkUVend = 16", "hulkUVend: 16 is outside the limits of 0 to 15"},
      {"config", "damagetexture = lost.tga", "cannot find the texture \"lost.tga\""},
      {"config", "hulktexture = hull.ini", "cannot read the texture \"hull.ini\": "},
      {"wreckage", "hulk = perhaps", "hulk: \"perhaps\" is not yes or no"},
  };
  for (int i = 0; i < BRS_COUNT(cases); i++)
    assert_hull_refused(*state, format(SMALL_ART "[%s]\n%s\n", cases[i][0], cases[i][1]),
                        format("hull.ini:4: error: %s", cases[i][2]));
}

static void a_wrong_line_of_an_effect_is_refused_with_its_place_and_cause(void **state) {
  static const char *const cases[][2] = {
      {"count = many", "count: \"many\" is not a number"},
      {"count = 2.5", "count: \"2.5\" is not a whole number"},
      {"count = 1,000", "count: \"1,000\" is not a number; decimals take a point, not a comma, and thousands"},
      {"count =", "count: needs a number"},
      {"count 5", "\"count 5\" is not \"key = value\""},
      {"delay = -1", "delay: -1 is outside the limits of 0 to"},
      {"life = nan", "life: \"nan\" is not a number or a range"},
      {"life = 100-200", "life: \"100-200\" is not a number or a range such as 1..3"},
      {"life = 1...5", "life: \"1...5\" is not a number or a range"},
      {"life = 100ms", "life: \"100ms\" is not a number or a range"},
      {"shape = rnig", "shape: \"rnig\" is not one of: point line ring"},
      {"gravity = 1,5,2", "gravity: \"1,5,2\" is not a pair of numbers"},
      {"color = red", "color: \"red\" is not a colour of 6 or 8 hex digits"},
      {"color = #f00", "color: \"#f00\" is not a colour of 6 or 8 hex digits"},
      {"alpha = 0:0, 0,5:1", "alpha: either every stop has a position"},
      {"alpha = 1:0, 0:1", "alpha: the stop at 0 comes after a later one"},
      {"texture = lost.tga", "cannot find the texture \"lost.tga\""},
  };
  for (int i = 0; i < BRS_COUNT(cases); i++)
    assert_effect_refused(*state, format("[emitter]\n\n%s\n", cases[i][0]),
                          format("effect.ini:3: error: %s", cases[i][1]));
}

static void all_errors_come_in_one_run_in_the_order_of_their_lines(void **state) {
  fixture *f = *state;
  put("bad.ini", "[light]\nradius = far\n");
  assert_hull_refused(f,
                      "[hulks]\r\n0 = 1\r\n[explosions]\r0 = x\r1 = 0,0,0,bad\n2 = -1\n[config]\nsprite = lost.tga\n",
                      "bad.ini:2: error: radius");
  assert_int_equal(f->log.errors, 5);
  const char *at = f->log.text;
  for (int line = 2; line <= 8; line += 2) {
    at = strstr(at, format("hull.ini:%d: error", line));
    assert_non_null(at);
  }
}

static void utf16_is_refused_by_name_with_or_without_its_mark(void **state) {
  fixture *f = *state;
  const char encodings[][8] = {"\xff\xfe[\0a\0]\0", "\xfe\xff\0[\0a\0]", "[\0a\0]\0\n\0", "\0[\0a\0]\0\n"};
  for (int i = 0; i < BRS_COUNT(encodings); i++) {
    put_bytes("wide.ini", encodings[i], sizeof encodings[i]);
    f->log = (test_log){0};
    assert_null(brs_hull_load(f->assets, "wide.ini"));
    assert_null(brs_effect_load(f->assets, "wide.ini"));
    assert_logged(&f->log, "wide.ini:1: error: the file is UTF-16");
    assert_int_equal(f->log.errors, 2);
  }
}

int test_typing(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(each_way_of_typing_a_hull_gives_the_same_events),
      FIXTURE_TEST(each_way_of_typing_an_effect_gives_the_same_values),
      FIXTURE_TEST(the_reference_and_each_typed_sample_give_the_seventeen_events),
      FIXTURE_TEST(each_broken_sample_is_refused_at_line_3),
      FIXTURE_TEST(keys_may_have_gaps_and_any_order_and_ties_keep_file_order),
      FIXTURE_TEST(a_long_line_is_read_whole_wherever_its_fields_fall),
      FIXTURE_TEST(names_keep_their_bytes_and_quotes_keep_comment_marks),
      FIXTURE_TEST(a_title_above_the_first_section_is_only_a_warning),
      FIXTURE_TEST(text_with_no_section_at_all_is_refused),
      FIXTURE_TEST(a_repeated_key_in_a_list_plays_both_with_a_warning),
      FIXTURE_TEST(a_key_that_is_set_twice_takes_the_later_value_with_a_warning),
      FIXTURE_TEST(a_misspelt_name_gets_a_warning_with_the_nearest),
      FIXTURE_TEST(the_games_own_keys_and_sections_are_ignored_in_silence),
      FIXTURE_TEST(a_wrong_line_of_a_hull_is_refused_with_its_place_and_cause),
      FIXTURE_TEST(a_wrong_line_of_an_effect_is_refused_with_its_place_and_cause),
      FIXTURE_TEST(all_errors_come_in_one_run_in_the_order_of_their_lines),
      FIXTURE_TEST(utf16_is_refused_by_name_with_or_without_its_mark),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

static void a_german_locale_changes_nothing_that_is_read_or_written(void **state) {
  fixture *f = *state;
  assert_non_null(setlocale(LC_ALL, "de_DE"));
  assert_string_equal(format("%g", 1.5), "1,5");
  assert_is_clean_effect(effect_from(f, CLEAN_EFFECT));
  assert_string_equal(play_hull(f, hull_from(f, CLEAN_HULL)), CLEAN_EVENTS);
  assert_effect_refused(f, "[emitter]\nchance = 1.5\n", "1.5 is outside the limits");

  const char *const values[][2] = {
      {"life", "0.5..1234.25 ^1.5"}, {"alpha", "0:0.5, 0.25:1"}, {"gravity", "-1.5, 2.5e-07"}, {"lit", "0.125"}};
  for (int i = 0; i < BRS_COUNT(values); i++) {
    const brs_key *key = brs_key_find(BRS_SECTION_EMITTER, values[i][0]);
    brs_value value;
    char text[BRS_MAX_TEXT];
    assert_true(brs_value_parse(key, values[i][1], &value, text));
    brs_value_format(key, &value, text, sizeof text);
    assert_string_equal(text, values[i][1]);
  }
}

int test_german(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(a_german_locale_changes_nothing_that_is_read_or_written)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
