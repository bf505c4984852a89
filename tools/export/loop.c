#include "export/loop.h"

#include <math.h>

#include "common/report.h"

#define SETTLED_US (60 * BRS_SECOND) // by when an effect's delays and opening bursts are taken to be over
#define STROKE_DISSOLVE 0.25         // brief, since lightning shows double while it lasts
#define TICK_US (50 * BRS_MILLISECOND)
#define BURST_WATCH_US (10 * BRS_SECOND)

static brs_instance play_settled(stage *subject, double rate) {
  stage_rewind(subject);
  brs_instance_def def = brs_default_instance_def(subject->effect);
  def.seed = subject->def.seed;
  def.rate = rate;
  def.age_us = SETTLED_US;
  return brs_instance_create(subject->world, &def);
}

// A rate of 0 silences the streams, and leaves the bursts.
static bool has_bursts(stage *subject) {
  play_settled(subject, 0);
  while (brs_world_time(subject->world) < BURST_WATCH_US && brs_world_count_particles(subject->world) == 0)
    brs_world_advance(subject->world, TICK_US);
  return brs_world_time(subject->world) < BURST_WATCH_US;
}

// How long it takes to die away, up to `limit_us`.
static int64_t find_tail_us(stage *subject, int64_t limit_us) {
  brs_instance instance = play_settled(subject, 1);
  brs_instance_stop(subject->world, instance);
  while (brs_world_time(subject->world) < limit_us && brs_instance_is_playing(subject->world, instance))
    brs_world_advance(subject->world, TICK_US);
  return brs_world_time(subject->world);
}

static bool has_strokes(const brs_effect *effect) {
  return brs_effect_has_step(effect, BRS_SECTION_BEAM) || brs_effect_has_step(effect, BRS_SECTION_LIGHTNING) ||
         brs_effect_has_step(effect, BRS_SECTION_TRAIL) || brs_effect_has_step(effect, BRS_SECTION_SHIELD);
}

bool loop_prepare(stage *subject, int64_t period_us, brs_logger logger, loop_plan *plan) {
  if (!subject->effect || brs_effect_get_info(subject->effect).duration_us != BRS_ENDLESS)
    return report_error(logger, "", "%s comes to an end, and only an endless effect can loop", stage_title(subject));
  bool bursts = has_bursts(subject);
  int64_t tail_us = find_tail_us(subject, SETTLED_US);
  *plan = (loop_plan){.start_us = SETTLED_US,
                      .dissolve = tail_us >= SETTLED_US          ? 1
                                  : has_strokes(subject->effect) ? STROKE_DISSOLVE
                                                                 : 0};
  subject->def.loop = (stage_loop){.period_us = period_us};
  if (plan->dissolve == 0) {
    plan->start_us = (tail_us / period_us + 2) * period_us;
    subject->def.loop.relays = true;
    subject->def.loop.age_us = bursts ? 0 : SETTLED_US; // a copy that began late would bring its past bursts along
  }
  stage_rewind(subject);
  return true;
}

double loop_later_share(const loop_plan *plan, double along) {
  return along < plan->dissolve ? (1 + cos(BRS_PI * along / plan->dissolve)) / 2 : 0;
}
