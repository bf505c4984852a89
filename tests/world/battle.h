// A host that makes every kind of call, in an order that depends on its seed alone. Copy it to save it.
#pragma once

#include "fleet.h"

#define BATTLE_TURN_US (50 * BRS_MILLISECOND)
#define BATTLE_HANDLES 6

// The hash of a default world after so many turns of seed 1. Every compiler and platform must give it. A change that
// alters it puts that version's players out of step with this one's.
#define BATTLE_PINNED_TURNS 600
#define BATTLE_PINNED_HASH UINT64_C(0xd0994605e3d86799)

typedef struct battle {
  fleet fleet;
  uint32_t seed;
  uint32_t turn;
  brs_ship ships[BATTLE_HANDLES];
  brs_instance instances[BATTLE_HANDLES];
  brs_body held; // what the host last drove
} battle;

// Pools so small that a battle fills each of them.
brs_world_def battle_cramped_def(void);

// Plays turns: the host's calls, then BATTLE_TURN_US in steps of at most `step_us`. Returns a hash of their events.
uint64_t battle_play(battle *host, brs_world *world, int turns, int64_t step_us);

uint64_t hash_numbers(uint64_t hash, const double *numbers, int count);

// Gives bytes of at least a header's and a checksum's length the size and the checksum that a save of them would have.
void battle_seal(uint8_t *bytes, size_t size);

// Another battle, of rays, hits and kills. It plays the shots from `first` up to `end`, a turn apart.
#define BATTLE_SHOTS 400
#define BATTLE_SHOTS_HASH UINT64_C(0xc721dd8db36fc81a)
void battle_shoot(const fleet *ships, brs_world *world, int first, int end, int64_t step_us);
