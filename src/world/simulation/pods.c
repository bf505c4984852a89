#include "world/simulation/pods.h"

#include "world/simulation/dynamics.h"
#include "world/simulation/lifetime.h"

#include <string.h>

#define TURN_RATE 3.5 // radians a second
#define AGILITY 0.12  // the share of the way to the velocity that it wants which a pod goes in a tick
#define UPRIGHT 0.02  // radians
#define FADING 0.1    // the share of its life

enum { ASK_STRAY, ASK_SPEED, ASK_LIFE };

static brs_pose launch_pose(const brs_firing *firing, uint32_t seed, double speed) {
  brs_vec2 position = firing->frame.origin, outward = brs_sub(position, firing->pose.position);
  bool is_central = brs_length(outward) < firing->frame.scale;
  double stray = is_central ? BRS_PI : firing->step->pods->spread / 2 * BRS_DEGREE;
  double heading = brs_atan2(outward.y, outward.x) + stray * brs_random_signed(seed, ASK_STRAY);
  brs_vec2 velocity = brs_add(brs_velocity_at(firing->pose, position), brs_launch(heading, speed));
  return (brs_pose){position, brs_heading_along(velocity, heading), velocity, 0};
}

static double life_ms_of(const brs_pods *pods, uint32_t seed) {
  return brs_pick(pods->life_ms, brs_random(seed, ASK_LIFE));
}

void brs_launch_pods(brs_world *world, const brs_firing *firing) {
  const brs_pods *pods = firing->step->pods;
  const brs_source *source = brs_source_at(world, firing->source);
  int count = brs_afford(world, firing->source, (int)pods->count, pods->trail ? 2 * BRS_BODY_WORK : BRS_BODY_WORK);
  for (uint32_t i = 0; i < (uint32_t)count; i++) {
    uint32_t seed = brs_derive(firing->seed, i);
    brs_body_record pod = brs_make_body(world, BRS_POD, seed);
    pod.scale = firing->frame.scale;
    pod.cruising = brs_pick(pods->speed, brs_random(seed, ASK_SPEED)) * pod.scale;
    pod.motion.pose = launch_pose(firing, seed, pod.cruising);
    pod.aligned = true;
    pod.mirrored = world->def.y_up;
    pod.radius = pods->size / 2 * pod.scale;
    pod.mass = pods->mass;
    pod.tag = source->tag;
    pod.tint = brs_color_mul(source->team, firing->tint);
    pod.style = brs_make_style(world, firing->source, pod.tint);
    pod.hull = source->hull;
    pod.effect = firing->effect;
    pod.step = firing->step_ref;
    brs_set_life(world, &pod, life_ms_of(pods, seed), FADING);
    int index = brs_add_body(world, &pod);

    brs_event event = brs_source_event(world, firing->source, BRS_EVENT_POD);
    event.position = pod.motion.pose.position;
    event.body = brs_body_handle(world, index);
    brs_raise_event(world, event);
    if (pods->trail) {
      brs_frame tail = {{pod.mirrored ? pods->size / 2 : -pods->size / 2, 0}, pod.mirrored ? BRS_PI : 0, 1, false};
      brs_mount_on_body(world, index, pods->trail, tail, pod.fade_us, firing->source);
    }
  }
}

// ---- Landing

static brs_pose standing_pose(const brs_body_record *pod, brs_circle surface, double up) {
  return (brs_pose){.position = brs_add(surface.center, brs_launch(up, surface.radius + pod->radius)), .angle = up};
}

static void land(brs_world *world, int index, double up) {
  brs_body_record *pod = brs_body_at(world, index);
  pod->landed = true;
  if (world->now_us < pod->fade_us)
    pod->fade_us = pod->end_us = BRS_NEVER;
  brs_detach_all(world, &pod->attached);
  brs_set_body_motion(world, index, world->now_us, standing_pose(pod, world->surfaces[pod->surface], up));
  brs_raise_event(world, (brs_event){.kind = BRS_EVENT_POD_LANDED,
                                     .position = pod->motion.pose.position,
                                     .tag = pod->tag,
                                     .body = brs_body_handle(world, index)});
}

