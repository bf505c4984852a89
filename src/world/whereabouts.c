#include "world/whereabouts.h"

// In units of an effect. The index has no use for cells much smaller than a blast.
#define SMALLEST_CELL 128.0
#define STRETCH 100.0

// Stretches end on beats, so a wheel of lists keeps them in order. One that is more than a turn away is renewed early.
#define BEAT_US (64 * BRS_MILLISECOND)

// Counted from before any time that a world can hold.
#define FIRST_BEAT_US (-8 * BRS_LATEST_US)

static int64_t beat_at(int64_t time_us) {
  return (time_us - FIRST_BEAT_US) / BEAT_US;
}

void brs_clear_whereabouts(brs_world *world) {
  brs_spatial_clear(&world->spatial);
  for (int spoke = 0; spoke < BRS_SPOKES; spoke++)
    world->wheel[spoke] = BRS_EMPTY_LIST;
  world->beat = beat_at(world->now_us);
  world->largest_scale = world->top_speed = world->longest_way = world->widest_scrap = 0;
}

// When a body leaves a stretch that starts now, or BRS_NEVER if it stops or goes first.
static int64_t stretch_end_us(const brs_world *world, const brs_wreck *wreck) {
  brs_motion motion = brs_motion_from(&wreck->motion, brs_later(world->now_us, wreck->motion.start_us));
  double speed = wreck->driven ? 0 : brs_length(motion.pose.velocity), stretch = STRETCH * wreck->scale;
  if (speed * brs_motion_travel(&motion, brs_seconds(BRS_LATEST_US)) <= stretch / 4)
    return BRS_NEVER;
  double seconds = brs_min(stretch / speed, motion.slowing > 0 ? 1 / motion.slowing : INFINITY);
  int64_t end_us = motion.start_us + brs_us_from_ms(1000 * brs_min(seconds, 3600));
  end_us = FIRST_BEAT_US + (beat_at(brs_later(end_us, world->present_us)) + 1) * BEAT_US;
  return end_us < wreck->end_us ? end_us : BRS_NEVER;
}

// A fighter's bits share the cells of a cruiser's, or each large front would have thousands of fine cells to search.
static double least_cell_for(brs_world *world, const brs_wreck *wreck) {
  const double most_coarsening = 8;
  world->largest_scale = brs_max(world->largest_scale, wreck->scale);
  return SMALLEST_CELL * brs_min(world->largest_scale, most_coarsening * wreck->scale);
}

void brs_wreck_index(brs_world *world, int index) {
  brs_wreck *wreck = brs_wreck_at(world, index);
  if (wreck->kind == BRS_DEBRIS)
    world->widest_scrap = brs_max(world->widest_scrap, wreck->radius);
  int64_t end_us = stretch_end_us(world, wreck);
  brs_vec2 from = brs_wreck_position(wreck, world->now_us - BRS_FRONT_TICK_US);
  brs_vec2 to = brs_wreck_position(wreck, brs_earlier(brs_earlier(end_us, wreck->end_us), BRS_LATEST_US));
  brs_box box = brs_box_union(brs_box_around(from, wreck->radius), brs_box_around(to, wreck->radius));
  brs_spatial_insert(&world->spatial, index, box, least_cell_for(world, wreck));
  wreck->spoke = end_us == BRS_NEVER ? BRS_NONE : (int)(beat_at(end_us) % BRS_SPOKES);
  if (wreck->spoke != BRS_NONE)
    brs_list_append(&world->wheel[wreck->spoke], world->bodies.owner_links, index);
  if (!wreck->driven)
    world->top_speed = brs_max(world->top_speed, brs_length(wreck->motion.pose.velocity));
  world->longest_way = brs_max(world->longest_way, brs_distance(wreck->motion.pose.position, from));
}

void brs_wreck_unindex(brs_world *world, int index) {
  brs_spatial_remove(&world->spatial, index);
  int spoke = brs_wreck_at(world, index)->spoke;
  if (spoke != BRS_NONE)
    brs_list_remove(&world->wheel[spoke], world->bodies.owner_links, index);
}

void brs_renew_whereabouts(brs_world *world) {
  int64_t due = beat_at(world->now_us);
  for (world->beat = brs_later(world->beat, due - BRS_SPOKES); world->beat < due;) {
    const brs_list *ended = &world->wheel[++world->beat % BRS_SPOKES];
    for (int left = ended->count; left > 0; left--) {
      int index = ended->first;
      brs_wreck_unindex(world, index);
      brs_wreck_index(world, index);
    }
  }
}

int brs_find_in_ring(brs_world *world, brs_vec2 center, double inner, double outer) {
  brs_renew_whereabouts(world);
  // A late front meets bodies where they were, which may be before their stretches start.
  double slack = brs_min(world->top_speed * brs_seconds(world->present_us - world->now_us), world->longest_way);
  return brs_spatial_query_ring(&world->spatial, center, inner - slack, outer + slack, world->found);
}
