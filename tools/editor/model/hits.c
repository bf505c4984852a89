#include "editor/model/hits.h"

static void show_living_ship(model *self) {
  playback_seek(&self->playback, INTACT_US);
  preview_replay(&self->preview);
}

// The trial marks the preview's world, so that has to be played again.
static bool touches(preview *shown, brs_hit hit) {
  stage *scene = &shown->stage;
  stage_seek(scene, INTACT_US);
  hit.from = brs_hull_from_grid(scene->hull, hit.from);
  hit.point = brs_hull_from_grid(scene->hull, hit.point);
  brs_ray ray = brs_make_ray(hit.point, (brs_vec2){hit.point.x + hit.radius, hit.point.y}); // for parts that overhang
  return brs_ship_cast_ray(scene->world, scene->ship, &ray) || brs_ship_hit(scene->world, scene->ship, &hit);
}

bool hits_add(model *self, brs_hit hit) {
  battle *fought = &self->preview.battle;
  if (fought->hit_count == BATTLE_MAX_HITS)
    return false;
  if (!touches(&self->preview, hit))
    return true;
  if (fought->hit_count > 0) // so that the earlier ones go on from how they look now
    fought->hits[fought->hit_count - 1].wait_us += CLAMP(self->playback.time_us, -AFTERMATH_US, 0);
  fought->hits[fought->hit_count++] = (battle_hit){hit, AFTERMATH_US};
  show_living_ship(self);
  self->playback.time_us = -AFTERMATH_US;
  return true;
}

bool hits_mount_part(model *self, const char *path, brs_vec2 grid, double scale) {
  battle *fought = &self->preview.battle;
  if (fought->part_count == BATTLE_MAX_PARTS)
    return false;
  g_autofree char *root = model_root_of(self, &(document){.path = (char *)path});
  bool is_stock = g_str_has_prefix(path, STOCK_PREFIX);
  fought->parts[fought->part_count++] =
      (battle_part){g_intern_string(path), is_stock ? NULL : g_intern_string(root), grid, 0, scale};
  show_living_ship(self);
  return true;
}

void hits_aim_last_part(model *self, double angle) {
  battle *fought = &self->preview.battle;
  fought->parts[fought->part_count - 1].angle = angle;
  show_living_ship(self);
}

void hits_repair(model *self) {
  self->preview.battle.hit_count = 0;
  show_living_ship(self);
}

void hits_remove_parts(model *self) {
  self->preview.battle.part_count = 0;
  show_living_ship(self);
}
