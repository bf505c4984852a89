#include "world/save/archive.h"

#include "base/hash.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool brs_archive_require(brs_archive *archive, bool condition, const char *what) {
  if (!condition && archive->mode == BRS_READING && !archive->failed) {
    archive->failed = true;
    brs_refuse(archive->context, "%s is damaged: by byte %" PRIu64 " it has an impossible %s", archive->subject,
               (uint64_t)archive->at, what);
  }
  return !archive->failed;
}

// ---- Words

static uint64_t stir(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return hash ^ hash >> 32;
}

// Spelt out, so that a compiler makes one load of it.
static uint32_t load_32(const uint8_t *bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint64_t load(const uint8_t *bytes, size_t size) {
  if (size == 8)
    return load_32(bytes) | (uint64_t)load_32(bytes + 4) << 32;
  uint64_t word = 0;
  for (size_t i = 0; i < size; i++)
    word |= (uint64_t)bytes[i] << 8 * i;
  return word;
}

uint64_t brs_checksum(const uint8_t *bytes, size_t size) {
  uint64_t hash = stir(BRS_HASH_START, size);
  for (; size >= 8; bytes += 8, size -= 8)
    hash = stir(hash, load(bytes, 8));
  return stir(hash, load(bytes, size));
}

static inline uint64_t transfer(brs_archive *archive, uint64_t word, size_t size) {
  if (archive->mode == BRS_READING) {
    if (archive->failed || size > archive->size - archive->at) {
      brs_archive_require(archive, false, "length");
      return 0;
    }
    word = load(archive->in + archive->at, size);
  } else if (archive->mode == BRS_HASHING) {
    archive->hash = stir(archive->hash, word);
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

void brs_archive_u8(brs_archive *archive, uint8_t *value) {
  *value = (uint8_t)transfer(archive, *value, 1);
}

void brs_archive_u32(brs_archive *archive, uint32_t *value) {
  *value = (uint32_t)transfer(archive, *value, 4);
}

void brs_archive_u64(brs_archive *archive, uint64_t *value) {
  *value = transfer(archive, *value, 8);
}

static int64_t within(brs_archive *archive, int64_t value, int64_t min, int64_t max) {
  return brs_archive_require(archive, value >= min && value <= max, "count, index or time") ? value : min;
}

void brs_archive_int(brs_archive *archive, int *value, int min, int max) {
  *value = (int)within(archive, (int32_t)transfer(archive, (uint32_t)*value, 4), min, max);
}

void brs_archive_i64(brs_archive *archive, int64_t *value, int64_t min, int64_t max) {
  *value = within(archive, (int64_t)transfer(archive, (uint64_t)*value, 8), min, max);
}

int brs_archive_choice(brs_archive *archive, int value, int max) {
  return (int)within(archive, (int64_t)transfer(archive, (uint64_t)value, 1), 0, max);
}

void brs_archive_bool(brs_archive *archive, bool *value) {
  *value = brs_archive_choice(archive, *value, 1);
}

// ---- Numbers

void brs_archive_number(brs_archive *archive, double *value) {
  uint64_t bits;
  memcpy(&bits, value, sizeof bits);
  bits = transfer(archive, bits, sizeof bits);
  memcpy(value, &bits, sizeof bits);
  if (!(fabs(*value) <= BRS_LARGEST_SAVED) && !brs_archive_require(archive, false, "number"))
    *value = 0;
}

void brs_archive_vector(brs_archive *archive, brs_vec2 *vector) {
  brs_archive_number(archive, &vector->x);
  brs_archive_number(archive, &vector->y);
}

void brs_archive_pose(brs_archive *archive, brs_pose *pose) {
  brs_archive_vector(archive, &pose->position);
  brs_archive_number(archive, &pose->angle);
  brs_archive_vector(archive, &pose->velocity);
  brs_archive_number(archive, &pose->spin);
}

void brs_archive_color(brs_archive *archive, brs_color *color) {
  float *channels[] = {&color->r, &color->g, &color->b, &color->a};
  for (int i = 0; i < BRS_COUNT(channels); i++) {
    uint32_t bits;
    memcpy(&bits, channels[i], sizeof bits);
    brs_archive_u32(archive, &bits);
    memcpy(channels[i], &bits, sizeof bits);
    brs_archive_require(archive, isfinite(*channels[i]) && *channels[i] >= 0, "colour");
  }
}

void brs_archive_text(brs_archive *archive, char *text, int capacity) {
  int length = brs_archive_choice(archive, (int)strlen(text), capacity - 1);
  for (int i = 0; i < length; i++)
    brs_archive_u8(archive, (uint8_t *)&text[i]);
  text[length] = '\0';
}

// ---- Assets

#define NAME_BYTES 256

// Past the table's size, an asset may be described more than once.
static bool is_first_mention(const brs_archive *archive, const brs_effect *effect) {
  const int tries = 16;
  for (int i = 0; i < tries; i++) {
    const brs_effect **slot = &archive->described[(effect->name_hash + (uint64_t)i) % BRS_DESCRIBED_SLOTS];
    if (*slot == effect)
      return false;
    if (!*slot) {
      *slot = effect;
      break;
    }
  }
  return true;
}

static void write_effect(brs_archive *archive, const brs_effect *effect) {
  transfer(archive, effect ? effect->name_hash : 0, 8);
  if (!effect || archive->mode == BRS_HASHING || !brs_archive_choice(archive, is_first_mention(archive, effect), 1))
    return;
  char name[NAME_BYTES];
  snprintf(name, sizeof name, "%s", effect->name);
  transfer(archive, effect->content_hash, 8);
  brs_archive_text(archive, name, sizeof name);
}

static const brs_effect *read_effect(brs_archive *archive, bool is_needed) {
  uint64_t name_hash = transfer(archive, 0, 8);
  if (name_hash == 0)
    return NULL;
  char name[NAME_BYTES] = {0};
  bool is_described = brs_archive_choice(archive, 0, 1);
  uint64_t content_hash = is_described ? transfer(archive, 0, 8) : 0;
  if (is_described)
    brs_archive_text(archive, name, sizeof name);
  if (archive->failed)
    return NULL;

  const brs_effect *effect = brs_assets_find(archive->assets, name_hash);
  if (!effect && is_needed) {
    archive->failed = true;
    brs_refuse(archive->context, "%s needs \"%s\" (name hash %016" PRIx64 "), which is not loaded", archive->subject,
               name, name_hash);
  } else if (is_described && (!effect || effect->content_hash != content_hash)) {
    archive->assets_changed = true;
    if (effect)
      brs_note_changed_effect(archive->changed, effect, content_hash);
    if (!archive->is_quiet)
      brs_log(archive->context, BRS_WARNING, "", 0, "%s uses \"%s\", which %s", archive->subject, name,
              effect ? "has changed since" : "is not loaded, so what came of it is replaced or left out");
  }
  return effect;
}

void brs_archive_effect(brs_archive *archive, const brs_effect **effect, bool is_needed) {
  if (archive->mode == BRS_READING)
    *effect = read_effect(archive, is_needed);
  else
    write_effect(archive, *effect);
}

void brs_archive_hull(brs_archive *archive, const brs_hull **hull) {
  const brs_effect *death = *hull ? &(*hull)->death : NULL;
  brs_archive_effect(archive, &death, true);
  brs_archive_require(archive, !death || death->hull, "hull: that name is an effect's");
  *hull = death ? death->hull : NULL;
}
