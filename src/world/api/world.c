// The host's calls on a world as a whole: its clock, its events and its counts.
#include "world/api/accept.h"
#include "world/emission.h"
#include "world/simulation/blasts.h"
#include "world/simulation/clock.h"
#include "world/simulation/dynamics.h"
#include "world/storage.h"

#include <string.h>

static void drop_published_events(brs_world *world) {
  world->event_count -= world->published_count;
  memmove(world->events, world->events + world->published_count, (size_t)world->event_count * sizeof(brs_event));
  world->published_count = 0;
}

bool brs_world_advance(brs_world *world, int64_t elapsed_us) {
  if (!brs_accept_time(world, "a step, in microseconds,", elapsed_us, 0) ||
      !brs_accept_time(world, "the clock", world->now_us + elapsed_us, -BRS_LATEST_US))
    return false;
  drop_published_events(world);
  world->step_start_us = world->now_us;
  brs_forget_old_fronts(world);
  if (world->unload_count != world->assets->unload_count)
    brs_fade_orphans(world);
  if (world->reload_revision != world->assets->reload_revision)
    brs_follow_reload(world);
  brs_run_until(world, world->now_us + elapsed_us);
  world->published_count = world->event_count;
  return true;
}

bool brs_world_advance_seconds(brs_world *world, double elapsed) {
  if (!brs_accept_number(world, "a step, in seconds,", elapsed, 0, brs_seconds(BRS_LATEST_US)))
    return false;
  double exact_us = elapsed * 1e6 + world->carried_us;
  double whole_us = brs_max(floor(exact_us + 0.5), 0);
  if (!brs_world_advance(world, (int64_t)whole_us))
    return false;
  world->carried_us = exact_us - whole_us;
  return true;
}

int64_t brs_world_time(const brs_world *world) {
  return world ? world->now_us : 0;
}

brs_events brs_world_get_events(const brs_world *world) {
  return world ? (brs_events){world->events, world->published_count} : (brs_events){0};
}

static int count_with_fading(const brs_pool *pool, int queue) {
  return pool->queues[queue].count + pool->queues[queue + 1].count;
}

brs_world_stats brs_world_get_stats(const brs_world *world) {
  if (!world)
    return (brs_world_stats){0};
  return (brs_world_stats){
      .ships = brs_ship_count(world),
      .instances = world->sources.queues[BRS_EFFECTS].count,
      .emissions = count_with_fading(&world->emissions, BRS_EMISSIONS),
      .blasts = world->fronts.queues[BRS_SPREADING].count,
      .shards = world->shard_count,
      .hulks = count_with_fading(&world->bodies, BRS_HULK_QUEUE),
      .debris = count_with_fading(&world->bodies, BRS_DEBRIS_QUEUE) - world->shard_count,
      .pods = count_with_fading(&world->bodies, BRS_POD_QUEUE),
      .evicted = world->evicted,
      .events_dropped = world->events_dropped,
      .bytes = brs_world_bytes(world),
  };
}
