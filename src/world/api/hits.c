// The host's hits and kills.
#include "world/api/hits.h"

#include "world/api/accept.h"
#include "world/api/ships.h"
#include "world/simulation/clock.h"

#define FINENESS 16.0 // steps in a unit of hull space
#define STRENGTH_STEPS 4096.0
#define MIDDLE 32768
#define HEADINGS 256
#define GREATEST_STRENGTH 8
#define LARGEST_RADIUS 128.0 // units

static brs_source *find_whole(const brs_world *world, brs_ship ship) {
  int index = world ? brs_ship_find(world, ship) : BRS_NONE;
  return index != BRS_NONE && brs_is_whole(brs_source_at(world, index)) ? brs_edit_source(world, index) : NULL;
}

static uint16_t pack(double value) {
  return (uint16_t)brs_clamp(value + 0.5, 0, UINT16_MAX);
}

static brs_packed_point pack_point(const brs_hull *hull, brs_vec2 point) {
  point = brs_mul(brs_sub(point, brs_box_center(brs_damage_box(hull))), FINENESS);
  return (brs_packed_point){pack(point.x + MIDDLE), pack(point.y + MIDDLE)};
}

static brs_vec2 unpack_point(const brs_hull *hull, brs_packed_point point) {
  return brs_mul_add(brs_box_center(brs_damage_box(hull)), (brs_vec2){point.x - MIDDLE, point.y - MIDDLE},
                     1 / FINENESS);
}

// ---- Hits

static bool accept_hit(const brs_world *world, const brs_hit *hit) {
  if (!brs_accept_pointer(world, "a hit", hit))
    return false;
  if (hit->size < sizeof *hit)
    return brs_refuse(&world->context, "the hit has no size: start from brs_make_hit() or brs_make_burn()");
  return brs_accept_vector(world, "a hit's point", hit->point) &&
         brs_accept_vector(world, "a hit's direction", hit->direction) &&
         (!hit->is_burn || brs_accept_vector(world, "the start of a burn", hit->from)) &&
         brs_accept_number(world, "a hit's radius", hit->radius, 0, BRS_FARTHEST) &&
         brs_accept_number(world, "a hit's strength", hit->strength, 0, GREATEST_STRENGTH);
}

// False if it is nowhere near.
static bool pack_hit(const brs_metal *metal, const brs_hit *hit, brs_packed_hit *packed) {
  brs_vec2 to = brs_frame_locate(metal->frame, hit->point);
  brs_vec2 from = hit->is_burn ? brs_frame_locate(metal->frame, hit->from) : to;
  brs_vec2 way = brs_frame_locate((brs_frame){{0, 0}, metal->frame.angle, 1, metal->frame.mirrored}, hit->direction);
  brs_box box = brs_damage_box(metal->hull);
  box = brs_box_union(brs_box_around(box.min, LARGEST_RADIUS), brs_box_around(box.max, LARGEST_RADIUS));
  double first, last;
  if (!brs_clip_line(from, to, box, &first, &last))
    return false;
  *packed = (brs_packed_hit){.kind = hit->is_burn               ? BRS_MARK_BEAM
                                     : way.x != 0 || way.y != 0 ? BRS_MARK_SLANTING
                                                                : BRS_MARK_FROM_ABOVE,
                             .heading = (uint8_t)(pack((brs_atan2(way.y, way.x) / BRS_TAU + 1) * HEADINGS) % HEADINGS),
                             .from = pack_point(metal->hull, brs_mul_add(from, brs_sub(to, from), first)),
                             .to = pack_point(metal->hull, brs_mul_add(from, brs_sub(to, from), last)),
                             .radius = pack(hit->radius / metal->frame.scale * FINENESS),
                             .strength = pack(hit->strength * STRENGTH_STEPS)};
  return true;
}

