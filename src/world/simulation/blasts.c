#include "world/simulation/blasts.h"

#include "assets/script/measure.h"
#include "world/broadphase.h"
#include "world/simulation/dynamics.h"

// ---- Spreading

// A front that lasts longer than this is charged as a heavy effect's is.
#define USUAL_FRONT_US (2 * BRS_SECOND)

// Where a front is on one tick.
typedef struct ring {
  int64_t now_us, last_tick_us;
  double radius;
  double last, second_last; // its radius one and two ticks ago; below 0 before it set out
} ring;

static ring ring_of(const brs_front *front, int64_t now_us) {
  int64_t last_us = now_us - 1 - (now_us - 1 - front->start_us) % BRS_FRONT_TICK_US;
  int64_t second_last_us = last_us - BRS_FRONT_TICK_US;
  return (ring){now_us, last_us, brs_front_radius(front, now_us),
                last_us > front->start_us ? brs_front_radius(front, last_us) : -1,
                second_last_us > front->start_us ? brs_front_radius(front, second_last_us) : -1};
}

// Of a body that is now inside.
static bool is_crossed(const brs_front *front, const ring *at, const brs_body_record *body) {
  // Another push since the last tick blurs where the body was then. Where a second hit is ruled out, allow for that.
  double outside = brs_can_remember(&body->hits, front->serial) ? at->second_last : at->last;
  return brs_distance(brs_body_position(body, at->last_tick_us), front->position) > outside &&
         !brs_was_hit(&body->hits, front->serial);
}

// Fills world->found with the bodies that it has crossed, and adds to `touching` those that any search would find.
static int find_crossed(brs_world *world, const brs_front *front, int *touching) {
  ring at = ring_of(front, world->now_us);
  int candidates = brs_find_in_ring(world, front->position, at.second_last, at.radius, touching), count = 0;
  for (int i = 0; i < candidates && i < BRS_LOOK_AHEAD; i++)
    brs_prefetch_motion(world, world->found[i].index);
  for (int i = 0; i < candidates; i++) {
    const brs_body_record *body = brs_read_body(world, world->found[i].index);
    if (i + BRS_LOOK_AHEAD < candidates)
      brs_prefetch_motion(world, world->found[i + BRS_LOOK_AHEAD].index);
    if (body->born_us > at.now_us)
      continue;
    double distance = brs_distance(brs_body_position(body, at.now_us), front->position);
    if (distance > at.radius || body->driven || body->landed || !is_crossed(front, &at, body))
      continue;
    brs_prefetch_for_push(world, world->found[i].index);
    world->found[count++].index = world->found[i].index;
  }
  for (int i = 0; i < count; i++)
    world->found[i].key = brs_read_body(world, world->found[i].index)->serial;
  brs_sort(world->found, count); // the index's own order does not survive a save
  return count;
}

// Returns the work that took.
static double push_bodies(brs_world *world, const brs_front *front) {
  int touching = 0, count = find_crossed(world, front, &touching);
  double work = 1 + BRS_LOOK_WORK * touching;
  for (int i = 0; i < count; i++) {
    if (i + BRS_LOOK_AHEAD / 2 < count)
      brs_prefetch_neighbours(world, world->found[i + BRS_LOOK_AHEAD / 2].index);
    brs_body_record *body = brs_body_at(world, world->found[i].index);
    work += 1 + body->attached.count + brs_contact_work(world, body->kind);
    brs_record_hit(&body->hits, front->serial);
    brs_vec2 impulse = brs_front_impulse(front, brs_body_position(body, world->now_us), body->seed);
    if (impulse.x != 0 || impulse.y != 0)
      brs_push_body(world, world->found[i].index, impulse);
  }
  return work;
}

// With no work left, it passes over what it crosses on this tick. What a search wades through cannot be counted alike
// in every world, so the fronts that could make that matter, the many and the slow, are charged for every body.
static void tick(brs_world *world, const brs_front *front) {
  const brs_effect *heavy = brs_heavy_effect(world, brs_source_find(world, front->owner));
  bool is_slow = front->effect && world->now_us - front->start_us > USUAL_FRONT_US;
  brs_account account = heavy ? BRS_HEAVY_ACCOUNT : BRS_BLAST_ACCOUNT;
  double search = heavy || is_slow ? BRS_LOOK_WORK * brs_pool_count(&world->bodies) : 0;
  if (brs_work_left(world, account) > 0)
    brs_charge(world, account, search + push_bodies(world, front));
  else
    brs_note_thinning(world, heavy ? heavy : front->effect, 1);
}

