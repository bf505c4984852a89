// Reads an effect file's [input] sections, and its lines of the form `KEY by INPUT = CURVE`.
#pragma once

#include "assets/script/build.h"

void brs_add_input(brs_build *build, const brs_document *document, const brs_ini_section *section, brs_script *script);

// Copies of a section's entries, in the build's scratch: those that follow an input, or the others.
const brs_ini_entry *brs_pick_entries(brs_build *build, const brs_ini_entry *entries, bool that_follow);

// Call once the step has its keys.
void brs_add_followers(brs_build *build, const brs_script *script, const brs_ini_entry *entries, brs_step *step);
