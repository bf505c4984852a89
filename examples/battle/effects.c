#include "battle/effects.h"

#include "kit/ink.h"

#define NOMINAL_SHIP 256.0 // the length of ship that stock effects suit at scale 1
#define TIDY_INTERVAL_US BRS_SECOND
#define FADE_US (4 * BRS_SECOND)

typedef struct nozzle {
  double x, y;  // on the hull's 256 x 256 grid
  double scale; // of its plume; 0 ends the list
} nozzle;

typedef struct livery {
  const char *hull;
  nozzle nozzles[MAX_NOZZLES];
} livery;

// clang-format off
static const livery liveries[FLEETS][RANKS] = {
    [NAVY][FIGHTER] = {"fighter", {{99, 235, 0.36}, {157, 235, 0.36}}},
    [NAVY][FRIGATE] = {"frigate", {{128, 244, 0.95}, {39, 242, 0.7}, {217, 242, 0.7}}},
    [NAVY][CRUISER] = {"cruiser", {{128, 247, 1.4}, {106, 242, 0.8}, {150, 242, 0.8}, {45, 250, 1.4}, {211, 250, 1.4}}},
    [LUMEN][FIGHTER] = {"lumen_fighter", {{128, 226, 0.48}}},
    [LUMEN][FRIGATE] = {"lumen_frigate", {{128, 240, 0.95}, {78, 223, 0.6}, {178, 223, 0.6}}},
    [LUMEN][CRUISER] = {"lumen_cruiser", {{128, 245, 1.6}, {70, 231, 1.1}, {186, 231, 1.1}}},
};
// clang-format on

const uint32_t fleet_colors[FLEETS] = {[NAVY] = 0xff9a40, [LUMEN] = 0x58b8ff};

// ---- Ships

// The game's angle is a heading, but at the world's angle 0 a sprite points the way that it was drawn.
static brs_pose sprite_pose(const effects *self, const ship *source) {
  brs_pose pose = source->pose;
  pose.angle -= self->hull_infos[source->fleet][source->rank].nose_angle;
  return pose;
}

static void add_ship(effects *self, const ship *source, ship_effects *added) {
  brs_ship_def def = brs_default_ship_def(self->hulls[source->fleet][source->rank]);
  def.pose = sprite_pose(self, source);
  def.scale = source->scale;
  *added = (ship_effects){.ship = brs_ship_create(self->world, &def)};

  brs_hull_info hull = self->hull_infos[source->fleet][source->rank];
  const nozzle *nozzles = liveries[source->fleet][source->rank].nozzles;
  for (int i = 0; i < MAX_NOZZLES && nozzles[i].scale > 0; i++) {
    brs_instance_def plume = brs_default_instance_def(self->plume);
    plume.ship = added->ship;
    plume.pose.position = vec((nozzles[i].x / 256 - 0.5) * hull.size.x, (nozzles[i].y / 256 - 0.5) * hull.size.y);
    plume.pose.angle = hull.nose_angle;
    plume.tint = color_of(fleet_colors[source->fleet]);
    added->plumes[i] = brs_instance_create(self->world, &plume);
  }
}

static void move_ship(effects *self, const ship *source, const ship_effects *shown) {
  const nozzle *nozzles = liveries[source->fleet][source->rank].nozzles;
  brs_ship_move(self->world, shown->ship, sprite_pose(self, source));
  for (int i = 0; i < MAX_NOZZLES && nozzles[i].scale > 0; i++)
    brs_instance_set_scale(self->world, shown->plumes[i], nozzles[i].scale * mix(0.35, 1, source->throttle));
}

// ---- Messages

static brs_instance play(effects *self, const brs_effect *effect, brs_pose pose, double scale, uint32_t tint) {
  brs_instance_def def = brs_default_instance_def(effect);
  def.pose = pose;
  def.scale = scale;
  def.tint = color_of(tint);
  return brs_instance_create(self->world, &def);
}

static void show_firing(effects *self, const game *state, const message *news) {
  double scale = news->weapon->scale;
  if (is_missile(news->weapon))
    self->trails[news->shot] = play(self, self->trail, news->pose, scale, WHITE);
  else
    play(self, self->muzzle_flash, news->pose, scale, fleet_colors[state->ships[news->ship].fleet]);
}

