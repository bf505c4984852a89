#include "world/broadphase.h"

#include <float.h>

// In units of an effect. The index has no use for cells much smaller than a blast.
#define SMALLEST_CELL 128.0
#define SWEEP 100.0

#define ROUNDING 1e-6 // more than a course can be out by, as a share of its numbers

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
  memset(world->bounds, 0, sizeof world->bounds);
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
static double least_cell_for(const brs_world *world, const brs_body_record *body) {
  const double most_coarsening = 8;
  return SMALLEST_CELL * brs_min(brs_bound_on(world, BRS_TOP_SCALE) / 2, most_coarsening * body->scale);
}

// ---- Bounds

static double drawn_radius(const brs_body_record *body) {
  return body->kind == BRS_DEBRIS || brs_has_style(&body->style) ? body->radius * brs_styled_growth(&body->style) : 0;
}

// The new number goes in first, so that the bound need not fall and rise.
static void recount(brs_world *world, brs_body_record *body, brs_bound bound, double number) {
  uint16_t was = body->bins[bound];
  body->bins[bound] = brs_tally_add(&world->bounds[bound], number);
  brs_tally_remove(&world->bounds[bound], was);
}

void brs_note_drawn_size(brs_world *world, brs_body_record *body) {
  recount(world, body, BRS_LARGEST_DRAWN, drawn_radius(body));
}

// ---- Filing

static brs_course *course_of(const brs_world *world, int index) {
  return (brs_course *)world->bodies.digests + index;
}

static float single(double number) {
  return (float)brs_clamp(number, -FLT_MAX, FLT_MAX);
}

static void note_course(brs_world *world, int index, const brs_body_record *body) {
  brs_vec2 at = body->motion.pose.position, velocity = body->driven ? (brs_vec2){0, 0} : body->motion.pose.velocity;
  *course_of(world, index) = (brs_course){body->motion.start_us, single(at.x),       single(at.y),
                                          single(velocity.x),    single(velocity.y), single(body->motion.slowing),
                                          single(body->radius)};
}

// Puts it on the wheel, and returns the box that it will keep within until then.
static brs_box start_sweep(brs_world *world, int index, brs_body_record *body) {
  int64_t end_us = sweep_end_us(world, body);
  brs_vec2 from = brs_body_position(body, world->now_us - BRS_FRONT_TICK_US);
  brs_vec2 to = brs_body_position(body, brs_earlier(brs_earlier(end_us, body->end_us), BRS_LATEST_US));
  int wheel_slot = end_us == BRS_NEVER ? BRS_NONE : (int)(wheel_tick_at(end_us) % BRS_WHEEL_SLOTS);
  note_course(world, index, body);
  if (body->wheel_slot != BRS_NONE)
    brs_list_remove(&world->wheel[body->wheel_slot], world->bodies.owner_links, index);
  if (wheel_slot != BRS_NONE)
    brs_list_append(&world->wheel[wheel_slot], world->bodies.owner_links, index);
  body->wheel_slot = wheel_slot;
  recount(world, body, BRS_TOP_SPEED, body->driven ? 0 : brs_length(body->motion.pose.velocity));
  recount(world, body, BRS_LONGEST_WAY, brs_distance(body->motion.pose.position, from));
  return brs_box_union(brs_box_around(from, body->radius), brs_box_around(to, body->radius));
}

void brs_broadphase_insert(brs_world *world, int index) {
  brs_body_record *body = brs_body_at(world, index);
  for (brs_bound bound = 0; bound < BRS_BOUND_COUNT; bound++)
    body->bins[bound] = brs_tally_add(&world->bounds[bound], bound == BRS_TOP_SCALE ? body->scale : 0);
  brs_note_drawn_size(world, body);
  body->wheel_slot = BRS_NONE;
  brs_spatial_insert(&world->spatial, index, start_sweep(world, index, body), least_cell_for(world, body));
}

void brs_broadphase_move(brs_world *world, int index) {
  brs_body_record *body = brs_body_at(world, index);
  brs_spatial_move(&world->spatial, index, start_sweep(world, index, body), least_cell_for(world, body));
}

