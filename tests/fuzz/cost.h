// Leads the fuzzer to slow inputs, and makes a finding of one that is too slow. Only tools/fuzz's build times anything.
#pragma once

#include <time.h>

typedef enum fuzz_stage { FUZZ_LOADING, FUZZ_STEP, FUZZ_STAGES } fuzz_stage;

// `start` is what clock() gave when the stage began.
void fuzz_note_cost(fuzz_stage stage, clock_t start);
