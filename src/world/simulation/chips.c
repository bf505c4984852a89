#include "world/simulation/chips.h"

#include "assets/art/noise.h"
#include "world/simulation/dynamics.h"

#define LARGEST_CHIP 0.12 // of the ship
#define LEAST_LEFT 0.6    // likewise
#define BITE_SIDES 5

// ---- Sets of cells

static int count_of(const brs_cell_set *set) {
  int count = 0;
  for (int y = 0; y < BRS_DAMAGE_SIDE; y++)
    for (uint64_t row = set->rows[y]; row; row &= row - 1)
      count++;
  return count;
}

static brs_cell_set within(brs_cell_set set, const brs_cell_set *other) {
  for (int y = 0; y < BRS_DAMAGE_SIDE; y++)
    set.rows[y] &= other->rows[y];
  return set;
}

static brs_cell_set without(brs_cell_set set, const brs_cell_set *other) {
  for (int y = 0; y < BRS_DAMAGE_SIDE; y++)
    set.rows[y] &= ~other->rows[y];
  return set;
}

static brs_cell_set joined(brs_cell_set set, const brs_cell_set *other) {
  for (int y = 0; y < BRS_DAMAGE_SIDE; y++)
    set.rows[y] |= other->rows[y];
  return set;
}

static uint64_t grown_row(const brs_cell_set *set, int y) {
  uint64_t row = set->rows[y];
  return row | row << 1 | row >> 1 | (y > 0 ? set->rows[y - 1] : 0) | (y + 1 < BRS_DAMAGE_SIDE ? set->rows[y + 1] : 0);
}

static brs_cell_set grown(const brs_cell_set *set) {
  brs_cell_set more;
  for (int y = 0; y < BRS_DAMAGE_SIDE; y++)
    more.rows[y] = grown_row(set, y);
  return more;
}

// Those that are in no square of four.
static brs_cell_set slivers_of(brs_cell_set set) {
  brs_cell_set thick = {{0}};
  for (int y = 0; y + 1 < BRS_DAMAGE_SIDE; y++) {
    uint64_t both = set.rows[y] & set.rows[y + 1], squares = both & both >> 1;
    thick.rows[y] |= squares | squares << 1;
    thick.rows[y + 1] |= squares | squares << 1;
  }
  return without(set, &thick);
}

// All of `solid` that is joined to the first of `starts`.
static brs_cell_set flood(const brs_cell_set *starts, const brs_cell_set *solid) {
  brs_cell_set part = {{0}};
  int first = 0;
  while (!starts->rows[first])
    first++;
  part.rows[first] = starts->rows[first] & (~starts->rows[first] + 1);
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (int i = 0; i < 2 * BRS_DAMAGE_SIDE; i++) {
      int y = i < BRS_DAMAGE_SIDE ? i : 2 * BRS_DAMAGE_SIDE - 1 - i;
      for (uint64_t row; (row = grown_row(&part, y) & solid->rows[y]) != part.rows[y]; has_grown = true)
        part.rows[y] = row;
    }
  }
  return part;
}

// ---- What comes off

static brs_cell_set find_gaps(const brs_damage *damage) {
  brs_cell_set gaps = {{0}};
  for (int i = 0; i < BRS_DAMAGE_CELLS; i++)
    gaps.rows[i / BRS_DAMAGE_SIDE] |= (uint64_t)(damage->cells[i].chip != 0) << i % BRS_DAMAGE_SIDE;
  return gaps;
}

// A lopsided polygon, since plating breaks along straight lines.
static brs_cell_set find_bite(const brs_hull *hull, const brs_mark *mark, uint32_t seed) {
  brs_vec2 sides[BITE_SIDES];
  for (uint32_t i = 0; i < BITE_SIDES; i++)
    sides[i] = brs_launch(BRS_TAU * (brs_random(seed, 0) + (i + 0.5 * brs_random(~seed, i)) / BITE_SIDES),
                          1 / (mark->radius * (0.6 + 0.7 * brs_random(seed, 1 + i))));
  brs_cell_set bite = {{0}};
  brs_rect area = brs_cells_in(hull, brs_box_around(mark->to, 1.8 * mark->radius));
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++) {
      brs_vec2 offset = brs_sub(brs_cell_center(hull, x, y), mark->to);
      bool is_in = true;
      for (int i = 0; i < BITE_SIDES; i++)
        is_in &= brs_dot(offset, sides[i]) < 1;
      bite.rows[y] |= (uint64_t)is_in << x;
    }
  return bite;
}

