// The fields of a saved world, record by record. save.c and restore.c lay the records out.
//
// A released format is read for ever, and tests/release keeps a save of each. Saves hold the values of the enums that
// these records use, too. The first change after a release raises BRS_SAVE_FORMAT, and later ones share that number.
//
//   A new field   One line in its record's function, under `archive->format >= N`, which writes, reads and hashes it.
//                 To leave the hash as it is, skip it when brs_is_hashing.
//                 An older save leaves it as restore.c starts the record: zero, or as brs_make_body has it.
//   A new pool    A function here, and under the same test its count in brs_archive_capacities, a write_queue in
//                 save.c and a read_queue in restore.c. An older save leaves it empty.
//
// Format 2 adds the keys of steps and the centres of pieces; format_1.h says how an older save gets them.
//
// Links, reference counts and indexes are not saved. A restore builds them again, so no bytes can make them disagree.
#pragma once

#include "world/changes.h"
#include "world/damage.h"
#include "world/emission.h"
#include "world/front.h"
#include "world/save/archive.h"
#include "world/storage.h"
#include "world/surfaces.h"
#include "world/task.h"

#define BRS_SAVE_MAGIC 0x57535242u // "BRSW"
#define BRS_SAVE_FORMAT 2
#define BRS_SAVE_CHECKSUM_BYTES 8

// The same in every format.
typedef struct brs_save_header {
  uint32_t magic, format;
  uint64_t size; // of the whole save
} brs_save_header;

#define BRS_SAVE_HEADER_BYTES 16

// What the world keeps besides its records.
typedef struct brs_save_clock {
  bool y_up;
  int64_t now_us;
  uint64_t last_serial, last_front, evicted;
  uint32_t last_seed;

  bool needs_replay; // the rest is not hashed
  double carried_us;
  uint64_t last_sequence, events_dropped, flash_count;
  brs_budget budget;
} brs_save_clock;

// What meets the surfaces.
typedef struct brs_save_solidity {
  int kinds;
  double bounciness;
  int64_t memory_us;
} brs_save_solidity;

// The order in which queues are saved.
#define BRS_SAVED_SOURCE_QUEUES                                                                                        \
  { BRS_FADING_SOURCES, BRS_LIVING_SHIPS, BRS_DYING_SHIPS, BRS_EFFECTS }
#define BRS_SAVED_EMISSION_QUEUES                                                                                      \
  { BRS_FADING_EMISSIONS, BRS_EMISSIONS }

// A hash leaves out what may differ between worlds that play alike: slots, generations, and all that depends on steps.
static inline bool brs_is_hashing(const brs_archive *archive) {
  return archive->mode == BRS_HASHING;
}

void brs_archive_header(brs_archive *archive, brs_save_header *header);
void brs_archive_capacities(brs_archive *archive, brs_capacities *room);
void brs_archive_clock(brs_archive *archive, brs_save_clock *clock);
void brs_archive_timer(brs_archive *archive, brs_timer *timer);
void brs_archive_source(brs_archive *archive, brs_source *source);
void brs_archive_segment(brs_archive *archive, brs_segment *segment);
void brs_archive_change(brs_archive *archive, brs_change *change);
void brs_archive_damage(brs_archive *archive, brs_damage *damage); // a reader starts from a blank one
void brs_archive_task(brs_archive *archive, brs_task *task);
void brs_archive_emission(brs_archive *archive, brs_emission *emission);
void brs_archive_body(brs_archive *archive, brs_body_record *body);
void brs_archive_front(brs_archive *archive, brs_front *front);
void brs_archive_surface(brs_archive *archive, brs_circle *surface);
void brs_archive_solidity(brs_archive *archive, brs_save_solidity *solidity);
void brs_archive_wall(brs_archive *archive, brs_vec2 ends[2]);
void brs_archive_past_surface(brs_archive *archive, brs_past_surface *past, int tracks);
void brs_archive_flash(brs_archive *archive, brs_flash *flash);
void brs_archive_event(brs_archive *archive, brs_event *event);
