// Estimates of the most that one play of a script has going at once.
#pragma once

#include <stdbool.h>

typedef enum brs_quantity {
  BRS_PEAK_PARTICLES, // with glares
  BRS_PEAK_AREA,      // that those and debris cover, in square units
  BRS_PEAK_EMISSIONS,
  BRS_PEAK_BODIES,
  BRS_PEAK_FRONTS,
  BRS_PEAK_WORK, // within one second, in the units of world/budget.h
  BRS_QUANTITY_COUNT
} brs_quantity;

#define BRS_BODY_WORK 2 // to make one; a step is 1

typedef struct brs_peaks {
  double most[BRS_QUANTITY_COUNT];
  double lasting_ms[BRS_QUANTITY_COUNT]; // until there is none left; may be infinite
  bool is_heavy;                         // it asks far more of a world than a stock death does
  bool is_endless;
  bool breaks_up;
} brs_peaks;

struct brs_build;
struct brs_product;
struct brs_script;
struct brs_step;

// How many of an emitter's particles may be alive at once, from one run of its step or from an endless repeat.
double brs_particles_alive(const struct brs_script *script, const struct brs_step *step);

// The oldest ancestor of a sub-emitter, which it runs with. Any other step is its own.
const struct brs_step *brs_root_step(const struct brs_script *script, const struct brs_step *step);

// Those of the effects that it plays must be known.
void brs_find_peaks(struct brs_build *build, struct brs_product *product);
