// What hits have done to a hull: a small map, stretched over the opaque part of its sprite. Hits add up in it, so any
// number of them takes the same memory and the same time to draw. A ship shares its map with all that comes off it.
#pragma once

#include "world/body.h"

#define BRS_DAMAGE_CELLS (BRS_DAMAGE_SIDE * BRS_DAMAGE_SIDE)
#define BRS_MOST_DAMAGED 4096

// Heat falls by 1 in each of these, counted on the world's clock.
#define BRS_COOLING_TICK_US (20 * BRS_MILLISECOND)

// The depths at which the plating gives way, and the decks.
#define BRS_HOLE_DEPTH 128
#define BRS_THROUGH_DEPTH 240

// The label of a cell whose chip has passed its own label on to a later one.
#define BRS_LONG_GONE 1

// The queues of the pool: maps that a ship holds, and those that only wreckage does, which a full pool takes back.
enum { BRS_SHIPS_DAMAGE, BRS_WRECKS_DAMAGE, BRS_DAMAGE_QUEUES };

// As the shaders read it too.
typedef struct brs_damage_cell {
  uint8_t chip; // the label of the piece that took it away, or 0
  uint8_t soot, depth;
  uint8_t heat; // at the map's last hit
} brs_damage_cell;

// Rounds up or down by chance, so that amounts too small for a byte still add up.
static inline void brs_raise_to(uint8_t *value, double share, double chance) {
  *value = (uint8_t)brs_clamp(255 * share + chance, *value, 255);
}

static inline uint32_t brs_cell_to_word(brs_damage_cell cell) {
  return cell.chip | (uint32_t)cell.soot << 8 | (uint32_t)cell.depth << 16 | (uint32_t)cell.heat << 24;
}

static inline brs_damage_cell brs_cell_from_word(uint32_t word) {
  return (brs_damage_cell){(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)};
}

typedef struct brs_damage {
  uint64_t serial; // of the ship or the body that was first hit
  int references;
  int64_t tick; // of the last hit
  uint32_t hit_count;
  uint8_t last_chip;
  bool has_hole;
  brs_damage_cell cells[BRS_DAMAGE_CELLS];
} brs_damage;

// Ships and bodies name a map by its `number`, which is its index plus 1, or 0 for none.
static inline const brs_damage *brs_read_damage(const brs_world *world, int number) {
  return number > 0 ? (const brs_damage *)world->damage.items + number - 1 : NULL;
}

static inline brs_damage *brs_edit_damage(const brs_world *world, int number) {
  return number > 0 ? brs_pool_edit(&world->damage, number - 1, sizeof(brs_damage)) : NULL;
}

// As brs_source_at.
#define brs_damage_at(world, number)                                                                                   \
  _Generic((world), const brs_world * : brs_read_damage, brs_world * : brs_edit_damage)(world, number)

// A blank map with one reference, or 0 if ships hold them all.
int brs_damage_create(brs_world *world, int queue, uint64_t serial);

void brs_damage_retain(brs_world *world, int number);
void brs_damage_release(brs_world *world, int number);
void brs_damage_give_to_wreck(brs_world *world, int number);
void brs_drop_damage(brs_world *world, brs_source *ship); // leaves it to the wreckage

// ---- Where its cells are, in hull space

static inline brs_box brs_damage_box(const brs_hull *hull) {
  return hull->data->breakables.items[0].whole.bounds;
}

static inline brs_vec2 brs_cell_size(const brs_hull *hull) {
  return brs_mul(brs_box_size(brs_damage_box(hull)), 1.0 / BRS_DAMAGE_SIDE);
}

static inline brs_vec2 brs_cell_center(const brs_hull *hull, int x, int y) {
  brs_vec2 size = brs_cell_size(hull);
  return brs_add(brs_damage_box(hull).min, (brs_vec2){(x + 0.5) * size.x, (y + 0.5) * size.y});
}

// The index of the cell under a point, or of the nearest.
int brs_cell_at(const brs_hull *hull, brs_vec2 point);

// The cells that a box touches, or the nearest.
brs_rect brs_cells_in(const brs_hull *hull, brs_box box);

// ---- Deaths

// The tear whose seams pass nearest to the worst damage and to the shot, which may be null. With neither, the seed's.
uint8_t brs_choose_tear(const brs_world *world, const brs_source *ship, const brs_vec2 *shot, uint32_t seed);

// Where the cracks of a ship with a killing shot start, and how far they have to go.
brs_circle brs_spread_of_shot(const brs_source *ship);
