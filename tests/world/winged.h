// A hull for hits and rays. Its body runs from x = -128 to 32 and y = -128 to 128. A strut 16 wide joins that to a wing
// from x = 80 to 128 and y = -32 to 32.
#pragma once

#include "scene.h"

#define SHATTERS                                                                                                       \
  "[config]\nescapepods = 0\n[explosions]\n0 = 0,40,40,EXP_FRIGATE\n1 = 100,0,0,EXP_STARTBREAKUP\n[wreckage]\nbreach " \
  "= trail\n"
#define TEARS SHATTERS "style = tear\nslabs = 2\nshards = 60\n"

static inline const brs_hull *winged(scene *s, const char *name, const char *text) {
  static uint8_t rgba[32][32][4];
  for (int y = 0; y < 32; y++)
    for (int x = 0; x < 32; x++)
      memset(rgba[y][x], x < 20 || fabs(y - 15.5) < (x < 26 ? 1 : 4) ? 255 : 0, 4);
  brs_hull_def def = fleet_hull_def(name);
  def.sprite.rgba = &rgba[0][0][0];
  return hull_with(s, text, def);
}

static inline bool strike(scene *s, brs_ship ship, double x, double y, double radius, double strength) {
  brs_hit hit = brs_make_hit((brs_vec2){x, y}, (brs_vec2){0, 0}, radius);
  hit.strength = strength;
  return brs_ship_hit(s->world, ship, &hit);
}

static inline brs_ray cast(scene *s, double x, double y, double to_x, double to_y) {
  brs_ray ray = brs_make_ray((brs_vec2){x, y}, (brs_vec2){to_x, to_y});
  bool has_met = brs_world_cast_ray(s->world, &ray);
  assert_int_equal(has_met, ray.ship.generation != 0 || ray.body.generation != 0);
  return ray;
}

static inline bool is_metal(scene *s, double x, double y) {
  return cast(s, x, y, x, y).fraction == 0;
}
