// After Steven Worley, "A Cellular Texture Basis Function", 1996.
#include "scene/scene.h"

#include "base/hash.h"

#define CELLS BRS_NOISE_CELLS
#define CELL_SIDE 8 // texels
#define SIDE (CELLS * CELL_SIDE)
#define NEIGHBOURS 27

typedef struct middles {
  float at[3][NEIGHBOURS];
} middles;

// Of a cell and those around it, from its corner.
static middles middles_around(const int cell[3]) {
  middles found;
  for (int i = 0; i < NEIGHBOURS; i++) {
    int way[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    uint32_t seed = 0;
    for (int axis = 0; axis < 3; axis++)
      seed = seed * CELLS + (cell[axis] + way[axis] + CELLS) % CELLS;
    for (int axis = 0; axis < 3; axis++)
      found.at[axis][i] = (float)(way[axis] + 0.1 + 0.8 * brs_random(brs_mix(seed + 1), axis));
  }
  return found;
}

// Near a border, the ways from both cells are blended, so that a magnified crease shows no steps.
static void fill_texel(float texel[4], const middles *near, const float place[3]) {
  float sum[3] = {0}, total = 0, least = 9;
  for (int i = 0; i < NEIGHBOURS; i++) {
    float x = place[0] - near->at[0][i], y = place[1] - near->at[1][i], z = place[2] - near->at[2][i];
    float square = x * x + y * y + z * z, weight = 1 / (square + 0.1f);
    least = square < least ? square : least;
    weight *= weight;
    weight *= weight;
    weight *= weight;
    sum[0] += weight * x;
    sum[1] += weight * y;
    sum[2] += weight * z;
    total += weight;
  }
  for (int axis = 0; axis < 3; axis++)
    texel[axis] = sum[axis] / total;
  texel[3] = 1 - least;
}

static void fill_cell(float (*texels)[4], const int cell[3]) {
  middles near = middles_around(cell);
  for (int i = 0; i < CELL_SIDE * CELL_SIDE * CELL_SIDE; i++) {
    int within[3] = {i % CELL_SIDE, i / CELL_SIDE % CELL_SIDE, i / CELL_SIDE / CELL_SIDE}, index = 0;
    float place[3];
    for (int axis = 2; axis >= 0; axis--) {
      place[axis] = ((float)within[axis] + 0.5f) / CELL_SIDE;
      index = index * SIDE + cell[axis] * CELL_SIDE + within[axis];
    }
    fill_texel(texels[index], &near, place);
  }
}

bool brs_upload_noise(const brs_device *device) {
  float(*texels)[4] = brs_alloc(device->context, (size_t)SIDE * SIDE * SIDE, sizeof *texels);
  if (!texels)
    return false;
  for (int i = 0; i < CELLS * CELLS * CELLS; i++)
    fill_cell(texels, (int[3]){i % CELLS, i / CELLS % CELLS, i / CELLS / CELLS});
  brs_upload all = {BRS_TEXTURE_NOISE, .area = {0, 0, SIDE, SIDE}, .pages = SIDE};
  brs_send(device, all);
  all.pixels = texels;
  brs_send(device, all);
  brs_free(device->context, texels);
  return true;
}