// Turns its feet to the surface, and comes down no faster than leaves time for the turn.
static void approach(brs_world *world, int index, brs_pose pose) {
  const brs_body_record *pod = brs_body_at(world, index);
  brs_circle surface = world->surfaces[pod->surface];
  brs_vec2 from_center = brs_sub(pose.position, surface.center);
  double up = brs_heading_along(from_center, pose.angle);
  double height = brs_length(from_center) - surface.radius - pod->radius;
  double turn = brs_wrap_angle(up - pose.angle);
  if (height <= 0 && fabs(turn) < UPRIGHT) {
    land(world, index, up);
    return;
  }
  const double least_seconds = 0.5, touchdown = 1.5 * pod->radius; // the speed at which it meets the ground
  double descent = brs_min(height / (fabs(turn) / TURN_RATE + least_seconds), pod->cruising) + touchdown;
  pose.velocity = brs_mul_add(pose.velocity, brs_sub(brs_launch(up, -descent), pose.velocity), AGILITY);
  pose.spin = brs_clamp(turn / brs_seconds(BRS_POD_TICK_US), -TURN_RATE, TURN_RATE);
  if (height < 0) { // down before it is upright: it turns where it is
    pose.position = brs_add(pose.position, brs_launch(up, -height));
    pose.velocity = brs_launch(up, -touchdown / 100);
  }
  brs_set_body_motion(world, index, world->now_us, pose);
}

bool brs_steer_pod(brs_world *world, int index) {
  brs_body_record *pod = brs_body_at(world, index);
  const brs_step *step = brs_find_step(pod->effect, pod->step, BRS_SECTION_PODS);
  brs_pose pose = brs_body_pose(pod, world->now_us);
  double range = step ? step->pods->landing_range * pod->scale : 0;
  bool was_approaching = pod->surface != BRS_NONE || pose.spin != 0;
  pod->surface = range > 0 ? brs_nearest_surface(pose.position, world->surfaces, world->surface_count, range) : -1;
  if (pod->surface != BRS_NONE) {
    approach(world, index, pose);
  } else if (was_approaching) { // the surface has gone, or a blast has thrown it clear
    pose.spin = 0;
    pose.angle = brs_heading_along(pose.velocity, pose.angle);
    brs_set_body_motion(world, index, world->now_us, pose);
  }
  return pod->surface != BRS_NONE || was_approaching;
}

void brs_take_off(const brs_world *world, brs_body_record *body) {
  body->landed = false;
  body->surface = BRS_NONE;
  if (body->kind != BRS_POD || body->end_us != BRS_NEVER)
    return;
  const brs_step *step = brs_find_step(body->effect, body->step, BRS_SECTION_PODS);
  brs_set_life(world, body, step ? life_ms_of(step->pods, body->seed) : 1, FADING);
}

// A pod that stands on a surface, or is coming down to one, goes with it.
static void follow(brs_world *world, int index, const brs_circle *surfaces, int count) {
  brs_body_record *pod = brs_body_at(world, index);
  if (pod->surface >= count) {
    brs_take_off(world, pod);
    brs_update_body(world, index);
    return;
  }
  brs_circle was = world->surfaces[pod->surface], is = surfaces[pod->surface];
  if (is.center.x == was.center.x && is.center.y == was.center.y && is.radius == was.radius)
    return;
  brs_pose pose = brs_body_pose(pod, world->now_us);
  pose.position = brs_add(pose.position, brs_sub(is.center, was.center));
  brs_set_body_motion(world, index, world->now_us, pod->landed ? standing_pose(pod, is, pose.angle) : pose);
}

void brs_set_surfaces(brs_world *world, const brs_circle *surfaces, int count) {
  bool are_the_first = world->surface_count == 0 && count > 0;
  world->surface_count = count;
  for (int queue = BRS_POD_QUEUE; queue <= BRS_POD_QUEUE + 1; queue++)
    BRS_EACH_IN_QUEUE (index, world->bodies, queue) {
      if (brs_body_at(world, index)->surface != BRS_NONE)
        follow(world, index, surfaces, count);
      else if (are_the_first)
        brs_update_body(world, index);
    }
  if (count > 0)
    memcpy(world->surfaces, surfaces, (size_t)count * sizeof *surfaces);
}
