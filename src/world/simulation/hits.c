#include "world/simulation/hits.h"

#include "assets/art/noise.h"
#include "world/simulation/chips.h"
#include "world/simulation/lifetime.h"
#include "world/simulation/tasks.h"

#define SOOT_REACH 2.8  // in radii
#define DENT 0.34       // the depth that a strength of 1 leaves in fresh plating
#define GROOVE 0.36     // and that a beam does
#define CHIPPING 0.5    // the least strength that knocks a piece off
#define FIRE_SPACING 30 // units

// ---- The map

static void cool(brs_damage *damage, int64_t now_us) {
  int64_t tick = now_us / BRS_COOLING_TICK_US, lost = tick - damage->tick;
  for (int i = 0; lost > 0 && damage->hit_count > 0 && i < BRS_DAMAGE_CELLS; i++)
    damage->cells[i].heat = (uint8_t)brs_later(damage->cells[i].heat - lost, 0);
  damage->tick = tick;
}

// A beam's groove is the same however many frames its sweep took.
static void melt(brs_damage_cell *cell, const brs_mark *mark, brs_vec2 offset, double chance) {
  double distance = brs_length(offset) / mark->radius, core = brs_smoothstep(1.5, 0.3, distance);
  brs_raise_to(&cell->depth, cell->depth / 255.0 + DENT * mark->strength * core * (1 - cell->depth / 400.0), chance);
  brs_raise_to(&cell->depth, GROOVE * core, 0);
  brs_raise_to(&cell->soot, 0.7 * brs_smoothstep(2.6, 0.6, distance), 0);
  brs_raise_to(&cell->heat, brs_smoothstep(2.2, 0.5, distance), 0);
}

// Soot lies in rays, and most of it beyond a slanting shot.
static void blast(brs_damage_cell *cell, const brs_mark *mark, brs_vec2 offset, uint32_t seed, double chance) {
  double along = brs_dot(offset, mark->way) / mark->radius;
  brs_vec2 round = brs_mul_add(brs_mul(offset, 1 / mark->radius), mark->way, along > 0 ? -0.4 * along : 0.1 * along);
  brs_vec2 outward = brs_unit_or(round, (brs_vec2){1, 0});
  double distance = brs_length(round), lobes = brs_noise(seed, brs_mul(outward, 1.3));
  double rays = brs_noise(seed + 1, brs_mul(outward, 3.2)), force = brs_min(mark->strength, 1);
  double core = brs_smoothstep(0.7 + 0.7 * lobes + 0.4 * rays, 0.2, distance);
  double soot =
      sqrt(force) * 0.85 * brs_smoothstep(1.2 + (SOOT_REACH - 1.2) * brs_smoothstep(0.2, 0.8, rays), 0.3, distance);
  brs_raise_to(&cell->depth, cell->depth / 255.0 + DENT * mark->strength * core * (1 - cell->depth / 500.0), chance);
  brs_raise_to(&cell->soot, brs_max(soot, brs_lerp(cell->soot / 255.0, 1, 0.4 * soot)), 0);
  brs_raise_to(&cell->heat, (0.6 + 0.4 * force) * brs_smoothstep(1.7, 0.3, distance), 0);
}

static void paint(const brs_hull *hull, brs_damage *damage, const brs_mark *mark, uint32_t seed) {
  double reach = mark->radius * SOOT_REACH * (mark->kind == BRS_MARK_SLANTING ? 1.7 : 1);
  brs_rect area = brs_cells_in(hull, brs_box_union(brs_box_around(mark->from, reach), brs_box_around(mark->to, reach)));
  brs_vec2 line = brs_sub(mark->to, mark->from);
  double square = brs_max(brs_dot(line, line), 1e-9);
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++) {
      brs_damage_cell *cell = &damage->cells[y * BRS_DAMAGE_SIDE + x];
      brs_vec2 offset = brs_sub(brs_cell_center(hull, x, y), mark->from);
      offset = brs_mul_add(offset, line, -brs_clamp(brs_dot(offset, line) / square, 0, 1));
      if (cell->chip || brs_dot(offset, offset) > reach * reach)
        continue;
      double chance = brs_cell_noise(seed + damage->hit_count, x, y);
      if (mark->kind == BRS_MARK_BEAM)
        melt(cell, mark, offset, chance);
      else
        blast(cell, mark, offset, seed, chance);
      damage->has_hole |= cell->depth >= BRS_HOLE_DEPTH;
    }
  damage->hit_count++;
}

// No finer than the map can show.
static brs_mark widened(const brs_hull *hull, brs_mark mark) {
  brs_vec2 cell = brs_cell_size(hull);
  mark.radius = brs_max(mark.radius, (mark.kind == BRS_MARK_BEAM ? 0.7 : 0.9) * brs_max(cell.x, cell.y));
  return mark;
}

// From its place alone, so that peers draw it alike whatever else they have missed.
static uint32_t seed_of(const brs_mark *mark) {
  return brs_derive(brs_mix((uint32_t)(int64_t)(16 * mark->to.x)), (uint32_t)(int64_t)(16 * mark->to.y));
}