static brs_mark unpack_hit(const brs_hull *hull, const brs_packed_hit *packed) {
  return (brs_mark){.kind = (brs_mark_kind)packed->kind,
                    .from = unpack_point(hull, packed->kind == BRS_MARK_BEAM ? packed->from : packed->to),
                    .to = unpack_point(hull, packed->to),
                    .way = brs_launch(packed->heading * BRS_TAU / HEADINGS, packed->kind == BRS_MARK_SLANTING),
                    .radius = brs_min(packed->radius / FINENESS, LARGEST_RADIUS),
                    .strength = brs_min(packed->strength / STRENGTH_STEPS, GREATEST_STRENGTH)};
}

bool brs_pack_hit(const brs_world *world, brs_ship ship, const brs_hit *hit, brs_packed_hit *packed) {
  const brs_source *source = find_whole(world, ship);
  if (!source || !accept_hit(world, hit))
    return false;
  brs_metal metal = brs_metal_of_ship(world, source);
  return pack_hit(&metal, hit, packed);
}

bool brs_land_hit(brs_world *world, brs_ship ship, const brs_packed_hit *packed) {
  const brs_source *source = find_whole(world, ship);
  if (!source || !brs_mark_ship(world, (int)ship.index, unpack_hit(source->hull, packed)))
    return false;
  brs_world_catch_up(world);
  return true;
}

bool brs_ship_hit(brs_world *world, brs_ship ship, const brs_hit *hit) {
  brs_packed_hit packed;
  return brs_pack_hit(world, ship, hit, &packed) && brs_land_hit(world, ship, &packed);
}

bool brs_body_hit(brs_world *world, brs_body body, const brs_hit *hit) {
  int index = world ? brs_pool_find(&world->bodies, body.index, body.generation) : BRS_NONE;
  const brs_body_record *hulk = index == BRS_NONE ? NULL : brs_body_at(world, index);
  if (!hulk || hulk->kind != BRS_HULK || !brs_body_breakable(hulk) || !accept_hit(world, hit))
    return false;
  brs_metal metal = brs_metal_of_hulk(world, hulk);
  brs_packed_hit packed;
  return pack_hit(&metal, hit, &packed) && brs_mark_hulk(world, index, unpack_hit(hulk->hull, &packed));
}

// ---- Kills

// A shot beside the ship counts as one on its bounds.
static brs_vec2 unpack_shot(const brs_hull *hull, brs_packed_point packed) {
  brs_vec2 shot = unpack_point(hull, packed);
  brs_box box = brs_damage_box(hull);
  return (brs_vec2){brs_clamp(shot.x, box.min.x, box.max.x), brs_clamp(shot.y, box.min.y, box.max.y)};
}

bool brs_pack_kill(brs_world *world, brs_ship ship, const brs_vec2 *shot, uint32_t seed, brs_packed_kill *packed) {
  const brs_source *source = find_whole(world, ship);
  if (!source || source->start_us != BRS_NEVER || (shot && !brs_accept_vector(world, "the killing shot", *shot)))
    return false;
  *packed =
      (brs_packed_kill){.has_shot = shot != NULL, .seed = brs_world_pick_seed(world, seed), .time_us = world->now_us};
  if (shot)
    packed->shot = pack_point(source->hull, brs_frame_locate(brs_metal_of_ship(world, source).frame, *shot));
  brs_vec2 on_hull = unpack_shot(source->hull, packed->shot);
  packed->tear = brs_choose_tear(world, source, shot ? &on_hull : NULL, packed->seed);
  return true;
}

bool brs_land_kill(brs_world *world, brs_ship ship, const brs_packed_kill *packed) {
  brs_source *source = find_whole(world, ship);
  if (!source || source->start_us != BRS_NEVER ||
      !brs_accept_time(world, "the time of a kill", packed->time_us, -BRS_LATEST_US))
    return false;
  source->has_shot = packed->has_shot;
  if (packed->has_shot)
    source->shot = unpack_shot(source->hull, packed->shot);
  return brs_explode_at(world, ship, packed->seed, packed->tear, packed->time_us);
}

bool brs_ship_kill(brs_world *world, brs_ship ship, brs_vec2 shot, uint32_t seed) {
  brs_packed_kill packed;
  return brs_pack_kill(world, ship, &shot, seed, &packed) && brs_land_kill(world, ship, &packed);
}
