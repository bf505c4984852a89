// The rules of the battle. They keep state and post messages, and ask the world only where a line of fire ends.
//
// A ship keeps its berth in `ships` for good. When it is lost, a new one warps in to take that berth. Each pose's angle
// is a heading, and its velocity and spin hold until the next tick, so a view can tell where it is in between.
#pragma once

#include <brisance/damage.h>
#include <brisance/parts.h>

#include "common/random.h"
#include "kit/vec.h"

#define TICK_US 15625
#define TICK (TICK_US / 1e6) // seconds

#define FLEET_SIZE 68 // berths
#define SHIP_COUNT (2 * FLEET_SIZE)
#define ASTEROID_COUNT 34
#define MAX_SHOTS 1024
#define MAX_MOUNTS 11
#define TURRET_REACH 22.0 // from its pivot to its muzzle, at scale 1
#define NOBODY (-1)

// In one tick each mount may fire or burn and be lost, each shot may end, and each berth may be filled and emptied.
#define MAX_MESSAGES (SHIP_COUNT * (2 * MAX_MOUNTS + 2) + MAX_SHOTS)

#define FIELD_SIZE vec(5200, 3400)

typedef enum fleet { NAVY, LUMEN, FLEETS } fleet;
typedef enum rank { FIGHTER, FRIGATE, CRUISER, RANKS } rank;

// ---- What never changes

typedef enum weapon_kind { BOLT, MISSILE, BEAM, ARC } weapon_kind;

typedef struct weapon {
  weapon_kind kind;
  double speed, range;
  double damage;    // of a beam or an arc, in a second
  double reload;    // seconds
  double spread;    // radians, either way
  double scale;     // of the shot and its effects
  double turn_rate; // of a missile, in radians a second
  double burn;      // seconds that a beam or an arc lasts
  bool is_heavy;    // its crew will not waste it on fighters
} weapon;

typedef struct mount {
  const weapon *weapon;
  brs_vec2 place; // +x is towards the nose
  double facing;  // from the nose
  double arc;     // how far it swivels, either way
  double turret;  // the scale of its turret, or 0 for none
} mount;

typedef struct ship_class {
  const char *name;
  double radius; // half its length
  double hull, shield;
  double speed;
  double grip;                  // how fast its velocity follows its engines, a second
  double turn_rate;             // radians a second
  double standoff;              // how near it goes to its prey
  double relief;                // seconds from its loss until another warps in
  mount mounts[MAX_MOUNTS + 1]; // turrets first, and ended by one with no weapon
} ship_class;

extern const ship_class ship_classes[FLEETS][RANKS];

// ---- State

// What a pilot wants, whether that is the player or the computer.
typedef struct orders {
  double heading;
  brs_vec2 thrust; // in shares of full speed; +x is ahead
  brs_vec2 aim;    // the player's pointer; the computer's gunners find their own marks
  bool guns, missiles;
} orders;

typedef struct gun {
  double angle;                          // from the nose
  double armour;                         // what its turret has left; at 0 it is gone
  double reloading, since_shot, burning; // seconds
  int mark;                              // a berth, or NOBODY
  brs_vec2 spot;                         // that its gunner aims for on the mark, from -1 to 1
  brs_vec2 end;                          // of its beam
} gun;

typedef struct ship {
  fleet fleet;
  rank rank;
  bool alive;
  brs_pose pose;
  double scale;
  double hull, shield; // what is left, from 0 to 1
  double since_hit;    // seconds; of a lost ship, since its loss
  double throttle;     // how hard the engines burn: 1 at full speed
  gun guns[MAX_MOUNTS];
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
  double depth; // how far into a hull it lands, from 0 to 1
} shot;

// Where a line of fire ends.
typedef struct contact {
  bool is_hit;
  brs_vec2 point;
  int ship;       // the berth of a living one, or NOBODY
  brs_ship metal; // the ship or the turret, living or dying; or else
  brs_body hulk;  // a piece of wreckage; or else it is a rock
} contact;

// ---- Messages

typedef enum message_kind {
  SHIP_MUSTERED, // it was there from the start
  SHIP_WARPED_IN,
  SHIP_DESTROYED, // by a hit at `pose`, which faces back the way that the shot came
  TURRET_LOST,    // likewise
  SHOT_FIRED,
  SHOT_SPENT,
  HIT_SHIELD, // by a shot, or by a tick of a beam
  HIT_SOLID
} message_kind;

typedef struct message {
  message_kind kind;
  int ship;        // that it happened to, or that fired
  int mount, shot; // where they apply
  const weapon *weapon;
  brs_pose pose;
  contact met; // for HIT_*
} message;

typedef struct game {
  const brs_world *world;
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

void game_start(game *self, const brs_world *world, uint32_t seed, int strength);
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
  return &ship_classes[self->fleet][self->rank];
}

static inline double radius_of(const ship *self) {
  return class_of(self)->radius * self->scale;
}

static inline int mount_count(const ship *self) {
  int count = 0;
  while (class_of(self)->mounts[count].weapon)
    count++;
  return count;
}

static inline brs_vec2 mount_position(const ship *self, int index) {
  return pose_point(self->pose, vec_scale(class_of(self)->mounts[index].place, self->scale));
}

// A ship's tag in the world has a bit for its fleet, which its own fleet's rays ignore, and its berth above that.
static inline uint64_t fleet_tag(fleet side) {
  return 1u << side;
}

static inline uint64_t ship_tag(const ship *self, int berth) {
  return fleet_tag(self->fleet) | (uint64_t)berth << FLEETS;
}

static inline int berth_of(uint64_t tag) {
  return (int)(tag >> FLEETS);
}
