// Queues are in the order of making, so each search goes back from the newest only as far as the instance itself.
#include "world/simulation/restyle.h"

#include "world/broadphase.h"
#include "world/front.h"
#include "world/simulation/far_end.h"

static bool is_same(brs_source_id a, brs_source_id b) {
  return a.index == b.index && a.generation == b.generation;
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
    if (is_same(brs_source_at(world, index)->owner, brs_source_id_of(world, instance)))
      return index;
  return BRS_NONE;
}

void brs_each_trail(brs_world *world, int instance, void (*visit)(brs_world *, int)) {
  for (int trail = earlier_trail(world, instance, BRS_NONE), next; trail != BRS_NONE; trail = next) {
    next = earlier_trail(world, instance, trail);
    visit(world, trail);
  }
}

static void restyle(const brs_world *world, int instance, brs_style *style, double growth) {
  if (!is_same(style->instance, brs_source_id_of(world, instance)))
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
    for (int index = world->bodies.queues[queue].last;
         index != BRS_NONE && brs_body_at(world, index)->serial > source->serial;
         index = world->bodies.queue_links[index].previous) {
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