// Whether the middle of a hit is open to space.
static bool is_on_edge(const brs_metal *metal, const brs_mark *mark, const brs_cell_set *solid) {
  brs_box box = brs_damage_box(metal->hull), middle = brs_box_around(mark->to, 0.45 * mark->radius);
  if (middle.min.x < box.min.x || middle.min.y < box.min.y || middle.max.x > box.max.x || middle.max.y > box.max.y)
    return true;
  brs_rect area = brs_cells_in(metal->hull, middle);
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      if (!brs_has_cell(solid, y * BRS_DAMAGE_SIDE + x))
        return true;
  return !brs_is_metal(metal, brs_mul_add(mark->to, mark->way, -1));
}

// The parts of `rest` that touch the bite, but for the largest.
static brs_cell_set find_severed(const brs_cell_set *bite, const brs_cell_set *rest) {
  brs_cell_set shore = within(grown(bite), rest), all = {{0}}, largest = {{0}};
  for (int most = 0; count_of(&shore) > 0;) {
    brs_cell_set part = flood(&shore, rest);
    int count = count_of(&part);
    if (count > most) {
      most = count;
      largest = part;
    }
    all = joined(all, &part);
    shore = without(shore, &part);
  }
  return without(all, &largest);
}

static bool seats_a_part(const brs_world *world, const brs_source *ship, const brs_cell_set *cells) {
  BRS_EACH_OWNED (part, world->sources, ship->parts) {
    brs_vec2 seat = brs_frame_locate(brs_hull_place(world, ship->hull), brs_source_at(world, part)->place.origin);
    if (brs_has_cell(cells, brs_cell_at(ship->hull, seat)))
      return true;
  }
  return false;
}

static uint8_t label(brs_damage *damage, const brs_cell_set *cells) {
  uint8_t chip =
      damage->last_chip > BRS_LONG_GONE && damage->last_chip < UINT8_MAX ? damage->last_chip + 1 : BRS_LONG_GONE + 1;
  for (int i = 0; i < BRS_DAMAGE_CELLS; i++) {
    uint8_t *own = &damage->cells[i].chip;
    *own = brs_has_cell(cells, i) ? chip : *own == chip ? BRS_LONG_GONE : *own;
  }
  return damage->last_chip = chip;
}

// The plating beside a bite is torn back from it, by more in some places than in others.
static void tear_rim(brs_damage *damage, const brs_cell_set *bite, uint32_t seed) {
  static const double depths[] = {0.7, 0.46, 0.16}; // in each ring of cells
  brs_cell_set ring = *bite;
  for (int i = 0; i < BRS_COUNT(depths); i++) {
    ring = grown(&ring);
    for (int y = 0; y < BRS_DAMAGE_SIDE; y++)
      for (int x = 0; x < BRS_DAMAGE_SIDE && ring.rows[y] >> x; x++) {
        brs_damage_cell *cell = &damage->cells[y * BRS_DAMAGE_SIDE + x];
        if (!(ring.rows[y] >> x & 1))
          continue;
        brs_raise_to(&cell->heat, 0.95 - 0.2 * i, 0);
        if (cell->chip)
          continue;
        brs_raise_to(&cell->depth, depths[i] * (0.7 + 0.6 * brs_noise(seed, (brs_vec2){0.4 * x, 0.4 * y})), 0);
        brs_raise_to(&cell->soot, 0.8 - 0.2 * i, 0);
      }
  }
  damage->has_hole = true;
}

// ---- The body

