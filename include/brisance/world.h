// A world holds ships, playing effects, wreckage and blasts. Its state depends on the assets, the host's calls and the
// time, and never on the size of the steps. It takes its memory when it is created, and makes no OpenGL call.
//
// A frame goes: brs_world_advance, then moves and new explosions, then drawing. Calls that return bool return false,
// and change nothing, for a stale handle or a number that is not finite. A zeroed handle is always stale. The null
// from a failed load or create is harmless, and so is a null def: the call returns false, zero or a stale handle.
//
// One thread at a time may use a world, even to read it. Different worlds share nothing but their assets.
#ifndef BRISANCE_WORLD_H
#define BRISANCE_WORLD_H

#include <brisance/assets.h>
#include <brisance/steering.h>

#include <string.h>

typedef struct brs_world brs_world;

typedef struct brs_ship {
  uint32_t index, generation;
} brs_ship;

// An effect that is playing.
typedef struct brs_instance {
  uint32_t index, generation;
} brs_instance;

// A shard, a hulk piece, a piece of debris or an escape pod.
typedef struct brs_body {
  uint32_t index, generation;
} brs_body;

// As a seed: the world picks a new one. Every other value gives the same look each time.
#define BRS_ANY_SEED UINT32_MAX

// Effects are drawn from the lowest layer to the highest. Those up to BRS_BENEATH_SHIPS lie between wreckage and ships.
#define BRS_LOWEST_LAYER (-16)
#define BRS_BENEATH_SHIPS (-9)
#define BRS_HIGHEST_LAYER 8

// ---- The world

// When a pool is full, the oldest of its least important entries fades out, and brs_world_stats counts it. Each pool
// evicts only its own kind, and never an endless effect that the host has put on a ship, such as an engine.
typedef struct brs_world_def {
  bool y_up;         // +y is the top of the screen, and of each sprite
  int64_t time_us;   // the clock's first reading
  int max_ships;     // a living ship is never evicted
  int max_instances; // the host's effects, the emitters that ride on ships, hulks and pods, and parts left on hulks
  int max_emissions; // emitters, glares and lights: a record each, however many particles
  int max_debris;    // debris and shards
  int max_hulks;     // hulk pieces
  int max_pods;
  int max_blasts;
  int max_segments; // remembered stretches of path: about one for each moving emitter and frame of particle life
  int max_events;   // in one step
  int max_surfaces;
  brs_allocator allocator; // null functions: those of the assets
  brs_logger logger;       // likewise
} brs_world_def;

BRS_API brs_world_def brs_default_world_def(void);
BRS_API brs_world *brs_world_create(const brs_assets *assets, const brs_world_def *def); // a null def: the defaults
BRS_API void brs_world_destroy(brs_world *world);

// The rest of a world's limits, which brs_world_create leaves at their defaults. So does each that is 0.
typedef struct brs_world_limits {
  size_t size;           // of this struct
  int max_changes;       // 32768 flips, moves on a ship and new inputs, each kept while older particles live
  int max_walls;         // 256
  int max_past_surfaces; // 16384 former places of surfaces and walls, each kept while older sparks may meet it
  int max_damaged;       // 256 ships and wrecks that show their hits, at 16 KB each; at most 4096
  int max_snapshots;     // none; each takes as much memory as the world
  int max_work;          // of simulation in a second, past which effects thin out: 2,800,000, or more for larger pools
} brs_world_limits;

static inline brs_world_limits brs_default_world_limits(void) {
  brs_world_limits limits;
  memset(&limits, 0, sizeof limits);
  limits.size = sizeof limits;
  return limits;
}

// Either may be null, for the defaults.
BRS_API brs_world *brs_world_create_with(const brs_assets *assets, const brs_world_def *def,
                                         const brs_world_limits *limits);

// Empties the world, makes every handle stale, and puts the clock back. To seek, reset and advance once.
BRS_API void brs_world_reset(brs_world *world);

// Refuses a negative step, and one that takes the clock past a thousand years.
BRS_API bool brs_world_advance(brs_world *world, int64_t elapsed_us);

// For hosts that count seconds. Fractions of a microsecond carry over to the next call.
BRS_API bool brs_world_advance_seconds(brs_world *world, double elapsed);

BRS_API int64_t brs_world_time(const brs_world *world);

typedef struct brs_world_stats {
  int ships, instances, emissions, blasts;
  int shards, hulks, debris, pods;
  uint64_t evicted;        // entries that a full pool has pushed out or turned away, or that max_work has left out
  uint64_t events_dropped; // past max_events
  size_t bytes;
} brs_world_stats;

BRS_API brs_world_stats brs_world_get_stats(const brs_world *world);

// The exact number alive, if none dies on a surface. This one call visits each particle, so it is for tools and tests.
BRS_API int64_t brs_world_count_particles(const brs_world *world);

