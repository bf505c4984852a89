#include "scene/lineage.h"

#include "assets/script/measure.h"

#include <string.h>

static void follow(brs_lineage *lineage, const brs_source *source, const brs_change *change) {
  const brs_script *script = lineage->effect->script;
  for (int i = 0; i < lineage->count; i++) {
    brs_followed *followed = &lineage->followed[i];
    brs_step *step = &lineage->steps[i];
    *step = *brs_follow_inputs(source, change, script, &script->steps[lineage->indices[i]], followed);
    if (step->emitter != &followed->room)
      followed->room = *step->emitter;
    step->emitter = &followed->room;
    step->emitter->parent = i + 1 < lineage->count ? i + 1 : -1;
    lineage->is_out |= step->emitter->life_ms.min == 0 && step->emitter->life_ms.max == 0;
  }
  double opacity = brs_curve_peak(&lineage->steps[0].emitter->alpha);
  lineage->frame = lineage->followed[lineage->count - 1].frame;
  lineage->tint = lineage->followed[lineage->count - 1].tint;
  lineage->tint.a *= (float)(opacity > 0 ? opacity / brs_curve_peak(&lineage->step->emitter->alpha) : 0);
  lineage->copy = (brs_script){.steps = lineage->steps, .step_count = lineage->count};
  lineage->script = &lineage->copy;
  lineage->step = &lineage->steps[0];
  lineage->root = &lineage->steps[lineage->count - 1];
}

void brs_trace_lineage(brs_lineage *lineage, const brs_effect *effect, int step_index, const brs_source *source,
                       const brs_change *change) {
  const brs_step *steps = effect->script->steps;
  bool follows = false;
  lineage->effect = effect;
  lineage->script = effect->script;
  lineage->step = &steps[step_index];
  lineage->frame = BRS_IDENTITY;
  lineage->tint = BRS_WHITE;
  lineage->is_out = false;
  lineage->texel = lineage->count = 0;
  for (int index = step_index; index >= 0; index = steps[index].emitter->parent) {
    lineage->indices[lineage->count++] = index;
    lineage->root = &steps[index];
    follows |= steps[index].follower_count > 0;
  }
  if (follows)
    follow(lineage, source, change);
}

// `step` has followed the inputs, or is null.
static int send_emitter(brs_scene *scene, const brs_emitter_info *info, const brs_step *step, int parent) {
  const brs_emitter_layout *layout = &scene->catalog.layout;
  const brs_field *keys = brs_section_table_of(BRS_SECTION_EMITTER)->fields;
  size_t size = (size_t)layout->texels * BRS_TEXEL_SIZE;
  union {
    brs_emitter_record head;
    uint32_t words[4 * BRS_MAX_EMITTER_KEYS];
  } record;
  memcpy(record.words, scene->catalog.table.texels[info->texel], size);
  record.head.parent = parent;
  record.head.thinning = step ? brs_thinning_of(step->emitter) : 0;
  for (int i = 0; step && i < step->follower_count; i++)
    if (!step->followers[i].is_common)
      brs_pack_emitter_key(layout, (int)(step->followers[i].field - keys), step->emitter, record.words);
  return brs_table_add(&scene->table, record.words, size);
}

int brs_send_lineage(brs_scene *scene, brs_lineage *lineage) {
  if (lineage->texel)
    return lineage->texel;
  brs_emitter_info *infos = &scene->catalog.steps[scene->catalog.scripts[lineage->effect->index].first];
  int texel = -1;
  for (int i = lineage->count - 1; i >= 0; i--) {
    brs_emitter_info *info = &infos[lineage->indices[i]];
    if (lineage->script == &lineage->copy) {
      texel = send_emitter(scene, info, &lineage->steps[i], texel);
      continue;
    }
    if (info->sent_in != scene->filling)
      info->sent_to = send_emitter(scene, info, NULL, texel);
    info->sent_in = scene->filling;
    texel = info->sent_to;
  }
  return lineage->texel = texel;
}
