#include "world/world.h"

uint32_t brs_world_pick_seed(brs_world *world, uint32_t seed) {
  return seed == BRS_ANY_SEED ? brs_mix(++world->last_seed) % BRS_ANY_SEED : seed;
}

void brs_raise_event(brs_world *world, brs_event event) {
  if (world->event_count - world->published_count == world->def.max_events) {
    world->events_dropped++;
    return;
  }
  event.time_us = world->now_us;
  event.late = world->now_us < world->present_us;
  world->events[world->event_count++] = event;
}
