#include "sandbox/derelict.h"

#define ANGLE (-1.2)
#define SCALE 0.8
#define RELIEF 14.0 // seconds from a breakup until the next ship
#define WRECK_DENSITY 2e-3
#define WRECK_LIFE_US (40 * BRS_SECOND)

static const cpShapeFilter hull_filter = {CP_NO_GROUP, HULL, ROCK | HULL | MISSILE};

bool derelict_load(derelict *self, brs_assets *assets) {
  self->hull = brs_hull_load(assets, "cruiser");
  self->warp_in = brs_effect_load(assets, "warp_in");
  return self->hull && self->warp_in;
}

void derelict_arrive(derelict *self, arena *place) {
  brs_ship_def def = brs_default_ship_def(self->hull);
  def.pose = (brs_pose){.position = DERELICT_POSITION, .angle = ANGLE};
  def.scale = SCALE;
  self->ship = brs_ship_create(place->world, &def);
  self->hits = 0;
  self->absence = 0;

  brs_box bounds = brs_hull_get_info(self->hull).bounds;
  cpVect wedge[] = {{0, bounds.min.y}, {bounds.max.x, bounds.max.y}, {bounds.min.x, bounds.max.y}};
  cpTransform placed =
      cpTransformMult(cpTransformRigid(to_chipmunk(DERELICT_POSITION), ANGLE), cpTransformScale(SCALE, SCALE));
  self->bulk = cpPolyShapeNew(cpSpaceGetStaticBody(place->space), COUNT(wedge), wedge, placed, 8);
  cpShapeSetFilter(cpSpaceAddShape(place->space, self->bulk), hull_filter);
}

static void remove_bulk(derelict *self, arena *place) {
  if (!self->bulk)
    return;
  cpSpaceRemoveShape(place->space, self->bulk);
  cpShapeFree(self->bulk);
  self->bulk = NULL;
}

void derelict_clear(derelict *self, arena *place) {
  remove_bulk(self, place);
  for (int i = 0; i < MAX_WRECKS; i++)
    solid_destroy(place, &self->wrecks[i].solid);
}

// ---- Wrecks

// Neighbouring outlines overlap where the hull tore, so they are drawn in a little, or they would spring apart.
static solid solid_of(arena *place, brs_body piece, brs_pose pose) {
  const double inset = 0.85;
  brs_vec2 outline[BRS_MAX_OUTLINE];
  cpVect corners[BRS_MAX_OUTLINE];
  int count = brs_body_get_outline(place->world, piece, outline);
  for (int i = 0; i < count; i++)
    corners[i] = to_chipmunk(vec_scale(outline[i], inset));
  cpShape *shape = cpPolyShapeNew(NULL, count, corners, cpTransformIdentity, 1);
  cpShapeSetFilter(shape, hull_filter);
  return solid_create(place, shape, pose, WRECK_DENSITY, 0.8);
}

// Takes over the pieces of the ship that has just broken up.
static void adopt_hulk(derelict *self, arena *place) {
  brs_body pieces[MAX_WRECKS];
  int count = brs_world_find_bodies(place->world, NULL, BRS_HULK, pieces, MAX_WRECKS);
  wreck *next = self->wrecks, *end = self->wrecks + MAX_WRECKS;
  for (int i = 0; i < count && i < MAX_WRECKS; i++) {
    brs_body_info info;
    while (next < end && next->solid.body)
      next++;
    if (next < end && brs_body_get_info(place->world, pieces[i], &info) &&
        brs_world_time(place->world) - info.born_us <= TICK_US)
      *next = (wreck){solid_of(place, pieces[i], info.pose), pieces[i]};
  }
}

static void move_wreck(arena *place, wreck *self) {
  solid_feel_blasts(place, &self->solid);
  if (!brs_body_drive(place->world, self->piece, solid_pose(&self->solid))) // it has faded, or been blown up
    solid_destroy(place, &self->solid);
}

void derelict_tick(derelict *self, arena *place) {
  brs_events events = brs_world_get_events(place->world);
  for (int i = 0; i < events.count; i++)
    if (events.items[i].kind == BRS_EVENT_BREAKUP && self->bulk && events.items[i].ship.generation != 0) {
      remove_bulk(self, place);
      adopt_hulk(self, place);
    }
  for (int i = 0; i < MAX_WRECKS; i++)
    if (self->wrecks[i].solid.body)
      move_wreck(place, &self->wrecks[i]);

  self->absence += self->bulk ? 0 : TICK;
  if (self->absence > RELIEF) {
    brs_world_fade_bodies(place->world, NULL, BRS_ALL_BODIES, WRECK_LIFE_US, 3 * BRS_SECOND);
    derelict_arrive(self, place);
    arena_play(place, self->warp_in, (brs_pose){.position = DERELICT_POSITION, .angle = ANGLE - QUARTER_TURN}, SCALE);
  }
}

void derelict_take_hit(derelict *self, arena *place, const cpShape *struck, brs_vec2 point) {
  if (struck == self->bulk) {
    brs_ship_damage(place->world, self->ship, point);
    if (++self->hits == DERELICT_HITS)
      brs_ship_explode(place->world, self->ship, BRS_ANY_SEED);
  }
  for (int i = 0; i < MAX_WRECKS; i++)
    if (struck == self->wrecks[i].solid.shape)
      brs_body_explode(place->world, self->wrecks[i].piece, NULL, BRS_ANY_SEED);
}
