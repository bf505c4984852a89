#include "assets/script/measure.h"

#include "assets/art/book.h"
#include "assets/script/hull.h"
#include "base/frame.h"

static double highest(brs_range range) {
  return isnan(range.min) ? 0 : brs_max(range.min, range.max);
}

static double largest(brs_range range) {
  return isnan(range.min) ? 0 : brs_max(fabs(range.min), fabs(range.max));
}

double brs_curve_peak(const brs_curve *curve) {
  double most = 0;
  for (int i = 0; i < curve->count; i++)
    most = brs_max(most, curve->value[i]);
  return most;
}

static const brs_step *parent_of(const brs_script *script, const brs_step *step) {
  return step->emitter->parent < 0 ? NULL : &script->steps[step->emitter->parent];
}

double brs_lineage_life_ms(const brs_script *script, const brs_step *step) {
  double life_ms = 0;
  for (; step; step = parent_of(script, step))
    life_ms += highest(step->emitter->life_ms);
  return life_ms;
}

// Of as many of its particles as may be alive at once.
static double particles_area(const brs_script *script, const brs_step *step) {
  double size = brs_particle_size(step->emitter), area = size * size * step->emitter->aspect;
  for (; step; step = parent_of(script, step)) {
    const brs_emitter *e = step->emitter;
    area *= e->rate > 0 ? ceil(e->rate * highest(e->life_ms) / 1000) : e->count;
  }
  return area;
}

void brs_measure_families(brs_script *script) {
  for (const brs_step *step = script->steps; step < script->steps + script->step_count; step++)
    for (const brs_step *ancestor = step; ancestor && step->kind == BRS_SECTION_EMITTER;
         ancestor = parent_of(script, ancestor)) {
      ancestor->emitter->family_life_ms = brs_max(ancestor->emitter->family_life_ms, brs_lineage_life_ms(script, step));
      ancestor->emitter->family_collides |= step->emitter->collide != BRS_COLLIDE_NONE;
      ancestor->emitter->family_area += particles_area(script, step);
    }
}

double brs_emitting_ms(const brs_step *step) {
  if (brs_is_stroke(step->kind))
    return step->stroke->duration_ms;
  return isinf(step->repeat) ? INFINITY : step->emitter->duration_ms;
}

// ---- Reach

static double shape_reach(const brs_emitter *emitter) {
  if (emitter->shape == BRS_SHAPE_POINT)
    return 0;
  if (emitter->shape == BRS_SHAPE_LINE || emitter->shape == BRS_SHAPE_BOX)
    return brs_length(emitter->extent);
  return brs_max(emitter->extent.x, emitter->extent.y);
}

// How far a speed of 1 gets a particle by that age.
static double coasting(const brs_emitter *emitter, double age) {
  double drag = brs_min(emitter->drag.min, emitter->drag.max);
  return drag * age > 1e-6 ? (1 - brs_exp(-drag * age)) / drag : age;
}

static double age_within_life(const brs_emitter *emitter, double age_ms) {
  return brs_min(age_ms, highest(emitter->life_ms)) / 1000;
}

static double pull_on(const brs_emitter *emitter) {
  return brs_length(emitter->gravity) + largest(emitter->radial) + largest(emitter->tangential) +
         fabs(emitter->attraction);
}

static double flow_around(const brs_emitter *emitter) {
  return emitter->turbulence + fabs(emitter->vortex) * BRS_DEGREE * emitter->vortex_radius / 2;
}

static double orbit_reach(const brs_emitter *emitter) {
  return brs_max(largest(emitter->orbit_radius), largest(emitter->orbit_end_radius));
}

static double travel(const brs_emitter *emitter, double age_ms) {
  double age = age_within_life(emitter, age_ms), coasted = coasting(emitter, age);
  return shape_reach(emitter) + largest(emitter->speed) * coasted + pull_on(emitter) * age * brs_min(age / 2, coasted) +
         flow_around(emitter) * age + emitter->wander + orbit_reach(emitter);
}

// Of a sub-emitter's size and motion.
static double largest_scale(const brs_step *step) {
  return step->emitter->parent < 0 ? 1 : brs_curve_peak(&step->emitter->taper);
}

