// A death as bytes. docs/networking.md gives the layout.
#include "world/save/archive.h"

#include <inttypes.h>

#define FORMAT 1
#define CHECKED_BYTES (BRS_DEATH_SIZE - 4)

typedef struct message_fields {
  uint8_t format, spare[2];
  uint32_t content_hash;
  uint64_t name_hash;
  brs_death death;
} message_fields;

static void archive_message(brs_archive *archive, message_fields *fields) {
  brs_ship_def *ship = &fields->death.ship;
  brs_archive_u8(archive, &fields->format);
  brs_archive_bool(archive, &ship->mirrored);
  brs_archive_u8(archive, &fields->spare[0]);
  brs_archive_u8(archive, &fields->spare[1]);
  brs_archive_u32(archive, &fields->death.seed);
  brs_archive_u64(archive, &fields->name_hash);
  brs_archive_i64(archive, &fields->death.time_us, INT64_MIN, INT64_MAX);
  brs_archive_pose(archive, &ship->pose);
  brs_archive_number(archive, &ship->scale);
  brs_archive_color(archive, &ship->tint);
  brs_archive_u64(archive, &ship->tag);
  brs_archive_u32(archive, &fields->content_hash);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the archive writes through it
void brs_death_encode(const brs_death *death, uint8_t message[BRS_DEATH_SIZE]) {
  message_fields fields = {.format = FORMAT};
  if (death)
    fields.death = *death;
  const brs_hull *hull = fields.death.ship.hull;
  if (hull) {
    fields.name_hash = hull->death.name_hash;
    fields.content_hash = (uint32_t)hull->death.content_hash;
  }
  brs_archive archive = {.mode = BRS_WRITING, .out = message};
  archive_message(&archive, &fields);
  brs_archive_u32(&archive, &(uint32_t){(uint32_t)brs_checksum(message, CHECKED_BYTES)});
}

bool brs_death_decode(const brs_assets *assets, const uint8_t message[BRS_DEATH_SIZE], brs_death *death) {
  if (!assets)
    return false;
  const brs_context *context = &assets->context;
  brs_archive archive = {
      .mode = BRS_READING, .in = message, .size = BRS_DEATH_SIZE, .context = context, .subject = "the death message"};
  uint32_t checksum = 0;
  archive.at = CHECKED_BYTES;
  brs_archive_u32(&archive, &checksum);
  if (checksum != (uint32_t)brs_checksum(message, CHECKED_BYTES))
    return brs_refuse(context, "the death message is damaged: its checksum is wrong");
  if (message[0] != FORMAT)
    return brs_refuse(context, "the death message has format %d, and this version reads %d", message[0], FORMAT);

  message_fields fields = {0};
  archive.at = 0;
  archive_message(&archive, &fields);
  if (archive.failed)
    return false;
  if (fields.death.seed == BRS_ANY_SEED)
    return brs_refuse(context, "the death message has no seed; brs_make_death picks one");
  const brs_effect *script = brs_assets_find(assets, fields.name_hash);
  if (!script || !script->hull)
    return brs_refuse(context, "the death message names a hull that is not loaded (name hash %016" PRIx64 ")",
                      fields.name_hash);
  if ((uint32_t)script->content_hash != fields.content_hash)
    brs_log(context, BRS_WARNING, "", 0, "the sender's \"%s\" differs from this one, so its death will", script->name);
  *death = fields.death;
  death->ship.hull = script->hull;
  return true;
}