static bool touches(const brs_metal *metal, const brs_mark *mark) {
  const int spokes = 6;
  double entry, end;
  bool is_met = brs_trace_metal(metal, mark->from, mark->to, 0, &entry, &end);
  for (int i = 0; i < spokes && !is_met; i++) {
    brs_vec2 spoke = brs_launch(BRS_PI * i / spokes, mark->radius);
    is_met = brs_trace_metal(metal, brs_sub(mark->to, spoke), brs_add(mark->to, spoke), 0, &entry, &end);
  }
  return is_met;
}

// ---- Fires

static bool is_fire(const brs_world *world, const brs_source *child) {
  return !child->is_hosts && child->effect == child->hull->data->art.breach && child->stop_us > world->now_us;
}

static brs_vec2 place_of_fire(const brs_world *world, const brs_source *fire) {
  return brs_frame_locate(brs_hull_place(world, fire->hull), fire->place.origin);
}

static void put_out_fires_in_gaps(brs_world *world, const brs_source *ship) {
  BRS_EACH_OWNED (child, world->sources, ship->attached) {
    const brs_source *fire = brs_source_at(world, child);
    if (is_fire(world, fire) &&
        brs_damage_at(world, ship->damage)->cells[brs_cell_at(ship->hull, place_of_fire(world, fire))].chip)
      brs_source_stop(world, child);
  }
}

// False if one is burning there already. The oldest makes way for it.
static bool make_room_for_fire(brs_world *world, const brs_source *ship, brs_vec2 point) {
  int count = 0, oldest = BRS_NONE;
  BRS_EACH_OWNED (child, world->sources, ship->attached) {
    const brs_source *fire = brs_source_at(world, child);
    if (!is_fire(world, fire))
      continue;
    if (brs_distance(place_of_fire(world, fire), point) < FIRE_SPACING)
      return false;
    oldest = count++ == 0 ? child : oldest;
  }
  if (count >= BRS_MOST_FIRES)
    brs_source_stop(world, oldest);
  return true;
}

// It vents back along the shot, and towards the nearest edge.
static void start_fire(brs_world *world, int ship_index, const brs_metal *metal, const brs_mark *mark, uint32_t seed) {
  const double usual_radius = 12;
  const brs_source *ship = brs_source_at(world, ship_index);
  const brs_wreckage_art *art = &ship->hull->data->art;
  const brs_damage_cell *cell = &metal->damage->cells[brs_cell_at(ship->hull, mark->to)];
  if (!art->breach || art->breach_ms == 0 || cell->depth < BRS_HOLE_DEPTH || cell->chip ||
      !make_room_for_fire(world, ship, mark->to))
    return;
  brs_vec2 vent = brs_mul_add(brs_way_out(metal, mark->to, 40), mark->way, -0.5);
  vent = brs_add(vent, brs_launch(BRS_TAU * brs_random(seed, 0), 0.2));
  int index = brs_create_on_ship(world, ship_index);
  brs_source *fire = brs_source_at(world, index);
  double scale = brs_clamp(sqrt(mark->radius / usual_radius), 0.6, 2);
  fire->place = brs_frame_compose(brs_hull_place(world, ship->hull),
                                  (brs_frame){mark->to, brs_atan2(vent.y, vent.x), scale, false});
  fire->tag = ship->tag;
  fire->effect = art->breach;
  fire->seed = seed;
  fire->start_us = world->now_us;
  fire->stop_us = world->now_us + brs_us_from_ms(art->breach_ms);
  brs_start_script(world, index);
  brs_source_release(world, index);
}

// ---- Ships and hulks

bool brs_mark_ship(brs_world *world, int index, brs_mark mark) {
  brs_source *ship = brs_source_at(world, index);
  brs_metal metal = brs_metal_of_ship(world, ship);
  mark = widened(ship->hull, mark);
  if (!touches(&metal, &mark))
    return false;
  if (!ship->damage && !(ship->damage = brs_damage_create(world, BRS_SHIPS_DAMAGE, ship->serial)))
    return brs_refuse(&world->context, "there is no room for another damaged ship: max_damaged is %d",
                      world->limits.max_damaged);
  brs_damage *damage = brs_damage_at(world, ship->damage);
  metal.damage = damage;
  uint32_t seed = seed_of(&mark);
  cool(damage, world->now_us);
  bool is_chipped = mark.kind != BRS_MARK_BEAM && mark.strength >= CHIPPING && brs_chip_off(world, index, &mark, seed);
  mark.strength *= is_chipped ? 0.5 : 1; // the rest went with the chip
  paint(ship->hull, damage, &mark, seed);
  if (is_chipped)
    put_out_fires_in_gaps(world, ship);
  start_fire(world, index, &metal, &mark, seed);
  return true;
}

bool brs_mark_hulk(brs_world *world, int index, brs_mark mark) {
  brs_body_record *hulk = brs_body_at(world, index);
  brs_metal metal = brs_metal_of_hulk(world, hulk);
  mark = widened(hulk->hull, mark);
  if (!touches(&metal, &mark))
    return false;
  // It takes no other wreck's map, so that shots at old wreckage undo nothing.
  if (!hulk->damage && brs_pool_count(&world->damage) < world->damage.capacity)
    hulk->damage = brs_damage_create(world, BRS_WRECKS_DAMAGE, hulk->serial);
  brs_damage *damage = brs_damage_at(world, hulk->damage);
  if (!damage)
    return false;
  cool(damage, world->now_us);
  paint(hulk->hull, damage, &mark, seed_of(&mark));
  return true;
}
