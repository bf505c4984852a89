// The host's calls on bodies.
#include "world/api/accept.h"
#include "world/broadphase.h"
#include "world/damage.h"
#include "world/simulation/breakup.h"
#include "world/simulation/clock.h"
#include "world/simulation/dynamics.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/parts.h"
#include "world/simulation/pods.h"

static brs_body_record *find(const brs_world *world, brs_body handle) {
  int index = world ? brs_pool_find(&world->bodies, handle.index, handle.generation) : BRS_NONE;
  return index == BRS_NONE ? NULL : brs_edit_body(world, index);
}

static bool accept_area(const brs_world *world, const brs_box *area) {
  if (!world)
    return false;
  return !area || (area->min.x <= area->max.x && area->min.y <= area->max.y) ||
         brs_refuse(&world->context, "an area's corners must be numbers, with min before max");
}

int brs_world_find_bodies(const brs_world *world, const brs_box *area, unsigned kinds, brs_body *bodies, int capacity) {
  int count = accept_area(world, area) ? brs_find_bodies(world, area, kinds, world->found) : 0;
  for (int i = 0; i < count && i < capacity; i++)
    bodies[i] = brs_body_handle(world, world->found[i].index);
  return count;
}

bool brs_body_get_info(const brs_world *world, brs_body handle, brs_body_info *info) {
  const brs_body_record *body = find(world, handle);
  if (!body)
    return false;
  *info = (brs_body_info){
      .kind = body->kind,
      .pose = brs_body_pose(body, world->now_us),
      .radius = body->radius,
      .mass = body->mass,
      .opacity = brs_body_opacity(body, world->now_us),
      .born_us = body->born_us,
      .tag = body->tag,
      .landed = body->landed,
  };
  return true;
}

int brs_body_get_outline(const brs_world *world, brs_body handle, brs_vec2 points[BRS_MAX_OUTLINE]) {
  const brs_body_record *body = find(world, handle);
  if (!body)
    return 0;
  const brs_footprint *footprint = brs_body_footprint(body);
  int count = footprint ? footprint->outline.count : BRS_MAX_OUTLINE;
  brs_frame own = {.scale = body->scale, .mirrored = body->mirrored};
  for (int i = 0; i < count; i++) {
    if (footprint)
      points[body->mirrored ? count - 1 - i : i] =
          brs_frame_vector(own, brs_sub(footprint->outline.points[i], footprint->center));
    else
      points[i] = brs_launch(BRS_TAU * i / count, body->radius);
  }
  return count;
}

bool brs_body_drive(brs_world *world, brs_body handle, brs_pose pose) {
  brs_body_record *body = find(world, handle);
  if (!body || !brs_accept_pose(world, pose))
    return false;
  body->driven = true;
  body->landed = false;
  body->surface = BRS_NONE;
  body->motion = (brs_motion){world->now_us, pose, 0};
  brs_update_body(world, (int)handle.index);
  brs_move_attached(world, &body->attached, (brs_pose){.position = pose.position, .angle = pose.angle});
  return true;
}

bool brs_body_release(brs_world *world, brs_body handle) {
  brs_body_record *body = find(world, handle);
  if (!body || !body->driven)
    return false;
  body->driven = false;
  brs_pool_rerank(&world->bodies);
  brs_take_off(world, body);
  brs_set_body_motion(world, (int)handle.index, world->now_us, body->motion.pose);
  return true;
}

bool brs_body_push(brs_world *world, brs_body handle, brs_vec2 impulse) {
  brs_body_record *body = find(world, handle);
  if (!body || body->driven || !brs_accept_vector(world, "an impulse", impulse))
    return false;
  brs_take_off(world, body);
  brs_push_body(world, (int)handle.index, impulse);
  return true;
}

bool brs_body_explode(brs_world *world, brs_body handle, const brs_effect *effect, uint32_t seed) {
  const brs_body_record *found = find(world, handle);
  if (!found || (effect && !brs_accept_effect(world, effect)))
    return false;
  brs_body_record body = *found;
  seed = brs_world_pick_seed(world, seed);
  brs_damage_retain(world, body.damage);
  brs_shake_off_parts(world, (int)handle.index);
  if (find(world, handle))
    brs_remove_body(world, (int)handle.index);
  if (body.kind == BRS_HULK)
    brs_shatter_hulk(world, &body, brs_mix(seed));
  brs_damage_release(world, body.damage);
  if (effect) {
    brs_instance_def def = brs_default_instance_def(effect);
    def.pose = brs_body_pose(&body, world->now_us);
    def.scale = 2 * body.radius / BRS_NOMINAL_SIZE;
    def.seed = seed;
    def.tag = body.tag;
    brs_instance_create(world, &def);
  }
  brs_world_catch_up(world);
  return true;
}

bool brs_body_fade(brs_world *world, brs_body handle, int64_t duration_us) {
  if (!find(world, handle) || !brs_accept_time(world, "a fade's duration", duration_us, 0))
    return false;
  brs_fade_body(world, (int)handle.index, duration_us);
  brs_world_catch_up(world);
  return true;
}

int brs_world_fade_bodies(brs_world *world, const brs_box *area, unsigned kinds, int64_t min_age_us,
                          int64_t duration_us) {
  if (!accept_area(world, area) || !brs_accept_time(world, "a fade's duration", duration_us, 0))
    return 0;
  int count = brs_find_bodies(world, area, kinds, world->found), faded = 0;
  for (int i = 0; i < count; i++)
    if (world->now_us - brs_body_at(world, world->found[i].index)->born_us >= min_age_us) {
      brs_fade_body(world, world->found[i].index, duration_us);
      faded++;
    }
  brs_world_catch_up(world);
  return faded;
}
