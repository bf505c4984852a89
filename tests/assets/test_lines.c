// What an editor is told of a file's lines and of what a hull inherits, and that the host's use of inih changes
// nothing.
#include "fixture.h"

#include <ini.h>

static const char *part(const char *text, brs_text_span span) {
  assert_true(span.start <= span.end && (size_t)span.end <= strlen(text));
  return format("%.*s", span.end - span.start, text + span.start);
}

// A line each, as "kind|name|value|written|rest", where the rest is what follows the content.
static const char *lines_of(const char *text) {
  const char *found = "";
  int end = 0, count = 0;
  for (brs_line line = {.size = sizeof line}; brs_line_next(text, &line); end = line.whole.end) {
    assert_int_equal(line.number, ++count);
    assert_int_equal(line.whole.start, end);
    const char *rest = part(text, (brs_text_span){line.content.end, line.whole.end});
    found = format("%s%c|%s|%s|%s|%.*s\n", found, "-HE?"[line.kind], part(text, line.name), part(text, line.value),
                   part(text, line.written), (int)strcspn(rest, "\r\n"), rest);
  }
  assert_int_equal(end, strlen(text));
  return found;
}

static void a_line_is_split_as_the_loader_splits_it(void **state) {
  (void)state;
  assert_string_equal(lines_of("\xef\xbb\xbf [emitter  \"a b\" ] ; note\r\n"
                               "color = ff0000 #00ff00\r\r\n"
                               "\tramp: #ff0000, #00ff00 // two\r"
                               "'texture' = \"a;b.png\" # three\n"
                               "sprite=ship#2.png\n"
                               "name = 'open ; cut\n"
                               "empty = ; it's\n"
                               "\n"
                               "= 3\n"
                               "words"),
                      "H|emitter|a b|\"a b\"| ; note\n"
                      "E|color|ff0000|ff0000| #00ff00\n"
                      "E|ramp|#ff0000, #00ff00|#ff0000, #00ff00| // two\n"
                      "E|texture|a;b.png|\"a;b.png\"| # three\n"
                      "E|sprite|ship#2.png|ship#2.png|\n"
                      "E|name|'open|'open| ; cut\n"
                      "E|empty||| ; it's\n"
                      "-||||\n"
                      "?||||\n"
                      "?||||\n");
  assert_false(brs_line_next("a = b", &(brs_line){.size = 0}));
}

// ---- inih's options

#ifdef HAS_INIH_OPTIONS

#define EACH_OPTION(X)                                                                                                 \
  X(ini_allow_multiline, false)                                                                                        \
  X(ini_allow_bom, false)                                                                                              \
  X(ini_allow_inline_comments, false)                                                                                  \
  X(ini_start_comment_prefixes, ";#|dn[=")                                                                             \
  X(ini_inline_comment_prefixes, ";#|=b5")                                                                             \
  X(ini_use_stack, false)                                                                                              \
  X(ini_max_line, 8)                                                                                                   \
  X(ini_allow_realloc, true)                                                                                           \
  X(ini_initial_alloc, 5)                                                                                              \
  X(ini_stop_on_first_error, true)                                                                                     \
  X(ini_allow_no_value, true)

static void check_reading(fixture *f) {
  const char *text =
      format("\xef\xbb\xbf[effect]\ndescription = \"a b ;c%s\" ; note\n[cue]\nname%s= a b\n  delay = 5\n",
             repeated("", " |", 100), repeated("", " ", 300));
  const brs_effect *effect = effect_from(f, text);
  assert_quiet(f);
  assert_string_equal(brs_effect_get_info(effect).description, repeated("a b ;c", " |", 100));
  assert_string_equal(play_effect(f, effect), "5 a b\n");
  assert_effect_refused(f, "[cue a]\nloose words\ndelay = soon\n", "effect.ini:2: error: \"loose words\" is not");
  assert_logged(&f->log, "effect.ini:3: error: delay");
}

