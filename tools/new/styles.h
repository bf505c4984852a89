// The pattern of each style of death, apart from any ship's shape.
#pragma once

#include "new/new.h"

typedef enum run_place {
  AT_CORE,
  ALONG_HULL, // each takes the next of the places that are spread over the hull
  ON_TEAR     // wherever the fire in the seams has reached
} run_place;

// One event, or a run of like ones. Times and counts are for a ship 500 pixels long, and shrink with it.
typedef struct event_run {
  const char *comment; // opens a paragraph of the script; may be null
  const char *effect;  // null ends the list
  run_place place;
  int from_ms, to_ms, count;
  int wait_ms; // added as it is, to wait for an effect that takes as long on any ship
  double scale;
  const char *large_effect; // takes the place of `effect` on a large ship; may be null
} event_run;

typedef struct death {
  const event_run *runs;
  const char *wreckage; // the lines of [wreckage]
} death;

typedef struct style {
  const char *name;
  const char *wound, *deep_wound; // the emitters of [targets]
  bool sparks;
  const char *ramp; // of all its fire; null for the stock one
  death capital, fighter;
} style;

const style *style_of(new_style choice);
