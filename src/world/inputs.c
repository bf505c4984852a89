#include "world/inputs.h"

// Where the source keeps it, or BRS_NONE if the host has never set it.
static int slot_of(const brs_source *source, uint32_t key) {
  for (int slot = 0; slot < BRS_MAX_INPUTS; slot++)
    if (source->input_keys[slot] == key)
      return slot;
  return BRS_NONE;
}

// There is always one that is unused, or whose input an edit has taken away.
static int take_slot(brs_world *world, brs_source *source, const brs_effect_input *input) {
  int slot = 0;
  while (slot < BRS_MAX_INPUTS - 1 && brs_find_input(source->effect->script, source->input_keys[slot]))
    slot++;
  source->input_keys[slot] = input->key;
  source->inputs[slot] = input->initial;
  BRS_EACH_OWNED (index, world->changes, source->changes) {
    brs_change_at(world, index)->inputs[slot] = input->initial;
  }
  return slot;
}

void brs_set_input(brs_world *world, brs_source *source, const brs_effect_input *input, double value) {
  int slot = slot_of(source, input->key);
  if (value == (slot == BRS_NONE ? input->initial : source->inputs[slot]))
    return;
  if (slot == BRS_NONE)
    slot = take_slot(world, source, input);
  brs_note_change(world, source);
  source->inputs[slot] = value;
}

// An effect that another plays takes the value of the outermost one's input of the same name.
static double value_of(const brs_source *source, const brs_change *change, const brs_effect_input *input) {
  int slot = slot_of(source, input->key);
  if (slot != BRS_NONE)
    return (change ? change->inputs : source->inputs)[slot];
  const brs_effect_input *outer = brs_find_input(source->effect->script, input->key);
  return (outer ? outer : input)->initial;
}

void brs_copy_inputs(brs_world *world, brs_source *to, const brs_source *from) {
  const brs_script *script = from->effect->script;
  for (const brs_effect_input *input = script->inputs; input < script->inputs + script->input_count; input++)
    brs_set_input(world, to, input, value_of(from, NULL, input));
}

const brs_step *brs_follow_inputs(const brs_source *source, const brs_change *change, const brs_script *script,
                                  const brs_step *step, brs_followed *followed) {
  followed->frame = BRS_IDENTITY;
  followed->tint = BRS_WHITE;
  if (step->follower_count == 0)
    return step;
  double places[BRS_MAX_INPUTS] = {0};
  for (int i = 0; i < script->input_count; i++) {
    const brs_effect_input *input = &script->inputs[i];
    places[i] = brs_clamp((value_of(source, change, input) - input->min) / (input->max - input->min), 0, 1);
  }
  return brs_follow(step, places, followed);
}