static void no_mix_of_the_hosts_inih_options_matters_or_is_changed(void **state) {
#define SAVE(option, other) __typeof__(option) usual_##option = (option);
#define COUNT(option, other) mixes *= 2;
#define SET(option, other) (option) = bits & 1 ? (other) : usual_##option, bits >>= 1;
#define CHECK(option, other) assert_true((option) == set_##option);
#define KEEP(option, other) __typeof__(option) set_##option = (option);
  EACH_OPTION(SAVE)
  int mixes = 1;
  EACH_OPTION(COUNT)
  for (int mix = mixes - 1; mix >= 0; mix--) { // the last is the usual one
    int bits = mix;
    EACH_OPTION(SET)
    assert_int_equal(bits, 0);
    EACH_OPTION(KEEP)
    check_reading(*state);
    EACH_OPTION(CHECK)
  }
}

#else

static void no_mix_of_the_hosts_inih_options_matters_or_is_changed(void **state) {
  (void)state;
  skip(); // only Debian's inih has them
}

#endif

// ---- Inheritance

static void note_entry(void *user, const brs_hull_entry *entry) {
  const char **found = user;
  assert_int_equal(entry->size, sizeof *entry);
  *found = format("%s%s:%d %s=%s%s%s\n", *found, entry->file, entry->line,
                  *entry->name ? entry->name : format("%d", entry->key), entry->value,
                  entry->is_inherited ? " inherited" : "", entry->is_dropped ? " dropped" : "");
}

static const char *entries_of(fixture *f, const char *text, const char *section) {
  const char *found = "";
  brs_hull_def def = brs_default_hull_def();
  def.path = "child.ini";
  def.text = text;
  brs_hull_visit_entries(f->assets, &def, section, note_entry, &found);
  assert_quiet(f);
  assert_int_equal(f->assets->effect_count, 0);
  return found;
}

static void a_hulls_entries_say_what_is_inherited_and_what_is_dropped(void **state) {
  put("base.ini", "[explosions]\n0 = a\n1 = b\n2 = c\n");
  assert_string_equal(
      entries_of(*state, "[config]\ninherit = BASE.ini\n[Explosions]\n1 = 'd'\n2 = none\n", "explosions"),
      "base.ini:2 0=a inherited\nbase.ini:3 1=b inherited dropped\nbase.ini:4 2=c inherited dropped\n"
      "child.ini:4 1=d\nchild.ini:5 2=none dropped\n");
}

static void a_hulls_entries_leave_out_what_fits_another_sprite(void **state) {
  put("base.ini", "[config]\nwidth = 5\nname = Old\n[hulks]\n0 = a\n");
  const char *same_art = "[config]\ninherit = base.ini\n", *own_art = "[config]\ninherit = base.ini\nsprite = x\n";
  assert_string_equal(entries_of(*state, same_art, "hulks"), "base.ini:5 0=a inherited\n");
  assert_non_null(strstr(entries_of(*state, same_art, "config"), "width=5 inherited"));
  assert_string_equal(entries_of(*state, own_art, "hulks"), "");
  assert_string_equal(entries_of(*state, own_art, "config"),
                      "base.ini:3 name=Old inherited\nchild.ini:2 inherit=base.ini\nchild.ini:3 sprite=x\n");
}

static void a_broken_hull_shows_the_entries_that_can_be_read(void **state) {
  put("base.ini", "[config]\ninherit = base.ini\n[targets]\n0 = a\n");
  assert_string_equal(entries_of(*state, "[config]\ninherit = gone.ini\n[hulks]\nx = 1\n4 = b\n", "hulks"),
                      "child.ini:5 4=b\n");
  assert_string_equal(entries_of(*state, "[config]\ninherit = base.ini\n", "targets"), "base.ini:4 0=a inherited\n");
}

int test_lines(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_line_is_split_as_the_loader_splits_it),
      FIXTURE_TEST(no_mix_of_the_hosts_inih_options_matters_or_is_changed),
      FIXTURE_TEST(a_hulls_entries_say_what_is_inherited_and_what_is_dropped),
      FIXTURE_TEST(a_hulls_entries_leave_out_what_fits_another_sprite),
      FIXTURE_TEST(a_broken_hull_shows_the_entries_that_can_be_read),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
