#include "battle/effects.h"

#include "kit/ink.h"

#define NOMINAL_SHIP 256.0       // the length of ship that stock effects suit at scale 1
#define SPRITE_TURN QUARTER_TURN // from a heading to the angle of a stock sprite, whose nose is up
#define RECOIL 3.0
#define PULSE_US (12 * TICK_US) // between the ripples of a beam on a shield, and the scorches of lightning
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
    [NAVY][FRIGATE] = {"bare_frigate", {{128, 244, 0.95}, {39, 242, 0.7}, {217, 242, 0.7}}},
    [NAVY][CRUISER] = {"bare_cruiser", {{128, 247, 1.4}, {106, 242, 0.8}, {150, 242, 0.8}, {45, 250, 1.4}, {211, 250, 1.4}}},
    [LUMEN][FIGHTER] = {"lumen_fighter", {{128, 226, 0.48}}},
    [LUMEN][FRIGATE] = {"lumen_frigate", {{128, 240, 0.95}, {78, 223, 0.6}, {178, 223, 0.6}}},
    [LUMEN][CRUISER] = {"lumen_cruiser", {{128, 245, 1.6}, {70, 231, 1.1}, {186, 231, 1.1}}},
};
// clang-format on

static const char *const turret_hulls[FLEETS] = {[NAVY] = "turret", [LUMEN] = "lumen_turret"};
static const char *const effect_files[EFFECTS] = {
    [PLUME] = "engine_plume", [TRAIL] = "missile_trail", [MUZZLE_FLASH] = "muzzle_flash",
    [LASER] = "laser_beam",   [PLASMA] = "plasma_beam",  [LIGHTNING] = "lightning",
    [IMPACT] = "impact",      [RIPPLE] = "shield_hit",   [FLAK] = "flak",
    [WARP_IN] = "warp_in"};

const uint32_t fleet_colors[FLEETS] = {[NAVY] = 0xff9a40, [LUMEN] = 0x58b8ff};

// With a ship, the pose is a place on it.
static brs_instance play_on(effects *self, brs_ship carrier, effect_name name, brs_pose pose, double scale,
                            uint32_t tint) {
  brs_instance_def def = brs_default_instance_def(self->stock[name]);
  def.ship = carrier;
  def.pose = pose;
  def.scale = scale;
  def.tint = color_of(tint);
  return brs_instance_create(self->world, &def);
}

static brs_instance play(effects *self, effect_name name, brs_pose pose, double scale, uint32_t tint) {
  return play_on(self, (brs_ship){0}, name, pose, scale, tint);
}

// ---- Ships

static brs_pose sprite_pose(brs_pose pose) {
  pose.angle += SPRITE_TURN;
  return pose;
}

static brs_pose turret_place(const ship *source, int index) {
  const gun *own = &source->guns[index];
  const mount *seat = &class_of(source)->mounts[index];
  double kick = seat->weapon->kind == BOLT ? RECOIL * exp(-7 * own->since_shot) : 0;
  return (brs_pose){.position = vec_rotate(vec_add(seat->place, brs_launch(own->angle, -kick)), -SPRITE_TURN),
                    .angle = own->angle};
}

static void add_ship(effects *self, const ship *source, int berth) {
  ship_effects *added = &self->ships[berth];
  brs_ship_def def = brs_default_ship_def(self->hulls[source->fleet][source->rank]);
  def.pose = sprite_pose(source->pose);
  def.scale = source->scale;
  def.tag = ship_tag(source, berth);
  *added = (ship_effects){.ship = brs_ship_create(self->world, &def)};

  for (int i = 0; i < mount_count(source); i++) {
    brs_part_def turret = brs_default_part_def(self->turrets[source->fleet]);
    turret.ship = added->ship;
    turret.pose = turret_place(source, i);
    turret.scale = class_of(source)->mounts[i].turret;
    turret.tag = def.tag;
    if (turret.scale > 0)
      added->guns[i].turret = brs_part_create(self->world, &turret);
  }

  brs_vec2 size = brs_hull_get_info(def.hull).size;
  const nozzle *nozzles = liveries[source->fleet][source->rank].nozzles;
  for (int i = 0; i < MAX_NOZZLES && nozzles[i].scale > 0; i++) {
    brs_pose place = {.position = {(nozzles[i].x / 256 - 0.5) * size.x, (nozzles[i].y / 256 - 0.5) * size.y},
                      .angle = -SPRITE_TURN};
    added->plumes[i] = play_on(self, added->ship, PLUME, place, nozzles[i].scale, fleet_colors[source->fleet]);
    brs_instance_set_layer(self->world, added->plumes[i], BRS_BENEATH_SHIPS);
  }
}

