#include "world/save/archive.h"

#include "base/hash.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool brs_archive_fail(brs_archive *archive, const char *what) {
  if (archive->mode == BRS_READING && !archive->failed) {
    archive->failed = true;
    brs_refuse(archive->context, "%s is damaged: by byte %" PRIu64 " it has an impossible %s", archive->subject,
               (uint64_t)archive->at, what);
  }
  return !archive->failed;
}

uint64_t brs_checksum(const uint8_t *bytes, size_t size) {
  uint64_t hash = brs_stir(BRS_HASH_START, size);
  for (; size >= 8; bytes += 8, size -= 8)
    hash = brs_stir(hash, brs_load_word(bytes, 8));
  return brs_stir(hash, brs_load_word(bytes, size));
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
  brs_archive_word(archive, effect ? effect->name_hash : 0, 8);
  if (!effect || archive->mode == BRS_HASHING || !brs_archive_choice(archive, is_first_mention(archive, effect), 1))
    return;
  char name[NAME_BYTES];
  snprintf(name, sizeof name, "%s", effect->name);
  brs_archive_word(archive, effect->content_hash, 8);
  brs_archive_text(archive, name, sizeof name);
}

static const brs_effect *read_effect(brs_archive *archive, bool is_needed) {
  uint64_t name_hash = brs_archive_word(archive, 0, 8);
  if (name_hash == 0)
    return NULL;
  char name[NAME_BYTES] = {0};
  bool is_described = brs_archive_choice(archive, 0, 1);
  uint64_t content_hash = is_described ? brs_archive_word(archive, 0, 8) : 0;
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