// ---- Ships

typedef struct brs_ship_def {
  const brs_hull *hull;
  brs_pose pose;
  double scale;
  bool mirrored;  // the sprite as drawn, flipped left to right about its pivot
  brs_color tint; // the team's colour: multiplies the sprite and its wreckage
  uint64_t tag;   // the host's own; comes back in events and bodies
} brs_ship_def;

BRS_API brs_ship_def brs_default_ship_def(const brs_hull *hull);

// Both fail when every place in the pool holds a living ship. Like brs_death_play, they then return a handle that is
// stale but not zeroed, so that no effect can ride on it: ask brs_ship_get_state whether it is BRS_SHIP_GONE.
BRS_API brs_ship brs_ship_add(brs_world *world, const brs_hull *hull, brs_pose pose);
BRS_API brs_ship brs_ship_create(brs_world *world, const brs_ship_def *def);

// Takes away the ship and what is left of its death, but not its wreckage. Emitters on it stop.
BRS_API bool brs_ship_remove(brs_world *world, brs_ship ship);

// Says where the ship is now, living or dying. Particles born since the last move are spread along the way, and until
// the next move the ship coasts. A teleport leaves no trail.
BRS_API bool brs_ship_move(brs_world *world, brs_ship ship, brs_pose pose);
BRS_API bool brs_ship_teleport(brs_world *world, brs_ship ship, brs_pose pose);
BRS_API bool brs_ship_set_mirrored(brs_world *world, brs_ship ship, bool mirrored);
BRS_API bool brs_ship_set_tint(brs_world *world, brs_ship ship, brs_color tint);

// Gives a living ship another picture and death, such as a frame of banking. It keeps its damage, parts and effects.
BRS_API bool brs_ship_set_hull(brs_world *world, brs_ship ship, const brs_hull *hull);

// Shows the damage of the undamaged [targets] line nearest to `hit`. False when none is left. To mark any hull just
// where the shot lands, see brs_ship_hit in damage.h.
BRS_API bool brs_ship_damage(brs_world *world, brs_ship ship, brs_vec2 hit);

// Undoes all its damage of either kind, and puts out its fires. A part has its own.
BRS_API bool brs_ship_repair(brs_world *world, brs_ship ship);

// Starts the hull's script. False if it has started already. To start it from a shot, see brs_ship_kill in damage.h.
BRS_API bool brs_ship_explode(brs_world *world, brs_ship ship, uint32_t seed);

typedef enum brs_ship_state {
  BRS_SHIP_GONE, // finished or removed: the handle is stale
  BRS_SHIP_ALIVE,
  BRS_SHIP_DYING, // exploding, and still in one piece
  BRS_SHIP_BROKEN
} brs_ship_state;

BRS_API brs_ship_state brs_ship_get_state(const brs_world *world, brs_ship ship);
BRS_API brs_pose brs_ship_get_pose(const brs_world *world, brs_ship ship);

// Between a point of the world and the same place on the ship, as effects and parts that ride on it are given.
BRS_API brs_vec2 brs_ship_to_local(const brs_world *world, brs_ship ship, brs_vec2 point);
BRS_API brs_vec2 brs_ship_to_world(const brs_world *world, brs_ship ship, brs_vec2 place);

// ---- Deaths: for a game that draws its own living ships, and for the network. damage.h has those of existing ships.

typedef struct brs_death {
  brs_ship_def ship; // as it was at time_us
  int64_t time_us;   // on the world's clock: now, in the past, or to come
  uint32_t seed;
} brs_death;

// A death at this moment, with a new seed.
BRS_API brs_death brs_make_death(brs_world *world, const brs_hull *hull, brs_pose pose);

// Adds the ship and explodes it. A death in the past catches up at once, and the events that it missed are late.
BRS_API brs_ship brs_death_play(brs_world *world, const brs_death *death);

#define BRS_DEATH_SIZE 112

// The same bytes on every platform. Whoever decodes them must have the hull loaded under the same name; if its files
// differ, that is a warning. Damaged bytes are refused, and so is a death with BRS_ANY_SEED, which no two would share.
BRS_API void brs_death_encode(const brs_death *death, uint8_t message[BRS_DEATH_SIZE]);
BRS_API bool brs_death_decode(const brs_assets *assets, const uint8_t message[BRS_DEATH_SIZE], brs_death *death);

// ---- Effects

typedef struct brs_instance_def {
  const brs_effect *effect;
  brs_pose pose; // with `ship`: about its pivot, before its scale and mirroring, and the velocities are unused
  brs_ship ship; // to ride on, until it breaks up or is removed. Zeroed: none. Any other stale one is refused
  double scale;
  double rate; // multiplies each emitter's rate
  brs_color tint;
  uint32_t seed;
  int64_t age_us; // starts it this long ago
  uint64_t tag;
} brs_instance_def;

