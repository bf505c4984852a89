// The pattern of each style of death, apart from any ship's shape.
#pragma once

#include "new/new.h"

typedef enum beat_place {
  AT_CORE,
  ALONG_HULL // each takes the next of the places that are spread over the hull
} beat_place;

// One event, or a run of like ones. Times and counts are for a cruiser, and shrink for a smaller ship.
typedef struct beat {
  const char *comment; // opens a paragraph of the script; may be null
  const char *effect;  // null ends the list
  beat_place place;
  int from_ms, to_ms, count;
} beat;

typedef struct style {
  const char *name;
  const beat *beats;
  const char *wreckage; // the lines of [wreckage]
} style;

const style *style_of(new_style choice);
