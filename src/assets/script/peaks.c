// Each step holds an amount of each quantity for a stretch of time, and a sweep finds the highest sum. A nested effect
// counts at its own peak for as long as it lasts, so the answers err high.
#include "assets/script/build.h"
#include "assets/script/measure.h"
#include "base/maths.h"
#include "base/sort.h"

#define SCREEN_AREA (1920.0 * 1080.0)
#define WORK_WINDOW_MS 1000

typedef struct share {
  double amount, lasting_ms;
} share;

static double highest(brs_range range) {
  return brs_max(range.min, range.max);
}

const brs_step *brs_root_step(const brs_script *script, const brs_step *step) {
  while (step->kind == BRS_SECTION_EMITTER && step->emitter->parent >= 0)
    step = &script->steps[step->emitter->parent];
  return step;
}

// A child is counted for each parent that could still have children alive.
double brs_particles_alive(const brs_script *script, const brs_step *step) {
  double each = step->emitter->ribbon_ms > 0 ? step->emitter->ribbon_segments : 1;
  double life_ms = brs_lineage_life_ms(script, step);
  for (; step->emitter->parent >= 0; step = &script->steps[step->emitter->parent])
    each *= step->emitter->count;
  const brs_emitter *root = step->emitter;
  double born = root->rate > 0 ? ceil(root->rate * brs_min(root->duration_ms, life_ms) / 1000) : root->count;
  if (!isinf(step->repeat))
    return each * born;
  return each * born * (1 + ceil((life_ms + root->duration_ms + step->jitter_ms) / step->interval_ms));
}

// ---- One occurrence of a step, at scale 1

static double quad_area(double width, double height) {
  return brs_min(width * height, SCREEN_AREA);
}

// Of what lasts `ms` and shows as `count` quads.
static share shining(brs_quantity what, double count, double area, double ms) {
  return (share){what == BRS_PEAK_PARTICLES ? count : what == BRS_PEAK_AREA ? area : what == BRS_PEAK_EMISSIONS, ms};
}

static share thrown(brs_quantity what, double count, double size, double ms) {
  return (share){what == BRS_PEAK_BODIES ? count : what == BRS_PEAK_AREA ? count * quad_area(size, size) : 0, ms};
}

static share emitter_share(const brs_script *script, const brs_step *step, brs_quantity what) {
  const brs_step *root = brs_root_step(script, step);
  if (what == BRS_PEAK_EMISSIONS && step != root)
    return (share){0};
  double count = brs_particles_alive(script, step), size = brs_particle_size(step->emitter);
  double life_ms = what == BRS_PEAK_EMISSIONS ? root->emitter->family_life_ms : brs_lineage_life_ms(script, step);
  return shining(what, count, count * quad_area(size, size * step->emitter->aspect), brs_emitting_ms(root) + life_ms);
}

static share own_share(const brs_script *script, const brs_step *step, brs_quantity what) {
  if (what == BRS_PEAK_WORK) {
    double bodies = own_share(script, step, BRS_PEAK_BODIES).amount;
    return (share){1 + BRS_BODY_WORK * bodies, WORK_WINDOW_MS};
  }
  if (brs_is_stroke(step->kind)) {
    const brs_stroke *stroke = step->stroke;
    return shining(what, BRS_STROKE_PARTICLES * (1 + stroke->forks),
                   (1 + stroke->forks) * quad_area(stroke->width, stroke->width + stroke->length),
                   stroke->duration_ms + stroke->linger_ms);
  }
  switch (step->kind) {
  case BRS_SECTION_EMITTER:
    return emitter_share(script, step, what);
  case BRS_SECTION_GLARE:
    return shining(what, 1, quad_area(2 * step->glare->size, 2 * step->glare->size), step->glare->life_ms);
  case BRS_SECTION_SHIELD:
    return shining(what, 1, quad_area(2 * step->shield->radius, 2 * step->shield->radius), step->shield->life_ms);
  case BRS_SECTION_LIGHT:
    return shining(what, 0, 0, step->light->life_ms);
  case BRS_SECTION_DEBRIS:
    return thrown(what, step->debris->count, highest(step->debris->size),
                  step->debris->permanent ? INFINITY : highest(step->debris->life_ms));
  case BRS_SECTION_PODS:
    return thrown(what, step->pods->count, step->pods->size, highest(step->pods->life_ms));
  case BRS_SECTION_SHOCKWAVE:
    return (share){what == BRS_PEAK_FRONTS, brs_front_ms(brs_shockwave_reach(step->shockwave), step->shockwave->speed)};
  default:
    return (share){0};
  }
}

static share nested_share(const brs_effect *effect, double times, brs_quantity what) {
  const brs_peaks *peaks = effect ? &effect->product->script.peaks : NULL;
  return peaks ? (share){times * peaks->most[what], peaks->lasting_ms[what]} : (share){0};
}

static share share_of(const brs_script *script, const brs_step *step, brs_quantity what) {
  share own = own_share(script, step, what), nested = {0};
  if (step->kind == BRS_SECTION_PLAY) {
    nested = nested_share(step->play->effect, 1, what);
  } else if (brs_is_stroke(step->kind)) {
    nested = nested_share(step->stroke->end_effect, 1, what);
  } else if (step->kind == BRS_SECTION_PODS) {
    nested = nested_share(step->pods->trail, step->pods->count, what);
    nested.lasting_ms = isinf(nested.lasting_ms) ? highest(step->pods->life_ms) : nested.lasting_ms;
  }
  return (share){own.amount + nested.amount,
                 brs_max(own.amount > 0 ? own.lasting_ms : 0, nested.amount > 0 ? nested.lasting_ms : 0)};
}

