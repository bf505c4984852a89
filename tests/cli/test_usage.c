// Help, exit statuses, diagnostics, `check` and `keys`. None of it needs OpenGL.
#include <string.h>
#include <sys/stat.h>

#include "common/path.h"
#include "program.h"

static void every_command_has_help_with_an_example_and_a_place_in_the_manual(void **state) {
  (void)state;
  const char *manual = read_text(SOURCE_DIR "/docs/commands.md");
  int commands = 0;
  for (const char *line = succeed("--help"); (line = strstr(line, "\n  ")); commands++) {
    line += 3;
    const char *name = keep(strndup(line, strcspn(line, " ")));
    const char *help = succeed(name, "--help");
    assert_non_null(strstr(help, keep(format_text("Examples:\n  brisance %s", name))));
    assert_string_equal(succeed("help", name), help);
    if (!strstr(manual, keep(format_text("`%s", name))))
      fail_msg("docs/commands.md does not name the command %s", name);
  }
  assert_true(commands >= 6);
}

static void bad_usage_exits_with_2_and_names_the_cause(void **state) {
  (void)state;
  assert_outcome(run_with(.arguments = (const char *[]){"brisance", NULL}), 2, "Usage: brisance");
  assert_outcome(run("explode"), 2, "no command \"explode\"");
  assert_outcome(run("check"), 2, "missing");
  assert_outcome(run("check", "cruiser", "--loud"), 2, "no option --loud");
  assert_outcome(run("timeline", "cruiser", "frigate"), 2, "\"frigate\" is one argument too many");
  assert_outcome(run("timeline", "cruiser", "--seed", "-1"), 2, "--seed takes a whole number");
  assert_outcome(run("state", "cruiser"), 2, "--at MS is missing");
  assert_outcome(run("state", "cruiser", "--at"), 2, "--at needs a value");
  assert_outcome(run("render", "cruiser", "--sheet", "-o", "a.png"), 2, "--sheet needs a value");
  assert_outcome(run("render", "cruiser", "-o", "--gles"), 2, "-o needs a value");
  assert_outcome(run("state", "cruiser", "--at", "nan"), 2, "--at takes a number");
  assert_outcome(run("state", "cruiser", "--at", "5ms"), 2, "not \"5ms\"");
  assert_outcome(run("state", "cruiser", "--at", "5", "--step", "0"), 2, "--step takes a number");
  assert_outcome(run("new", "a.png", "--style", "ice"), 2, "fire|reactor|organic");
}

static void check_reports_file_line_and_cause_for_every_file(void **state) {
  (void)state;
  copy_file(SOURCE_DIR "/tests/data/broken/negative-time.txt", "early.txt");
  write_text("slow.ini", "[emitter]\nspeed = slow\n");
  outcome result =
      assert_outcome(run("check", "early.txt", "cruiser", "absent.ini", "slow.ini"), 1, "early.txt:3: error: ");
  assert_outcome(result, 1, "absent.ini: error: ");
  assert_outcome(result, 1, "slow.ini:2: error: ");
  assert_string_equal(result.out, "cruiser: ok\n");
  assert_outcome(run("timeline", "early.txt"), 1, "early.txt:3: error: ");
}

static void a_picture_or_a_foreign_effect_gets_the_command_that_takes_it(void **state) {
  (void)state;
  assert_outcome(run("check", SOURCE_DIR "/hulls/fighter.png"), 1, "`brisance new`");
  assert_outcome(run("timeline", SOURCE_DIR "/tests/import/data/whirl.pex"), 1, "`brisance import`");
}

