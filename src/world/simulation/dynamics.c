#include "world/simulation/dynamics.h"

#include "world/broadphase.h"
#include "world/contact.h"
#include "world/damage.h"
#include "world/holdings.h"
#include "world/parts.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/tasks.h"

#define ORPHAN_LIFE_MS 4000 // of wreckage that is made after its hull or effect was unloaded

// When a body next looks for somewhere to land: BRS_NEVER for all but a flying pod with a surface to look for or a turn
// to end.
static int64_t next_pod_tick_us(const brs_world *world, const brs_body_record *body) {
  if (!brs_is_flying_pod(body) || (world->surface_count == 0 && body->motion.pose.spin == 0))
    return BRS_NEVER;
  int64_t after_us = brs_later(world->now_us, body->motion.start_us);
  return after_us + BRS_POD_TICK_US - (after_us - body->born_us) % BRS_POD_TICK_US;
}

void brs_schedule_body(brs_world *world, int index) {
  const brs_body_record *body = brs_body_at(world, index);
  int64_t tick_us = brs_earlier(next_pod_tick_us(world, body), brs_next_contact_us(world, body));
  brs_timer_set(&world->timers, BRS_TIMER_BODY, index, brs_earlier(body->end_us, tick_us), BRS_RANK_FIRST);
}

static void note_move(brs_world *world, int index) {
  brs_forget_ray_targets(world);
  brs_broadphase_move(world, index);
}

void brs_update_body(brs_world *world, int index) {
  note_move(world, index);
  brs_schedule_body(world, index);
}

void brs_remove_body(brs_world *world, int index) {
  brs_body_record *body = brs_body_at(world, index);
  world->shard_count -= body->kind == BRS_SHARD;
  brs_damage_release(world, body->damage);
  brs_detach_all(world, &body->attached);
  brs_broadphase_remove(world, index);
  brs_timer_cancel(&world->timers, BRS_TIMER_BODY, index);
  brs_pool_give_back(&world->bodies, index);
}

// What the host is driving goes last.
static int rank_of(const void *world, int index) {
  return brs_read_body(world, index)->driven ? BRS_HIGHEST_RANK : 0;
}

static void make_room(brs_world *world, int queue, int limit) {
  brs_pool *pool = &world->bodies;
  if (pool->queues[queue].count < limit)
    return;
  if (pool->queues[queue + 1].count == brs_fading_room(limit))
    brs_remove_body(world, pool->queues[queue + 1].first);
  int oldest = brs_pool_least(pool, queue, rank_of, world);
  world->evicted++;
  brs_pool_requeue(pool, oldest, queue + 1);
  brs_fade_body(world, oldest, BRS_EVICTION_US);
}

int brs_add_body(brs_world *world, const brs_body_record *body) {
  int queue = brs_body_queue(body->kind);
  brs_damage_retain(world, body->damage);
  make_room(world, queue, brs_body_limit(&world->def, queue));
  if (body->kind == BRS_HULK)
    brs_forget_ray_targets(world);
  int index = brs_pool_take(&world->bodies, queue);
  brs_body_record *added = brs_body_at(world, index);
  *added = *body;
  if (brs_is_orphan(added) && added->end_us > world->now_us + brs_us_from_ms(ORPHAN_LIFE_MS))
    brs_set_life(world, added, ORPHAN_LIFE_MS, 0.25);
  added->serial = ++world->last_serial;
  added->motion.slowing = brs_slowing_of(body->drag);
  world->shard_count += body->kind == BRS_SHARD;
  brs_broadphase_insert(world, index);
  brs_schedule_body(world, index);
  return index;
}

static void start_motion(brs_world *world, int index, int64_t time_us, brs_pose pose) {
  brs_body_record *body = brs_body_at(world, index);
  body->motion = (brs_motion){time_us, pose, brs_slowing_of(body->drag)};
  note_move(world, index);
  brs_jump_attached(world, &body->attached, body->motion);
}

void brs_set_body_motion(brs_world *world, int index, int64_t time_us, brs_pose pose) {
  start_motion(world, index, time_us, pose);
  brs_schedule_body(world, index);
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
  start_motion(world, index, time_us, pose);
  if (body->kind == BRS_POD || brs_is_solid(world, body)) // any other has a timer only for its end
    brs_schedule_body(world, index);
}

void brs_fade_body(brs_world *world, int index, int64_t duration_us) {
  brs_body_record *body = brs_body_at(world, index);
  int64_t end_us = world->now_us + duration_us;
  if (end_us >= body->end_us) { // it goes sooner by itself
    body->fade_us = brs_earlier(body->fade_us, world->now_us);
    return;
  }
  // A fade that has begun goes on from where it is.
  body->fade_us = end_us - (int64_t)((double)duration_us / brs_max(brs_body_fade_out(body, world->now_us), 0.01));
  body->end_us = end_us;
  brs_update_body(world, index);
}

void brs_fade_orphans(brs_world *world) {
  world->unload_count = world->assets->unload_count;
  for (int queue = 0; queue < BRS_BODY_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->bodies, queue) {
      if (brs_is_orphan(brs_body_at(world, index)))
        brs_fade_body(world, index, BRS_EVICTION_US);
    }
  BRS_EACH_IN_QUEUE (index, world->sources, BRS_EFFECTS) {
    if (brs_is_wrecked_part(brs_source_at(world, index)) && brs_source_at(world, index)->hull->death.is_unloaded)
      brs_drop_part(world, index);
  }
}

void brs_set_life(const brs_world *world, brs_body_record *body, double life_ms, double fading) {
  body->end_us = world->now_us + brs_us_from_ms(life_ms);
  body->fade_us = world->now_us + brs_us_from_ms(life_ms * (1 - fading));
}

void brs_mount_on_body(brs_world *world, int parent, const brs_effect *effect, brs_frame place, int64_t stop_us,
                       int owner) {
  const brs_body_record *body = brs_body_at(world, parent);
  brs_source_id owner_id = brs_source_id_of(world, owner);
  int index = brs_source_create(world, false, body->motion);
  brs_source *child = brs_source_at(world, index);
  child->base = (brs_frame){.scale = body->scale, .mirrored = body->mirrored};
  child->place = place;
  child->team = body->tint;
  child->tint = brs_source_at(world, owner)->tint;
  child->has_layer = brs_source_at(world, owner)->has_layer;
  child->layer = brs_source_at(world, owner)->layer;
  child->tag = body->tag;
  child->effect = effect;
  child->seed = brs_derive(body->seed, (uint32_t)body->attached.count);
  child->start_us = world->now_us;
  child->stop_us = stop_us;
  brs_attach(world, index, BRS_PARENT_BODY, parent);
  brs_source_adopt(world, index, owner_id);
  brs_start_script(world, index);
  brs_source_release(world, index);
}