static void schedule_tick(brs_world *world, int index) {
  int64_t tick_us = brs_earlier(world->now_us + BRS_FRONT_TICK_US, brs_front_at(world, index)->end_us);
  brs_timer_set(&world->timers, BRS_TIMER_FRONT, index, tick_us, BRS_RANK_LAST);
}

static void spend(brs_world *world, int index) {
  brs_timer_cancel(&world->timers, BRS_TIMER_FRONT, index);
  brs_pool_requeue(&world->fronts, index, BRS_SPENT);
  int owner = brs_source_find(world, brs_front_at(world, index)->owner);
  if (owner != BRS_NONE)
    brs_source_release(world, owner);
}

void brs_remove_front(brs_world *world, int index) {
  spend(world, index);
  brs_pool_give_back(&world->fronts, index);
}

void brs_front_wake(brs_world *world, int index) {
  const brs_front *front = brs_front_at(world, index);
  tick(world, front);
  if (world->now_us < front->end_us)
    schedule_tick(world, index);
  else
    spend(world, index);
}

// This waits for the start of a step, so that a probe still finds the fronts that came and went within the last one.
void brs_forget_old_fronts(brs_world *world) {
  const brs_list *spent = &world->fronts.queues[BRS_SPENT];
  while (spent->count > 0 && brs_front_at(world, spent->first)->end_us + BRS_SPENT_FRONT_US < world->now_us)
    brs_pool_give_back(&world->fronts, spent->first);
}

// ---- Starting

static void make_room(brs_world *world) {
  brs_pool *pool = &world->fronts;
  if (pool->queues[BRS_SPREADING].count == pool->capacity) {
    world->evicted++;
    spend(world, pool->queues[BRS_SPREADING].first);
  }
  if (brs_pool_count(pool) < pool->capacity)
    return;
  const brs_front *oldest = brs_front_at(world, pool->queues[BRS_SPENT].first);
  int64_t spent_us = brs_earlier(brs_later(oldest->end_us, oldest->known_us), world->present_us);
  if (spent_us > world->step_start_us || oldest->known_us >= world->step_start_us) {
    world->unfelt_fronts++;
    world->unfelt_us = brs_later(world->unfelt_us, spent_us);
  }
  brs_pool_give_back(pool, pool->queues[BRS_SPENT].first);
}

void brs_start_front(brs_world *world, brs_front front, double crossing_ms, brs_event event) {
  make_room(world);
  front.serial = ++world->last_front;
  front.start_us = world->now_us;
  front.end_us = world->now_us + brs_us_from_ms(crossing_ms);
  front.known_us = world->present_us;
  int index = brs_pool_take(&world->fronts, BRS_SPREADING);
  *brs_front_at(world, index) = front;
  schedule_tick(world, index);

  event.position = front.position;
  event.strength = front.force;
  event.radius = front.reach;
  event.duration_us = front.end_us - front.start_us;
  brs_raise_event(world, event);
}

void brs_fire_shockwave(brs_world *world, const brs_firing *firing) {
  if (world->fronts.queues[BRS_SPREADING].count > world->fronts.capacity / 2 &&
      brs_heavy_effect(world, firing->source)) {
    brs_turn_away(world, firing->source);
    return;
  }
  const brs_shockwave *shockwave = firing->step->shockwave;
  brs_source *source = brs_source_at(world, firing->source);
  double scale = firing->frame.scale, reach = brs_shockwave_reach(shockwave);
  brs_front front = {
      .position = firing->frame.origin,
      .force = shockwave->force * scale,
      .reach = reach * scale,
      .randomness = shockwave->randomness,
      .seed = firing->seed,
      .owner = brs_source_id_of(world, firing->source),
      .effect = firing->effect,
      .step = firing->step_ref,
      .scale = scale,
      .tint = brs_color_mul(firing->tint, source->tint),
      .style = brs_make_style(world, firing->source, firing->tint),
      .ramp = firing->ramp,
  };
  source->references++;
  brs_start_front(world, front, brs_front_ms(reach, shockwave->speed),
                  brs_source_event(world, firing->source, BRS_EVENT_BLAST));
}
