#include "battle/weapons.h"

#include "battle/hits.h"

#define LOCK_RANGE 130.0
#define MISSILE_LAUNCH_SHARE 0.4 // of its full speed
#define OVERSHOOT 1.4            // times its range that a shot flies, to catch what flees
#define TRAVERSE_RATE 1.6        // of a turret, in radians a second
#define ON_TARGET 0.03           // radians
#define SWEEP 0.55               // of the way from a ship's middle to its ends, that gunners aim along
#define PLAYER_GUN_HASTE 2.2

brs_vec2 lead_point(brs_vec2 origin, const ship *prey, double shot_speed) {
  return pose_after(prey->pose, shot_speed > 0 ? vec_distance(origin, prey->pose.position) / shot_speed : 0).position;
}

int player_lock(const game *state) {
  const ship *player = &state->ships[state->player];
  return game_nearest_ship(state, player->orders.aim, enemy_of(player), ALL_RANKS, LOCK_RANGE);
}

// ---- Aiming

// A cruiser's heavy guns go for another cruiser if they can.
static int find_mark(const game *state, const ship *self, const weapon *arm) {
  int rival = self->rank == CRUISER && arm->is_heavy
                  ? game_nearest_ship(state, self->pose.position, enemy_of(self), 1u << CRUISER, arm->range)
                  : NOBODY;
  if (rival != NOBODY)
    return rival;
  if (self->rank != FIGHTER || arm->is_heavy)
    return game_nearest_ship(state, self->pose.position, enemy_of(self), arm->is_heavy ? BIG_SHIPS : ALL_RANKS,
                             arm->range);
  bool is_in_range = self->prey != NOBODY && state->ships[self->prey].alive &&
                     vec_within(self->pose.position, state->ships[self->prey].pose.position, arm->range);
  return is_in_range ? self->prey : NOBODY;
}

// A beam rakes its mark from its gunner's spot to the opposite one.
static brs_vec2 aim_point(const game *state, const ship *self, int index) {
  const gun *own = &self->guns[index];
  const weapon *arm = class_of(self)->mounts[index].weapon;
  if (own->mark == NOBODY)
    return self->orders.aim;
  const ship *mark = &state->ships[own->mark];
  double along = arm->kind == BEAM && own->burning > 0 ? 2 * own->burning / arm->burn - 1 : 1;
  brs_vec2 spot = vec_rotate(vec_scale(own->spot, along * SWEEP * radius_of(mark)), mark->pose.angle);
  return vec_add(lead_point(mount_position(self, index), mark, arm->speed), spot);
}

// Returns whether it bears. Turrets take time to come round, and go back to rest with nothing to shoot at.
static bool train(const game *state, int berth, gun *own, int index) {
  const ship *self = &state->ships[berth];
  const mount *seat = &class_of(self)->mounts[index];
  bool is_idle = own->mark == NOBODY && berth != state->player;
  double bearing = is_idle ? seat->facing
                           : heading_to(mount_position(self, index), aim_point(state, self, index)) - self->pose.angle;
  own->angle = seat->turret > 0 ? brs_turn_towards(own->angle, bearing, TRAVERSE_RATE * TICK)
                                : brs_turn_towards(seat->facing, bearing, seat->arc);
  return !is_idle && (seat->arc == 0 || fabs(angle_between(own->angle, bearing)) < ON_TARGET);
}

// ---- Firing

static brs_pose muzzle_of(const ship *self, int index) {
  double heading = self->pose.angle + self->guns[index].angle;
  double barrel = TURRET_REACH * class_of(self)->mounts[index].turret * self->scale;
  return (brs_pose){vec_add(mount_position(self, index), brs_launch(heading, barrel)), heading, self->pose.velocity, 0};
}

static void launch(game *state, int berth, int index) {
  const ship *self = &state->ships[berth];
  const weapon *arm = class_of(self)->mounts[index].weapon;
  brs_pose muzzle = muzzle_of(self, index);
  muzzle.angle += random_between(&state->random, -1, 1) * arm->spread;
  double speed =
      arm->kind == MISSILE ? fmax(MISSILE_LAUNCH_SHARE * arm->speed, vec_length(muzzle.velocity)) : arm->speed;
  for (int i = 0; i < MAX_SHOTS; i++)
    if (!state->shots[i].weapon) {
      state->shots[i] = (shot){.weapon = arm,
                               .pose = {muzzle.position, muzzle.angle, brs_launch(muzzle.angle, speed), 0},
                               .owner = berth,
                               .prey = self->guns[index].mark,
                               .depth = random_unit(&state->random)};
      game_post(state, (message){.kind = SHOT_FIRED, .ship = berth, .shot = i, .weapon = arm, .pose = muzzle});
      return;
    }
}

