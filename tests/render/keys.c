// Every key of the table must be in a test. Those of emitters, glares and lights must be in the files that the image
// tests have loaded by now; any other may instead be in the source of a test of the world or of the loaders.
#include "lab.h"

#include <glob.h>

#define MOST_KEYS 128

static bool is_used[BRS_SECTION_WRECKAGE + 1][MOST_KEYS];

static int section_named(const char *header) {
  size_t length = strcspn(header, " ]");
  for (brs_section section = 0; brs_section_name(section); section++)
    if (strlen(brs_section_name(section)) == length && strncmp(header, brs_section_name(section), length) == 0)
      return (int)section;
  return -1;
}

static void note_key(brs_section section, const char *line) {
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(section, i)); i++)
    if (strncmp(line, key->name, strlen(key->name)) == 0 && strncmp(line + strlen(key->name), " =", 2) == 0)
      is_used[section][i] = true;
}

void note_keys(const char *text) {
  int section = -1;
  for (const char *line = text; *line; line += strcspn(line, "\n"), line += *line == '\n') {
    if (*line == '[') {
      section = section_named(line + 1);
    } else if (section >= 0) {
      note_key((brs_section)section, line);
      if (section < BRS_SECTION_STEP)
        note_key(BRS_SECTION_STEP, line);
    }
  }
}

static bool sets_key(const char *source, const char *name) {
  const char *setting = format("%s =", name);
  for (const char *at = source; (at = strstr(at + 1, setting));)
    if (strchr("\" ", at[-1]) || strncmp(at - 2, "\\n", 2) == 0)
      return true;
  return false;
}

static bool is_about(const char *source, brs_section section) {
  if (section == BRS_SECTION_BREAKUP && strstr(source, "[wreckage")) // which takes its keys too
    return true;
  return section == BRS_SECTION_STEP || strstr(source, format("[%s", brs_section_name(section)));
}

static void note_keys_in_source(const char *path) {
  static char source[1 << 17];
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  source[fread(source, 1, sizeof source - 1, file)] = '\0';
  fclose(file);
  const brs_key *key;
  for (brs_section section = 0; section <= BRS_SECTION_WRECKAGE; section++) {
    bool only_shows = section == BRS_SECTION_EMITTER || section == BRS_SECTION_GLARE || section == BRS_SECTION_LIGHT;
    for (int i = 0; !only_shows && (key = brs_key_at(section, i)); i++)
      is_used[section][i] |= is_about(source, section) && sets_key(source, key->name);
  }
}

TEST(every_key_is_in_a_test) {
  glob_t found;
  assert_int_equal(glob(SOURCE_DIR "/tests/world/test_*.c", 0, NULL, &found), 0);
  assert_int_equal(glob(SOURCE_DIR "/tests/assets/test_*.c", GLOB_APPEND, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++)
    note_keys_in_source(found.gl_pathv[i]);
  globfree(&found);

  int missing = 0;
  const brs_key *key;
  for (brs_section section = 0; section <= BRS_SECTION_WRECKAGE; section++)
    for (int i = 0; (key = brs_key_at(section, i)); i++)
      if (!is_used[section][i]) {
        print_error("no test uses %s of [%s]\n", key->name, brs_section_name(section));
        missing++;
      }
  assert_int_equal(missing, 0);
}

int test_keys(void) {
  const struct CMUnitTest tests[] = {
      lab_test(every_key_is_in_a_test),
  };
  return cmocka_run_group_tests_name("keys", tests, NULL, NULL);
}
