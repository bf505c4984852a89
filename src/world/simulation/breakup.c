#include "world/simulation/breakup.h"

#include "world/metal.h"
#include "world/simulation/dynamics.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/parts.h"

#include <string.h>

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
  const uint8_t *damaged;
  int tear; // or BRS_NONE
  int damage;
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
  body.tear = (uint8_t)(whole->tear == BRS_NONE ? 0 : whole->tear);
  body.damage = whole->damage;
  memcpy(body.damaged, whole->damaged, sizeof body.damaged);
  return body;
}

// A ship that tears loses only what peels, and a slab has only what is left of the rest.
static bool comes_off(const intact *whole, int breakable, int shard) {
  const brs_breakables *all = &whole->hull->data->breakables;
  if (whole->tear == BRS_NONE)
    return true;
  bool is_peeled = all->tears[whole->tear].is_peeled[shard];
  if (breakable == 0)
    return is_peeled;
  const brs_footprint *plate = &all->items[0].shards[shard];
  bool is_on_slab = brs_slab_at(all, whole->tear, plate->center) == breakable;
  for (int i = 0; i < plate->outline.count; i++)
    is_on_slab |=
        brs_slab_at(all, whole->tear,
                    brs_mul_add(plate->center, brs_sub(plate->outline.points[i], plate->center), 0.6)) == breakable;
  return is_on_slab && !is_peeled;
}

static void make_shards(brs_world *world, const intact *whole, int breakable_index, uint32_t seed) {
  const brs_breakup *breakup = &whole->hull->data->breakup;
  const brs_breakable *breakable = &whole->hull->data->breakables.items[breakable_index];
  for (int i = 0; i < breakable->shard_count; i++) {
    if (!comes_off(whole, breakable_index, i))
      continue;
    const brs_footprint *footprint = &breakable->shards[i];
    bool stays = brs_shard_stays(whole->hull->data, breakable_index, footprint);
    uint32_t own = brs_derive(seed, (uint32_t)i);
    double typical_area = breakable->whole.area / breakable->shard_count;
    double lightness = typical_area / (typical_area + footprint->area); // 0.5 for a typical shard
    double quickness = brs_lerp(lightness, brs_random(own, BRS_ASK_BODY_SPEED), 0.55);

    brs_body_record shard =
        part_from(world, whole, BRS_SHARD, footprint, own, stays ? 0 : brs_pick(breakup->shard_speed, quickness), 0.6);
    shard.motion.pose.spin +=
        stays ? 0 : either_way(breakup->shard_spin, own, brs_lerp(lightness, brs_random(own, BRS_ASK_BODY_SPIN), 0.6));
    shard.mass = stays ? breakup->hulk_mass : brs_max(footprint->area * SHARD_AREA_TO_MASS, 1);
    shard.drag = stays ? breakup->hulk_drag : breakup->shard_drag;
    shard.piece = (brs_piece){breakable_index, i};
    double longevity = brs_lerp(1 - lightness, brs_random(own, BRS_ASK_BODY_LIFE), 0.5);
    double life_ms = brs_pick(breakup->shard_life_ms, longevity);
    brs_set_life(world, &shard, stays ? brs_clamp(2 * breakup->crossfade_ms, 1, life_ms) : life_ms, SHARD_BURNING);
    brs_add_body(world, &shard);
  }
}

// A slab swings open about one end of its seam as it is pushed off. Its neighbour swings the other way about the same
// end, which is the one on `side` of the ship.
static void hinge(brs_body_record *body, const intact *whole, const brs_breakable *item, brs_vec2 side, double speed,
                  double spin) {
  const brs_slab *slab = &item->slab;
  int end = brs_dot(brs_sub(slab->hinges[1], slab->hinges[0]), side) > 0;
  double freedom = brs_smoothstep(0.1, 0.6, brs_length(slab->away)); // one between two others has little room
  spin = fabs(spin) * brs_lerp(0.2, 1, freedom) * (end ? -1 : 1);
  brs_vec2 swing =
      brs_velocity_at((brs_pose){.position = slab->hinges[end], .spin = spin * freedom}, item->whole.center);
  brs_vec2 parting = brs_mul_add(swing, brs_unit_or(slab->away, side), speed * freedom);
  body->motion.pose.velocity = brs_add(body->motion.pose.velocity, brs_frame_vector(whole->frame, parting));
  body->motion.pose.spin += whole->frame.mirrored ? -spin : spin;
}

