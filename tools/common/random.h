// A seeded stream of random numbers: SplitMix64 (Steele, Lea and Flood, 2014). Any state is a good seed.
#pragma once

#include <stdint.h>

typedef struct random_stream {
  uint64_t state;
} random_stream;

// From 0 up to, but never, 1.
static inline double random_unit(random_stream *stream) {
  uint64_t bits = stream->state += UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
  return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static inline double random_between(random_stream *stream, double low, double high) {
  return low + (high - low) * random_unit(stream);
}
