// The values of a source's inputs, and its steps as they follow them.
#pragma once

#include "assets/script/inputs.h"
#include "world/changes.h"

// `input` is one of its effect's, and the value is in its range.
void brs_set_input(brs_world *world, brs_source *source, const brs_effect_input *input, double value);

void brs_copy_inputs(brs_world *world, brs_source *to, const brs_source *from); // the two play one effect

// A step of `script` as it was before a change or, with null, is now. That is the step itself if it follows nothing,
// and then only the frame and the tint of `followed` are set.
const brs_step *brs_follow_inputs(const brs_source *source, const brs_change *change, const brs_script *script,
                                  const brs_step *step, brs_followed *followed);
