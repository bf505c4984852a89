// Carries the fine gas along the flow, adds eddies too small for the flow to hold, and burns it.
//
// Soot marks the fire's body: about 1 inside and 0 outside. Fuel burns in it, making heat. Flame is the thin burning
// vapour that hot surfaces shed. Only the cells of flow that hold gas, or are about to, cost anything.
#include <string.h>

#include "bake/fire.h"
#include "bake/parallel.h"

#define TRACE_OF_GAS 0.004F // less than this is nothing
#define HAZE 0.1F           // the most soot that a gust carries

// What is the same for every cell in a step.
typedef struct rates {
  fire *fire;
  float eddies, billow, crust, cooling, skin_cooling, thinning;
  int slow_shift, fast_shift; // of the noise, which changes every few steps
} rates;

static quad burn(const rates *r, quad gas) {
  float air = saturate(1 - gas.soot);
  float burnt = gas.fuel * 0.05F * (1 + 3 * air) * saturate(4 * gas.heat);
  gas.fuel -= burnt;
  gas.flame = mix(gas.flame, saturate(5 * gas.fuel - 0.1F) * saturate(2 * gas.heat), ease(0.4F, 0.9F, gas.soot));
  gas.soot = lesser(gas.soot + burnt, 1.3F) * (1 - r->thinning - 0.03F * air * air);
  gas.heat += 1.2F * burnt - gas.heat * (r->cooling * (0.4F + gas.heat * gas.heat) + r->skin_cooling * air * air);
  gas.fuel = gas.fuel > 1e-5F ? gas.fuel : 0; // denormal numbers are slow
  gas.heat = gas.heat > 1e-5F ? gas.heat : 0;
  return gas;
}

static const quad *nearest(const field *f, quad point) {
  point = add_scaled(point, xyz(1, 1, 1), 0.5F);
  return locate(f, &point);
}

// Adds a share of the Laplacian at a cell.
static quad smoothed(quad gas, const quad *c, int row, int layer, float share) {
  for (int i = 0; i < 4; i++) {
    float around = c[-1].at[i] + c[1].at[i] + c[-row].at[i] + c[row].at[i] + c[-layer].at[i] + c[layer].at[i];
    gas.at[i] = greater(gas.at[i] + share * (around - 6 * c->at[i]), 0);
  }
  return gas;
}

// `in_flow` is the same point in cells of flow.
static quad carry(const rates *r, int x, int y, int z, quad in_flow) {
  const fire *self = r->fire;
  const field *old = &self->spare_gas;
  int row = old->width, layer = row * old->height, slow = r->slow_shift, fast = r->fast_shift;
  quad trace = sample_linear(&self->trace, in_flow);
  quad upstream = add_scaled(cell_point(x, y, z), trace, 1);
  quad eddy = noise_at(self, x + 19 * slow, y + 7 * slow, z + 29 * slow);
  quad eddies = add_scaled(eddy, noise_at(self, 2 * x + 11 * fast, 2 * y + 27 * fast, 2 * z), 0.36F);
  quad from = add_scaled(upstream, eddies, r->eddies * lesser(trace.w + 0.15F, 0.6F));

  // The surface creeps along its normal: bulges grow round and creases sharp, as in a cauliflower.
  const quad *c = nearest(old, from);
  quad slope = xyz(c[1].soot - c[-1].soot, c[row].soot - c[-row].soot, c[layer].soot - c[-layer].soot), gas = {0};
  float steepness = length(slope);
  if (steepness + c->soot > TRACE_OF_GAS)
    gas = sample_cubic(old, add_scaled(from, slope, r->billow / (steepness + 0.25F)));
  if (steepness > 0.4F) // a surface any sharper would show the grid
    gas = smoothed(gas, c, row, layer, 0.06F * ease(0.4F, 0.9F, steepness));
  if (gas.soot > 0.95F)
    return burn(r, gas);

  // Outside it, gusts carry off flame and a haze of soot. Where there is none, the surface stays crisp.
  quad wind = sample_linear(&self->wind, in_flow);
  from = add_scaled(add_scaled(upstream, wind, saturate(1 - gas.soot)), eddy, 0.3F * r->eddies);
  c = nearest(old, from);
  quad blown = c->flame + c->soot > TRACE_OF_GAS ? sample_cubic(old, from) : (quad){0};
  float haze = lesser(blown.soot, HAZE) * (mix(0.5F, 0.92F, wind.w) + 0.15F * eddy.w) - 0.002F;
  gas.flame = greater(blown.flame * lesser(0.9F * wind.w + 0.15F * eddy.w, 1.15F) - 0.01F, 0);
  gas.soot = greater(gas.soot * saturate(0.5F + 0.4F * gas.soot / HAZE), haze);
  gas.soot += r->crust * (1 - 0.6F * wind.w) * steepness * saturate(1 - gas.soot) * saturate(5 * gas.soot);
  return burn(r, gas);
}

