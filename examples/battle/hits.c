#include "battle/hits.h"

#define TURRET_RADIUS 15.0 // within which a hit harms one, at scale 1

// One pilot against a fleet needs an edge.
#define PLAYER_ARMOUR 2.5
#define PLAYER_PUNCH 3.0

// ---- Rays

static contact trace_rocks(const game *state, brs_vec2 from, brs_vec2 to) {
  contact met = {.point = to, .ship = NOBODY};
  brs_vec2 way = vec_unit(vec_sub(to, from));
  double nearest = vec_distance(from, to);
  for (const brs_circle *rock = state->asteroids; rock < state->asteroids + ASTEROID_COUNT; rock++) {
    brs_vec2 offset = vec_sub(rock->center, from);
    double along = vec_dot(offset, way), inside = rock->radius * rock->radius - vec_dot(offset, offset) + along * along;
    if (along > 0 && inside > 0 && along - sqrt(inside) < nearest) {
      nearest = along - sqrt(inside);
      met.is_hit = true;
      met.point = vec_mul_add(from, way, nearest - 1); // outside it, where sparks can bounce
    }
  }
  return met;
}

contact trace(const game *state, int owner, brs_vec2 from, brs_vec2 to, bool meets_hulks) {
  contact met = trace_rocks(state, from, to);
  brs_ray ray = brs_make_ray(from, met.point);
  ray.ignored_tags = fleet_tag(state->ships[owner].fleet);
  ray.ignores_hulks = !meets_hulks;
  if (!brs_world_cast_ray(state->world, &ray))
    return met;
  bool is_living =
      brs_ship_get_state(state->world, ray.ship) == BRS_SHIP_ALIVE && state->ships[berth_of(ray.tag)].alive;
  return (contact){true, ray.point, is_living ? berth_of(ray.tag) : NOBODY, ray.ship, ray.body};
}

contact sink_in(const game *state, contact met, brs_vec2 goal) {
  brs_ship carrier = brs_part_get_ship(state->world, met.metal);
  brs_ray back = brs_make_ray(goal, met.point);
  bool is_turret = brs_ship_get_state(state->world, carrier) != BRS_SHIP_GONE;
  if (brs_ship_cast_ray(state->world, is_turret ? carrier : met.metal, &back)) {
    met.point = back.point;
    met.metal = back.ship;
  }
  return met;
}

// ---- Harm

static void harm_turrets(game *state, int berth, brs_pose at, double damage) {
  ship *victim = &state->ships[berth];
  for (int i = 0; i < mount_count(victim); i++) {
    gun *own = &victim->guns[i];
    double reach = TURRET_RADIUS * class_of(victim)->mounts[i].turret * victim->scale;
    if (own->armour <= 0 || !vec_within(at.position, mount_position(victim, i), reach))
      continue;
    own->armour -= damage;
    if (own->armour <= 0) {
      own->burning = 0;
      game_post(state, (message){.kind = TURRET_LOST, .ship = berth, .mount = i, .pose = at});
    }
  }
}

static void wound(game *state, int berth, int attacker, brs_pose at, double damage) {
  ship *victim = &state->ships[berth];
  harm_turrets(state, berth, at, damage);
  victim->hull = fmax(victim->hull - damage / class_of(victim)->hull, 0);
  if (victim->hull > 0)
    return;
  victim->alive = false;
  state->losses[victim->fleet]++;
  state->ships[attacker].kills++;
  game_post(state, (message){.kind = SHIP_DESTROYED, .ship = berth, .pose = at});
}

void strike(game *state, contact met, blow cause) {
  message news = {HIT_SOLID,  cause.owner,  cause.mount,
                  cause.shot, cause.weapon, {.position = met.point, .angle = cause.heading + BRS_PI},
                  met};
  if (met.ship == NOBODY) {
    game_post(state, news);
    return;
  }
  ship *victim = &state->ships[met.ship];
  double edge = cause.owner == state->player ? PLAYER_PUNCH : met.ship == state->player ? 1 / PLAYER_ARMOUR : 1;
  double damage = edge * cause.damage / victim->scale;
  double absorbed = fmin(damage, victim->shield * class_of(victim)->shield);
  victim->since_hit = 0;
  victim->shield = absorbed < damage ? 0 : fmax(victim->shield - damage / class_of(victim)->shield, 0);
  news.kind = absorbed < damage ? HIT_SOLID : HIT_SHIELD;
  news.pose.velocity = victim->pose.velocity;
  game_post(state, news);
  if (absorbed < damage)
    wound(state, met.ship, cause.owner, news.pose, damage - absorbed);
}
