#include "world/simulation/clock.h"

#include "world/broadphase.h"
#include "world/simulation/blasts.h"
#include "world/simulation/breakup.h"
#include "world/simulation/collisions.h"
#include "world/simulation/dynamics.h"
#include "world/simulation/emitters.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/pods.h"
#include "world/simulation/scheduler.h"
#include "world/simulation/tasks.h"

static void wake_source(brs_world *world, int index) {
  brs_source *source = brs_source_at(world, index);
  if (!source->is_ship || source->broken || source->fade_us != BRS_NEVER) {
    brs_source_finish(world, index);
    return;
  }
  source->references++; // its script has run out with no breakup, but a ship must die
  world->running_source = index;
  brs_break_up(world, index, source->seed);
  world->running_source = BRS_NONE;
  brs_source_release(world, index);
}

static bool afford_tick(brs_world *world, const brs_body_record *body) {
  if (brs_work_left(world, BRS_CONTACT_ACCOUNT) <= 0)
    return false;
  double search =
      brs_is_flying_pod(body) ? BRS_SURFACE_WORK * world->surface_count / 4 : brs_contact_work(world, body->kind);
  brs_charge(world, BRS_CONTACT_ACCOUNT, 1 + 2 * search);
  return true;
}

// A solid body that the world cannot follow stops, so that it goes through no wall. A pod fades out.
static void give_up(brs_world *world, int index) {
  const brs_body_record *body = brs_body_at(world, index);
  brs_note_thinning(world, body->effect || !body->hull ? body->effect : &body->hull->death, 1);
  brs_pose pose = brs_body_pose(body, world->now_us);
  if (brs_is_flying_pod(body)) {
    brs_fade_body(world, index, BRS_EVICTION_US);
    brs_timer_set(&world->timers, BRS_TIMER_BODY, index, body->end_us, BRS_RANK_FIRST);
  } else {
    brs_set_body_motion(world, index, world->now_us, (brs_pose){.position = pose.position, .angle = pose.angle});
  }
}

static void wake_body(brs_world *world, int index) {
  const brs_body_record *body = brs_body_at(world, index);
  if (world->now_us >= body->end_us)
    brs_remove_body(world, index);
  else if (!afford_tick(world, body))
    give_up(world, index);
  else if (!(brs_is_flying_pod(body) ? brs_steer_pod : brs_bounce_body)(world, index))
    brs_schedule_body(world, index);
}

void brs_run_until(brs_world *world, int64_t time_us) {
  static void (*const wake[BRS_TIMER_KINDS])(brs_world *, int) = {
      [BRS_TIMER_TASK] = brs_task_wake, [BRS_TIMER_SOURCE] = wake_source,   [BRS_TIMER_EMISSION] = brs_emission_end,
      [BRS_TIMER_BODY] = wake_body,     [BRS_TIMER_FRONT] = brs_front_wake,
  };
  for (brs_timer timer; brs_timers_pop(&world->timers, time_us, &timer);) {
    world->now_us = timer.time_us;
    world->present_us = brs_later(world->present_us, timer.time_us);
    brs_forget_ray_targets(world);
    wake[timer.kind](world, timer.index);
  }
  world->now_us = world->present_us = time_us;
  brs_broadphase_update(world);
}

void brs_world_catch_up(brs_world *world) {
  brs_run_until(world, world->present_us);
}

static void restart_script(brs_world *world, int index) {
  brs_source_at(world, index)->references++;
  brs_drop_tasks(world, index);
  brs_drop_emissions(world, index);
  brs_start_script(world, index);
  brs_source_release(world, index);
}

static void replay(brs_world *world) {
  world->replaying = true;
  brs_world_catch_up(world);
  world->replaying = false;
}

void brs_replay_source(brs_world *world, int index) {
  restart_script(world, index);
  replay(world);
}

void brs_follow_reload(brs_world *world) {
  world->reload_revision = world->assets->reload_revision;
  brs_pool_rerank(&world->sources);
  brs_pool_rerank(&world->emissions);
  for (int queue = 0; queue < BRS_BODY_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->bodies, queue) {
      brs_rebind_body(brs_body_at(world, index));
    }
  for (int queue = BRS_DYING_SHIPS; queue <= BRS_EFFECTS; queue++)
    BRS_EACH_IN_QUEUE (index, world->sources, queue) {
      restart_script(world, index);
    }
  replay(world);
}
