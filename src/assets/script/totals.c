// What hulls and effects alike need once their steps are read: an order, the first breakup, and a check of the totals.
#include "assets/files/text.h"
#include "assets/script/build.h"
#include "base/hash.h"
#include "base/maths.h"

#include <stdlib.h>

uint32_t brs_step_key(brs_build *build, uint64_t hash) {
  uint64_t occurrence = brs_map_insert(&build->seen, &build->scratch, hash)->number++;
  return brs_derive((uint32_t)(hash ^ hash >> 32), (uint32_t)occurrence);
}

static int compare_steps(const void *left, const void *right) {
  const brs_step *a = left, *b = right;
  return a->delay_ms != b->delay_ms ? (a->delay_ms < b->delay_ms ? -1 : 1) : a->order - b->order;
}

void brs_sort_steps(brs_script *script) {
  qsort(script->steps, (size_t)script->step_count, sizeof *script->steps, compare_steps);
}

void brs_find_breakup(brs_product *product) {
  brs_step *first = NULL;
  product->breakup_ms = INFINITY;
  for (int i = 0; i < product->script.step_count; i++) {
    brs_step *step = &product->script.steps[i];
    const brs_product *nested = step->kind == BRS_SECTION_PLAY ? step->play->effect->product : NULL;
    if (!nested && step->kind != BRS_SECTION_BREAKUP)
      continue;
    product->has_own_breakup |= !nested;
    double time_ms = step->delay_ms + (nested ? nested->breakup_ms : 0);
    if (time_ms < product->breakup_ms) {
      first = step;
      product->breakup_ms = time_ms;
      product->breakup = nested ? nested->breakup : *step->breakup;
      if (nested && step->play->ramp.count > 0)
        product->breakup.ramp = step->play->ramp;
    }
  }
  if (first) {
    first->chance = first->repeat = 1;
    first->jitter_ms = 0;
  }
}

// ---- Totals

static void add_effect(brs_totals *totals, const brs_effect *effect, double times) {
  if (!effect)
    return;
  const brs_totals *nested = &effect->product->totals;
  totals->steps += times * nested->steps;
  totals->particles += times * nested->particles;
  totals->bodies += times * nested->bodies;
  totals->fronts += times * nested->fronts;
  totals->depth = nested->depth < totals->depth ? totals->depth : nested->depth + 1;
}

static void add_step(brs_totals *totals, const brs_script *script, const brs_step *step) {
  double repeat = brs_root_step(script, step)->repeat, runs = isinf(repeat) ? 1 : repeat;
  totals->steps += runs;
  if (step->kind == BRS_SECTION_EMITTER) {
    totals->particles += runs * brs_particles_alive(script, step);
  } else if (step->kind == BRS_SECTION_DEBRIS) {
    totals->bodies += runs * step->debris->count;
  } else if (step->kind == BRS_SECTION_SHOCKWAVE) {
    totals->fronts += runs;
  } else if (step->kind == BRS_SECTION_PODS) {
    totals->bodies += runs * step->pods->count;
    add_effect(totals, step->pods->trail, runs * step->pods->count);
  } else if (brs_is_stroke(step->kind)) {
    totals->particles += runs * BRS_STROKE_PARTICLES * (1 + step->stroke->forks);
    add_effect(totals, step->stroke->end_effect, runs);
  } else if (step->kind == BRS_SECTION_PLAY) {
    add_effect(totals, step->play->effect, runs);
  }
}

static bool within(brs_build *build, brs_place place, double total, int limit, const char *what) {
  return total <= limit ||
         brs_error(&build->report, place,
                   "with nesting, repeats and sub-emitters, the script goes past the limit of %d %s", limit, what);
}

static bool within_limits(brs_build *build, brs_place place, const brs_totals *totals) {
  if (totals->depth > BRS_MAX_NESTING)
    return brs_error(&build->report, place, "effects are nested deeper than the limit of %d", BRS_MAX_NESTING);
  return within(build, place, totals->steps, BRS_MAX_TOTAL_STEPS, "steps") &&
         within(build, place, totals->particles, BRS_MAX_TOTAL_PARTICLES, "particles") &&
         within(build, place, totals->bodies, BRS_MAX_TOTAL_BODIES, "bodies") &&
         within(build, place, totals->fronts, BRS_MAX_TOTAL_FRONTS, "shockwave fronts");
}

bool brs_check_totals(brs_build *build, brs_product *product) {
  const brs_script *script = &product->script;
  brs_totals totals = {0};
  for (int i = 0; i < script->step_count; i++) {
    add_step(&totals, script, &script->steps[i]);
    if (!within_limits(build, (brs_place){script->steps[i].file, script->steps[i].line}, &totals))
      return false;
  }
  for (int i = 0; i < product->hull.hulk_mount_count; i++)
    add_effect(&totals, product->hull.hulk_mounts[i].effect, 1);
  add_effect(&totals, product->hull.breakup.torn_end, BRS_MAX_HULK_PIECES * BRS_MAX_TORN_ENDS);
  add_effect(&totals, product->hull.art.breach, BRS_MOST_FIRES);
  for (int i = 0; i < product->hull.target_mount_count; i++)
    add_effect(&totals, product->hull.target_mounts[i].effect, 1);
  if (!within_limits(build, (brs_place){product->path, 0}, &totals))
    return false;
  product->totals = totals;
  brs_find_peaks(build, product);
  return true;
}
