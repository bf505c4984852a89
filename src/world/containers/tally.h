// A bound on a changing set of numbers, which falls again when the largest go. It counts them by their exponents.
#pragma once

#include <stdint.h>
#include <string.h>

#define BRS_TALLY_BINS 512

// Zeroed, it is empty.
typedef struct brs_tally {
  int counts[BRS_TALLY_BINS];
  int top;
} brs_tally;

#define BRS_TALLY_BIAS (1023 - 129) // from a double's exponent to its bin; bin 0 has all below 2^-128

// Returns the number's bin, by which it is removed.
static inline uint16_t brs_tally_add(brs_tally *tally, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  int bin = (int)(bits >> 52 & 0x7ff) - BRS_TALLY_BIAS;
  bin = bin < 0 ? 0 : bin < BRS_TALLY_BINS ? bin : BRS_TALLY_BINS - 1;
  tally->counts[bin]++;
  tally->top = bin > tally->top ? bin : tally->top;
  return (uint16_t)bin;
}

static inline void brs_tally_remove(brs_tally *tally, uint16_t bin) {
  tally->counts[bin]--;
  while (tally->top > 0 && tally->counts[tally->top] == 0)
    tally->top--;
}

// The least power of two above all the numbers, or 0.
static inline double brs_tally_bound(const brs_tally *tally) {
  uint64_t bits = tally->top > 0 ? (uint64_t)(tally->top + BRS_TALLY_BIAS + 1) << 52 : 0;
  double bound;
  memcpy(&bound, &bits, sizeof bound);
  return bound;
}
