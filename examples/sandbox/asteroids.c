#include "sandbox/asteroids.h"

#include <stdlib.h>

#define GRAVITY 480.0
#define WRECK_WEIGHT 0.12 // wreckage drifts down slowly
#define WALK_SPEED 140.0
#define JUMP_SPEED 390.0
#define BOOT_HOLD 6.0 // times its weight, or it would run off a small asteroid
#define FOOTING 1.5   // how far above the ground still counts as on it
#define TURN_RATE 5.0 // radians a second, with no hurry
#define MISSILE_SPEED 760.0
#define MISSILE_FUEL 4.0 // seconds
#define RELOAD 0.35
#define WARHEAD_FORCE 170.0

const brs_circle asteroid_field[ASTEROID_COUNT] = {
    {{-400, 40}, 150}, {{-70, -140}, 62},  {{20, 200}, 100},   {{240, -10}, 42},
    {{480, 190}, 120}, {{-580, -230}, 48}, {{-280, -250}, 34},
};

static int nearest_asteroid(brs_vec2 point) {
  return brs_nearest_surface(point, asteroid_field, ASTEROID_COUNT, INFINITY);
}

static brs_vec2 gravity_at(brs_vec2 point) {
  return vec_scale(vec_unit(vec_sub(asteroid_field[nearest_asteroid(point)].center, point)), GRAVITY);
}

static void pull(const solid *pulled, double weight) {
  brs_vec2 gravity = gravity_at(solid_pose(pulled).position);
  cpBodySetForce(pulled->body, to_chipmunk(vec_scale(gravity, weight * cpBodyGetMass(pulled->body))));
}

// ---- The walker

// The nearer the ground, the faster it turns, so that even half a turn is done well before it lands.
static void turn_feet_down(walker *self, brs_pose pose, double height) {
  double rate = fmax(TURN_RATE, BRS_PI * vec_length(pose.velocity) / fmax(height, FOOTING));
  self->up = brs_stand_on(pose.position, self->up, asteroid_field, ASTEROID_COUNT, INFINITY, rate * TICK);
}

static void walk(walker *self, brs_vec2 velocity) {
  const double grip = 14; // how briskly it reaches its pace
  brs_vec2 up = brs_launch(self->up, 1), right = brs_launch(self->up + QUARTER_TURN, 1);
  double pace = mix(vec_dot(velocity, right), self->orders.walk * WALK_SPEED, grip * TICK);
  double rise = self->orders.jump ? JUMP_SPEED : vec_dot(velocity, up);
  self->stride += pace * TICK;
  cpBodySetVelocity(self->solid.body, to_chipmunk(vec_mul_add(vec_scale(right, pace), up, rise)));
}

static void move_walker(asteroids *scene, walker *self) {
  solid_feel_blasts(&scene->arena, &self->solid);
  brs_pose pose = solid_pose(&self->solid);
  int below = nearest_asteroid(pose.position);
  double height =
      vec_distance(pose.position, asteroid_field[below].center) - asteroid_field[below].radius - WALKER_RADIUS;
  turn_feet_down(self, pose, height);
  self->ground = height < FOOTING ? below : -1;
  pull(&self->solid, self->ground >= 0 ? BOOT_HOLD : 1);
  if (self->ground >= 0)
    walk(self, pose.velocity);
}

// ---- Missiles

brs_pose missile_at_launch(const walker *owner) {
  double aim = owner->orders.aim;
  return (brs_pose){vec_add(solid_pose(&owner->solid).position, brs_launch(aim, WALKER_RADIUS - 2)), aim,
                    brs_launch(aim, MISSILE_SPEED), 0};
}

brs_pose missile_flown(brs_pose pose) {
  pose = pose_after(pose, TICK);
  pose.velocity = vec_mul_add(pose.velocity, gravity_at(pose.position), TICK);
  pose.angle = brs_heading_along(pose.velocity, pose.angle);
  return pose;
}

static void fire(asteroids *self) {
  for (missile *each = self->missiles; each < self->missiles + MAX_MISSILES; each++)
    if (each->fuel <= 0) {
      brs_pose pose = missile_at_launch(&self->walker);
      *each = (missile){pose, MISSILE_FUEL, arena_play(&self->arena, self->trail, pose, 0.8)};
      pose.velocity = vec(0, 0);
      arena_play(&self->arena, self->muzzle_flash, pose, 0.8);
      self->walker.reloading = RELOAD;
      return;
    }
}

