#include "battle.h"

#include "base/context.h"
#include "base/hash.h"
#include "world/save/records.h"

#include <string.h>

#define CALLS_A_TURN 2
#define FIELD 400.0
#define MAX_BODIES 64

enum { ASK_CALL, ASK_WHICH, ASK_HOW, ASK_AMOUNT, ASK_X, ASK_Y, ASK_ANGLE, ASK_VX, ASK_VY, ASK_SPIN };

brs_world_def battle_cramped_def(void) {
  brs_world_def def = brs_default_world_def();
  def.max_ships = def.max_hulks = def.max_pods = def.max_surfaces = 3;
  def.max_blasts = 2;
  def.max_instances = def.max_emissions = def.max_segments = 6;
  def.max_debris = 24;
  def.max_events = 256;
  return def;
}

static uint32_t pick(uint32_t seed, uint32_t question, uint32_t count) {
  return brs_derive(seed, question) % count;
}

static brs_pose any_pose(uint32_t seed) {
  return (brs_pose){{FIELD * brs_random_signed(seed, ASK_X), FIELD * brs_random_signed(seed, ASK_Y)},
                    4 * brs_random_signed(seed, ASK_ANGLE),
                    {60 * brs_random_signed(seed, ASK_VX), 60 * brs_random_signed(seed, ASK_VY)},
                    brs_random_signed(seed, ASK_SPIN)};
}

static brs_color any_tint(uint32_t seed) {
  return (brs_color){(float)brs_random(seed, ASK_X), (float)brs_random(seed, ASK_Y), 1, 1};
}

static brs_ship_def any_ship(const battle *host, uint32_t seed) {
  brs_ship_def def = brs_default_ship_def(pick(seed, ASK_VX, 3) ? host->fleet.warship : host->fleet.boat);
  def.pose = any_pose(seed);
  def.scale = 0.5 + brs_random(seed, ASK_AMOUNT);
  def.mirrored = pick(seed, ASK_VY, 2);
  def.tint = any_tint(seed);
  def.tag = host->turn;
  return def;
}

static void call_on_a_ship(battle *host, brs_world *world, uint32_t seed) {
  brs_ship *ship = &host->ships[pick(seed, ASK_WHICH, BATTLE_HANDLES)];
  brs_death death = {any_ship(host, seed), brs_world_time(world) + 200000 - pick(seed, ASK_SPIN, 1000000), seed};
  uint32_t how = pick(seed, ASK_HOW, 12);
  if (brs_ship_get_state(world, *ship) == BRS_SHIP_GONE)
    *ship = how < 3 ? brs_death_play(world, &death) : brs_ship_create(world, &death.ship);
  else if (how < 4)
    brs_ship_explode(world, *ship, BRS_ANY_SEED);
  else if (how < 7)
    brs_ship_damage(world, *ship, death.ship.pose.position);
  else if (how == 7)
    brs_ship_repair(world, *ship);
  else if (how == 8)
    brs_ship_teleport(world, *ship, death.ship.pose);
  else if (how == 9)
    brs_ship_set_mirrored(world, *ship, death.ship.mirrored);
  else if (how == 10)
    brs_ship_set_tint(world, *ship, death.ship.tint);
  else
    brs_ship_remove(world, *ship);
}

static void call_on_an_effect(battle *host, brs_world *world, uint32_t seed) {
  uint32_t which = pick(seed, ASK_WHICH, BATTLE_HANDLES), how = pick(seed, ASK_HOW, 8);
  brs_instance *instance = &host->instances[which];
  brs_instance_def def = brs_default_instance_def(how % 2 ? host->fleet.trail : host->fleet.bomb);
  def.pose = any_pose(seed);
  def.ship = how < 4 ? host->ships[which] : (brs_ship){0};
  def.age_us = how % 3 ? 0 : pick(seed, ASK_AMOUNT, 300000);
  if (!brs_instance_is_playing(world, *instance))
    *instance = brs_instance_create(world, &def);
  else if (how < 2)
    brs_instance_move(world, *instance, def.pose);
  else if (how == 2)
    brs_instance_teleport(world, *instance, def.pose);
  else if (how == 3)
    brs_instance_set_rate(world, *instance, pick(seed, ASK_AMOUNT, 3));
  else if (how == 4)
    brs_instance_set_scale(world, *instance, 0.5 + brs_random(seed, ASK_AMOUNT));
  else if (how == 5)
    brs_instance_set_tint(world, *instance, any_tint(seed));
  else if (how == 6)
    brs_instance_stop(world, *instance);
  else
    brs_instance_kill(world, *instance);
}

static void call_on_a_body(battle *host, brs_world *world, uint32_t seed) {
  brs_body bodies[MAX_BODIES];
  brs_pose pose = any_pose(seed);
  brs_box area = {{pose.position.x - FIELD, pose.position.y - FIELD}, pose.position};
  int count = brs_world_find_bodies(world, &area, 1u << pick(seed, ASK_AMOUNT, 4), bodies, MAX_BODIES);
  if (count == 0)
    return;
  brs_body body = bodies[pick(seed, ASK_WHICH, count < MAX_BODIES ? count : MAX_BODIES)];
  uint32_t how = pick(seed, ASK_HOW, 6);
  brs_body_release(world, host->held);
  if (how < 2)
    brs_body_drive(world, host->held = body, pose);
  else if (how == 2)
    brs_body_push(world, body, pose.position);
  else if (how == 3)
    brs_body_explode(world, body, host->fleet.bomb, BRS_ANY_SEED);
  else if (how == 4)
    brs_body_fade(world, body, pick(seed, ASK_X, 3) * BRS_SECOND);
  else
    brs_world_fade_bodies(world, &area, BRS_DEBRIS | BRS_POD, 5 * BRS_SECOND, BRS_SECOND);
}

