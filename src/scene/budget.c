#include "scene/budget.h"

#include "base/hash.h"
#include "base/maths.h"

#include <string.h>

#define USUAL_RECORDS 262144
#define USUAL_OVERDRAW 256
#define USUAL_QUADS (1 << 24)
#define SMALLEST_SCREEN (640.0 * 360.0)

void brs_open_budget(brs_frame_budget *budget, brs_rect viewport, int64_t particle_budget, double most_records) {
  budget->screen = (double)viewport.width * viewport.height;
  budget->limit = (brs_load){{
      [BRS_RECORDS] = brs_min(budget->records > 0 ? budget->records : USUAL_RECORDS, most_records),
      [BRS_PIXELS] =
          (budget->overdraw > 0 ? budget->overdraw : USUAL_OVERDRAW) * brs_max(budget->screen, SMALLEST_SCREEN),
      [BRS_QUADS] = particle_budget > 0 ? INFINITY : USUAL_QUADS, // that budget thins all emitters alike
  }};
  budget->total = (brs_load){0};
  budget->is_thinning = false;
  memset(budget->spenders, 0, sizeof budget->spenders);
}

// Once the records have run out, the first try only counts what is offered, and guesses its load from the rest.
bool brs_admit(brs_frame_budget *budget, int spender, const char *name, uint64_t serial, bool can_thin) {
  brs_spender *own = budget->current = &budget->spenders[(unsigned)spender % BRS_SPENDERS];
  budget->weight = 1;
  if (budget->is_thinning)
    return !brs_is_spent(budget, BRS_RECORDS) && (can_thin || !brs_is_spent(budget, BRS_PIXELS)) &&
           brs_random((uint32_t)serial, 0) < own->kept * (can_thin ? 1 : own->thinned);
  own->name = name;
  own->offered++;
  own->thinned = 1;
  if (budget->total.of[BRS_RECORDS] > budget->limit.of[BRS_RECORDS] && own->load.of[BRS_RECORDS] > 0)
    return false;
  own->admitted++;
  return true;
}

static double demand(const brs_spender *spender, int resource) {
  return spender->admitted ? spender->load.of[resource] * spender->offered / spender->admitted * spender->kept : 0;
}

// The most that each spender may have, for all of them together to keep within the limit.
static double level_of(const brs_frame_budget *budget, int resource) {
  double level = 0, limit = budget->limit.of[resource];
  for (int over = BRS_SPENDERS + 1;;) {
    double left = limit;
    int still_over = 0;
    for (const brs_spender *spender = budget->spenders; spender < budget->spenders + BRS_SPENDERS; spender++) {
      double wanted = demand(spender, resource);
      still_over += wanted > level;
      left -= wanted > level ? 0 : wanted;
    }
    if (still_over == 0 || still_over >= over)
      return still_over ? level : INFINITY;
    over = still_over;
    level = left / over;
  }
}

bool brs_start_thinning(brs_frame_budget *budget, const brs_context *context) {
  static const char *const names[] = {"records", "overdraw", "particles"};
  int over = 0;
  while (over < BRS_RESOURCES && budget->total.of[over] <= budget->limit.of[over])
    over++;
  if (over == BRS_RESOURCES || budget->is_thinning)
    return false;

  brs_spender *first = budget->spenders, *end = first + BRS_SPENDERS, *heaviest = first;
  for (brs_spender *spender = first; spender < end; spender++) {
    spender->kept = spender->thinned = 1;
    heaviest = demand(spender, over) > demand(heaviest, over) ? spender : heaviest;
  }
  for (int resource = 0; resource < BRS_RESOURCES; resource++) {
    double level = level_of(budget, resource);
    for (brs_spender *spender = first; spender < end; spender++) {
      double *share = resource == BRS_RECORDS ? &spender->kept : &spender->thinned, wanted = demand(spender, resource);
      *share = wanted > level ? brs_min(*share, level / wanted) : *share;
    }
  }
  if (!budget->has_warned)
    brs_log(context, BRS_WARNING, "", 0, "a frame is over its budget of %s, mostly for %s, so that is thinned out",
            names[over], heaviest->name);
  budget->total = (brs_load){0};
  return budget->has_warned = budget->is_thinning = true;
}
