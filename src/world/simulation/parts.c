#include "world/simulation/parts.h"

#include "world/damage.h"
#include "world/simulation/dynamics.h"
#include "world/simulation/lifetime.h"

#define STAYING_CHANCE 0.6
#define THROWN_PACE 0.3 // of a shard's speed and spin

// Whether what is left of it can become wreckage. One that is dying goes through with its own death.
static bool is_alive(const brs_source *part) {
  return brs_is_whole(part) && part->start_us == BRS_NEVER;
}

static void announce_end(brs_world *world, int index) {
  if (brs_source_at(world, index)->is_hosts)
    brs_raise_event(world, brs_source_event(world, index, BRS_EVENT_FINISHED));
}

static void leave_on(brs_world *world, int index, brs_pose on_path, int body_index);

static void leave_parts_on(brs_world *world, const brs_source *ship, brs_pose on_path, int body) {
  while (ship->parts.count > 0)
    if (is_alive(brs_source_at(world, ship->parts.first)))
      leave_on(world, ship->parts.first, on_path, body);
    else
      brs_detach(world, ship->parts.first);
}

static void leave_on(brs_world *world, int index, brs_pose on_path, int body_index) {
  brs_source *part = brs_source_at(world, index);
  const brs_body_record *body = brs_body_at(world, body_index);
  announce_end(world, index);
  brs_pose under = brs_body_pose(body, world->now_us);
  brs_frame base = brs_frame_on(on_path, part->base);
  base.origin = brs_frame_locate(brs_frame_on(under, BRS_IDENTITY), base.origin);
  base.angle -= under.angle;
  part->base = base;
  part->is_hosts = false;
  part->broken = true;
  brs_damage_give_to_wreck(world, part->damage);
  part->start_us = world->now_us;
  brs_detach_all(world, &part->attached);
  brs_detach(world, index);
  brs_join_effects(world, index);
  brs_attach(world, index, BRS_PARENT_BODY, body_index);
  leave_parts_on(world, part, on_path, body_index);
}

static brs_body_record thrown(const brs_world *world, brs_source *part, brs_pose on_path, brs_vec2 velocity,
                              uint32_t seed) {
  double spin = brs_pick(part->hull->data->breakup.shard_spin, brs_random(seed, BRS_ASK_BODY_SPIN)) * BRS_DEGREE;
  part->seed = seed;
  brs_body_record body = brs_part_as_body(world, part, on_path);
  body.motion.pose.velocity = brs_add(body.motion.pose.velocity, velocity);
  body.motion.pose.spin += THROWN_PACE * (brs_random(seed, BRS_ASK_BODY_WAY) < 0.5 ? -spin : spin);
  return body;
}

// Its carrier may know better than it does where their path was, since a late death breaks up in the past.
static int throw_from(brs_world *world, int index, brs_pose on_path, brs_vec2 velocity, uint32_t seed) {
  brs_source *part = brs_source_at(world, index);
  brs_body_record body = thrown(world, part, on_path, velocity, seed);
  int body_index = brs_add_body(world, &body);
  announce_end(world, index);
  leave_parts_on(world, part, on_path, body_index);
  brs_drop_part(world, index);
  return body_index;
}

int brs_throw_part(brs_world *world, int part, brs_vec2 velocity, uint32_t seed) {
  return throw_from(world, part, brs_source_pose(world, brs_source_at(world, part)), velocity, seed);
}

// ---- At a breakup

static bool holds(const brs_body_record *piece, brs_vec2 point) {
  const brs_breakables *all = &piece->hull->data->breakables;
  const brs_breakable *item = &all->items[piece->piece.breakable];
  return item->is_slab ? brs_slab_at(all, item->slab.tear, point) == piece->piece.breakable
                       : piece->piece.breakable > 0 && brs_breakable_shard_at(item, point) >= 0;
}

static int piece_under(const brs_world *world, uint64_t serial, brs_vec2 point) {
  for (int index = world->bodies.queues[BRS_HULK_QUEUE].last;
       index != BRS_NONE && brs_body_at(world, index)->serial > serial;
       index = world->bodies.queue_links[index].previous)
    if (holds(brs_body_at(world, index), point))
      return index;
  return BRS_NONE;
}

static bool would_stay(const brs_source *ship, const brs_source *part, brs_vec2 point, uint32_t seed) {
  if (part->fate != BRS_PART_EITHER)
    return part->fate == BRS_PART_STAYS;
  const brs_breakables *all = &ship->hull->data->breakables;
  int plate = brs_breakable_shard_at(&all->items[0], point), tear = brs_tear_of(ship);
  bool peels = plate >= 0 && tear != BRS_NONE && all->tears[tear].is_peeled[plate];
  return !peels && brs_random(seed, BRS_ASK_BODY_WRECK) < STAYING_CHANCE;
}

static brs_vec2 parting_velocity(const brs_hull_data *data, brs_vec2 point, uint32_t seed) {
  const double stray = 0.8;
  brs_vec2 outward = brs_sub(point, data->breakables.items[0].whole.center);
  return brs_launch(brs_atan2(outward.y, outward.x) + stray * brs_random_signed(seed, BRS_ASK_BODY_STRAY),
                    THROWN_PACE * brs_pick(data->breakup.shard_speed, brs_random(seed, BRS_ASK_BODY_SPEED) / 2));
}

// A part's seed comes of its seat, so that it meets the same end whichever others are left.
void brs_scatter_parts(brs_world *world, int ship_index, uint64_t serial, uint32_t seed) {
  const brs_source *ship = brs_source_at(world, ship_index);
  brs_pose pose = brs_source_pose(world, ship);
  brs_frame frame = brs_frame_on(pose, brs_source_offset(world, ship));
  while (ship->parts.count > 0) {
    int index = ship->parts.first;
    brs_source *part = brs_source_at(world, index);
    brs_vec2 seat = part->place.origin, point = brs_frame_locate(brs_hull_place(world, ship->hull), seat);
    uint32_t own = brs_derive(brs_derive(seed, (uint32_t)(int64_t)(16 * seat.x)), (uint32_t)(int64_t)(16 * seat.y));
    int piece = would_stay(ship, part, point, own) ? piece_under(world, serial, point) : BRS_NONE;
    if (!is_alive(part))
      brs_detach(world, index);
    else if (piece != BRS_NONE)
      leave_on(world, index, pose, piece);
    else
      throw_from(world, index, pose, brs_frame_vector(frame, parting_velocity(ship->hull->data, point, own)), own);
  }
}

static int first_part_on(const brs_world *world, const brs_body_record *body) {
  BRS_EACH_OWNED (child, world->sources, body->attached) {
    if (brs_source_at(world, child)->is_part)
      return child;
  }
  return BRS_NONE;
}

void brs_shake_off_parts(brs_world *world, int body_index) {
  const brs_body_record *under = brs_body_at(world, body_index);
  brs_pose pose = brs_body_pose(under, world->now_us);
  for (int index; (index = first_part_on(world, under)) != BRS_NONE;) {
    brs_source *part = brs_source_at(world, index);
    uint32_t seed = brs_derive(under->seed, (uint32_t)under->attached.count);
    brs_vec2 velocity = brs_mul(parting_velocity(under->hull->data, under->piece_center, seed), under->scale);
    brs_body_record body = thrown(world, part, pose, velocity, seed);
    brs_damage_retain(world, body.damage);
    brs_drop_part(world, index);
    brs_add_body(world, &body);
    brs_damage_release(world, body.damage);
  }
}