void brs_broadphase_remove(brs_world *world, int index) {
  const brs_body_record *body = brs_read_body(world, index);
  brs_spatial_remove(&world->spatial, index);
  if (body->wheel_slot != BRS_NONE)
    brs_list_remove(&world->wheel[body->wheel_slot], world->bodies.owner_links, index);
  for (brs_bound bound = 0; bound < BRS_BOUND_COUNT; bound++)
    brs_tally_remove(&world->bounds[bound], body->bins[bound]);
}

void brs_prefetch_for_push(const brs_world *world, int index) {
  brs_prefetch_body(world, index);
  brs_prefetch(&world->bodies.owner_links[index], 1);
  brs_prefetch(&world->bodies.stamps[index], 1);
  brs_spatial_prefetch(&world->spatial, index);
}

void brs_prefetch_neighbours(const brs_world *world, int index) {
  const brs_body_record *body = brs_body_at(world, index);
  const brs_link *links = world->bodies.owner_links;
  brs_spatial_prefetch_entry(&world->spatial, index);
  if (body->wheel_slot != BRS_NONE) {
    brs_prefetch(&links[brs_later(links[index].previous, 0)], 1);
    brs_prefetch(&links[brs_later(links[index].next, 0)], 1);
  }
  if (body->attached.count > 0)
    brs_prefetch(&brs_source_at(world, body->attached.first)->path, sizeof(brs_path));
}

void brs_broadphase_update(brs_world *world) {
  int64_t due = wheel_tick_at(world->now_us);
  for (world->wheel_tick = brs_later(world->wheel_tick, due - BRS_WHEEL_SLOTS); world->wheel_tick < due;) {
    const brs_list *ended = &world->wheel[++world->wheel_tick % BRS_WHEEL_SLOTS];
    int ahead = ended->first;
    for (int left = ended->count, lead = 0; left > 0; left--, lead--) {
      for (; lead < brs_earlier(left, BRS_LOOK_AHEAD); lead++, ahead = world->bodies.owner_links[ahead].next)
        brs_prefetch_for_push(world, ahead);
      brs_broadphase_move(world, ended->first);
    }
  }
}

// ---- Searches

int brs_find_in_ring(brs_world *world, brs_vec2 center, double inner, double outer, int *touching) {
  brs_broadphase_update(world);
  // A late front meets bodies where they were, which may be before their sweeps start.
  double slack = brs_min(brs_bound_on(world, BRS_TOP_SPEED) * brs_seconds(world->present_us - world->now_us),
                         brs_bound_on(world, BRS_LONGEST_WAY));
  brs_sort_item *found = world->found;
  int candidates = brs_spatial_query_ring(&world->spatial, center, inner - slack, outer + slack, found), count = 0;
  for (int i = 0; i < candidates; i++) {
    if (i + 2 * BRS_LOOK_AHEAD < candidates)
      brs_prefetch(course_of(world, found[i + 2 * BRS_LOOK_AHEAD].index), sizeof(brs_course));
    const brs_course *course = course_of(world, found[i].index);
    double seconds = brs_seconds(brs_later(world->now_us - course->start_us, 0));
    double travel = brs_motion_travel(&(brs_motion){.slowing = course->slowing}, seconds);
    brs_vec2 from = {course->x, course->y}, velocity = {course->velocity_x, course->velocity_y};
    double distance = brs_distance(brs_mul_add(from, velocity, travel), center);
    double speed = fabs(velocity.x) + fabs(velocity.y);
    double error = ROUNDING * (fabs(from.x) + fabs(from.y) + speed * travel + course->radius);
    double lately = speed * brs_seconds(BRS_FRONT_TICK_US) * (1 + ROUNDING), reach = course->radius - error;
    *touching += (int)(distance - reach < outer) & (int)(distance + reach > inner);
    found[count].index = found[i].index; // with no branch to mispredict
    count += (int)(distance - error <= outer) & (int)(distance + error + lately >= inner);
  }
  return count;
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

int brs_filter_bodies(const brs_world *world, const brs_box *area, unsigned kinds, brs_sort_item *found,
                      int candidates) {
  int count = 0;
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

int brs_find_bodies(const brs_world *world, const brs_box *area, unsigned kinds, brs_sort_item *found) {
  return brs_filter_bodies(world, area, kinds, found, find_candidates(world, area, kinds, found));
}
