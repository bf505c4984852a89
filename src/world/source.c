#include "world/source.h"

#include "world/body.h"
#include "world/emission.h"
#include "world/scheduler.h"
#include "world/wreckage.h"

int brs_ship_find(const brs_world *world, brs_ship ship) {
  int index = brs_pool_find(&world->sources, ship.index, ship.generation);
  return index != BRS_NONE && brs_source_at(world, index)->is_ship ? index : BRS_NONE;
}

static void finish(brs_world *world, int index) {
  if (brs_source_at(world, index)->is_hosts)
    brs_world_raise(world, brs_source_event(world, index, BRS_EVENT_FINISHED));
  brs_source_destroy(world, index);
}

static void evict(brs_world *world, int index) {
  brs_pool *pool = &world->sources;
  world->evicted++;
  brs_source_at(world, index)->fade_us = world->now_us;
  brs_pool_requeue(pool, index, BRS_FADING_SOURCES);
  brs_timer_set(&world->timers, BRS_TIMER_SOURCE, index, world->now_us + BRS_EVICTION_US, BRS_RANK_FIRST);
  if (pool->queues[BRS_FADING_SOURCES].count <= brs_fading_room(world->def.max_ships + world->def.max_instances))
    return;
  int oldest = pool->queues[BRS_FADING_SOURCES].first;
  finish(world, oldest == world->running_source ? pool->queue_links[oldest].next : oldest);
}

void brs_source_wake(brs_world *world, int index) {
  brs_source *source = brs_source_at(world, index);
  if (!source->is_ship || source->broken || source->fade_us != BRS_NEVER) {
    finish(world, index);
    return;
  }
  source->holds++; // its script has run out with no breakup, but a ship must die
  world->running_source = index;
  brs_break_up(world, index, source->seed);
  world->running_source = BRS_NONE;
  brs_source_release(world, index);
}

// A ship whose death is still to come is alive.
static int oldest_dying_ship(const brs_world *world) {
  BRS_EACH_IN_QUEUE (index, world->sources, BRS_DYING_SHIPS) {
    if (brs_source_at(world, index)->start_us <= world->now_us)
      return index;
  }
  return BRS_NONE;
}

static bool make_room(brs_world *world, bool is_ship) {
  const brs_list *effects = &world->sources.queues[BRS_EFFECTS];
  if (is_ship ? brs_ship_count(world) < world->def.max_ships : effects->count < world->def.max_instances)
    return true;
  int oldest = is_ship ? oldest_dying_ship(world) : effects->first;
  if (oldest == BRS_NONE) {
    world->evicted++;
    return brs_refuse(&world->context, "there is no room for another ship: max_ships is %d", world->def.max_ships);
  }
  evict(world, oldest);
  return true;
}

int brs_source_create(brs_world *world, bool is_ship, brs_motion motion) {
  if (!make_room(world, is_ship))
    return BRS_NONE;
  int index = brs_pool_take(&world->sources, is_ship ? BRS_LIVING_SHIPS : BRS_EFFECTS);
  *brs_source_at(world, index) = (brs_source){
      .is_ship = is_ship,
      .serial = ++world->last_serial,
      .holds = 1,
      .path = brs_make_path(motion, 1),
      .base = BRS_IDENTITY,
      .place = BRS_IDENTITY,
      .tint = BRS_WHITE,
      .team = BRS_WHITE,
      .start_us = BRS_NEVER,
      .stop_us = BRS_NEVER,
      .fade_us = BRS_NEVER,
      .tasks = BRS_EMPTY_LIST,
      .emissions = BRS_EMPTY_LIST,
      .riders = BRS_EMPTY_LIST,
  };
  return index;
}

void brs_source_release(brs_world *world, int index) {
  if (--brs_source_at(world, index)->holds == 0)
    brs_timer_set(&world->timers, BRS_TIMER_SOURCE, index, world->now_us, BRS_RANK_FIRST);
}

void brs_source_stop(brs_world *world, int index) {
  brs_source *source = brs_source_at(world, index);
  source->stop_us = brs_earlier(source->stop_us, world->now_us);
  BRS_EACH_OWNED (emission, world->emissions, source->emissions) {
    brs_emission_schedule_end(world, emission);
  }
  brs_cancel_tasks(world, index);
}