// It bites as far into its mark as its gunner aims, and ends on whatever else is in the way.
static void burn(game *state, int berth, int index) {
  const ship *self = &state->ships[berth];
  gun *own = &state->ships[berth].guns[index];
  const weapon *arm = class_of(self)->mounts[index].weapon;
  brs_pose muzzle = muzzle_of(self, index);
  double reach = vec_distance(muzzle.position, aim_point(state, self, index));
  brs_vec2 far =
      pose_point(muzzle, vec(arm->kind == ARC ? fmin(reach, OVERSHOOT * arm->range) : OVERSHOOT * arm->range, 0));
  contact met = trace(state, berth, muzzle.position, far, true);
  if (is_bare(state, met.ship) && vec_within(muzzle.position, met.point, reach))
    met = sink_in(state, met, pose_point(muzzle, vec(reach, 0)));
  own->end = met.point;
  own->burning = fmax(own->burning - TICK, 0);
  if (met.is_hit)
    strike(state, met, (blow){arm, berth, index, NOBODY, muzzle.angle, arm->damage * TICK});
}

static double reload_time(game *state, int berth, const weapon *arm) {
  if (berth != state->player)
    return arm->reload * random_between(&state->random, 0.8, 1.2);
  return arm->kind == MISSILE ? PLAYER_MISSILE_RELOAD : arm->burn + (arm->reload - arm->burn) / PLAYER_GUN_HASTE;
}

static void pick_spot(game *state, gun *own, const weapon *arm) {
  double along = random_between(&state->random, -1, 1), across = random_between(&state->random, -1, 1);
  own->spot = vec(copysign(sqrt(fabs(along)), along), across * (arm->kind == BEAM ? 0.9 : 0.4));
}

// The player fires at will. The computer holds its fire until the gun bears on a mark; tubes need not bear.
static void serve_gun(game *state, int berth, int index) {
  ship *self = &state->ships[berth];
  gun *own = &self->guns[index];
  const mount *seat = &class_of(self)->mounts[index];
  const weapon *arm = seat->weapon;
  bool is_player = berth == state->player;
  own->reloading = fmax(own->reloading - TICK, 0);
  own->since_shot += TICK;
  if (is_player) // who may have taken over in the middle of a slow reload
    own->reloading = fmin(own->reloading, reload_time(state, berth, arm));
  if (own->reloading > 0 && seat->turret == 0)
    return;
  if (own->burning == 0)
    own->mark = is_player ? player_lock(state) : find_mark(state, self, arm);
  bool bears = train(state, berth, own, index);
  bool is_ordered = arm->kind == MISSILE ? self->orders.missiles : self->orders.guns;
  if (is_ordered && own->reloading == 0 && (bears || is_player)) {
    own->reloading = reload_time(state, berth, arm);
    own->since_shot = 0;
    own->burning = arm->burn;
    if (arm->burn == 0)
      launch(state, berth, index);
  }
  bool has_fired = own->burning > 0 || own->since_shot == 0;
  if (own->burning > 0)
    burn(state, berth, index);
  if (has_fired && own->burning == 0)
    pick_spot(state, own, arm);
}

void fire_weapons(game *state, int berth) {
  for (int i = 0; i < mount_count(&state->ships[berth]); i++)
    if (state->ships[berth].guns[i].armour > 0)
      serve_gun(state, berth, i);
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
  const weapon *arm = self->weapon;
  brs_vec2 from = self->pose.position;
  self->pose = pose_after(self->pose, TICK);
  self->age += TICK;
  contact met = trace(state, self->owner, from, self->pose.position, arm->is_heavy);
  if (is_bare(state, met.ship)) { // seen from above, shots land amidships as well as on the edge
    double depth = self->depth * self->depth * SWEEP * radius_of(&state->ships[met.ship]);
    met = sink_in(state, met, vec_add(met.point, brs_launch(self->pose.angle, depth)));
  }
  if (met.is_hit)
    strike(state, met, (blow){arm, self->owner, NOBODY, index, self->pose.angle, arm->damage});
  else if (shot_fuel(self) <= 0)
    game_post(state, (message){.kind = SHOT_SPENT, .shot = index, .weapon = arm, .pose.position = met.point});
  else if (arm->kind == MISSILE)
    guide(state, self);
  if (met.is_hit || shot_fuel(self) <= 0)
    self->weapon = NULL;
}

double shot_fuel(const shot *self) {
  return 1 - self->age * self->weapon->speed / (OVERSHOOT * self->weapon->range);
}

void move_shots(game *state) {
  for (int i = 0; i < MAX_SHOTS; i++)
    if (state->shots[i].weapon)
      move_shot(state, i);
}
