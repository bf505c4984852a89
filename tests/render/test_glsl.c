// Holds every program to the letter of both dialects, which no one driver does: test_glsl GLSLANG_VALIDATOR
#include "support.h"

#include "gl/programs.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char *validator;
static char folder[] = "/tmp/brisance-glsl-XXXXXX";

static void write_stage(const char *path, brs_program_id id, GLenum stage, bool is_es, const char *addition) {
  const char *texts[BRS_MAX_SOURCES];
  int count = brs_program_sources(id, stage, is_es, texts);
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  for (int i = 0; i < count; i++)
    fputs(texts[i], file);
  fputs(addition, file);
  assert_int_equal(fclose(file), 0);
}

// Compiles and links all its stages, each with `addition` at its end.
static bool is_valid(brs_program_id id, bool is_es, const char *addition) {
  bool computes = brs_is_compute_shader(id);
  char first[64], fragment[64];
  snprintf(first, sizeof first, "%s/%d.%s", folder, (int)id, computes ? "comp" : "vert");
  snprintf(fragment, sizeof fragment, "%s/%d.frag", folder, (int)id);
  write_stage(first, id, computes ? GL_COMPUTE_SHADER : GL_VERTEX_SHADER, is_es, addition);
  if (!computes)
    write_stage(fragment, id, GL_FRAGMENT_SHADER, is_es, addition);
  char *arguments[] = {validator, "-l", "--quiet", first, computes ? NULL : fragment, NULL}, *environment[] = {NULL};
  pid_t child = 0;
  int status = -1;
  assert_int_equal(posix_spawn(&child, validator, NULL, NULL, arguments, environment), 0);
  waitpid(child, &status, 0);
  remove(first);
  remove(fragment);
  return status == 0;
}

static void every_program_is_valid_glsl_330_or_430(void **state) {
  (void)state;
  for (brs_program_id id = 0; id < BRS_PROGRAM_COUNT; id++)
    assert_true(is_valid(id, false, ""));
}

static void every_program_but_the_compute_path_is_valid_glsl_es_300(void **state) {
  (void)state;
  for (brs_program_id id = 0; !brs_needs_compute(id); id++)
    assert_true(is_valid(id, true, ""));
}

static void the_validator_refuses_what_only_the_other_dialect_allows(void **state) {
  (void)state;
  const char *conversion = "const float from_an_integer = 1;\n";
  assert_true(is_valid(BRS_PROGRAM_BLUR, false, conversion));
  assert_false(is_valid(BRS_PROGRAM_BLUR, true, conversion));
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_program_is_valid_glsl_330_or_430),
      cmocka_unit_test(every_program_but_the_compute_path_is_valid_glsl_es_300),
      cmocka_unit_test(the_validator_refuses_what_only_the_other_dialect_allows),
  };
  if (argc != 2 || !mkdtemp(folder))
    return 2;
  validator = argv[1];
  int failures = cmocka_run_group_tests_name("glsl", tests, NULL, NULL);
  rmdir(folder);
  return failures;
}
