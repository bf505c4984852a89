// Makes up lines of script from the key table. Their values are within the limits, and often at them.
#pragma once

#include <brisance/authoring.h>

#define GENERATED_BYTES 1024

// A number below `count`. It advances the seed, as all of these do.
int generate_index(uint32_t *seed, int count);

brs_section generate_kind(uint32_t *seed);
brs_value generate_value(uint32_t *seed, const brs_key *key);

// These append to `text`, which holds GENERATED_BYTES. Each line ends with a newline.
void generate_entry(uint32_t *seed, brs_section section, char *text);
void generate_section(uint32_t *seed, char *text); // of an effect, with a few entries
void generate_event(uint32_t *seed, char *text);   // of [explosions]
