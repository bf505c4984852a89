#include "world/world.h"

#include <string.h>

uint32_t brs_world_pick_seed(brs_world *world, uint32_t seed) {
  return seed == BRS_ANY_SEED ? brs_mix(++world->last_seed) % BRS_ANY_SEED : seed;
}

bool brs_is_news(const brs_world *world, uint64_t topic) {
  brs_news *news = world->news;
  for (int i = 0; i < news->count; i++)
    if (news->topics[i] == topic)
      return false;
  if (news->count == BRS_MOST_NEWS)
    return false;
  news->topics[news->count++] = topic;
  return true;
}

static bool is_vital(brs_event_kind kind) {
  return kind == BRS_EVENT_BREAKUP || kind == BRS_EVENT_FINISHED || kind == BRS_EVENT_POD_LANDED;
}

static bool drop_lesser_event(brs_world *world) {
  const int farthest_back = 1024;
  int64_t first = brs_later(world->published_count, world->event_count - farthest_back);
  for (int i = world->event_count - 1; i >= first; i--)
    if (!is_vital(world->events[i].kind)) {
      memmove(&world->events[i], &world->events[i + 1], (size_t)(--world->event_count - i) * sizeof(brs_event));
      return true;
    }
  return false;
}

void brs_raise_event(brs_world *world, brs_event event) {
  if (world->event_count - world->published_count == world->def.max_events) {
    world->events_dropped++;
    if (!is_vital(event.kind) || !drop_lesser_event(world))
      return;
  }
  event.time_us = world->now_us;
  event.late = world->now_us < world->present_us;
  world->events[world->event_count++] = event;
}
