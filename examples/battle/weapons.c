#include "battle/weapons.h"

#define LOCK_RANGE 130.0
#define DAMAGE_STEPS 7 // a ship is reported damaged each time that it loses this part of its hull
#define BARREL_LENGTH 12.0
#define MISSILE_LAUNCH_SHARE 0.4 // of its full speed
#define OVERSHOOT 1.4            // times its range that a shot flies, to catch what flees

// One pilot against a fleet needs an edge.
#define PLAYER_ARMOUR 2.5
#define PLAYER_PUNCH 3.0
#define PLAYER_GUN_HASTE 2.2

brs_vec2 lead_point(brs_vec2 origin, const ship *prey, double shot_speed) {
  return pose_after(prey->pose, vec_distance(origin, prey->pose.position) / shot_speed).position;
}

int player_lock(const game *state) {
  const ship *player = &state->ships[state->player];
  return game_nearest_ship(state, player->orders.aim, enemy_of(player), ALL_RANKS, LOCK_RANGE);
}

// ---- Firing

static int find_mark(const game *state, const ship *self, const mount *gun) {
  if (gun->weapon->is_heavy)
    return game_nearest_ship(state, self->pose.position, enemy_of(self), BIG_SHIPS, gun->weapon->range);
  if (self->rank != FIGHTER)
    return game_nearest_ship(state, self->pose.position, enemy_of(self), ALL_RANKS, gun->weapon->range);
  bool is_in_range = self->prey != NOBODY && state->ships[self->prey].alive &&
                     vec_within(self->pose.position, state->ships[self->prey].pose.position, gun->weapon->range);
  return is_in_range ? self->prey : NOBODY;
}

static void launch(game *state, shot fresh) {
  for (int i = 0; i < MAX_SHOTS; i++)
    if (!state->shots[i].weapon) {
      brs_pose muzzle = fresh.pose;
      muzzle.velocity = state->ships[fresh.owner].pose.velocity;
      state->shots[i] = fresh;
      game_post(state, (message){SHOT_FIRED, fresh.owner, i, fresh.weapon, muzzle});
      return;
    }
}

// The player fires at will. The computer holds its fire until the mount bears on a mark; tubes need not bear.
static bool fire(game *state, int berth, const mount *gun) {
  const ship *self = &state->ships[berth];
  const weapon *arm = gun->weapon;
  bool is_player = berth == state->player;
  int mark = is_player ? player_lock(state) : find_mark(state, self, gun);
  if (mark == NOBODY && !is_player)
    return false;

  brs_vec2 origin = pose_point(self->pose, vec_scale(gun->place, self->scale));
  brs_vec2 aim = mark == NOBODY ? self->orders.aim : lead_point(origin, &state->ships[mark], arm->speed);
  double facing = self->pose.angle + gun->facing, bearing = heading_to(origin, aim);
  if (!is_player && gun->arc > 0 && fabs(angle_between(facing, bearing)) > gun->arc)
    return false;

  double heading = brs_turn_towards(facing, bearing, gun->arc) + random_between(&state->random, -1, 1) * arm->spread;
  double speed =
      is_missile(arm) ? fmax(MISSILE_LAUNCH_SHARE * arm->speed, vec_length(self->pose.velocity)) : arm->speed;
  brs_pose pose = {vec_add(origin, brs_launch(heading, BARREL_LENGTH * arm->scale)), heading,
                   brs_launch(heading, speed), 0};
  launch(state, (shot){.weapon = arm, .pose = pose, .owner = berth, .prey = mark});
  return true;
}

static double reload_time(game *state, int berth, const weapon *arm) {
  if (berth != state->player)
    return arm->reload * random_between(&state->random, 0.8, 1.2);
  return is_missile(arm) ? PLAYER_MISSILE_RELOAD : arm->reload / PLAYER_GUN_HASTE;
}

void fire_weapons(game *state, int berth) {
  ship *self = &state->ships[berth];
  for (int i = 0; i < class_of(self)->mount_count; i++) {
    const mount *gun = &class_of(self)->mounts[i];
    self->reloading[i] = fmax(self->reloading[i] - TICK, 0);
    if (berth == state->player) // who may have taken over in the middle of a slow reload
      self->reloading[i] = fmin(self->reloading[i], reload_time(state, berth, gun->weapon));
    bool is_ordered = is_missile(gun->weapon) ? self->orders.missiles : self->orders.guns;
    if (is_ordered && self->reloading[i] == 0 && fire(state, berth, gun))
      self->reloading[i] = reload_time(state, berth, gun->weapon);
  }
}