static void burst(asteroids *self, missile *spent) {
  spent->fuel = 0;
  brs_instance_stop(self->arena.world, spent->trail);
  arena_play(&self->arena, self->warhead, (brs_pose){.position = spent->pose.position}, 1);
  brs_blast_def blast = brs_default_blast_def(spent->pose.position, WARHEAD_FORCE);
  brs_world_blast(self->arena.world, &blast);
}

static void move_missile(asteroids *self, missile *flying) {
  const double fuse = 2; // how near to something it bursts
  flying->pose = missile_flown(flying->pose);
  flying->fuel -= TICK;
  brs_instance_move(self->arena.world, flying->trail, flying->pose);
  cpShape *hit = cpSpacePointQueryNearest(self->arena.space, to_chipmunk(flying->pose.position), fuse,
                                          cpShapeFilterNew(CP_NO_GROUP, MISSILE, ROCK | HULL), NULL);
  if (hit)
    derelict_take_hit(&self->derelict, &self->arena, hit, flying->pose.position);
  if (hit || flying->fuel <= 0)
    burst(self, flying);
}

// ---- The scene

void asteroids_advance(asteroids *self, int64_t elapsed_us) {
  for (int ticks = arena_ticks_due(&self->arena, elapsed_us); ticks > 0; ticks--) {
    arena_tick(&self->arena);
    move_walker(self, &self->walker);
    derelict_tick(&self->derelict, &self->arena);
    for (int i = 0; i < MAX_WRECKS; i++)
      if (self->derelict.wrecks[i].solid.body)
        pull(&self->derelict.wrecks[i].solid, WRECK_WEIGHT);
    for (int i = 0; i < MAX_MISSILES; i++)
      if (self->missiles[i].fuel > 0)
        move_missile(self, &self->missiles[i]);
    self->walker.reloading -= TICK;
    if (self->walker.orders.fire && self->walker.reloading <= 0)
      fire(self);
  }
}

static void place_walker(asteroids *self) {
  const double mass = 0.4, up = -QUARTER_TURN;
  brs_circle home = asteroid_field[0];
  brs_pose pose = {.position = vec_add(home.center, brs_launch(up, home.radius + WALKER_RADIUS))};
  cpShape *shape = cpCircleShapeNew(NULL, WALKER_RADIUS, cpvzero);
  cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, WALKER, ROCK));
  self->walker = (walker){solid_create(&self->arena, shape, pose, mass / cpShapeGetArea(shape), 0), .up = up};
}

void asteroids_reset(asteroids *self) {
  solid_destroy(&self->arena, &self->walker.solid);
  derelict_clear(&self->derelict, &self->arena);
  for (int i = 0; i < MAX_MISSILES; i++)
    self->missiles[i].fuel = 0;
  brs_world_reset(self->arena.world);
  brs_world_set_surfaces(self->arena.world, asteroid_field, ASTEROID_COUNT);
  place_walker(self);
  derelict_arrive(&self->derelict, &self->arena);
}

static bool load(asteroids *self, brs_assets *assets) {
  self->trail = brs_effect_load(assets, "missile_trail");
  self->warhead = brs_effect_load(assets, "flak");
  self->muzzle_flash = brs_effect_load(assets, "muzzle_flash");
  return self->trail && self->warhead && self->muzzle_flash && derelict_load(&self->derelict, assets);
}

asteroids *asteroids_create(brs_assets *assets) {
  asteroids *self = calloc(1, sizeof *self);
  if (!self || !load(self, assets) || !arena_open(&self->arena, assets)) {
    free(self);
    return NULL;
  }
  cpSpace *space = self->arena.space;
  cpSpaceSetDamping(space, 0.75); // of a speed is left after a second, so no orbit lasts for ever
  for (int i = 0; i < ASTEROID_COUNT; i++) {
    brs_circle rock = asteroid_field[i];
    cpShape *shape = cpCircleShapeNew(cpSpaceGetStaticBody(space), rock.radius, to_chipmunk(rock.center));
    cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, ROCK, CP_ALL_CATEGORIES));
    cpShapeSetFriction(cpSpaceAddShape(space, shape), 1);
  }
  self->arena.lens.zoom = 0.85;
  asteroids_reset(self);
  return self;
}

void asteroids_destroy(asteroids *self) {
  if (!self)
    return;
  solid_destroy(&self->arena, &self->walker.solid);
  derelict_clear(&self->derelict, &self->arena);
  arena_close(&self->arena);
  free(self);
}
