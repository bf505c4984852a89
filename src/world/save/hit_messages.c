// Hits and kills as bytes. docs/damage.md gives the layouts.
#include "world/api/accept.h"
#include "world/api/hits.h"
#include "world/save/archive.h"

// The first byte of each. That of a death is 1.
#define HIT_FORMAT 16 // plus its kind
#define KILL_FORMAT 32

static void archive_u16(brs_archive *archive, uint16_t *value) {
  uint8_t low = (uint8_t)*value, high = (uint8_t)(*value >> 8);
  brs_archive_u8(archive, &low);
  brs_archive_u8(archive, &high);
  *value = (uint16_t)(low | high << 8);
}

static void archive_point(brs_archive *archive, brs_packed_point *point) {
  archive_u16(archive, &point->x);
  archive_u16(archive, &point->y);
}

// Of all the bytes so far.
static void archive_checksum(brs_archive *archive, int words) {
  uint64_t sum = brs_checksum(archive->mode == BRS_READING ? archive->in : archive->out, archive->at);
  sum = brs_mix((uint32_t)(sum >> 32)); // the half that depends on every bit
  for (int i = 0; i < words; i++, sum >>= 16) {
    uint16_t word = (uint16_t)sum;
    archive_u16(archive, &word);
    brs_archive_require(archive, word == (uint16_t)sum, "checksum");
  }
}

static brs_archive reader_of(const brs_world *world, const uint8_t *message, size_t size, const char *subject) {
  return (brs_archive){
      .mode = BRS_READING, .in = message, .size = size, .context = &world->context, .subject = subject};
}

// ---- Hits

static bool archive_hit(brs_archive *archive, brs_packed_hit *hit) {
  uint8_t format = HIT_FORMAT + hit->kind;
  brs_archive_u8(archive, &format);
  hit->kind = format - HIT_FORMAT;
  brs_archive_require(archive, hit->kind <= BRS_MARK_BEAM, "format");
  brs_archive_u8(archive, &hit->heading);
  archive_point(archive, &hit->from);
  archive_point(archive, &hit->to);
  archive_u16(archive, &hit->radius);
  archive_u16(archive, &hit->strength);
  archive_checksum(archive, 1);
  return !archive->failed;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the archive writes through it
bool brs_hit_encode(const brs_world *world, brs_ship ship, const brs_hit *hit, uint8_t message[BRS_HIT_SIZE]) {
  brs_packed_hit packed;
  return brs_accept_pointer(world, "a message", message) && brs_pack_hit(world, ship, hit, &packed) &&
         archive_hit(&(brs_archive){.mode = BRS_WRITING, .out = message}, &packed);
}

bool brs_hit_play(brs_world *world, brs_ship ship, const uint8_t message[BRS_HIT_SIZE]) {
  if (!brs_accept_pointer(world, "a message", message))
    return false;
  brs_archive archive = reader_of(world, message, BRS_HIT_SIZE, "the hit message");
  brs_packed_hit packed = {0};
  return archive_hit(&archive, &packed) && brs_land_hit(world, ship, &packed);
}

// ---- Kills

static bool archive_kill(brs_archive *archive, brs_packed_kill *kill, uint32_t *name_hash) {
  uint8_t format = KILL_FORMAT, spare = 0;
  brs_archive_u8(archive, &format);
  brs_archive_require(archive, format == KILL_FORMAT, "format");
  brs_archive_bool(archive, &kill->has_shot);
  brs_archive_u8(archive, &kill->tear);
  brs_archive_u8(archive, &spare);
  brs_archive_u32(archive, &kill->seed);
  brs_archive_require(archive, kill->seed != BRS_ANY_SEED, "seed");
  brs_archive_i64(archive, &kill->time_us, INT64_MIN, INT64_MAX);
  archive_point(archive, &kill->shot);
  brs_archive_u32(archive, name_hash);
  archive_checksum(archive, 2);
  return !archive->failed;
}

static const brs_effect *death_of(const brs_world *world, brs_ship ship) {
  return brs_source_at(world, (int)ship.index)->effect;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the archive writes through it
bool brs_kill_encode(brs_world *world, brs_ship ship, const brs_vec2 *shot, uint32_t seed,
                     uint8_t message[BRS_KILL_SIZE]) {
  brs_packed_kill packed;
  return brs_accept_pointer(world, "a message", message) && brs_pack_kill(world, ship, shot, seed, &packed) &&
         archive_kill(&(brs_archive){.mode = BRS_WRITING, .out = message}, &packed,
                      &(uint32_t){(uint32_t)death_of(world, ship)->name_hash});
}

bool brs_kill_play(brs_world *world, brs_ship ship, const uint8_t message[BRS_KILL_SIZE]) {
  if (!brs_accept_pointer(world, "a message", message))
    return false;
  brs_archive archive = reader_of(world, message, BRS_KILL_SIZE, "the kill message");
  brs_packed_kill packed = {0};
  uint32_t name_hash = 0;
  if (!archive_kill(&archive, &packed, &name_hash) || brs_ship_find(world, ship) == BRS_NONE)
    return false;
  if (name_hash != (uint32_t)death_of(world, ship)->name_hash)
    return brs_refuse(&world->context, "the kill message is for another hull than \"%s\"", death_of(world, ship)->name);
  return brs_land_kill(world, ship, &packed);
}
