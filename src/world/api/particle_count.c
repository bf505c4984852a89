// Counts live particles by asking of each what shaders/particle.glsl asks: when was it born, and how long does it live?
#include "assets/script/measure.h"
#include "world/births.h"
#include "world/inputs.h"

// The age at which a particle has come `progress` of the way along its path.
static double age_along_path(double progress, double drag, double life) {
  return drag * life < 1e-3 ? progress * life : -brs_ln(1 - progress * (1 - brs_exp(-drag * life))) / drag;
}

// What the particles of one span share.
typedef struct births {
  const brs_script *script;
  const brs_source *source;
  const brs_change *change;
} births;

// Counts a particle and its descendants. `emitter` has followed the inputs.
static int64_t count_family(const births *from, int step_index, const brs_emitter *emitter, uint32_t seed, double age,
                            double life_share) {
  if (age < -1e-7)
    return 0;
  const brs_script *script = from->script;
  double life = brs_pick(emitter->life_ms, brs_random(seed, BRS_ASK_LIFE)) / 1000 * life_share;
  if (life <= 0)
    return 0;
  int64_t count = age < life - 1e-7;
  for (int i = 0; i < script->step_count; i++) {
    const brs_step *step = &script->steps[i];
    if (step->kind != BRS_SECTION_EMITTER || step->emitter->parent != step_index)
      continue;
    brs_followed followed;
    const brs_emitter *child = brs_follow_inputs(from->source, from->change, script, step, &followed)->emitter;
    double drag = brs_pick(emitter->drag, brs_random(seed, BRS_ASK_DRAG));
    for (uint32_t n = 0; n < (uint32_t)child->count; n++) {
      uint32_t child_seed = brs_derive(brs_derive(seed, step->key), n);
      bool at_death = child->trigger == BRS_TRIGGER_DEATH;
      double progress = at_death ? 1 : (n + brs_random(child_seed, BRS_ASK_BIRTH)) / child->count;
      double birth = at_death ? life : age_along_path(progress, drag, life);
      if (!brs_is_skipped(brs_thinning_of(child), n))
        count += count_family(from, i, child, child_seed, age - birth, brs_curve_at(&child->taper_life, progress));
    }
  }
  return count;
}

static int64_t count_emission(const brs_world *world, const brs_emission *emission) {
  const brs_step *root = brs_find_step(emission->effect, emission->step, BRS_SECTION_EMITTER);
  if (!root)
    return 0;
  const brs_script *script = emission->effect->script;
  brs_span_cursor cursor = brs_spans_of(world, emission, root, root->emitter->family_life_ms);
  int64_t count = 0;
  for (brs_span span; brs_next_span(&cursor, &span);) {
    births from = {script, brs_source_at(world, emission->source), span.change};
    brs_followed followed;
    const brs_emitter *emitter = brs_follow_inputs(from.source, span.change, script, root, &followed)->emitter;
    for (int64_t n = 0; n < span.count; n++) {
      uint32_t number = (uint32_t)(span.first + n), seed = brs_derive(emission->seed, number);
      uint32_t sibling = span.burst > 1 ? (uint32_t)((n + span.phase) % span.burst) : number;
      if (!brs_is_skipped(brs_thinning_of(emitter), sibling))
        count += count_family(&from, (int)(root - script->steps), emitter, seed, brs_span_age(&span, n), 1);
    }
  }
  return count;
}

int64_t brs_world_count_particles(const brs_world *world) {
  if (!world)
    return 0;
  int64_t count = 0;
  for (int queue = 0; queue < BRS_EMISSION_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->emissions, queue) {
      count += count_emission(world, brs_emission_at(world, index));
    }
  return count;
}
