// An effect's [input] sections, and the lines such as "speed by throttle = 0.2, 1" that follow them.
#pragma once

#include "editor/model/sections.h"

GArray *inputs_read(const GString *text); // of section
void input_add(GString *text);
void input_rename(GString *text, const section *input, const char *label); // a null label removes it; its lines follow

// The value that the preview gives it: the author's trial, or else its default.
double input_shown(const document *doc, const section *input);
void input_try(document *doc, const section *input, double value);
void inputs_write_trials(const document *doc, GString *text); // as defaults, into a copy of its text

// Adds to `text` each input of `source` that a line of `text` follows, and that it lacks.
void inputs_bring(GString *text, const GString *source);

void followers_list(const GString *text, const section *step,
                    GPtrArray *keys); // appends a key for each such line of that section
bool key_can_follow(brs_section kind, const brs_key *key);
