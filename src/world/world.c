// Making a world, and running its clock.
#include "world/world.h"

#include "world/body.h"
#include "world/broadphase.h"
#include "world/emission.h"
#include "world/front.h"
#include "world/scheduler.h"

#include <string.h>

#define LARGEST_POOL 50000000

brs_world_def brs_default_world_def(void) {
  return (brs_world_def){
      .max_ships = 512,
      .max_instances = 8192,
      .max_emissions = 32768,
      .max_debris = 32768,
      .max_hulks = 1024,
      .max_pods = 4096,
      .max_blasts = 512,
      .max_segments = 65536,
      .max_events = 8192,
      .max_surfaces = 256,
  };
}

static bool accept_def(const brs_context *context, const brs_world_def *def) {
  const int sizes[] = {def->max_ships, def->max_instances, def->max_emissions, def->max_debris, def->max_hulks,
                       def->max_pods,  def->max_blasts,    def->max_segments,  def->max_events, def->max_surfaces};
  for (int i = 0; i < BRS_COUNT(sizes); i++)
    if (sizes[i] < 1 || sizes[i] > LARGEST_POOL)
      return brs_refuse(context, "the size of a pool is %d, but must be from 1 to %d", sizes[i], LARGEST_POOL);
  return (def->time_us >= -BRS_LATEST_US && def->time_us <= BRS_LATEST_US) ||
         brs_refuse(context, "the clock's first reading must be within a thousand years of 0");
}

static int with_fading_room(int limit) {
  return limit + brs_fading_room(limit);
}

brs_room brs_room_for(const brs_world_def *def) {
  int sources = with_fading_room(def->max_ships + def->max_instances);
  return (brs_room){
      .sources = sources,
      .tasks = 2 * sources + def->max_emissions / 2,
      .emissions = with_fading_room(def->max_emissions),
      .segments = def->max_segments,
      .bodies = with_fading_room(def->max_debris) + with_fading_room(def->max_hulks) + with_fading_room(def->max_pods),
      .fronts = def->max_blasts,
      .events = def->max_events,
      .surfaces = def->max_surfaces,
  };
}

static bool create_pools(brs_world *world, brs_room room) {
  const brs_context *context = &world->context;
  const int timers[BRS_TIMER_KINDS] = {[BRS_TIMER_TASK] = room.tasks,
                                       [BRS_TIMER_SOURCE] = room.sources,
                                       [BRS_TIMER_EMISSION] = room.emissions,
                                       [BRS_TIMER_BODY] = room.bodies,
                                       [BRS_TIMER_FRONT] = room.fronts};
  world->events = brs_alloc(context, 2 * (size_t)room.events, sizeof(brs_event));
  world->surfaces = brs_alloc(context, (size_t)room.surfaces, sizeof(brs_circle));
  world->found = brs_alloc(context, 2 * (size_t)room.bodies, sizeof(brs_sort_item));
  return world->events && world->surfaces && world->found &&
         brs_pool_create(&world->sources, context, room.sources, sizeof(brs_source)) &&
         brs_pool_create(&world->tasks, context, room.tasks, sizeof(brs_task)) &&
         brs_pool_create(&world->emissions, context, room.emissions, sizeof(brs_emission)) &&
         brs_pool_create(&world->segments, context, room.segments, sizeof(brs_segment)) &&
         brs_pool_create(&world->bodies, context, room.bodies, sizeof(brs_body_record)) &&
         brs_pool_create(&world->fronts, context, room.fronts, sizeof(brs_front)) &&
         brs_spatial_create(&world->spatial, context, room.bodies) &&
         brs_timers_create(&world->timers, context, timers);
}

#define POOLS_OF(world)                                                                                                \
  { &(world)->sources, &(world)->tasks, &(world)->emissions, &(world)->segments, &(world)->bodies, &(world)->fronts }

brs_world *brs_world_allocate(const brs_assets *assets, const brs_world_def *def, brs_room room) {
  brs_context context = brs_make_context(def->allocator, def->logger, &assets->context);
  brs_world *world = brs_alloc(&context, 1, sizeof *world);
  if (!world)
    return NULL;
  world->context = context;
  world->def = *def;
  world->assets = assets;
  if (!create_pools(world, room)) {
    brs_world_destroy(world);
    return NULL;
  }
  brs_world_reset(world);
  return world;
}

