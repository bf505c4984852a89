#include "world/broadphase.h"

// In units of an effect. The index has no use for cells much smaller than a blast.
#define SMALLEST_CELL 128.0
#define SWEEP 100.0

// Sweeps end on ticks, so a timing wheel keeps them in order. One that is more than a turn away is renewed early.
#define WHEEL_TICK_US (64 * BRS_MILLISECOND)

// Counted from before any time that a world can hold.
#define FIRST_WHEEL_TICK_US (-8 * BRS_LATEST_US)

static int64_t wheel_tick_at(int64_t time_us) {
  return (time_us - FIRST_WHEEL_TICK_US) / WHEEL_TICK_US;
}

void brs_broadphase_clear(brs_world *world) {
  brs_spatial_clear(&world->spatial);
  for (int wheel_slot = 0; wheel_slot < BRS_WHEEL_SLOTS; wheel_slot++)
    world->wheel[wheel_slot] = BRS_EMPTY_LIST;
  world->wheel_tick = wheel_tick_at(world->now_us);
  world->largest_scale = world->top_speed = world->longest_way = world->largest_debris_radius = 0;
}

// When a body leaves a sweep that starts now, or BRS_NEVER if it stops or goes first.
static int64_t sweep_end_us(const brs_world *world, const brs_body_record *body) {
  brs_motion motion = brs_motion_from(&body->motion, brs_later(world->now_us, body->motion.start_us));
  double speed = body->driven ? 0 : brs_length(motion.pose.velocity), sweep = SWEEP * body->scale;
  if (speed * brs_motion_travel(&motion, brs_seconds(BRS_LATEST_US)) <= sweep / 4)
    return BRS_NEVER;
  double seconds = brs_min(sweep / speed, motion.slowing > 0 ? 1 / motion.slowing : INFINITY);
  int64_t end_us = motion.start_us + brs_us_from_ms(1000 * brs_min(seconds, 3600));
  end_us = FIRST_WHEEL_TICK_US + (wheel_tick_at(brs_later(end_us, world->present_us)) + 1) * WHEEL_TICK_US;
  return end_us < body->end_us ? end_us : BRS_NEVER;
}

// A fighter's bits share the cells of a cruiser's, or each large front would have thousands of fine cells to search.
static double least_cell_for(brs_world *world, const brs_body_record *body) {
  const double most_coarsening = 8;
  world->largest_scale = brs_max(world->largest_scale, body->scale);
  return SMALLEST_CELL * brs_min(world->largest_scale, most_coarsening * body->scale);
}

void brs_note_drawn_size(brs_world *world, const brs_body_record *body) {
  if (body->kind == BRS_DEBRIS || brs_has_style(&body->style))
    world->largest_debris_radius =
        brs_max(world->largest_debris_radius, body->radius * brs_styled_growth(&body->style));
}

void brs_broadphase_insert(brs_world *world, int index) {
  brs_body_record *body = brs_body_at(world, index);
  brs_note_drawn_size(world, body);
  int64_t end_us = sweep_end_us(world, body);
  brs_vec2 from = brs_body_position(body, world->now_us - BRS_FRONT_TICK_US);
  brs_vec2 to = brs_body_position(body, brs_earlier(brs_earlier(end_us, body->end_us), BRS_LATEST_US));
  brs_box box = brs_box_union(brs_box_around(from, body->radius), brs_box_around(to, body->radius));
  brs_spatial_insert(&world->spatial, index, box, least_cell_for(world, body));
  body->wheel_slot = end_us == BRS_NEVER ? BRS_NONE : (int)(wheel_tick_at(end_us) % BRS_WHEEL_SLOTS);
  if (body->wheel_slot != BRS_NONE)
    brs_list_append(&world->wheel[body->wheel_slot], world->bodies.owner_links, index);
  if (!body->driven)
    world->top_speed = brs_max(world->top_speed, brs_length(body->motion.pose.velocity));
  world->longest_way = brs_max(world->longest_way, brs_distance(body->motion.pose.position, from));
}

void brs_broadphase_remove(brs_world *world, int index) {
  brs_spatial_remove(&world->spatial, index);
  int wheel_slot = brs_body_at(world, index)->wheel_slot;
  if (wheel_slot != BRS_NONE)
    brs_list_remove(&world->wheel[wheel_slot], world->bodies.owner_links, index);
}

void brs_broadphase_update(brs_world *world) {
  int64_t due = wheel_tick_at(world->now_us);
  for (world->wheel_tick = brs_later(world->wheel_tick, due - BRS_WHEEL_SLOTS); world->wheel_tick < due;) {
    const brs_list *ended = &world->wheel[++world->wheel_tick % BRS_WHEEL_SLOTS];
    for (int left = ended->count; left > 0; left--) {
      int index = ended->first;
      brs_broadphase_remove(world, index);
      brs_broadphase_insert(world, index);
    }
  }
}

int brs_find_in_ring(brs_world *world, brs_vec2 center, double inner, double outer) {
  brs_broadphase_update(world);
  // A late front meets bodies where they were, which may be before their sweeps start.
  double slack = brs_min(world->top_speed * brs_seconds(world->present_us - world->now_us), world->longest_way);
  return brs_spatial_query_ring(&world->spatial, center, inner - slack, outer + slack, world->found);
}

static bool touches(const brs_body_record *body, int64_t time_us, brs_box area) {
  brs_vec2 position = brs_body_position(body, time_us);
  brs_vec2 nearest = {brs_clamp(position.x, area.min.x, area.max.x), brs_clamp(position.y, area.min.y, area.max.y)};
  brs_vec2 gap = brs_sub(position, nearest);
  return brs_dot(gap, gap) <= body->radius * body->radius;
}

// Hulks and pods are few, so a search for them alone need not wade through debris.
static int find_candidates(const brs_world *world, const brs_box *area, unsigned kinds, brs_sort_item *found) {
  if (area)
    return brs_spatial_query(&world->spatial, *area, found);
  int count = 0;
  for (int queue = kinds & (BRS_SHARD | BRS_DEBRIS) ? BRS_DEBRIS_QUEUE : BRS_HULK_QUEUE; queue < BRS_BODY_QUEUES;
       queue++)
    BRS_EACH_IN_QUEUE (index, world->bodies, queue) {
      found[count++].index = index;
    }
  return count;
}

#define KIND_BITS 4
_Static_assert(BRS_ALL_BODIES < 1 << KIND_BITS, "a kind must fit under the serial");

int brs_find_bodies(const brs_world *world, const brs_box *area, unsigned kinds, brs_sort_item *found) {
  int candidates = find_candidates(world, area, kinds, found), count = 0;
  for (int i = 0; i < candidates; i++) {
    const brs_body_record *body = brs_body_at(world, found[i].index);
    if (i + BRS_LOOK_AHEAD < candidates)
      brs_prefetch_body(world, found[i + BRS_LOOK_AHEAD].index);
    if ((body->kind & kinds) && (!area || touches(body, world->now_us, *area)))
      found[count++] = (brs_sort_item){body->serial << KIND_BITS | body->kind, found[i].index};
  }
  brs_sort(found, count);
  return count;
}
