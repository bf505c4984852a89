// Runs the real program, in a scratch folder that is the test's working directory.
#pragma once

#include <sys/types.h>

#include <cJSON.h>

#include "support.h"

// The reference script, and a hull and an effect that are these tests' own.
extern const char reference_path[], ship_path[], blaze_path[];

int enter_scratch(void **state);
int leave_scratch(void **state);
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

// Frees `memory` when the test ends. All strings that are returned here last that long.
void *keep(void *memory);

typedef struct launch {
  const char *const *arguments;
  long max_file_bytes; // 0: no limit. Stands in for a full disk.
  const char *path;    // replaces PATH
} launch;

typedef struct outcome {
  int status; // the exit status, or minus the signal that ended it
  const char *out, *err;
} outcome;

pid_t start_program(launch how);
outcome finish_program(pid_t child);

#define ARGUMENTS(...) ((const char *const[]){"brisance", __VA_ARGS__, NULL})
#define run_with(...) finish_program(start_program((launch){__VA_ARGS__}))
#define run(...) run_with(.arguments = ARGUMENTS(__VA_ARGS__))

// Each fails the test, and shows standard error, on any other status. The first gives standard output.
#define succeed(...) output_of(check_outcome(run(__VA_ARGS__), 0, "", __FILE__, __LINE__))
#define assert_outcome(result, status, complaint) check_outcome(result, status, complaint, __FILE__, __LINE__)
outcome check_outcome(outcome result, int status, const char *complaint, const char *file, int line);

static inline const char *output_of(outcome result) {
  return result.out;
}

void write_text(const char *path, const char *text);
const char *read_text(const char *path);
void copy_file(const char *from, const char *to);

// The names in a folder, hidden ones too, in order and with a space after each.
const char *list_folder(const char *path);

// Strictly: fails the test on anything after the value.
const cJSON *parse_json(const char *text);
const cJSON *member(const cJSON *object, const char *name);
double number_in(const cJSON *object, const char *name);
