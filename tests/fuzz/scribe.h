// Makes up lines of script from the key table. Their values are within the limits, and often at them.
#pragma once

#include <brisance/authoring.h>

#define SCRIBE_BYTES 1024

// A number below `count`. It advances the seed, as all of these do.
int scribe_pick(uint32_t *seed, int count);

brs_value scribe_value(uint32_t *seed, const brs_key *key);

// These append to `text`, which holds SCRIBE_BYTES. Each line ends with a newline.
void scribe_entry(uint32_t *seed, brs_section section, char *text);
void scribe_section(uint32_t *seed, char *text); // of an effect, with a few entries
void scribe_event(uint32_t *seed, char *text);   // of [explosions]
