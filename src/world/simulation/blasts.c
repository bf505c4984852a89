#include "world/simulation/blasts.h"

#include "assets/script/measure.h"
#include "world/broadphase.h"
#include "world/simulation/dynamics.h"

// ---- Spreading

static bool is_crossed(const brs_front *front, const brs_body_record *body, int64_t last_tick_us, int64_t now_us) {
  if (body->driven || body->landed || body->born_us > now_us || brs_was_hit(&body->hits, front->serial))
    return false;
  if (brs_distance(brs_body_position(body, now_us), front->position) > brs_front_radius(front, now_us))
    return false;
  // Another push since the last tick blurs where the body was then. Where a second hit is ruled out, allow for that.
  int64_t outside_us = brs_can_remember(&body->hits, front->serial) ? last_tick_us - BRS_FRONT_TICK_US : last_tick_us;
  return outside_us <= front->start_us ||
         brs_distance(brs_body_position(body, last_tick_us), front->position) > brs_front_radius(front, outside_us);
}

static void push_bodies(brs_world *world, const brs_front *front) {
  int64_t now_us = world->now_us;
  int64_t last_tick_us = now_us - 1 - (now_us - 1 - front->start_us) % BRS_FRONT_TICK_US;
  double inner = brs_front_radius(front, last_tick_us - BRS_FRONT_TICK_US);
  int candidates = brs_find_in_ring(world, front->position, inner, brs_front_radius(front, now_us)), count = 0;
  for (int i = 0; i < candidates; i++) {
    const brs_body_record *body = brs_body_at(world, world->found[i].index);
    if (i + BRS_LOOK_AHEAD < candidates)
      brs_prefetch_body(world, world->found[i + BRS_LOOK_AHEAD].index);
    if (is_crossed(front, body, last_tick_us, now_us))
      world->found[count++] = (brs_sort_item){body->serial, world->found[i].index};
  }
  brs_sort(world->found, count); // the index's own order does not survive a save
  for (int i = 0; i < count; i++) {
    brs_body_record *body = brs_body_at(world, world->found[i].index);
    brs_record_hit(&body->hits, front->serial);
    brs_vec2 impulse = brs_front_impulse(front, brs_body_position(body, now_us), body->seed);
    if (impulse.x != 0 || impulse.y != 0)
      brs_push_body(world, world->found[i].index, impulse);
  }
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

void brs_front_wake(brs_world *world, int index) {
  const brs_front *front = brs_front_at(world, index);
  push_bodies(world, front);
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
  if (pool->queues[BRS_SPREADING].count + pool->queues[BRS_SPENT].count == pool->capacity)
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
