#include "export/moments.h"

#include <math.h>

#define INTACT_US (-BRS_MILLISECOND)
#define BUILD_UP_SHARE (7.0 / 29) // of the frames after the intact ship
#define AFTERMATH 1.1             // the last frame, as a multiple of the time that the fire takes

// How many times longer the last interval is than the first.
#define DEATH_SLOWING 50.0
#define BURST_SLOWING 12.0
#define BURST_SHOWN 0.8 // an effect's duration is an upper bound, by when there is nothing left to see

// The strongest shockwave, or with none the breakup.
static bool find_climax(stage *subject, int64_t *climax_us) {
  stage_rewind(subject);
  if (!stage_seek(subject, stage_duration_us(subject)))
    return false;
  *climax_us = brs_hull_get_info(subject->hull).breakup_us;
  double strongest = 0;
  brs_events events = brs_world_get_events(subject->world);
  for (const brs_event *event = events.items; event < events.items + events.count; event++)
    if (event->kind == BRS_EVENT_BLAST && event->strength > strongest) {
      strongest = event->strength;
      *climax_us = event->time_us;
    }
  return true;
}

// The coarsest of 1, 5, 10, 50, 100 ms and so on that is within half of `interval_us`.
static int64_t round_time(double time_us, double interval_us) {
  int64_t unit = BRS_MILLISECOND;
  for (int factor = 5; (double)(unit * factor) <= interval_us / 2; factor = factor == 5 ? 2 : 5)
    unit *= factor;
  return llround(time_us / (double)unit) * unit;
}

// Ends at `to_us`, in intervals that grow by a constant ratio. The first is cut short, to catch a flash.
static void spread(int64_t *times_us, int count, double from_us, double to_us, double slowing) {
  const double first_step = 0.6;
  double last_us = from_us;
  for (int i = 0; i < count; i++) {
    double along = (i + first_step) / (count - 1 + first_step);
    double share = slowing > 1 ? (pow(slowing, along) - 1) / (slowing - 1) : along;
    double time_us = from_us + (to_us - from_us) * share;
    times_us[i] = round_time(time_us, time_us - last_us);
    last_us = time_us;
  }
}

static bool pick_for_hull(stage *subject, int64_t *times_us, int count) {
  int64_t climax_us;
  if (!find_climax(subject, &climax_us))
    return false;
  int before = climax_us > 0 ? (int)lround(BUILD_UP_SHARE * (count - 1)) : 0, after = count - 1 - before;
  double end_us = fmax(AFTERMATH * (double)stage_action_us(subject), (double)(climax_us + BRS_SECOND));
  times_us[0] = INTACT_US;
  spread(times_us + 1, before, 0, (double)climax_us * before / (before + 0.6), 1);
  spread(times_us + 1 + before, after, (double)climax_us, end_us, DEATH_SLOWING);
  return true;
}

bool pick_moments(stage *subject, int64_t *times_us, int count) {
  if (subject->hull)
    return pick_for_hull(subject, times_us, count);
  double duration_us = (double)stage_duration_us(subject);
  if (brs_effect_get_info(subject->effect).duration_us == BRS_ENDLESS)
    spread(times_us, count, 0, duration_us, 1);
  else
    spread(times_us, count, 0, BURST_SHOWN * duration_us, BURST_SLOWING);
  return true;
}
