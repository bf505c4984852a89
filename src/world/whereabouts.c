#include "world/whereabouts.h"

// In units of an effect. The index has no use for cells much smaller than a blast.
#define SMALLEST_CELL 64.0
#define STRETCH 100.0

// A very fast body takes a longer stretch, rather than a new one at every step.
#define SHORTEST_STRETCH_S 0.1

// When a body leaves a stretch that starts now, or BRS_NEVER if it stops or goes first.
static int64_t stretch_end_us(const brs_wreck *wreck, int64_t now_us) {
  brs_motion motion = brs_motion_from(&wreck->motion, brs_later(now_us, wreck->motion.start_us));
  double speed = wreck->driven ? 0 : brs_length(motion.pose.velocity), stretch = STRETCH * wreck->scale;
  if (speed * brs_motion_travel(&motion, brs_seconds(BRS_LATEST_US)) <= stretch / 4)
    return BRS_NEVER;
  double seconds = brs_min(stretch / speed, motion.slowing > 0 ? 1 / motion.slowing : INFINITY);
  int64_t end_us = motion.start_us + brs_us_from_ms(1000 * brs_clamp(seconds, SHORTEST_STRETCH_S, 1e9));
  return end_us < wreck->end_us ? end_us : BRS_NEVER;
}

void brs_wreck_index(brs_world *world, int index) {
  const brs_wreck *wreck = brs_wreck_at(world, index);
  int64_t end_us = stretch_end_us(wreck, world->now_us);
  brs_vec2 from = brs_wreck_position(wreck, world->now_us - BRS_FRONT_TICK_US);
  brs_vec2 to = brs_wreck_position(wreck, brs_earlier(brs_earlier(end_us, wreck->end_us), BRS_LATEST_US));
  brs_box box = brs_box_union(brs_box_around(from, wreck->radius), brs_box_around(to, wreck->radius));
  brs_spatial_insert(&world->spatial, index, box, SMALLEST_CELL * wreck->scale);
  brs_timer_set(&world->stretch_ends, BRS_TIMER_BODY, index, end_us, BRS_RANK_FIRST);
  if (!wreck->driven)
    world->top_speed = brs_max(world->top_speed, brs_length(wreck->motion.pose.velocity));
  world->longest_way = brs_max(world->longest_way, brs_distance(wreck->motion.pose.position, from));
}

void brs_wreck_unindex(brs_world *world, int index) {
  brs_spatial_remove(&world->spatial, index);
  brs_timer_cancel(&world->stretch_ends, BRS_TIMER_BODY, index);
}

void brs_renew_whereabouts(brs_world *world) {
  for (brs_timer ended; brs_timers_pop(&world->stretch_ends, world->now_us, &ended);) {
    brs_spatial_remove(&world->spatial, ended.index);
    brs_wreck_index(world, ended.index);
  }
}

int brs_find_in_ring(brs_world *world, brs_vec2 center, double inner, double outer) {
  brs_renew_whereabouts(world);
  // A late front meets bodies where they were, which may be before their stretches start.
  double slack = brs_min(world->top_speed * brs_seconds(world->present_us - world->now_us), world->longest_way);
  return brs_spatial_query_ring(&world->spatial, center, inner - slack, outer + slack, world->found);
}
