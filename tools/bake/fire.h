// A weightless fuel fire. Flow is solved on a coarse grid, and carries gas on a fine one, in a box that grows with it.
//
// Speeds are in cells a step. The numbers here and in the files that follow were chosen by eye.
#pragma once

#include <stdint.h>

#include "bake/field.h"
#include "bake/recipe.h"
#include "common/random.h"

enum { FIRE_STEPS = 56, MAX_LOBES = 16, MAX_SPURTS = 32, MAX_SOURCES = 80, NOISE_SIDE = 64 };

// A ball of burning fuel that flies from the origin and slows. Lengths are in 64ths of the first box's width.
typedef struct source {
  quad from, travel; // where it starts, and how far it would go in the end
  float radius, start, duration;
  quad gas;
} source;

typedef struct fire {
  recipe recipe;
  int threads;
  int step;       // a loop's starts again at each lap
  float age;      // the step, from 0 to 1; a loop stays at one age
  float box;      // its width, as a multiple of the first box's
  float growth;   // of the box in this step
  float fineness; // cells of flow in a 64th of the width
  quad origin;    // in cells of flow
  source sources[MAX_SOURCES];
  int source_count;
  field noise; // tiling: eddies in x, y, z and plain noise in w

  field flow, spare_flow;
  field curl;             // and its length in w
  field trace;            // back to where each cell's gas was a step ago, in cells of gas; the curl's length in w
  field wind;             // what blows thin gas off the surface, likewise; how gusty it is in w
  field coarse;           // the mean of the gas in each cell of flow
  float *pressure, *work; // the solver's
  quad *last_lap;         // a loop's trace at each step

  field gas, spare_gas;       // they stop short of the far side, which is never seen
  uint8_t *used, *spare_used; // for each cell of flow, whether those two hold anything there
  uint8_t *near;              // whether it, or a neighbour, is used
} fire;

// False if memory ran out. Either way it must be freed.
bool fire_create(fire *self, const recipe *from, int threads);
void fire_free(fire *self);

// Steps count from 0. A loop repeats itself from step FIRE_WARM_UP on.
enum { FIRE_WARM_UP = 3 * FIRE_STEPS };
void fire_advance(fire *self, int step);

// 0 in the middle of the box and 1 at its walls, for a point in cells of flow.
float fire_nearness_to_wall(const fire *self, quad point);

static inline quad noise_at(const fire *self, int x, int y, int z) {
  enum { MASK = NOISE_SIDE - 1 };
  return self->noise.cells[((z & MASK) * NOISE_SIDE + (y & MASK)) * NOISE_SIDE + (x & MASK)];
}

// ---- The parts, each in the file that its name starts with

void noise_fill(field *noise, random_stream *random);

void sources_plan(fire *self, random_stream *random);
void sources_push(fire *self);
void sources_feed(fire *self);

void flow_advance(fire *self);

// Improves a solution of laplacian(pressure) = work. `work` has room for a second grid after that one.
void pressure_solve(float *pressure, float *work, int width, int height, int depth);

void gas_advance(fire *self);
