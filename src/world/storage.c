// Makes, empties and frees a world.
#include "world/storage.h"

#include "world/broadphase.h"
#include "world/changes.h"
#include "world/damage.h"
#include "world/emission.h"
#include "world/front.h"
#include "world/holdings.h"
#include "world/surfaces.h"
#include "world/task.h"

#include <string.h>

#define LARGEST_POOL 50000000
#define MOST_SNAPSHOTS 256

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

// After its size, the struct holds nothing but ints.
static const brs_world_limits default_limits = {
    .size = sizeof default_limits,
    .max_changes = 32768,
    .max_walls = 256,
    .max_past_surfaces = 16384,
    .max_damaged = 256,
};

// Takes those of the host's limits that it knows of and has set.
static bool accept_limits(const brs_context *context, const brs_world_limits *given, brs_world_limits *limits) {
  if (given->size < sizeof given->size)
    return brs_refuse(context, "the limits have no size: start from brs_default_world_limits()");
  for (size_t at = sizeof given->size; at + sizeof(int) <= given->size && at < sizeof *limits; at += sizeof(int)) {
    int limit;
    memcpy(&limit, (const char *)given + at, sizeof limit);
    if (limit == 0)
      continue;
    int most = at == offsetof(brs_world_limits, max_work)        ? INT32_MAX
               : at == offsetof(brs_world_limits, max_snapshots) ? MOST_SNAPSHOTS
                                                                 : LARGEST_POOL;
    if (limit < 0 || limit > most)
      return brs_refuse(context, "the size of a pool is %d, but must be from 1 to %d", limit, most);
    memcpy((char *)limits + at, &limit, sizeof limit);
  }
  return limits->max_damaged <= BRS_MOST_DAMAGED ||
         brs_refuse(context, "max_damaged is %d, but must be from 1 to %d", limits->max_damaged, BRS_MOST_DAMAGED);
}

static int with_fading_room(int limit) {
  return limit + brs_fading_room(limit);
}

brs_capacities brs_capacities_for(const brs_world_def *def, const brs_world_limits *limits) {
  int sources = with_fading_room(def->max_ships + def->max_instances);
  return (brs_capacities){
      .sources = sources,
      .tasks = 2 * sources + def->max_emissions / 2,
      .emissions = with_fading_room(def->max_emissions),
      .segments = def->max_segments,
      .bodies = with_fading_room(def->max_debris) + with_fading_room(def->max_hulks) + with_fading_room(def->max_pods),
      .fronts = def->max_blasts,
      .events = def->max_events,
      .surfaces = def->max_surfaces,
      .changes = limits->max_changes,
      .walls = limits->max_walls,
      .past_surfaces = limits->max_past_surfaces,
      .damage = limits->max_damaged,
  };
}

static size_t most_tracks(const brs_world *world) {
  return (size_t)brs_track_count(world->def.max_surfaces, world->limits.max_walls);
}

static size_t ray_target_bytes(const brs_world *world) {
  size_t count = (size_t)world->def.max_ships + (size_t)with_fading_room(world->def.max_hulks);
  return sizeof(brs_ray_targets) + count * sizeof(struct brs_ray_target);
}

