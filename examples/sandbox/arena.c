#include "sandbox/arena.h"

#define SOLVER_ITERATIONS 20

bool arena_open(arena *self, const brs_assets *assets) {
  *self = (arena){.world = brs_world_create(assets, NULL), .lens.zoom = 1};
  if (!self->world)
    return false;
  self->space = cpSpaceNew();
  cpSpaceSetIterations(self->space, SOLVER_ITERATIONS);
  return true;
}

static void free_shape(cpBody *body, cpShape *shape, void *space) {
  (void)body;
  cpSpaceRemoveShape(space, shape);
  cpShapeFree(shape);
}

void arena_close(arena *self) {
  if (!self->space)
    return;
  cpBodyEachShape(cpSpaceGetStaticBody(self->space), free_shape, self->space);
  cpSpaceFree(self->space);
  brs_world_destroy(self->world);
}

int arena_ticks_due(arena *self, int64_t elapsed_us) {
  int64_t due_us = self->owed_us + elapsed_us;
  self->owed_us = due_us % TICK_US;
  return (int)(due_us / TICK_US);
}

void arena_tick(arena *self) {
  cpSpaceStep(self->space, TICK);
  brs_world_advance(self->world, TICK_US);
  lens_settle(&self->lens, TICK);
  lens_listen(&self->lens, self->world);
}

brs_instance arena_play(arena *self, const brs_effect *effect, brs_pose pose, double scale) {
  brs_instance_def def = brs_default_instance_def(effect);
  def.pose = pose;
  def.scale = scale;
  return brs_instance_create(self->world, &def);
}

// ---- Solids

solid solid_create(arena *self, cpShape *shape, brs_pose pose, double density, double friction) {
  cpBody *body = cpSpaceAddBody(self->space, cpBodyNew(0, 0));
  cpShapeSetBody(shape, body);
  cpShapeSetFriction(shape, friction);
  cpSpaceAddShape(self->space, shape);
  cpShapeSetDensity(shape, density);
  cpBodySetAngle(body, pose.angle);
  cpBodySetPosition(body, to_chipmunk(pose.position));
  cpBodySetVelocity(body, to_chipmunk(pose.velocity));
  cpBodySetAngularVelocity(body, pose.spin);
  cpSpaceReindexShape(self->space, shape);
  return (solid){body, shape, brs_make_probe(self->world, pose.position, (uint32_t)brs_world_time(self->world))};
}

void solid_destroy(arena *self, solid *gone) {
  if (!gone->body)
    return;
  free_shape(gone->body, gone->shape, self->space);
  cpSpaceRemoveBody(self->space, gone->body);
  cpBodyFree(gone->body);
  *gone = (solid){0};
}

brs_pose solid_pose(const solid *self) {
  return (brs_pose){from_chipmunk(cpBodyGetPosition(self->body)), cpBodyGetAngle(self->body),
                    from_chipmunk(cpBodyGetVelocity(self->body)), cpBodyGetAngularVelocity(self->body)};
}

void solid_feel_blasts(const arena *self, solid *struck) {
  const double upwind = 25; // from how far off the nearest point is sought
  brs_vec2 position = solid_pose(struck).position;
  brs_vec2 impulse = brs_probe_impulse(self->world, &struck->probe, position);
  if (vec_length(impulse) == 0)
    return;
  cpPointQueryInfo side;
  cpShapePointQuery(struck->shape, to_chipmunk(vec_mul_add(position, vec_unit(impulse), -upwind)), &side);
  cpBodyApplyImpulseAtWorldPoint(struck->body, to_chipmunk(impulse), side.point);
}