static double top_speed(const brs_script *script, const brs_step *step) {
  const brs_emitter *emitter = step->emitter;
  double life = highest(emitter->life_ms) / 1000;
  double own = largest(emitter->speed) + pull_on(emitter) * coasting(emitter, life) + flow_around(emitter) +
               2 * emitter->wander * emitter->wander_rate + 2 * orbit_reach(emitter) / brs_max(life, 1e-3) +
               largest(emitter->orbit) * BRS_DEGREE * travel(emitter, INFINITY);
  const brs_step *parent = parent_of(script, step);
  return own * largest_scale(step) + (parent ? fabs(emitter->inherit) * top_speed(script, parent) : 0);
}

double brs_particle_size(const brs_emitter *emitter) {
  return brs_max(brs_max(highest(emitter->size), highest(emitter->end_size)), 0) * brs_curve_peak(&emitter->size_curve);
}

double brs_particle_streak(const brs_script *script, const brs_step *step) {
  const brs_emitter *emitter = step->emitter;
  return emitter->stretch_ms > 0 ? top_speed(script, step) * age_within_life(emitter, emitter->stretch_ms) : 0;
}

// Of a quad of size 1, from its particle.
static brs_vec2 farthest_corner(const brs_emitter *emitter) {
  const brs_book *book = emitter->book ? emitter->book->book : NULL;
  if (!book)
    return (brs_vec2){emitter->aspect / 2, 0.5};
  return (brs_vec2){emitter->aspect * (0.5 + fabs(book->origin.x - 0.5)),
                    (0.5 + fabs(book->origin.y - 0.5)) * book->height / book->width};
}

double brs_particle_reach(const brs_script *script, const brs_step *step, double age_ms) {
  const brs_emitter *emitter = step->emitter;
  double scale = largest_scale(step) * (emitter->ribbon_ms > 0 ? brs_curve_peak(&emitter->taper) : 1);
  double reach = brs_particle_size(emitter) * scale * brs_length(farthest_corner(emitter));
  reach += brs_particle_streak(script, step);
  for (const brs_step *parent; (parent = parent_of(script, step)); step = parent) {
    double coasted = coasting(step->emitter, age_within_life(step->emitter, age_ms));
    reach += travel(step->emitter, age_ms) * largest_scale(step) +
             fabs(step->emitter->inherit) * top_speed(script, parent) * coasted;
  }
  return reach + travel(step->emitter, age_ms);
}

double brs_flash_radius(const brs_script *script, const brs_step *step) {
  (void)script;
  if (step->kind == BRS_SECTION_EMITTER)
    return sqrt(step->emitter->family_area) / 2;
  if (brs_is_stroke(step->kind))
    return sqrt(step->stroke->width * (step->stroke->width + step->stroke->length));
  if (step->kind == BRS_SECTION_SHIELD)
    return step->shield->reach / 4;
  return step->kind == BRS_SECTION_GLARE ? step->glare->size : step->light->radius / 2;
}

// The fire and smoke, where an effect has any, are what a picture of it must hold.
typedef struct script_reach {
  double body, all;
} script_reach;

static bool has_body(const brs_emitter *emitter) {
  brs_shading shading = brs_shading_of(emitter);
  return shading == BRS_SHADING_PICTURE || shading == BRS_SHADING_CLOUD || shading == BRS_SHADING_BOOK;
}

// A pull towards the emitter holds particles far inside the bound, so this follows the fastest of them.
static double tethered_travel(const brs_emitter *emitter) {
  const int steps = 64;
  double dt = age_within_life(emitter, INFINITY) / steps, furthest = 0;
  double kept = brs_exp(-brs_min(emitter->drag.min, emitter->drag.max) * dt);
  brs_vec2 place = {shape_reach(emitter), 0}, velocity = {largest(emitter->speed), 0};
  brs_vec2 pull = {highest(emitter->radial) + fabs(emitter->attraction), largest(emitter->tangential)};
  for (int i = 0; i < steps; i++) {
    place = brs_mul_add(place, velocity, dt);
    furthest = brs_max(furthest, brs_length(place));
    velocity = brs_mul_add(brs_mul(velocity, kept), brs_rotate(pull, brs_direction(brs_atan2(place.y, place.x))), dt);
    velocity.x += brs_length(emitter->gravity) * dt;
  }
  return furthest + flow_around(emitter) * dt * steps + emitter->wander + orbit_reach(emitter);
}

