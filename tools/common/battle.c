#include "common/battle.h"

#include <brisance/authoring.h>
#include <math.h>

#define BREAK_OFF_SPEED 90.0

typedef struct mounted {
  brs_ship part;
  double harm;
} mounted;

int64_t battle_last_hit_us(const battle *self) {
  return self->hit_count > 0 ? -self->hits[self->hit_count - 1].wait_us : 0;
}

static mounted mount(const battle_part *wanted, brs_assets *assets, brs_world *world, brs_ship ship,
                     const brs_hull *hull) {
  brs_hull_def file = brs_default_hull_def();
  file.path = wanted->path;
  file.root = wanted->root;
  brs_part_def def = brs_default_part_def(brs_hull_create(assets, &file));
  def.ship = ship;
  def.pose = (brs_pose){.position = brs_hull_from_grid(hull, wanted->grid), .angle = wanted->angle};
  def.scale = wanted->scale;
  return (mounted){brs_part_create(world, &def), 0};
}

static void harm_part(brs_world *world, mounted *target, const brs_hit *hit, uint32_t seed) {
  if (!brs_ship_hit(world, target->part, hit) || (target->harm += hit->strength) < PART_ARMOUR)
    return;
  brs_vec2 place = brs_ship_get_pose(world, target->part).position;
  brs_part_break_off(world, target->part, brs_launch(atan2(place.y, place.x), BREAK_OFF_SPEED), seed);
}

void battle_play(const battle *self, brs_assets *assets, brs_world *world, brs_ship ship, const brs_hull *hull) {
  mounted parts[BATTLE_MAX_PARTS];
  for (int i = 0; i < self->part_count; i++)
    parts[i] = mount(&self->parts[i], assets, world, ship, hull);
  int64_t time_us = 0;
  for (int i = 0; i < self->hit_count; i++)
    time_us -= self->hits[i].wait_us;
  brs_world_advance(world, time_us - brs_world_time(world));
  for (int i = 0; i < self->hit_count; i++) {
    brs_world_advance(world, i > 0 ? self->hits[i - 1].wait_us : 0);
    brs_hit hit = self->hits[i].hit;
    hit.from = brs_hull_from_grid(hull, hit.from);
    hit.point = brs_hull_from_grid(hull, hit.point);
    brs_ship_hit(world, ship, &hit);
    for (int k = 0; k < self->part_count; k++)
      harm_part(world, &parts[k], &hit, (uint32_t)k);
  }
}
