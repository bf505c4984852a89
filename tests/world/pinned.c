// Plays three battles, each across a save, and prints their hashes: the two pinned ones, and the first again with
// parts, walls, beams and inputs. compilers.sh builds it several ways, and tests/ports/exchange.sh has each platform
// finish from the others' saves.
//
// pinned [OUT [IN]] writes the saves to the file OUT, and goes on from those in IN instead of its own.
#include "battle.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_SAVE (16 << 20)

typedef enum battle_kind { SCRIPTED, SHOTS, NEWER } battle_kind;

static own_files newer_files = {{
    {"warship.ini", "[explosions]\n1 = 0,128,80,EXP_FRIGATE\n2 = 210,0,0,EXP_STARTBREAKUP\n"
                    "3 = 300,128,128,bomb,scatter=tear\n[wreckage]\nstyle = tear\nshards = 40\n"},
    {"bomb.ini", "[input power]\n[play EXP_FRIGATE]\n[play EXP_ANGLED_DEBRIS]\n[play EXP_BLASTGLARE]\ndelay = 90\n"},
    {"trail.ini", "[input power]\n[beam]\nend_effect = EXP_PLUMES\n"
                  "[emitter]\nrate = 100\nduration = endless\nlife = 500\nlife by power = 0.2, 1\ncollide = bounce\n"},
}};

// How often each call took effect. A battle in which one never does has stopped testing it.
enum { MOUNTED, SHOT_OFF, HIT_SHIP, HIT_HULK, KILLED, AIMED, POWERED, NEWER_CALLS };

static void make_newer_calls(const battle *host, brs_world *world, int taken[NEWER_CALLS]) {
  uint32_t seed = brs_derive(host->seed, host->turn), which = seed % BATTLE_HANDLES;
  brs_ship ship = host->ships[which];
  brs_vec2 at = brs_ship_get_pose(world, ship).position, way = brs_launch(7 * brs_random(seed, 0), 400);
  brs_world_set_solid(world, BRS_SHARD | BRS_HULK | BRS_DEBRIS, 0.4);
  brs_world_set_walls(world, (brs_vec2[]){{-500, 300}, {500, 200 + host->turn % 50}}, 1);
  if (host->turn % 5 == 0) {
    brs_ship part = brs_part_add(world, ship, host->fleet.boat, (brs_pose){.position = {10, 50}, .angle = way.x});
    taken[MOUNTED] += brs_ship_get_state(world, part) != BRS_SHIP_GONE;
    taken[SHOT_OFF] += host->turn % 3 == 0 && brs_part_break_off(world, part, way, seed).generation != 0;
  }
  brs_ray ray = brs_make_ray((brs_vec2){at.x - way.x, at.y - way.y}, (brs_vec2){at.x + way.x, at.y + way.y});
  brs_world_cast_ray(world, &ray);
  brs_hit hit = brs_make_hit(ray.point, way, 6 + 20 * brs_random(seed, 1));
  taken[HIT_SHIP] += brs_ship_hit(world, ray.ship, &hit);
  taken[HIT_HULK] += brs_body_hit(world, ray.body, &hit);
  if (host->turn % 13 == 0)
    taken[KILLED] += brs_ship_kill(world, ray.ship, ray.point, seed);
  taken[AIMED] += brs_instance_set_end(world, host->instances[which], ray.point);
  taken[POWERED] += brs_instance_set_input(world, host->instances[which], "power", brs_random(seed, 2));
}

static bool play_half(battle *host, brs_world *world, battle_kind kind, int half) {
  if (kind == SHOTS) {
    battle_shoot(&host->fleet, world, half * BATTLE_SHOTS / 2, (half + 1) * BATTLE_SHOTS / 2, BATTLE_TURN_US);
    return true;
  }
  int taken[NEWER_CALLS] = {0};
  for (int turn = 0; turn < BATTLE_PINNED_TURNS / 2; turn++) {
    if (kind == NEWER)
      make_newer_calls(host, world, taken);
    battle_play(host, world, 1, BATTLE_TURN_US);
  }
  for (int call = 0; kind == NEWER && call < NEWER_CALLS; call++)
    if (taken[call] == 0) {
      fprintf(stderr, "newer call %d never took effect\n", call);
      return false;
    }
  return true;
}

static bool hand_over(const brs_world *from, brs_world *to, FILE *out, FILE *in) {
  static uint8_t bytes[MAX_SAVE];
  uint32_t size = (uint32_t)brs_world_save(from, bytes, sizeof bytes);
  if (size > MAX_SAVE || (out && !(fwrite(&size, sizeof size, 1, out) && fwrite(bytes, size, 1, out))))
    return false;
  if (in && !(fread(&size, sizeof size, 1, in) && size <= MAX_SAVE && fread(bytes, size, 1, in)))
    return false;
  return brs_world_restore(to, bytes, size);
}

static void print_diagnostic(void *user, const brs_diagnostic *diagnostic) {
  (void)user;
  if (diagnostic->severity == BRS_ERROR)
    fprintf(stderr, "%s:%d: %s\n", diagnostic->file, diagnostic->line, diagnostic->text);
}

// Zero if anything fails.
static uint64_t play(battle_kind kind, FILE *out, FILE *in) {
  battle host = {.seed = 1};
  brs_assets *assets =
      fleet_assets(kind == NEWER ? &newer_files : NULL, (brs_allocator){0}, (brs_logger){print_diagnostic, NULL});
  brs_world *first = brs_world_create(assets, NULL), *second = brs_world_create(assets, NULL);
  bool played = first && second && fleet_load(assets, &host.fleet) && play_half(&host, first, kind, 0) &&
                hand_over(first, second, out, in) && play_half(&host, second, kind, 1);
  uint64_t hash = played ? brs_world_hash(second) : 0;
  printf("%016" PRIx64 "\n", hash);
  brs_world_destroy(first);
  brs_world_destroy(second);
  brs_assets_destroy(assets);
  return hash;
}

int main(int argc, char **argv) {
  FILE *out = argc > 1 ? fopen(argv[1], "wb") : NULL, *in = argc > 2 ? fopen(argv[2], "rb") : NULL;
  bool passed = (out || argc <= 1) && (in || argc <= 2) && play(SCRIPTED, out, in) == BATTLE_PINNED_HASH &&
                play(SHOTS, out, in) == BATTLE_SHOTS_HASH && play(NEWER, out, in) != 0;
  if (in)
    fclose(in);
  return (out && fclose(out) != 0) || !passed;
}
