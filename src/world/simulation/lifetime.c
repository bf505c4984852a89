#include "world/simulation/lifetime.h"

#include "world/body.h"
#include "world/changes.h"
#include "world/damage.h"
#include "world/importance.h"
#include "world/simulation/emitters.h"
#include "world/simulation/tasks.h"

void brs_source_finish(brs_world *world, int index) {
  if (brs_source_at(world, index)->is_hosts)
    brs_raise_event(world, brs_source_event(world, index, BRS_EVENT_FINISHED));
  brs_source_destroy(world, index);
}

// Leaves room for `more` among those that are fading.
static void trim_fading(brs_world *world, int more) {
  const brs_pool *pool = &world->sources;
  if (pool->queues[BRS_FADING_SOURCES].count + more <= brs_fading_room(world->def.max_ships + world->def.max_instances))
    return;
  int oldest = pool->queues[BRS_FADING_SOURCES].first;
  brs_source_finish(world, oldest == world->running_source ? pool->queue_links[oldest].next : oldest);
}

static void evict(brs_world *world, int index) {
  world->evicted++;
  brs_source_at(world, index)->fade_us = world->now_us;
  brs_pool_requeue(&world->sources, index, BRS_FADING_SOURCES);
  brs_timer_set(&world->timers, BRS_TIMER_SOURCE, index, world->now_us + BRS_EVICTION_US, BRS_RANK_FIRST);
  trim_fading(world, 0);
}

// A ship whose death is still to come is alive.
static int oldest_dying_ship(const brs_world *world) {
  BRS_EACH_IN_QUEUE (index, world->sources, BRS_DYING_SHIPS) {
    if (brs_source_at(world, index)->start_us <= world->now_us)
      return index;
  }
  return BRS_NONE;
}

// False if there are only engines, and then it is the newcomer that is evicted.
static bool make_room_for_effect(brs_world *world) {
  if (world->sources.queues[BRS_EFFECTS].count < world->def.max_instances)
    return true;
  int least = brs_pool_least(&world->sources, BRS_EFFECTS, brs_source_importance, world);
  bool may_go = brs_source_importance(world, least) < BRS_ENGINE;
  if (may_go)
    evict(world, least);
  else
    trim_fading(world, 1);
  return may_go;
}

void brs_join_effects(brs_world *world, int index) {
  bool has_room = make_room_for_effect(world);
  brs_pool_requeue(&world->sources, index, BRS_EFFECTS);
  if (!has_room)
    evict(world, index);
}

static bool make_room_for_ship(brs_world *world) {
  if (brs_ship_count(world) < world->def.max_ships)
    return true;
  int oldest = oldest_dying_ship(world);
  if (oldest == BRS_NONE) {
    world->evicted++;
    return brs_refuse(&world->context, "there is no room for another ship: max_ships is %d", world->def.max_ships);
  }
  evict(world, oldest);
  return true;
}

int brs_source_create(brs_world *world, bool is_ship, brs_motion motion) {
  bool has_room = is_ship ? make_room_for_ship(world) : make_room_for_effect(world);
  if (is_ship && !has_room)
    return BRS_NONE;
  if (is_ship)
    brs_forget_ray_targets(world);
  int index = brs_pool_take(&world->sources, is_ship ? BRS_LIVING_SHIPS : BRS_EFFECTS);
  *brs_source_at(world, index) = (brs_source){
      .is_ship = is_ship,
      .serial = ++world->last_serial,
      .references = 1,
      .path = brs_make_path(motion, 1),
      .base = BRS_IDENTITY,
      .place = BRS_IDENTITY,
      .tint = BRS_WHITE,
      .team = BRS_WHITE,
      .start_us = BRS_NEVER,
      .stop_us = BRS_NEVER,
      .fade_us = BRS_NEVER,
      .changes = BRS_EMPTY_LIST,
      .tasks = BRS_EMPTY_LIST,
      .emissions = BRS_EMPTY_LIST,
      .attached = BRS_EMPTY_LIST,
      .parts = BRS_EMPTY_LIST,
  };
  if (!has_room)
    evict(world, index);
  return index;
}

