// Damage where the shot lands: rays that end on the metal, hits that scorch, hole and chip it, and deaths that start
// from the killing shot. It works on any hull. Points and lengths are the world's, and brs_ship_repair undoes it all.
//
// Calls treat stale handles and nulls as those of world.h do.
#ifndef BRISANCE_DAMAGE_H
#define BRISANCE_DAMAGE_H

#include <brisance/world.h>

// ---- Rays

typedef struct brs_ray {
  size_t size; // of this struct
  brs_vec2 from, to;
  double pierce;         // how much of each hull it crosses before it ends, so that a shot can land amidships
  brs_ship ignored;      // with its parts: the one that fired it
  uint64_t ignored_tags; // it passes whatever has any of these bits in its tag, such as a team's
  bool ignores_hulks;    // it passes all wreckage

  // What it met, which a cast fills in. After a miss the point is `to`, the fraction is 1, and the rest is zero.
  brs_vec2 point;
  brs_vec2 normal; // of length 1, out of the edge that it came in by
  double fraction; // of the way from `from` to `to`
  brs_ship ship;   // one of these two
  brs_body body;
  uint64_t tag;
} brs_ray;

static inline brs_ray brs_make_ray(brs_vec2 from, brs_vec2 to) {
  brs_ray ray;
  memset(&ray, 0, sizeof ray);
  ray.size = sizeof ray;
  ray.from = from;
  ray.to = to;
  return ray;
}

// Whether it meets what is left of a ship that is in one piece, or of a BRS_HULK body. It finds the nearest.
BRS_API bool brs_world_cast_ray(const brs_world *world, brs_ray *ray);

// Likewise for one ship and its parts, whatever the ray ignores.
BRS_API bool brs_ship_cast_ray(const brs_world *world, brs_ship ship, brs_ray *ray);

// ---- Hits

typedef struct brs_hit {
  size_t size; // of this struct
  brs_vec2 point;
  brs_vec2 direction; // that the shot travels in, of any length; zero for one from above
  double radius;
  double strength; // from 0 to 8. Plating gives way when about 2 has fallen on one place, and the decks at about 6
  bool is_burn;    // it melts a line, and knocks nothing off
  brs_vec2 from;   // where that line starts; it ends at `point`
} brs_hit;

// With a strength of 1. On an edge, one of 0.5 or more knocks off a piece, which is a BRS_SHARD body.
static inline brs_hit brs_make_hit(brs_vec2 point, brs_vec2 direction, double radius) {
  brs_hit hit;
  memset(&hit, 0, sizeof hit);
  hit.size = sizeof hit;
  hit.point = hit.from = point;
  hit.direction = direction;
  hit.radius = radius;
  hit.strength = 1;
  return hit;
}

// One frame of a beam that has swept `from` one point `to` another. To have it dig where it dwells, give it a strength
// in proportion to the frame's time.
static inline brs_hit brs_make_burn(brs_vec2 from, brs_vec2 to, double radius) {
  brs_vec2 from_above = {0, 0};
  brs_hit hit = brs_make_hit(to, from_above, radius);
  hit.strength = 0;
  hit.is_burn = true;
  hit.from = from;
  return hit;
}

// False if it touches nothing, if the ship has broken up, or if brs_world_limits.max_damaged others are damaged.
BRS_API bool brs_ship_hit(brs_world *world, brs_ship ship, const brs_hit *hit);

// Scorches and holes a BRS_HULK body. False for any other kind.
BRS_API bool brs_body_hit(brs_world *world, brs_body body, const brs_hit *hit);

// ---- Killing shots

// As brs_ship_explode, but the first blast is at `shot`, and the cracks and tears spread from there.
BRS_API bool brs_ship_kill(brs_world *world, brs_ship ship, brs_vec2 shot, uint32_t seed);

// ---- Messages. They hold places on the hull, so peers need not agree on its pose. The game says which ship is meant.

#define BRS_HIT_SIZE 16
#define BRS_KILL_SIZE 28

// Encoding changes no ship: the sender plays the message too, which does just what brs_ship_hit would have.
BRS_API bool brs_hit_encode(const brs_world *world, brs_ship ship, const brs_hit *hit, uint8_t message[BRS_HIT_SIZE]);
BRS_API bool brs_hit_play(brs_world *world, brs_ship ship, const uint8_t message[BRS_HIT_SIZE]);

// A death at this moment, from `shot` unless that is null. It carries the tear that the sender's damage chose, so a
// peer that missed some hits sees the same death. One that comes late catches up, as with brs_death_play.
BRS_API bool brs_kill_encode(brs_world *world, brs_ship ship, const brs_vec2 *shot, uint32_t seed,
                             uint8_t message[BRS_KILL_SIZE]);
BRS_API bool brs_kill_play(brs_world *world, brs_ship ship, const uint8_t message[BRS_KILL_SIZE]);

#endif
