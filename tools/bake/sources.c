// Where the fuel comes from. A kind of fire is little more than its list of sources.
#include "bake/fire.h"

#define SLOWING 13 // steps in which a source loses all but 1/e of its speed
#define TURN 6.2831853F

static float between(random_stream *random, float low, float high) {
  return (float)random_between(random, low, high);
}

// Each draw is a statement of its own: C leaves the order of a call's arguments open.
typedef struct draws {
  float around, lift, speed, size, time, fuel;
} draws;

static draws draw(random_stream *random) {
  draws d;
  float *each[] = {&d.around, &d.lift, &d.speed, &d.size, &d.time, &d.fuel, NULL};
  for (float **value = each; *value; value++)
    **value = between(random, 0, 1);
  return d;
}

static void add(fire *self, quad way, float from, float travel, float radius, float start, float duration, quad gas) {
  gas.fuel *= self->recipe.fuel;
  self->sources[self->source_count++] = (source){scaled(way, from), scaled(way, travel), radius, start, duration, gas};
}

static quad outward(float turns, float towards_camera) {
  return unit(xyz(cosf(TURN * turns), sinf(TURN * turns), -towards_camera));
}

static quad forward(float turns, float spread) {
  return unit(xyz(1, spread * cosf(TURN * turns), 0.6F * spread * sinf(TURN * turns)));
}

static quad sooty(float fuel, float heat) {
  return (quad){.fuel = fuel, .heat = heat, .soot = 1};
}

// Lean lobes go black early while rich ones burst through them late, which gives the large light and dark shapes.
static void plan_ball(fire *self, random_stream *random) {
  for (int i = 0; i < 3; i++) {
    draws d = draw(random);
    add(self, outward(((float)i + d.around) / 3, d.lift - 0.5F), 3, mix(10, 20, d.speed), mix(8, 9.5F, d.size), 0, 5,
        sooty(1.5F, 1));
  }
  for (int i = 0; i < self->recipe.lobes; i++) {
    draws d = draw(random);
    add(self,
        outward(((float)i + 1.6F * d.around) / (float)self->recipe.lobes,
                i % 4 == 1 ? mix(0.6F, 1.2F, d.lift) : 0.3F * d.lift),
        9, mix(20, 38, d.speed), mix(5, 8, d.size), (float)(i % 3), 6,
        sooty(i % 3 == 2 ? 1.3F : mix(0, 0.15F, d.fuel), 0.66F));
  }
  for (int i = 0; i < 5; i++) {
    draws d = draw(random);
    float start = 5 + 4 * (float)i;
    add(self, outward(0.38F * (float)i + 0.3F * d.around, mix(0.4F, 1.4F, d.lift)), 8 + 0.7F * start,
        mix(24, 34, d.speed), mix(8, 11, d.size), start, 6, sooty(1.9F, 1.1F));
  }
  for (int i = 0; i < self->recipe.spurts; i++) {
    draws d = draw(random);
    add(self, outward(d.around, mix(-0.15F, 0.5F, d.lift)), 9, mix(34, 54, d.speed), mix(1.1F, 2.2F, d.size),
        (float)(i % 4), mix(8, 18, d.time), sooty(mix(0.4F, 1, d.fuel), 0.8F));
  }
}

// One long gout, with lobes that roll off its sides.
static void plan_plume(fire *self, random_stream *random) {
  for (int i = 0; i < 7; i++) {
    draws d = draw(random);
    add(self, forward(d.around, 0.12F), 1, mix(80, 46, (float)i / 6), mix(3.6F, 4.8F, d.size), 2.8F * (float)i, 12,
        sooty(mix(1.1F, 1.8F, d.fuel), 0.9F));
  }
  for (int i = 0; i < self->recipe.lobes; i++) {
    draws d = draw(random);
    add(self, forward(d.around, 0.27F), 7, mix(34, 60, d.speed), mix(3, 4.4F, d.size), 7 * d.time, 11,
        sooty(mix(0, 0.6F, d.fuel * d.fuel), 0.7F));
  }
  for (int i = 0; i < self->recipe.spurts; i++) {
    draws d = draw(random);
    add(self, forward(d.around, 0.3F), 2, mix(45, 75, d.speed), mix(0.9F, 1.5F, d.size), 12 * d.time, 14,
        sooty(mix(0.3F, 0.7F, d.fuel), 0.75F));
  }
}

// A steady train of flames, with now and then a cough of soot.
static void plan_loop(fire *self, random_stream *random) {
  enum { PULSES = 28 };
  for (int i = 0; i < PULSES; i++) {
    draws d = draw(random);
    add(self, forward(d.around, 0.16F), 0, mix(30, 46, d.speed), mix(2.8F, 3.9F, d.size),
        (float)i * FIRE_STEPS / PULSES, 7, sooty(mix(0.9F, 1.7F, d.fuel), 0.9F));
  }
  for (int i = 0; i < self->recipe.lobes; i++) {
    draws d = draw(random);
    add(self, forward(d.around, 0.22F), 10, mix(24, 34, d.speed), mix(2.4F, 3.4F, d.size),
        ((float)i + d.time) * FIRE_STEPS / (float)self->recipe.lobes, 5, sooty(0.4F * d.fuel, 0.75F));
  }
  for (int i = 0; i < self->recipe.spurts; i++) {
    draws d = draw(random);
    add(self, forward(d.around, 0.28F), 1, mix(28, 44, d.speed), mix(1, 1.5F, d.size), FIRE_STEPS * d.time, 9,
        sooty(0.5F, 0.8F));
  }
}