static void check_estimates_peaks_and_warns_of_each_excess(void **state) {
  (void)state;
  write_text("mod.ini", "[emitter]\ncount = 100\nsize = 144\n[debris]\ncount = 7\nsize = 0.01\n[shockwave]\n");
  assert_string_equal(succeed("check", "--strict", "--peaks", "mod.ini"),
                      "mod.ini: particles=100 emissions=1 bodies=7 blasts=1 work=17 overdraw=1.00\nmod.ini: ok\n");
  static const char *const mods[][2] = {
      {"[emitter]\nrate = 60\nlife = 60000\nsize = 1\nrepeat = 500", "1800000 particles at once"},
      {"[debris]\ncount = 1000\nrepeat = 11\ninterval = 5000", "11000 bodies at once"},
      {"[glare]\nsize = 100000\nrepeat = 101", "fill the screen 101 times"},
      {"[shockwave]\nrepeat = 17", "heavy, so a game will thin it out first"}};
  for (size_t i = 0; i < sizeof mods / sizeof *mods; i++) {
    write_text("mod.ini", mods[i][0]);
    assert_outcome(run("check", "mod.ini"), 0, mods[i][1]);
    assert_outcome(run("check", "--strict", "mod.ini"), 1, mods[i][1]);
  }
}

static void a_warning_fails_only_a_strict_check(void **state) {
  (void)state;
  write_text("ship.ini", "[explosions]\n0 = 0,1,1,EXP_FRIGAT\n1 = 9,0,0,EXP_STARTBREAKUP\n");
  assert_outcome(run("check", "ship.ini"), 0, "ship.ini:2: warning: ");
  assert_outcome(run("check", "--strict", "ship.ini"), 1, "ship.ini:2: warning: ");
}

static void the_root_widens_what_a_file_may_reach(void **state) {
  (void)state;
  assert_int_equal(mkdir("hulls", 0777), 0);
  copy_file(SOURCE_DIR "/hulls/fighter.png", "art.png");
  write_text("hulls/ship.ini", "[config]\nsprite = ../art.png\n[explosions]\n0 = 0,0,0,EXP_STARTBREAKUP\n");
  assert_outcome(run("check", "hulls/ship.ini"), 1, "root");
  assert_string_equal(succeed("check", "hulls/ship.ini", "--root", "."), "hulls/ship.ini: ok\n");
  assert_outcome(run("check", "hulls/ship.ini", "--root", "nowhere"), 1, "nowhere: error: the root is not a folder");
}

static void names_from_files_cannot_steer_the_terminal(void **state) {
  (void)state;
  write_text("a\033[2J.ini", "[explosions]\n0 = 0,1,2,%n%s\033]0\a\x9b\n1 = 9,0,0,EXP_STARTBREAKUP\n");
  outcome result = assert_outcome(run("timeline", "a\033[2J.ini"), 0, "a\\x1b[2J.ini:2: warning: ");
  assert_string_equal(result.out, "0\t1\t2\t%N%S\\x1b]0\\x07\\x9b\n9\t0\t0\tEXP_STARTBREAKUP\n");
  assert_null(strpbrk(result.err, "\033\a\x9b"));
}

static void a_failed_write_to_standard_output_exits_with_1(void **state) {
  (void)state;
  assert_outcome(run_with(.arguments = ARGUMENTS("keys"), .max_file_bytes = 1000), 1,
                 "cannot write to standard output");
}

static void the_page_of_keys_is_current(void **state) {
  (void)state;
  const char *reference = succeed("keys");
  const brs_key *key;
  for (brs_section section = 0; brs_section_name(section); section++)
    for (int i = 0; (key = brs_key_at(section, i)); i++)
      assert_non_null(strstr(reference, key->help));
  if (strcmp(reference, read_text(SOURCE_DIR "/docs/keys.md")) != 0)
    fail_msg("%s", "docs/keys.md is stale. Run: tools/run keys > docs/keys.md");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(every_command_has_help_with_an_example_and_a_place_in_the_manual),
      scratch_test(bad_usage_exits_with_2_and_names_the_cause),
      scratch_test(check_reports_file_line_and_cause_for_every_file),
      scratch_test(a_picture_or_a_foreign_effect_gets_the_command_that_takes_it),
      scratch_test(check_estimates_peaks_and_warns_of_each_excess),
      scratch_test(a_warning_fails_only_a_strict_check),
      scratch_test(the_root_widens_what_a_file_may_reach),
      scratch_test(names_from_files_cannot_steer_the_terminal),
      scratch_test(a_failed_write_to_standard_output_exits_with_1),
      scratch_test(the_page_of_keys_is_current),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
