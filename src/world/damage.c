#include "world/damage.h"

#include "assets/art/grid.h"

// The oldest wreck loses its marks.
static bool take_back(brs_world *world) {
  int index = world->damage.queues[BRS_WRECKS_DAMAGE].first;
  world->evicted++;
  if (index == BRS_NONE)
    return false;
  for (int queue = 0; queue < BRS_BODY_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (i, world->bodies, queue) {
      brs_body_record *body = brs_body_at(world, i);
      body->damage = body->damage == index + 1 ? 0 : body->damage;
    }
  for (int queue = 0; queue < BRS_SOURCE_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (i, world->sources, queue) {
      brs_source *part = brs_source_at(world, i);
      part->damage = part->damage == index + 1 ? 0 : part->damage;
    }
  brs_pool_give_back(&world->damage, index);
  return true;
}

int brs_damage_create(brs_world *world, int queue, uint64_t serial) {
  if (brs_pool_count(&world->damage) == world->damage.capacity && !take_back(world))
    return 0;
  int number = brs_pool_take(&world->damage, queue) + 1;
  brs_damage_at(world, number)->serial = serial;
  brs_damage_retain(world, number);
  return number;
}

void brs_damage_retain(brs_world *world, int number) {
  if (number > 0)
    brs_damage_at(world, number)->references++;
}

void brs_damage_release(brs_world *world, int number) {
  if (number > 0 && --brs_damage_at(world, number)->references == 0)
    brs_pool_give_back(&world->damage, number - 1);
}

void brs_damage_give_to_wreck(brs_world *world, int number) {
  if (number > 0)
    brs_pool_requeue(&world->damage, number - 1, BRS_WRECKS_DAMAGE);
}

void brs_drop_damage(brs_world *world, brs_source *ship) {
  brs_damage_give_to_wreck(world, ship->damage);
  brs_damage_release(world, ship->damage);
  ship->damage = 0;
}

// ---- Where its cells are

int brs_cell_at(const brs_hull *hull, brs_vec2 point) {
  return brs_texel_at(BRS_DAMAGE_SIDE, BRS_DAMAGE_SIDE, brs_damage_box(hull), point);
}

brs_rect brs_cells_in(const brs_hull *hull, brs_box box) {
  int first = brs_cell_at(hull, box.min), last = brs_cell_at(hull, box.max);
  int x = first % BRS_DAMAGE_SIDE, y = first / BRS_DAMAGE_SIDE;
  return (brs_rect){x, y, last % BRS_DAMAGE_SIDE - x + 1, last / BRS_DAMAGE_SIDE - y + 1};
}

// ---- Deaths

// From 1 on a seam to nearly 0 far from any.
static double nearness(const brs_hull *hull, int tear, brs_vec2 point) {
  const double near = 10; // units
  double distance = brs_seam_distance(&hull->data->breakables, tear, point) / near;
  return 1 / (1 + distance * distance);
}

// The mean nearness, in which a hole counts for far more than a dent.
static double nearness_to_damage(const brs_hull *hull, int tear, const brs_damage *damage) {
  double sum = 0, total = 0;
  for (int i = 0; damage && i < BRS_DAMAGE_CELLS; i++) {
    double depth = damage->cells[i].depth, weight = depth * depth * depth * depth;
    if (weight == 0)
      continue;
    sum += weight * nearness(hull, tear, brs_cell_center(hull, i % BRS_DAMAGE_SIDE, i / BRS_DAMAGE_SIDE));
    total += weight;
  }
  return total > 0 ? sum / total : 0;
}

uint8_t brs_choose_tear(const brs_world *world, const brs_source *ship, const brs_vec2 *shot, uint32_t seed) {
  const double whim = 0.1; // the most that the seed adds to a tear's score, as a share of it
  int count = ship->hull->data->breakables.tear_count, best = count > 0 ? (int)(brs_mix(seed) % BRS_TEARS) : 0;
  double most = 0;
  for (int tear = 0; tear < count; tear++) {
    double score = nearness_to_damage(ship->hull, tear, brs_damage_at(world, ship->damage));
    score += shot ? 0.5 * nearness(ship->hull, tear, *shot) : 0;
    score *= 1 + whim * brs_random(seed, (uint32_t)tear);
    best = score > most ? tear : best;
    most = brs_max(most, score);
  }
  return (uint8_t)best;
}

brs_circle brs_spread_of_shot(const brs_source *ship) {
  const brs_breakables *all = &ship->hull->data->breakables;
  bool tears = all->tear_count > 0;
  const brs_hull_point *points = tears ? all->tears[brs_tear_of(ship)].breaches : all->silhouette.area;
  brs_circle spread = {points[0].position, 1};
  for (int i = 0; i < BRS_BREACHES; i++)
    if (brs_distance(points[i].position, ship->shot) < brs_distance(spread.center, ship->shot))
      spread.center = points[i].position;
  spread.center = tears ? spread.center : ship->shot;
  for (int i = 0; i < BRS_BREACHES; i++)
    spread.radius = brs_max(spread.radius, brs_distance(points[i].position, spread.center));
  return spread;
}
