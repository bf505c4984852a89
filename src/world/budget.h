// Bounds the work of simulation. A unit is about what it takes to run one step, or to push one body.
//
// Each account is a debt that the host's clock pays off. It is charged only for what every world with the same calls
// does, and never for what the broadphase happens to find, so what thins out is the same whatever the steps.
#pragma once

#include "assets/script/script.h"

#include <brisance/world.h>

typedef enum brs_account {
  BRS_SCRIPT_ACCOUNT,  // steps, and the bodies that they make
  BRS_BLAST_ACCOUNT,   // fronts
  BRS_CONTACT_ACCOUNT, // pods that steer, and solid bodies
  BRS_HEAVY_ACCOUNT,   // takes the place of the first two for heavy effects, so that they starve only each other
  BRS_ACCOUNT_COUNT
} brs_account;

typedef struct brs_budget {
  int max_work; // a second
  struct {
    double owed;
    int64_t time_us;
  } debts[BRS_ACCOUNT_COUNT];
} brs_budget;

#define BRS_LOOK_WORK (1.0 / 16)    // to see where a body is
#define BRS_SURFACE_WORK (1.0 / 32) // to try a body against one surface

int brs_default_max_work(const brs_world_def *def);

// Whichever of a source's effect, or those of the sources that it plays for, is heavy; or null.
const brs_effect *brs_heavy_effect(const brs_world *world, int source);

// It may be below 0, since some work is charged after it is done.
double brs_work_left(const brs_world *world, brs_account account);
void brs_charge(brs_world *world, brs_account account, double work);

// Of `count` things that a source's script asks for, charges for as many as there is work left, and returns that.
int brs_afford(brs_world *world, int source, int count, double work_each);

// For a body of this kind that is made or pushed: what finding its next contact adds.
double brs_contact_work(const brs_world *world, brs_body_kind kind);

// Counts what is left out, and warns the first time for each effect. A bare blast has none.
void brs_note_thinning(brs_world *world, const brs_effect *effect, int count);

// Counts what a full pool has refused a source. If that is heavy, this is its thinning.
void brs_turn_away(brs_world *world, int source);