void brs_source_stop(brs_world *world, int index) {
  brs_source *source = brs_source_at(world, index);
  if (source->stop_us == BRS_NEVER) {
    brs_pool_rerank(&world->sources);
    brs_pool_rerank(&world->emissions);
  }
  source->stop_us = brs_earlier(source->stop_us, world->now_us);
  BRS_EACH_OWNED (emission, world->emissions, source->emissions) {
    brs_emission_schedule_end(world, emission);
  }
  brs_cancel_tasks(world, index);
  if (brs_far_end_of(source) != BRS_NONE)
    brs_source_stop(world, brs_far_end_of(source));
}

// ---- Attachments

static brs_list *siblings_of(brs_world *world, const brs_source *child) {
  if (child->parent_kind == BRS_PARENT_CARRIER)
    return &brs_source_at(world, child->parent)->parts;
  if (child->parent_kind != BRS_PARENT_BODY)
    return &brs_source_at(world, child->parent)->attached;
  return &brs_body_at(world, child->parent)->attached;
}

// Siblings are kept oldest first, which a restore, going queue by queue, would otherwise change.
void brs_attach(brs_world *world, int index, brs_parent_kind parent_kind, int parent) {
  brs_source *child = brs_source_at(world, index);
  child->parent_kind = parent_kind;
  child->parent = parent;
  brs_list *siblings = siblings_of(world, child);
  brs_link *links = world->sources.owner_links;
  int previous = siblings->last;
  while (previous != BRS_NONE && brs_read_source(world, previous)->serial > child->serial)
    previous = links[previous].previous;
  brs_list_insert_after(siblings, links, index, previous);
}

int brs_create_on_ship(brs_world *world, int ship_index) {
  const brs_source *ship = brs_source_at(world, ship_index);
  int index = brs_source_create(world, false, brs_motion_from(&ship->path.current.motion, world->now_us));
  brs_source *child = brs_source_at(world, index);
  child->base = ship->base;
  child->team = ship->team;
  child->hull = ship->hull;
  brs_attach(world, index, BRS_PARENT_SHIP, ship_index);
  return index;
}

void brs_detach(brs_world *world, int index) {
  brs_source *child = brs_source_at(world, index);
  if (child->parent_kind != BRS_NO_PARENT)
    brs_list_remove(siblings_of(world, child), world->sources.owner_links, index);
  child->parent_kind = BRS_NO_PARENT;
  child->parent = 0;
}

void brs_move_attached(brs_world *world, const brs_list *attached, brs_pose pose) {
  BRS_EACH_OWNED (child, world->sources, *attached) {
    brs_path_move(world, &brs_source_at(world, child)->path, pose);
  }
}

void brs_jump_attached(brs_world *world, const brs_list *attached, brs_motion motion) {
  BRS_EACH_OWNED (child, world->sources, *attached) {
    brs_path_jump(world, &brs_source_at(world, child)->path, motion);
  }
}

void brs_drop_part(brs_world *world, int index) {
  brs_source *part = brs_source_at(world, index);
  brs_detach(world, index);
  part->is_hosts = false;
  part->broken = true;
  brs_timer_set(&world->timers, BRS_TIMER_SOURCE, index, world->now_us, BRS_RANK_FIRST);
}

void brs_detach_all(brs_world *world, const brs_list *attached) {
  while (attached->count > 0) {
    int child = attached->first;
    brs_detach(world, child);
    (brs_source_at(world, child)->is_part ? brs_drop_part : brs_source_stop)(world, child);
  }
}

void brs_source_destroy(brs_world *world, int index) {
  brs_source *source = brs_source_at(world, index);
  int owner = brs_source_find(world, source->owner);
  if (brs_far_end_of(source) != BRS_NONE)
    brs_source_destroy(world, brs_far_end_of(source));
  brs_drop_damage(world, source);
  brs_drop_tasks(world, index);
  brs_drop_emissions(world, index);
  brs_detach_all(world, &source->attached);
  brs_detach_all(world, &source->parts);
  brs_detach(world, index);
  brs_path_forget(world, &source->path);
  brs_forget_changes(world, source);
  brs_timer_cancel(&world->timers, BRS_TIMER_SOURCE, index);
  brs_pool_give_back(&world->sources, index);
  if (owner != BRS_NONE)
    brs_source_release(world, owner);
}
