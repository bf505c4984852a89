// Which of an emission's particles may be alive, and when and where each was born.
//
// Particle i of an emitter is born (i / burst) * period + (i % burst) * spacing after its start. A stream is a burst of
// one, and its period runs on the path's flow, so that a rate of 0 banks nothing.
#pragma once

#include "world/changes.h"
#include "world/emission.h"

// A run of particles that were born along one segment of the path, and between two changes.
typedef struct brs_span {
  int64_t first, count;
  int burst;
  int phase;                // first % burst
  double period, spacing;   // seconds
  double age;               // of the burst that `first` is in, in seconds
  brs_motion motion;        // of the source, from no later than the first birth
  const brs_change *change; // the first since, or null
} brs_span;

typedef struct brs_span_cursor {
  const brs_world *world;
  const brs_emission *emission;
  const brs_step *root;
  int64_t from_us, until_us; // births
  bool until_is_inclusive;
  int segment; // in the history; BRS_NONE is the current one
  int change;  // likewise
  bool is_done;
  double quiet_until; // on its own clock: a stream has no birth before this
} brs_span_cursor;

// Covers the births of the last `life_ms`, oldest first.
brs_span_cursor brs_spans_of(const brs_world *world, const brs_emission *emission, const brs_step *root,
                             double life_ms);
bool brs_next_span(brs_span_cursor *cursor, brs_span *span);

// Ends the last span at a time after its start, if it runs that long, and leaves the rest for the next. False if no
// particle is left in it.
bool brs_cut_span(brs_span_cursor *cursor, brs_span *span, int64_t time_us);

// Of the span's nth particle.
static inline double brs_span_age(const brs_span *span, int64_t n) {
  int64_t bursts = (n + span->phase) / span->burst, within = (n + span->phase) % span->burst;
  return span->age - (double)bursts * span->period - (double)within * span->spacing;
}
