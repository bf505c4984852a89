#include "world/holdings.h"

#include "world/emission.h"
#include "world/front.h"
#include "world/task.h"

static void mark_hull(const brs_hull *hull) {
  brs_mark_held(hull ? &hull->death : NULL);
}

static void mark_source(const brs_world *world, const brs_source *source) {
  mark_hull(source->hull);
  brs_mark_held(source->effect);
  BRS_EACH_OWNED (index, world->tasks, source->tasks) {
    brs_mark_held(brs_task_at(world, index)->effect);
  }
  BRS_EACH_OWNED (index, world->emissions, source->emissions) {
    brs_mark_held(brs_emission_at(world, index)->effect);
  }
}

void brs_mark_holdings(const void *user) {
  const brs_world *world = user;
  for (int queue = 0; queue < BRS_SOURCE_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->sources, queue) {
      mark_source(world, brs_source_at(world, index));
    }
  for (int queue = 0; queue < BRS_BODY_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->bodies, queue) {
      mark_hull(brs_body_at(world, index)->hull);
      brs_mark_held(brs_body_at(world, index)->effect);
    }
  for (int queue = BRS_SPREADING; queue <= BRS_SPENT; queue++)
    BRS_EACH_IN_QUEUE (index, world->fronts, queue) {
      brs_mark_held(brs_front_at(world, index)->effect);
    }
}