BRS_API brs_instance_def brs_default_instance_def(const brs_effect *effect);

// The handle goes stale when the effect has finished. An endless effect plays until it is stopped.
BRS_API brs_instance brs_effect_play(brs_world *world, const brs_effect *effect, brs_pose pose);
BRS_API brs_instance brs_instance_create(brs_world *world, const brs_instance_def *def);

BRS_API bool brs_instance_is_playing(const brs_world *world, brs_instance instance);

// Three ways to end it, each of which takes more. After a stop, its particles and flashes live out their lives. After a
// kill they vanish, with its rings, but the game is left as it was: debris and pods stay, and blasts go on pushing.
// An erase takes those away too.
BRS_API bool brs_instance_stop(brs_world *world, brs_instance instance);
BRS_API bool brs_instance_kill(brs_world *world, brs_instance instance);
BRS_API bool brs_instance_erase(brs_world *world, brs_instance instance);

// As for a ship. For an effect that rides on one, the pose is its new place there, and old smoke stays behind.
BRS_API bool brs_instance_move(brs_world *world, brs_instance instance, brs_pose pose);
BRS_API bool brs_instance_teleport(brs_world *world, brs_instance instance, brs_pose pose);

// Puts the far end of its beams and lightning at a point of the world, even if it rides on a ship. The effects at that
// end go there too. Call it before the effect is first advanced, and again whenever either end moves.
BRS_API bool brs_instance_set_end(brs_world *world, brs_instance instance, brs_vec2 point);

BRS_API bool brs_instance_set_rate(brs_world *world, brs_instance instance, double rate); // from now on

// Sets an [input] of its effect, held to that input's range. False if it has none of that name. Particles and bodies
// keep the value that they were born with, and flashes follow it.
BRS_API bool brs_instance_set_input(brs_world *world, brs_instance instance, const char *name, double value);

// Draws all of it but its bodies on one layer, such as BRS_BENEATH_SHIPS, whatever its file says.
BRS_API bool brs_instance_set_layer(brs_world *world, brs_instance instance, int layer);

// Of all that it shows, down to live particles. Its bodies and blasts change in looks alone.
BRS_API bool brs_instance_set_scale(brs_world *world, brs_instance instance, double scale);
BRS_API bool brs_instance_set_tint(brs_world *world, brs_instance instance, brs_color tint);

// ---- Events

typedef enum brs_event_kind {
  BRS_EVENT_SCRIPT,     // a line of a hull's [explosions] fired: name, grid
  BRS_EVENT_CUE,        // name, strength, duration_us, radius
  BRS_EVENT_BREAKUP,    // the sprite has become shards
  BRS_EVENT_BLAST,      // a front set out: strength, radius, duration_us
  BRS_EVENT_POD,        // launched: body
  BRS_EVENT_POD_LANDED, // body
  BRS_EVENT_FINISHED    // the ship or the instance is gone, and not by the host's remove, kill or erase
} brs_event_kind;

typedef struct brs_event {
  brs_event_kind kind;
  bool late;       // it was already past when its death or effect was started
  int64_t time_us; // as scripted, whatever the step
  brs_vec2 position;
  brs_ship ship; // its source: one of these two, or neither
  brs_instance instance;
  uint64_t tag;
  brs_body body;
  char name[64]; // an effect's is in upper case
  brs_vec2 grid;
  double strength;
  double radius;
  int64_t duration_us;
} brs_event;

typedef struct brs_events {
  const brs_event *items;
  int count;
} brs_events;

// What happened in the last step, and in the host's calls before it. Valid until the next advance, reset or restore.
BRS_API brs_events brs_world_get_events(const brs_world *world);

// ---- Blasts

// A front spreads from `position` at `speed`. What it reaches at distance d gets, away from the blast, an impulse of
// force * (1 - d / reach), which is force - d when the two are equal, times 1 +- randomness.
typedef struct brs_blast_def {
  brs_vec2 position;
  double force;
  double reach;
  double speed;
  double randomness; // 0 to 1
  uint32_t seed;
} brs_blast_def;

// With a reach equal to the force, crossed in a third of a second.
BRS_API brs_blast_def brs_default_blast_def(brs_vec2 position, double force);

// Sets off a bare blast: it pushes and bends, but has no fire.
BRS_API bool brs_world_blast(brs_world *world, const brs_blast_def *def);

// What one of the host's own bodies remembers of the blasts. Keep it with the body, and leave its fields alone.
typedef struct brs_probe {
  brs_vec2 position;
  int64_t time_us, created_us;
  uint64_t felt[5];
  uint32_t seed;
} brs_probe;

BRS_API brs_probe brs_make_probe(const brs_world *world, brs_vec2 position, uint32_t seed);

