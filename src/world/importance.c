#include "world/importance.h"

#include "assets/script/measure.h"

_Static_assert(BRS_ENGINE == BRS_HIGHEST_RANK, "importances are a pool's ranks");

int brs_source_importance(const void *world, int index) {
  const brs_source *source = brs_source_at((const brs_world *)world, index);
  if (source->parent_kind == BRS_PARENT_NEAR_END)
    return brs_source_importance(world, source->parent);
  if (source->is_ship)
    return BRS_PASSING;
  bool rides = source->parent_kind == BRS_PARENT_SHIP;
  if (!source->effect || source->stop_us != BRS_NEVER || !(source->is_hosts || rides))
    return BRS_LEFTOVER;
  if (!source->effect->script->peaks.is_endless)
    return BRS_PASSING;
  return source->is_hosts && rides ? BRS_ENGINE : BRS_LASTING;
}

brs_importance brs_importance_of_step(const brs_world *world, int source, const brs_step *step) {
  if (!step || brs_heavy_effect(world, source))
    return BRS_LEFTOVER;
  bool is_endless = (step->kind == BRS_SECTION_EMITTER || brs_is_stroke(step->kind)) && isinf(brs_emitting_ms(step));
  int importance = brs_source_importance(world, source);
  return is_endless || importance < BRS_PASSING ? (brs_importance)importance : BRS_PASSING;
}

int brs_emission_importance(const void *world, int index) {
  const brs_emission *emission = brs_emission_at(world, index);
  return (int)brs_importance_of_step(world, emission->source, brs_emission_step(emission));
}
