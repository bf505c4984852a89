// Randomness is a hash of a seed and a question, so no answer depends on what was asked before.
#pragma once

#include <stddef.h>
#include <stdint.h>

// An xorshift-multiply mixer with Chris Wellons's "lowbias32" constants. shaders/common.glsl has its twin.
static inline uint32_t brs_mix(uint32_t x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

// A seed for the `index`th thing that `seed` makes.
static inline uint32_t brs_derive(uint32_t seed, uint32_t index) {
  return brs_mix(seed + 0x9e3779b9u * (index + 1));
}

// From 0 up to 1.
static inline double brs_random(uint32_t seed, uint32_t question) {
  return (brs_derive(seed, question) >> 8) / 16777216.0;
}

// From -1 up to 1.
static inline double brs_random_signed(uint32_t seed, uint32_t question) {
  return 2 * brs_random(seed, question) - 1;
}

#define BRS_HASH_START UINT64_C(0xcbf29ce484222325)

// 64-bit FNV-1a. Saves and messages store these hashes, so it must never change.
static inline uint64_t brs_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
  return hash;
}