static brs_circle circle_round(const brs_hull *hull, const brs_cell_set *cells) {
  brs_circle circle = {{0, 0}, 0};
  double share = 1.0 / count_of(cells);
  for (int pass = 0; pass < 2; pass++)
    for (int y = 0; y < BRS_DAMAGE_SIDE; y++)
      for (int x = 0; x < BRS_DAMAGE_SIDE && cells->rows[y] >> x; x++) {
        if (!(cells->rows[y] >> x & 1))
          continue;
        if (pass == 0)
          circle.center = brs_mul_add(circle.center, brs_cell_center(hull, x, y), share);
        else
          circle.radius = brs_max(circle.radius, brs_distance(circle.center, brs_cell_center(hull, x, y)));
      }
  circle.radius += brs_length(brs_cell_size(hull));
  return circle;
}

// It leaves by the open side, and a small one the faster.
static void launch(brs_world *world, const brs_source *ship, const brs_metal *metal, brs_circle shape, brs_vec2 way,
                   uint8_t chip, uint32_t seed) {
  double lightness = 14 / (14 + shape.radius), speed = lightness * (50 + 60 * brs_random(seed, BRS_ASK_BODY_SPEED));
  brs_pose pose = brs_source_pose(world, ship);
  brs_vec2 position = brs_frame_point(metal->frame, shape.center);
  way = brs_rotate(way, brs_launch(0.5 * brs_random_signed(seed, BRS_ASK_BODY_STRAY), speed));
  brs_body_record body = brs_make_body(world, BRS_SHARD, seed);
  body.motion.pose = (brs_pose){position, metal->frame.angle,
                                brs_add(brs_velocity_at(pose, position), brs_frame_vector(metal->frame, way)),
                                pose.spin + 5 * lightness * brs_random_signed(seed, BRS_ASK_BODY_SPIN)};
  body.mirrored = metal->frame.mirrored;
  body.scale = metal->frame.scale;
  body.radius = shape.radius * body.scale;
  body.mass = brs_max(shape.radius * shape.radius / 40, 1);
  body.drag = 0.25;
  body.tag = ship->tag;
  body.tint = ship->team;
  body.hull = ship->hull;
  body.piece_center = shape.center;
  body.damage = ship->damage;
  body.chip = chip;
  memcpy(body.damaged, ship->damaged, sizeof body.damaged);
  brs_set_life(world, &body, (2000 + 1000 * brs_random(seed, BRS_ASK_BODY_LIFE)) / lightness, 0.3);
  brs_add_body(world, &body);
}

bool brs_chip_off(brs_world *world, int index, const brs_mark *mark, uint32_t seed) {
  const brs_source *ship = brs_source_at(world, index);
  const brs_cell_set *whole = &ship->hull->data->breakables.solid_cells;
  brs_damage *damage = brs_damage_at(world, ship->damage);
  brs_metal metal = brs_metal_of_ship(world, ship);
  brs_cell_set gaps = find_gaps(damage), solid = without(*whole, &gaps);
  if (!is_on_edge(&metal, mark, &solid))
    return false;
  brs_cell_set bite = within(find_bite(ship->hull, mark, seed), &solid);
  brs_cell_set slivers = slivers_of(without(solid, &bite)); // beside it, they would seem to hang in space
  bite = joined(within(grown(&bite), &slivers), &bite);
  brs_cell_set rest = without(solid, &bite);
  brs_cell_set severed = find_severed(&bite, &rest), taken = joined(bite, &severed);
  int lost = count_of(&taken), all = count_of(whole);
  if (lost == 0 || lost > LARGEST_CHIP * all || count_of(&solid) - lost < LEAST_LEFT * all ||
      seats_a_part(world, ship, &taken))
    return false;

  // The clear cells beside it go too, since they may hold its faint fringe.
  brs_cell_set fringe = grown(&taken);
  fringe = without(grown(&fringe), whole);
  brs_cell_set cells = without(joined(taken, &fringe), &gaps);
  brs_circle shape = circle_round(ship->hull, &taken);
  uint8_t chip = label(damage, &cells);
  tear_rim(damage, &bite, seed);
  brs_vec2 outward = brs_unit_or(brs_sub(shape.center, metal.breakable->whole.center), (brs_vec2){1, 0});
  brs_vec2 way = brs_unit_or(brs_way_out(&metal, shape.center, shape.radius + mark->radius), outward);
  launch(world, ship, &metal, shape, brs_unit_or(brs_mul_add(way, mark->way, 0.4), way), chip, seed);
  return true;
}