static bool create_pools(brs_world *world, brs_capacities room) {
  const brs_context *context = &world->context;
  const int timers[BRS_TIMER_KINDS] = {[BRS_TIMER_TASK] = room.tasks,
                                       [BRS_TIMER_SOURCE] = room.sources,
                                       [BRS_TIMER_EMISSION] = room.emissions,
                                       [BRS_TIMER_BODY] = room.bodies,
                                       [BRS_TIMER_FRONT] = room.fronts};
  world->events = brs_alloc(context, 2 * (size_t)room.events, sizeof(brs_event));
  world->surfaces = brs_alloc(context, (size_t)room.surfaces, sizeof(brs_circle));
  world->walls = brs_alloc(context, (size_t)room.walls, sizeof *world->walls);
  world->tracks = brs_alloc(context, most_tracks(world), sizeof(brs_track));
  world->found = brs_alloc(context, 2 * (size_t)room.bodies, sizeof(brs_sort_item));
  world->ray_targets = brs_alloc(context, 1, ray_target_bytes(world));
  world->news = brs_alloc(context, 1, sizeof *world->news);
  return world->ray_targets && world->news && world->events && world->surfaces && world->walls && world->tracks &&
         world->found && brs_pool_create(&world->changes, context, room.changes, sizeof(brs_change)) &&
         brs_pool_create(&world->past_surfaces, context, room.past_surfaces, sizeof(brs_past_surface)) &&
         brs_pool_create(&world->damage, context, room.damage, sizeof(brs_damage)) &&
         brs_pool_create(&world->sources, context, room.sources, sizeof(brs_source)) &&
         brs_pool_create(&world->tasks, context, room.tasks, sizeof(brs_task)) &&
         brs_pool_create(&world->emissions, context, room.emissions, sizeof(brs_emission)) &&
         brs_pool_create(&world->segments, context, room.segments, sizeof(brs_segment)) &&
         brs_pool_create(&world->bodies, context, room.bodies, sizeof(brs_body_record)) &&
         brs_pool_create(&world->fronts, context, room.fronts, sizeof(brs_front)) &&
         brs_pool_track_changes(&world->sources, context, 0) &&
         brs_pool_track_changes(&world->bodies, context, sizeof(brs_course)) &&
         brs_pool_track_changes(&world->emissions, context, 0) && brs_pool_track_changes(&world->damage, context, 0) &&
         brs_spatial_create(&world->spatial, context, room.bodies) &&
         brs_timers_create(&world->timers, context, timers);
}

#define POOLS_OF(world)                                                                                                \
  {                                                                                                                    \
    &(world)->sources, &(world)->tasks, &(world)->emissions, &(world)->segments, &(world)->bodies, &(world)->fronts,   \
        &(world)->changes, &(world)->past_surfaces, &(world)->damage                                                   \
  }

brs_world *brs_world_allocate(const brs_assets *assets, const brs_world_def *def, const brs_world_limits *limits,
                              brs_capacities room) {
  brs_context context = brs_make_context(def->allocator, def->logger, &assets->context);
  brs_world *world = brs_alloc(&context, 1, sizeof *world);
  if (!world)
    return NULL;
  world->context = context;
  world->def = *def;
  world->limits = *limits;
  world->assets = assets;
  world->holder = (brs_holder){.mark_held = brs_mark_holdings, .user = world};
  brs_holder_join(&world->holder, assets);
  if (!create_pools(world, room)) {
    brs_world_destroy(world);
    return NULL;
  }
  brs_world_reset(world);
  return world;
}

static bool create_snapshots(brs_world *world, brs_capacities room) {
  world->snapshots = brs_alloc(&world->context, (size_t)world->limits.max_snapshots, sizeof *world->snapshots);
  for (int i = 0; world->snapshots && i < world->limits.max_snapshots; i++)
    if (!(world->snapshots[i].world = brs_world_allocate(world->assets, &world->def, &world->limits, room)))
      return false;
  return world->snapshots != NULL;
}

brs_world *brs_world_create_with(const brs_assets *assets, const brs_world_def *def, const brs_world_limits *limits) {
  brs_world_def settings = def ? *def : brs_default_world_def();
  brs_world_limits all = default_limits;
  all.max_work = brs_default_max_work(&settings);
  if (!assets)
    return NULL;
  brs_context context = brs_make_context(settings.allocator, settings.logger, &assets->context);
  if (!accept_def(&context, &settings) || (limits && !accept_limits(&context, limits, &all)))
    return NULL;
  brs_capacities room = brs_capacities_for(&settings, &all);
  brs_world *world = brs_world_allocate(assets, &settings, &all, room);
  if (!world || create_snapshots(world, room))
    return world;
  brs_world_destroy(world);
  return NULL;
}

brs_world *brs_world_create(const brs_assets *assets, const brs_world_def *def) {
  return brs_world_create_with(assets, def, NULL);
}