static void call_on_the_field(battle *host, brs_world *world, uint32_t seed) {
  brs_circle rocks[] = {{{-300 + host->turn % 16, -200}, 80}, {{250, 100}, 30}, {{0, 350}, 150}};
  brs_blast_def blast = brs_default_blast_def(any_pose(seed).position, 500 * brs_random(seed, ASK_AMOUNT));
  uint32_t how = pick(seed, ASK_HOW, 16);
  if (how < 6)
    brs_world_blast(world, &blast);
  else
    brs_world_set_surfaces(world, rocks, how < 9 ? (int)how - 6 : BRS_COUNT(rocks));
}

static void take_turn(battle *host, brs_world *world) {
  static void (*const calls[])(battle *, brs_world *, uint32_t) = {call_on_a_ship, call_on_a_ship, call_on_an_effect,
                                                                   call_on_a_body, call_on_the_field};
  uint32_t turn_seed = brs_derive(host->seed, host->turn++);
  for (int i = 0; i < BATTLE_HANDLES; i += 2) { // the rest coast
    brs_pose pose = brs_ship_get_pose(world, host->ships[i]);
    pose.velocity = brs_launch(pose.angle, 50);
    brs_ship_move(world, host->ships[i], pose);
  }
  for (uint32_t i = 0; i < CALLS_A_TURN; i++) {
    uint32_t seed = brs_derive(turn_seed, i);
    calls[pick(seed, ASK_CALL, BRS_COUNT(calls))](host, world, seed);
  }
}

uint64_t hash_numbers(uint64_t hash, const double *numbers, int count) {
  for (int i = 0; i < count; i++) {
    uint8_t bytes[sizeof(double)];
    hash = brs_hash_bytes(hash, memcpy(bytes, &numbers[i], sizeof bytes), sizeof bytes);
  }
  return hash;
}

static uint64_t hash_event(uint64_t hash, const brs_event *event) {
  const double fields[] = {event->kind,       (double)event->time_us, event->late,
                           event->position.x, event->position.y,      event->ship.generation,
                           event->strength,   (double)event->tag,     event->instance.generation,
                           event->radius,     event->body.generation};
  return brs_hash_bytes(hash_numbers(hash, fields, BRS_COUNT(fields)), event->name, strlen(event->name));
}

uint64_t battle_play(battle *host, brs_world *world, int turns, int64_t step_us) {
  uint64_t hash = BRS_HASH_START;
  for (; turns > 0; turns--) {
    take_turn(host, world);
    for (int64_t left_us = BATTLE_TURN_US; left_us > 0; left_us -= step_us) {
      brs_world_advance(world, left_us < step_us ? left_us : step_us);
      brs_events events = brs_world_get_events(world);
      for (int i = 0; i < events.count; i++)
        hash = hash_event(hash, &events.items[i]);
    }
  }
  return hash;
}

void battle_seal(uint8_t *bytes, size_t size) {
  brs_archive archive = {.mode = BRS_WRITING, .out = bytes, .at = BRS_SAVE_HEADER_BYTES - sizeof(uint64_t)};
  brs_archive_u64(&archive, &(uint64_t){size});
  archive.at = size - BRS_SAVE_CHECKSUM_BYTES;
  brs_archive_u64(&archive, &(uint64_t){brs_checksum(bytes, archive.at)});
}

static void shoot(brs_world *world, uint32_t seed, bool kills) {
  brs_vec2 from = brs_launch(6.3 * brs_random(seed, ASK_ANGLE), 900),
           aim = brs_launch(6.3 * brs_random(seed, ASK_X), 60);
  brs_ray ray = brs_make_ray(from, (brs_vec2){aim.x - from.x, aim.y - from.y});
  ray.pierce = 20 * pick(seed, ASK_HOW, 3);
  if (!brs_world_cast_ray(world, &ray))
    return;
  brs_hit hit = pick(seed, ASK_CALL, 5) ? brs_make_hit(ray.point, ray.to, 4 + 14 * brs_random(seed, ASK_AMOUNT))
                                        : brs_make_burn(aim, ray.point, 3);
  brs_ship_hit(world, ray.ship, &hit);
  brs_body_hit(world, ray.body, &hit);
  if (kills)
    brs_ship_kill(world, ray.ship, ray.point, seed);
}

void battle_shoot(const fleet *ships, brs_world *world, int first, int end, int64_t step_us) {
  for (int turn = first; turn < end; turn++) {
    if (turn % 60 == 0)
      brs_ship_add(world, ships->warship, (brs_pose){brs_launch(turn, 90), turn, {3, 1}, 0.1});
    shoot(world, brs_mix((uint32_t)turn), turn % 60 > 55);
    for (int64_t left_us = BATTLE_TURN_US; left_us > 0; left_us -= step_us)
      brs_world_advance(world, left_us < step_us ? left_us : step_us);
  }
}
