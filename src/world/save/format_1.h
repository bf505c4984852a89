// Format 1, of release 0.1, names a record's step and a body's piece by index alone. These work out the rest.
#pragma once

#include "world/body.h"

#define BRS_OLD_STEPS 16

// A stock effect of release 0.1.
typedef struct brs_old_effect {
  char name[24];
  uint64_t content_hash;
  uint32_t keys[BRS_OLD_STEPS]; // by index
} brs_old_effect;

const brs_old_effect *brs_old_effect_at(int index); // null past the last

// The effects of one save that were a stock effect, or a copy of one, and have changed since.
typedef struct brs_changed_effects {
  struct {
    const brs_effect *is;
    const brs_old_effect *was;
  } items[256];
  int count;
} brs_changed_effects;

void brs_note_changed_effect(brs_changed_effects *changed, const brs_effect *effect, uint64_t saved_content_hash);

// The key that the step had. For any other effect than those, it is that of the step which has the index now.
uint32_t brs_old_step_key(const brs_changed_effects *changed, const brs_effect *effect, int index);

// Sets the centre of a shard's or a hulk's piece. Its radius tells which piece it is, or else one of the same size.
void brs_find_old_piece(brs_body_record *body);
