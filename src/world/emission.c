#include "world/emission.h"

#include "assets/script/measure.h"

int64_t brs_emission_stop_us(const brs_world *world, const brs_emission *emission, const brs_step *step) {
  const brs_source *source = brs_source_at(world, emission->source);
  double emitting_ms = brs_emitting_ms(step);
  if (isinf(emitting_ms))
    return brs_later(source->stop_us, emission->start_us);
  int64_t stop_us = emission->start_us + brs_us_from_ms(emitting_ms);
  return source->is_ship ? stop_us : brs_later(brs_earlier(stop_us, source->stop_us), emission->start_us);
}

double brs_eviction_opacity(const brs_world *world, int64_t fade_us) {
  return fade_us == BRS_NEVER ? 1 : brs_clamp(1 - (double)(world->now_us - fade_us) / (double)BRS_EVICTION_US, 0, 1);
}

double brs_emission_opacity(const brs_world *world, const brs_emission *emission) {
  return brs_eviction_opacity(world, brs_earlier(emission->fade_us, brs_source_at(world, emission->source)->fade_us));
}
