// Where bodies come from: a ship breaks up, and an effect showers debris.
#pragma once

#include "world/body.h"
#include "world/scheduler.h"

// Turns a ship into shards and a hulk. Does nothing to an effect, or to a ship that has broken up.
void brs_break_up(brs_world *world, int index, uint32_t seed);

// Turns a hulk piece into shards, leaving the piece itself to the caller.
void brs_shatter_hulk(brs_world *world, const brs_body_record *hulk, uint32_t seed);

void brs_shower_debris(brs_world *world, const brs_firing *firing);

// Plays an effect that rides on a body until `stop_us`. `place` is in the body's own scale.
void brs_mount_on_body(brs_world *world, int carrier, const brs_effect *effect, brs_frame place, int64_t stop_us,
                       int owner);

// Gives it `life_ms` from now, and has it fade over the last `fading` share of that.
void brs_set_life(const brs_world *world, brs_body_record *body, double life_ms, double fading);
