#include "sandbox/tnt.h"

#include <stdlib.h>

#define GRAVITY 600.0
#define CHARGE_START vec(-20, DECK_Y - CHARGE_SIZE.y / 2)
#define REARMING 1.5 // seconds
#define BEVEL 1.0    // round corners slide over seams
#define GRAB_RANGE 6.0
#define GRIP_ACCELERATION 30000.0

const material_info materials[MATERIALS] = {
    [WOOD] = {"Wood", 0.3, 0.6},
    [ICE] = {"Ice", 0.45, 0.02},
    [STONE] = {"Stone", 0.9, 0.9},
    [STEEL] = {"Steel", 2.5, 0.4},
};

// ---- Building

static brs_vec2 within_walls(brs_vec2 point, brs_vec2 size) {
  return vec(clamp(point.x, size.x / 2 - WALL_X, WALL_X - size.x / 2), fmin(point.y, DECK_Y - size.y / 2));
}

static solid add_box(tnt *self, material kind, brs_vec2 position, brs_vec2 size) {
  cpShape *shape = cpBoxShapeNew(NULL, size.x - 2 * BEVEL, size.y - 2 * BEVEL, BEVEL);
  cpShapeSetElasticity(shape, 0.25);
  return solid_create(&self->arena, shape, (brs_pose){.position = within_walls(position, size)},
                      materials[kind].density / (BLOCK_SIDE * BLOCK_SIDE), materials[kind].friction);
}

block *tnt_add_block(tnt *self, material kind, brs_vec2 position, brs_vec2 size) {
  if (self->block_count == MAX_BLOCKS)
    return NULL;
  block *added = &self->blocks[self->block_count++];
  *added = (block){add_box(self, kind, position, size), kind, size};
  return added;
}

static void build_pyramid(tnt *self, material kind, double x, int rows) {
  for (int row = 0; row < rows; row++)
    for (int i = 0; i < rows - row; i++)
      tnt_add_block(self, kind,
                    vec(x + (i - (rows - row - 1) / 2.0) * (BLOCK_SIDE + 2), DECK_Y - (row + 0.5) * BLOCK_SIDE),
                    vec(BLOCK_SIDE, BLOCK_SIDE));
}

// Storeys of two posts and a beam, with a cube in each.
static void build_tower(tnt *self, double x, int storeys) {
  const brs_vec2 post = {18, 72}, beam = {136, 16};
  for (int i = 0; i < storeys; i++) {
    double floor_y = DECK_Y - i * (post.y + beam.y);
    for (int side = -1; side <= 1; side += 2)
      tnt_add_block(self, WOOD, vec(x + 52 * side, floor_y - post.y / 2), post);
    tnt_add_block(self, WOOD, vec(x, floor_y - post.y - beam.y / 2), beam);
    if (i > 0)
      tnt_add_block(self, (material)(i % MATERIALS), vec(x, floor_y - BLOCK_SIDE / 2), vec(BLOCK_SIDE, BLOCK_SIDE));
  }
}

static void place_charge(tnt *self, brs_vec2 position) {
  self->charge = add_box(self, STONE, position, CHARGE_SIZE);
}

static void remove_solids(tnt *self) {
  tnt_release(self);
  solid_destroy(&self->arena, &self->charge);
  while (self->block_count > 0)
    solid_destroy(&self->arena, &self->blocks[--self->block_count].solid);
}

void tnt_clear(tnt *self) {
  remove_solids(self);
  brs_world_reset(self->arena.world);
  place_charge(self, CHARGE_START);
}

void tnt_reset(tnt *self) {
  tnt_clear(self);
  build_tower(self, CHARGE_START.x, 4);
  build_pyramid(self, WOOD, 160, 4);
  build_pyramid(self, ICE, -170, 3);
  build_pyramid(self, STONE, -380, 4);
  build_pyramid(self, STEEL, 400, 3);
}

