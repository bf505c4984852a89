// The flow: forces, a projection and semi-Lagrangian advection, with vorticity confinement (Fedkiw, Stam and Jensen,
// "Visual simulation of smoke", 2001). What burns swells (Feldman, O'Brien and Arikan, 2003).
#include "bake/fire.h"
#include "bake/parallel.h"

// There is no up. Heat rises away from a ball's middle, so that every lobe rolls outwards, and along a jet.
static quad away(const fire *self, quad point) {
  quad way = minus(point, self->origin);
  if (self->recipe.kind != FIRE_BALL)
    way.x = 2 * length(xyz(0, way.y, way.z)) + 1;
  return unit(way);
}

static void find_curl(void *user, int slice) {
  fire *self = user;
  int row = self->flow.width, layer = row * self->flow.height;
  for (int y = 1; y < self->flow.height - 1; y++)
    for (int x = 1; x < row - 1; x++) {
      const quad *v = cell_at(&self->flow, x, y, slice + 1);
      quad dx = minus(v[1], v[-1]), dy = minus(v[row], v[-row]), dz = minus(v[layer], v[-layer]);
      quad curl = scaled(xyz(dy.z - dz.y, dz.x - dx.z, dx.y - dy.x), 0.5F);
      curl.w = length(curl);
      *cell_at(&self->curl, x, y, slice + 1) = curl;
    }
}

static void apply_forces(void *user, int slice) {
  fire *self = user;
  bool is_ball = self->recipe.kind == FIRE_BALL;
  int z = slice + 1, row = self->flow.width, layer = row * self->flow.height, spell = self->step / 4;
  float turbulence = self->recipe.turbulence * (is_ball ? 1 : 0.7F);
  float stirring = 0.17F * ease(0.35F, 0.6F, self->age); // of cold smoke, to draw it out into wisps
  float confinement = 0.65F * turbulence * saturate(1.4F - 1.1F * self->age);
  for (int y = 1; y < self->flow.height - 1; y++)
    for (int x = 1; x < row - 1; x++) {
      int i = cell_index(&self->flow, x, y, z);
      const quad *curl = self->curl.cells + i;
      if (curl->w < 0.01F)
        continue;
      float heat = self->coarse.cells[i].heat;
      quad to_vortex = unit(xyz(curl[1].w - curl[-1].w, curl[row].w - curl[-row].w, curl[layer].w - curl[-layer].w));
      quad v = scaled(self->flow.cells[i], 0.985F);
      v = add_scaled(v, cross(to_vortex, *curl), confinement * saturate(1.6F - curl->w));
      v = add_scaled(v, away(self, cell_point(x, y, z)), 0.06F * self->fineness * heat);
      v = add_scaled(v, noise_at(self, x + 7 * spell, y + 23 * spell, z),
                     turbulence * greater(0.25F * saturate(4 * heat), stirring));
      self->flow.cells[i] = v;
    }
}

static void project(fire *self) {
  field *flow = &self->flow;
  int row = flow->width, layer = row * flow->height;
  float swell = self->recipe.kind == FIRE_BALL ? 0.06F : 0.02F;
  float spread = 0.01F * ease(0.35F, 0.6F, self->age); // old smoke drifts apart
  for (int i = layer; i < layer * (flow->depth - 1); i++) {
    const quad *v = flow->cells + i, *gas = self->coarse.cells + i;
    float divergence = 0.5F * (v[1].x - v[-1].x + v[row].y - v[-row].y + v[layer].z - v[-layer].z);
    self->work[i] = divergence - swell * gas->fuel * saturate(4 * gas->heat) - spread * gas->soot;
  }
  pressure_solve(self->pressure, self->work, row, flow->height, flow->depth);
  for (int i = layer; i < layer * (flow->depth - 1); i++) {
    const float *p = self->pressure + i;
    flow->cells[i] = add_scaled(flow->cells[i], xyz(p[1] - p[-1], p[row] - p[-row], p[layer] - p[-layer]), -0.5F);
  }
}

// Gusts depend on the direction from the origin and not on the distance, so that they draw thin gas into tongues.
static quad wind_at(const fire *self, quad point) {
  quad way = away(self, point), from_origin = minus(point, self->origin);
  bool is_ball = self->recipe.kind == FIRE_BALL;
  quad place = is_ball ? scaled(way, 26)
                       : scaled(xyz(0.3F * from_origin.x, from_origin.y, from_origin.z), 1.4F / self->fineness);
  float phase = 6.2831853F * (float)self->step / FIRE_STEPS;
  place = add_scaled(place, xyz(32 + 5 * cosf(phase), 32 + 5 * sinf(phase), 32), 1);
  float facing = is_ball ? way.z : 2.2F * way.z; // flame blown at the camera would only veil the fire
  float gust = ease(-0.4F, 1, sample_linear(&self->noise, place).w + (is_ball ? 0 : 0.5F) - 2.2F * facing * facing);
  gust = greater(gust, 0.45F * ease(0.6F, 0.2F, fabsf(facing))); // some everywhere on the outline, to soften it
  gust *= ease(1.05F, 0.72F, fire_nearness_to_wall(self, point));
  quad wind =
      scaled(way, -mix(0.5F, 1, gust) * (float)self->recipe.detail * self->fineness * mix(1.6F, 0.3F, self->age));
  wind.w = gust;
  return wind;
}

// The box's growth is one more motion to trace back through, and so is the draught that clears a jet's smoke away.
static void advect(void *user, int z) {
  static const float draughts[] = {[FIRE_BALL] = 0, [FIRE_PLUME] = 0.2F, [FIRE_LOOP] = 0.9F};
  fire *self = user;
  float braking = self->recipe.kind == FIRE_BALL ? 0.3F * ease(0.7F, 0.3F, self->age) : 0;
  float draught = draughts[self->recipe.kind] * self->fineness / self->box;
  for (int y = 0; y < self->flow.height; y++)
    for (int x = 0; x < self->flow.width; x++) {
      int i = cell_index(&self->flow, x, y, z);
      quad here = cell_point(x, y, z), from = blend(self->origin, here, self->growth);
      from.x -= draught;
      from = minus(from, sample_linear(&self->flow, add_scaled(from, self->flow.cells[i], -0.5F)));
      // A lobe that runs ahead is braked, or the box would have to grow for it alone.
      float nearness = fire_nearness_to_wall(self, here), brake = braking * ease(0.55F, 0.9F, nearness);
      float kept = ease(1.02F, 0.92F, nearness) * (1 - brake) / self->growth;
      self->spare_flow.cells[i] = kept > 0 ? scaled(sample_cubic(&self->flow, from), kept) : (quad){0};
      self->spare_flow.cells[i].w = 0;
      self->trace.cells[i] = scaled(minus(from, here), (float)self->recipe.detail);
      self->trace.cells[i].w = self->curl.cells[i].w;
      if (z * self->recipe.detail <= self->gas.depth)
        self->wind.cells[i] = wind_at(self, here);
    }
}

void flow_advance(fire *self) {
  parallel_for(self->threads, self->flow.depth - 2, find_curl, self);
  parallel_for(self->threads, self->flow.depth - 2, apply_forces, self);
  sources_push(self);
  project(self);
  parallel_for(self->threads, self->flow.depth, advect, self);
  field advected = self->spare_flow;
  self->spare_flow = self->flow;
  self->flow = advected;
}
