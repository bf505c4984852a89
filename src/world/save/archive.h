// Portable bytes for saves and messages: little-endian integers and IEEE 754 numbers, with no padding.
//
// One description of a record serves to write it, to read it and to hash it: each call here takes the field's address
// and moves the value whichever way the archive runs. A reader checks as it goes. After its first fault it reads
// nothing more, and every field comes out as zero, or as the least value that its range allows.
#pragma once

#include "world/save/format_1.h"

#include <math.h>
#include <string.h>

typedef enum brs_archive_mode { BRS_WRITING, BRS_READING, BRS_HASHING } brs_archive_mode;

#define BRS_DESCRIBED_SLOTS 512

typedef struct brs_archive {
  brs_archive_mode mode;
  uint8_t *out; // null only measures
  const uint8_t *in;
  size_t size; // of `in`
  size_t at;
  uint64_t hash;
  const brs_effect **described; // when writing: BRS_DESCRIBED_SLOTS assets whose names have been written

  const brs_context *context; // the rest is for reading
  const brs_assets *assets;
  const char *subject; // "the saved world"
  int format;
  bool failed;
  bool is_quiet;                // gives no warnings
  bool assets_changed;          // some are not as they were when it was written
  brs_changed_effects *changed; // which those are, for format 1
} brs_archive;

bool brs_archive_fail(brs_archive *archive, const char *what);

// Unless the condition holds, a reader fails, and says that `what` is impossible. Returns whether it is still going.
static inline bool brs_archive_require(brs_archive *archive, bool condition, const char *what) {
  return condition ? !archive->failed : brs_archive_fail(archive, what);
}

// Any change within eight aligned bytes changes it. Saves and messages store it, so it must never change.
uint64_t brs_checksum(const uint8_t *bytes, size_t size);

// A length in one byte, then the text. `capacity` counts the closing zero, and is at most 256.
void brs_archive_text(brs_archive *archive, char *text, int capacity);

// The hash of its name, or 0 for none. The first mention adds the hash of its content, and its name for diagnostics.
// An effect that is not loaded is a fault if it is needed, and otherwise reads as null. A hull is always needed.
void brs_archive_effect(brs_archive *archive, const brs_effect **effect, bool is_needed);
void brs_archive_hull(brs_archive *archive, const brs_hull **hull);

// ---- Words. These and the rest are inline, since a battle has millions of fields.

static inline uint64_t brs_stir(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return hash ^ hash >> 32;
}

// Spelt out, so that a compiler makes one load of it.
static inline uint32_t brs_load_32(const uint8_t *bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint64_t brs_load_word(const uint8_t *bytes, size_t size) {
  if (size == 8)
    return brs_load_32(bytes) | (uint64_t)brs_load_32(bytes + 4) << 32;
  uint64_t word = 0;
  for (size_t i = 0; i < size; i++)
    word |= (uint64_t)bytes[i] << 8 * i;
  return word;
}

static inline uint64_t brs_archive_word(brs_archive *archive, uint64_t word, size_t size) {
  if (archive->mode == BRS_READING) {
    if (archive->failed || size > archive->size - archive->at) {
      brs_archive_require(archive, false, "length");
      return 0;
    }
    word = brs_load_word(archive->in + archive->at, size);
  } else if (archive->mode == BRS_HASHING) {
    archive->hash = brs_stir(archive->hash, word);
  } else if (archive->out) {
    const uint8_t bytes[8] = {(uint8_t)word,         (uint8_t)(word >> 8),  (uint8_t)(word >> 16),
                              (uint8_t)(word >> 24), (uint8_t)(word >> 32), (uint8_t)(word >> 40),
                              (uint8_t)(word >> 48), (uint8_t)(word >> 56)};
    memcpy(archive->out + archive->at, bytes, size);
  }
  archive->at += size;
  return word;
}

// ---- Integers

static inline void brs_archive_u8(brs_archive *archive, uint8_t *value) {
  *value = (uint8_t)brs_archive_word(archive, *value, 1);
}

static inline void brs_archive_u32(brs_archive *archive, uint32_t *value) {
  *value = (uint32_t)brs_archive_word(archive, *value, 4);
}

static inline void brs_archive_u64(brs_archive *archive, uint64_t *value) {
  *value = brs_archive_word(archive, *value, 8);
}

static inline int64_t brs_archive_within(brs_archive *archive, int64_t value, int64_t min, int64_t max) {
  return brs_archive_require(archive, value >= min && value <= max, "count, index or time") ? value : min;
}

// Four bytes.
static inline void brs_archive_int(brs_archive *archive, int *value, int min, int max) {
  *value = (int)brs_archive_within(archive, (int32_t)brs_archive_word(archive, (uint32_t)*value, 4), min, max);
}

static inline void brs_archive_i64(brs_archive *archive, int64_t *value, int64_t min, int64_t max) {
  *value = brs_archive_within(archive, (int64_t)brs_archive_word(archive, (uint64_t)*value, 8), min, max);
}

// One byte; by value, to suit an enum.
static inline int brs_archive_choice(brs_archive *archive, int value, int max) {
  return (int)brs_archive_within(archive, (int64_t)brs_archive_word(archive, (uint64_t)value, 1), 0, max);
}

static inline void brs_archive_bool(brs_archive *archive, bool *value) {
  *value = brs_archive_choice(archive, *value, 1);
}

// ---- Numbers

// Readers take no more than this. No world reaches it, and the product of a few such numbers is still finite.
#define BRS_LARGEST_SAVED 1e60

static inline void brs_archive_number(brs_archive *archive, double *value) {
  uint64_t bits;
  memcpy(&bits, value, sizeof bits);
  bits = brs_archive_word(archive, bits, sizeof bits);
  memcpy(value, &bits, sizeof bits);
  if (!(fabs(*value) <= BRS_LARGEST_SAVED) && !brs_archive_require(archive, false, "number"))
    *value = 0;
}

static inline void brs_archive_vector(brs_archive *archive, brs_vec2 *vector) {
  brs_archive_number(archive, &vector->x);
  brs_archive_number(archive, &vector->y);
}

static inline void brs_archive_pose(brs_archive *archive, brs_pose *pose) {
  brs_archive_vector(archive, &pose->position);
  brs_archive_number(archive, &pose->angle);
  brs_archive_vector(archive, &pose->velocity);
  brs_archive_number(archive, &pose->spin);
}

static inline void brs_archive_color(brs_archive *archive, brs_color *color) {
  float *channels[] = {&color->r, &color->g, &color->b, &color->a};
  for (int i = 0; i < BRS_COUNT(channels); i++) {
    uint32_t bits;
    memcpy(&bits, channels[i], sizeof bits);
    brs_archive_u32(archive, &bits);
    memcpy(channels[i], &bits, sizeof bits);
    brs_archive_require(archive, isfinite(*channels[i]) && *channels[i] >= 0, "colour");
  }
}
