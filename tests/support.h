// What every test program shares.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <brisance/authoring.h>
#include <brisance/brisance.h>

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_between(actual, low, high) check_between(actual, low, high, #actual, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *text, const char *file, int line);
void check_between(double actual, double low, double high, const char *text, const char *file, int line);

// The diagnostics so far, a line each, as "file:line: error: text".
typedef struct test_log {
  int errors, warnings;
  char text[16384];
} test_log;

brs_logger test_logger(test_log *log);

#define assert_logged(log, fragment) check_logged(log, fragment, __FILE__, __LINE__)
void check_logged(const test_log *log, const char *fragment, const char *file, int line);

// Counts allocations, and can fail one of them.
typedef struct test_heap {
  long allocations, live;
  long fail_at; // the allocation to fail, from 1; 0 for none
} test_heap;

brs_allocator test_allocator(test_heap *heap);

typedef struct test_group {
  const char *name;
  int (*run)(void);
} test_group;

// The whole of a main that takes GROUP [PATTERN].
int test_run_group(const test_group *groups, int count, int argc, char **argv);

// The path of one of other people's files, which lie beside the tree; valid until the next call. Where they are
// absent, as in a user's checkout, this skips the test and says so.
const char *test_sample(const char *name);
