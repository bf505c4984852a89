// Bounds on how long a script lasts and how far it reaches, worked out from its keys.
#pragma once

#include "assets/script/script.h"

#define BRS_LONGEST_FRONT_MS 10000

// The longest that a particle of this emitter step may be alive after the birth of its oldest ancestor.
double brs_lineage_life_ms(const brs_script *script, const brs_step *step);

// Sets each emitter's family_life_ms: the same, over it and all its descendants.
void brs_measure_families(brs_script *script);

// From an emitter's first birth to its last, in one run of its step; may be infinite.
double brs_emitting_ms(const brs_step *step);

// How far from its source any part of a particle can be by that age, at scale 1, its ancestors' travel included.
double brs_particle_reach(const brs_script *script, const brs_step *step, double age_ms);

// From the step's delay until the last thing that it starts has ended, bodies aside; may be infinite.
double brs_step_duration_ms(const brs_step *step);

double brs_curve_peak(const brs_curve *curve);

// The greatest width of one of its particles.
double brs_particle_size(const brs_emitter *emitter);

// The most that its stretch adds to the length of one.
double brs_particle_streak(const brs_script *script, const brs_step *step);

// Of a disc with about the area that a glare, a light, or an emitter and its descendants may light up at once.
double brs_flash_radius(const brs_script *script, const brs_step *step);

// How long a front takes to reach its end.
double brs_front_ms(double reach, double speed);

static inline double brs_shockwave_reach(const brs_shockwave *shockwave) {
  return shockwave->reach > 0 ? shockwave->reach : shockwave->force;
}