void sources_plan(fire *self, random_stream *random) {
  static void (*const plans[])(fire *, random_stream *) = {plan_ball, plan_plume, plan_loop};
  plans[self->recipe.kind](self, random);
}

// Steps since it started, or less than 0 if it is not burning.
static float time_alight(const fire *self, const source *s) {
  float time = (float)self->step - floorf(s->start);
  if (time < 0 && self->recipe.kind == FIRE_LOOP)
    time += FIRE_STEPS;
  return time < s->duration ? time : -1;
}

// In cells of flow.
static quad place_at(const fire *self, const source *s, float time) {
  return add_scaled(self->origin, add_scaled(s->from, s->travel, 1 - expf(-time / SLOWING)),
                    self->fineness / self->box);
}

typedef struct bounds {
  int from[3], to[3];
} bounds;

// The cells within `radius` of a point, short of the field's walls.
static bounds cells_around(const field *f, quad middle, float radius) {
  int sides[] = {f->width, f->height, f->depth};
  bounds b;
  for (int axis = 0; axis < 3; axis++) {
    b.from[axis] = (int)greater(ceilf(middle.at[axis] - radius), 1);
    b.to[axis] = (int)lesser(middle.at[axis] + radius + 1, (float)sides[axis] - 1);
  }
  return b;
}

void sources_push(fire *self) {
  for (int i = 0; i < self->source_count; i++) {
    const source *s = &self->sources[i];
    float time = time_alight(self, s), radius = s->radius * self->fineness / self->box + 0.7F;
    if (time < 0)
      continue;
    quad middle = place_at(self, s, time), velocity = scaled(minus(place_at(self, s, time + 1), middle), 1.1F);
    bounds b = cells_around(&self->flow, middle, radius);
    for (int z = b.from[2]; z < b.to[2]; z++)
      for (int y = b.from[1]; y < b.to[1]; y++)
        for (int x = b.from[0]; x < b.to[0]; x++) {
          quad *cell = cell_at(&self->flow, x, y, z), eddy = noise_at(self, 2 * x + 9 * i, 2 * y + self->step, 2 * z);
          quad wanted = add_scaled(velocity, eddy, 0.7F * self->recipe.turbulence * length(velocity));
          *cell = blend(*cell, wanted, 0.5F * saturate(radius - length(minus(cell_point(x, y, z), middle))));
        }
  }
}

// A lumpy ball of gas, with its fuel in pockets.
static void stamp(fire *self, int index, float time) {
  const source *s = &self->sources[index];
  int detail = self->recipe.detail;
  bool is_ball = self->recipe.kind == FIRE_BALL;
  float swelling = !is_ball ? 0.3F + 0.15F * time : s->start > 4 ? 0.3F + 0.3F * time : 1;
  float taper = saturate(swelling) * (1 - 0.7F * time / s->duration);
  float radius = s->radius * taper * self->fineness / self->box * (float)detail;
  quad half = xyz(0.5F, 0.5F, 0.5F);
  quad middle = minus(scaled(add_scaled(place_at(self, s, time), half, 1), (float)detail), half);
  bounds b = cells_around(&self->gas, middle, 1.7F * radius + 1);
  for (int z = b.from[2]; z < b.to[2]; z++)
    for (int y = b.from[1]; y < b.to[1]; y++)
      for (int x = b.from[0]; x < b.to[0]; x++) {
        quad fine = noise_at(self, (is_ball ? x : x / 3 - 3 * (int)time) + 9 * index, y, z); // a jet is streaked
        quad wide = noise_at(self, x / 4 + 5 * index, y / 4, z / 4);
        float depth = radius * (1 + (is_ball ? 0.14F : 0.3F) * fine.w + 0.12F * wide.w) -
                      length(minus(cell_point(x, y, z), middle));
        float inside = saturate(depth / (1.2F + 0.2F * radius) + 0.4F);
        if (inside == 0)
          continue;
        quad gas = s->gas, *cell = cell_at(&self->gas, x, y, z);
        gas.fuel *= 2 * saturate(0.5F + 0.4F * wide.x + 0.2F * fine.x);
        gas.heat += (is_ball ? 0.08F : 0.22F) * fine.y;
        gas.soot = greater(gas.soot, cell->soot);
        *cell = blend(*cell, gas, inside);
        self->used[cell_index(&self->flow, x / detail, y / detail, z / detail)] = true;
      }
}

void sources_feed(fire *self) {
  for (int i = 0; i < self->source_count; i++) {
    float time = time_alight(self, &self->sources[i]);
    int stamps = self->sources[i].radius < 5 ? 8 : 2;                      // enough along its path to leave no beads
    int first = self->recipe.kind != FIRE_BALL && time == 1 ? -stamps : 0; // a jet's nozzle is filled again
    for (int k = first; time >= 0 && k < stamps; k++)
      stamp(self, i, time + (float)k / (float)stamps);
  }
}
