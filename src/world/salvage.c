// What the host may do with wreckage.
#include "world/pods.h"

static brs_wreck *find(const brs_world *world, brs_body body) {
  int index = brs_pool_find(&world->bodies, body.index, body.generation);
  return index == BRS_NONE ? NULL : brs_wreck_at(world, index);
}

static bool accept_area(const brs_world *world, const brs_box *area) {
  return !area || (area->min.x <= area->max.x && area->min.y <= area->max.y) ||
         brs_refuse(&world->context, "an area's corners must be numbers, with min before max");
}

int brs_world_find_bodies(const brs_world *world, const brs_box *area, unsigned kinds, brs_body *bodies, int capacity) {
  int count = accept_area(world, area) ? brs_gather_wrecks(world, area, kinds) : 0;
  for (int i = 0; i < count && i < capacity; i++)
    bodies[i] = brs_body_of(world, world->sorted[i].index);
  return count;
}

bool brs_body_get_info(const brs_world *world, brs_body body, brs_body_info *info) {
  const brs_wreck *wreck = find(world, body);
  if (!wreck)
    return false;
  *info = (brs_body_info){
      .kind = wreck->kind,
      .pose = brs_wreck_pose(wreck, world->now_us),
      .radius = wreck->radius,
      .mass = wreck->mass,
      .opacity = brs_wreck_opacity(wreck, world->now_us),
      .born_us = wreck->born_us,
      .tag = wreck->tag,
      .landed = wreck->landed,
  };
  return true;
}

int brs_body_get_outline(const brs_world *world, brs_body body, brs_vec2 points[BRS_MAX_OUTLINE]) {
  const brs_wreck *wreck = find(world, body);
  if (!wreck)
    return 0;
  const brs_footprint *patch = brs_wreck_patch(wreck);
  int count = patch ? patch->outline.count : BRS_MAX_OUTLINE;
  brs_frame own = {.scale = wreck->scale, .mirrored = wreck->mirrored};
  for (int i = 0; i < count; i++) {
    if (patch)
      points[wreck->mirrored ? count - 1 - i : i] =
          brs_frame_vector(own, brs_sub(patch->outline.points[i], patch->center));
    else
      points[i] = brs_launch(BRS_TAU * i / count, wreck->radius);
  }
  return count;
}

bool brs_body_drive(brs_world *world, brs_body body, brs_pose pose) {
  brs_wreck *wreck = find(world, body);
  if (!wreck || !brs_accept_pose(world, pose))
    return false;
  wreck->driven = true;
  wreck->landed = false;
  wreck->surface = BRS_NONE;
  wreck->motion = (brs_motion){world->now_us, pose, 0};
  brs_wreck_refile(world, (int)body.index);
  brs_riders_move(world, &wreck->riders, (brs_pose){.position = pose.position, .angle = pose.angle});
  return true;
}

bool brs_body_release(brs_world *world, brs_body body) {
  brs_wreck *wreck = find(world, body);
  if (!wreck || !wreck->driven)
    return false;
  wreck->driven = false;
  brs_take_off(world, wreck);
  brs_wreck_set_motion(world, (int)body.index, world->now_us, wreck->motion.pose);
  return true;
}

bool brs_body_push(brs_world *world, brs_body body, brs_vec2 impulse) {
  brs_wreck *wreck = find(world, body);
  if (!wreck || wreck->driven || !brs_accept_vector(world, "an impulse", impulse))
    return false;
  brs_take_off(world, wreck);
  brs_wreck_push(world, (int)body.index, impulse);
  return true;
}

bool brs_body_explode(brs_world *world, brs_body body, const brs_effect *effect, uint32_t seed) {
  const brs_wreck *found = find(world, body);
  if (!found || (effect && !brs_accept_effect(world, effect)))
    return false;
  brs_wreck wreck = *found;
  seed = brs_world_pick_seed(world, seed);
  brs_wreck_remove(world, (int)body.index);
  if (wreck.kind == BRS_HULK)
    brs_shatter_hulk(world, &wreck, brs_mix(seed));
  if (effect) {
    brs_instance_def def = brs_default_instance_def(effect);
    def.pose = brs_wreck_pose(&wreck, world->now_us);
    def.scale = 2 * wreck.radius / BRS_NOMINAL_SIZE;
    def.seed = seed;
    def.tag = wreck.tag;
    brs_instance_create(world, &def);
  }
  brs_world_catch_up(world);
  return true;
}

bool brs_body_fade(brs_world *world, brs_body body, int64_t duration_us) {
  if (!find(world, body) || !brs_accept_time(world, "a fade's duration", duration_us, 0))
    return false;
  brs_wreck_fade(world, (int)body.index, duration_us);
  brs_world_catch_up(world);
  return true;
}

int brs_world_fade_bodies(brs_world *world, const brs_box *area, unsigned kinds, int64_t min_age_us,
                          int64_t duration_us) {
  if (!accept_area(world, area) || !brs_accept_time(world, "a fade's duration", duration_us, 0))
    return 0;
  int count = brs_gather_wrecks(world, area, kinds), faded = 0;
  for (int i = 0; i < count; i++)
    if (world->now_us - brs_wreck_at(world, world->sorted[i].index)->born_us >= min_age_us) {
      brs_wreck_fade(world, world->sorted[i].index, duration_us);
      faded++;
    }
  brs_world_catch_up(world);
  return faded;
}