void brs_world_destroy(brs_world *world) {
  if (!world)
    return;
  brs_context context = world->context;
  brs_holder_leave(&world->holder);
  for (int i = 0; world->snapshots && i < world->limits.max_snapshots; i++)
    brs_world_destroy(world->snapshots[i].world);
  brs_free(&context, world->snapshots);
  brs_free(&context, world->news);
  brs_pool *pools[] = POOLS_OF(world);
  for (int i = 0; i < BRS_COUNT(pools); i++)
    brs_pool_destroy(pools[i], &context);
  brs_spatial_destroy(&world->spatial, &context);
  brs_timers_destroy(&world->timers, &context);
  brs_free(&context, world->events);
  brs_free(&context, world->surfaces);
  brs_free(&context, world->walls);
  brs_free(&context, world->tracks);
  brs_free(&context, world->found);
  brs_free(&context, world->ray_targets);
  brs_free(&context, world);
}

void brs_world_reset(brs_world *world) {
  if (!world)
    return;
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
  world->budget = (brs_budget){.max_work = world->limits.max_work};
  world->step_start_us = world->now_us;
  world->unfelt_us = INT64_MIN;
  world->unfelt_fronts = 0;
  world->shard_count = world->event_count = world->published_count = world->surface_count = 0;
  world->wall_count = world->track_count = 0;
  world->surface_memory_us = 0;
  world->solid_kinds = 0;
  world->bounciness = 0;
  brs_broadphase_clear(world);
  brs_forget_ray_targets(world);
}

size_t brs_world_bytes(const brs_world *world) {
  const brs_pool *pools[] = POOLS_OF(world);
  size_t bytes = sizeof *world + sizeof *world->news + ray_target_bytes(world) + brs_spatial_bytes(&world->spatial);
  for (int i = 0; world->snapshots && i < world->limits.max_snapshots; i++)
    bytes += sizeof *world->snapshots + brs_world_bytes(world->snapshots[i].world);
  for (int i = 0; i < BRS_COUNT(pools); i++)
    bytes += brs_pool_bytes(pools[i]);
  bytes += (size_t)world->timers.capacity * (sizeof(brs_timer) + sizeof(int));
  bytes += (size_t)world->bodies.capacity * 2 * sizeof(brs_sort_item);
  bytes += (size_t)world->limits.max_walls * sizeof *world->walls + most_tracks(world) * sizeof(brs_track);
  return bytes + 2 * (size_t)world->def.max_events * sizeof(brs_event) +
         (size_t)world->def.max_surfaces * sizeof(brs_circle);
}

// ---- Copies

void brs_world_copy(brs_world *to, const brs_world *from, const brs_world *tracked, uint64_t epoch) {
  brs_pool *pools[] = POOLS_OF(to), copied[BRS_COUNT(pools)];
  const brs_pool *from_pools[] = POOLS_OF(from), *tracked_pools[] = POOLS_OF(tracked);
  for (int i = 0; i < BRS_COUNT(pools); i++) {
    brs_pool_copy(pools[i], from_pools[i], tracked_pools[i], epoch);
    copied[i] = *pools[i];
  }
  brs_timers timers = to->timers;
  brs_timers_copy(&timers, &from->timers);
  brs_spatial spatial = to->spatial;
  if (spatial.capacity == from->spatial.capacity)
    brs_spatial_copy(&spatial, &from->spatial, from->bodies.used);
  int unseen = from->event_count - from->published_count;
  void *events = memcpy(to->events, from->events + from->published_count, (size_t)unseen * sizeof(brs_event));
  void *surfaces = memcpy(to->surfaces, from->surfaces, (size_t)from->surface_count * sizeof *to->surfaces);
  void *walls = memcpy(to->walls, from->walls, (size_t)from->wall_count * sizeof *to->walls);
  void *tracks = memcpy(to->tracks, from->tracks, (size_t)from->track_count * sizeof *to->tracks);

  const size_t start = offsetof(brs_world, unload_count);
  memcpy((char *)to + start, (const char *)from + start, sizeof *to - start);
  for (int i = 0; i < BRS_COUNT(pools); i++)
    *pools[i] = copied[i];
  to->timers = timers;
  to->spatial = spatial;
  to->events = events;
  to->surfaces = surfaces;
  to->walls = walls;
  to->tracks = tracks;
  to->event_count = unseen;
  to->published_count = 0;
  brs_forget_ray_targets(to);
}

uint64_t brs_world_end_epoch(brs_world *world) {
  brs_pool *pools[] = POOLS_OF(world);
  for (int i = 0; i < BRS_COUNT(pools); i++)
    pools[i]->epoch++;
  return world->bodies.epoch - 1;
}