// ---- Hitting

static bool is_inside(const ship *self, brs_vec2 point) {
  double scale = self->scale * (self->shield > 0 ? SHIELD_SCALE : 1);
  brs_vec2 extent = vec_scale(class_of(self)->extent, scale);
  if (!vec_within(point, self->pose.position, extent.x))
    return false;
  brs_vec2 local = vec_rotate(vec_sub(point, self->pose.position), -self->pose.angle);
  return vec_length(vec(local.x / extent.x, local.y / extent.y)) < 1;
}

static void end_shot(game *state, int index, message_kind how, int victim) {
  shot *self = &state->shots[index];
  brs_pose hit = {.position = self->pose.position, .angle = self->pose.angle + BRS_PI};
  if (victim != NOBODY)
    hit.velocity = state->ships[victim].pose.velocity;
  game_post(state, (message){how, victim, index, self->weapon, hit});
  self->weapon = NULL;
}

static void wound(game *state, int berth, const shot *cause, double damage) {
  ship *victim = &state->ships[berth];
  double steps_before = ceil(victim->hull * DAMAGE_STEPS);
  victim->hull = fmax(victim->hull - damage / class_of(victim)->hull, 0);
  if (victim->hull == 0) {
    victim->alive = false;
    state->losses[victim->fleet]++;
    state->ships[cause->owner].kills++;
    game_post(state, (message){.kind = SHIP_DESTROYED, .ship = berth, .pose = victim->pose});
  } else if (ceil(victim->hull * DAMAGE_STEPS) < steps_before) {
    game_post(state, (message){.kind = SHIP_DAMAGED, .ship = berth, .pose = cause->pose});
  }
}

static void strike(game *state, int index, int berth) {
  const shot cause = state->shots[index];
  ship *victim = &state->ships[berth];
  double edge = cause.owner == state->player ? PLAYER_PUNCH : berth == state->player ? 1 / PLAYER_ARMOUR : 1;
  double damage = edge * cause.weapon->damage / victim->scale;
  double absorbed = fmin(damage, victim->shield * class_of(victim)->shield);
  victim->since_hit = 0;
  victim->shield = absorbed < damage ? 0 : fmax(victim->shield - damage / class_of(victim)->shield, 0);
  end_shot(state, index, absorbed > 0 ? SHOT_HIT_SHIELD : SHOT_HIT_SOLID, berth);
  if (absorbed < damage)
    wound(state, berth, &cause, damage - absorbed);
}

static int find_victim(const game *state, const shot *self) {
  int first = (int)enemy_of(&state->ships[self->owner]) * FLEET_SIZE;
  for (int i = first; i < first + state->strength; i++)
    if (state->ships[i].alive && is_inside(&state->ships[i], self->pose.position))
      return i;
  return NOBODY;
}

// ---- Flying

static void guide(const game *state, shot *self) {
  const weapon *arm = self->weapon;
  double heading = self->pose.angle, speed = mix(vec_length(self->pose.velocity), arm->speed, 2 * TICK);
  if (self->prey != NOBODY && !state->ships[self->prey].alive)
    self->prey = NOBODY;
  if (self->prey != NOBODY) {
    brs_vec2 mark = lead_point(self->pose.position, &state->ships[self->prey], arm->speed);
    heading = brs_turn_towards(heading, heading_to(self->pose.position, mark), arm->turn_rate * TICK);
  }
  self->pose.velocity = brs_launch(heading, speed);
  self->pose.angle = brs_heading_along(self->pose.velocity, self->pose.angle);
}

static void move_shot(game *state, int index) {
  shot *self = &state->shots[index];
  self->pose = pose_after(self->pose, TICK);
  self->age += TICK;
  int victim = find_victim(state, self);
  if (victim != NOBODY)
    strike(state, index, victim);
  else if (brs_nearest_surface(self->pose.position, state->asteroids, ASTEROID_COUNT, 0) >= 0)
    end_shot(state, index, SHOT_HIT_SOLID, NOBODY);
  else if (shot_fuel(self) <= 0)
    end_shot(state, index, SHOT_SPENT, NOBODY);
  else if (is_missile(self->weapon))
    guide(state, self);
}

double shot_fuel(const shot *self) {
  return 1 - self->age * self->weapon->speed / (OVERSHOOT * self->weapon->range);
}

void move_shots(game *state) {
  for (int i = 0; i < MAX_SHOTS; i++)
    if (state->shots[i].weapon)
      move_shot(state, i);
}
