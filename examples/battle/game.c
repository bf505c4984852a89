// Lays out the field, and moves the ships.
#include "battle/game.h"

#include <string.h>

#include "battle/pilot.h"
#include "battle/weapons.h"

#define FLAGSHIP_SCALE 1.3
#define ASTEROID_GAP 260.0 // room for a cruiser to pass
#define WARP_SPEED 4.0     // times full speed
#define TURRET_ARMOUR 45.0
#define SHIELD_DELAY 3.0 // seconds after a hit
#define SHIELD_RECOVERY 0.15

void game_post(game *self, message news) {
  self->messages[self->message_count++] = news;
}

int game_nearest_ship(const game *self, brs_vec2 point, fleet side, unsigned ranks, double range) {
  int nearest = NOBODY, first = (int)side * FLEET_SIZE;
  for (int i = first; i < first + self->strength; i++) {
    const ship *other = &self->ships[i];
    if (other->alive && ranks >> other->rank & 1 && vec_within(point, other->pose.position, range + radius_of(other))) {
      nearest = i;
      range = fmax(vec_distance(point, other->pose.position) - radius_of(other), 0);
    }
  }
  return nearest;
}

int game_count_ships(const game *self, fleet side) {
  int count = 0;
  for (int i = 0; i < SHIP_COUNT; i++)
    count += self->ships[i].alive && self->ships[i].fleet == side;
  return count;
}

// ---- Setting out

static brs_vec2 random_point(game *self, brs_vec2 center, brs_vec2 size) {
  double x = random_between(&self->random, -0.5, 0.5), y = random_between(&self->random, -0.5, 0.5);
  return vec_add(center, vec(x * size.x, y * size.y));
}

static void scatter_asteroids(game *self) {
  for (int placed = 0; placed < ASTEROID_COUNT;) {
    brs_circle rock = {.center = random_point(self, vec(0, 0), FIELD_SIZE)};
    rock.radius = mix(45, 170, pow(random_unit(&self->random), 2));
    if (brs_nearest_surface(rock.center, self->asteroids, placed, rock.radius + ASTEROID_GAP) < 0)
      self->asteroids[placed++] = rock;
  }
}

static bool has_room(const game *self, brs_vec2 point, double radius) {
  return brs_nearest_surface(point, self->asteroids, ASTEROID_COUNT, radius) < 0 &&
         game_nearest_ship(self, point, NAVY, ALL_RANKS, radius) == NOBODY &&
         game_nearest_ship(self, point, LUMEN, ALL_RANKS, radius) == NOBODY;
}

// The Navy comes from the left and the Lumen from the right. A crowded rear is searched ever more widely.
static brs_vec2 find_room(game *self, fleet side, double radius) {
  for (brs_vec2 rear = {700, 1200};; rear = vec_scale(rear, 1.02)) {
    brs_vec2 point = random_point(self, vec(side == NAVY ? -950 : 950, 0), rear);
    if (has_room(self, point, radius))
      return point;
  }
}

// A full fleet has 4 cruisers and 10 frigates, spread so that a small one has its share.
static rank rank_of(int number) {
  return number % 17 == 0 ? CRUISER : number % 7 == 1 ? FRIGATE : FIGHTER;
}

static bool is_in_use(const game *self, int berth) {
  return berth % FLEET_SIZE < self->strength;
}

static void fill_berth(game *self, int berth, message_kind how) {
  int number = berth % FLEET_SIZE;
  ship fresh = {
      .fleet = berth < FLEET_SIZE ? NAVY : LUMEN,
      .rank = rank_of(number),
      .alive = true,
      .scale = number == 0 ? FLAGSHIP_SCALE : 1,
      .hull = 1,
      .shield = 1,
      .since_hit = SHIELD_DELAY,
      .prey = NOBODY,
      .kills = self->ships[berth].kills,
  };
  const ship_class *class = class_of(&fresh);
  fresh.pose.position = find_room(self, fresh.fleet, radius_of(&fresh) + 20);
  fresh.pose.angle = fresh.orders.heading = fresh.fleet == NAVY ? 0 : BRS_PI;
  fresh.pose.velocity = brs_launch(fresh.pose.angle, class->speed * (how == SHIP_WARPED_IN ? WARP_SPEED : 1));
  for (int i = 0; i < mount_count(&fresh); i++)
    fresh.guns[i] = (gun){.armour = TURRET_ARMOUR,
                          .reloading = random_unit(&self->random) * class->mounts[i].weapon->reload,
                          .since_shot = 1,
                          .mark = NOBODY,
                          .spot = {0.8, 0.4}};
  self->ships[berth] = fresh;
  game_post(self, (message){.kind = how, .ship = berth, .pose = fresh.pose});
}