void brs_source_adopt(brs_world *world, int index, brs_source_id owner) {
  int owner_index = brs_source_find(world, owner);
  if (owner_index == BRS_NONE)
    return;
  brs_source_at(world, index)->owner = owner;
  brs_source_at(world, owner_index)->holds++;
}

// ---- Riders

static brs_list *riders_beside(brs_world *world, const brs_source *rider) {
  if (rider->carried_by == BRS_CARRIED_BY_SHIP)
    return &brs_source_at(world, rider->carrier)->riders;
  return &brs_body_at(world, rider->carrier)->riders;
}

void brs_source_board(brs_world *world, int index, brs_carrier carried_by, int carrier) {
  brs_source *rider = brs_source_at(world, index);
  rider->carried_by = carried_by;
  rider->carrier = carrier;
  brs_list_append(riders_beside(world, rider), world->sources.owner_links, index);
}

int brs_ride_on_ship(brs_world *world, int ship_index) {
  const brs_source *ship = brs_source_at(world, ship_index);
  int index = brs_source_create(world, false, brs_motion_from(&ship->path.current.motion, world->now_us));
  brs_source *rider = brs_source_at(world, index);
  rider->base = ship->base;
  rider->team = ship->team;
  rider->hull = ship->hull;
  brs_source_board(world, index, BRS_CARRIED_BY_SHIP, ship_index);
  return index;
}

static void alight(brs_world *world, int index) {
  brs_source *rider = brs_source_at(world, index);
  if (rider->carried_by != BRS_CARRIED_BY_NOTHING)
    brs_list_remove(riders_beside(world, rider), world->sources.owner_links, index);
  rider->carried_by = BRS_CARRIED_BY_NOTHING;
  rider->carrier = 0;
}

void brs_riders_move(brs_world *world, const brs_list *riders, brs_pose pose) {
  BRS_EACH_OWNED (rider, world->sources, *riders) {
    brs_path_move(world, &brs_source_at(world, rider)->path, pose);
  }
}

void brs_riders_jump(brs_world *world, const brs_list *riders, brs_motion motion) {
  BRS_EACH_OWNED (rider, world->sources, *riders) {
    brs_path_jump(world, &brs_source_at(world, rider)->path, motion);
  }
}

void brs_riders_dismiss(brs_world *world, const brs_list *riders) {
  while (riders->count > 0) {
    int rider = riders->first;
    alight(world, rider);
    brs_source_stop(world, rider);
  }
}

void brs_source_destroy(brs_world *world, int index) {
  brs_source *source = brs_source_at(world, index);
  int owner = brs_source_find(world, source->owner);
  brs_drop_tasks(world, index);
  brs_drop_emissions(world, index);
  brs_riders_dismiss(world, &source->riders);
  alight(world, index);
  brs_path_forget(world, &source->path);
  brs_timer_cancel(&world->timers, BRS_TIMER_SOURCE, index);
  brs_pool_give_back(&world->sources, index);
  if (owner != BRS_NONE)
    brs_source_release(world, owner);
}

// ---- Where it is

brs_frame brs_hull_place(const brs_world *world, const brs_hull *hull) {
  return brs_frame_compose(brs_world_axes(world), (brs_frame){.angle = hull->data->turn, .scale = hull->data->unit});
}

brs_pose brs_source_pose(const brs_world *world, const brs_source *source) {
  return brs_motion_pose(&brs_path_segment_at(&world->segments, &source->path, world->now_us)->motion, world->now_us);
}

brs_event brs_source_event(const brs_world *world, int index, brs_event_kind kind) {
  const brs_source *source = brs_source_at(world, index);
  brs_event event = {.kind = kind, .tag = source->tag};
  event.position = brs_frame_on(brs_source_pose(world, source), brs_source_offset(world, source)).origin;
  int named = source->is_hosts ? index : brs_source_find(world, source->owner);
  if (named == BRS_NONE && source->carried_by == BRS_CARRIED_BY_SHIP)
    named = source->carrier;
  if (named == BRS_NONE || !brs_source_at(world, named)->is_hosts)
    return event;
  brs_source_id id = brs_source_id_of(world, named);
  if (brs_source_at(world, named)->is_ship)
    event.ship = (brs_ship){id.index, id.generation};
  else
    event.instance = (brs_instance){id.index, id.generation};
  return event;
}
