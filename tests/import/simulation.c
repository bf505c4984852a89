#include "simulation.h"

#include <math.h>
#include <stdlib.h>

#define STEPS_PER_LIFE 1000
#define FRAME (1 / 60.0)
#define RADIANS (BRS_PI / 180)

// What changes at a steady rate.
enum { RED, GREEN, BLUE, ALPHA, SIZE, ROTATION, RADIUS, ANGLE, QUANTITIES };

typedef struct particle {
  double time_left;
  brs_vec2 position, velocity;
  double radial, tangential;
  double value[QUANTITIES], rate[QUANTITIES];
} particle;

static double pick(varied v, unsigned short dice[3]) {
  return v.base + v.variance * (2 * erand48(dice) - 1);
}

static void set_course(particle *p, int quantity, double start, double finish) {
  p->value[quantity] = start;
  p->rate[quantity] = (finish - start) / p->time_left;
}

static particle launch_particle(const design *d, unsigned short dice[3]) {
  particle p = {.time_left = pick(d->life, dice)};
  p.position.x = pick((varied){0, d->position_variance.x}, dice);
  p.position.y = pick((varied){0, d->position_variance.y}, dice);
  double angle = pick(d->angle, dice) * RADIANS, speed = pick(d->speed, dice);
  p.velocity = (brs_vec2){speed * cos(angle), speed * sin(angle)};
  p.radial = pick(d->radial, dice);
  p.tangential = pick(d->tangential, dice);
  p.value[ANGLE] = angle;
  p.rate[ANGLE] = pick(d->orbit, dice) * RADIANS;
  for (int c = RED; c <= ALPHA; c++) {
    double start = fmin(fmax(pick(d->start_color[c], dice), 0), 1);
    set_course(&p, c, start, fmin(fmax(pick(d->end_color[c], dice), 0), 1));
  }
  double size = fmax(pick(d->start_size, dice), 0), radius = pick(d->start_radius, dice);
  double rotation = pick(d->start_rotation, dice);
  set_course(&p, SIZE, size, d->end_size.base == -1 ? size : fmax(pick(d->end_size, dice), 0));
  set_course(&p, RADIUS, radius, d->end_radius.base == -1 ? radius : pick(d->end_radius, dice));
  set_course(&p, ROTATION, rotation, pick(d->end_rotation, dice));
  return p;
}

static void step(const design *d, particle *p, double dt) {
  p->time_left -= dt;
  for (int i = 0; i < QUANTITIES; i++)
    p->value[i] += p->rate[i] * dt;
  if (d->mode == RADIAL_MODE) {
    p->position = (brs_vec2){-cos(p->value[ANGLE]) * p->value[RADIUS], -sin(p->value[ANGLE]) * p->value[RADIUS]};
    return;
  }
  double distance = sqrt(p->position.x * p->position.x + p->position.y * p->position.y);
  brs_vec2 n = distance > 0 ? (brs_vec2){p->position.x / distance, p->position.y / distance} : p->position;
  p->velocity.x += (d->gravity.x + p->radial * n.x - p->tangential * n.y) * dt;
  p->velocity.y += (d->gravity.y + p->radial * n.y + p->tangential * n.x) * dt;
  p->position.x += p->velocity.x * dt;
  p->position.y += p->velocity.y * dt;
}

// How many particles are due in the step that starts at `time`.
static double births_at(const design *d, double time, double dt) {
  double rate = floor(d->max_particles) / d->life.base;
  if (d->duration >= 0 && d->duration <= FRAME)
    return time == 0 ? rate * FRAME : 0;
  return d->duration < 0 || time < d->duration ? rate * dt : 0;
}

int simulate(const design *d, double seconds, unsigned seed, sprite *sprites) {
  unsigned short dice[3] = {0x330e, (unsigned short)seed, (unsigned short)(seed * 40503)};
  int pool = (int)d->max_particles, count = 0;
  particle *particles = calloc((size_t)pool, sizeof *particles);
  double ticks = ceil(STEPS_PER_LIFE * seconds / (d->life.base + d->life.variance)), dt = seconds / ticks, due = 0;
  for (int tick = 0; tick < ticks; tick++) {
    for (due += births_at(d, tick * dt, dt); due > 0 && count < pool; due--)
      particles[count++] = launch_particle(d, dice);
    due = fmin(due, 0);
    for (int i = count - 1; i >= 0; i--) {
      step(d, &particles[i], dt);
      if (particles[i].time_left <= 0)
        particles[i] = particles[--count];
    }
  }
  for (int i = 0; i < count; i++) {
    const double *value = particles[i].value;
    brs_vec2 at = particles[i].position;
    sprites[i] = (sprite){{at.x, d->y_up ? -at.y : at.y},
                          value[SIZE],
                          value[ROTATION],
                          {value[RED], value[GREEN], value[BLUE], value[ALPHA]}};
  }
  free(particles);
  return count;
}
