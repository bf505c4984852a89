#include "world/births.h"

// Birth times are rounded; this settles which side of a boundary one that falls on it is. In seconds.
#define EPSILON 2e-9

typedef struct birth_timing {
  double burst, period, spacing;
  bool repeats;
} birth_timing;

static birth_timing timing_of(const brs_step *root) {
  const brs_emitter *emitter = root->emitter;
  if (emitter->rate > 0)
    return (birth_timing){1, 1 / emitter->rate, 0, true};
  bool repeats = isinf(root->repeat);
  double window_ms = repeats ? brs_min(emitter->duration_ms, root->interval_ms) : emitter->duration_ms;
  return (birth_timing){emitter->count, repeats ? root->interval_ms / 1000 : 0,
                        window_ms / 1000 / brs_max(emitter->count, 1), repeats};
}

static int64_t born_by(birth_timing timing, double seconds) {
  if (seconds < 0)
    return 0;
  double bursts = timing.repeats ? floor(seconds / timing.period) : 0;
  double within = timing.spacing > 0 ? floor((seconds - bursts * timing.period) / timing.spacing) + 1 : timing.burst;
  return (int64_t)brs_min(bursts * timing.burst + brs_clamp(within, 0, timing.burst), 0x1p62);
}

brs_span_cursor brs_spans_of(const brs_world *world, const brs_emission *emission, const brs_step *root,
                             double life_ms) {
  int64_t stop_us = brs_emission_stop_us(world, emission, root);
  return (brs_span_cursor){
      .world = world,
      .emission = emission,
      .root = root,
      .from_us = brs_later(emission->start_us, world->now_us - brs_us_from_ms(life_ms)),
      .until_us = brs_earlier(stop_us, world->now_us),
      .until_is_inclusive = stop_us > world->now_us || root->emitter->rate == 0,
      .segment = brs_source_at(world, emission->source)->path.history.first,
      .change = brs_source_at(world, emission->source)->changes.first,
      .is_done = root->emitter->rate == 0 && root->emitter->count == 0,
  };
}

// The emitter's own clock, in seconds.
static double clock_at(const brs_span_cursor *cursor, const brs_segment *segment, int64_t time_us) {
  if (cursor->root->emitter->rate > 0)
    return brs_segment_flow(segment, time_us) - cursor->emission->start_flow;
  return brs_seconds(time_us - cursor->emission->start_us);
}

// A ship that turns has a segment for each frame, and most hold no birth of a slow stream.
static bool fill_span(brs_span_cursor *cursor, const brs_segment *segment, int64_t until_us, brs_span *span) {
  const double margin = 1e-6;
  double until = clock_at(cursor, segment, until_us);
  if (cursor->quiet_until > 0 && until + margin < cursor->quiet_until)
    return false;
  birth_timing timing = timing_of(cursor->root);
  double pace = cursor->root->emitter->rate > 0 ? segment->rate : 1;
  double from = clock_at(cursor, segment, cursor->from_us);
  double epsilon = cursor->is_done && cursor->until_is_inclusive ? EPSILON : -EPSILON;
  int64_t first = born_by(timing, from - EPSILON), end = born_by(timing, until + epsilon);
  cursor->quiet_until = cursor->root->emitter->rate > 0 ? (double)first * timing.period : 0;
  if (end <= first || pace == 0)
    return false;
  int64_t bursts = first / (int64_t)timing.burst;
  *span = (brs_span){
      .first = first,
      .count = end - first,
      .burst = (int)timing.burst,
      .phase = (int)(first % (int64_t)timing.burst),
      .period = timing.period / pace,
      .spacing = timing.spacing,
      .age = (from - (double)bursts * timing.period) / pace + brs_seconds(cursor->world->now_us - cursor->from_us),
      .motion = brs_motion_from(&segment->motion, cursor->from_us),
      .change = cursor->change == BRS_NONE ? NULL : brs_change_at(cursor->world, cursor->change),
  };
  return true;
}

static const brs_segment *segment_of(const brs_span_cursor *cursor, int index) {
  return index == BRS_NONE ? &brs_source_at(cursor->world, cursor->emission->source)->path.current
                           : brs_segment_at(&cursor->world->segments, index);
}

// Moves on to the segment and the change that hold at from_us, and returns when the first of the two ends.
static int64_t catch_up(brs_span_cursor *cursor) {
  const brs_world *world = cursor->world;
  while (cursor->change != BRS_NONE && brs_change_at(world, cursor->change)->time_us <= cursor->from_us)
    cursor->change = world->changes.owner_links[cursor->change].next;
  int64_t change_us = cursor->change == BRS_NONE ? BRS_NEVER : brs_change_at(world, cursor->change)->time_us;
  while (cursor->segment != BRS_NONE) {
    int next = world->segments.owner_links[cursor->segment].next;
    if (segment_of(cursor, next)->motion.start_us > cursor->from_us)
      return brs_earlier(segment_of(cursor, next)->motion.start_us, change_us);
    cursor->segment = next;
  }
  return change_us;
}

static bool take_span(brs_span_cursor *cursor, int64_t end_us, brs_span *span) {
  cursor->is_done = end_us > cursor->until_us;
  bool found = fill_span(cursor, segment_of(cursor, cursor->segment), brs_earlier(end_us, cursor->until_us), span);
  cursor->from_us = end_us;
  return found;
}

bool brs_next_span(brs_span_cursor *cursor, brs_span *span) {
  while (!cursor->is_done && cursor->from_us <= cursor->until_us)
    if (take_span(cursor, catch_up(cursor), span))
      return true;
  return false;
}

bool brs_cut_span(brs_span_cursor *cursor, brs_span *span, int64_t time_us) {
  if (time_us >= cursor->from_us)
    return true;
  cursor->from_us = span->motion.start_us;
  return take_span(cursor, time_us, span);
}
