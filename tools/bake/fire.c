// The simulation's memory, the order of a step, the growth of its box, and the closing of a loop.
#include "bake/fire.h"

#include <stdlib.h>
#include <string.h>

#define LOOP_AGE 0.3F

static bool create_field(field *out, int width, int height, int depth) {
  *out = (field){NULL, width, height, depth};
  out->cells = calloc(cell_count(out), sizeof(quad));
  return out->cells != NULL;
}

bool fire_create(fire *self, const recipe *from, int threads) {
  bool is_ball = from->kind == FIRE_BALL;
  int width = from->grid, side = is_ball ? width : width / 2, seen = is_ball ? side * 5 / 8 : side * 3 / 4;
  *self = (fire){.recipe = *from, .threads = threads, .box = 1, .growth = 1, .fineness = (float)width / 64};
  self->origin = xyz((float)width * (is_ball ? 0.5F : 0.125F) - 0.5F, (float)(side - 1) / 2, (float)(side - 1) / 2);

  bool made = create_field(&self->noise, NOISE_SIDE, NOISE_SIDE, NOISE_SIDE);
  field *coarse[] = {&self->flow, &self->spare_flow, &self->curl, &self->trace, &self->wind, &self->coarse, NULL};
  for (field **each = coarse; *each; each++)
    made &= create_field(*each, width, side, side);
  made &= create_field(&self->gas, width * from->detail, side * from->detail, seen * from->detail);
  made &= create_field(&self->spare_gas, self->gas.width, self->gas.height, self->gas.depth);
  size_t count = cell_count(&self->flow);
  self->pressure = calloc(count, sizeof(float));
  self->work = calloc(2 * count, sizeof(float));
  self->last_lap = calloc(from->kind == FIRE_LOOP ? count * FIRE_STEPS : 1, sizeof(quad));
  self->used = calloc(count, 1);
  self->spare_used = calloc(count, 1);
  self->near = calloc(count, 1);
  if (!made || !self->pressure || !self->work || !self->last_lap || !self->used || !self->spare_used || !self->near)
    return false;

  random_stream random = {(uint64_t)from->seed};
  noise_fill(&self->noise, &random);
  sources_plan(self, &random);
  return true;
}

void fire_free(fire *self) {
  void *blocks[] = {self->noise.cells,  self->flow.cells,  self->spare_flow.cells,
                    self->curl.cells,   self->trace.cells, self->wind.cells,
                    self->coarse.cells, self->pressure,    self->work,
                    self->last_lap,     self->gas.cells,   self->spare_gas.cells,
                    self->used,         self->spare_used,  self->near};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    free(blocks[i]);
}

// A little squarer than a circle. It uses more of the frame, and gas that reaches it still shows no corner.
static float rounded_distance(float x, float y) {
  return 0.5F * (sqrtf(x * x + y * y) + sqrtf(sqrtf(x * x * x * x + y * y * y * y)));
}

float fire_nearness_to_wall(const fire *self, quad point) {
  float x = (2 * point.x + 1) / (float)self->flow.width - 1, y = (2 * point.y + 1) / (float)self->flow.height - 1;
  return greater(rounded_distance(x, y), 1 - (2 * point.z + 1) / (float)self->flow.depth);
}

// Grows the box as fast as soot nears the walls that it is heading for.
static void steer_growth(fire *self) {
  const field *coarse = &self->coarse;
  float room = self->recipe.kind == FIRE_BALL ? 0.69F : 0.76F;
  double all = 1e-6, outer = 0;
  for (int z = 0; z < coarse->depth; z++)
    for (int y = 0; y < coarse->height; y++)
      for (int x = 0; x < coarse->width; x++) {
        float soot = cell_at(coarse, x, y, z)->soot - 0.6F * self->age * self->age; // thin old soot is not drawn
        if (soot <= 0)
          continue;
        quad p = minus(cell_point(x, y, z), self->origin);
        float out = rounded_distance(p.x / ((float)coarse->width - self->origin.x), p.y / self->origin.y);
        float excess = greater(greater(out, -0.8F * p.z / self->origin.z) - room, 0);
        all += soot;
        outer += soot * excess * excess;
      }
  self->growth = mix(self->growth, 1 + lesser(0.12F, 2.2F * (float)sqrt(outer / all)), 0.65F);
}

// Turbulence never repeats, so the flow of the second lap is kept, the third eases into it, and later laps replay it.
// The gas forgets its past within a lap, so it then repeats too, with no cross-fade in the picture.
static void repeat_flow(fire *self, int lap) {
  size_t count = cell_count(&self->trace);
  quad *kept = self->last_lap + count * (size_t)self->step;
  float share = lap < 2 ? 0 : lap > 2 ? 1 : ease(0, 0.2F * FIRE_STEPS, (float)self->step);
  for (size_t i = 0; i < count; i++)
    kept[i] = self->trace.cells[i] = blend(self->trace.cells[i], kept[i], share);
}

void fire_advance(fire *self, int step) {
  bool loops = self->recipe.kind == FIRE_LOOP;
  self->step = step % FIRE_STEPS;
  self->age = loops ? LOOP_AGE : (float)step / (FIRE_STEPS - 1);
  flow_advance(self);
  if (loops)
    repeat_flow(self, step / FIRE_STEPS);
  self->box *= self->growth;
  gas_advance(self);
  if (!loops)
    steer_growth(self);
}