static void show_ending(effects *self, const game *state, const message *news) {
  double scale = news->weapon->scale;
  if (news->kind == SHOT_HIT_SHIELD)
    play(self, self->shield_hit, news->pose, scale, fleet_colors[state->ships[news->ship].fleet]);
  if (is_missile(news->weapon)) {
    brs_instance_stop(self->world, self->trails[news->shot]);
    play(self, self->flak, news->pose, news->kind == SHOT_SPENT ? scale / 2 : scale, WHITE);
  } else if (news->kind == SHOT_HIT_SOLID) {
    play(self, self->impact, news->pose, 1.4 * scale, WHITE);
  }
}

static void show_message(effects *self, const game *state, const message *news) {
  switch (news->kind) {
  case SHIP_WARPED_IN:
    play(self, self->warp_in, (brs_pose){.position = news->pose.position, .angle = news->pose.angle},
         2 * radius_of(&state->ships[news->ship]) / NOMINAL_SHIP, WHITE);
    // fall through
  case SHIP_MUSTERED:
    add_ship(self, &state->ships[news->ship], &self->ships[news->ship]);
    break;
  case SHIP_DAMAGED:
    brs_ship_damage(self->world, self->ships[news->ship].ship, news->pose.position);
    break;
  case SHIP_DESTROYED: // from here it coasts, and the world sees it through to the end
    brs_ship_explode(self->world, self->ships[news->ship].ship, (uint32_t)(state->time_us / TICK_US + news->ship));
    break;
  case SHOT_FIRED:
    show_firing(self, state, news);
    break;
  case SHOT_HIT_SHIELD:
  case SHOT_HIT_SOLID:
  case SHOT_SPENT:
    show_ending(self, state, news);
    break;
  }
}

// The battle never ends, so the field is swept before it fills.
static void tidy(brs_world *world) {
  brs_world_fade_bodies(world, NULL, BRS_DEBRIS, 25 * BRS_SECOND, FADE_US);
  brs_world_fade_bodies(world, NULL, BRS_HULK | BRS_POD, 45 * BRS_SECOND, FADE_US);
}

void effects_follow(effects *self, const game *state) {
  for (int i = 0; i < state->message_count; i++)
    show_message(self, state, &state->messages[i]);
  for (int i = 0; i < SHIP_COUNT; i++)
    if (state->ships[i].alive)
      move_ship(self, &state->ships[i], &self->ships[i]);
  for (int i = 0; i < MAX_SHOTS; i++)
    if (state->shots[i].weapon && is_missile(state->shots[i].weapon))
      brs_instance_move(self->world, self->trails[i], state->shots[i].pose);
  if (state->time_us % TIDY_INTERVAL_US == 0)
    tidy(self->world);
}

// ---- Loading

static bool load(effects *self, brs_assets *assets) {
  for (int side = 0; side < FLEETS; side++)
    for (int size = 0; size < RANKS; size++) {
      if (!(self->hulls[side][size] = brs_hull_load(assets, liveries[side][size].hull)))
        return false;
      self->hull_infos[side][size] = brs_hull_get_info(self->hulls[side][size]);
    }
  self->plume = brs_effect_load(assets, "engine_plume");
  self->trail = brs_effect_load(assets, "missile_trail");
  self->muzzle_flash = brs_effect_load(assets, "muzzle_flash");
  self->impact = brs_effect_load(assets, "impact");
  self->shield_hit = brs_effect_load(assets, "shield_hit");
  self->flak = brs_effect_load(assets, "flak");
  self->warp_in = brs_effect_load(assets, "warp_in");
  return self->plume && self->trail && self->muzzle_flash && self->impact && self->shield_hit && self->flak &&
         self->warp_in;
}

bool effects_create(effects *self, brs_assets *assets, const game *state) {
  *self = (effects){0};
  if (!load(self, assets) || !(self->world = brs_world_create(assets, NULL)))
    return false;
  brs_world_set_surfaces(self->world, state->asteroids, ASTEROID_COUNT);
  effects_follow(self, state);
  return true;
}

void effects_destroy(effects *self) {
  brs_world_destroy(self->world);
}
