// The rules of the battle. They know nothing of OpenGL or of explosions: they keep state, and post messages.
//
// A ship keeps its berth in `ships` for good. When it is lost, a new one warps in to take that berth. Each pose's angle
// is a heading, and its velocity and spin hold until the next tick, so a view can tell where it is in between.
#pragma once

#include "common/random.h"
#include "kit/vec.h"

#define TICK_US 15625
#define TICK (TICK_US / 1e6) // seconds

#define FLEET_SIZE 68 // berths
#define SHIP_COUNT (2 * FLEET_SIZE)
#define ASTEROID_COUNT 34
#define MAX_SHOTS 1024
#define MAX_MOUNTS 9
#define NOBODY (-1)

// In one tick each mount may fire, each shot may end with up to three messages, and each berth may be filled.
#define MAX_MESSAGES (SHIP_COUNT * (MAX_MOUNTS + 1) + 3 * MAX_SHOTS)

#define FIELD_SIZE vec(5200, 3400)

typedef enum fleet { NAVY, LUMEN, FLEETS } fleet;
typedef enum rank { FIGHTER, FRIGATE, CRUISER, RANKS } rank;

// ---- What never changes

typedef struct weapon {
  double speed, range, damage;
  double reload;    // seconds
  double spread;    // radians, either way
  double scale;     // of the shot and its effects
  double turn_rate; // radians a second; above 0 makes it a missile
  bool is_heavy;    // its crew will not waste it on fighters
} weapon;

typedef struct mount {
  const weapon *weapon;
  brs_vec2 place; // +x is towards the nose
  double facing;  // from the nose
  double arc;     // how far it swivels, either way
} mount;

typedef struct ship_class {
  const char *name;
  brs_vec2 extent; // half the length and half the width of an ellipse that stands for the hull
  double hull, shield;
  double speed;
  double grip;      // how fast its velocity follows its engines, a second
  double turn_rate; // radians a second
  double standoff;  // how near it goes to its prey
  double relief;    // seconds from its loss until another warps in
  int mount_count;
  mount mounts[MAX_MOUNTS];
} ship_class;

extern const ship_class ship_classes[RANKS];

// ---- State

// What a pilot wants, whether that is the player or the computer.
typedef struct orders {
  double heading;
  brs_vec2 thrust; // in shares of full speed; +x is ahead
  brs_vec2 aim;    // the player's pointer; the computer's gunners find their own marks
  bool guns, missiles;
} orders;

typedef struct ship {
  fleet fleet;
  rank rank;
  bool alive;
  brs_pose pose;
  double scale;
  double hull, shield; // what is left, from 0 to 1
  double since_hit;    // seconds; of a lost ship, since its loss
  double throttle;     // how hard the engines burn: 1 at full speed
  double reloading[MAX_MOUNTS];
  orders orders;
  int prey;
  double patience; // seconds until the pilot picks new prey
  double evading;  // seconds of breaking away that are left
  int kills;
} ship;

// A bolt or a missile.
typedef struct shot {
  const weapon *weapon; // null: this place is free
  brs_pose pose;
  int owner, prey;
  double age;
} shot;

// ---- Messages

typedef enum message_kind {
  SHIP_MUSTERED, // it was there from the start
  SHIP_WARPED_IN,
  SHIP_DAMAGED, // it has lost another part of its hull, to a hit at `pose`
  SHIP_DESTROYED,
  SHOT_FIRED,
  SHOT_HIT_SHIELD, // the pose of a hit faces back the way that the shot came
  SHOT_HIT_SOLID,
  SHOT_SPENT
} message_kind;

typedef struct message {
  message_kind kind;
  int ship;             // that it happened to, or that fired
  int shot;             // for SHOT_*
  const weapon *weapon; // likewise
  brs_pose pose;
} message;

typedef struct game {
  random_stream random;
  int64_t time_us;
  int strength; // how many of each fleet's berths are in use
  ship ships[SHIP_COUNT];
  shot shots[MAX_SHOTS];
  brs_circle asteroids[ASTEROID_COUNT];
  int player; // the berth whose orders come from outside, or NOBODY
  int losses[FLEETS];
  message messages[MAX_MESSAGES]; // of the last tick
  int message_count;
} game;

void game_start(game *self, uint32_t seed, int strength);
void game_tick(game *self);
void game_post(game *self, message news);

#define ALL_RANKS 7u
#define BIG_SHIPS (1u << FRIGATE | 1u << CRUISER)

// The living ship of that fleet, and of a rank in the mask, whose hull is nearest and within `range`; or NOBODY.
int game_nearest_ship(const game *self, brs_vec2 point, fleet side, unsigned ranks, double range);
int game_count_ships(const game *self, fleet side);

static inline fleet enemy_of(const ship *self) {
  return self->fleet == NAVY ? LUMEN : NAVY;
}

static inline const ship_class *class_of(const ship *self) {
  return &ship_classes[self->rank];
}

static inline double radius_of(const ship *self) {
  return class_of(self)->extent.x * self->scale;
}

static inline bool is_missile(const weapon *self) {
  return self->turn_rate > 0;
}