// Wide patches of a ball cool faster than others, so that black crusts lie beside open fire.
static rates chilled(const rates *usual, quad in_flow) {
  const fire *self = usual->fire;
  rates r = *usual;
  if (self->recipe.kind == FIRE_BALL) {
    quad place = add_scaled(xyz(16, 16, 16), unit(minus(in_flow, self->origin)), 5);
    float chill = ease(-0.2F, 0.9F, sample_linear(&self->noise, place).w) * ease(0.03F, 0.2F, self->age);
    r.cooling *= mix(0.7F, 1.7F, chill);
    r.skin_cooling *= mix(0.5F, 1.8F, chill);
  }
  return r;
}

// Fills the gas in one cell of flow, and returns its mean.
static quad carry_cell(const rates *usual, int cx, int cy, int cz) {
  fire *self = usual->fire;
  rates r = chilled(usual, cell_point(cx, cy, cz));
  int detail = self->recipe.detail;
  float size = 1 / (float)detail;
  float kept = 1 - 0.5F * ease(0.8F, 0.98F, fire_nearness_to_wall(self, cell_point(cx, cy, cz)));
  quad sum = {0}, first = scaled(xyz(1, 1, 1), 0.5F * size - 0.5F);
  for (int z = cz * detail; z < (cz + 1) * detail; z++)
    for (int y = cy * detail; y < (cy + 1) * detail; y++)
      for (int x = cx * detail; x < (cx + 1) * detail; x++) {
        quad gas = scaled(carry(&r, x, y, z, add_scaled(first, cell_point(x, y, z), size)), kept);
        *cell_at(&self->gas, x, y, z) = gas;
        sum = add_scaled(sum, gas, 1);
      }
  return scaled(sum, size * size * size);
}

static void clear_cell(fire *self, int cx, int cy, int cz) {
  int detail = self->recipe.detail;
  for (int z = cz * detail; z < (cz + 1) * detail; z++)
    for (int y = cy * detail; y < (cy + 1) * detail; y++)
      memset(cell_at(&self->gas, cx * detail, y, z), 0, sizeof(quad) * (size_t)detail);
}

static void carry_row(void *user, int index) {
  const rates *r = user;
  fire *self = r->fire;
  int y = index % self->flow.height, z = index / self->flow.height;
  for (int x = 0; x < self->flow.width; x++) {
    int i = cell_index(&self->flow, x, y, z);
    quad back = add_scaled(self->trace.cells[i], self->wind.cells[i], 0.6F);
    quad from = add_scaled(cell_point(x, y, z), back, 1 / (float)self->recipe.detail);
    bool is_live = self->near[nearest(&self->flow, from) - self->flow.cells];
    quad mean = is_live ? carry_cell(r, x, y, z) : (quad){0};
    bool is_used = mean.soot + 0.2F * mean.flame > TRACE_OF_GAS;
    if (!is_used && (is_live || self->used[i]))
      clear_cell(self, x, y, z);
    self->used[i] = is_used;
    self->coarse.cells[i] = is_used ? mean : (quad){0};
  }
}

static void find_near(fire *self) {
  const field *f = &self->flow;
  memset(self->near, 0, cell_count(f));
  for (int z = 1; z < f->depth - 1; z++)
    for (int y = 1; y < f->height - 1; y++)
      for (int x = 1; x < f->width - 1; x++)
        for (int k = 0; k < 9 && self->used[cell_index(f, x, y, z)]; k++)
          memset(self->near + cell_index(f, x - 1, y + k % 3 - 1, z + k / 3 - 1), true, 3);
}

void gas_advance(fire *self) {
  field gas = self->spare_gas;
  uint8_t *used = self->spare_used;
  self->spare_gas = self->gas;
  self->spare_used = self->used;
  self->gas = gas;
  self->used = used;

  bool is_ball = self->recipe.kind == FIRE_BALL, loops = self->recipe.kind == FIRE_LOOP;
  float age = self->age, detail = (float)self->recipe.detail, cells = detail * self->fineness;
  rates r = {
      .fire = self,
      .eddies = 1.8F * sqrtf(detail) * self->recipe.turbulence * ease(1.05F, 0.4F, age),
      .billow = (is_ball ? 0.08F : 0.03F) * cells * saturate(1.2F - 3 * age),
      .crust = (loops ? 0.01F : 0.03F) * cells * saturate(1.3F - 1.8F * age),
      .cooling = is_ball ? 0.055F : 0.045F,
      .skin_cooling = (is_ball ? 0.06F : 0.04F) * cells * ease(-0.08F, 0.15F, age),
      .thinning = loops ? 0.025F : 0,
      .slow_shift = self->step / 4,
      .fast_shift = self->step / 2,
  };
  parallel_for(self->threads, self->flow.height * (self->gas.depth / self->recipe.detail), carry_row, &r);
  sources_feed(self);
  find_near(self);
}
