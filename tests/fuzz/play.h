// Plays what a fuzz target has loaded, in a small world, and requires it to behave.
#pragma once

#include <brisance/brisance.h>

// With pools and work so small that ordinary scripts use them up. A step that is slow here is slow for want of a bound.
brs_world *fuzz_create_world(const brs_assets *assets);

// Advances, and requires each event and body to be made of finite numbers.
void fuzz_advance(brs_world *world, int64_t elapsed_us);

// Each requires the end to come when the asset's info says. `midway`, if not null, is called during the play.
void fuzz_play_hull(brs_assets *assets, const brs_hull *hull, void (*midway)(brs_assets *assets));
void fuzz_play_effect(brs_assets *assets, const brs_effect *effect, void (*midway)(brs_assets *assets));
