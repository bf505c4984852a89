#include "cost.h"

#include "fuzz.h"

#include <math.h>
#include <stdbool.h>

#define LEVELS 12 // of cost below each limit, two to a doubling

// To libFuzzer, a counter in this section is as a branch: it keeps the first input that reaches each.
#ifdef FUZZ_TIMED
static const bool is_timed = true;
__attribute__((section("__libfuzzer_extra_counters")))
#else
static const bool is_timed = false;
#endif
static volatile uint8_t reached[FUZZ_STAGES][LEVELS];

void fuzz_note_cost(fuzz_stage stage, clock_t start) {
  static const double limits[FUZZ_STAGES] = {[FUZZ_LOADING] = 8, [FUZZ_STEP] = 0.5}; // seconds, under the sanitizers
  if (!is_timed)
    return;
  double share_of_limit = (double)(clock() - start) / CLOCKS_PER_SEC / limits[stage];
  require(share_of_limit < 1);
  double level = -2 * log2(share_of_limit);
  if (level < LEVELS)
    reached[stage][(int)level] = 1;
}