static double emitter_reach(const brs_script *script, const brs_step *step) {
  // The bounds add up worst cases that no one particle has, and particles fade before they get there.
  const double typical = 0.72, trail = 0.9,
               jet = 0.56; // a trail thins out towards its tip, and few jets are the fastest
  const brs_emitter *emitter = step->emitter;
  const brs_step *parent = parent_of(script, step);
  double radius = brs_particle_size(emitter) / 2;
  if (!parent && highest(emitter->radial) < 0)
    return tethered_travel(emitter) + radius;
  if (emitter->book && !parent) // its fire keeps well inside its frame
    return travel(emitter, INFINITY) + (brs_is_round(emitter->book->book) ? 0.86 : 1.3) * radius;
  if (!has_body(emitter))
    return brs_particle_reach(script, step, INFINITY);
  if (parent && emitter->trigger == BRS_TRIGGER_PATH)
    return (parent->emitter->clusters > 0 ? jet : trail) * brs_particle_reach(script, parent, INFINITY) +
           typical * radius;
  return brs_max(typical * brs_particle_reach(script, step, INFINITY), parent ? 0 : orbit_reach(emitter) + radius);
}

static script_reach reach_of(const brs_script *script, double hull_radius);

static double stroke_reach(const brs_stroke *stroke) {
  double at_end = stroke->end_effect ? reach_of(stroke->end_effect->script, 0).all / 2 : 0;
  return stroke->length + brs_max(stroke->width * brs_curve_peak(&stroke->taper), at_end);
}

static script_reach reach_of(const brs_script *script, double hull_radius) {
  const double pods_seconds = 2;
  script_reach reach = {0};
  for (int i = 0; i < script->step_count; i++) {
    const brs_step *step = &script->steps[i];
    script_reach own = {0};
    if (step->kind == BRS_SECTION_PLAY) {
      own = reach_of(step->play->effect->script, hull_radius / step->scale);
    } else if (step->kind == BRS_SECTION_EMITTER) {
      own.all = emitter_reach(script, step) + (brs_is_on_hull(step->emitter) ? hull_radius / step->scale : 0);
      own.body = has_body(step->emitter) ? own.all : 0;
    } else if (step->kind == BRS_SECTION_GLARE) {
      own.all = step->glare->size;
    } else if (brs_is_stroke(step->kind)) {
      own.all = stroke_reach(step->stroke);
      own.body = brs_has_two_ends(step->kind) ? own.all : 0;
    } else if (step->kind == BRS_SECTION_SHIELD) {
      own.all = own.body = 2.1 * step->shield->radius;
    } else if (step->kind == BRS_SECTION_PODS) {
      own.all = step->pods->size + highest(step->pods->speed) * pods_seconds;
    } else if (step->kind == BRS_SECTION_DEBRIS) {
      own.all = step->debris->radius + highest(step->debris->speed) * 0.75 / highest(step->debris->drag);
    }
    double offset = step->scatter == BRS_SCATTER_NONE ? brs_length(step->position) : hull_radius;
    reach.body = own.body > 0 ? brs_max(reach.body, offset + own.body * step->scale) : reach.body;
    reach.all = own.all > 0 ? brs_max(reach.all, offset + own.all * step->scale) : reach.all;
  }
  return reach;
}

// ---- Duration

double brs_front_ms(double reach, double speed) {
  return brs_clamp(1000 * reach / speed, 1, BRS_LONGEST_FRONT_MS);
}

// Endless emitters count as running for `endless_ms`.
static double step_ms(const brs_step *step, double endless_ms);

static double script_ms(const brs_script *script, double endless_ms) {
  double end_ms = 0;
  for (int i = 0; i < script->step_count; i++)
    end_ms = brs_max(end_ms, script->steps[i].delay_ms + step_ms(&script->steps[i], endless_ms));
  return end_ms;
}

