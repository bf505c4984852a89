// Queues are in the order of making, so each search goes back from the newest only as far as the instance itself.
#include "world/simulation/restyle.h"

#include "world/broadphase.h"
#include "world/simulation/blasts.h"
#include "world/simulation/dynamics.h"
#include "world/simulation/far_end.h"

static bool is_of(const brs_world *world, int instance, const brs_style *style) {
  return brs_source_find(world, style->instance) == instance;
}

static double grown(double scale, double growth) {
  return brs_clamp(scale * growth, BRS_SMALLEST_SCALE, BRS_LARGEST_SCALE);
}

// The one before `trail`, or with BRS_NONE the newest.
static int earlier_trail(const brs_world *world, int instance, int trail) {
  const brs_pool *pool = &world->sources;
  const brs_source *owner = brs_source_at(world, instance);
  int index = trail == BRS_NONE ? pool->queues[BRS_EFFECTS].last : pool->queue_links[trail].previous;
  for (; owner->has_styled && index != BRS_NONE && brs_source_at(world, index)->serial > owner->serial;
       index = pool->queue_links[index].previous)
    if (brs_source_at(world, index)->parent_kind != BRS_PARENT_NEAR_END && brs_hosts_source(world, index) == instance)
      return index;
  return BRS_NONE;
}

void brs_each_trail(brs_world *world, int instance, void (*visit)(brs_world *, int)) {
  for (int trail = earlier_trail(world, instance, BRS_NONE), next; trail != BRS_NONE; trail = next) {
    next = earlier_trail(world, instance, trail);
    visit(world, trail);
  }
}

// Likewise among one queue of bodies.
static int earlier_body(const brs_world *world, int instance, int queue, int body) {
  const brs_pool *pool = &world->bodies;
  int index = body == BRS_NONE ? pool->queues[queue].last : pool->queue_links[body].previous;
  for (; index != BRS_NONE && brs_body_at(world, index)->serial > brs_source_at(world, instance)->serial;
       index = pool->queue_links[index].previous)
    if (is_of(world, instance, &brs_body_at(world, index)->style))
      return index;
  return BRS_NONE;
}

void brs_erase_bodies_and_fronts(brs_world *world, int instance) {
  if (!brs_source_at(world, instance)->has_styled)
    return;
  for (int queue = 0; queue < BRS_BODY_QUEUES; queue++)
    for (int body = earlier_body(world, instance, queue, BRS_NONE), next; body != BRS_NONE; body = next) {
      next = earlier_body(world, instance, queue, body);
      brs_remove_body(world, body);
    }
  for (int front = world->fronts.queues[BRS_SPREADING].first, next; front != BRS_NONE; front = next) {
    next = world->fronts.queue_links[front].next;
    if (is_of(world, instance, &brs_front_at(world, front)->style))
      brs_remove_front(world, front);
  }
}

static void restyle(const brs_world *world, int instance, brs_style *style, double growth) {
  if (!is_of(world, instance, style))
    return;
  style->instance_tint = brs_source_at(world, instance)->tint;
  style->growth = growth > 0 ? grown(style->growth, growth) : 0;
}

static void restyle_rings(brs_world *world, int instance, double growth) {
  BRS_EACH_IN_QUEUE (index, world->fronts, BRS_SPREADING) {
    restyle(world, instance, &brs_front_at(world, index)->style, growth);
  }
}

void brs_hide_rings(brs_world *world, int instance) {
  if (brs_source_at(world, instance)->has_styled)
    restyle_rings(world, instance, 0);
}

void brs_restyle(brs_world *world, int instance, double growth) {
  const brs_source *source = brs_source_at(world, instance);
  brs_match_far_end(world, source);
  if (!source->has_styled)
    return;
  restyle_rings(world, instance, growth);
  for (int queue = 0; queue < BRS_BODY_QUEUES; queue++)
    for (int index = BRS_NONE; (index = earlier_body(world, instance, queue, index)) != BRS_NONE;) {
      restyle(world, instance, &brs_body_at(world, index)->style, growth);
      brs_note_drawn_size(world, brs_body_at(world, index));
    }
  for (int index = BRS_NONE; (index = earlier_trail(world, instance, index)) != BRS_NONE;) {
    brs_source *trail = brs_source_at(world, index);
    trail->base.scale = grown(trail->base.scale, growth);
    trail->tint = source->tint;
    trail->has_layer = source->has_layer;
    trail->layer = source->layer;
  }
}
