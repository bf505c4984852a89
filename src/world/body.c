#include "world/body.h"

#include "world/pods.h"
#include "world/whereabouts.h"

brs_wreck brs_make_wreck(const brs_world *world, brs_body_kind kind, uint32_t seed) {
  return (brs_wreck){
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
  const brs_wreck *wreck = brs_wreck_at(world, index);
  brs_timer_set(&world->timers, BRS_TIMER_BODY, index, brs_earlier(wreck->end_us, brs_pod_next_tick_us(world, wreck)),
                BRS_RANK_FIRST);
}

void brs_wreck_refile(brs_world *world, int index) {
  brs_wreck_unindex(world, index);
  brs_wreck_index(world, index);
  schedule(world, index);
}

void brs_wreck_remove(brs_world *world, int index) {
  brs_wreck *wreck = brs_wreck_at(world, index);
  world->shard_count -= wreck->kind == BRS_SHARD;
  brs_riders_dismiss(world, &wreck->riders);
  brs_wreck_unindex(world, index);
  brs_timer_cancel(&world->timers, BRS_TIMER_BODY, index);
  brs_pool_give_back(&world->bodies, index);
}

void brs_wreck_wake(brs_world *world, int index) {
  const brs_wreck *wreck = brs_wreck_at(world, index);
  if (world->now_us >= wreck->end_us)
    brs_wreck_remove(world, index);
  else if (!brs_is_flying_pod(wreck) || !brs_steer_pod(world, index))
    schedule(world, index);
}

static void make_room(brs_world *world, int queue, int limit) {
  brs_pool *pool = &world->bodies;
  if (pool->queues[queue].count < limit)
    return;
  if (pool->queues[queue + 1].count == brs_fading_room(limit))
    brs_wreck_remove(world, pool->queues[queue + 1].first);
  int oldest = pool->queues[queue].first;
  world->evicted++;
  brs_pool_requeue(pool, oldest, queue + 1);
  brs_wreck_fade(world, oldest, BRS_EVICTION_US);
}

int brs_wreck_add(brs_world *world, const brs_wreck *wreck) {
  int queue = brs_body_queue(wreck->kind);
  make_room(world, queue, brs_body_limit(&world->def, queue));
  int index = brs_pool_take(&world->bodies, queue);
  brs_wreck *added = brs_wreck_at(world, index);
  *added = *wreck;
  added->serial = ++world->last_serial;
  added->motion.slowing = brs_slowing_of(wreck->drag);
  world->shard_count += wreck->kind == BRS_SHARD;
  brs_wreck_index(world, index);
  schedule(world, index);
  return index;
}

void brs_wreck_set_motion(brs_world *world, int index, int64_t time_us, brs_pose pose) {
  brs_wreck *wreck = brs_wreck_at(world, index);
  wreck->motion = (brs_motion){time_us, pose, brs_slowing_of(wreck->drag)};
  brs_wreck_refile(world, index);
  brs_riders_jump(world, &wreck->riders, wreck->motion);
}

void brs_wreck_push(brs_world *world, int index, brs_vec2 impulse) {
  const brs_wreck *wreck = brs_wreck_at(world, index);
  int64_t time_us = brs_later(world->now_us, wreck->motion.start_us);
  brs_pose pose = brs_wreck_pose(wreck, time_us);
  brs_vec2 kick = brs_mul(impulse, 1 / wreck->mass);
  pose.velocity.x = brs_clamp(pose.velocity.x + kick.x, -BRS_FARTHEST, BRS_FARTHEST);
  pose.velocity.y = brs_clamp(pose.velocity.y + kick.y, -BRS_FARTHEST, BRS_FARTHEST);
  if (wreck->aligned) {
    pose.angle = brs_heading_along(pose.velocity, pose.angle);
  } else { // no push is quite on centre
    const double lever = 0.1, fastest_spin = 12;
    double spin = brs_min(lever * brs_length(kick) / wreck->radius, fastest_spin);
    pose.spin += spin * brs_random_signed(wreck->seed, (uint32_t)(time_us - wreck->born_us));
  }
  brs_wreck_set_motion(world, index, time_us, pose);
}

static double fade_out(const brs_wreck *wreck, int64_t time_us) {
  if (time_us <= wreck->fade_us)
    return 1;
  return time_us >= wreck->end_us ? 0 : (double)(wreck->end_us - time_us) / (double)(wreck->end_us - wreck->fade_us);
}

void brs_wreck_fade(brs_world *world, int index, int64_t duration_us) {
  brs_wreck *wreck = brs_wreck_at(world, index);
  int64_t end_us = world->now_us + duration_us;
  if (end_us >= wreck->end_us) { // it goes sooner by itself
    wreck->fade_us = brs_earlier(wreck->fade_us, world->now_us);
    return;
  }
  // A fade that has begun goes on from where it is.
  wreck->fade_us = end_us - (int64_t)((double)duration_us / brs_max(fade_out(wreck, world->now_us), 0.01));
  wreck->end_us = end_us;
  brs_wreck_refile(world, index);
}

double brs_wreck_opacity(const brs_wreck *wreck, int64_t time_us) {
  double age_us = (double)(time_us - wreck->born_us);
  return (wreck->fade_in_us > 0 ? brs_smoothstep(0, (double)wreck->fade_in_us, age_us) : 1) * fade_out(wreck, time_us);
}

const brs_breakable *brs_wreck_breakable(const brs_wreck *wreck) {
  if (!(wreck->kind & (BRS_SHARD | BRS_HULK)) || wreck->breakable >= wreck->hull->data->breakables.count)
    return NULL;
  const brs_breakable *breakable = &wreck->hull->data->breakables.items[wreck->breakable];
  return breakable->image && wreck->shard < breakable->shard_count ? breakable : NULL;
}

const brs_footprint *brs_wreck_patch(const brs_wreck *wreck) {
  const brs_breakable *breakable = brs_wreck_breakable(wreck);
  return !breakable ? NULL : wreck->shard == BRS_NONE ? &breakable->whole : &breakable->shards[wreck->shard];
}

static bool touches(const brs_wreck *wreck, int64_t time_us, brs_box area) {
  brs_vec2 position = brs_wreck_position(wreck, time_us);
  brs_vec2 nearest = {brs_clamp(position.x, area.min.x, area.max.x), brs_clamp(position.y, area.min.y, area.max.y)};
  brs_vec2 gap = brs_sub(position, nearest);
  return brs_dot(gap, gap) <= wreck->radius * wreck->radius;
}

// Hulks and pods are few, so a search for them alone need not wade through debris.
static int find_candidates(const brs_world *world, const brs_box *area, unsigned kinds) {
  if (area)
    return brs_spatial_query(&world->spatial, *area, world->found);
  int count = 0;
  for (int queue = kinds & (BRS_SHARD | BRS_DEBRIS) ? BRS_SCRAP : BRS_HULKS; queue < BRS_BODY_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->bodies, queue) {
      world->found[count++] = index;
    }
  return count;
}

#define KIND_BITS 4
_Static_assert(BRS_ALL_BODIES < 1 << KIND_BITS, "a kind must fit under the serial");

int brs_gather_wrecks(const brs_world *world, const brs_box *area, unsigned kinds) {
  int candidates = find_candidates(world, area, kinds), count = 0;
  for (int i = 0; i < candidates; i++) {
    const brs_wreck *wreck = brs_wreck_at(world, world->found[i]);
    if (i + BRS_LOOK_AHEAD < candidates)
      brs_prefetch_wreck(world, world->found[i + BRS_LOOK_AHEAD]);
    if ((wreck->kind & kinds) && (!area || touches(wreck, world->now_us, *area)))
      world->sorted[count++] = (brs_sort_item){wreck->serial << KIND_BITS | wreck->kind, world->found[i]};
  }
  brs_sort(world->sorted, count);
  return count;
}
