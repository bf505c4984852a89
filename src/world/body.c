#include "world/body.h"

#include "world/broadphase.h"
#include "world/pods.h"

brs_body_record brs_make_body(const brs_world *world, brs_body_kind kind, uint32_t seed) {
  return (brs_body_record){
      .motion.start_us = world->now_us,
      .born_us = world->now_us,
      .kind = kind,
      .fade_us = BRS_NEVER,
      .end_us = BRS_NEVER,
      .seed = seed,
      .shard = BRS_NONE,
      .surface = BRS_NONE,
      .riders = BRS_EMPTY_LIST,
  };
}

static void schedule(brs_world *world, int index) {
  const brs_body_record *body = brs_body_at(world, index);
  brs_timer_set(&world->timers, BRS_TIMER_BODY, index, brs_earlier(body->end_us, brs_pod_next_tick_us(world, body)),
                BRS_RANK_FIRST);
}

void brs_update_body(brs_world *world, int index) {
  brs_broadphase_remove(world, index);
  brs_broadphase_insert(world, index);
  schedule(world, index);
}

void brs_remove_body(brs_world *world, int index) {
  brs_body_record *body = brs_body_at(world, index);
  world->shard_count -= body->kind == BRS_SHARD;
  brs_riders_dismiss(world, &body->riders);
  brs_broadphase_remove(world, index);
  brs_timer_cancel(&world->timers, BRS_TIMER_BODY, index);
  brs_pool_give_back(&world->bodies, index);
}

void brs_wake_body(brs_world *world, int index) {
  const brs_body_record *body = brs_body_at(world, index);
  if (world->now_us >= body->end_us)
    brs_remove_body(world, index);
  else if (!brs_is_flying_pod(body) || !brs_steer_pod(world, index))
    schedule(world, index);
}

static void make_room(brs_world *world, int queue, int limit) {
  brs_pool *pool = &world->bodies;
  if (pool->queues[queue].count < limit)
    return;
  if (pool->queues[queue + 1].count == brs_fading_room(limit))
    brs_remove_body(world, pool->queues[queue + 1].first);
  int oldest = pool->queues[queue].first;
  world->evicted++;
  brs_pool_requeue(pool, oldest, queue + 1);
  brs_fade_body(world, oldest, BRS_EVICTION_US);
}

int brs_add_body(brs_world *world, const brs_body_record *body) {
  int queue = brs_body_queue(body->kind);
  make_room(world, queue, brs_body_limit(&world->def, queue));
  int index = brs_pool_take(&world->bodies, queue);
  brs_body_record *added = brs_body_at(world, index);
  *added = *body;
  added->serial = ++world->last_serial;
  added->motion.slowing = brs_slowing_of(body->drag);
  world->shard_count += body->kind == BRS_SHARD;
  brs_broadphase_insert(world, index);
  schedule(world, index);
  return index;
}

void brs_set_body_motion(brs_world *world, int index, int64_t time_us, brs_pose pose) {
  brs_body_record *body = brs_body_at(world, index);
  body->motion = (brs_motion){time_us, pose, brs_slowing_of(body->drag)};
  brs_update_body(world, index);
  brs_riders_jump(world, &body->riders, body->motion);
}

void brs_push_body(brs_world *world, int index, brs_vec2 impulse) {
  const brs_body_record *body = brs_body_at(world, index);
  int64_t time_us = brs_later(world->now_us, body->motion.start_us);
  brs_pose pose = brs_body_pose(body, time_us);
  brs_vec2 kick = brs_mul(impulse, 1 / body->mass);
  pose.velocity.x = brs_clamp(pose.velocity.x + kick.x, -BRS_FARTHEST, BRS_FARTHEST);
  pose.velocity.y = brs_clamp(pose.velocity.y + kick.y, -BRS_FARTHEST, BRS_FARTHEST);
  if (body->aligned) {
    pose.angle = brs_heading_along(pose.velocity, pose.angle);
  } else { // no push is quite on centre
    const double lever = 0.1, fastest_spin = 12;
    double spin = brs_min(lever * brs_length(kick) / body->radius, fastest_spin);
    pose.spin += spin * brs_random_signed(body->seed, (uint32_t)(time_us - body->born_us));
  }
  brs_set_body_motion(world, index, time_us, pose);
}

static double fade_out(const brs_body_record *body, int64_t time_us) {
  if (time_us <= body->fade_us)
    return 1;
  return time_us >= body->end_us ? 0 : (double)(body->end_us - time_us) / (double)(body->end_us - body->fade_us);
}

void brs_fade_body(brs_world *world, int index, int64_t duration_us) {
  brs_body_record *body = brs_body_at(world, index);
  int64_t end_us = world->now_us + duration_us;
  if (end_us >= body->end_us) { // it goes sooner by itself
    body->fade_us = brs_earlier(body->fade_us, world->now_us);
    return;
  }
  // A fade that has begun goes on from where it is.
  body->fade_us = end_us - (int64_t)((double)duration_us / brs_max(fade_out(body, world->now_us), 0.01));
  body->end_us = end_us;
  brs_update_body(world, index);
}

double brs_body_opacity(const brs_body_record *body, int64_t time_us) {
  double age_us = (double)(time_us - body->born_us);
  return (body->fade_in_us > 0 ? brs_smoothstep(0, (double)body->fade_in_us, age_us) : 1) * fade_out(body, time_us);
}

const brs_breakable *brs_body_breakable(const brs_body_record *body) {
  if (!(body->kind & (BRS_SHARD | BRS_HULK)) || body->breakable >= body->hull->data->breakables.count)
    return NULL;
  const brs_breakable *breakable = &body->hull->data->breakables.items[body->breakable];
  return breakable->image && body->shard < breakable->shard_count ? breakable : NULL;
}

const brs_footprint *brs_body_footprint(const brs_body_record *body) {
  const brs_breakable *breakable = brs_body_breakable(body);
  return !breakable ? NULL : body->shard == BRS_NONE ? &breakable->whole : &breakable->shards[body->shard];
}
