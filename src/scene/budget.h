// Bounds what a frame draws. Each step is a spender, and so is each kind of sprite. A frame that turns out to be
// over is gathered again, with the spenders that took the most thinned to one level, so that the rest lose nothing.
#pragma once

#include "base/context.h"

#define BRS_SPENDERS 1024   // further steps share them
#define BRS_HEAVY_WEIGHT 32 // the pixels and quads of a heavy effect are billed this many times

enum { BRS_RECORDS, BRS_PIXELS, BRS_QUADS, BRS_RESOURCES };

typedef struct brs_load {
  double of[BRS_RESOURCES];
} brs_load;

typedef struct brs_spender {
  const char *name;
  brs_load load;
  int offered, admitted;
  double kept;    // the share of its things that is within the budget of records
  double thinned; // and of what those draw, the share that is within the rest
} brs_spender;

typedef struct brs_frame_budget {
  int records; // as the host has set these two
  double overdraw;
  bool has_warned;

  brs_load limit, total;
  double screen; // its pixels
  double weight; // of the current bill
  bool is_thinning;
  brs_spender spenders[BRS_SPENDERS], *current;
} brs_frame_budget;

// `most_records` is as many as the device could take.
void brs_open_budget(brs_frame_budget *budget, brs_rect viewport, int64_t particle_budget, double most_records);

// Whether to gather a thing, whose spender is then billed. One that `can_thin` does so itself, by `thinned`.
bool brs_admit(brs_frame_budget *budget, int spender, const char *name, uint64_t serial, bool can_thin);

// For what may be on the screen.
static inline void brs_bill(brs_frame_budget *budget, double records, double pixels, double quads) {
  const double amounts[BRS_RESOURCES] = {records, budget->weight * pixels, budget->weight * quads};
  for (int i = 0; i < BRS_RESOURCES; i++) {
    budget->current->load.of[i] += amounts[i];
    budget->total.of[i] += amounts[i];
  }
}

// The pixels that an area may cover.
static inline double brs_clipped(const brs_frame_budget *budget, double area) {
  return area < budget->screen ? area : budget->screen;
}

// Thinning goes by chance, so it has some slack, and this is where that ends.
static inline bool brs_is_spent(const brs_frame_budget *budget, int resource) {
  return budget->total.of[resource] > 2 * budget->limit.of[resource];
}

// False if the frame is within the budget. Otherwise it is to be gathered once more.
bool brs_start_thinning(brs_frame_budget *budget, const brs_context *context);
