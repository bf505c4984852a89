#include "world/simulation/breakup.h"

#include "world/simulation/dynamics.h"
#include "world/simulation/lifetime.h"

#define SHARD_BURNING 0.55 // the share of its life over which a shard burns away
#define SHARD_AREA_TO_MASS (1 / 60.0)

// A ship or a hulk piece at the moment that it comes apart.
typedef struct intact {
  const brs_hull *hull;
  brs_frame frame; // of hull space in the world
  brs_pose pose;
  brs_vec2 middle; // in hull space
  brs_color tint;
  uint64_t tag;
} intact;

static double either_way(brs_range range, uint32_t seed, double uniform) {
  return brs_pick(range, uniform) * BRS_DEGREE * (brs_random(seed, BRS_ASK_BODY_WAY) < 0.5 ? -1 : 1);
}

// Exactly where the footprint was in the whole, and leaving the middle at `speed`, give or take `stray` radians.
static brs_body_record part_from(const brs_world *world, const intact *whole, brs_body_kind kind,
                                 const brs_footprint *footprint, uint32_t seed, double speed, double stray) {
  brs_vec2 outward = brs_sub(footprint->center, whole->middle);
  bool is_central = brs_length(outward) < 1;
  double heading =
      brs_atan2(outward.y, outward.x) + brs_random_signed(seed, BRS_ASK_BODY_STRAY) * (is_central ? BRS_PI : stray);
  brs_vec2 position = brs_frame_point(whole->frame, footprint->center);
  brs_vec2 parting = brs_frame_vector(whole->frame, brs_launch(heading, speed));

  brs_body_record body = brs_make_body(world, kind, seed);
  body.motion.pose = (brs_pose){position, whole->frame.angle, brs_add(brs_velocity_at(whole->pose, position), parting),
                                whole->pose.spin};
  body.mirrored = whole->frame.mirrored;
  body.scale = whole->frame.scale;
  body.radius = footprint->radius * whole->frame.scale;
  body.tag = whole->tag;
  body.tint = whole->tint;
  body.hull = whole->hull;
  body.piece_center = footprint->center;
  return body;
}

static void make_shards(brs_world *world, const intact *whole, int breakable_index, uint32_t seed) {
  const brs_breakup *breakup = &whole->hull->data->breakup;
  const brs_breakable *breakable = &whole->hull->data->breakables.items[breakable_index];
  for (int i = 0; i < breakable->shard_count; i++) {
    const brs_footprint *footprint = &breakable->shards[i];
    uint32_t own = brs_derive(seed, (uint32_t)i);
    double typical_area = breakable->whole.area / breakable->shard_count;
    double lightness = typical_area / (typical_area + footprint->area); // 0.5 for a typical shard
    double quickness = brs_lerp(lightness, brs_random(own, BRS_ASK_BODY_SPEED), 0.55);

    brs_body_record shard =
        part_from(world, whole, BRS_SHARD, footprint, own, brs_pick(breakup->shard_speed, quickness), 0.6);
    shard.motion.pose.spin +=
        either_way(breakup->shard_spin, own, brs_lerp(lightness, brs_random(own, BRS_ASK_BODY_SPIN), 0.6));
    shard.mass = brs_max(footprint->area * SHARD_AREA_TO_MASS, 1);
    shard.drag = breakup->shard_drag;
    shard.piece = (brs_piece){breakable_index, i};
    double longevity = brs_lerp(1 - lightness, brs_random(own, BRS_ASK_BODY_LIFE), 0.5);
    brs_set_life(world, &shard, brs_pick(breakup->shard_life_ms, longevity), SHARD_BURNING);
    brs_add_body(world, &shard);
  }
}

static void make_hulk_piece(brs_world *world, const intact *whole, int ship, int breakable_index, double area_share,
                            uint32_t seed) {
  const brs_hull_data *data = whole->hull->data;
  const brs_breakup *breakup = &data->breakup;
  const brs_footprint *footprint = &data->breakables.items[breakable_index].whole;
  double speed = brs_pick(breakup->hulk_speed, brs_random(seed, BRS_ASK_BODY_SPEED));

  brs_body_record hulk = part_from(world, whole, BRS_HULK, footprint, seed, speed, 0.35);
  hulk.motion.pose.spin += either_way(breakup->hulk_spin, seed, brs_random(seed, BRS_ASK_BODY_SPIN));
  hulk.mass = breakup->hulk_mass * area_share;
  hulk.drag = breakup->hulk_drag;
  hulk.piece.breakable = breakable_index;
  hulk.fade_in_us = brs_us_from_ms(breakup->crossfade_ms);
  int index = brs_add_body(world, &hulk);

  for (const brs_mount *mount = data->hulk_mounts; mount != data->hulk_mounts + data->hulk_mount_count; mount++)
    if (mount->carrier == breakable_index)
      brs_mount_on_body(world, index, mount->effect,
                        (brs_frame){brs_sub(mount->position, footprint->center), 0, 1, false},
                        world->now_us + brs_us_from_ms(breakup->smoulder_ms), ship);
}

static void make_hulk(brs_world *world, const intact *whole, int ship, uint32_t seed) {
  const brs_hull_data *data = whole->hull->data;
  int first = 1, end = data->breakables.count;
  if (data->one_wreck && end > first) {
    first += (int)(brs_derive(seed, BRS_ASK_BODY_WRECK) % (uint32_t)(end - first));
    end = first + 1;
  }
  double area = 0;
  for (int i = first; i < end; i++)
    area += data->breakables.items[i].image ? data->breakables.items[i].whole.area : 0;
  for (int i = first; i < end; i++)
    if (data->breakables.items[i].image)
      make_hulk_piece(world, whole, ship, i, data->breakables.items[i].whole.area / area,
                      brs_derive(~seed, (uint32_t)i));
}

void brs_break_up(brs_world *world, int index, uint32_t seed) {
  brs_source *ship = brs_source_at(world, index);
  if (!ship->is_ship || ship->broken)
    return;
  ship->broken = true;
  brs_raise_event(world, brs_source_event(world, index, BRS_EVENT_BREAKUP));
  BRS_EACH_OWNED (child, world->sources, ship->attached) {
    if (!brs_source_at(world, child)->is_hosts)
      brs_source_adopt(world, child, brs_source_id_of(world, index));
  }
  brs_detach_all(world, &ship->attached);

  brs_pose pose = brs_source_pose(world, ship);
  const brs_hull_data *data = ship->hull->data;
  intact whole = {ship->hull, brs_frame_on(pose, brs_source_offset(world, ship)),
                  pose,       data->breakables.items[0].whole.center,
                  ship->team, ship->tag};
  if (data->breakup.hulk)
    make_hulk(world, &whole, index, seed);
  make_shards(world, &whole, 0, seed);
}

void brs_shatter_hulk(brs_world *world, const brs_body_record *hulk, uint32_t seed) {
  const brs_footprint *footprint = brs_body_footprint(hulk);
  if (!footprint)
    return;
  brs_pose pose = brs_body_pose(hulk, world->now_us);
  brs_frame about_middle = {pose.position, pose.angle, hulk->scale, hulk->mirrored};
  brs_frame frame = brs_frame_compose(about_middle, (brs_frame){brs_mul(footprint->center, -1), 0, 1, false});
  make_shards(world, &(intact){hulk->hull, frame, pose, footprint->center, hulk->tint, hulk->tag},
              (int)(brs_body_breakable(hulk) - hulk->hull->data->breakables.items), seed);
}
