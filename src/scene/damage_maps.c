#include "scene/damage_maps.h"

bool brs_fit_damage_maps(brs_damage_maps *maps, const brs_device *device, int count) {
  if (count <= maps->room)
    return true;
  int across = brs_texture_side(device) / BRS_DAMAGE_SIDE, rows = 1;
  while (rows * across < count)
    rows *= 2;
  if (rows * BRS_DAMAGE_SIDE > device->max_side)
    return brs_refuse(device->context, "%d ships and wrecks are damaged, which is more than this driver can draw",
                      count);
  if (!brs_reserve(device->context, &maps->copies, &maps->capacity, rows * across, sizeof *maps->copies))
    return false;
  maps->room = rows * across;
  for (int i = 0; i < maps->room; i++)
    maps->copies[i].frame = 0;
  brs_send(device, (brs_upload){BRS_TEXTURE_DAMAGE, .area = {0, 0, across * BRS_DAMAGE_SIDE, rows * BRS_DAMAGE_SIDE}});
  return true;
}

void brs_send_damage_map(brs_damage_maps *maps, const brs_device *device, const brs_world *world, int number,
                         uint64_t frame) {
  int index = number - 1, across = brs_texture_side(device) / BRS_DAMAGE_SIDE;
  brs_damage_copy *copy = &maps->copies[index];
  const brs_damage_cell *cells = brs_damage_at(world, number)->cells;
  bool is_there = copy->frame == frame || (copy->frame > 0 && memcmp(copy->cells, cells, sizeof copy->cells) == 0);
  copy->frame = frame;
  if (is_there)
    return;
  memcpy(copy->cells, cells, sizeof copy->cells);
  brs_rect area = {index % across * BRS_DAMAGE_SIDE, index / across * BRS_DAMAGE_SIDE, BRS_DAMAGE_SIDE,
                   BRS_DAMAGE_SIDE};
  brs_send(device, (brs_upload){BRS_TEXTURE_DAMAGE, .area = area, .pixels = cells});
}