static void make_hulk_piece(brs_world *world, const intact *whole, int ship, int breakable_index, double area_share,
                            brs_vec2 side, uint32_t seed) {
  const brs_hull_data *data = whole->hull->data;
  const brs_breakup *breakup = &data->breakup;
  const brs_breakable *item = &data->breakables.items[breakable_index];
  const brs_footprint *footprint = &item->whole;
  double speed = brs_pick(breakup->hulk_speed, brs_random(seed, BRS_ASK_BODY_SPEED));
  double spin = either_way(breakup->hulk_spin, seed, brs_random(seed, BRS_ASK_BODY_SPIN));

  brs_body_record hulk = part_from(world, whole, BRS_HULK, footprint, seed, item->is_slab ? 0 : speed, 0.35);
  if (item->is_slab)
    hinge(&hulk, whole, item, side, speed, spin);
  else
    hulk.motion.pose.spin += spin;
  hulk.mass = breakup->hulk_mass * area_share;
  hulk.drag = breakup->hulk_drag;
  hulk.piece.breakable = breakable_index;
  hulk.fade_in_us = item->is_slab ? 0 : brs_us_from_ms(breakup->crossfade_ms);
  int index = brs_add_body(world, &hulk);

  for (const brs_mount *mount = data->hulk_mounts; mount != data->hulk_mounts + data->hulk_mount_count; mount++)
    if (mount->carrier == breakable_index)
      brs_mount_on_body(world, index, mount->effect,
                        (brs_frame){brs_sub(mount->position, footprint->center), mount->angle, 1, false},
                        world->now_us + brs_us_from_ms(breakup->smoulder_ms), ship);
}

static void make_hulk(brs_world *world, const intact *whole, int ship, uint32_t seed) {
  const brs_hull_data *data = whole->hull->data;
  int first = 1, end = data->breakables.count;
  if (whole->tear != BRS_NONE) {
    first = data->breakables.tears[whole->tear].first_slab;
    end = first + data->breakables.tears[whole->tear].slab_count;
  } else if (data->one_wreck && end > first) {
    first += (int)(brs_derive(seed, BRS_ASK_BODY_WRECK) % (uint32_t)(end - first));
    end = first + 1;
  }
  brs_vec2 side = brs_direction(BRS_TAU * brs_random(seed, BRS_ASK_BODY_ANGLE));
  double area = 0;
  for (int i = first; i < end; i++)
    area += data->breakables.items[i].image ? data->breakables.items[i].whole.area : 0;
  for (int i = first; i < end; i++)
    if (data->breakables.items[i].image)
      make_hulk_piece(world, whole, ship, i, data->breakables.items[i].whole.area / area, side,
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
  intact whole = {ship->hull,    brs_frame_on(pose, brs_source_offset(world, ship)),
                  pose,          data->breakables.items[0].whole.center,
                  ship->team,    ship->tag,
                  ship->damaged, brs_tear_of(ship),
                  ship->damage};
  uint64_t serial = world->last_serial;
  if (data->breakup.hulk)
    make_hulk(world, &whole, index, seed);
  brs_scatter_parts(world, index, serial, seed);
  make_shards(world, &whole, 0, seed);
  brs_drop_damage(world, ship);
}

void brs_shatter_hulk(brs_world *world, const brs_body_record *hulk, uint32_t seed) {
  const brs_footprint *footprint = brs_body_footprint(hulk);
  if (!footprint)
    return;
  brs_pose pose = brs_body_pose(hulk, world->now_us);
  brs_frame frame = brs_metal_of_hulk(world, hulk).frame;
  const brs_breakable *item = brs_body_breakable(hulk);
  make_shards(world,
              &(intact){hulk->hull, frame, pose, footprint->center, hulk->tint, hulk->tag, hulk->damaged,
                        item->is_slab ? item->slab.tear : BRS_NONE, hulk->damage},
              (int)(item - hulk->hull->data->breakables.items), seed);
}