static double occurrence_ms(const brs_step *step, double endless_ms) {
  switch (step->kind) {
  case BRS_SECTION_EMITTER:
    if (step->emitter->parent >= 0)
      return 0;
    return (isinf(brs_emitting_ms(step)) ? endless_ms : brs_emitting_ms(step)) + step->emitter->family_life_ms;
  case BRS_SECTION_GLARE:
    return step->glare->life_ms;
  case BRS_SECTION_LIGHT:
    return step->light->life_ms;
  case BRS_SECTION_BEAM:
  case BRS_SECTION_LIGHTNING:
  case BRS_SECTION_TRAIL:
    return brs_max((isinf(brs_emitting_ms(step)) ? endless_ms : brs_emitting_ms(step)) + step->stroke->linger_ms,
                   step->stroke->end_effect
                       ? BRS_END_DELAY_US / 1e3 + script_ms(step->stroke->end_effect->script, endless_ms)
                       : 0);
  case BRS_SECTION_SHIELD:
    return step->shield->life_ms;
  case BRS_SECTION_SHOCKWAVE:
    return brs_front_ms(brs_shockwave_reach(step->shockwave), step->shockwave->speed);
  case BRS_SECTION_PODS:
    if (!step->pods->trail)
      return 0;
    return script_ms(step->pods->trail->script, highest(step->pods->life_ms));
  case BRS_SECTION_PLAY:
    return script_ms(step->play->effect->script, endless_ms);
  default:
    return 0;
  }
}

static double step_ms(const brs_step *step, double endless_ms) {
  double repeats_ms = isinf(step->repeat) ? 0 : (step->repeat - 1) * step->interval_ms;
  return repeats_ms + step->jitter_ms + occurrence_ms(step, endless_ms);
}

double brs_step_duration_ms(const brs_step *step) {
  return step_ms(step, INFINITY);
}

// ---- What the host may know

static double death_ms(const brs_hull *hull) {
  const brs_hull_data *data = hull->data;
  double smoulder_ms = data->breakup.smoulder_ms;
  double end_ms = brs_max(script_ms(hull->death.script, data->breakup_ms + smoulder_ms), data->breakup_ms);
  for (int i = 0; i < data->hulk_mount_count; i++)
    end_ms = brs_max(end_ms, data->breakup_ms + script_ms(data->hulk_mounts[i].effect->script, smoulder_ms));
  for (int i = 0; i < data->target_mount_count; i++)
    end_ms = brs_max(end_ms, data->breakup_ms + script_ms(data->target_mounts[i].effect->script, 0));
  if (data->art.breach && data->art.breach_ms > 0) // the smoke of a hole that was still burning
    end_ms = brs_max(end_ms, data->breakup_ms + script_ms(data->art.breach->script, 0));
  return end_ms;
}

brs_hull_info brs_hull_get_info(const brs_hull *hull) {
  if (!hull)
    return (brs_hull_info){.name = "", .title = "", .race = ""};
  const brs_hull_data *data = hull->data;
  const brs_breakable *sprite = &data->breakables.items[0];
  brs_frame drawn = {.angle = data->turn, .scale = data->unit};
  brs_vec2 size = brs_frame_vector(drawn, brs_box_size(sprite->box));

  brs_rect opaque = brs_opaque_bounds(sprite->image);
  brs_vec2 pixel = {brs_box_size(sprite->box).x / sprite->image->width,
                    brs_box_size(sprite->box).y / sprite->image->height};
  brs_vec2 first = brs_add(sprite->box.min, (brs_vec2){opaque.x * pixel.x, opaque.y * pixel.y});
  brs_vec2 last = brs_add(first, (brs_vec2){opaque.width * pixel.x, opaque.height * pixel.y});
  double radius = brs_length(sprite->whole.center) + sprite->whole.radius;
  return (brs_hull_info){
      .name = hull->death.name,
      .title = data->title,
      .race = data->race,
      .hull_class = data->hull_class,
      .size = {fabs(size.x), fabs(size.y)},
      .bounds = brs_box_union(brs_box_around(brs_frame_point(drawn, first), 0),
                              brs_box_around(brs_frame_point(drawn, last), 0)),
      .nose_angle = brs_wrap_angle(data->turn - BRS_PI / 2),
      .effect_scale = data->unit,
      .breakup_us = brs_us_from_ms(data->breakup_ms),
      .duration_us = brs_us_from_ms(death_ms(hull)),
      .reach = brs_max(reach_of(hull->death.script, 0.7 * radius).body, radius) * data->unit,
  };
}

brs_effect_info brs_effect_get_info(const brs_effect *effect) {
  if (!effect)
    return (brs_effect_info){.name = "", .description = ""};
  double duration_ms = script_ms(effect->script, INFINITY);
  script_reach reach = reach_of(effect->script, 0);
  return (brs_effect_info){
      .name = effect->name,
      .description = effect->script->description,
      .duration_us = isinf(duration_ms) ? BRS_ENDLESS : brs_us_from_ms(duration_ms),
      .reach = reach.body > 0 ? brs_max(reach.body, reach.all / 2) : reach.all,
  };
}