// Thick, so that nothing is blown through them.
static void build_walls(cpSpace *space) {
  const double far = 1e5;
  const cpBB slabs[] = {{-far, DECK_Y, far, far}, {-far, -far, -WALL_X, far}, {WALL_X, -far, far, far}};
  for (int i = 0; i < COUNT(slabs); i++) {
    cpShape *slab = cpSpaceAddShape(space, cpBoxShapeNew2(cpSpaceGetStaticBody(space), slabs[i], 0));
    cpShapeSetFriction(slab, 1); // Chipmunk multiplies the two sides', so a block's own is what counts
    cpShapeSetElasticity(slab, 0.6);
  }
}

tnt *tnt_create(brs_assets *assets) {
  tnt *self = calloc(1, sizeof *self);
  if (!self || !(self->fire = brs_effect_load(assets, "charge")) || !arena_open(&self->arena, assets)) {
    free(self);
    return NULL;
  }
  self->force = FIRST_FORCE;
  self->hand = cpBodyNewKinematic();
  cpSpaceSetGravity(self->arena.space, cpv(0, GRAVITY));
  build_walls(self->arena.space);
  tnt_reset(self);
  return self;
}

void tnt_destroy(tnt *self) {
  if (!self)
    return;
  remove_solids(self);
  cpBodyFree(self->hand);
  arena_close(&self->arena);
  free(self);
}

// ---- Playing

void tnt_set_force(tnt *self, double force) {
  self->force = clamp(force, 0, MOST_FORCE);
}

void tnt_detonate(tnt *self) {
  if (!self->charge.body)
    return;
  if (self->grip && cpConstraintGetBodyB(self->grip) == self->charge.body)
    tnt_release(self);
  self->last_place = solid_pose(&self->charge).position;
  self->rearming = REARMING;
  solid_destroy(&self->arena, &self->charge);

  arena_play(&self->arena, self->fire, (brs_pose){.position = self->last_place},
             sqrt(0.1 + 2 * self->force / FIRST_FORCE));
  brs_blast_def blast = brs_default_blast_def(self->last_place, self->force);
  blast.randomness = 0;
  if (self->force > 0)
    brs_world_blast(self->arena.world, &blast);
}

void tnt_advance(tnt *self, int64_t elapsed_us) {
  for (int ticks = arena_ticks_due(&self->arena, elapsed_us); ticks > 0; ticks--) {
    arena_tick(&self->arena);
    for (int i = 0; i < self->block_count; i++)
      solid_feel_blasts(&self->arena, &self->blocks[i].solid);
    self->rearming -= TICK;
    if (!self->charge.body && self->rearming <= 0)
      place_charge(self, self->last_place);
  }
}

// ---- Dragging

bool tnt_grab(tnt *self, brs_vec2 point) {
  tnt_release(self);
  cpPointQueryInfo nearest;
  cpShape *shape =
      cpSpacePointQueryNearest(self->arena.space, to_chipmunk(point), GRAB_RANGE, CP_SHAPE_FILTER_ALL, &nearest);
  if (!shape || cpBodyGetType(cpShapeGetBody(shape)) != CP_BODY_TYPE_DYNAMIC)
    return false;
  cpBody *body = cpShapeGetBody(shape);
  tnt_drag(self, point);
  self->grip = cpSpaceAddConstraint(self->arena.space, cpPivotJointNew(self->hand, body, to_chipmunk(point)));
  cpConstraintSetMaxForce(self->grip, GRIP_ACCELERATION * cpBodyGetMass(body));
  cpConstraintSetErrorBias(self->grip, pow(0.75, 60)); // closes a quarter of the gap in each 60th of a second
  return true;
}

void tnt_drag(tnt *self, brs_vec2 point) {
  cpBodySetPosition(self->hand, to_chipmunk(within_walls(point, vec(0, 0))));
}

void tnt_release(tnt *self) {
  if (!self->grip)
    return;
  cpSpaceRemoveConstraint(self->arena.space, self->grip);
  cpConstraintFree(self->grip);
  self->grip = NULL;
}
