#include "assets/script/inputs.h"

#include "assets/files/text.h"
#include "base/hash.h"

#include <assert.h>
#include <string.h>

uint32_t brs_input_key(const char *name) {
  uint64_t hash = brs_hash_word(BRS_HASH_START, name);
  return (uint32_t)(hash ^ hash >> 32) | 1;
}

const brs_effect_input *brs_find_input(const brs_script *script, uint32_t key) {
  for (int i = 0; i < script->input_count; i++)
    if (script->inputs[i].key == key)
      return &script->inputs[i];
  return NULL;
}

bool brs_effect_get_input(const brs_effect *effect, int index, brs_input_info *info) {
  if (!effect || !info || info->size < sizeof *info || index < 0 || index >= effect->script->input_count)
    return false;
  const brs_effect_input *input = &effect->script->inputs[index];
  *info = (brs_input_info){info->size, input->name, input->description, input->min, input->max, input->initial};
  return true;
}

bool brs_key_follows(const brs_step *step, const char *key) {
  for (int i = 0; i < step->follower_count; i++)
    if (strcmp(step->followers[i].field->key.name, key) == 0)
      return true;
  return false;
}

// A key that must be above 0 stops at its least. "none" is NaN, and stays so.
static void scale_number(const brs_key *key, double *number, double factor) {
  *number = *number * factor < key->min ? key->min : *number * factor;
}

void brs_scale_value(const brs_key *key, void *value, double factor) {
  brs_range *range = value;
  brs_vec2 *vector = value;
  brs_curve *curve = value;
  if (key->type == BRS_KEY_RANGE) {
    scale_number(key, &range->min, factor);
    scale_number(key, &range->max, factor);
  } else if (key->type == BRS_KEY_VECTOR) {
    scale_number(key, &vector->x, factor);
    scale_number(key, &vector->y, factor);
  } else if (key->type == BRS_KEY_CURVE) {
    for (int i = 0; i < curve->count; i++)
      scale_number(key, &curve->value[i], factor);
  } else {
    scale_number(key, value, factor);
    if (key->type == BRS_KEY_INTEGER)
      *(double *)value = floor(*(double *)value + 0.5);
  }
}

// An emitter's births keep their times, and some are skipped, so that a change leaves the living ones alone.
static void thin(const brs_emitter *loaded, brs_emitter *emitter) {
  double kept = loaded->rate > 0 ? emitter->rate / loaded->rate : emitter->count / brs_max(loaded->count, 1);
  emitter->thinning = 1 - kept;
  emitter->rate = loaded->rate;
  emitter->count = loaded->count;
  if (kept == 0)
    emitter->life_ms.min = emitter->life_ms.max = 0;
}

const brs_step *brs_follow(const brs_step *step, const double places[BRS_MAX_INPUTS], brs_followed *followed) {
  size_t size = brs_section_table_of(step->kind)->size;
  assert(size <= sizeof followed->room);
  brs_step *copy = &followed->step;
  *copy = *step;
  copy->params = memcpy(&followed->room, step->params, size);
  copy->tint = BRS_WHITE;
  for (const brs_follower *follower = step->followers; follower < step->followers + step->follower_count; follower++) {
    void *value = (char *)(follower->is_common ? copy : copy->params) + follower->field->offset;
    double place = places[follower->input];
    if (follower->field->key.type == BRS_KEY_COLOR)
      *(brs_color *)value = brs_color_mul(*(brs_color *)value, brs_gradient_at(&follower->by.gradient, place));
    else
      brs_scale_value(&follower->field->key, value, brs_curve_at(&follower->by.curve, place));
  }
  if (step->kind == BRS_SECTION_EMITTER)
    thin(step->emitter, copy->emitter);
  brs_frame loaded = {step->position, step->angle * BRS_DEGREE, step->scale, false};
  followed->frame = (brs_frame){brs_frame_locate(loaded, copy->position), (copy->angle - step->angle) * BRS_DEGREE,
                                copy->scale / step->scale, false};
  followed->tint = copy->tint;
  copy->tint = brs_color_mul(step->tint, copy->tint);
  return copy;
}
