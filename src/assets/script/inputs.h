// Keys that follow an input. `speed by throttle = 0.2, 1` multiplies the speed by a curve over the input's range.
//
// A loaded step holds the most that each of its keys can be, so every bound and limit that is taken from it holds.
#pragma once

#include "assets/script/keys.h"
#include "assets/script/script.h"
#include "base/frame.h"

typedef struct brs_follower {
  const brs_field *field;
  bool is_common; // a key of every step, and not of its kind
  int input;      // of its script
  brs_value by;   // a curve that stays within 1, or for a colour a gradient
} brs_follower;

// A step as it is for some values of the inputs.
typedef struct brs_followed {
  brs_frame frame; // within the loaded step's own
  brs_color tint;  // multiplies the loaded step's
  brs_step step;
  brs_emitter room; // for its keys, of whatever kind: none is larger
} brs_followed;

// `places` are from 0 to 1 in the range of each input of its script. Returns the copy.
const brs_step *brs_follow(const brs_step *step, const double places[BRS_MAX_INPUTS], brs_followed *followed);

bool brs_key_follows(const brs_step *step, const char *key);

uint32_t brs_input_key(const char *name); // never 0

// Null if the script has none with that key.
const brs_effect_input *brs_find_input(const brs_script *script, uint32_t key);

// Multiplies the value of a key that may follow a curve.
void brs_scale_value(const brs_key *key, void *value, double factor);

// The emitter's share of skipped births, as the shaders have it.
static inline uint32_t brs_thinning_of(const brs_emitter *emitter) {
  return (uint32_t)brs_min(ceil(emitter->thinning * 0x1p32), UINT32_MAX);
}

// Bresenham's rule spreads them evenly. shaders/birth.glsl has the twin.
static inline bool brs_is_skipped(uint32_t thinning, uint32_t sibling) {
  return (sibling + 1) * thinning < thinning;
}
