// How a record names the step that it came of, so that it finds it again in a file that has been edited since.
#pragma once

#include "assets/script/script.h"
#include "world/containers/pool.h"

typedef struct brs_step_ref {
  uint32_t key;
  int index; // where it was last seen, which spares a search
} brs_step_ref;

static inline brs_step_ref brs_step_ref_at(const brs_effect *effect, int index) {
  return (brs_step_ref){effect->script->steps[index].key, index};
}

// BRS_NONE if the script has no step with that key.
static inline int brs_step_index(const brs_script *script, brs_step_ref ref) {
  if (ref.index < script->step_count && script->steps[ref.index].key == ref.key)
    return ref.index;
  int index = script->step_count - 1;
  while (index != BRS_NONE && script->steps[index].key != ref.key)
    index--;
  return index;
}

// Null if the effect is, or if the step has gone or is of another kind.
static inline const brs_step *brs_find_step(const brs_effect *effect, brs_step_ref ref, brs_section kind) {
  return effect ? brs_step_at(effect, brs_step_index(effect->script, ref), kind) : NULL;
}
