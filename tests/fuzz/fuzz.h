// A fuzz target is one file that defines LLVMFuzzerTestOneInput, a line in meson.build and a folder in corpus/.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// Returns 0. It must free all that it allocates, and keep nothing that changes how a later input goes.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// What must hold for any input.
#define require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))

static inline _Noreturn void fuzz_fail(const char *condition, const char *file, int line) {
  fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
  abort();
}