static void show_beam(effects *self, const ship *source, int index, gun_effects *shown) {
  const weapon *arm = class_of(source)->mounts[index].weapon;
  if (!source->alive || source->guns[index].burning == 0) {
    brs_instance_stop(self->world, shown->beam);
    shown->beam = (brs_instance){0};
    return;
  }
  effect_name name = arm->kind == ARC ? LIGHTNING : source->fleet == NAVY ? LASER : PLASMA;
  if (!brs_instance_is_playing(self->world, shown->beam))
    shown->beam = play_on(self, shown->turret, name, (brs_pose){.position.y = -TURRET_REACH, .angle = -SPRITE_TURN},
                          arm->scale, WHITE);
  brs_instance_set_end(self->world, shown->beam, source->guns[index].end);
}

// A lost ship coasts, and the world sees it through to the end.
static void follow_ship(effects *self, const ship *source, ship_effects *shown) {
  if (source->alive)
    brs_ship_move(self->world, shown->ship, sprite_pose(source->pose));
  for (int i = 0; i < MAX_NOZZLES; i++)
    brs_instance_set_input(self->world, shown->plumes[i], "throttle", source->alive ? source->throttle : 0);
  for (int i = 0; i < mount_count(source) && class_of(source)->mounts[i].turret > 0; i++) {
    brs_ship_move(self->world, shown->guns[i].turret, turret_place(source, i));
    show_beam(self, source, i, &shown->guns[i]);
  }
}

// ---- Hits

static void ripple_shield(effects *self, const game *state, const message *news) {
  const ship *victim = &state->ships[news->met.ship];
  brs_ship shielded = self->ships[news->met.ship].ship;
  brs_pose place = {.position = brs_ship_to_local(self->world, shielded, news->pose.position),
                    .angle = news->pose.angle - sprite_pose(victim->pose).angle};
  play_on(self, shielded, RIPPLE, place, news->weapon->scale, fleet_colors[victim->fleet]);
}

// A hit on a big ship marks any turret there as well.
static void mark_metal(effects *self, contact met, const brs_hit *hit) {
  brs_body_hit(self->world, met.hulk, hit);
  brs_ship_hit(self->world, met.ship == NOBODY ? met.metal : self->ships[met.ship].ship, hit);
  for (int i = 0; met.ship != NOBODY && i < MAX_MOUNTS; i++)
    brs_ship_hit(self->world, self->ships[met.ship].guns[i].turret, hit);
}

// The line goes on from where it was on the ship, which has moved since.
static void melt_line(effects *self, const game *state, const message *news) {
  const double longest_step = 12;
  gun_effects *shown = &self->ships[news->ship].guns[news->mount];
  brs_vec2 to = news->pose.position, from = brs_ship_to_world(self->world, shown->burnt, shown->burnt_place);
  bool goes_on = shown->burnt_us == state->time_us - TICK_US && vec_within(from, to, longest_step);
  brs_hit burn = brs_make_burn(goes_on ? from : to, to, 7 * news->weapon->scale);
  burn.strength = 12 * TICK;
  mark_metal(self, news->met, &burn);
  shown->burnt = news->met.metal;
  shown->burnt_place = brs_ship_to_local(self->world, shown->burnt, to);
  shown->burnt_us = state->time_us;
}

static void show_burst(effects *self, const message *news) {
  double scale = news->weapon->scale;
  if (news->weapon->kind == MISSILE) {
    brs_instance_stop(self->world, self->trails[news->shot]);
    play(self, FLAK, news->pose, news->kind == SHOT_SPENT ? 0.5 * scale : 0.8 * scale, WHITE);
  } else if (news->weapon->kind == BOLT && news->kind == HIT_SOLID) {
    play(self, IMPACT, news->pose, 1.4 * scale, WHITE);
  }
}

static void show_hit(effects *self, const game *state, const message *news) {
  const weapon *arm = news->weapon;
  bool is_due = arm->burn == 0 || state->time_us % PULSE_US == 0;
  show_burst(self, news);
  if (news->kind == HIT_SHIELD && is_due) {
    ripple_shield(self, state, news);
  } else if (news->kind == HIT_SOLID && arm->kind == BEAM) {
    melt_line(self, state, news);
  } else if (news->kind == HIT_SOLID && is_due) {
    double damage = arm->burn == 0 ? arm->damage : arm->damage * PULSE_US / BRS_SECOND;
    brs_hit hit = brs_make_hit(news->pose.position, brs_launch(news->pose.angle, -1), 1.7 * sqrt(damage));
    hit.strength = damage / 21;
    mark_metal(self, news->met, &hit);
  }
}