brs_world *brs_world_create(const brs_assets *assets, const brs_world_def *def) {
  brs_world_def settings = def ? *def : brs_default_world_def();
  if (!assets)
    return NULL;
  brs_context context = brs_make_context(settings.allocator, settings.logger, &assets->context);
  return accept_def(&context, &settings) ? brs_world_allocate(assets, &settings, brs_room_for(&settings)) : NULL;
}

void brs_world_destroy(brs_world *world) {
  if (!world)
    return;
  brs_context context = world->context;
  brs_pool *pools[] = POOLS_OF(world);
  for (int i = 0; i < BRS_COUNT(pools); i++)
    brs_pool_destroy(pools[i], &context);
  brs_spatial_destroy(&world->spatial, &context);
  brs_timers_destroy(&world->timers, &context);
  brs_free(&context, world->events);
  brs_free(&context, world->surfaces);
  brs_free(&context, world->found);
  brs_free(&context, world);
}

void brs_world_reset(brs_world *world) {
  brs_pool *pools[] = POOLS_OF(world);
  for (int i = 0; i < BRS_COUNT(pools); i++)
    brs_pool_reset(pools[i]);
  world->timers.count = 0;
  world->timers.last_sequence = 0;
  world->reload_revision = world->assets->reload_revision;
  world->now_us = world->present_us = world->def.time_us;
  world->carried_us = 0;
  world->running_source = BRS_NONE;
  world->last_serial = world->last_front = world->flash_count = world->evicted = world->events_dropped = 0;
  world->last_seed = 0;
  world->shard_count = world->event_count = world->published_count = world->surface_count = 0;
  brs_broadphase_clear(world);
}

// ---- The clock

static void run_until(brs_world *world, int64_t time_us) {
  static void (*const wake[BRS_TIMER_KINDS])(brs_world *, int) = {
      [BRS_TIMER_TASK] = brs_task_wake, [BRS_TIMER_SOURCE] = brs_source_wake, [BRS_TIMER_EMISSION] = brs_emission_end,
      [BRS_TIMER_BODY] = brs_wake_body, [BRS_TIMER_FRONT] = brs_front_wake,
  };
  for (brs_timer timer; brs_timers_pop(&world->timers, time_us, &timer);) {
    world->now_us = timer.time_us;
    world->present_us = brs_later(world->present_us, timer.time_us);
    wake[timer.kind](world, timer.index);
  }
  world->now_us = world->present_us = time_us;
  brs_broadphase_update(world);
}

void brs_world_catch_up(brs_world *world) {
  run_until(world, world->present_us);
}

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
  brs_forget_old_fronts(world);
  if (world->reload_revision != world->assets->reload_revision)
    brs_replay_scripts(world);
  run_until(world, world->now_us + elapsed_us);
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
  return world->now_us;
}

uint32_t brs_world_pick_seed(brs_world *world, uint32_t seed) {
  return seed == BRS_ANY_SEED ? brs_mix(++world->last_seed) % BRS_ANY_SEED : seed;
}

// ---- What the host reads

void brs_world_raise(brs_world *world, brs_event event) {
  if (world->event_count - world->published_count == world->def.max_events) {
    world->events_dropped++;
    return;
  }
  event.time_us = world->now_us;
  event.late = world->now_us < world->present_us;
  world->events[world->event_count++] = event;
}

brs_events brs_world_get_events(const brs_world *world) {
  return (brs_events){world->events, world->published_count};
}

static size_t bytes_of(const brs_world *world) {
  const brs_pool *pools[] = POOLS_OF(world);
  size_t bytes = sizeof *world + brs_spatial_bytes(&world->spatial);
  for (int i = 0; i < BRS_COUNT(pools); i++)
    bytes += brs_pool_bytes(pools[i]);
  bytes += (size_t)world->timers.capacity * (sizeof(brs_timer) + sizeof(int));
  bytes += (size_t)world->bodies.capacity * 2 * sizeof(brs_sort_item);
  return bytes + 2 * (size_t)world->def.max_events * sizeof(brs_event) +
         (size_t)world->def.max_surfaces * sizeof(brs_circle);
}

static int count_with_fading(const brs_pool *pool, int queue) {
  return pool->queues[queue].count + pool->queues[queue + 1].count;
}

brs_world_stats brs_world_get_stats(const brs_world *world) {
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
      .bytes = bytes_of(world),
  };
}