// ---- A whole script

// Of all its occurrences, from its delay on.
static share repeated_share(const brs_script *script, const brs_step *step, brs_quantity what) {
  const brs_step *root = brs_root_step(script, step);
  share each = share_of(script, step, what);
  if (what == BRS_PEAK_AREA) {
    double quads = share_of(script, step, BRS_PEAK_PARTICLES).amount + share_of(script, step, BRS_PEAK_BODIES).amount;
    each.amount = brs_min(each.amount * root->scale * root->scale, quads * SCREEN_AREA);
  }
  double runs = isinf(root->repeat) ? 1 : root->repeat, lasting_ms = each.lasting_ms + root->jitter_ms;
  double together = root->interval_ms > 0 ? brs_min(runs, 1 + floor(lasting_ms / root->interval_ms)) : runs;
  return (share){each.amount * together, (runs - 1) * root->interval_ms + lasting_ms};
}

// An end comes after a start of the same microsecond.
static uint64_t moment(double ms, bool is_end) {
  return 2 * (uint64_t)brs_clamp(1000 * ms, 0, 1e18) + is_end;
}

// `moments` has room for four to a step, and `amounts` for one.
static share sweep(const brs_script *script, brs_quantity what, brs_sort_item *moments, double *amounts) {
  share peak = {0};
  int count = 0;
  for (int i = 0; i < script->step_count; i++) {
    share own = repeated_share(script, &script->steps[i], what);
    double start_ms = brs_root_step(script, &script->steps[i])->delay_ms;
    if (!(own.amount > 0))
      continue;
    amounts[i] = own.amount;
    moments[count++] = (brs_sort_item){moment(start_ms, false), i};
    moments[count++] = (brs_sort_item){moment(start_ms + own.lasting_ms, true), i};
    peak.lasting_ms = brs_max(peak.lasting_ms, start_ms + own.lasting_ms);
  }
  brs_sort(moments, count);
  double sum = 0;
  for (const brs_sort_item *each = moments; each < moments + count; each++) {
    sum += each->key % 2 ? -amounts[each->index] : amounts[each->index];
    peak.amount = brs_max(peak.amount, sum);
  }
  return peak;
}

// What a hull plays beside its script, as if all at once.
static double mounted(const brs_hull_data *hull, brs_quantity what) {
  const double usual_torn_ends = 8;
  double sum = nested_share(hull->breakup.torn_end, usual_torn_ends, what).amount;
  for (int i = 0; i < hull->hulk_mount_count; i++)
    sum += nested_share(hull->hulk_mounts[i].effect, 1, what).amount;
  for (int i = 0; i < hull->target_mount_count; i++)
    sum += nested_share(hull->target_mounts[i].effect, 1, what).amount;
  double pieces = hull->breakup.shards + (hull->breakup.hulk ? BRS_MAX_HULK_PIECES : 0);
  return what == BRS_PEAK_BODIES ? sum + pieces : sum;
}

void brs_find_peaks(brs_build *build, brs_product *product) {
  const brs_script *script = &product->script;
  brs_peaks *peaks = &product->script.peaks;
  brs_sort_item *moments = brs_arena_alloc(&build->scratch, 4 * (size_t)script->step_count + 1, sizeof *moments);
  double *amounts = brs_arena_alloc(&build->scratch, (size_t)script->step_count + 1, sizeof *amounts);
  for (brs_quantity what = 0; what < BRS_QUANTITY_COUNT && moments && amounts; what++) {
    share peak = sweep(script, what, moments, amounts);
    peaks->most[what] = peak.amount + mounted(&product->hull, what);
    peaks->lasting_ms[what] = peak.lasting_ms;
  }
  peaks->is_heavy = peaks->most[BRS_PEAK_WORK] > BRS_HEAVY_WORK ||
                    peaks->most[BRS_PEAK_EMISSIONS] > BRS_HEAVY_EMISSIONS ||
                    peaks->most[BRS_PEAK_FRONTS] > BRS_HEAVY_BLASTS;
  peaks->is_endless = isinf(peaks->lasting_ms[BRS_PEAK_EMISSIONS]);
  peaks->breaks_up = isfinite(product->breakup_ms);
}

// ---- What the host may know

bool brs_effect_get_demand(const brs_effect *effect, brs_demand *demand) {
  if (!effect || !demand || demand->size < sizeof *demand)
    return false;
  const brs_peaks *peaks = &effect->script->peaks;
  *demand = (brs_demand){.size = demand->size,
                         .particles = peaks->most[BRS_PEAK_PARTICLES],
                         .emissions = peaks->most[BRS_PEAK_EMISSIONS],
                         .bodies = peaks->most[BRS_PEAK_BODIES],
                         .blasts = peaks->most[BRS_PEAK_FRONTS],
                         .work = peaks->most[BRS_PEAK_WORK],
                         .overdraw = peaks->most[BRS_PEAK_AREA] / SCREEN_AREA,
                         .is_heavy = peaks->is_heavy};
  return true;
}

bool brs_hull_get_demand(const brs_hull *hull, brs_demand *demand) {
  return brs_effect_get_demand(hull ? &hull->death : NULL, demand);
}
