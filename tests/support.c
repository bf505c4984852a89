#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void check_between(double actual, double low, double high, const char *text, const char *file, int line) {
  if (actual >= low && actual <= high)
    return;
  print_error("%s is %.10g, not from %.10g to %.10g\n", text, actual, low, high);
  _fail(file, line);
}

void check_near(double actual, double expected, double tolerance, const char *text, const char *file, int line) {
  check_between(actual, expected - tolerance, expected + tolerance, text, file, line);
}

static void record(void *user, const brs_diagnostic *diagnostic) {
  test_log *log = user;
  bool is_error = diagnostic->severity == BRS_ERROR;
  *(is_error ? &log->errors : &log->warnings) += 1;
  size_t used = strlen(log->text);
  snprintf(log->text + used, sizeof log->text - used, "%s:%d: %s: %s\n", diagnostic->file, diagnostic->line,
           is_error ? "error" : "warning", diagnostic->text);
}

brs_logger test_logger(test_log *log) {
  return (brs_logger){record, log};
}

void check_logged(const test_log *log, const char *fragment, const char *file, int line) {
  if (strstr(log->text, fragment))
    return;
  print_error("\"%s\" is not in the log:\n%s", fragment, log->text);
  _fail(file, line);
}

static void *allocate(void *user, size_t size) {
  test_heap *heap = user;
  if (++heap->allocations == heap->fail_at)
    return NULL;
  heap->live++;
  return malloc(size);
}

static void release(void *user, void *memory) {
  ((test_heap *)user)->live--;
  free(memory);
}

brs_allocator test_allocator(test_heap *heap) {
  return (brs_allocator){allocate, release, heap};
}

int test_run_group(const test_group *groups, int count, int argc, char **argv) {
  if (argc > 2)
    cmocka_set_test_filter(argv[2]);
  for (int i = 0; argc > 1 && i < count; i++)
    if (strcmp(argv[1], groups[i].name) == 0)
      return groups[i].run();
  print_error("Usage: %s GROUP [PATTERN]\n", argv[0]);
  return 2;
}

const char *test_sample(const char *name) {
  static char path[4096];
  snprintf(path, sizeof path, "%s/../shared/samples/%s", SOURCE_DIR, name);
  if (access(path, R_OK) != 0) {
    print_message("skipped: the sample %s is not beside this checkout\n", name);
    skip();
  }
  return path;
}