void game_start(game *self, const brs_world *world, uint32_t seed, int strength) {
  memset(self, 0, sizeof *self);
  self->world = world;
  self->random.state = seed;
  self->strength = strength;
  self->player = NOBODY;
  scatter_asteroids(self);
  for (int berth = 0; berth < SHIP_COUNT; berth++)
    if (is_in_use(self, berth))
      fill_berth(self, berth, SHIP_MUSTERED);
}

// ---- Flying

static void obey_orders(ship *self) {
  const ship_class *class = class_of(self);
  const double helm_rate = 9; // how briskly the nose settles on its heading
  brs_vec2 wanted = vec_rotate(vec_scale(self->orders.thrust, class->speed), self->pose.angle);
  self->pose.velocity = vec_mix(self->pose.velocity, wanted, class->grip * TICK);
  self->pose.spin =
      clamp(helm_rate * angle_between(self->pose.angle, self->orders.heading), -class->turn_rate, class->turn_rate);
  self->throttle = mix(self->throttle, fmax(self->orders.thrust.x, 0), 6 * TICK);
}

// Takes away the speed at which it is closing, and pushes it out as hard as it is in.
static void fend_off(ship *self, brs_vec2 center, double clearance) {
  if (!vec_within(self->pose.position, center, clearance))
    return;
  const double stiffness = 8;
  brs_vec2 away = vec_unit(vec_sub(self->pose.position, center));
  double depth = clearance - vec_distance(self->pose.position, center);
  self->pose.velocity =
      vec_mul_add(self->pose.velocity, away, fmax(stiffness * depth - vec_dot(self->pose.velocity, away), 0));
}

// Fighters fly over other ships, but nothing flies through rock.
static void collide(game *self, ship *mover) {
  const double tightness = 0.95; // a hull does not fill its circle
  double radius = tightness * radius_of(mover);
  for (int i = 0; i < ASTEROID_COUNT; i++)
    fend_off(mover, self->asteroids[i].center, self->asteroids[i].radius + radius);
  for (int i = 0; mover->rank != FIGHTER && i < SHIP_COUNT; i++) {
    const ship *other = &self->ships[i];
    if (other != mover && other->alive && other->rank >= mover->rank)
      fend_off(mover, other->pose.position, tightness * radius_of(other) + radius);
  }
}

static void fly(game *self, int berth) {
  ship *flier = &self->ships[berth];
  if (berth != self->player && (self->time_us / TICK_US + berth) % TICKS_PER_THOUGHT == 0)
    pilot_ship(self, flier);
  obey_orders(flier);
  collide(self, flier);
  if (flier->since_hit > SHIELD_DELAY)
    flier->shield = fmin(flier->shield + SHIELD_RECOVERY * TICK, 1);
  fire_weapons(self, berth);
}

void game_tick(game *self) {
  self->message_count = 0;
  self->time_us += TICK_US;
  for (int berth = 0; berth < SHIP_COUNT; berth++) {
    ship *each = &self->ships[berth];
    each->since_hit += TICK;
    if (each->alive)
      each->pose = pose_after(each->pose, TICK);
    else if (is_in_use(self, berth) && each->since_hit > class_of(each)->relief)
      fill_berth(self, berth, SHIP_WARPED_IN);
  }
  move_shots(self);
  for (int berth = 0; berth < SHIP_COUNT; berth++)
    if (self->ships[berth].alive)
      fly(self, berth);
}