// Call after each advance. Returns the sum of the impulses of the fronts that crossed the body on its straight way to
// `position`. Each blast counts once.
BRS_API brs_vec2 brs_probe_impulse(const brs_world *world, brs_probe *probe, brs_vec2 position);

// A world remembers max_blasts blasts, so if more come within one step, probes miss the oldest. This counts those since
// the reset, and the first probe to miss any gives a warning.
BRS_API uint64_t brs_world_count_unfelt_blasts(const brs_world *world);

typedef struct brs_blast_info {
  brs_vec2 position;
  double radius; // of the front, now
  double reach;
} brs_blast_info;

// Lists the fronts that are spreading. Like every list here, it fills at most `capacity` and returns how many exist.
BRS_API int brs_world_get_blasts(const brs_world *world, brs_blast_info *blasts, int capacity);

// ---- Wreckage

typedef enum brs_body_kind { BRS_SHARD = 1, BRS_HULK = 2, BRS_DEBRIS = 4, BRS_POD = 8 } brs_body_kind;
#define BRS_ALL_BODIES 15u

typedef struct brs_body_info {
  brs_body_kind kind;
  brs_pose pose; // the angle of a pod, or of stretched debris, is its heading: 0 has the nose along +x
  double radius; // of a circle about the position that holds it
  double mass;
  double opacity;
  int64_t born_us;
  uint64_t tag; // of the ship or the effect that left it
  bool landed;  // a pod that stands on a surface
} brs_body_info;

// Lists, oldest first, the bodies of the given kinds (a mask) that touch `area`. A null area is everywhere.
BRS_API int brs_world_find_bodies(const brs_world *world, const brs_box *area, unsigned kinds, brs_body *bodies,
                                  int capacity);

BRS_API bool brs_body_get_info(const brs_world *world, brs_body body, brs_body_info *info);

#define BRS_MAX_OUTLINE 8

// A convex outline about the body's position, before its rotation, wound from +x towards +y. Returns the count.
BRS_API int brs_body_get_outline(const brs_world *world, brs_body body, brs_vec2 points[BRS_MAX_OUTLINE]);

// Hands the body to the host's physics: it stays where it is put, and blasts pass it by, until it is released.
BRS_API bool brs_body_drive(brs_world *world, brs_body body, brs_pose pose);
BRS_API bool brs_body_release(brs_world *world, brs_body body);

BRS_API bool brs_body_push(brs_world *world, brs_body body, brs_vec2 impulse);

// Breaks a hulk piece into shards; any other body just goes. `effect`, if not null, plays there, scaled to the body.
BRS_API bool brs_body_explode(brs_world *world, brs_body body, const brs_effect *effect, uint32_t seed);

BRS_API bool brs_body_fade(brs_world *world, brs_body body, int64_t duration_us);

// Fades out the bodies of the given kinds that touch `area` and are at least `min_age_us` old. Returns how many.
BRS_API int brs_world_fade_bodies(brs_world *world, const brs_box *area, unsigned kinds, int64_t min_age_us,
                                  int64_t duration_us);

// ---- Surfaces: escape pods land on the circles, and solid bodies and emitters with `collide` meet the walls as well

// When they move, set them again, in the same order, and their pods go with them. A pod that has landed stays for good;
// pushed off, released or left with no surface, it starts a new life.
BRS_API bool brs_world_set_surfaces(brs_world *world, const brs_circle *surfaces, int count);

// Likewise for line segments, which stop things on both sides. `ends` has two points for each wall.
BRS_API bool brs_world_set_walls(brs_world *world, const brs_vec2 *ends, int count);

// Shards, hulk pieces and debris of the given kinds (a mask; at first none) bounce off surfaces and walls, and are
// swept aside by those that move. `bounciness` is the share of its speed into one that a body leaves with, from 0 to 1.
BRS_API bool brs_world_set_solid(brs_world *world, unsigned kinds, double bounciness);

// ---- Saving

// Returns the size of the save, and writes it if that fits in `capacity`.
BRS_API size_t brs_world_save(const brs_world *world, void *buffer, size_t capacity);

// Handles are as they were at the save: drop any that were made since. The hulls, and the effects that the host was
// playing, must be loaded under the same names; if their files have changed, that is a warning. Bytes that are damaged
// or do not fit the pools are refused, and the world stays as it was. To check them, this call borrows memory.
BRS_API bool brs_world_restore(brs_world *world, const void *bytes, size_t size);

// For rollback: as a save and a restore, but many times faster, into one of the world's own max_snapshots slots, which
// count from 0. Neither allocates. A snapshot lasts, through resets and restores, until its slot is taken again.
BRS_API bool brs_world_take_snapshot(brs_world *world, int slot);
BRS_API bool brs_world_roll_back(brs_world *world, int slot);

// Equal on every platform for worlds that have had the same calls at the same times, whatever their steps.
BRS_API uint64_t brs_world_hash(const brs_world *world);

#endif
