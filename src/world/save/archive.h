// Portable bytes for saves and messages: little-endian integers and IEEE 754 numbers, with no padding.
//
// One description of a record serves to write it, to read it and to hash it: each call here takes the field's address
// and moves the value whichever way the archive runs. A reader checks as it goes. After its first fault it reads
// nothing more, and every field comes out as zero, or as the least value that its range allows.
#pragma once

#include "world/save/format_1.h"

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

// Unless the condition holds, a reader fails, and says that `what` is impossible. Returns whether it is still going.
bool brs_archive_require(brs_archive *archive, bool condition, const char *what);

// Any change within eight aligned bytes changes it. Saves and messages store it, so it must never change.
uint64_t brs_checksum(const uint8_t *bytes, size_t size);

void brs_archive_u8(brs_archive *archive, uint8_t *value);
void brs_archive_u32(brs_archive *archive, uint32_t *value);
void brs_archive_u64(brs_archive *archive, uint64_t *value);
void brs_archive_bool(brs_archive *archive, bool *value);
void brs_archive_int(brs_archive *archive, int *value, int min, int max); // four bytes
void brs_archive_i64(brs_archive *archive, int64_t *value, int64_t min, int64_t max);
int brs_archive_choice(brs_archive *archive, int value, int max); // one byte; by value, to suit an enum

// Readers take no more than this. No world reaches it, and the product of a few such numbers is still finite.
#define BRS_LARGEST_SAVED 1e60

void brs_archive_number(brs_archive *archive, double *value);
void brs_archive_vector(brs_archive *archive, brs_vec2 *vector);
void brs_archive_pose(brs_archive *archive, brs_pose *pose);
void brs_archive_color(brs_archive *archive, brs_color *color);

// A length in one byte, then the text. `capacity` counts the closing zero, and is at most 256.
void brs_archive_text(brs_archive *archive, char *text, int capacity);

// The hash of its name, or 0 for none. The first mention adds the hash of its content, and its name for diagnostics.
// An effect that is not loaded is a fault if it is needed, and otherwise reads as null. A hull is always needed.
void brs_archive_effect(brs_archive *archive, const brs_effect **effect, bool is_needed);
void brs_archive_hull(brs_archive *archive, const brs_hull **hull);
