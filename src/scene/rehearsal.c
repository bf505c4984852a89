// Which programs a scene takes, and which the loaded assets would.
#include "scene/scene.h"

#define WIDE_VIEW 0.5 // a zoom, under which things are likely to be far and many

static brs_program_set only_if(bool is_needed, brs_program program) {
  return is_needed ? brs_one_program(program) : 0;
}

brs_program_set brs_programs_in_use(const brs_scene *scene) {
  brs_program_set set = scene->rehearsed_sprites | only_if(scene->lights.records > 0, BRS_PROGRAM_LIGHTS) |
                        only_if(scene->damping > 0, BRS_PROGRAM_LIMIT);
  for (int i = 0; i < BRS_SPRITE_LEVELS; i++)
    set |= only_if(scene->sprites[i].batch.quads > 0, scene->sprites[i].batch.program);
  for (const brs_batch *batch = scene->effects; batch < scene->effects + scene->effect_count; batch++) {
    bool blooms = scene->settings.bloom > 0, splats = batch->target == BRS_SPLATS;
    set |= brs_one_program(batch->program) | only_if(blooms, BRS_PROGRAM_GATHER) | only_if(blooms, BRS_PROGRAM_BLUR) |
           only_if(batch->target == BRS_BENDING, BRS_PROGRAM_REFRACT) | only_if(splats, BRS_PROGRAM_CLEAR_SPLATS) |
           only_if(splats, BRS_PROGRAM_RESOLVE_SPLATS) |
           only_if(scene->settings.quality == BRS_QUALITY_LOW, BRS_PROGRAM_SOFTEN);
  }
  return set;
}

typedef struct rehearsal {
  brs_scene *scene;
  bool is_wide;
  brs_program_set queued;
  unsigned blended[BRS_HIGHEST_LAYER - BRS_LOWEST_LAYER + 1]; // what the particles that share a batch need
} rehearsal;

static void queue(rehearsal *self, brs_program program, brs_surface canvas) {
  brs_scene *scene = self->scene;
  if (!(self->queued & brs_one_program(program)) && (canvas != BRS_BENDING || scene->settings.refraction))
    scene->effects[scene->effect_count++] = (brs_batch){.program = program, .target = canvas};
  self->queued |= brs_one_program(program);
}

static void queue_particles(rehearsal *self, unsigned needs, brs_surface canvas) {
  queue(self, brs_program_for(needs, canvas, self->scene->settings.quality), canvas);
}

static void queue_emitter(rehearsal *self, const brs_emitter *emitter, const brs_emitter_info *info) {
  const brs_scene *scene = self->scene;
  unsigned needs = info->needs;
  if (needs & BRS_NEEDS_SHIMMER) {
    queue_particles(self, needs, BRS_BENDING);
  } else if (needs & BRS_NEEDS_BOOKS) {
    queue_particles(self, needs | BRS_NEEDS_DETAIL, BRS_SHARP);
    queue_particles(self, self->is_wide ? needs : needs | BRS_NEEDS_DETAIL, BRS_SHARP);
  } else if (!info->is_additive) {
    unsigned near = needs & BRS_NEEDS_CLOUDS ? needs | BRS_NEEDS_DETAIL : needs;
    queue_particles(self, needs, BRS_SHARP);
    queue_particles(self, near, BRS_SHARP);
    queue_particles(self, self->blended[(int)emitter->layer - BRS_LOWEST_LAYER] |= near, BRS_SHARP);
  } else if (needs & BRS_NEEDS_CLOUDS) {
    queue_particles(self, needs, BRS_SHARP);
    queue_particles(self, needs | BRS_NEEDS_DETAIL, BRS_SHARP);
  } else {
    bool may_be_small = emitter->ribbon_ms == 0;
    queue_particles(self, needs, BRS_SHARP);
    if (may_be_small && scene->device.has_points)
      queue_particles(self, needs | BRS_NEEDS_POINTS, BRS_SHARP);
    if (may_be_small && brs_is_worth_splatting(scene, info->alive * info->particles))
      queue_particles(self, needs, BRS_SPLATS);
  }
}

static void queue_sprites(rehearsal *self, unsigned variant) {
  for (int is_far = 0; is_far <= self->is_wide; is_far++) {
    brs_program program = BRS_PROGRAM_SPRITES + variant + (is_far ? BRS_FOR_FAR : 0);
    self->scene->rehearsed_sprites |= brs_one_program(program);
    queue(self, program + BRS_FOR_GLOW, BRS_SHARP);
  }
}

static void queue_step(rehearsal *self, const brs_step *step, const brs_emitter_info *info) {
  if (step->kind == BRS_SECTION_EMITTER && info->needs)
    queue_emitter(self, step->emitter, info);
  else if (step->kind == BRS_SECTION_DEBRIS || step->kind == BRS_SECTION_PODS)
    queue_sprites(self, BRS_FOR_SHEETS);
  else if (step->kind == BRS_SECTION_LIGHT)
    self->scene->lights = (brs_batch){.program = BRS_PROGRAM_LIGHTS, .target = BRS_LIGHT_MAP, .records = 1};
  else if (step->kind == BRS_SECTION_GLARE)
    queue(self, BRS_PROGRAM_GLARES, BRS_SHARP);
  else if (step->kind == BRS_SECTION_SHIELD)
    queue(self, BRS_PROGRAM_SHIELDS, BRS_SHARP);
  else if (brs_is_stroke(step->kind))
    queue(self, BRS_PROGRAM_STROKES, BRS_SHARP);
  if (step->kind == BRS_SECTION_SHOCKWAVE && step->shockwave->brightness != 0)
    queue(self, BRS_PROGRAM_RINGS, BRS_SHARP);
  if (step->kind == BRS_SECTION_SHOCKWAVE)
    queue(self, BRS_PROGRAM_BENDING_RINGS, BRS_BENDING);
}

bool brs_scene_rehearse(brs_scene *scene) {
  rehearsal self = {scene, .is_wide = scene->view.camera.zoom < WIDE_VIEW};
  for (int i = 0; i < scene->assets->effect_count; i++) {
    const brs_effect *effect = scene->assets->effects[i];
    for (int step = 0; step < effect->script->step_count; step++)
      queue_step(&self, &effect->script->steps[step], &brs_emitter_infos(&scene->catalog, effect)[step]);
    if (effect->hull)
      queue_sprites(&self, 0);
    if (effect->hull && effect->hull->data->breakables.tear_count > 0)
      queue_sprites(&self, BRS_FOR_TEARS);
  }
  scene->lit = scene->view.screen;
  scene->bent = scene->settings.refraction ? scene->view.screen : BRS_NO_BOX;
  scene->damping = scene->settings.reduced_flash;
  const uint32_t blank[4 * BRS_MAX_EMITTER_KEYS] = {0}; // no record is longer than an emitter's
  brs_table_add(&scene->table, blank, (size_t)scene->catalog.layout.texels * BRS_TEXEL_SIZE);
  return brs_table_upload(&scene->table);
}