// Two in three are torn off whole. The rest blow up where they stand.
static void lose_turret(effects *self, const message *news, uint32_t seed) {
  brs_ship turret = self->ships[news->ship].guns[news->mount].turret;
  brs_pose pose = brs_ship_get_pose(self->world, turret);
  brs_hit socket = brs_make_hit(pose.position, vec(0, 0), 11);
  socket.strength = 3;
  brs_ship_hit(self->world, self->ships[news->ship].ship, &socket);
  if (seed % 3 == 0) {
    brs_ship_explode(self->world, turret, seed);
  } else {
    play(self, FLAK, pose, 0.7, WHITE);
    brs_part_break_off(self->world, turret, brs_launch(news->pose.angle, -90), seed);
  }
}

// ---- Messages

static void show_message(effects *self, const game *state, const message *news) {
  const ship *subject = &state->ships[news->ship];
  uint32_t seed = (uint32_t)(state->time_us / TICK_US + news->ship);
  switch (news->kind) {
  case SHIP_WARPED_IN:
    play(self, WARP_IN, (brs_pose){.position = news->pose.position, .angle = news->pose.angle},
         2 * radius_of(subject) / NOMINAL_SHIP, WHITE);
    // fall through
  case SHIP_MUSTERED:
    add_ship(self, subject, news->ship);
    break;
  case SHIP_DESTROYED:
    brs_ship_kill(self->world, self->ships[news->ship].ship, news->pose.position, seed);
    break;
  case TURRET_LOST:
    lose_turret(self, news, seed);
    break;
  case SHOT_FIRED:
    if (news->weapon->kind == MISSILE)
      self->trails[news->shot] = play(self, TRAIL, news->pose, news->weapon->scale, WHITE);
    else
      play(self, MUZZLE_FLASH, news->pose, news->weapon->scale, fleet_colors[subject->fleet]);
    break;
  case SHOT_SPENT:
    show_burst(self, news);
    break;
  case HIT_SHIELD:
  case HIT_SOLID:
    show_hit(self, state, news);
    break;
  }
}

// The battle never ends, so the field is swept before it fills.
static void tidy(brs_world *world) {
  brs_world_fade_bodies(world, NULL, BRS_DEBRIS, 25 * BRS_SECOND, FADE_US);
  brs_world_fade_bodies(world, NULL, BRS_HULK | BRS_POD, 45 * BRS_SECOND, FADE_US);
}

void effects_follow(effects *self, const game *state) {
  if (state->time_us == 0) {
    brs_world_set_surfaces(self->world, state->asteroids, ASTEROID_COUNT);
    brs_world_set_solid(self->world, BRS_HULK | BRS_DEBRIS | BRS_SHARD, 0.4);
  }
  for (int i = 0; i < state->message_count; i++)
    show_message(self, state, &state->messages[i]);
  for (int i = 0; i < SHIP_COUNT; i++)
    if (i % FLEET_SIZE < state->strength)
      follow_ship(self, &state->ships[i], &self->ships[i]);
  for (int i = 0; i < MAX_SHOTS; i++)
    if (state->shots[i].weapon && state->shots[i].weapon->kind == MISSILE)
      brs_instance_move(self->world, self->trails[i], state->shots[i].pose);
  if (state->time_us % TIDY_INTERVAL_US == 0)
    tidy(self->world);
}

// ---- Loading

bool effects_create(effects *self, brs_assets *assets) {
  *self = (effects){0};
  bool is_loaded = true;
  for (int side = 0; side < FLEETS; side++) {
    is_loaded &= (self->turrets[side] = brs_hull_load(assets, turret_hulls[side])) != NULL;
    for (int size = 0; size < RANKS; size++)
      is_loaded &= (self->hulls[side][size] = brs_hull_load(assets, liveries[side][size].hull)) != NULL;
  }
  for (int i = 0; i < EFFECTS; i++)
    is_loaded &= (self->stock[i] = brs_effect_load(assets, effect_files[i])) != NULL;
  brs_world_limits limits = brs_default_world_limits();
  limits.max_damaged = 512; // every ship and turret, and their wrecks until they are swept up
  return is_loaded && (self->world = brs_world_create_with(assets, NULL, &limits));
}

void effects_destroy(effects *self) {
  brs_world_destroy(self->world);
}
